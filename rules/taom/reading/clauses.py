"""Checks that clauses make sense, so that the engine never meets one that does not."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from rules.core.codec import as_key
from rules.core.refusals import Refused
from rules.core.spelling import plain, suggest
from rules.core.wording import listing
from rules.taom import vocabulary as words
from rules.taom.clauses.formulas import measures_in, read_formula
from rules.taom.definitions import ON_SPELLS, Clause, Condition, Definition, Effect, Kind
from rules.taom.library import Library
from rules.taom.notation import read_keyword, read_spell
from rules.taom.reading.fields import about
from rules.taom.vocabulary import Check, Compare, Measure, Number, Term, Trait, Trigger, Verb

MAX_CLAUSES = 20
MAX_PARTS = 10  # conditions, or effects, in one clause
MAX_SIDES = 100
MAX_TEXT_LENGTH = 500

T = TypeVar("T", bound=Term)

_WITH_A_SPELL = words.SPELL_TRIGGERS | words.INCOMING_TRIGGERS
_NAMED = {
    Check.HAS_KEYWORD: Kind.KEYWORD,
    Check.HAS_STATUS: Kind.STATUS,
    Check.THEY_HAVE_STATUS: Kind.STATUS,
}


def read_clauses(definition: Definition, library: Library) -> tuple[Clause, ...]:
    if len(definition.clauses) > MAX_CLAUSES:
        raise Refused(f"A definition has {MAX_CLAUSES} clauses at most.", field="clauses")
    return tuple(
        _read_clause(clause, definition.kind, library, f"clauses.{number}")
        for number, clause in enumerate(definition.clauses)
    )


def read_conditions(
    conditions: Sequence[Condition], library: Library, field: str
) -> tuple[Condition, ...]:
    if len(conditions) > MAX_PARTS:
        raise Refused(f"There can be {MAX_PARTS} conditions at most.", field=field)
    return tuple(
        _read_condition(condition, library, f"{field}.{number}")
        for number, condition in enumerate(conditions)
    )


def _read_clause(clause: Clause, kind: Kind, library: Library, field: str) -> Clause:
    if kind in ON_SPELLS and clause.when in words.FIGHTER_TRIGGERS:
        raise Refused(
            f"A spell cannot act {clause.when.label}. Let it give a status that does.",
            field=f"{field}.when",
        )
    if not 1 <= len(clause.effects) <= MAX_PARTS:
        raise Refused(f"A clause needs 1 to {MAX_PARTS} effects.", field=f"{field}.then.0.do")
    if clause.roll and not 2 <= clause.roll <= MAX_SIDES:
        raise Refused(f"A die has 2 to {MAX_SIDES} sides.", field=f"{field}.roll")
    if clause.when is Trigger.ALWAYS and (clause.roll or clause.once):
        message = "What holds at all times can neither roll a die nor act only once."
        raise Refused(message, field=f"{field}.when")
    effects = tuple(
        _read_effect(effect, clause.when, kind, library, f"{field}.then.{number}")
        for number, effect in enumerate(clause.effects)
    )
    conditions = read_conditions(clause.conditions, library, f"{field}.if")
    return _after_the_damage(replace(clause, conditions=conditions, effects=effects), field)


def _after_the_damage(clause: Clause, field: str) -> Clause:
    """A clause about a hit that speaks of the damage dealt waits for that damage."""
    path = next((path for path, named in measures_in(clause) if Measure.DAMAGE in named), "")
    if not path or clause.when in words.DAMAGE_TRIGGERS:
        return clause
    if clause.when not in (Trigger.HITS, Trigger.RESOLVES):
        message = f"No damage has been dealt {clause.when.label}."
        advice = f"Choose “{Trigger.DEALS_DAMAGE.label.capitalize()}”."
        raise Refused(f"{message} {advice}", field=f"{field}.{path}")
    for number, effect in enumerate(clause.effects):
        if effect.do is Verb.ADD_KEYWORD or effect.what in (Number.STRENGTH, Number.EXTRA_DAMAGE):
            message = "Once its damage is dealt, it is too late to change the spell."
            raise Refused(message, field=f"{field}.then.{number}.do")
    return replace(clause, when=Trigger.DEALS_DAMAGE)


def _read_condition(condition: Condition, library: Library, field: str) -> Condition:
    with about(f"{field}.that"):
        that: Term = _term(condition.that, (*Measure, *Check), "thing to test")
    value = plain(condition.value)
    if isinstance(that, Check) and condition.compare not in (Compare.IS, Compare.IS_NOT):
        raise Refused("This one either is so or is not.", field=f"{field}.compare")
    with about(f"{field}.value"):
        if isinstance(that, Measure):
            read_formula(value)
        elif that not in words.WORD_CHECKS:
            value = ""
        elif value.upper() == "X":
            value = "X"
        elif that in _NAMED:
            value = library.require(_NAMED[Check(that)], value).name
        elif not 0 < len(value) <= MAX_TEXT_LENGTH:
            raise Refused("Give the word to look for.")
    return Condition(that.value, condition.compare, value)


def _read_effect(effect: Effect, when: Trigger, kind: Kind, library: Library, field: str) -> Effect:
    verb = effect.do
    allowed = words.ONLY_WHEN.get(verb)
    if (when not in allowed) if allowed else (when is Trigger.ALWAYS):
        moments = listing((each.label for each in Trigger if each in (allowed or ())), "or")
        advice = f" It works {moments}." if allowed else " Choose a moment for it."
        raise Refused(f"A clause cannot {verb.label} {when.label}.{advice}", field=f"{field}.do")
    if verb is Verb.LOSE and kind in ON_SPELLS:
        raise Refused("Only an item, an ability or a status can be lost.", field=f"{field}.do")
    needs = words.NEEDS.get(verb, ())
    effect = Effect(verb, **{name: getattr(effect, name) for name in needs})
    amount = plain(effect.amount)
    if "amount" in needs and (amount or verb is not Verb.GIVE_STATUS):
        with about(f"{field}.amount"):
            read_formula(amount)
    if "rounds" in needs:
        with about(f"{field}.rounds"):
            read_formula(plain(effect.rounds))
    with about(f"{field}.what"):
        what = _read_what(effect, when, kind, library) if "what" in needs else ""
    with about(f"{field}.text"):
        text = _read_text(effect, library) if "text" in needs else ""
    return replace(effect, what=what, amount=amount, text=text, rounds=plain(effect.rounds))


def _read_what(effect: Effect, when: Trigger, kind: Kind, library: Library) -> str:
    if effect.do in (Verb.GIVE_STATUS, Verb.REMOVE_STATUS):
        return library.require(Kind.STATUS, effect.what).name
    if effect.do in (Verb.OFFER, Verb.ADD_KEYWORD):
        keyword = read_keyword(effect.what[:MAX_TEXT_LENGTH], library)
        if keyword.is_open:
            raise Refused("Give the modifier a number.")
        return str(keyword)
    what: Term
    if effect.do is Verb.TRAIT:
        what = _term(effect.what, (each for each in Trait if each is not Trait.HELPS), "trait")
    else:
        what = _term(effect.what, Number, "number")
        _check_moment(Number(what), when)
    of_fighters = words.FIGHTER_TRAITS | (words.ONGOING_NUMBERS - words.SPELL_NUMBERS)
    if kind in ON_SPELLS and what in of_fighters:
        raise Refused("That belongs to a fighter, not to a spell. Let the spell give a status.")
    return what.value


def _check_moment(number: Number, when: Trigger) -> None:
    if number in words.ONGOING_NUMBERS and when is not Trigger.ALWAYS:
        raise Refused(f"A clause can change {number.label} only “{Trigger.ALWAYS.label}”.")
    if number not in words.ONGOING_NUMBERS and when is Trigger.ALWAYS:
        raise Refused(f"Choose a moment at which to change {number.label}.")
    if number in (Number.STRENGTH, Number.EXTRA_DAMAGE) and when not in _WITH_A_SPELL:
        raise Refused(f"There is no spell to change {when.label}.")


def _read_text(effect: Effect, library: Library) -> str:
    text = plain(effect.text)
    if not 0 < len(text) <= MAX_TEXT_LENGTH:
        raise Refused(f"Write 1 to {MAX_TEXT_LENGTH} characters here.")
    return str(read_spell(text, library)) if effect.do is Verb.CONJURE else text


def _term(written: str, among: Iterable[T], what: str) -> T:
    terms = {each.value: each for each in among}
    if found := terms.get(as_key(written)):
        return found
    raise Refused(f"There is no {what} “{written[:60]}”.{suggest(written, terms)}")
