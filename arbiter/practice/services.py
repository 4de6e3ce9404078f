"""Practice duels. They are private and played from a guest's seat, which keeps them off lists."""

import secrets
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.chronicles.models import Chronicle
from arbiter.duels.models import Duel, Seat
from arbiter.duels.services.starting import arrange_duel
from arbiter.keys import hash_of, new_key
from arbiter.sheets.services import ready_made, ready_made_named
from rules.core.lessons import Tutorial
from rules.core.setup import Entrant
from rules.core.system import AnySystem

KEPT_FOR = timedelta(days=2)  # after the last move
BATCH = 100


def start_practice(*, game: AnySystem, level: str, character: str = "") -> Seat:
    """The visitor's seat, against another of the game's ready-made characters."""
    cast = ready_made(game)
    own = ready_made_named(game, character, field="character") if character else cast[0]
    return _start(game, own, secrets.choice([each for each in cast if each != own]), level)


def start_guided_duel(*, game: AnySystem, tutorial: Tutorial) -> Seat:
    return _start(game, tutorial.pupil, tutorial.tutor, Seat.Bot.TUTOR)


def delete_old_duels() -> None:
    """Delete the practice duels that nobody has touched for a while.

    A few at a time, so that no round waits long for SQLite's one writer.
    """
    left = Duel.objects.filter(
        chronicle__purpose=Chronicle.Purpose.PRACTICE, changed_at__lt=timezone.now() - KEPT_FOR
    )
    while batch := list(left.values_list("pk", flat=True)[:BATCH]):
        left.filter(pk__in=batch).delete()


def _start(game: AnySystem, own: Entrant, other: Entrant, bot: str) -> Seat:
    chronicle, _created = Chronicle.objects.get_or_create(
        purpose=Chronicle.Purpose.PRACTICE,
        defaults={"name": _("Practice"), "is_public": False},
    )
    seat = Seat(name=own.name, sheet_data=own.sheet, guest_key_hash=hash_of(new_key()))
    arrange_duel(
        chronicle=chronicle,
        system=game.id,
        seats=[seat, Seat(name=other.name, sheet_data=other.sheet, bot=bot)],
        visibility=Duel.Visibility.PRIVATE,
    )
    return seat
