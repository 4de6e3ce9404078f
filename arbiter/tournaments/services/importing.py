"""A storyteller's list of entrants: all of it is entered, or none."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.sheets.models import Sheet
from arbiter.tournaments.models import Entry, Tournament
from arbiter.tournaments.models.entries import MAX_STAKE_LENGTH
from arbiter.tournaments.roster import Row
from arbiter.tournaments.services.entering import enrol
from arbiter.tournaments.services.locking import locked, log
from arbiter.tournaments.services.notifying import tell_status
from rules.core import spelling
from rules.core.refusals import Objection, Refused
from rules.core.setup import MAX_NAME_LENGTH

MAX_PROBLEMS = 20

_Characters = Mapping[str, Sequence[Sheet]]  # by folded name
_WITH_PLAYER = re.compile(
    r"(?P<character>.{1,100}?)(?: ?[(\[]| [-–—/] |, | (?=played by |@))(?:played by )?"
    r"(?P<player>[^\s()\[\],]{1,150})[)\]]?"
)


def add_entrants(
    *, tournament: Tournament, by: User, sheets: Sequence[Sheet] = (), rows: Sequence[Row] = ()
) -> list[Entry]:
    with locked(tournament.pk) as tournament:
        if not (tournament.is_gathering or tournament.is_running):
            raise Refused(_("This tournament has already ended."))
        entries = [enrol(tournament, sheet) for sheet in sheets]
        characters = _characters(tournament)
        problems: list[Objection] = []
        named = [row for row in rows if not _is_title(row, characters)]
        for row in _one_character_each(named, characters):
            try:
                entries.append(_enter(tournament, row, _find(row, characters)))
            except Refused as refusal:
                message = _("Line %(line)d: %(why)s") % {"line": row.line, "why": refusal}
                problems.append(Objection(message))
                if len(problems) == MAX_PROBLEMS:
                    break
        if problems:
            raise Refused(*problems)
        entries = list(dict.fromkeys(entries))
        for entry in entries:
            if entry.is_entered:
                tell_status(
                    tournament, entry, _("A storyteller has entered %(name)s.") % {"name": entry}
                )
        log(tournament, by, _("Entered %(names)s.") % {"names": ", ".join(map(str, entries))})
    return entries


def title_rows(tournament: Tournament, rows: Sequence[Row]) -> list[Row]:
    """The rows that `add_entrants` passes over."""
    characters = _characters(tournament)
    return [row for row in rows if _is_title(row, characters)]


def _is_title(row: Row, characters: _Characters) -> bool:
    """Whether a row above the list names nobody. A name that is nearly right is a misspelling."""
    if not row.may_be_title:
        return False
    names = (each.character for each in _one_character_each([row], characters))
    return not any(spelling.nearest(name, characters) for name in names)


def _characters(tournament: Tournament) -> _Characters:
    found = defaultdict(list)
    for sheet in tournament.chronicle.sheets.filter(system=tournament.system).select_related(
        "owner"
    ):
        found[spelling.key(sheet.name)].append(sheet)
    return dict(found)


def _one_character_each(rows: Sequence[Row], characters: _Characters) -> Iterator[Row]:
    """The rows with "Ada, Bram" and "Ada (anna)" split up, unless a character is called that."""
    for row in rows:
        names = row.character.replace(";", ",").split(",")
        pair = _WITH_PLAYER.fullmatch(row.character)
        if spelling.key(row.character) in characters:
            yield row
        elif all(spelling.key(name) in characters for name in names):
            yield from (replace(row, character=name) for name in names)
        elif pair and not row.player and spelling.nearest(pair["character"], characters):
            yield replace(row, character=pair["character"], player=pair["player"])
        else:
            yield row


def _find(row: Row, characters: _Characters) -> Sheet:
    names = {"name": row.character, "player": row.player}
    namesakes = characters.get(spelling.key(row.character), ())
    if not namesakes:
        message = _("This chronicle has no character called “%(name)s” in this game.") % names
        if near := spelling.nearest(row.character, characters):
            hint = _("Did you mean “%(name)s”?") % {"name": characters[near][0]}
        else:
            hint = _("A table needs a first row of headings, one of them “Character”.")
        raise Refused(f"{message} {hint}")
    player = spelling.key(row.player).removeprefix("@")
    fitting = [sheet for sheet in namesakes if player in ("", spelling.key(str(sheet.owner)))]
    if not fitting:
        raise Refused(_("%(player)s has no character called “%(name)s”.") % names)
    if len(fitting) > 1:
        message = _("Several characters are called “%(name)s”. Add a column headed “Player”.")
        raise Refused(message % names)
    return fitting[0]


def _enter(tournament: Tournament, row: Row, sheet: Sheet) -> Entry:
    if len(row.team) > MAX_NAME_LENGTH or len(row.stake) > MAX_STAKE_LENGTH:
        message = _("A team's name may have %(name)d characters, and a stake %(stake)d.")
        raise Refused(message % {"name": MAX_NAME_LENGTH, "stake": MAX_STAKE_LENGTH})
    if row.team and not tournament.has_teams:
        raise Refused(_("A team is named, but this tournament is not for teams."))
    entry = enrol(tournament, sheet, team=row.team, stake=row.stake)
    if row.seed and entry.hand_seed not in (None, row.seed):
        raise Refused(_("The team %(name)s is given two seeds.") % {"name": entry})
    entry.hand_seed = row.seed or entry.hand_seed
    entry.save()
    return entry
