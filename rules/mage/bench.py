"""What a storyteller can change in a Duel Arcane."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.core.codec import Json, Value, load, tidied
from rules.core.events import Event
from rules.core.forms import Choice, Field, Form, Kind, Section
from rules.core.refusals import Refused
from rules.core.rulings import Adjust, Amend
from rules.core.system import Advance, Amendment, Bench
from rules.core.wording import listing
from rules.mage.arcana import Arcanum, read_arcanum
from rules.mage.sheets import MAX_POINTS
from rules.mage.state import Arms, Duelist, NamedPool, State
from rules.mage.throws import SIDES
from rules.mage.turns import changed

MAX_DICE = 30

_ROLLS = {"trash_talk": "Trash Talk", "attack": "Attack", "invoke": "Invoking"}
_NUMBERS = {"willpower": "Willpower", "mana": "Mana", "bashing": "Bashing damage"}
_ARCANA = tuple(Choice(each.value, each.value) for each in Arcanum)


def _amendment(change: str, label: str, hint: str, *fields: Field) -> Amendment:
    return Amendment(change, label, Form((Section(label, fields, hint),)))


_TRASH_TALK = _amendment(
    "trash_talk",
    "Name another Trash Talk pool",
    "It holds for the opening and for rallies. Leave both empty to go back to the usual one.",
    Field("traits", "Traits", placeholder="Manipulation + Persuasion"),
    Field("dice", "Their dots together", Kind.INTEGER, minimum=0, maximum=MAX_DICE),
)
_CONDITIONS = _amendment(
    "conditions",
    "Set the Conditions",
    "The duelist has those that you tick, and no others. The turn order stays.",
    Field("emboldened", "Emboldened", Kind.FLAG),
    Field("unnerved", "Unnerved", Kind.FLAG),
)
_ARMS = _amendment(
    "arms",
    "Change their arms",
    "It costs the duelist nothing. An empty choice keeps what they hold.",
    Field("sword", "Sword", Kind.MENU, choices=_ARCANA),
    Field("shield", "Shield", Kind.MENU, choices=_ARCANA),
    Field("shield_down", "The shield is down", Kind.FLAG),
)


class _Details(Value, frozen=True):
    traits: Annotated[str, Meta(max_length=60)] = ""
    dice: Annotated[int, Meta(ge=0, le=MAX_DICE)] | None = None
    emboldened: bool = False
    unnerved: bool = False
    sword: str = ""
    shield: str = ""
    shield_down: bool = False


def bench(state: State) -> Bench:
    return Bench(
        numbers=tuple(Choice(number, label) for number, label in _NUMBERS.items()),
        amendments=(_TRASH_TALK,) if state.is_opening else (_TRASH_TALK, _CONDITIONS, _ARMS),
        rules_to_set_aside=(
            Choice("M6", "Unnerved and Emboldened change no pool", rule="M6"),
            Choice("M9", "The cycles add nothing to an attack, either way", rule="M9"),
        ),
        rolls=tuple(Choice(*roll) for roll in _ROLLS.items()),
        most_sides=dict.fromkeys(_ROLLS, SIDES),
    )


def amend(state: State, ruling: Adjust | Amend) -> Advance[State]:
    if not ruling.seat:
        raise Refused("Say which duelist this is for.", field="seat")
    duelist = state.duelist(ruling.seat)
    if isinstance(ruling, Adjust):
        after, event = _adjust(duelist, ruling)
    else:
        change = {"trash_talk": _name_pool, "conditions": _set_conditions, "arms": _rearm}
        details = _read_details(state, ruling.change, ruling.details)
        after, event = change[ruling.change](duelist, details)
    return Advance(state.having(after), [event])


def _adjust(duelist: Duelist, ruling: Adjust) -> tuple[Duelist, Event]:
    label, before = _NUMBERS[ruling.number], getattr(duelist, ruling.number)
    if ruling.amount.denominator != 1 or abs(ruling.amount) > MAX_POINTS:
        message = f"{label} changes by a whole number, {MAX_POINTS} at most."
        raise Refused(message, field="amount")
    after = max(0, before + int(ruling.amount))
    limit = ", and can go no lower" * (after - before != ruling.amount)
    text = f"{duelist.name}'s {label} goes from {before} to {after}{limit}."
    adjusted = replace(duelist, **{ruling.number: after})
    adjusted = replace(adjusted, thrown_out=adjusted.thrown_out and not adjusted.willpower)
    return adjusted, changed(duelist.name, ruling.number, before, after, text)


def _read_details(state: State, change: str, written: Json) -> _Details:
    forms = {each.change: each.form for each in bench(state).amendments}
    if change not in forms:
        raise Refused(f"The change must be {listing(forms, 'or')} at this point.", field="change")
    details = tidied(written)
    if strays := details.keys() - {field.name for field in forms[change].fields}:
        raise Refused(f"“{min(strays)}” is no part of this change.", field="details")
    return load(details, _Details, what="The change")


def _name_pool(duelist: Duelist, details: _Details) -> tuple[Duelist, Event]:
    if details.dice is not None:
        pool = NamedPool(details.traits or "Named pool", details.dice)
        text = f"{duelist.name}'s Trash Talk pool is now {pool.dice} ({pool.traits})."
    elif details.traits:
        raise Refused("Say how many dots those traits come to.", field="dice")
    else:
        pool, text = None, f"{duelist.name} talks trash with the usual pool."
    event = Event("named_pool", text, seat=duelist.name, rule="M5")
    return replace(duelist, named_pool=pool), event


def _set_conditions(duelist: Duelist, details: _Details) -> tuple[Duelist, Event]:
    held = ["Emboldened"] * details.emboldened + ["Unnerved"] * details.unnerved
    text = f"{duelist.name} is now {' and '.join(held) or 'neither Emboldened nor Unnerved'}."
    after = replace(duelist, emboldened=details.emboldened, unnerved=details.unnerved)
    return after, Event("conditions", text, seat=duelist.name, rule="M6")


def _rearm(duelist: Duelist, details: _Details) -> tuple[Duelist, Event]:
    sword = read_arcanum(details.sword or duelist.held.sword, field="sword")
    shield = read_arcanum(details.shield or duelist.held.shield, field="shield")
    if sword == shield:
        raise Refused(f"{sword} cannot be both Sword and Shield.", rule="M4", field="shield")
    stance = "down" if details.shield_down else "up"
    text = f"{duelist.name} holds a Sword of {sword}, and a Shield of {shield} that is {stance}."
    after = replace(duelist, arms=Arms(sword, shield), shield_down=details.shield_down)
    return after, Event("arms", text, seat=duelist.name, rule="M11")
