"""Giving a seat to a bot."""

from django.db import transaction
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.audit import record_audit_entry
from arbiter.duels.models import Duel, Seat
from arbiter.duels.services.challenges import (
    begin_if_agreed,
    check_can_fight,
    check_is_challenge,
    team_as_spelt_by,
)
from arbiter.duels.services.locking import locked
from arbiter.duels.services.seats import hand_over_seat
from arbiter.duels.services.starting import distinct_name
from arbiter.sheets.services import ready_made, ready_made_named
from rules.core.refusals import Refused

LEVELS = [(bot.value, bot.label) for bot in (Seat.Bot.EASY, Seat.Bot.HARD)]


def fill_open_seat(
    *, duel: Duel, by: User, level: str, character: str = "", team: str = ""
) -> Duel:
    """Give a challenge's open seat to a bot.

    The bot brings a ready-made `character`: by default, one that nobody else has brought.
    """
    with locked(duel.pk) as duel:
        check_is_challenge(duel)
        _check_has_bots(duel)
        seat = next((each for each in duel.seats.all() if each.is_open), None)
        if seat is None:
            raise Refused(_("Every seat in this duel is taken."))
        others = [each for each in duel.seats.all() if each != seat]
        names = [each.name for each in ready_made(duel.game)]
        rarest = min(names, key=lambda name: sum(s.name.startswith(name) for s in others))
        entrant = ready_made_named(duel.game, character or rarest, field="character")
        seat.name, seat.sheet_data = distinct_name(entrant.name, others), entrant.sheet
        seat.team, seat.bot, seat.has_accepted = team_as_spelt_by(team, others), level, True
        check_can_fight(duel, seat)
        seat.save()
        duel.notes.create(text=_announcement(seat, by, level))
        begin_if_agreed(duel)
    return duel


@transaction.atomic
def substitute_bot(*, seat: Seat, by: User, level: str) -> None:
    """Have a bot play a seat of a running duel from here on."""
    _check_has_bots(seat.duel)
    note = _announcement(seat, by, level)
    hand_over_seat(seat=seat, bot=level, note=note)
    record_audit_entry(chronicle=seat.duel.chronicle, by=by, text=f"{seat.duel}: {note}")


def _check_has_bots(duel: Duel) -> None:
    if duel.game.coach is None:
        raise Refused(_("No bot can play %(game)s.") % {"game": duel.game.name})


def _announcement(seat: Seat, by: User, level: str) -> str:
    words = {"by": by, "seat": seat, "bot": Seat.Bot(level).label}
    return _("%(by)s gave %(seat)s's seat to a bot (%(bot)s).") % words
