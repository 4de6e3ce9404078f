"""How entrants bring a tournament to its end when those whom it waits for have gone."""

from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.duels.selectors.ways_out import FAIR_WAIT, Wait
from arbiter.duels.services import locking, unblocking
from arbiter.tournaments.models import Bout, Entry, Tournament
from arbiter.tournaments.selectors.hold_ups import absentees, end_of_last_call, is_neglected
from arbiter.tournaments.selectors.progress import progress_of
from arbiter.tournaments.services.advancing import (
    end_last_call,
    follow_duel,
    record_results,
    update_draw,
)
from arbiter.tournaments.services.amending import depart
from arbiter.tournaments.services.entering import own_entry
from arbiter.tournaments.services.locking import locked, log
from arbiter.tournaments.services.notifying import call_storytellers, tell, tell_status
from arbiter.tournaments.services.starting import call_off_tournament
from rules.core.refusals import Refused


def give_last_call(*, tournament: Tournament, player: User) -> None:
    """Warn the storytellers, and the entrants of every open match. A repeat changes nothing."""
    with locked(tournament.pk) as tournament:
        _check_is_waiting(tournament, player)
        if tournament.last_call_at:
            return
        tournament.last_call_at = timezone.now()
        tournament.save()
        progress, occasion = progress_of(tournament), f"last-call:{tournament.last_call_at}"
        playing = {e for m in progress.draw.matches if not m.is_decided for e in m.entrants}
        text = _(
            "%(player)s has given a last call. Whoever holds up a match for %(days)d more days "
            "can be withdrawn, and a result in doubt goes as its duel now stands."
        ) % {"player": player, "days": FAIR_WAIT.days}
        call_storytellers(tournament, occasion, text)
        tell(tournament, [progress.entries[entrant] for entrant in playing], occasion, text)
        log(tournament, player, _("Gave a last call."))


def tell_if_run_out(*, tournament: Tournament) -> None:
    """Tell the entrants, once, that the last call has run out."""
    with locked(tournament.pk) as tournament:
        end = end_of_last_call(tournament)
        if end and end <= timezone.now():
            text = _("The last call has run out. Any entrant can now go on, under “Is it stuck?”.")
            entrants = tournament.entries.exclude(seed=None)
            tell(tournament, entrants, f"last-call:over:{tournament.last_call_at}", text)


def go_on(*, tournament: Tournament, player: User) -> None:
    """Once a last call has run out, go on without those who did not answer it."""
    with locked(tournament.pk) as tournament:
        _check_is_waiting(tournament, player)
        since, end = tournament.last_call_at, end_of_last_call(tournament)
        if since is None or end is None or end > timezone.now():
            raise Refused(_("First give a last call, and wait until it has run out."))
        unanswered = progress_of(tournament).in_doubt
        record_results(tournament)
        for bout in tournament.bouts.filter(pk__in=[each.pk for each in unanswered]):
            follow_duel(bout)
            bout.save()
        old_trouble = tournament.trouble
        gone = absentees(progress_of(tournament), since=since)
        update_draw(tournament)
        for entry in gone:
            _withdraw(tournament, entry, player)
        for bout in tournament.bouts.filter(status=Bout.Status.RUNNING):
            with locking.locked(bout.duel_id) as duel:
                if is_neglected(wait := Wait(duel), since=since):
                    unblocking.stop_waiting(wait, by=str(player))
        end_last_call(tournament)
        log(tournament, player, _("Went on, after a last call."))
        if tournament.is_running and not gone and old_trouble and tournament.trouble == old_trouble:
            why = _("A duel cannot start, and no storyteller answered the last call.")
            call_off_tournament(tournament=tournament, by=player, reason=why)


def _withdraw(tournament: Tournament, entry: Entry, by: User) -> None:
    if tournament.is_running:
        depart(tournament, entry, Entry.Status.WITHDRAWN)
        text = _("%(name)s is withdrawn, for holding up a match after a last call.") % {
            "name": entry
        }
        log(tournament, by, text)
        tell_status(tournament, entry, text)


def _check_is_waiting(tournament: Tournament, player: User) -> None:
    if not (tournament.is_running and own_entry(tournament, player).is_in_draw):
        raise Refused(_("Only an entrant of a tournament that is under way can do this."))
