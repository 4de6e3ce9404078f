"""What the duelists can agree among themselves: a pause, another day, a draw."""

from datetime import timedelta

from django.utils.translation import gettext as _

from arbiter.clocks.models import Offer
from arbiter.duels import signals
from arbiter.duels.models import Duel, Seat
from arbiter.duels.selectors.deadlines import clock_of
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.duels.services import deadlines
from arbiter.duels.services.locking import announce, locked, mark_changed
from arbiter.duels.services.ruling import make_ruling
from rules.core.refusals import Refused
from rules.core.rulings import Declare

EXTENSION = timedelta(days=1)


def possible_offers(duel: Duel) -> list[Offer.Kind]:
    if not duel.is_asking:
        return []
    clock = clock_of(duel)
    is_running = clock and clock.deadline and not clock.paused_at
    has_bot = any(seat.bot for seat in duel.seats.all())
    return [
        *([Offer.Kind.EXTENSION, Offer.Kind.PAUSE] if is_running else []),
        *([] if has_bot else [Offer.Kind.DRAW]),
    ]


def make_offer(*, seat: Seat, kind: str) -> None:
    """Offer or accept a pause, a day or a draw. It happens once all who still fight have."""
    with locked(seat.duel_id) as duel:
        people = [each for each in Snapshot(duel).fighting if not each.bot]
        if kind not in possible_offers(duel) or seat not in people:
            raise Refused(_("You cannot offer that just now."))
        for own in (each for each in people if each.holder == seat.holder):
            own.offers.get_or_create(kind=kind)
        offers = Offer.objects.filter(seat__duel=duel, kind=kind)
        if offers.filter(seat__in=people).count() < len(people):
            mark_changed(duel)
            announce(duel, signals.offer_made, offer=seat.offers.get(kind=kind))
        else:
            offers.delete()
            announce(duel, signals.offer_ended, kind=kind)
            _carry_out(duel, kind)


def withdraw_offer(*, seat: Seat, kind: str) -> None:
    with locked(seat.duel_id) as duel:
        own = [each for each in duel.seats.all() if each.holder == seat.holder]
        if Offer.objects.filter(seat__in=own, kind=kind).delete()[0]:
            mark_changed(duel)
            if not Offer.objects.filter(seat__duel=duel, kind=kind).exists():
                announce(duel, signals.offer_ended, kind=kind)


def end_pause(*, seat: Seat) -> None:
    """Start a paused clock again. A pause needs everyone's consent, so any one player can."""
    cause = _("%(seat)s ended the pause.") % {"seat": seat}
    deadlines.resume(duel=seat.duel, cause=cause)


def _carry_out(duel: Duel, kind: str) -> None:
    if kind == Offer.Kind.DRAW:
        agreed = Declare(reason=_("A draw by agreement."), by=_("The duelists"))
        make_ruling(duel=duel, ruling=agreed)
    elif kind == Offer.Kind.PAUSE:
        deadlines.pause(duel=duel, cause=_("The duelists agreed to a pause."))
    else:
        deadlines.extend(duel=duel, by=EXTENSION, cause=_("The duelists agreed to one more day."))
