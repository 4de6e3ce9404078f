"""Runs any system one entry at a time. The server, scripts and bots all play through this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from rules.core.boards import Fact
from rules.core.codec import Json, Value, load
from rules.core.dice import Dice, Faces, Roll
from rules.core.events import Event, Part, Secret
from rules.core.refusals import Objection, Refused
from rules.core.rulings import SetAside, Waivers
from rules.core.setup import MAX_NAME_LENGTH, Setup, folded
from rules.core.system import AnySystem, Outcome
from rules.core.wording import cited, listing

MAX_PROSE_LENGTH = 10_000


class Position(Value, frozen=True):
    """A system's state, with what the storyteller has laid over it."""

    state: Any
    seats: tuple[str, ...]
    waivers: Waivers = Waivers()
    entered: dict[str, dict[str, tuple[int, ...]]] = {}
    declared: Outcome | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """One entry of a duel's log: its start, a step or a ruling."""

    title: str
    position: Position
    events: Sequence[Event]
    rolls: Sequence[Roll] = ()


@dataclass(frozen=True, slots=True)
class Appraisal:
    """All that a player is told about an order before sealing it."""

    facts: Sequence[Fact] = ()
    refusals: Sequence[Objection] = ()
    warnings: Sequence[Objection] = ()


@dataclass(frozen=True, slots=True)
class Referee:
    """Plays a game, and adds what all games share: prose, rulings, entered dice and results.

    Dice depend on an entry's `number`, which counts rulings too. So a step that is undone and
    played again rolls anew.
    """

    system: AnySystem
    seed: str = ""

    def start(self, setup: Setup) -> Entry:
        check_seats(self.system, setup)
        dice = Dice(self.seed, 0)
        started = self.system.start(setup, dice)
        position = Position(started.state, tuple(seat.name for seat in setup.seats))
        return Entry("The duel begins", position, started.events, dice.rolls)

    def outcome(self, position: Position) -> Outcome | None:
        return position.declared or self.system.outcome(position.state)

    def asked(self, position: Position) -> Sequence[str]:
        return () if self.outcome(position) else self.system.asked(position.state)

    def appraise(self, position: Position, seat: str, order: Json) -> Appraisal:
        view = self.system.view(position.state, seat)
        try:
            understood = self.system.read_order(view, _without_prose(order))
        except Refused as refused:
            return Appraisal(refusals=refused.objections)
        verdict = self.system.check(view, understood)
        of_prose = self.system.check_prose(view, understood, order.get("prose", ""))
        refusals = _not_waived([*verdict.refusals, *of_prose], position.waivers, seat)
        if aside := _set_aside(position.waivers):
            facts = [*aside, *self.system.preview_waived(view, understood, position.waivers)]
        else:
            facts = list(self.system.preview(view, understood))
        return Appraisal(facts, refusals, verdict.warnings)

    def accept(self, position: Position, seat: str, order: Json) -> Any:
        """The order as its system understands it, if the seat may give it."""
        view = self.system.view(position.state, seat)
        understood = self.system.read_order(view, _without_prose(order))
        of_prose = self.system.check_prose(view, understood, order.get("prose", ""))
        broken = [*self.system.check(view, understood).refusals, *of_prose]
        if refusals := _not_waived(broken, position.waivers, seat):
            raise Refused(*refusals)
        return understood

    def step(
        self,
        position: Position,
        orders: Mapping[str, Json],
        number: int,
        given: Faces | None = None,
    ) -> Entry:
        accepted = self._accept_all(position, orders)
        dice = Dice(self.seed, number, given=given, entered=position.entered)
        after = self.system.advance(position.state, accepted, dice, position.waivers)
        prose = [
            Event(
                "prose",
                text,
                Part.PROSE,
                seat,
                secret=self.system.prose_secret(position.state, seat),
            )
            for seat in accepted
            if (text := orders[seat].get("prose", "").strip())
        ]
        base = position if after.is_deferred else Position(position.state, position.seats)
        events = [*prose, *after.events, *_misfits(dice)]
        title = self.system.title(position.state)
        return Entry(title, replace(base, state=after.state), events, dice.rolls)

    def load_position(self, stored: Json) -> Position:
        position = load(stored, Position)
        return replace(position, state=load(position.state, self.system.state_type))

    def _accept_all(self, position: Position, orders: Mapping[str, Json]) -> dict[str, Any]:
        asked = self.asked(position)
        if not asked:
            late = listing(orders) or "anyone"
            stage = "already over" if self.outcome(position) else "with its judges"
            raise Refused(f"The duel is {stage}, and asks no order of {late}.")
        if unasked := [seat for seat in orders if seat not in asked]:
            raise Refused(
                f"{unasked[0]} is not asked for an order; {', '.join(asked)} must answer."
            )
        accepted = {}
        for seat in asked:
            if seat not in orders:
                raise Refused(f"{seat}'s order is missing.")
            try:
                accepted[seat] = self.accept(position, seat, orders[seat])
            except Refused as refused:
                raise Refused(f"{seat}'s order is refused: {refused}") from None
        return accepted


def check_seats(system: AnySystem, setup: Setup) -> None:
    names = [seat.name for seat in setup.seats]
    if not 2 <= len(names) <= system.most_seats:
        most = "2" if system.most_seats == 2 else f"2 to {system.most_seats}"
        raise Refused(f"{system.name} is played by {most} duelists, not {len(names)}.")
    check_names(names)
    if len({seat.side for seat in setup.seats}) < 2:
        raise Refused("A duel needs at least two sides, but everyone is on one team.")


def check_names(names: Sequence[str]) -> None:
    seen = set()
    for name in names:
        if not name.strip() or len(name) > MAX_NAME_LENGTH:
            raise Refused(f"A duelist needs a name of 1 to {MAX_NAME_LENGTH} characters.")
        if folded(name) in seen:
            raise Refused(f"Two duelists are called “{name}”. Each needs a name of their own.")
        seen.add(folded(name))


def _without_prose(order: Json) -> Json:
    """The order as its game gets it: without the prose, which changes nothing."""
    if "prose" not in order:
        return order
    if not isinstance(order["prose"], str) or len(order["prose"]) > MAX_PROSE_LENGTH:
        raise Refused(f"Prose is text of at most {MAX_PROSE_LENGTH:,} characters.", field="prose")
    return {key: value for key, value in order.items() if key != "prose"}


def _set_aside(waivers: Waivers) -> list[Fact]:
    return [
        Fact("Set aside", f"{cited(each.rule)}, for {each.seat or 'everyone'}", each.rule)
        for each in waivers.granted
        if isinstance(each, SetAside)
    ]


def _misfits(dice: Dice) -> list[Event]:
    return [
        Event(
            "misfit",
            f"A d{die.sides} cannot show the {die.face} that was entered for "
            f"{die.seat or 'the table'}'s “{die.purpose}” roll, so the site threw that die.",
            seat=die.seat,
            secret=Secret((die.seat,)) if die.secret else None,
        )
        for die in dice.misfits
    ]


def _not_waived(refusals: Sequence[Objection], waivers: Waivers, seat: str) -> list[Objection]:
    return [each for each in refusals if not (each.rule and waivers.allow(seat, each.rule))]
