"""Finds the clauses that the engine accepts, but that would not play as they are said."""

import re
from collections.abc import Iterator
from itertools import chain

from rules.core.refusals import Objection, Refused
from rules.taom import vocabulary as words
from rules.taom.clauses.formulas import evaluate, measures, measures_in
from rules.taom.definitions import ON_SPELLS, Clause, Definition, Effect, Kind, Takes
from rules.taom.engine.effects.on_fighters import MAX_BURNING_ROUNDS
from rules.taom.numbers import Quantity
from rules.taom.vocabulary import Check, Measure, Number, Term, Trait, Trigger, Verb, Who

_OF_THE_SPELL = {Measure.POWER, Measure.COST, Check.IS_DEFENCE, Check.IS_WEAK, Check.HAS_KEYWORD}
_OF_ITS_STRENGTH = {Measure.STRENGTH, Measure.STRENGTH_AS_CAST, Measure.STRENGTH_BEFORE}
_OF_THE_OTHER_SPELL = {Measure.OTHER_STRENGTH, Check.OTHER_IS_DEFENCE}
_OF_THE_OPPONENT = {
    *(Measure.THEIR_WARD, Measure.THEIR_MANA, Measure.THEIR_MARKS, Measure.DISTANCE),
    *(Check.THEY_HAVE_STATUS, Check.THEIR_NATURE),
}
_TERMS: dict[str, Term] = {each.value: each for each in (*Measure, *Check)}
_SUFFERED = (Number.DAMAGE_TAKEN, Number.KNOCKBACK_TAKEN)
_NEVER_FIRE = {
    Kind.STATUS: {Trigger.DUEL_BEGINS, Trigger.USED},
    Kind.SPITE: {Trigger.DUEL_BEGINS, Trigger.ROUND_BEGINS},
}
_NOT_IF_HELPFUL = {Trigger.MEETS, Trigger.CLASHED, Trigger.DEALS_DAMAGE}
_SPELL_IS_OVER = {
    *(Trigger.DEALS_DAMAGE, Trigger.RESOLVES, Trigger.CANCELLED, Trigger.MISSES, Trigger.COPES)
}
_BEFORE_THE_RESPONSE = {
    *(Trigger.DUEL_BEGINS, Trigger.ROUND_BEGINS, Trigger.USED),
    *(Trigger.ATTEMPTED, Trigger.RESOLVES),
}
_ENDS_THE_SPELL = (Verb.NULLIFY, Verb.CANCEL, Verb.DISSOLVE, Verb.REFLECT, Verb.DODGE)

_Flaw = tuple[str, str]  # a field's path, and what is wrong there


def check_for_slips(definition: Definition) -> None:
    """Refuse an X that nobody gives and a roll that nobody makes, which would count as 0."""
    lacks_x = definition.kind is Kind.KEYWORD and definition.takes is Takes.NOTHING
    rolled = set()
    for number, clause in enumerate(definition.clauses):
        if clause.roll:
            rolled.add(clause.when)
        for path, named in measures_in(clause):
            field = f"clauses.{number}.{path}"
            if Measure.X in named and lacks_x:
                message = "This keyword has no X. Say what its X is, above, or give a number."
                raise Refused(message, field=field)
            if Measure.ROLL in named and clause.when not in rolled:
                message = "No die has been rolled by then. Fill in “First roll a die”."
                raise Refused(message, field=field)


def flaws_of(definition: Definition) -> list[Objection]:
    """The flaws that the form refuses. A stored definition opens despite them, and names them."""
    flaws = list(_of_the_whole(definition))
    for number, clause in enumerate(definition.clauses):
        found = [*_of_its_moment(definition, clause), *_of_its_measures(definition, clause)]
        for row, effect in enumerate(clause.effects):
            faults = _of_an_effect(definition, clause, effect, clause.effects[:row])
            faults = chain(faults, _of_a_trait(definition, clause, effect), _of_an_amount(effect))
            found += [(f"then.{row}.{path}", message) for path, message in faults]
        flaws += [(f"clauses.{number}.{path}", message) for path, message in found]
    return [Objection(message, field=field) for field, message in dict.fromkeys(flaws)]


def _of_the_whole(definition: Definition) -> Iterator[_Flaw]:
    clauses = definition.clauses
    if definition.uses and not definition.spell and any(c.when is Trigger.ALWAYS for c in clauses):
        yield "uses", "What holds at all times is never used up, so it can have no number of uses."
    itself = re.compile(rf"\(.*\b{re.escape(definition.name)}(?!\w)", re.I)
    offspring = [
        f"clauses.{number}.then.{row}.text"
        for number, clause in enumerate(clauses)
        for row, effect in enumerate(clause.effects)
        if effect.do is Verb.CONJURE and itself.search(effect.text)
    ]
    if definition.kind is Kind.KEYWORD and len(offspring) > 1:
        yield offspring[1], f"Two spells with {definition.name} from each one would never end."


def _of_its_moment(definition: Definition, clause: Clause) -> Iterator[_Flaw]:
    if clause.when in _NEVER_FIRE.get(definition.kind, ()):
        yield "when", f"A {definition.kind.label.lower()} never acts {clause.when.label}."
    if definition.helpful and clause.when in _NOT_IF_HELPFUL:
        yield "when", f"A helpful spell never acts {clause.when.label}."


