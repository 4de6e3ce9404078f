"""From a challenge to a duel, by everyone's consent."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from arbiter.accounts.blocks import check_can_meet
from arbiter.accounts.models import User
from arbiter.chronicles.models import PLAYING_ROLES, Chronicle
from arbiter.clocks.models import Timing
from arbiter.clocks.selectors import usual_pace
from arbiter.duels import signals
from arbiter.duels.models import Duel, Seat
from arbiter.duels.selectors.listings import sheets_played_by
from arbiter.duels.selectors.readiness import sheet_fault
from arbiter.duels.services.deadlines import set_clock
from arbiter.duels.services.hearings import check_named_judges
from arbiter.duels.services.locking import announce, locked, mark_changed
from arbiter.duels.services.starting import begin, distinct_name
from arbiter.sheets.models import Sheet
from rules.core.codec import Json
from rules.core.refusals import Refused
from rules.core.setup import folded


class TermsChanged(Refused):
    """The player accepted terms that no longer stand."""


@transaction.atomic
def issue_challenge(
    *,
    chronicle: Chronicle,
    challenger: User,
    system: str,
    sheet: Sheet | None,
    opponents: Sequence[User] = (),
    open_seats: int = 0,
    team: str = "",
    entropy: str = "",
    options: Json | None = None,
    title: str = "",
    visibility: str = "",
    holds_for_review: bool = False,
    spectators_may_talk: bool = False,
    pace: Timing | None = None,
) -> Duel:
    """Create a challenge. With no `sheet`, the challenger only brings the others together.

    Seats that two sides still need are left open, for any player of the chronicle. With no `pace`,
    the duel has the chronicle's usual one.
    """
    game = chronicle.find_game(system)
    players = list(dict.fromkeys([challenger, *opponents] if sheet else opponents))
    open_seats = max(open_seats, 2 - len(players))
    if len(players) + open_seats > game.most_seats:
        message = _("%(game)s seats %(most)d duelists at most.")
        raise Refused(message % {"game": game.name, "most": game.most_seats}, field="opponents")
    members = chronicle.memberships.filter(user__in=players, role__in=PLAYING_ROLES)
    if members.count() != len(players):
        raise Refused(_("Only this chronicle's players can duel in it."), field="opponents")
    check_can_meet(challenger, (each.pk for each in opponents), field="opponents")
    chosen = chronicle.default_options.get(game.id, {}) if options is None else options
    duel = Duel.objects.create(
        chronicle=chronicle,
        challenger=challenger,
        system=game.id,
        options=game.read_options(chosen),
        title=title,
        visibility=visibility or usual_visibility(chronicle),
        holds_for_review=holds_for_review,
        spectators_may_talk=spectators_may_talk,
    )
    Seat.objects.bulk_create(
        Seat(duel=duel, player=each) for each in [*players, *[None] * open_seats]
    )
    check_named_judges(duel)
    with locked(duel.pk) as duel:
        set_clock(duel=duel, pace=pace or usual_pace(chronicle.pk))
        if sheet:
            accept_challenge(duel=duel, player=challenger, sheet=sheet, team=team, entropy=entropy)
        announce(duel, signals.challenge_issued)
    return duel


def accept_challenge(
    *,
    duel: Duel,
    player: User,
    sheet: Sheet,
    team: str = "",
    entropy: str = "",
    terms_version: int | None = None,
    another_seat: bool = False,
) -> Duel:
    """Agree to the terms that the player saw. The last acceptance starts the duel.

    A player who has a seat changes what they bring to it or, with `another_seat`, takes one more.
    """
    terms_seen = terms_version or duel.terms_version
    with locked(duel.pk) as duel:
        check_is_challenge(duel)
        if duel.terms_version != terms_seen:
            raise TermsChanged(_("The terms have changed. Read them again, then accept."))
        check_can_meet(player, [duel.challenger_id, *(s.player_id for s in duel.seats.all())])
        _check_sheet(duel, player, sheet)
        seat = _seat_to_take(duel, player, sheet, another_seat=another_seat)
        others = [each for each in duel.seats.all() if each != seat]
        seat.player, seat.sheet, seat.sheet_data = player, sheet, sheet.approved
        seat.name = distinct_name(sheet.name, others)
        seat.team = team_as_spelt_by(team, others)
        seat.entropy, seat.is_npc = entropy, sheet.is_npc
        check_can_fight(duel, seat)
        for own in (each for each in duel.seats.all() if each.player_id == player.pk and each.name):
            own.has_accepted = True
            own.save()
        begin_if_agreed(duel)
    return duel


def begin_if_agreed(duel: Duel) -> None:
    """Start a locked challenge if every seat has accepted, or else just mark it changed."""
    recheck_sheets(duel=duel)
    if all(seat.has_accepted for seat in duel.seats.all()):
        begin(duel)
    else:
        mark_changed(duel)


def check_can_fight(duel: Duel, seat: Seat) -> None:
    """Refuse a sheet that would stop the duel from starting. Only for whoever brings it."""
    if fault := sheet_fault(duel, seat):
        message = _("%(name)s cannot fight on these terms. %(fault)s")
        raise Refused(message % {"name": seat.name, "fault": fault}, field="sheet")


def recheck_sheets(*, duel: Duel) -> None:
    """Take back each acceptance whose sheet has since become illegal, and tell its player."""
    with locked(duel.pk) as duel:
        if duel.status != Duel.Status.CHALLENGE:
            return
        for seat in duel.seats.all():
            if seat.player_id and seat.has_accepted and sheet_fault(duel, seat):
                seat.has_accepted = False
                seat.save(update_fields=["has_accepted"])
                mark_changed(duel)
                announce(duel, signals.sheet_refused, seat=seat)


def change_terms(*, duel: Duel, by: User, options: Json) -> Duel:
    """Change a challenge's options. Everyone else must then accept again."""
    with locked(duel.pk) as duel:
        check_is_challenge(duel)
        duel.options = duel.game.read_options(options)
        check_named_judges(duel)
        duel.terms_version += 1
        others = [seat for seat in duel.seats.all() if seat.player_id not in (None, by.pk)]
        for seat in others:
            seat.has_accepted = False
        Seat.objects.bulk_update(others, ["has_accepted"])
        for seat in duel.seats.all():
            if seat.has_accepted:
                check_can_fight(duel, seat)
        duel.notes.create(text=_("%(user)s changed the terms.") % {"user": by})
        mark_changed(duel)
        announce(duel, signals.challenge_issued)
    return duel


