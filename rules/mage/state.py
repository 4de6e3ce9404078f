"""A duel between steps."""

from enum import StrEnum

from msgspec.structs import replace

from rules.core.codec import Value
from rules.mage.arcana import BANISHING, INVOKING, Arcanum
from rules.mage.options import Options
from rules.mage.sheets import Sheet


class Attribute(StrEnum):
    PRESENCE = "presence"
    COMPOSURE = "composure"


class Arms(Value, frozen=True):
    sword: Arcanum
    shield: Arcanum

    def power(self, options: Options) -> str:
        """What the two can do together, if anything. No pair are neighbours on both rings."""
        if options.invoking and INVOKING.joins(self.sword, self.shield):
            return "Invoke"
        if options.banishing and BANISHING.joins(self.sword, self.shield):
            return "Banish"
        return ""


class NamedPool(Value, frozen=True):
    """What the storyteller has a duelist roll for Trash Talk instead (M5)."""

    traits: str
    dice: int


class Duelist(Value, frozen=True):
    name: str
    sheet: Sheet
    willpower: int
    mana: int
    arms: Arms | None = None  # until the opening step
    attribute: Attribute = Attribute.PRESENCE
    named_pool: NamedPool | None = None
    bashing: int = 0
    emboldened: bool = False
    unnerved: bool = False
    shield_down: bool = False
    invoking: bool = False
    thrown_out: bool = False
    left: str = ""  # "Yielded" or "Withdrew"

    @property
    def held(self) -> Arms:
        if self.arms is None:
            raise LookupError(f"{self.name} has not taken up arms yet.")
        return self.arms

    @property
    def is_standing(self) -> bool:
        return self.willpower > 0 and not self.left


class State(Value, frozen=True):
    duelists: tuple[Duelist, Duelist]
    options: Options = Options()
    played: int = 0  # steps, the opening among them
    to_act: str = ""

    @property
    def is_opening(self) -> bool:
        return self.played == 0

    @property
    def round(self) -> int:
        return (self.played + 1) // 2

    def duelist(self, name: str | None) -> Duelist:
        return next(each for each in self.duelists if each.name == name)

    def foe_of(self, name: str | None) -> Duelist:
        return next(each for each in self.duelists if each.name != name)

    def having(self, *changed: Duelist) -> "State":
        by_name = {each.name: each for each in changed}
        first, second = (by_name.get(each.name, each) for each in self.duelists)
        return replace(self, duelists=(first, second))


class View(Value, frozen=True):
    """What a seat knows: the whole state, since the only secret is in the sealed orders."""

    state: State
    seat: str | None

    @property
    def me(self) -> Duelist:
        return self.state.duelist(self.seat)

    @property
    def foe(self) -> Duelist:
        return self.state.foe_of(self.seat)

    @property
    def options(self) -> Options:
        return self.state.options
