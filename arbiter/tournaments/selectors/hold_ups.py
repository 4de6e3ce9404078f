"""What keeps a running tournament from going on, and who could mend it."""

from collections.abc import Iterator
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.chronicles.models import PLAYING_ROLES
from arbiter.clocks.timing import after_working_time
from arbiter.duels.models import Order
from arbiter.duels.selectors.positions import latest_step
from arbiter.duels.selectors.ways_out import FAIR_WAIT, Wait
from arbiter.tournaments.models import Bout, Entry, Tournament
from arbiter.tournaments.pairing.draw import Match, Status
from arbiter.tournaments.selectors.progress import Progress
from rules.core.refusals import Refused


def matches_without_a_duel(progress: Progress) -> list[Match]:
    """The matches whose next duel is due, and has not been started."""
    ready = (match for match in progress.draw.matches if match.status is Status.READY)
    return [
        match
        for match in ready
        if all(bout.number != match.duels + 1 for bout in progress.bouts_of(match))
    ]


def fault_of(tournament: Tournament, entry: Entry) -> str:
    """Why an entry cannot fight, or "". It names nothing on a sheet, which may be secret."""
    playing = tournament.chronicle.memberships.filter(role__in=PLAYING_ROLES)
    definitions = tournament.chronicle.definitions_for(tournament.system)
    for member in entry.members.all():
        if not (member.is_npc or playing.filter(user=member.player_id).exists()):
            return _("%(name)s has no player in the chronicle.") % {"name": member}
        sheet = member.sheet.approved if member.sheet else member.sheet_data
        if sheet is None:
            return _("%(name)s's sheet is not approved yet.") % {"name": member}
        try:
            tournament.game.read_sheet(sheet, definitions)
        except Refused:
            return _("%(name)s's sheet needs mending.") % {"name": member}
    return ""


def end_of_last_call(tournament: Tournament) -> datetime | None:
    if (given := tournament.last_call_at) is None:
        return None
    holidays = tournament.chronicle.holidays.values_list("begins", "ends")
    return after_working_time(given, FAIR_WAIT, holidays)


def absentees(progress: Progress, *, since: datetime) -> list[Entry]:
    """The entrants who have held up a match from a moment until now, the worst seed first."""
    found = set()
    for match in matches_without_a_duel(progress):
        sides = (progress.entries[entrant] for entrant in match.entrants)
        found |= {entry for entry in sides if fault_of(progress.tournament, entry)}
    for bout in progress.bouts:
        if bout.is_running:
            found |= set(_silent_in(progress, bout, since))
    return sorted(found, key=lambda entry: entry.seed or 0, reverse=True)


def is_neglected(wait: Wait, *, since: datetime) -> bool:
    """Whether a duel has waited for its storytellers or its judges from a moment until now."""
    if not wait.is_for_storytellers or (wait.jury and wait.jury.hearing.closes_at > timezone.now()):
        return False
    paused_at = wait.clock.paused_at if wait.clock else None
    return max(filter(None, [latest_step(wait.duel).created_at, paused_at])) <= since


def neglected_bouts(progress: Progress, *, since: datetime) -> list[Bout]:
    running = (bout for bout in progress.bouts if bout.is_running)
    return [bout for bout in running if is_neglected(Wait(bout.duel), since=since)]


def _silent_in(progress: Progress, bout: Bout, since: datetime) -> Iterator[Entry]:
    """The sides that owe a move, in a match where neither has made one.

    Whoever still plays has the duel's own last call. A replay after two forfeits is no fresh start.
    """
    bouts = progress.bouts_by_meeting[bout.meeting]
    orders = Order.objects.filter(seat__duel__in=[each.duel_id for each in bouts])
    by_hand = orders.exclude(source__in=[Order.Source.DRAFT, Order.Source.DEFAULT])
    if bouts[0].duel.created_at > since or by_hand.filter(sealed_at__gt=since).exists():
        return
    wait = Wait(bout.duel)
    if wait.is_for_storytellers:
        return
    has_time = wait.clock and wait.clock.deadline and not wait.is_paused
    if (
        has_time
        and not orders.filter(sealed_at__gt=since).exists()
        and bout.duel.created_at < since
    ):
        return  # the deadline that stood at the call has yet to come
    for entry in (bout.home, bout.away):
        if any(seat.name in bout.seats_of(entry.pk) for seat in wait.snapshot.awaited):
            yield entry
