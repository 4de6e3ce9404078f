"""The words that clauses are made of: when, on what condition, and what happens.

A clause speaks for its *owner*: the caster of the spell that has the keyword, or the fighter who
has the item, ability or status. The *opponent* is whoever is on the other end: the target of the
owner's spell, or the caster of a spell that comes at the owner.
"""

from enum import StrEnum
from typing import Self


class Term(StrEnum):
    """A word as it is stored, with a `label` that fits into a sentence."""

    label: str

    def __new__(cls, value: str, label: str = "") -> Self:
        term = str.__new__(cls, value)
        term._value_ = value
        term.label = label
        return term


class Trigger(Term):
    """When a clause acts. On a fighter, a spell's trigger fires for each spell that they cast."""

    ALWAYS = "always", "at all times"
    ATTEMPTED = "attempted", "when the spell is about to be paid for"
    PAID = "paid", "when the spell is paid for, even if it then fails"
    CAST = "cast", "when the spell is cast"
    ACTIVE = "active", "when the spell becomes active"
    MEETS = "meets", "when the spell is about to clash"
    CLASHED = "clashed", "when the spell has clashed"
    HITS = "hits", "when the spell hits"
    DEALS_DAMAGE = "deals_damage", "when the spell has dealt damage"
    RESOLVES = "resolves", "when the spell takes effect, with its knockback"
    CANCELLED = "cancelled", "when the spell fails or is cancelled"
    MISSES = "misses", "when the spell misses"
    LINGERS = "lingers", "when a round ends with the spell still active"
    DUEL_BEGINS = "duel_begins", "when the owner enters the fight"
    ROUND_BEGINS = "round_begins", "when a round begins"
    USED = "used", "when the owner uses it as their react"
    RESPONDED = "responded", "when the owner's respond is over"
    TARGETED = "targeted", "when an attack is cast at the owner"
    ABOUT_TO_BE_HIT = "about_to_be_hit", "when an attack is about to hit the owner"
    COPES = "copes", "when the owner takes an attack's damage"
    LOSES_WARD = "loses_ward", "when the owner loses ward"
    GAINS_STATUS = "gains_status", "when the owner gains a status"
    ABOUT_TO_FALL = "about_to_fall", "when the owner is about to fall"
    ROUND_ENDS = "round_ends", "when a round ends"


class Measure(Term):
    """A number that a condition compares, or that an amount names: `strength / 4 + X`."""

    X = "x", "X"
    ROLL = "roll", "the roll"
    POWER = "power", "the spell's power"
    COST = "cost", "the spell's cost"
    STRENGTH = "strength", "the spell's strength"
    STRENGTH_AS_CAST = "strength_as_cast", "the spell's strength as cast"
    STRENGTH_BEFORE = "strength_before", "the spell's strength before the clash"
    OTHER_STRENGTH = "other_strength", "the other spell's strength before the clash"
    DAMAGE = "damage", "the damage dealt"
    WARD = "ward", "the owner's ward"
    MANA = "mana", "the owner's mana"
    POOL = "pool", "the owner's pool"
    MARKS = "marks", "the owner's marks"
    HITS_TAKEN = "hits_taken", "the hits that the owner has taken"
    HITS_DEALT = "hits_dealt", "the hits that the owner has dealt"
    THEIR_WARD = "their_ward", "the opponent's ward"
    THEIR_MANA = "their_mana", "the opponent's mana"
    THEIR_MARKS = "their_marks", "the opponent's marks"
    DISTANCE = "distance", "the distance to the opponent (cells, or 1 close, 2 mid, 3 long)"
    ROUND = "round", "the round"
    COMBATANTS = "combatants", "the number of combatants"


class Check(Term):
    """A yes-or-no question. Those in `WORD_CHECKS` ask about the condition's `value`."""

    IS_DEFENCE = "is_defence", "the spell is a defence"
    IS_WEAK = "is_weak", "the spell is weak or a null cast"
    OTHER_IS_DEFENCE = "other_is_defence", "the other spell is a defence"
    WORD_GIVEN = "word_given", "the storyteller has given the word"
    HAS_KEYWORD = "has_keyword", "the spell has the keyword"
    HAS_STATUS = "has_status", "the owner has the status"
    THEY_HAVE_STATUS = "they_have_status", "the opponent has the status"
    MOOD = "mood", "the owner's mood is"
    THEIR_NATURE = "their_nature", "the opponent's mana nature is"


class Compare(Term):
    """A `Check` takes only the first two."""

    IS = "is", "is"
    IS_NOT = "is_not", "is not"
    BELOW = "below", "is below"
    AT_MOST = "at_most", "is at most"
    AT_LEAST = "at_least", "is at least"
    ABOVE = "above", "is above"


