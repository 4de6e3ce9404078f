"""One game as a file, in the workshop's own format."""

from typing import IO

from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.models import Chronicle, Definition
from arbiter.workshop.games.selectors import designer_of, draft_of
from arbiter.workshop.games.services import check_playable, start_game
from arbiter.workshop.transfer import FORMAT, VERSION, DefinitionsFile, read_file
from rules.core.codec import Json, dump
from rules.core.refusals import Refused
from rules.core.registry import find_system


def export_game(game: Definition) -> Json:
    file: Json = dump(DefinitionsFile(FORMAT, VERSION, game.system, (draft_of(game),)))
    return file


def import_game(*, chronicle: Chronicle, stream: IO[bytes], by: User) -> Definition:
    """The file's game as a new draft."""
    file = read_file(stream)
    system = find_system(file.system)
    if system.designer is None:
        message = _("These are definitions for %(game)s. Import them in its workshop.")
        raise Refused(message % {"game": system.name})
    if len(file.definitions) != 1:
        raise Refused(_("The file must hold exactly one game."))
    return start_game(chronicle=chronicle, system=system.id, content=file.definitions[0], by=by)


def restore_game(chronicle: Chronicle, part: Json) -> Definition:
    """A game from a chronicle's file, with its draft, under the id that its sheets name."""
    content = part["proposed"] or part["approved"] or {}
    game = start_game(chronicle=chronicle, system=part["system"], content=content, by=None)
    if part["approved"] is not None:
        game.approved = designer_of(game.system).read_draft(part["approved"])
        check_playable(game, game.approved)
        game.name, game.is_retired = game.approved["name"], part.get("is_retired", False)
        game.proposed = None if game.proposed == game.approved else game.proposed
        game.save()
        chronicle.forget_games()
    return game
