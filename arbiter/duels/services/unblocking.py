"""Going on when someone does not come: a last call, and what can be done once it has run out."""

from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.clocks.models import LastCall
from arbiter.duels import signals
from arbiter.duels.models import Duel, Order, Seat
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.duels.selectors.ways_out import Act, Wait, WayOut, ways_out
from arbiter.duels.services import deadlines
from arbiter.duels.services.ballots import count_ballots, count_if_complete
from arbiter.duels.services.locking import announce, locked, mark_changed
from arbiter.duels.services.recording import begin_asking
from arbiter.duels.services.ruling import call_off_duel, make_ruling, release_held_steps
from arbiter.duels.services.sealing import TooLate, unseal
from rules.core.refusals import Refused
from rules.core.rulings import Declare, Retire

ACTS = [Act.LAST_CALL, Act.CLAIM, Act.CARRY_ON, Act.CALL_OFF]  # the others have their own services


def take_way_out(*, duel: Duel, seat: Seat | None, act: str, by: User | None = None) -> None:
    """Do one of `ACTS` in a running duel, for a seat or, with none, as its storyteller `by`."""
    with locked(duel.pk) as duel:
        if duel.status != Duel.Status.RUNNING:
            raise TooLate(_("The duel is not under way."))
        wait, who = Wait(duel), seat or by or _("A storyteller")
        if act == Act.LAST_CALL and all(each in wait.calls for each in wait.awaited):
            return  # it has been given
        _check_is_open(ways_out(duel), act, seat)
        if act == Act.LAST_CALL:
            _give_last_call(wait, who)
        elif act == Act.CLAIM:
            forfeit(duel, wait.absent, _("%(seats)s did not answer a last call."), by=str(who))
        elif act == Act.CARRY_ON:
            stop_waiting(wait, by=str(who))
        else:
            call_off_duel(duel=duel, why=_("%(who)s called the duel off.") % {"who": who})


def stop_waiting_for_nobody(*, duel: Duel) -> None:
    """Let a duel go on that waits for a storyteller, if it has none any more."""
    with locked(duel.pk) as duel:
        if duel.is_with_judges:  # with no judge left, the duelists choose whether to find another
            count_if_complete(duel=duel)
            return
        wait = Wait(duel)
        if duel.status != Duel.Status.RUNNING or wait.storytellers:
            return
        if wait.is_for_storytellers:
            _carry_on(wait, _("No storyteller is left to wait for, so the duel goes on."))
        elif wait.clock and wait.clock.has_called_storyteller:
            cause = _("No storyteller is left to call, so the step's time starts afresh.")
            deadlines.extend(duel=duel, by=wait.clock.length, cause=cause)


def stop_waiting(wait: Wait, *, by: str) -> None:
    """In a locked duel: go on without the judges or the storytellers whom it waits for."""
    if wait.jury:
        count_ballots(wait.jury, reason=_("We have waited long enough."), by=by)
    else:
        _carry_on(wait, _("%(who)s goes on without the storyteller.") % {"who": by})


def forfeit(duel: Duel, seats: list[Seat], reason: str, *, by: str) -> None:
    """In a locked duel: take seats out of the fight. `reason` has a place for their names."""
    if set(Snapshot(duel).fighting) <= set(seats):  # or else whoever was retired last would win
        make_ruling(duel=duel, ruling=Declare(reason=reason % {"seats": _("Everyone")}, by=by))
        return
    for seat in seats:
        if duel.outcome is None:
            ruling = Retire(seat.name, reason=reason % {"seats": seat}, by=by)
            make_ruling(duel=duel, ruling=ruling)


def _check_is_open(ways: list[WayOut], act: str, seat: Seat | None) -> None:
    way = next((each for each in ways if (each.act, each.seat) == (act, seat)), None)
    if way is None or act not in ACTS:
        raise Refused(_("You cannot do that just now."), field="act")
    if way.opens_at:
        when = f"{timezone.localtime(way.opens_at):%Y-%m-%d %H:%M %Z}"
        raise Refused(_("The last call runs until %(when)s.") % {"when": when}, field="act")


def _give_last_call(wait: Wait, who: object) -> None:
    duel, now = wait.duel, timezone.now()
    called = [each for each in wait.awaited if each not in wait.calls]
    if wait.is_paused and not wait.is_for_storytellers:
        deadlines.resume(duel=duel, cause=_("%(seat)s ended the pause.") % {"seat": who})
    for seat in called:
        given = {"step": duel.shown, "counts_from": now}
        LastCall.objects.update_or_create(duel=duel, seat=seat, defaults=given)
    unseated = _("the judges") if wait.jury else _("the storytellers")
    names = ", ".join(str(seat or unseated) for seat in called)
    note = _("%(who)s gave a last call to %(names)s.")
    duel.notes.create(text=note % {"who": who, "names": names})
    mark_changed(duel)
    announce(duel, signals.last_call_given, seats=called)


def _carry_on(wait: Wait, note: str) -> None:
    duel = wait.duel
    duel.notes.create(text=note)
    LastCall.objects.filter(duel=duel, seat=None).delete()
    if duel.is_held:
        duel.holds_for_review = False  # or the next step would wait as long
        release_held_steps(duel=duel)
    elif wait.is_paused:
        deadlines.resume(duel=duel, cause=note, by_storyteller=True)
    else:
        for order in Order.objects.sealed_in(duel).select_related("seat"):
            unseal(order, step=duel.next_step)
        duel.complete_at = None
        mark_changed(duel)
        begin_asking(duel)
