"""A power is data: a price, an aim, a way to resist it, and a few clauses."""

from collections.abc import Iterable
from typing import Literal

from rules.core.codec import Value
from rules.spell_duel.spelling import letters, match
from rules.spell_duel.statuses import ASLEEP

SCHOOLS = (
    "Abjuration",
    "Conjuration",
    "Divination",
    "Enchantment",
    "Evocation",
    "Illusion",
    "Necromancy",
    "Transmutation",
)
ARCANE_SKILL = "Arcane skill"
EXTRA_COST = 2

_INSTANT = (
    *("damage", "fatigue", "drain", "dispel", "heal", "leech", "relieve"),
    *("summon", "watch", "ask"),
)

Verb = Literal[
    "damage",
    "field",
    "inflict",
    "confuse",
    "relieve",
    "armor",
    "ward",
    "deflect",
    "barrier",
    "blind",
    "smite",
    "trait",
    "rolls",
    "casting",
    "fatigue",
    "heal",
    "leech",
    "watch",
    "drain",
    "dispel",
    "fear",
    "summon",
    "ask",
]


class Clause(Value, frozen=True):
    """One thing that a power does. `raised` replaces `amount` on a raise, if it is given."""

    do: Verb
    amount: int = 1
    raised: int | None = None
    sides: int = 6
    status: str = ""
    raised_status: str = ""  # added on a raise
    text: str = ""  # the question, for "ask"

    @property
    def lingers(self) -> bool:
        """Whether it leaves a status or a modifier on its target, which can be ended later."""
        if self.do == "inflict":
            return bool({self.status, self.raised_status} - {ASLEEP, ""})
        return self.do not in _INSTANT

    def strength(self, raised: bool) -> int:
        return self.raised if raised and self.raised is not None else self.amount


class Power(Value, frozen=True):
    name: str
    school: str
    cost: int
    clauses: tuple[Clause, ...]
    rank: str = "Novice"
    harm: Literal["none", "injures", "incapacitates"] = "none"
    aim: Literal["self", "ally", "foe", "area"] = "foe"
    resistance: Literal["none", "roll", "opposed", "later"] = "none"
    resisted_by: str = ""
    raise_penalty: int = 0  # to the resisting roll, on a raise
    lasting: bool = False  # five rounds, unless Backlash or Dispel ends it
    extra: bool = False  # two more Power Points buy a damage die, or a stronger creature
    also_called: tuple[str, ...] = ()

    @property
    def is_hostile(self) -> bool:
        return self.aim in ("foe", "area")

    def does(self, *verbs: str) -> bool:
        return any(clause.do in verbs for clause in self.clauses)

    def price(self, extra: bool) -> int:
        return self.cost + (EXTRA_COST if extra else 0)

    def is_same_as(self, other: "Power") -> bool:
        """Whether they count as one power for a counter, as Boost and Lower Trait do."""
        return not {self.name, *self.also_called}.isdisjoint({other.name, *other.also_called})


def called(written: str, powers: Iterable[Power]) -> list[Power]:
    """The power of that name, or else all that are also called so."""
    wanted, powers = letters(written), list(powers)
    name = match(written, (power.name for power in powers))
    return [power for power in powers if power.name == name] or [
        power for power in powers if wanted in map(letters, power.also_called)
    ]
