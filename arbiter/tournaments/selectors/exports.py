"""Results as CSV, in which no name can pass for a formula."""

import io
from collections.abc import Iterable, Sequence

from defusedcsv import csv

from arbiter.tournaments.selectors.progress import Progress
from arbiter.tournaments.selectors.sections import sections_of
from arbiter.tournaments.selectors.tables import placings_of, players_of


def matches_csv(progress: Progress) -> str:
    header = ("stage", "round", "home", "away", "home_duels", "away_duels", "winner", "status")
    return _csv(
        header,
        (
            (
                section.title,
                each.title,
                *(side.entry.name if side.entry else "" for side in fixture.sides),
                *(side.score for side in fixture.sides),
                next((side.name for side in fixture.sides if side.has_won), ""),
                fixture.match.status,
            )
            for section in sections_of(progress)
            for each in section.rounds
            for fixture in each.fixtures
        ),
    )


def ranking_csv(progress: Progress) -> str:
    """The ranking as CSV.

    `place` is empty until the end. The points are those of a table, where there is one.
    """
    header = ("place", "entrant", "players", "seed", "status", "points", "stake", "prize")
    points = {row.entrant: row.points for table in progress.draw.tables for row in table}
    prizes = {each.entry: each.prize for each in placings_of(progress)}
    return _csv(
        header,
        (
            (
                e.place,
                e.name,
                players_of(e),
                e.seed,
                e.status,
                points.get(e.pk),
                e.stake,
                prizes.get(e),
            )
            for e in progress.ranking or progress.field
        ),
    )


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    text.write("\ufeff")  # without it, Excel takes UTF-8 for the system's code page
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([header, *rows])
    return text.getvalue()
