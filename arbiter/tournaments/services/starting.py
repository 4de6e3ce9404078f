"""The start of a tournament, and its early end."""

from collections.abc import Sequence
from statistics import mean

from django.db.models import Q
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.judges import check_judges
from arbiter.duels.models import Duel
from arbiter.tournaments.models import Bout, Entry, Tournament
from arbiter.tournaments.models.tournament import SCORING_VERSION
from arbiter.tournaments.pairing import seeding
from arbiter.tournaments.pairing.ratings import NEWCOMER
from arbiter.tournaments.selectors.ladders import records_in
from arbiter.tournaments.selectors.progress import Progress, progress_of
from arbiter.tournaments.services.advancing import update_draw
from arbiter.tournaments.services.bouts import stop_bout
from arbiter.tournaments.services.locking import locked, log
from arbiter.tournaments.services.notifying import take_back, tell_all, tell_status, update_news
from rules.core.codec import Json
from rules.core.refusals import Refused


def starters_of(progress: Progress) -> list[Entry]:
    """Who would take part if it started now, in no order yet."""
    tournament = progress.tournament
    return [
        entry
        for entry in progress.entries.values()
        if entry.is_entered
        and len(entry.members.all()) == tournament.team_size
        and (entry.has_checked_in or tournament.check_in_at is None)
    ]


def start_tournament(*, tournament: Tournament, by: User | None) -> Tournament:
    with locked(tournament.pk) as tournament:
        if not tournament.is_gathering:
            raise Refused(_("This tournament has already started."))
        starters = starters_of(progress_of(tournament))
        if len(starters) < 2:
            raise Refused(_("It takes two entrants who are ready to start a tournament."))
        if len(starters) > tournament.most_entrants:
            message = _("This tournament has room for %(most)d entrants, and %(count)d are ready.")
            raise Refused(message % {"most": tournament.most_entrants, "count": len(starters)})
        seeds = {entrant: n for n, entrant in enumerate(_seed(tournament, starters), start=1)}
        for entry in starters:
            entry.seed = seeds[entry.pk]
        Entry.objects.bulk_update(starters, ["seed"])
        left_out = tournament.entries.filter(status=Entry.Status.ENTERED, seed=None)
        take_back(tournament, "check-in")
        for entry in left_out:
            if entry.members.count() < tournament.team_size:
                why = _("It has started without you, since your team was not full.")
            else:
                why = _("It has started without you, since you had not checked in.")
            tell_status(tournament, entry, why)
        tell_all(tournament, starters, "start", _("It has started. See who meets whom."))
        left_out.update(status=Entry.Status.ABSENT)
        if tournament.options is None:
            tournament.options = tournament.chronicle.default_options.get(tournament.system, {})
        tournament.scoring_version = SCORING_VERSION
        update_draw(tournament)
        log(tournament, by, _("Started with %(count)d entrants.") % {"count": len(starters)})
    return tournament


def start_on_time(*, tournament_id: int) -> None:
    """Start a tournament whose starting time has come.

    If it cannot start, the storyteller is told why, and starts it by hand.
    """
    with locked(tournament_id) as tournament:
        if not tournament.is_gathering:
            return
        try:
            start_tournament(tournament=tournament, by=None)
        except Refused as refusal:
            tournament.starts_at = None
            tournament.trouble = _("It could not start on time. %(why)s") % {"why": refusal}
            tournament.save()
            update_news(progress_of(tournament))


def set_options(*, tournament: Tournament, options: Json, by: User) -> None:
    """Change the game's options for the tournament's duels that have yet to begin."""
    with locked(tournament.pk) as tournament:
        tournament.options = tournament.game.read_options(options)
        check_judges(tournament.chronicle, tournament.game.named_judges(tournament.options))
        tournament.save()
        log(tournament, by, _("Changed the options of its duels."))


def call_off_tournament(*, tournament: Tournament, by: User, reason: str = "") -> None:
    with locked(tournament.pk) as tournament:
        if not (tournament.is_gathering or tournament.is_running):
            raise Refused(_("This tournament has already ended."))
        for bout in tournament.bouts.filter(
            Q(status=Bout.Status.RUNNING) | Q(duel__status=Duel.Status.RUNNING)
        ):
            stop_bout(bout, why=_("Its whole tournament was cancelled."))
        tournament.status, tournament.trouble = Tournament.Status.CALLED_OFF, ""
        tournament.save()
        log(tournament, by, f"{_('Called off.')} {reason}".strip())
        take_back(tournament, "")
        entries = tournament.entries.exclude(status__in=Entry.TURNED_AWAY)
        tell_all(tournament, [*entries], "called-off", f"{_('It is called off.')} {reason}".strip())


def _seed(tournament: Tournament, entries: Sequence[Entry]) -> list[int]:
    lot = tournament.lot
    if tournament.seeding == Tournament.Seeding.HAND:
        return seeding.by_hand({entry.pk: entry.hand_seed for entry in entries}, lot=lot)
    if tournament.seeding == Tournament.Seeding.LOT:
        return seeding.by_lot([entry.pk for entry in entries], lot=lot)
    records = records_in(chronicle=tournament.chronicle, system=tournament.system)
    points: dict[int | None, int] = {sheet: each.rating.points for sheet, each in records.items()}
    ratings = {
        entry.pk: mean(points.get(member.sheet_id, NEWCOMER) for member in entry.members.all())
        for entry in entries
    }
    return seeding.by_rating(ratings, lot=lot)
