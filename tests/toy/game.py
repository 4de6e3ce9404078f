"""The toy's rules: strike, guard or rest, and whisper something that all hear a round later."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.core.codec import Value
from rules.core.dice import Dice
from rules.core.events import Event, Part, Secret
from rules.core.rulings import Waivers
from rules.core.system import Advance, Rule

RULES = (
    Rule("Y1", "Moves", "Each round, every fighter strikes, guards or rests."),
    Rule("Y2", "Strikes", "A strike takes one heart from each foe. No hearts, and you are out."),
    Rule("Y3", "Guards", "A guard stops every strike of the round."),
    Rule("Y4", "Tired arms", "Nobody guards twice running."),
    Rule("Y5", "Whispers", "A whisper is heard one round later."),
    Rule("Y6", "The omen", "The first seat throws one die each round. It changes nothing."),
)
MAX_HEARTS = 99


class Sheet(Value, frozen=True):
    hearts: Annotated[int, Meta(ge=1, le=MAX_HEARTS)] = 3


class Order(Value, frozen=True):
    move: Literal["strike", "guard", "rest", ""] = ""
    whisper: Annotated[str, Meta(max_length=200)] = ""


class Fighter(Value, frozen=True):
    name: str
    side: str
    hearts: int
    full: int
    guarded: bool = False


class State(Value, frozen=True):
    fighters: tuple[Fighter, ...]
    played: int = 0

    @property
    def standing(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.hearts]

    def fighter(self, name: str | None) -> Fighter:
        return next(fighter for fighter in self.fighters if fighter.name == name)

    def changed(self, name: str, **changes: object) -> "State":
        fighters = (replace(f, **changes) if f.name == name else f for f in self.fighters)
        return replace(self, fighters=tuple(fighters))


class View(Value, frozen=True):
    """Whispers live in events alone, so here the whole state is public."""

    state: State
    seat: str | None


def play_round(
    state: State, orders: Mapping[str, Order], dice: Dice, waivers: Waivers
) -> Advance[State]:
    after = replace(state, played=state.played + 1)
    events = [e for name, order in orders.items() for e in _declare(name, order, after.played)]
    strikers = [each for each in state.standing if orders[each.name].move == "strike"]
    for fighter in state.standing:
        name, guards = fighter.name, orders[fighter.name].move == "guard"
        after = after.changed(name, guarded=guards)
        blows = sum(striker.side != fighter.side for striker in strikers)
        if blows and (not guards or waivers.set_aside(name, "Y3")):
            hurt = change_hearts(after, name, -blows, rule="Y2")
            after = hurt.state
            events += hurt.events
    omen = dice.roll(state.fighters[0].name, "omen", 6)
    die = {"sides": 6, "face": omen.face, "by_hand": omen.by_hand, "hit": False}
    events.append(Event("omen", f"The omen is {omen.face}.", rule="Y6", numbers={"dice": [die]}))
    return Advance(after, events)


def change_hearts(state: State, name: str, by: int, *, rule: str = "") -> Advance[State]:
    before = state.fighter(name).hearts
    hearts = max(0, before + by)
    event = Event(
        "hearts",
        f"{name}'s hearts go from {before} to {hearts}.",
        seat=name,
        rule=rule,
        arithmetic=f"{before} {'−' if by < 0 else '+'} {abs(hearts - before)} = {hearts}",
        numbers={"hearts": hearts},
    )
    return Advance(state.changed(name, hearts=hearts), [event])


def _declare(name: str, order: Order, played: int) -> Iterator[Event]:
    yield Event("move", f"{name} {order.move or 'wait'}s.", Part.ACTION, name, "Y1")
    # Silence is told too: a whisper that was missing would give itself away.
    words = f"“{order.whisper}”" if order.whisper else "nothing"
    secret = Secret((name,), until=played + 1)
    yield Event("whisper", f"{name} whispers {words}.", Part.ACTION, name, "Y5", secret=secret)
    if order.whisper == "ask":
        yield Event("question", f"{name} asks what the omen means.", Part.QUESTION, name, "Y6")
