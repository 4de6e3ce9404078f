"""What a player does with a sheet. Pages and the API both call these."""

import json
from collections.abc import Sequence

from django.db import transaction
from django.db.models import ProtectedError, RestrictedError
from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.models import Chronicle
from arbiter.sheets.models import Sheet
from arbiter.sheets.profiles import Profile, checked_profile
from rules.core.codec import Json
from rules.core.refusals import Refused
from rules.core.registry import find_system
from rules.core.setup import MAX_NAME_LENGTH, Entrant, normalised
from rules.core.system import AnySystem

MAX_SHEET_LENGTH = 100_000  # as JSON


def create_sheet(
    *,
    chronicle: Chronicle,
    owner: User,
    system: str,
    name: str,
    data: Json,
    profile: Profile | None = None,
) -> Sheet:
    described = checked_profile(profile) if profile else {}
    sheet = Sheet(
        chronicle=chronicle, owner=owner, system=chronicle.find_game(system).id, **described
    )
    return _save(sheet, name, data)


@transaction.atomic
def update_sheet(*, sheet: Sheet, name: str, data: Json) -> Sheet:
    """Save a player's changes to a sheet.

    Where sheets need approval, duels go on using the last approved version.
    """
    sheet.refresh_from_db(from_queryset=Sheet.objects.select_for_update(no_key=True))
    return _save(sheet, name, data)


def delete_sheet(*, sheet: Sheet) -> None:
    """Delete a sheet. Duels keep the copy that they began with."""
    try:
        sheet.delete()
    except (ProtectedError, RestrictedError):
        message = _("%(name)s is entered in a tournament, so the sheet has to stay.")
        raise Refused(message % {"name": sheet.name}) from None


def ready_made(game: AnySystem) -> Sequence[Entrant]:
    return game.coach.ready_made if game.coach else ()


def ready_made_named(game: AnySystem, name: str, *, field: str) -> Entrant:
    character = next((each for each in ready_made(game) if each.name == name), None)
    if character is None:
        message = _("%(game)s has no ready-made character of that name.") % {"game": game.name}
        raise Refused(message, field=field)
    return character


def adopt_ready_made(*, chronicle: Chronicle, owner: User, system: str, name: str) -> Sheet:
    """The player's copy of one of a game's own characters, made the first time they choose it."""
    game = chronicle.find_game(system)
    character = ready_made_named(game, name, field="sheet")
    return adopt(chronicle=chronicle, owner=owner, system=game.id, character=character)


def adopt(*, chronicle: Chronicle, owner: User, system: str, character: Entrant) -> Sheet:
    """The player's sheet of that name, which is made if they have none."""
    name = _tidy(character.name)
    own = chronicle.sheets.filter(owner=owner, system=system, name=name).first()
    return own or create_sheet(
        chronicle=chronicle, owner=owner, system=system, name=name, data=character.sheet
    )


def needs_only_a_name(game: AnySystem) -> bool:
    """Whether a character can duel with an empty sheet, in a game that has no ready-made ones."""
    if ready_made(game):
        return False
    try:
        game.read_sheet({}, ())
    except Refused:
        return False
    return True


def checked_sheet(chronicle: Chronicle, system: str, data: Json) -> Json:
    data = find_system(system).read_sheet(data, chronicle.definitions_for(system))
    check_storable(data)
    return data


def _save(sheet: Sheet, name: str, data: Json) -> Sheet:
    name = _tidy(name)
    data = checked_sheet(sheet.chronicle, sheet.system, data)
    sheet.data, sheet.remark = data, ""
    sheet.needs_repair = False
    needs_approval = sheet.chronicle.approves_sheets and not sheet.is_npc
    if not needs_approval or sheet.approved is None:
        sheet.name = name
    if not needs_approval:
        sheet.approved = data
    sheet.proposed_name = "" if name == sheet.name else name
    is_approved = sheet.approved == data and not sheet.proposed_name
    sheet.submitted_at = None if is_approved else timezone.now()
    sheet.save()
    return sheet


def _tidy(name: str) -> str:
    name = normalised(name)
    if not name or len(name) > MAX_NAME_LENGTH:
        message = _("Give the character a name of at most %(most)d letters.")
        raise Refused(message % {"most": MAX_NAME_LENGTH}, field="name")
    return name


def check_storable(data: Json) -> None:
    text = json.dumps(data)
    if len(text) > MAX_SHEET_LENGTH:
        raise Refused(
            _("A sheet can hold %(most)d characters at most.") % {"most": MAX_SHEET_LENGTH}
        )
    if r"\u0000" in text:  # PostgreSQL cannot store it
        raise Refused(_("A sheet cannot hold a null character."))
