"""Corrections, withdrawals and returns. Each has its preview in `selectors.previews`."""

from django.db.models import Q
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.models import Chronicle
from arbiter.duels.services import locking as duels
from arbiter.duels.services.ruling import make_ruling, release_held_steps
from arbiter.queueing import queue_after_commit
from arbiter.tournaments.models import Bout, Entry, Tournament
from arbiter.tournaments.selectors.news import entrants_who_are_out
from arbiter.tournaments.selectors.progress import progress_of
from arbiter.tournaments.services.advancing import follow_duel, record_results, update_draw
from arbiter.tournaments.services.entering import leave_entry, own_entry
from arbiter.tournaments.services.locking import locked, log
from arbiter.tournaments.services.notifying import take_back, tell_status
from rules.core.refusals import Refused
from rules.core.rulings import Declare


def set_result(
    *, bout: Bout, winner: Entry | None, reason: str, by: User, seen: int | None = None
) -> None:
    """Award a duel, or correct its result, by a ruling in its log. No winner is a draw."""
    with locked(bout.tournament_id, seen=seen) as tournament:
        bout = tournament.bouts.get(pk=bout.pk)
        if not tournament.is_in_play or bout.status == Bout.Status.STOPPED:
            raise Refused(_("This duel was called off, and can have no result."))
        entrant = winner.pk if winner else None
        were_out = entrants_who_are_out(progress_of(tournament))
        with duels.locked(bout.duel_id) as duel:
            if duel.is_held or not duel.outcome or bout.winner_by(duel.outcome) != entrant:
                ruling = Declare(bout.seats_of(entrant), reason=reason, by=str(by))
                make_ruling(duel=duel, ruling=ruling)
                release_held_steps(duel=duel)
        bout.status, bout.winner, bout.is_in_doubt = Bout.Status.DECIDED, winner, False
        bout.save()
        update_draw(tournament)
        message = _("Gave %(bout)s to %(winner)s.") if winner else _("Declared %(bout)s a draw.")
        text = f"{message % {'bout': bout, 'winner': winner}} {reason}"
        log(tournament, by, text)
        _tell_who_is_back_in(tournament, were_out, why=text)


def reopen(*, bout: Bout, by: User, seen: int | None = None) -> None:
    """Stop counting the old result of a duel whose end was undone, so that it is fought on."""
    with locked(bout.tournament_id, seen=seen) as tournament:
        bout = tournament.bouts.get(pk=bout.pk)
        if not (tournament.is_in_play and bout.is_reopened):
            raise Refused(_("This duel is not being fought on after an undo."))
        were_out = entrants_who_are_out(progress_of(tournament))
        follow_duel(bout)
        bout.save()
        update_draw(tournament)
        text = _("%(bout)s is fought on, since its end was undone.") % {"bout": bout}
        log(tournament, by, text)
        _tell_who_is_back_in(tournament, were_out, why=text)


def _tell_who_is_back_in(tournament: Tournament, were_out: set[Entry], *, why: str) -> None:
    for entry in were_out - entrants_who_are_out(progress_of(tournament)):
        text = _("%(name)s is back in. %(why)s") % {"name": entry, "why": why}
        tell_status(tournament, entry, text)


def remove_entrant(
    *, entry: Entry, disqualify: bool, reason: str, by: User, seen: int | None = None
) -> None:
    with locked(entry.tournament_id, seen=seen) as tournament:
        status = Entry.Status.DISQUALIFIED if disqualify else Entry.Status.WITHDRAWN
        own = tournament.bouts.filter(status=Bout.Status.RUNNING, duel__seats__player=by)
        against = own.filter(Q(home=entry) | Q(away=entry))
        played = by.seats.filter(duel__in=against.values("duel"), is_npc=True).values("sheet")
        is_own = entry.members.filter(Q(player=by) | Q(sheet__in=played)).exists()
        if against.exists() and not is_own:
            message = _("You are fighting %(name)s, so another storyteller must do this.")
            raise Refused(message % {"name": entry})
        depart(tournament, tournament.entries.get(pk=entry.pk), status)
        message = _("Disqualified %(name)s.") if disqualify else _("Withdrew %(name)s.")
        text = f"{message % {'name': entry}} {reason}"
        log(tournament, by, text)
        tell_status(tournament, entry, text)


def withdraw(*, tournament: Tournament, player: User) -> None:
    """A player takes back their sign-up or, after the start, gives up for their whole entry."""
    with locked(tournament.pk) as tournament:
        entry = own_entry(tournament, player)
        if entry.is_in_draw:
            depart(tournament, entry, Entry.Status.WITHDRAWN)
            if tournament.has_teams:
                text = _("%(player)s has withdrawn %(name)s.")
                member = entry.members.get(player=player)
                tell_status(tournament, entry, text % {"player": member, "name": entry})
            return
        leave_entry(entry, player.pk)


def reinstate(*, entry: Entry, by: User, seen: int | None = None) -> None:
    with locked(entry.tournament_id, seen=seen) as tournament:
        entry = tournament.entries.get(pk=entry.pk)
        if not (entry.has_left and tournament.is_in_play):
            raise Refused(_("%(name)s cannot be reinstated now.") % {"name": entry})
        entry.status, entry.left_in, entry.had_qualified = Entry.Status.ENTERED, None, False
        entry.save()
        update_draw(tournament)
        log(tournament, by, _("Reinstated %(name)s.") % {"name": entry})
        tell_status(tournament, entry, _("%(name)s is reinstated.") % {"name": entry})


def depart(tournament: Tournament, entry: Entry, status: Entry.Status) -> None:
    """Take an entry out of a locked tournament."""
    # A champion can be stripped of the title, but nobody withdraws from what is over.
    is_in_time = tournament.is_running or status == Entry.Status.DISQUALIFIED
    if not (tournament.is_in_play and is_in_time and entry.is_in_draw) or entry.has_left:
        raise Refused(_("%(name)s is not playing in this tournament now.") % {"name": entry})
    record_results(tournament)  # a duel that they have just finished still counts
    entry.status, entry.left_in = status, tournament.revision
    take_back(tournament, "status:", [entry])
    entry.had_qualified = progress_of(tournament).draw.has_qualifiers
    entry.save()
    update_draw(tournament)


def withdraw_from_all(*, chronicle: Chronicle, player: User) -> None:
    """Queue the withdrawals of a player who has left, so no tournament is locked inside a duel."""
    unfinished = [Tournament.Status.GATHERING, Tournament.Status.RUNNING]
    entered = chronicle.tournaments.filter(status__in=unfinished, members__player=player)
    for tournament_id in entered.values_list("pk", flat=True):
        queue_after_commit("arbiter.tournaments.tasks.withdraw_leaver", tournament_id, player.pk)