def call_off(*, duel: Duel, by: User) -> Duel:
    """Decline a challenge, or take it back."""
    with locked(duel.pk) as duel:
        check_is_challenge(duel)
        duel.status = Duel.Status.CALLED_OFF
        duel.notes.create(text=_("%(user)s called it off.") % {"user": by})
        mark_changed(duel)
    return duel


def usual_visibility(chronicle: Chronicle) -> Duel.Visibility:
    return Duel.Visibility.PUBLIC if chronicle.is_public else Duel.Visibility.UNLISTED


def check_is_challenge(duel: Duel) -> None:
    if duel.status != Duel.Status.CHALLENGE:
        raise Refused(_("This challenge is no longer open."))


def _check_sheet(duel: Duel, player: User, sheet: Sheet) -> None:
    playable = sheets_played_by(player).filter(chronicle=duel.chronicle_id, system=duel.system)
    if not playable.contains(sheet):
        message = _("Choose one of your own sheets for this game in this chronicle.")
        raise Refused(message, field="sheet")
    if sheet.approved is None:
        raise Refused(_("This sheet still waits for a storyteller's approval."), field="sheet")


def _seat_to_take(duel: Duel, player: User, sheet: Sheet, *, another_seat: bool) -> Seat:
    seats = duel.seats.all()
    if same := next((seat for seat in seats if seat.sheet_id == sheet.pk), None):
        if same.player_id != player.pk or another_seat:
            raise Refused(_("%(name)s is in this duel already.") % {"name": sheet}, field="sheet")
        return same
    own = [seat for seat in seats if seat.player_id == player.pk]
    if own and not (another_seat and own[0].name):
        return own[0]
    if own and not (sheet.is_npc or player.pk == duel.challenger_id):
        raise Refused(_("Only the challenger can bring a second character of their own."))
    if free := next((seat for seat in seats if seat.is_open), None):
        return free
    raise Refused(_("Every seat in this duel is taken."))


def team_as_spelt_by(team: str, others: Sequence[Seat]) -> str:
    team = " ".join(team.split())
    return next((seat.team for seat in others if folded(seat.team) == folded(team)), team)
