"""A definition said back in plain sentences."""

import re
from collections.abc import Iterator

from rules.core.wording import listing
from rules.taom.definitions import Clause, Condition, Definition, Effect, Family, Kind, Takes
from rules.taom.stock import STOCK
from rules.taom.vocabulary import WORD_CHECKS, Check, Compare, How, Measure, Number, Trait, Verb
from rules.taom.workshop.flaws import flaws_of

_MEASURES = {each.value: each.label for each in Measure}
_NOUNS = {
    Kind.STATUS: "a status",
    Kind.ITEM: "an item",
    Kind.LIMIT_BREAKER: "a limit breaker",
    Kind.BOSS_ABILITY: "a BOSS ability",
    Kind.SPITE: "a buff for Spite",
}
_OF_A_FIGHTER = {
    Number.WARD: "ward",
    Number.MANA: "mana",
    Number.POOL: "pool",
    Number.MARKS: "marks",
    Number.COOLDOWN: "dispel cooldown",
}
_CHANGES = {
    How.ADD: "add {amount} to {number}",
    How.SUBTRACT: "take {amount} from {number}",
    How.MULTIPLY: "multiply {number} by {amount}",
    How.SET: "set {number} to {amount}",
}
_EFFECTS = {
    Verb.OFFER: "the owner may give up a response to add {what} to the spell",
    Verb.BURST: "deal damage of {amount} to {who} at the end of the round",
    Verb.BURN: "deal damage of {amount} to {who} at the end of each round, for {rounds}",
    Verb.LEARN_PLAN: "the owner learns, in private, the plan of {who} for next round",
    Verb.REMOVE_STATUS: "free {who} of {what}",
    Verb.PUSH: "push {who} away by {amount}",
    Verb.ADD_KEYWORD: "add {what} to the spell",
    Verb.FAIL_RESPONSE: "make this round's response fail for {who}",
    Verb.CONJURE: "cast {text} for free",
    Verb.LOSE: "the owner loses it",
    Verb.NOTE: "note in the log: “{text}”",
    Verb.ASK: "hold the round and ask the storyteller: “{text}”",
}
_DENIALS = (("has given", "has not given"), (" has ", " lacks "), (" is", " is not"))


def heading(definition: Definition) -> str:
    """The name as a spell writes it: "Dizzy X", "X% Speed"."""
    if definition.takes is Takes.PERCENT:
        return f"X% {definition.name}"
    return definition.name if definition.takes is Takes.NOTHING else f"{definition.name} X"


def summarise(definition: Definition) -> str:
    """For the rules page. A chronicle's own words may say less than its clauses do."""
    if definition in STOCK:
        return " ".join([definition.text, *_spell(definition)])
    return " ".join(filter(None, [definition.text, *describe(definition)]))


def describe(definition: Definition) -> list[str]:
    sentences = [*_nature(definition), *_spell(definition)]
    owner = "the caster" if definition.kind is Kind.KEYWORD else "the fighter"
    clauses = [_clause(each, owner) for each in definition.clauses]
    if definition.helpful:
        clauses = [each.replace("the opponent", "the target") for each in clauses]
    sentences += clauses
    if sum(each.once for each in definition.clauses) > 1:
        sentences.append("Of the clauses marked “once”, only the first to fire ever does.")
    if not definition.clauses and not definition.spell:
        sentences.append("It changes nothing by itself.")
    return sentences + [f"This does not all work as it is said. {f}" for f in flaws_of(definition)]


def _nature(definition: Definition) -> Iterator[str]:
    name = definition.name
    if definition.kind is Kind.KEYWORD:
        yield from _keyword(definition)
    elif definition.kind is Kind.ABILITY:
        is_class = definition.family is Family.CLASS
        yield f"{name} is a {definition.family}{'' if is_class else ' ability'}."
    else:
        yield f"{name} is {_NOUNS[definition.kind]}."
    if definition.uses:
        times = {1: "once", 2: "twice"}.get(definition.uses, f"{definition.uses} times")
        yield f"It works {times} in a duel."
    if definition.helpful:
        yield "Its spell is cast on oneself or an ally. It deals no damage, and never clashes."
    if definition.cloaked:
        yield "It is cloaked until it is used."