class Verb(Term):
    """What an effect does. `NEEDS` says which of the effect's fields each one reads."""

    CHANGE = "change", "change a number"
    TRAIT = "trait", "give a trait"
    OFFER = "offer", "let the caster give up a response to add a keyword to the spell"
    BURST = "burst", "deal damage at the end of the round"
    BURN = "burn", "deal damage every round, for some rounds"
    GIVE_STATUS = "give_status", "give a status"
    REMOVE_STATUS = "remove_status", "remove a status"
    PUSH = "push", "push away (or, below 0, pull closer)"
    ADD_KEYWORD = "add_keyword", "add a keyword to the spell"
    NULLIFY = "nullify", "nullify the spell, which is then free"
    CANCEL = "cancel", "cancel the spell"
    DISSOLVE = "dissolve", "end the spell without its counting as cancelled"
    PASS = "pass", "let the two spells pass each other"
    TURN = "turn", "turn the spell on its own caster"
    SCATTER = "scatter", "aim the spell at every fighter who flips tails"
    REFLECT = "reflect", "send the spell back as the owner's, newly cast"
    DODGE = "dodge", "make the spell miss the owner"
    BLUNT = "blunt", "take no damage from the spell, though its effects apply"
    FAIL_RESPONSE = "fail_response", "make this round's response fail"
    LEARN_PLAN = "learn_plan", "learn a plan for next round, in private"
    CONJURE = "conjure", "cast a spell for free"
    LOSE = "lose", "lose this item, ability or status"
    NOTE = "note", "say so in the log"
    ASK = "ask", "ask the storyteller"


class Number(Term):
    """What `change` changes. Those in `ONGOING_NUMBERS` go with `always`, and only they do."""

    SPEED = "speed", "the spell's speed"
    KNOCKBACK = "knockback", "the spell's knockback"
    COST_LIMIT = "cost_limit", "the spell's cost limit"
    PRICE = "price", "the mana paid for the spell"
    COPIES = "copies", "the number of copies cast"
    DELAY = "delay", "the rounds between paying and casting"
    DISPEL_RATE = "dispel_rate", "the price of dispelling each point of the spell"
    FORCE = "force", "how many times the spell counts against a defence"
    DAMAGE_TAKEN = "damage_taken", "the damage that the owner takes from each attack"
    KNOCKBACK_TAKEN = "knockback_taken", "the knockback that the owner suffers"
    STRIDE = "stride", "the cells that the owner can move"
    STRENGTH = "strength", "the spell's strength"
    EXTRA_DAMAGE = "extra_damage", "the spell's extra damage, in the victim's terms"
    RESPONSE_POWER = "response_power", "the power of this round's response"
    WARD = "ward", "ward"
    MANA = "mana", "mana, at the end of the round"
    POOL = "pool", "pool"
    MARKS = "marks", "marks, a tally for clauses to keep"
    COOLDOWN = "cooldown", "the rounds until the next dispel"


class How(Term):
    ADD = "add", "add"
    SUBTRACT = "subtract", "subtract"
    MULTIPLY = "multiply", "multiply by"
    SET = "set", "set to"


class Who(Term):
    OWNER = "owner", "the owner"
    OPPONENT = "opponent", "the opponent"
    BOTH = "both", "the owner and the opponent"
    ALLIES = "allies", "the owner's side"
    ENEMIES = "enemies", "every enemy"
    EVERYONE = "everyone", "everyone"


