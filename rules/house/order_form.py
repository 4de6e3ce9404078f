"""The order form: only the moves that are open.

Where one pick decides what another offers, the second has a field for each case, named
`picks.flourish`, `picks.flourish~2` and so on, and only the one that applies is shown.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rules.core.codec import Json
from rules.core.forms import Choice, Field, Form, Kind, Section, When
from rules.core.formulas import figure
from rules.core.rulings import Waivers
from rules.core.wording import count, listing
from rules.house.engine.fight import Fight, Side
from rules.house.engine.picks import (
    cost_of,
    every_order,
    having,
    open_moves,
    picks_for,
    uses_left,
    why_closed,
)
from rules.house.game import Move, Pick
from rules.house.orders import field_of
from rules.house.rulebook.picks import table_gains
from rules.house.state import View

NONE = "none"
_CASE = "~"


def order_form(view: View, waivers: Waivers) -> Form:
    fight = Fight(view.state)
    side = fight.side(view.seat)
    fields = tuple(_Builder(fight, waivers).fields(side, picks_for(fight, side), None))
    return Form((Section("Your move", fields),) if fields else ())


def from_form(filled: Json) -> Json:
    picks = {name.partition(_CASE)[0]: each for name, each in filled.get("picks", {}).items()}
    return {**filled, "picks": picks} if picks else filled


def to_form(view: View, order: Json) -> Json:
    given = order.get("picks")
    if not isinstance(given, dict):
        return order
    names = (each.name.removeprefix("picks.") for each in order_form(view, Waivers()).fields)
    cases = {name: given.get(name.partition(_CASE)[0]) for name in names}
    return {**order, "picks": {**given, **cases}}


@dataclass
class _Builder:
    fight: Fight
    waivers: Waivers
    cases: Counter[Pick] = field(default_factory=Counter)

    def fields(self, side: Side, picks: Sequence[Pick], when: When | None) -> Iterator[Field]:
        if not picks:
            return
        pick, *rest = picks
        moves = self._offered(side, pick)
        if moves:
            yield (made := self._field(side, pick, moves, when))
        if not (moves and rest and pick.count == 1 and self.fight.stage.is_linked):
            yield from self.fields(side, rest, when)
            return
        alike: dict[object, list[tuple[str, Side]]] = defaultdict(list)
        for answer in [(move,) for move in moves] + [()] * pick.is_optional:
            after = having(side, pick, answer)
            follow = tuple(tuple(order.values()) for order in every_order(after, rest))
            alike[follow].append((answer[0].name if answer else NONE, after))
        for group in alike.values():
            case = When(made.name, tuple(value for value, _ in group)) if len(alike) > 1 else when
            yield from self.fields(group[0][1], rest, case)

    def _offered(self, side: Side, pick: Pick) -> list[Move]:
        legal = open_moves(side, pick)
        is_asked = side.holds(pick.only_if) or self.waivers.allow(side.name, pick.rule)
        return [
            move
            for move in pick.moves
            if move in legal
            or (is_asked and not why_closed(side, pick, move))
            or (is_asked and self.waivers.allow(side.name, move.rule))
        ]

    def _field(self, side: Side, pick: Pick, moves: Sequence[Move], when: When | None) -> Field:
        self.cases[pick] += 1
        name = field_of(pick) + (f"{_CASE}{self.cases[pick]}" if self.cases[pick] > 1 else "")
        choices = [Choice(m.name, m.name, self._about(side, pick, m)) for m in moves]
        notes = [pick.help]
        if pick.count > 1:
            notes.append(f"Pick {min(pick.count, len(moves))}{', or none' * pick.is_optional}.")
        if when:
            notes.append(f"With {listing(when.values, 'or')}.")
        if not pick.among and not pick.up_to:
            closed = (move for move in pick.moves if move not in moves)
            notes += [f"{move.name} {why_closed(side, pick, move)}." for move in closed]
        initial = moves[0].name if len(moves) == 1 and pick.count == 1 else None
        if pick.is_optional and pick.count == 1:
            choices, initial = (
                [Choice(NONE, "No" if len(pick.moves) == 1 else "None"), *choices],
                NONE,
            )
        kind = Kind.MANY if pick.count > 1 else Kind.MENU if pick.up_to else Kind.ONE
        hint = " ".join(filter(None, notes))
        return Field(
            name, pick.name, kind, hint, tuple(choices), initial, not pick.is_optional, when=when
        )

    def _about(self, side: Side, pick: Pick, move: Move) -> str:
        notes = [move.help, *table_gains(self.fight.game, pick, move)]
        if cost := cost_of(side, move):
            notes.append(f"Costs {figure(cost)} {pick.spends}.")
        if move.uses:
            notes.append(f"{count(uses_left(side, move), 'use')} left.")
        if move.wait:
            notes.append(f"Then closed for {count(move.wait, 'round')}.")
        return " ".join(filter(None, notes))
