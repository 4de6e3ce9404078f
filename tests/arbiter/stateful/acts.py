"""What the people at a table can do to a duel, through the services.

An act picks its details at random. It returns `False`, or is refused, if it does not apply now.
"""

from datetime import timedelta
from fractions import Fraction

from django.utils import timezone

from arbiter.archives.deleting import delete_account
from arbiter.archives.departures import remove_member
from arbiter.bench import services as bench
from arbiter.clocks.models import Clock, Heartbeat
from arbiter.duels import tasks
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.selectors.listings import ruling_storytellers
from arbiter.duels.selectors.positions import shown_position
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.duels.selectors.ways_out import ways_out
from arbiter.duels.services import deadlines, ruling, sealing, unblocking
from rules.core import rulings
from rules.core.bots import choose_order


def order_for(table, duel, seat):
    order = choose_order(duel.game, Desk(duel, seat).view, seat.name, "easy", table.random)
    return {**order, "prose": f"{seat.player} writes for step {duel.next_step}."}


def seal(table, duel):
    """Some or all of those who are awaited."""
    seats = [seat for seat in Snapshot(duel).awaited if seat.has_person]
    for seat in seats[: table.random.choice([1, len(seats)])]:
        content = order_for(table, duel, seat)
        sealing.seal_order(seat=seat, step=duel.next_step, content=content, by=seat.player)
    return bool(seats)


def withdraw(table, duel):
    seats = [place.seat for place in Snapshot(duel).places if place.has_sealed]
    if seats:
        seat = table.random.choice(seats)
        table.know_already.add(seat.player_id)
        sealing.withdraw_order(seat=seat, step=duel.next_step)
    return bool(seats)


def pass_time(table, until):
    table.time_machine.move_to(until, tick=False)
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": until})
    tasks.tick()


def miss_deadline(table, duel):
    pass_time(table, timezone.now() + timedelta(hours=table.random.choice([20, 25, 25])))


def move_deadline(table, duel):
    if Clock.objects.get(duel=duel).paused_at:
        deadlines.resume(duel=duel, cause="The break is over.", by_storyteller=True)
    elif table.random.random() < 0.3:
        deadlines.pause(duel=duel, cause="A break.")
    else:
        deadlines.extend(duel=duel, by=timedelta(hours=6), cause="More time.")


def _rule(duel, made):
    if not ruling_storytellers(duel):
        return False
    ruling.make_ruling(duel=duel, ruling=made)
    return True


def rule(table, duel):
    pick, why = table.random.choice, {"reason": "So be it."}
    position = shown_position(duel)
    seat = pick(position.seats)
    number = pick(duel.game.bench(duel.game.view(position.state, None)).numbers).value
    adjustment = rulings.Adjust(seat, number, Fraction(pick([-1, 1])), **why)
    others = [rulings.Allow(seat, **why), rulings.Remark(**why), rulings.Retire(seat, **why)]
    return _rule(duel, pick([*[adjustment] * 3, *others, rulings.Declare((seat,), **why)]))


def undo_step(table, duel):
    return _rule(duel, rulings.Undo(reason="Once more."))


def undo_ruling(table, duel):
    return _rule(duel, rulings.Undo(only_ruling=True, reason="A mistake."))


def release(table, duel):
    if not (duel.is_held and duel.status == "running"):
        return False
    ruling.release_held_steps(duel=duel)
    return True


def substitute(table, duel):
    seats = sorted(duel.seats.all(), key=lambda seat: (seat.has_person, table.random.random()))
    bench.substitute(seat=seats[0], by=table.owner, player=table.newcomer())


def concede(table, duel):
    seats = [seat for seat in Snapshot(duel).fighting if seat.has_person]
    if seats:
        ruling.concede(seat=table.random.choice(seats))
    return bool(seats)


def _someone(table, duel):
    """A player in the duel, or the storyteller who is not the owner."""
    people = {seat.player_id for seat in duel.seats.all()} | set(ruling_storytellers(duel))
    members = table.chronicle.memberships.filter(user__in=people).exclude(user=table.owner)
    return table.random.choice([*members.order_by("pk")] or [None])


def depart(table, duel):
    if membership := _someone(table, duel):
        remove_member(membership=membership, by=table.owner)
    return bool(membership)


def delete_an_account(table, duel):
    if membership := _someone(table, duel):
        delete_account(user=membership.user)
    return bool(membership)


def take_way_out(table, duel):
    ways = [way for way in ways_out(duel) if way.seat and way.act in unblocking.ACTS]
    if ways:
        way = table.random.choice(ways)
        unblocking.take_way_out(duel=duel, seat=way.seat, act=way.act)
    return bool(ways)


WEIGHTS = {
    seal: 12,
    release: 8,
    withdraw: 4,
    miss_deadline: 3,
    move_deadline: 2,
    rule: 4,
    undo_step: 3,
    undo_ruling: 4,
    substitute: 2,
    concede: 1,
    depart: 1,
    delete_an_account: 1,
    take_way_out: 1,
}
