"""Starts and stops the duels of a locked tournament."""

from django.db import transaction
from django.utils.translation import gettext as _

from arbiter.chronicles.models import PLAYING_ROLES, STORYTELLING_ROLES
from arbiter.duels.models import Duel, Seat
from arbiter.duels.services import locking as duels
from arbiter.duels.services.deadlines import set_clock
from arbiter.duels.services.ruling import call_off_duel, make_ruling, release_held_steps
from arbiter.duels.services.starting import arrange_duel, start_duel
from arbiter.tournaments.models import Bout, Entry, Tournament
from arbiter.tournaments.pairing.draw import Match
from arbiter.tournaments.selectors.progress import Progress
from rules.core.refusals import Refused
from rules.core.rulings import Declare


@transaction.atomic
def start_bout(progress: Progress, match: Match) -> Bout:
    tournament, number = progress.tournament, match.duels + 1
    home, away = (progress.entries[entrant] for entrant in match.entrants)
    sides = [_seats(progress, entry) for entry in (home, away)]
    _seat_a_storyteller(tournament, [*sides[0], *sides[1]])
    # The first seat may have an edge, so the sides take it in turn.
    first, second = sides if number % 2 else reversed(sides)
    is_public = tournament.chronicle.is_public
    duel = arrange_duel(
        chronicle=tournament.chronicle,
        system=tournament.system,
        seats=[*first, *second],
        options=tournament.options,
        visibility=Duel.Visibility.PUBLIC if is_public else Duel.Visibility.UNLISTED,
        start=False,
    )
    bout = tournament.bouts.create(
        meeting=match.meeting or "",
        number=number,
        duel=duel,
        home=home,
        away=away,
        home_seats=[seat.name for seat in sides[0]],
        away_seats=[seat.name for seat in sides[1]],
    )
    title = progress.titles.match(match)
    if number > 1 or match.best_of > 1:
        title = _("%(round)s, duel %(number)d") % {"round": title, "number": number}
    duel.notes.create(text=f"{tournament}: {title}.")
    if tournament.pace:
        set_clock(duel=duel, pace=tournament.pace)
    start_duel(duel=duel)
    return bout


def stop_bout(bout: Bout, *, why: str) -> None:
    """Call off a bout's duel, which then has no winner and counts on no ladder."""
    call_off_duel(duel=bout.duel, why=why)
    bout.status = Bout.Status.STOPPED
    bout.save(update_fields=["status"])


def forfeit_bout(bout: Bout, *, leaver: Entry) -> None:
    """Award a running duel to the opponent of an entrant who leaves.

    Leaving must not be a way out of a loss. A duel with no step played is only a walkover.
    """
    with duels.locked(bout.duel_id) as duel:
        if duel.status == Duel.Status.RUNNING and bout.has_been_fought:
            stayer = bout.away_id if leaver.pk == bout.home_id else bout.home_id
            reason = _("%(name)s is out of the tournament.") % {"name": leaver}
            ruling = Declare(bout.seats_of(stayer), reason=reason, by=_("The tournament"))
            make_ruling(duel=duel, ruling=ruling)
            release_held_steps(duel=duel)


def _seats(progress: Progress, entry: Entry) -> list[Seat]:
    tournament, members = progress.tournament, list(entry.members.all())
    if tournament.team_play == Tournament.TeamPlay.IN_TURN:
        fought = sum(match.duels for match in progress.draw.matches if entry.pk in match.entrants)
        members = [members[fought % len(members)]]
    playing = tournament.chronicle.memberships.filter(role__in=PLAYING_ROLES)
    players = [member.player_id for member in members if not member.is_npc]
    if playing.filter(user__in=players).count() < len(players):
        message = _("%(name)s has no player in the chronicle any more. Withdraw them.")
        raise Refused(message % {"name": entry})
    return [
        Seat(
            player=member.player,
            is_npc=member.is_npc,
            name=member.name if tournament.has_teams else entry.name,
            team=entry.name if len(members) > 1 else "",
            sheet=member.sheet,
            sheet_data=member.sheet_data,
        )
        for member in members
    ]


def _seat_a_storyteller(tournament: Tournament, seats: list[Seat]) -> None:
    """Give a duel's NPCs to the longest-standing storyteller, if possible one who is not in it."""
    if not (npcs := [seat for seat in seats if seat.is_npc]):
        return
    fighting = {seat.player for seat in seats}
    members = tournament.chronicle.memberships.filter(role__in=STORYTELLING_ROLES)
    active = members.filter(user__is_active=True).select_related("user").order_by("pk")
    chosen = min((each.user for each in active), key=fighting.__contains__, default=None)
    if chosen is None:
        raise Refused(_("There is no storyteller to play %(name)s.") % {"name": npcs[0].name})
    for seat in npcs:
        seat.player = chosen
