"""A duel's definitions, stock and the chronicle's own, looked up by kind and name."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from rules.core.refusals import Refused
from rules.core.spelling import key, suggest
from rules.taom.definitions import Clause, Definition, Effect, Kind
from rules.taom.state import Fighter
from rules.taom.stock import STOCK
from rules.taom.vocabulary import Trait, Trigger, Verb

_HELPFUL = Clause(
    Trigger.ALWAYS,
    (),
    (Effect(Verb.TRAIT, what=Trait.HELPS), Effect(Verb.TRAIT, what=Trait.NEVER_CLASHES)),
)


@dataclass(frozen=True, slots=True)
class Compiled:
    """A definition with its clauses sorted by trigger.

    `size` counts their conditions and effects, and a long formula as several.
    """

    definition: Definition
    rule: str
    on: dict[Trigger, tuple[Clause, ...]]
    size: int

    @classmethod
    def of(cls, definition: Definition) -> "Compiled":
        on: dict[Trigger, tuple[Clause, ...]] = {}
        for clause in (*definition.clauses, *([_HELPFUL] if definition.helpful else ())):
            on[clause.when] = (*on.get(clause.when, ()), clause)
        conditions = [
            *definition.conditions,
            *(c for e in definition.clauses for c in e.conditions),
        ]
        formulas = [each.value for each in conditions]
        formulas += [e.amount + e.rounds for each in definition.clauses for e in each.effects]
        return cls(definition, definition.rule, on, sum(1 + len(each) // 10 for each in formulas))


class Library:
    """All the definitions of a duel. A chronicle's own replaces the stock one of its name."""

    def __init__(self, own: Iterable[Definition]) -> None:
        self._by_key = {(each.kind, key(each.name)): each for each in (*STOCK, *own)}
        self._compiled = {(d.kind, d.name): Compiled.of(d) for d in self._by_key.values()}

    def find(self, kind: Kind, name: str) -> Definition | None:
        """By any spelling of the name."""
        if compiled := self._compiled.get((kind, name)):
            return compiled.definition
        return self._by_key.get((kind, key(name)))

    def compiled(self, kind: Kind, name: str) -> Compiled:
        """For a name that has been checked."""
        found = self._compiled.get((kind, name))
        return found or self._compiled[kind, self._by_key[kind, key(name)].name]

    def get(self, kind: Kind, name: str) -> Definition:
        return self.compiled(kind, name).definition

    def require(self, kind: Kind, name: str, *, field: str = "") -> Definition:
        """For a name that someone has typed."""
        if found := self.find(kind, name):
            return found
        known = [each.name for each in self.of_kind(kind) if not each.cloaked]
        label = kind.label if kind is Kind.BOSS_ABILITY else kind.label.lower()
        raise Refused(f"There is no {label} “{name[:60]}”.{suggest(name, known)}", field=field)

    def of_kind(self, kind: Kind) -> list[Definition]:
        return [each for each in self._by_key.values() if each.kind is kind]

    def blinds(self, status: str) -> bool:
        return any(
            effect.do is Verb.TRAIT and effect.what == Trait.BLINDED
            for clause in self.get(Kind.STATUS, status).clauses
            for effect in clause.effects
        )

    def blinders_of(self, fighter: Fighter) -> list[str]:
        """The fighters whom this one sees a round late."""
        return [
            each.source
            for each in fighter.statuses
            if each.source not in ("", fighter.name) and self.blinds(each.name)
        ]


@lru_cache(maxsize=128)
def library_of(own: tuple[Definition, ...] = ()) -> Library:
    return Library(own)
