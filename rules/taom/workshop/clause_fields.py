"""The fields of one clause. Each row appears once the one before it is in use."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from rules.core.forms import Choice, Field, Kind, When
from rules.taom import definitions
from rules.taom import vocabulary as words
from rules.taom.definitions import ON_SPELLS
from rules.taom.reading.clauses import MAX_SIDES
from rules.taom.vocabulary import Check, Compare, How, Measure, Number, Term, Trait, Trigger, Verb
from rules.taom.workshop.amounts import PHRASES

# An effect's `what` comes from one of four lists, so the form has a field for each.
WHAT = {
    Verb.CHANGE: "number",
    Verb.TRAIT: "trait",
    Verb.GIVE_STATUS: "status",
    Verb.REMOVE_STATUS: "status",
    Verb.OFFER: "keyword",
    Verb.ADD_KEYWORD: "keyword",
}

_NOT_FOR_SPELLS = {
    *words.FIGHTER_TRIGGERS,
    *words.FIGHTER_TRAITS,
    *(words.ONGOING_NUMBERS - words.SPELL_NUMBERS),
    *(Verb.LOSE, Verb.REFLECT, Verb.DODGE, Verb.BLUNT),
}
_AMOUNTS = tuple(Choice(phrase, phrase) for phrase in PHRASES.values())
_OF_A_FIGHTER = tuple(
    each.value
    for each in Number
    if each not in {*words.ONGOING_NUMBERS, Number.STRENGTH, Number.EXTRA_DAMAGE}
)


def choices_of(terms: Iterable[Term]) -> tuple[Choice, ...]:
    return tuple(Choice(each.value, each.label[0].upper() + each.label[1:]) for each in terms)


def condition_fields(path: str, rows: int, when: When | None) -> Iterator[Field]:
    with_a_value = tuple(
        e.value for e in (*Measure, *Check) if e not in {*Check} - words.WORD_CHECKS
    )
    for row in range(rows):
        that = f"{path}.{row}.that"
        label = "And if" if row else "Only if"
        yield Field(that, label, Kind.MENU, choices=choices_of((*Measure, *Check)), when=when)
        when = When(that)
        yield _menu(f"{path}.{row}.compare", "Test", Compare, when, Compare.IS)
        yield Field(
            f"{path}.{row}.value",
            "Value",
            required=True,
            placeholder="3, X or a name",
            when=When(that, with_a_value),
            narrow=True,
        )


@dataclass(frozen=True, slots=True)
class ClauseFields:
    kind: definitions.Kind
    statuses: tuple[Choice, ...]
    keywords: tuple[Choice, ...]

    def clause(self, path: str, *, conditions: int, effects: int) -> Iterator[Field]:
        trigger = f"{path}.when"
        yield Field(trigger, "When", Kind.MENU, choices=self._fitting(Trigger))
        at_a_moment = When(trigger, tuple(e.value for e in Trigger if e is not Trigger.ALWAYS))
        yield Field(
            f"{path}.roll",
            "First roll a die",
            Kind.INTEGER,
            "Its sides, if any. This clause and later ones can then test “The roll”.",
            minimum=2,
            maximum=MAX_SIDES,
            when=at_a_moment,
        )
        yield from condition_fields(f"{path}.if", conditions, When(trigger))
        when = When(trigger)
        for row in range(effects):
            yield from self._effect(f"{path}.then.{row}", when, is_first=row == 0)
            when = When(f"{path}.then.{row}.do")
        help = "Of the clauses with this ticked, only the first to fire ever does."
        yield Field(f"{path}.once", "Only once", Kind.FLAG, help, when=at_a_moment)

    def _effect(self, path: str, when: When, *, is_first: bool) -> Iterator[Field]:
        def needing(part: str, but: Verb | None = None) -> When:
            verbs = (v for v, needs in words.NEEDS.items() if part in (*needs, WHAT.get(v)))
            return When(f"{path}.do", tuple(verb.value for verb in verbs if verb is not but))

        label, verbs = "Then" if is_first else "And then", self._fitting(Verb)
        yield Field(f"{path}.do", label, Kind.MENU, choices=verbs, required=is_first, when=when)
        for name, kind, choices in (
            ("number", Kind.MENU, self._fitting(Number)),
            ("trait", Kind.MENU, self._fitting(Trait)),
            ("status", Kind.TEXT, self.statuses),
            ("keyword", Kind.TEXT, self.keywords),
        ):
            yield Field(
                f"{path}.{name}", f"Which {name}", kind, "", choices, None, True, when=needing(name)
            )
        victim = words.Who.OPPONENT if self.kind in ON_SPELLS else words.Who.OWNER
        yield self._whom(f"{path}.who", "Whom", needing("who", but=Verb.CHANGE), victim)
        of_a_fighter = When(f"{path}.number", _OF_A_FIGHTER)
        yield self._whom(f"{path}.whose", "Whose", of_a_fighter, words.Who.OWNER)
        yield _menu(f"{path}.how", "How", How, needing("how"), How.ADD)
        yield Field(
            f"{path}.amount",
            "Amount",
            help="Such as 2, X + 1 or half the damage dealt. "
            "For a status: rounds, or empty for no end.",
            choices=_AMOUNTS,
            when=needing("amount"),
        )
        yield Field(
            f"{path}.rounds",
            "For how many rounds",
            required=True,
            placeholder="2 or X",
            when=needing("rounds"),
            narrow=True,
        )
        yield Field(f"{path}.round_up", "Round up", Kind.FLAG, when=needing("round_up"))
        help = "The question, the note, or the spell to cast."
        yield Field(
            f"{path}.text", "Words", Kind.PARAGRAPH, help, (), None, True, when=needing("text")
        )

    def _whom(self, name: str, label: str, when: When, initial: words.Who) -> Field:
        menu = _menu(name, label, words.Who, when, initial)
        if self.kind not in ON_SPELLS:
            return menu
        named = (
            replace(c, label=c.label.replace("owner", "caster").replace("opponent", "target"))
            for c in menu.choices
        )
        return replace(menu, choices=tuple(named))

    def _fitting(self, terms: Iterable[Term]) -> tuple[Choice, ...]:
        return choices_of(
            t
            for t in terms
            if t is not Trait.HELPS and (self.kind not in ON_SPELLS or t not in _NOT_FOR_SPELLS)
        )


def _menu(name: str, label: str, terms: Iterable[Term], when: When, initial: Term) -> Field:
    choices = choices_of(terms)
    return Field(name, label, Kind.MENU, "", choices, initial.value, when=when, narrow=True)
