"""A rematch: a challenge with the players, characters and terms of a finished duel."""

from django.utils.translation import gettext as _

from arbiter.accounts.blocks import check_can_meet
from arbiter.accounts.models import User
from arbiter.chronicles.models import PLAYING_ROLES
from arbiter.duels import signals
from arbiter.duels.models import Duel, Seat
from arbiter.duels.selectors.deadlines import clock_of
from arbiter.duels.selectors.listings import sheets_played_by
from arbiter.duels.services.challenges import accept_challenge
from arbiter.duels.services.deadlines import set_clock
from arbiter.duels.services.hearings import check_named_judges
from arbiter.duels.services.locking import announce, locked
from rules.core.refusals import Refused


def rematch(*, duel: Duel, player: User) -> Duel:
    """Offer a rematch, or accept the one that is on offer. A duel has one at a time."""
    with locked(duel.pk) as duel:
        if duel.status != Duel.Status.OVER:
            raise Refused(_("A rematch has to wait until the duel is over."))
        if all(seat.player_id != player.pk for seat in duel.seats.all()):
            raise Refused(_("Only those who fought can ask for a rematch."))
        standing = duel.rematches.standing().first()
        with locked((standing or _copy_of(duel, player)).pk) as challenge:
            if standing is None:
                set_clock(duel=challenge, pace=clock_of(duel))
            _accept_if_unchanged(challenge, player)
            if standing is None:
                announce(challenge, signals.challenge_issued)
    return challenge


def _copy_of(duel: Duel, challenger: User) -> Duel:
    _check_players(duel, challenger)
    game = duel.chronicle.find_game(duel.system)
    challenge = duel.rematches.create(
        chronicle=duel.chronicle,
        challenger=challenger,
        system=game.id,
        options=game.read_options(duel.options),
        visibility=duel.visibility,
        holds_for_review=duel.holds_for_review,
        spectators_may_talk=duel.spectators_may_talk,
    )
    Seat.objects.bulk_create(_seat_like(seat, challenge) for seat in duel.seats.all())
    check_named_judges(challenge)
    return challenge


def _check_players(duel: Duel, challenger: User) -> None:
    members = duel.chronicle.memberships.filter(role__in=PLAYING_ROLES)
    players = set(members.values_list("user", flat=True))
    for seat in duel.seats.all():
        if not seat.bot and seat.player_id not in players:
            message = _("No player of this chronicle plays %(seat)s, so there can be no rematch.")
            raise Refused(message % {"seat": seat})
    check_can_meet(challenger, (seat.player_id for seat in duel.seats.all()))


def _seat_like(old: Seat, challenge: Duel) -> Seat:
    """A player whose character is gone, or was never theirs, gets a seat and chooses another."""
    seat = Seat(duel=challenge, player=old.player, team=old.team, bot=old.bot)
    if old.player is None:
        seat.name, seat.sheet_data, seat.has_accepted = old.name, old.sheet_data, True
    elif old.sheet and sheets_played_by(old.player).contains(old.sheet):
        seat.name, seat.is_npc = old.name, old.sheet.is_npc
        seat.sheet, seat.sheet_data = old.sheet, old.sheet.approved
    return seat


def _accept_if_unchanged(challenge: Duel, player: User) -> None:
    """One tap agrees to the old terms only. New ones have to be read."""
    if challenge.status != Duel.Status.CHALLENGE or challenge.terms_version > 1:
        return
    for seat in challenge.seats.all():
        if seat.player_id == player.pk and seat.sheet and not seat.has_accepted:
            accept_challenge(duel=challenge, player=player, sheet=seat.sheet, team=seat.team)
