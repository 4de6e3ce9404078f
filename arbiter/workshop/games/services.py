"""Starting, changing and publishing a chronicle's own game. Running duels keep their rules."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Manager
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.audit import record_audit_entry
from arbiter.chronicles.models import Chronicle, Definition
from arbiter.chronicles.services import lock_chronicle
from arbiter.workshop.games.selectors import designer_of, draft_of, is_in_use, signature_of
from rules.core.codec import Json
from rules.core.refusals import Refused
from rules.core.registry import family_of, is_designed
from rules.core.setup import folded

MAX_GAMES = 30  # in one chronicle
_NAME_LENGTH = 100


@transaction.atomic
def start_game(*, chronicle: Chronicle, system: str, content: Json, by: User | None) -> Definition:
    """A new draft. A copy keeps its game's id if it can, so that sheet files fit it too."""
    draft = designer_of(system).read_draft(content)
    games = lock_chronicle(chronicle).definitions.games()
    if games.count() >= MAX_GAMES:
        raise Refused(_("A chronicle has %d games of its own at most.") % MAX_GAMES)
    if not is_designed(system) or games.filter(system=system).exists():
        system = f"{family_of(system)}-{secrets.token_hex(4)}"
    return chronicle.definitions.create(
        system=system, kind=draft["kind"], name=_name_of(draft), proposed=draft, author=by
    )


def save_draft(*, game: Definition, draft: Json, seen: str) -> None:
    """Store a game's draft. `seen` is the signature of the draft that was edited."""
    with _changing(game, seen):
        game.proposed = None if draft == game.approved else draft
        if game.approved is None:
            game.name = _name_of(draft)
        game.save()


def publish_game(*, game: Definition, seen: str, by: User) -> None:
    """Put the draft in play, and carry the game's sheets and unplayed terms over to it."""
    with _changing(game, seen):
        old, new = game.approved, game.proposed
        if new is None:
            return
        check_playable(game, new)
        game.name, game.approved, game.proposed = _name_of(new), new, None
        game.save()
        if old:
            _carry_over(game, old, new)
        _record(
            game, by, _("Changed the game “%(name)s”.") if old else _("Made the game “%(name)s”.")
        )


@transaction.atomic
def define_game(*, game: Definition, content: Json, by: User) -> Definition:
    """Make or replace a game in one step, as the API does."""
    if game.pk is None:
        game = start_game(chronicle=game.chronicle, system=game.system, content=content, by=by)
    draft = designer_of(game.system).read_draft(content)
    save_draft(game=game, draft=draft, seen=signature_of(draft_of(game)))
    publish_game(game=game, seen=signature_of(draft), by=by)
    return game


def check_playable(game: Definition, content: Json) -> None:
    if faults := designer_of(game.system).faults(content):
        raise Refused(" ".join([_("The game cannot be played yet."), *faults]))
    others = game.chronicle.definitions.games().filter(approved__isnull=False).exclude(pk=game.pk)
    if folded(content["name"]) in (folded(other.name) for other in others):
        message = _("This chronicle already has a game called “%(name)s”.")
        raise Refused(message % {"name": content["name"]}, field="name")


def discard_draft(*, game: Definition, seen: str) -> None:
    """Go back to the game as it is played."""
    if game.approved is not None:
        save_draft(game=game, draft=game.approved, seen=seen)


def retire_game(*, game: Definition, is_retired: bool, by: User) -> None:
    """Retire a game, or bring it back.

    A retired game takes no new sheets or challenges. What has begun is played out.
    """
    with _changing(game):
        if game.is_retired != is_retired:
            game.is_retired = is_retired
            game.save()
            _record(
                game, by, _("Retired “%(name)s”.") if is_retired else _("Brought back “%(name)s”.")
            )


def delete_game(*, game: Definition, by: User) -> None:
    with _changing(game) as chronicle:
        if is_in_use(game):
            raise Refused(_("It has sheets, duels or tournaments, so retire it instead."))
        if game.approved is not None:
            _record(game, by, _("Deleted the game “%(name)s”."))
        chronicle.default_options.pop(game.system, None)
        chronicle.save(update_fields=["default_options"])
        game.delete()


@contextmanager
def _changing(game: Definition, seen: str | None = None) -> Iterator[Chronicle]:
    with transaction.atomic():
        chronicle = lock_chronicle(game.chronicle)
        game.refresh_from_db(fields=["name", "approved", "proposed", "is_retired"])
        if seen not in (None, signature_of(draft_of(game))):
            raise Refused(
                _("The game has changed since that page was opened. Check it, and try again.")
            )
        yield chronicle
    game.chronicle.forget_games()


def _carry_over(game: Definition, old: Json, new: Json) -> None:
    designer, chronicle = designer_of(game.system), lock_chronicle(game.chronicle)
    for sheet in chronicle.sheets.filter(system=game.system).select_for_update(no_key=True):
        sheet.data = designer.carry_sheet(sheet.data, old, new)
        if sheet.approved is not None:
            sheet.approved = designer.carry_sheet(sheet.approved, old, new)
        sheet.save(update_fields=["data", "approved"])
    if (usual := chronicle.default_options.get(game.system)) is not None:
        chronicle.default_options[game.system] = designer.carry_options(usual, old, new)
        chronicle.save(update_fields=["default_options"])
    challenges = chronicle.duels.filter(system=game.system, setup__isnull=True)
    tournaments = chronicle.tournaments.filter(system=game.system)
    for rows in (challenges, tournaments.filter(options__isnull=False)):
        for pk, options in rows.values_list("pk", "options"):
            rows.filter(pk=pk).update(options=designer.carry_options(options or {}, old, new))
    # These copies stand in for a bot's sheet, or for one that was deleted.
    copies: list[Manager[Any]] = [
        *(duel.seats for duel in challenges),
        *(each.members for each in tournaments),
    ]
    for held in copies:
        for pk, data in held.values_list("pk", "sheet_data"):
            held.filter(pk=pk).update(sheet_data=data and designer.carry_sheet(data, old, new))


def _name_of(draft: Json) -> str:
    name: str = draft["name"]
    return name[:_NAME_LENGTH]


def _record(game: Definition, by: User, sentence: str) -> None:
    record_audit_entry(chronicle=game.chronicle, by=by, text=sentence % {"name": game.name})
