"""A duelist's turn, as a list of stages. A forecast weighs each stage before the next."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from rules.core.events import Part
from rules.core.wording import count, listing
from rules.spell_duel.actions import Attempt, perform
from rules.spell_duel.checks import breaches, prey
from rules.spell_duel.descriptions import describe_action
from rules.spell_duel.endings import breach, end_if_decided
from rules.spell_duel.orders import Action, Order
from rules.spell_duel.step_state import StepState
from rules.spell_duel.upkeep import holding_status, recover, wind_down

Stage = Callable[[StepState], None]


@dataclass(frozen=True, slots=True)
class Turn:
    """A sealed turn. `counters` holds the power that each watcher names against it."""

    seat: str
    order: Order
    counters: Mapping[str, str]

    def play(self, step: StepState) -> None:
        for stage in self.stages():
            stage(step)

    def stages(self) -> list[Stage]:
        acts = [partial(self._act, number) for number in range(len(self.order.actions))]
        stages: list[Stage] = [self._begin, *acts, self._command, self._end]
        return [partial(self._unless_over, stage) for stage in stages]

    def _unless_over(self, stage: Stage, step: StepState) -> None:
        if not step.table.outcome and step.table.can_act(self.seat):
            stage(step)
            end_if_decided(step)

    def _begin(self, step: StepState) -> None:
        seat, order = self.seat, self.order
        if order.bennies:
            step.change(seat, instructions=order.bennies)
        if order.recharge and step.table[seat].bennies:
            _recharge(step, seat)
        if step.table.watchers(seat) and not order.first_cast:
            step.tell("no_cast", f"{seat} is watched, and casts nothing this turn.", seat, "S7")
        step.change(seat, watched_by=())
        recover(step, seat)
        _declare(step, seat, order.actions)

    def _act(self, number: int, step: StepState) -> None:
        if holding_status(step, self.seat):
            return
        action = self.order.actions[number]
        is_countered = all(earlier.do != "cast" for earlier in self.order.actions[:number])
        counters = self.counters if is_countered else {}
        self._perform(Attempt(step, self.seat, action, len(self.order.actions), counters))

    def _command(self, step: StepState) -> None:
        commands = {command.by: command for command in self.order.commands}
        for name in [creature.name for creature in step.table.creatures(self.seat)]:
            if step.table.outcome or not step.table.can_act(name):
                continue
            recover(step, name)
            action = commands.get(name)
            if not action or not step.table.is_present(action.target or name):
                action = _instinct(step, name)
            if action.do != "wait" and _declare(step, name, [action]):
                self._perform(Attempt(step, name, action, 1, {}))
            if step.table.can_act(name):
                wind_down(step, name)
            end_if_decided(step)

    def _end(self, step: StepState) -> None:
        wind_down(step, self.seat)

    def _perform(self, attempt: Attempt) -> None:
        step, table = attempt.step, attempt.step.table
        is_meant = self.order.break_rules and table.is_present(
            attempt.action.target or attempt.actor
        )
        broken = breaches(table, attempt.actor, attempt.action) if is_meant else []
        perform(attempt)
        if broken and not step.waivers.allow(self.seat, broken[0].rule):
            breach(step, self.seat, broken[0].message, fights_on=self.order.fight_on)


def _declare(step: StepState, name: str, actions: Sequence[Action]) -> bool:
    """Say what a fighter sets out to do, and return whether they can."""
    if status := holding_status(step, name):
        text = f"{name} is still {status.title()}, and cannot act."
        step.tell("lost_turn", text, name, "S18", part=Part.ACTION)
        return False
    actions = [action for action in actions if step.table.is_present(action.target or name)]
    deeds = Counter(describe_action(step.table, name, action) for action in actions)
    told = listing(deed + {1: "", 2: " twice"}.get(n, f" {n} times") for deed, n in deeds.items())
    step.tell("turn", f"{name} {told or 'bides their time'}.", name, "S3", part=Part.ACTION)
    return True


def _instinct(step: StepState, name: str) -> Action:
    """S25: left to itself, a summoned creature goes for another as soon as it may."""
    table = step.table
    if table[name].summoning and not table.is_early and (quarry := prey(table, name)):
        return Action("attack", target=quarry[0].name)
    return Action("wait")


def _recharge(step: StepState, seat: str) -> None:
    duelist = step.table[seat]
    before, after = duelist.power_points, duelist.recharged
    step.spend_benny(seat)
    step.change(seat, power_points=after)
    text = f"{seat} spends a Benny to regain {count(after - before, 'Power Point')}."
    step.tell("recharge", text, seat, "S28", arithmetic=f"{before} + {after - before} = {after}")
