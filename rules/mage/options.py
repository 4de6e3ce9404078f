"""A duel's options: the house rules on which tables differ."""

from typing import Annotated

from msgspec import Meta

from rules.core.codec import Json, Value, load, tidied
from rules.core.forms import Field, Form, Kind, Section

MAX_BONUS = 5


class Options(Value, frozen=True):
    officiant: bool = True
    invoking: bool = True
    invoking_roll: bool = True
    banishing: bool = True
    stack_shield_costs: bool = False
    chance_die_again: bool = False
    emboldened_bonus: Annotated[int, Meta(ge=0, le=MAX_BONUS)] = 0


def read_options(written: Json) -> Options:
    return load(tidied(written), Options, what="The options")


def _flag(name: str, label: str, hint: str) -> Field:
    return Field(name, label, Kind.FLAG, hint, initial=getattr(Options(), name))


_HOUSE_RULES = (
    _flag(
        "officiant",
        "An officiant squares the circle",
        "Without one, a duelist needs Prime 2 (M3).",
    ),
    _flag("invoking", "Allow Invoking", "Defend instead of attacking, to regain Willpower (M12)."),
    _flag(
        "invoking_roll",
        "Invoking needs a Gnosis roll",
        "Without the roll, the point always comes back (M12).",
    ),
    _flag("banishing", "Allow Banishing", "Throw the Shield's dots into an attack (M13)."),
    _flag(
        "stack_shield_costs",
        "One dropped shield pays for everything",
        "All-out, Banishing and a new Shield may share a turn (M14).",
    ),
    _flag(
        "chance_die_again",
        "A chance die's 10 rolls again",
        "As in the game's first edition (M1).",
    ),
    Field(
        "emboldened_bonus",
        "Dice for being Emboldened",
        Kind.INTEGER,
        "Added to every pool of whoever wins the Trash Talk (M6).",
        initial=0,
        minimum=0,
        maximum=MAX_BONUS,
    ),
)
OPTIONS_FORM = Form((Section("House rules", _HOUSE_RULES),))
