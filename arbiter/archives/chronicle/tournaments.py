"""Imports one tournament of a chronicle file, after its sheets and duels."""

from collections.abc import Mapping
from typing import TypeVar

from django.db import IntegrityError
from django.utils.translation import gettext as _

from arbiter.archives.chronicle.result import ImportResult
from arbiter.tournaments.models import Bout, Entry, Tournament
from arbiter.tournaments.pairing.ledger import Pairing, SwissRound, refiled
from arbiter.tournaments.selectors.progress import progress_of
from arbiter.tournaments.services.advancing import mark_set_aside
from rules.core.codec import Json, dump, load
from rules.core.refusals import Refused

T = TypeVar("T")


def import_tournament_part(result: ImportResult, part: Json) -> None:
    with result.skipping_refusals(part["name"]):
        try:
            tournament = _rebuild(result, part)
        except IntegrityError:
            raise _does_not_add_up() from None
        result.tournaments.append(tournament)
        if tournament.is_gathering and part.get("starts_at"):
            remark = _("“%(name)s” will not start by itself. Give it a new time.")
            result.remarks.append(remark % {"name": tournament})


def _rebuild(result: ImportResult, part: Json) -> Tournament:
    apart = ("pace_id", "prizes", "entries", "bouts", "announced_rounds")
    terms = {name: value for name, value in part.items() if name not in apart}
    game = result.chronicle.game_of(terms["system"])
    tournament = Tournament(
        **terms, chronicle=result.chronicle, pace=result.paces.get(part["pace_id"])
    )
    tournament.system, tournament.last_call_at = game.id, None
    if tournament.options is not None:
        tournament.options = game.read_options(tournament.options)
    if tournament.is_gathering:  # its entrants have no players yet
        tournament.starts_at = tournament.check_in_at = None
    tournament.save()
    for prize in part["prizes"]:
        tournament.prizes.create(**prize)
    entries = {each["id"]: _bring_entry(result, tournament, each) for each in part["entries"]}
    drawn = {key: entry for key, entry in entries.items() if entry.is_in_draw}
    starters = sum(not entry.is_late for entry in drawn.values())
    is_startless = starters < 2 and (bool(drawn) or tournament.is_in_play)
    if is_startless or len(entries) < len(part["entries"]):
        raise _does_not_add_up()
    if len(drawn) > tournament.plan.format.most_entrants:
        raise Refused(_("It has more entrants than its format takes."))
    rounds = load(part["announced_rounds"], tuple[SwissRound, ...], what=_("Its rounds"))
    tournament.announced_rounds = dump([_renumbered(each, drawn) for each in rounds])
    tournament.save(update_fields=["announced_rounds"])
    for bout in part["bouts"]:
        _bring_bout(result, tournament, drawn, bout)
    mark_set_aside(progress_of(tournament))
    return tournament


def _bring_entry(result: ImportResult, tournament: Tournament, part: Json) -> Entry:
    if not part["members"]:
        raise _does_not_add_up()
    entry = tournament.entries.create(
        **{name: value for name, value in part.items() if name not in ("id", "members")}
    )
    for member in part["members"]:
        sheet = result.sheets.get(member["sheet_id"])
        sheet = sheet if sheet and sheet.system == tournament.system else None
        data = sheet and sheet.approved
        entry.members.create(
            tournament=tournament, name=member["name"], sheet=sheet, sheet_data=data or {}
        )
    return entry


def _renumbered(pairings: SwissRound, drawn: Mapping[int, Entry]) -> list[Pairing]:
    named = [key for each in pairings for key in (each.home, each.away) if key is not None]
    if len(set(named)) < len(named):
        raise _does_not_add_up()
    ids = {key: _known(drawn, key).pk for key in named}
    return [
        Pairing(ids[each.home], None if each.away is None else ids[each.away], each.reason)
        for each in pairings
    ]


def _bring_bout(
    result: ImportResult, tournament: Tournament, drawn: Mapping[int, Entry], part: Json
) -> None:
    if part["status"] == Bout.Status.STOPPED:  # its duel was called off, and is not in the file
        return
    if (duel := result.duels.get(part["duel_id"])) is None:
        raise Refused(_("One of its duels is missing."))
    duel.refresh_from_db(fields=["revision"])
    home, away = _known(drawn, part["home_id"]), _known(drawn, part["away_id"])
    tournament.bouts.create(
        **{name: part[name] for name in ("number", "status", "home_seats", "away_seats")},
        meeting=refiled(part["meeting"], home.pk, away.pk),
        duel=duel,
        home=home,
        away=away,
        winner=None if part["winner_id"] is None else _known(drawn, part["winner_id"]),
        is_in_doubt=part["is_in_doubt"],
        heard=duel.revision if part["status"] == Bout.Status.DECIDED else 0,
    )


def _known(rows: Mapping[int, T], key: int) -> T:
    if key not in rows:
        raise _does_not_add_up()
    return rows[key]


def _does_not_add_up() -> Refused:
    return Refused(_("Its entrants, seeds and duels do not add up."))