def _keyword(keyword: Definition) -> Iterator[str]:
    name = keyword.name
    if keyword.negative:
        yield f"{name} is a negative keyword, open to everyone."
    elif keyword.slotless:
        yield f"{name} is a positive keyword that need not be on the sheet."
    elif name.endswith("+"):
        yield f"{name} is a variant of {name.rstrip('+ ')}, and shares its place on the sheet."
    else:
        yield f"{name} is a positive keyword, and takes a place on the sheet."
    if keyword.takes is not Takes.NOTHING:
        yield {
            Takes.NUMBER: f"X is a number from 1 to {keyword.most_x}.",
            Takes.PERCENT: "X is a part of the cost, and adds nothing to the power.",
            Takes.WORD: "X is a word.",
        }[keyword.takes]
    if keyword.plain_x:
        yield f"Every attack has {name} {keyword.plain_x} anyway."
    if keyword.on_defences:
        yield "A defence may have it."
    if keyword.prepare_raises:
        yield "Prepare raises its X by 1."
    if keyword.prepare_price:
        yield f"Preparing it costs {keyword.prepare_price} mana."


def _spell(definition: Definition) -> Iterator[str]:
    if definition.spell:
        name = definition.name if definition.spell.startswith("(") else ""
        yield f"It casts {name}{definition.spell}."
    if definition.kind is Kind.LIMIT_BREAKER:
        conditions = listing(_condition(each, "the fighter") for each in definition.conditions)
        moment = f"when {conditions}" if conditions else "at any time"
        yield f"It can be cast once a duel, {moment}."


def _clause(clause: Clause, owner: str) -> str:
    opening = _name(clause.when.label, owner).capitalize() + (" (once)" if clause.once else "")
    parts = [opening]
    if clause.roll:
        parts.append(f"roll a d{clause.roll}")
    if clause.conditions:
        conditions = listing(_condition(each, owner) for each in clause.conditions)
        parts.append(f"{'and ' if clause.roll else ''}if {conditions}")
    effects = "; ".join(_effect(each, owner) for each in clause.effects)
    sentence = ", ".join(parts) + (f": {effects}" if effects else "")
    return sentence if sentence.endswith("”") else f"{sentence}."


def _condition(condition: Condition, owner: str) -> str:
    if condition.that in _MEASURES:
        words = [_MEASURES[condition.that], condition.compare.label, _amount(condition.value)]
        return _name(" ".join(words), owner)
    check = Check(condition.that)
    question = _name(check.label, owner)
    if condition.compare is Compare.IS_NOT:
        question = next(question.replace(yes, no, 1) for yes, no in _DENIALS if yes in question)
    return f"{question} {condition.value}" if check in WORD_CHECKS else question


def _effect(effect: Effect, owner: str) -> str:
    who = _name(effect.who.label, owner)
    amount = _name(_amount(effect.amount), owner) + (", rounded up," if effect.round_up else "")
    match effect.do:
        case Verb.TRAIT:
            return _name(Trait(effect.what).label, owner)
        case Verb.CHANGE:
            number = Number(effect.what)
            noun = _OF_A_FIGHTER.get(number)
            changed = f"the {noun} of {who}" if noun else _name(number.label, owner)
            return _CHANGES[effect.how].format(amount=amount, number=changed).rstrip(",")
        case Verb.GIVE_STATUS:
            time = f" for {_rounds(amount)}" if amount else ""
            return f"give {who} the status {effect.what}{time}"
    pattern = _name(_EFFECTS.get(effect.do, effect.do.label), owner)
    rounds = _rounds(_name(_amount(effect.rounds), owner))
    return pattern.format(who=who, what=effect.what, amount=amount, text=effect.text, rounds=rounds)


def _rounds(amount: str) -> str:
    return f"{amount} round{'' if amount == '1' else 's'}"


def _amount(amount: str) -> str:
    spelled = re.sub(r"[A-Za-z_]+", lambda word: _MEASURES.get(word[0].lower(), word[0]), amount)
    return spelled.replace("*", "×").replace(" / ", " ÷ ")


def _name(words: str, owner: str) -> str:
    return words.replace("the owner", owner)