class Trait(Term):
    """A rule that a spell, or for those in `FIGHTER_TRAITS` a fighter, bends."""

    NEVER_CLASHES = "never_clashes", "the spell never clashes"
    AUTO_HIT = "auto_hit", "the spell has auto-hit"
    PENETRATES = "penetrates", "the spell clashes only with defences and its own kind"
    WINS_TIES = "wins_ties", "the spell survives a tied clash at 0%"
    STOPS_AUTO_HIT = "stops_auto_hit", "the defence meets attacks that have auto-hit"
    MUST_CLASH = "must_clash", "the spell fails unless it clashes before it hits"
    UNDISPELLABLE = "undispellable", "the spell cannot be dispelled"
    NEVER_MISSES = "never_misses", "the spell never misses for range and cannot be evaded"
    UNHINDERED = "unhindered", "the spell is cast despite statuses, knockback and lack of mana"
    STRONG = "strong", "the spell counts as strong, whatever it costs"
    SECOND_ATTACK = "second_attack", "the spell is cast in the react, as a second attack"
    FOLLOWS_UP = "follows_up", "the spell needs a Follow Up anticipated, and is treated as one"
    AFTERTHOUGHT = "afterthought", "the spell may be cast in place of an anticipation"
    SPARES = "spares", "a fighter whose ward the spell breaks is defeated but lives"
    EVADABLE_AFAR = "evadable_afar", "Evade avoids the spell from mid range or further"
    EVADABLE = "evadable", "Evade avoids the spell from any range"
    FIXED = "fixed", "the spell stays where it is cast, and hits only at close range"
    REFLECTABLE = "reflectable", "the target may pay the spell's cost to send it back"
    EXCLUSIVE = "exclusive", "the caster casts nothing else until the spell takes effect"
    RESOLVES_LAST = "resolves_last", "the spell takes effect after the others of its step"
    POSTPONABLE = "postponable", "the target may put off the spell's damage by one round"
    NEEDS_AIM = "needs_aim", "the spell needs aim or balance"
    BREACHES_WARD = "breaches_ward", "the spell gets past the ward, so dueling rules bar it"
    PHYSICAL = "physical", "the attack is physical"
    HELPS = "helps", "the spell helps its target"  # given by `Definition.helpful`, not by a clause
    CANNOT_MOVE = "cannot_move", "the owner cannot Move"
    CANNOT_CAST = "cannot_cast", "the owner cannot cast"
    CANNOT_DISPEL = "cannot_dispel", "the owner cannot dispel"
    NEEDS_CLOSE = "needs_close", "the owner's attacks need close range"
    TRIPPED = "tripped", "the owner's respond fails"
    NO_ORDERS = "no_orders", "the owner gives no orders"
    BLINDED = "blinded", "the owner sees the react and respond of whoever caused this a round late"
    TIRELESS = "tireless", "the owner ignores mana exhaustion and never faints"


def _span(first: Term, last: Term) -> frozenset[Term]:
    terms = list(type(first))
    return frozenset(terms[terms.index(first) : terms.index(last) + 1])


SPELL_TRIGGERS = _span(Trigger.ATTEMPTED, Trigger.LINGERS)
FIGHTER_TRIGGERS = _span(Trigger.DUEL_BEGINS, Trigger.ROUND_ENDS)
INCOMING_TRIGGERS = _span(Trigger.TARGETED, Trigger.COPES)  # "the spell" is the opponent's
DAMAGE_TRIGGERS = frozenset({Trigger.DEALS_DAMAGE, Trigger.COPES})
WORD_CHECKS = _span(Check.HAS_KEYWORD, Check.THEIR_NATURE)
SPELL_NUMBERS = _span(Number.SPEED, Number.FORCE)
ONGOING_NUMBERS = _span(Number.SPEED, Number.STRIDE)
FIGHTER_TRAITS = _span(Trait.CANNOT_MOVE, Trait.TIRELESS)

# `what` is a Number, a Trait, a status, or a keyword with its X; a status's `amount` is rounds.
NEEDS: dict[Verb, tuple[str, ...]] = {
    Verb.CHANGE: ("what", "how", "amount", "who", "round_up"),
    Verb.TRAIT: ("what",),
    Verb.OFFER: ("what",),
    Verb.BURST: ("who", "amount", "round_up"),
    Verb.BURN: ("who", "amount", "round_up", "rounds"),
    Verb.LEARN_PLAN: ("who",),
    Verb.GIVE_STATUS: ("who", "what", "amount"),
    Verb.REMOVE_STATUS: ("who", "what"),
    Verb.PUSH: ("who", "amount"),
    Verb.ADD_KEYWORD: ("what",),
    Verb.FAIL_RESPONSE: ("who",),
    Verb.CONJURE: ("text",),
    Verb.NOTE: ("text",),
    Verb.ASK: ("text",),
}

_BEFORE_THE_HIT = frozenset({Trigger.TARGETED, Trigger.ABOUT_TO_BE_HIT})
_IN_FLIGHT = _span(Trigger.CAST, Trigger.CLASHED) | {Trigger.LINGERS} | _BEFORE_THE_HIT

# The triggers that a verb goes with. Any other verb goes with every trigger but `always`.
ONLY_WHEN: dict[Verb, frozenset[Term]] = {
    Verb.CHANGE: frozenset(Trigger),
    Verb.TRAIT: frozenset({Trigger.ALWAYS}),
    Verb.OFFER: frozenset({Trigger.ALWAYS}),
    Verb.ADD_KEYWORD: _IN_FLIGHT | {Trigger.HITS},
    Verb.NULLIFY: frozenset({Trigger.ATTEMPTED}),
    Verb.CANCEL: _IN_FLIGHT,
    Verb.DISSOLVE: _IN_FLIGHT,
    Verb.PASS: frozenset({Trigger.MEETS}),
    Verb.TURN: _IN_FLIGHT,
    Verb.SCATTER: frozenset({Trigger.CAST}),
    Verb.REFLECT: _BEFORE_THE_HIT,
    Verb.DODGE: _BEFORE_THE_HIT,
    Verb.BLUNT: _BEFORE_THE_HIT,
}
