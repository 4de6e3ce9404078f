"""Sending a duel to its judges. What they then do is in `ballots`."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.chronicles.judges import check_judges, unknown_judges
from arbiter.clocks.models import Offer
from arbiter.clocks.timing import after_working_time
from arbiter.duels import signals
from arbiter.duels.models import Duel
from arbiter.duels.selectors.deadlines import holidays_of
from arbiter.duels.services.deadlines import stop_clock
from arbiter.duels.services.locking import announce
from rules.core.ballots import BallotCall


def open_hearing(duel: Duel, call: BallotCall) -> None:
    """In a locked duel that asks no seat: stop the duelists' clock, and start the judges'."""
    stop_clock(duel)
    Offer.objects.filter(seat__duel=duel).delete()
    closes_at = after_working_time(timezone.now(), timedelta(days=call.days), holidays_of(duel))
    duel.hearings.create(step=duel.asking_since, closes_at=closes_at)
    if names := ", ".join(unknown_judges(duel.chronicle, call.named, fighting=_players(duel))):
        note = _("Named as a judge, but in the fight or not a member here: %(names)s.")
        duel.notes.create(text=note % {"names": names})
    announce(duel, signals.ballots_wanted)


def check_named_judges(duel: Duel) -> None:
    """Refuse a challenge whose terms name a judge who could never sit."""
    if named := duel.game.named_judges(duel.options):
        check_judges(duel.chronicle, named, fighting=_players(duel))


def _players(duel: Duel) -> list[int]:
    return list(duel.seats.exclude(player=None).values_list("player", flat=True))
