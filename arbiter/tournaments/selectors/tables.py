"""A tournament as titled tables of plain text, for forum posts and picture cards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from arbiter.tournaments.models import Entry, Prize
from arbiter.tournaments.selectors.progress import Progress
from arbiter.tournaments.selectors.sections import Fixture, Section, sections_of


@dataclass(frozen=True, slots=True)
class TitledTable:
    """A table of plain text with a title. The first cell of each row names it."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True, slots=True)
class Placing:
    place: int
    entry: Entry
    prize: Prize | None


def placings_of(progress: Progress) -> list[Placing]:
    if not progress.ranking:
        return []
    prizes = {prize.place: prize for prize in progress.tournament.prizes.all()}
    return [
        Placing(
            place, entry, None if entry.status == entry.Status.DISQUALIFIED else prizes.get(place)
        )
        for place, entry in enumerate(progress.ranking, start=1)
    ]


def tables_of(progress: Progress) -> list[TitledTable]:
    """The entrants before the start; then the standings and rounds, under the final ranking."""
    if not progress.draw.matches:
        rows = [(entry.name, players_of(entry)) for entry in progress.field]
        return [TitledTable(_("Entrants"), (_("Entrant"), _("Played by")), rows)]
    tables = [table for section in sections_of(progress) for table in _tables(section)]
    if placings := placings_of(progress):
        rows = [(f"{p.place}. {p.entry}", p.prize.text if p.prize else "") for p in placings]
        tables.insert(0, TitledTable(_("Final ranking"), (_("Entrant"), _("Prize")), rows))
    return tables


def players_of(entry: Entry) -> str:
    return ", ".join(str(member.player) for member in entry.members.all() if member.player)


def _tables(section: Section) -> Iterator[TitledTable]:
    rounds = section.rounds
    if section.rows:
        header = (_("Entrant"), _("Points"), _("Won"), _("Drawn"), _("Lost"))
        rows = [
            (f"{row.place}. {row.entry}", *map(str, (s.points, s.won, s.drawn, s.lost)))
            for row in section.rows
            for s in [row.standing]
        ]
        yield TitledTable(section.title, header, rows)
        rounds = [each for each in rounds if each.is_live]
    for each in rounds:
        title = f"{section.title}: {each.title}" if section.rows else each.title
        yield TitledTable(title, (_("Match"), _("Result")), [*map(_line, each.fixtures)])


def _line(fixture: Fixture) -> tuple[str, str]:
    home, away = fixture.sides
    if fixture.match.away.entrant is None and fixture.match.is_decided:
        return home.name, away.name
    pairing = _("%(one)s vs %(other)s") % {"one": home.name, "other": away.name}
    winner = next((side.name for side in fixture.sides if side.has_won), "")
    scores = sorted(fixture.match.score, reverse=True) if winner else fixture.match.score
    score = "–".join(map(str, scores)) if fixture.match.duels else ""
    result = " ".join(filter(None, [winner, score]))
    note = _("Under way") if fixture.is_live else fixture.note
    return (
        f"{fixture.number}. {pairing}" if fixture.number else pairing,
        f"{result} ({note})" if result and note else result or note,
    )
