"""What must hold after every act. Each check works its answer out apart from the code it checks."""

from collections import Counter

from arbiter.clocks.models import Clock
from arbiter.duels.models import Duel, Order
from arbiter.duels.selectors.steps import visible_steps
from arbiter.duels.selectors.ways_out import Act, ways_out
from arbiter.notices.models import Kind, Notice
from arbiter.tournaments.selectors.ladders import ladder_of
from rules.core.codec import dump, load
from rules.core.judging import judge
from rules.core.proof import Seeding
from rules.core.referee import Referee
from rules.core.rulings import Ruling
from rules.core.setup import Setup


def check_can_be_ended(duel):
    if duel.status == Duel.Status.RUNNING:
        able = {way.seat.holder for way in ways_out(duel) if way.seat and way.act != Act.CONCEDE}
        assert able == {seat.holder for seat in duel.seats.all() if seat.has_person}


def check_board_is_a_replay(duel):
    start, *log = duel.steps.filter(number__lte=duel.shown).prefetch_related("orders__seat")
    standing, undone = [], []
    for step in log:
        if step.ruling and step.ruling["do"] == "undo":
            undone.append(standing.pop())
            while undone[-1].ruling and not step.ruling.get("only_ruling"):
                undone.append(standing.pop())
        elif not (step.ruling and step.ruling["do"] == "remark"):
            standing.append(step)

    def referee(step):
        return Referee(duel.game, load(step.seeding, Seeding).seed)

    position = referee(start).start(load(duel.setup, Setup)).position
    for step in standing:
        if step.ruling:
            position = judge(referee(step), position, load(step.ruling, Ruling)).position
        else:
            orders = {order.seat.name: order.content for order in step.orders.all()}
            position = referee(step).step(position, orders, step.number).position
    shown = visible_steps(duel)
    assert shown[-1].stored_board == dump(duel.game.board(duel.game.view(position.state, None)))
    assert duel.outcome == dump(duel.referee.outcome(position))
    assert {each.number for each in shown if each.is_undone} == {each.number for each in undone}
    if duel.is_asking:
        asked = {seat.name for seat in duel.seats.all() if seat.is_asked}
        assert asked == set(duel.referee.asked(position))


def check_ladder(chronicle, system, duels):
    expected = Counter()
    for duel in duels:
        is_set_aside = hasattr(duel, "bout") and duel.bout.is_set_aside
        if duel.outcome and duel.is_rated and not is_set_aside:
            winners = duel.outcome["winners"]
            for seat in duel.seats.all():
                result = "won" if seat.name in winners else "lost" if winners else "drawn"
                expected[seat.sheet_id, result] += seat.sheet_id is not None
    found = Counter(
        {
            (rung.sheet.pk, result): getattr(rung.record, result)
            for rung in ladder_of(chronicle=chronicle, system=system)
            for result in ("won", "drawn", "lost")
        }
    )
    assert +found == +expected


def turns_in(duel):
    """For each player whom the duel waits for: since which step, and until when."""
    if not duel.is_asking:
        return {}
    clock, sealed = Clock.objects.get(duel=duel), Order.objects.sealed_in(duel).values("seat")
    awaited = duel.seats.filter(is_asked=True, player__isnull=False).exclude(pk__in=sealed)
    deadline = None if clock.paused_at else clock.deadline
    return {seat.player_id: (duel.asking_since, deadline) for seat in awaited}


def check_notices(duel, before, after, last_notice, know_already):
    """`before` and `after` are the turns, and `last_notice` the id of the newest one before."""
    true = list(Notice.objects.still_true().filter(duel=duel))
    told = {notice.user_id for notice in true if notice.pk > last_notice}
    changed = {player for player, turn in after.items() if turn != before.get(player)}
    assert changed - know_already <= told
    calls = [(each.user_id, each.due_at) for each in true if each.kind == Kind.MOVE]
    assert len(calls) == len(set(calls))
    assert set(calls) <= {(player, deadline) for player, (_, deadline) in after.items()}
    assert {each.user_id for each in true if each.kind == Kind.REMINDER} <= after.keys()
    if duel.outcome is None:
        assert not [each for each in true if " is over" in each.text and each.kind == Kind.RESULT]
