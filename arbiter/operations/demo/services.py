"""The chronicle of examples. Its players are accounts that nobody can sign in to."""

from collections.abc import Sequence
from itertools import count, islice

from django.db import transaction
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.models import Chronicle
from arbiter.duels.services.importing import import_duel
from arbiter.duels.services.seats import add_note
from arbiter.duels.services.starting import arrange_duel, seat_for
from arbiter.operations.demo.fighting import fight
from arbiter.operations.demo.writing import example_characters
from arbiter.sheets.models import Sheet
from arbiter.sheets.profiles import Profile, set_profile
from arbiter.sheets.services import adopt_ready_made, ready_made
from arbiter.tournaments.models import Bout, Tournament
from arbiter.tournaments.pairing.plan import DrawRule, Format
from arbiter.tournaments.services.advancing import advance_tournament
from arbiter.tournaments.services.entering import sign_up
from arbiter.tournaments.services.starting import start_tournament
from rules.core.registry import systems
from rules.core.script import read_script
from rules.core.system import AnySystem

PLAYERS = 4
STEPS_SO_FAR = 3  # of the tournament's duels that are left running


def example_chronicle() -> Chronicle | None:
    return Chronicle.objects.filter(purpose=Chronicle.Purpose.EXAMPLES).first()


def add_examples() -> Chronicle:
    """Create the chronicle of examples.

    Not in one transaction, which would stall a running site on SQLite for seconds.
    """
    chronicle = Chronicle.objects.create(
        purpose=Chronicle.Purpose.EXAMPLES,
        name=_("Examples"),
        description=_(
            "Everything here is an example, to show what a chronicle looks like. "
            "Its players are not people: their moves come from bots and scripts."
        ),
    )
    try:
        _fill(chronicle)
    except BaseException:
        remove_examples(chronicle=chronicle)
        raise
    return chronicle


@transaction.atomic
def remove_examples(*, chronicle: Chronicle) -> None:
    players = User.objects.filter(
        memberships__chronicle=chronicle, is_active=False, last_login=None
    )
    leaving = list(players.values_list("pk", flat=True))
    chronicle.delete()
    User.objects.filter(pk__in=leaving).delete()


def _fill(chronicle: Chronicle) -> None:
    players = _add_players(chronicle)
    casts = {game.id: _cast(chronicle, game, players) for game in systems().values() if game.coach}
    # Lists show the newest duel first, so the best to look at are made last.
    _hold_tournament(chronicle, max(casts.values(), key=len))
    for game in reversed(systems().values()):
        _import_scripts(chronicle, game)
        if game.coach:
            _stage_duel(chronicle, casts[game.id][:2])


def _add_players(chronicle: Chronicle) -> list[User]:
    names = (_("Example player %(number)d") % {"number": number} for number in count(1))
    free = (name for name in names if not User.objects.filter(username__iexact=name).exists())
    players = [User.objects.create_user(name, is_active=False) for name in islice(free, PLAYERS)]
    for player in players:
        chronicle.memberships.create(user=player)
    return players


def _cast(chronicle: Chronicle, game: AnySystem, players: Sequence[User]) -> list[Sheet]:
    cast = [
        adopt_ready_made(chronicle=chronicle, owner=player, system=game.id, name=character.name)
        for player, character in zip(players, ready_made(game), strict=False)
    ]
    for sheet in cast:
        if written := example_characters().get(sheet.name):
            profile = Profile(written.appearance, written.history, colour=written.colour)
            set_profile(sheet=sheet, profile=profile)
    return cast


def _stage_duel(chronicle: Chronicle, cast: Sequence[Sheet]) -> None:
    seats = [seat_for(sheet) for sheet in cast]
    duel = arrange_duel(chronicle=chronicle, system=cast[0].system, seats=seats)
    add_note(
        duel=duel,
        text=_("This is an example. No person played it, and its posts were written for it."),
    )
    fight(duel, writing=example_characters())


def _import_scripts(chronicle: Chronicle, game: AnySystem) -> None:
    for script in map(read_script, game.examples()):
        duel = import_duel(chronicle=chronicle, script=script, players={})
        if script.about:
            add_note(duel=duel, text=str(script.about))


def _hold_tournament(chronicle: Chronicle, cast: Sequence[Sheet]) -> None:
    tournament = chronicle.tournaments.create(
        name=_("The Example Cup"),
        description=_("Bots fought its first round. It stays as you see it, half played."),
        system=cast[0].system,
        format=Format.DOUBLE_ELIMINATION,
        draw_rule=DrawRule.HIGHER_SEED,
    )
    for sheet in cast:
        assert sheet.owner
        sign_up(tournament=tournament, player=sheet.owner, sheet=sheet)
    start_tournament(tournament=tournament, by=None)
    for bout in _running(tournament):
        fight(bout.duel)
    advance_tournament(tournament_id=tournament.pk)
    for bout in _running(tournament):
        fight(bout.duel, steps=STEPS_SO_FAR)


def _running(tournament: Tournament) -> list[Bout]:
    return list(tournament.bouts.filter(status=Bout.Status.RUNNING).select_related("duel"))
