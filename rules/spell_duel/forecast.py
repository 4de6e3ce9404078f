"""Plays a turn through the real rules in every way that the dice could fall."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from rules.core.dice import Dice
from rules.core.rulings import Waivers
from rules.spell_duel import odds
from rules.spell_duel.blows import Blow
from rules.spell_duel.fighters import Fighter
from rules.spell_duel.orders import Order
from rules.spell_duel.rounds import close_round
from rules.spell_duel.state import Secrets, Table
from rules.spell_duel.step_state import Chance, Contest, Hit, Result, StepState
from rules.spell_duel.trait_rolls import TraitRoll
from rules.spell_duel.turns import Stage, Turn

MAX_REHEARSALS = 6_000  # an area power thrice over a whole team would take too long
T = TypeVar("T")


class Forecast(NamedTuple):
    """The chances that the duel is over once a turn is, and that its player has won."""

    ends: float
    wins: float


def forecast(table: Table, seat: str, order: Order, waivers: Waivers) -> Forecast | None:
    """The odds of a whole turn that nobody counters, or None if it has too many cases."""
    rehearsal, rehearsed = _Rehearsal(waivers), 0
    tables = [(table, 1.0)]
    for stage in (*Turn(seat, order, {}).stages(), _hand_on):
        merged: dict[object, tuple[Table, float]] = {}
        for before, chance in tables:
            for after, share in rehearsal.every_way(before, stage):
                if (rehearsed := rehearsed + 1) > MAX_REHEARSALS:
                    return None
                case = after.outcome or tuple(map(_what_matters, after.fighters))
                merged[case] = (after, merged.get(case, (after, 0.0))[1] + chance * share)
        tables = list(merged.values())
    endings = [(end.outcome, chance) for end, chance in tables if end.outcome]
    return Forecast(
        # Sums over acing dice are cut off, so a certainty would fall just short of 1.
        ends=1.0 if len(endings) == len(tables) else sum(chance for _, chance in endings),
        wins=sum(chance for outcome, chance in endings if seat in outcome.winners),
    )


def _hand_on(step: StepState) -> None:
    step.set(queue=step.table.queue[1:])
    close_round(step)


def _what_matters(f: Fighter) -> tuple[object, ...]:
    """All that a turn can change, but for Power Points, which were checked beforehand."""
    return (f.name, f.wounds, f.most_wounds, f.fatigue, f.bennies, f.effects, f.facing, f.out)


class _Rehearsal(Chance):
    """A stand-in for the dice that tries every combination of results, one after another."""

    def __init__(self, waivers: Waivers) -> None:
        self._waivers = waivers
        self._known: dict[object, list[tuple[Any, float]]] = {}
        self._path: list[int] = []
        self._widths: list[int] = []
        self._chance = 1.0

    def every_way(self, table: Table, stage: Stage) -> Iterator[tuple[Table, float]]:
        # Hole Cards cannot end a turn's fight, so empty hands stand in for the secret ones.
        secrets = Secrets(hands={duelist.name: () for duelist in table.duelists})
        self._path = []
        while True:
            self._widths, self._chance = [], 1.0
            step = StepState(table, secrets, self, Dice("", 0), self._waivers)
            stage(step)
            yield replace(step.table, face_up=()), self._chance
            while self._path and self._path[-1] + 1 == self._widths[len(self._path) - 1]:
                self._path.pop()
            if not self._path:
                return
            self._path[-1] += 1

    def roll(self, step: StepState, check: TraitRoll) -> Result:
        result, rerolled = self._branch(check, lambda: odds.roll_odds(check))
        _spend(step, check.who, rerolled and not check.free_reroll)
        return result

    def contest(self, step: StepState, actor: TraitRoll, defender: TraitRoll) -> Contest:
        way = self._branch((actor, defender), lambda: odds.contest_odds(actor, defender))
        _spend(step, actor.who, way.actor_rerolled and not actor.free_reroll)
        _spend(step, defender.who, way.defender_rerolled and not defender.free_reroll)
        return way.contest

    def strike(self, step: StepState, blow: Blow) -> Hit:
        attacker, victim = step.table[blow.attacker], step.table[blow.victim]
        case = (blow, attacker.would_reroll("damage"), _what_matters(victim))
        way = self._branch(case, lambda: odds.strike_odds(attacker, victim, blow))
        _spend(step, attacker.name, way.rerolled)
        _spend(step, victim.name, way.soak_tried)
        return way.hit

    def plain(self, step: StepState, who: str, purpose: str, sides: int) -> int:
        return self._branch(sides, lambda: dict.fromkeys(range(1, sides + 1), 1 / sides))

    def _branch(self, case: object, ways: Callable[[], Mapping[T, float | Fraction]]) -> T:
        if case not in self._known:
            self._known[case] = [(way, float(p)) for way, p in ways().items() if p > 0]
        known: list[tuple[T, float]] = self._known[case]
        if len(self._path) == len(self._widths):
            self._path.append(0)
        way, chance = known[self._path[len(self._widths)]]
        self._widths.append(len(known))
        self._chance *= chance
        return way


def _spend(step: StepState, name: str, spent: bool) -> None:
    if spent:
        step.spend_benny(name)