def _of_its_measures(definition: Definition, clause: Clause) -> Iterator[_Flaw]:
    unknown = _unknown_to(clause)
    has_a_number = definition.kind is Kind.STATUS or (
        definition.kind is Kind.KEYWORD and definition.takes is not Takes.WORD
    )
    named: list[tuple[str, set[Measure] | set[Term]]] = list(measures_in(clause))
    tested = [(row, c) for row, c in enumerate(clause.conditions) if c.that in _TERMS]
    named += [(f"if.{row}.that", {_TERMS[condition.that]}) for row, condition in tested]
    for path, terms in named:
        for term in sorted(unknown.intersection(terms)):
            subject = term.label.partition(" (")[0].removesuffix(" is")
            advice = f"Choose a moment such as “{_likely_moment(term).label.capitalize()}”."
            yield path, f"“{subject.capitalize()}” is not known {clause.when.label}. {advice}"
        if Measure.X in terms and not has_a_number:
            yield path, "X is no number here, so it would count as 0. Give a number."
    for row, condition in tested:
        is_a_word = _TERMS[condition.that] in words.WORD_CHECKS and condition.value.upper() == "X"
        if is_a_word and definition.takes is not Takes.WORD:
            yield f"if.{row}.value", "X is no word here. Give the word itself."


def _unknown_to(clause: Clause) -> set[Term]:
    """What the engine has no value for when it tries this clause."""
    unknown: set[Term] = set()
    if clause.when not in (Trigger.MEETS, Trigger.CLASHED):
        unknown |= _OF_THE_OTHER_SPELL
    if clause.when in words.FIGHTER_TRIGGERS - words.INCOMING_TRIGGERS:
        unknown |= _OF_THE_SPELL | _OF_ITS_STRENGTH
    for effect in clause.effects if clause.when is Trigger.ALWAYS else ():
        if effect.what not in _SUFFERED:
            unknown |= _OF_THE_OPPONENT | _OF_ITS_STRENGTH
        if effect.what in words.FIGHTER_TRAITS or effect.what == Number.STRIDE:
            unknown |= _OF_THE_SPELL
    return unknown


def _likely_moment(term: Term) -> Trigger:
    return Trigger.CLASHED if term in _OF_THE_OTHER_SPELL else Trigger.HITS


def _of_an_effect(
    definition: Definition, clause: Clause, effect: Effect, earlier: tuple[Effect, ...]
) -> Iterator[_Flaw]:
    when, verb = clause.when, effect.do
    is_a_number = effect.what if verb is Verb.CHANGE else ""
    changes_the_spell = is_a_number in (Number.STRENGTH, Number.EXTRA_DAMAGE)
    is_lost = definition.kind in ON_SPELLS and when in (Trigger.CANCELLED, Trigger.MISSES)
    if changes_the_spell and when in _SPELL_IS_OVER:
        yield "do", f"It is too late to change the spell's damage {when.label}."
    if is_a_number == Number.EXTRA_DAMAGE and definition.helpful:
        yield "do", "A helpful spell deals no damage."
    needs_the_spell = changes_the_spell or verb in words.ONLY_WHEN.keys() - {Verb.CHANGE}
    if needs_the_spell and any(each.do in _ENDS_THE_SPELL for each in earlier):
        yield "do", "The spell is gone by then. Put this effect first."
    if is_a_number == Number.RESPONSE_POWER and when in _BEFORE_THE_RESPONSE:
        yield "do", f"This round's response is not yet cast {when.label}."
    if is_a_number == Number.RESPONSE_POWER and is_lost and effect.who is Who.OWNER:
        yield "do", "The caster's response is lost by then."
    if verb in (Verb.FAIL_RESPONSE, Verb.LEARN_PLAN) and when is Trigger.DUEL_BEGINS:
        yield "do", "No round has begun by then. Choose “When a round begins”."
    has_landed = when in (Trigger.HITS, Trigger.DEALS_DAMAGE, Trigger.RESOLVES)
    if verb is Verb.FAIL_RESPONSE and has_landed and effect.who not in (Who.OPPONENT, Who.ENEMIES):
        yield "who", "The caster's response has landed by then, so it can no longer fail."
    if verb is Verb.LEARN_PLAN and effect.who in (Who.OWNER, Who.ALLIES):
        yield "who", "Choose the opponent, whose plan is the secret one."


def _of_an_amount(effect: Effect) -> Iterator[_Flaw]:
    verb = effect.do
    if verb is Verb.GIVE_STATUS and (rounds := _constant(effect.amount)) is not None and rounds < 1:
        yield "amount", "A status lasts at least one round."
    rounds = _constant(effect.rounds) if verb is Verb.BURN else None
    if rounds is not None and not 1 <= rounds <= MAX_BURNING_ROUNDS:
        yield "rounds", f"It lasts 1 to {MAX_BURNING_ROUNDS} rounds."
    damage = _constant(effect.amount) if verb in (Verb.BURN, Verb.BURST) else None
    if damage is not None and damage <= 0:
        yield "amount", "Damage is above 0. To heal, add to the ward with “Change a number”."


def _of_a_trait(definition: Definition, clause: Clause, effect: Effect) -> Iterator[_Flaw]:
    if effect.what == Trait.BLINDED and (definition.kind is not Kind.STATUS or clause.conditions):
        yield "do", "Only a status can blind, and it does so without conditions."
    is_for_attacks = definition.kind in ON_SPELLS and not (
        definition.on_defences or definition.spell
    )
    if effect.what == Trait.STOPS_AUTO_HIT and is_for_attacks:
        yield "do", "This works only on a defence. Tick “For defences too”, under Fine print."


def _constant(amount: str) -> Quantity | None:
    return evaluate(amount, lambda _: 0) if amount and not measures(amount) else None
