"""What a duelist can ask for."""

from typing import Literal

from rules.core.codec import Value
from rules.spell_duel.traits import TEST_SKILLS

MAX_ACTIONS = 3
RECHARGE = 5  # Power Points for a Benny

Reroll = Literal["cast", "test", "resist", "damage"]


class Instructions(Value, frozen=True):
    """S16: when to spend Bennies. `keep` of them are held back from everything but Soaking."""

    soak: Literal["always", "to_stay_up", "never"] = "always"
    unshake: bool = False
    reroll: tuple[Reroll, ...] = ()
    redraw: bool = False
    keep: int = 0


class Action(Value, frozen=True):
    """One action of a turn. Once read, it has its target and every detail that it needs."""

    do: str
    power: str = ""
    skill: str = ""
    target: str = ""
    on_raise: str = "draw"
    inflict: str = ""
    trait: str = ""
    clear: str = ""
    against: str = ""
    ends: str = ""
    extra: bool = False
    by: str = ""  # the creature, in a command
    weapon: str = ""  # in an attack, unless it is the usual one

    @property
    def is_rolled(self) -> bool:
        return self.do not in ("outside_help", "pick_up")

    @property
    def is_contest(self) -> bool:
        """Whether it is a skill against the foe's attribute: a Test, or an attempt to disarm."""
        return self.do in ("test", "disarm")

    @property
    def is_physical(self) -> bool:
        return self.do in ("attack", "pick_up") or TEST_SKILLS.get(self.skill) == "Agility"


class Order(Value, frozen=True):
    """A turn, a watcher's `counter`, or the `card` for round 3."""

    actions: tuple[Action, ...] = ()
    commands: tuple[Action, ...] = ()
    recharge: bool = False
    break_rules: bool = False
    fight_on: bool = False
    counter: str | None = None
    card: str = ""
    bennies: Instructions | None = None

    @property
    def first_cast(self) -> Action | None:
        return next((action for action in self.actions if action.do == "cast"), None)
