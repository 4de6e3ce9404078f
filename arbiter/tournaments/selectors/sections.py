"""A draw laid out for readers: the page, the API, posts and exports all start from this."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext as _

from arbiter.tournaments import words
from arbiter.tournaments.models import Bout, Entry
from arbiter.tournaments.pairing.draw import (
    LoserOf,
    Match,
    Qualifier,
    Side,
    Stage,
    Standing,
    Status,
    Table,
    WinnerOf,
)
from arbiter.tournaments.pairing.groups import best_of_group
from arbiter.tournaments.pairing.plan import Format, TieBreak
from arbiter.tournaments.selectors.progress import Progress
from arbiter.tournaments.selectors.titles import Titles, group_title

MAX_FIXTURES_AT_ONCE = 200
MAX_LIVE_ROUNDS = 4


@dataclass(frozen=True, slots=True)
class Contender:
    name: str  # or, until it is known, where they will come from
    entry: Entry | None
    score: int | None
    has_won: bool


@dataclass(frozen=True, slots=True)
class Fixture:
    match: Match
    number: int | None  # in a bracket, where later matches refer to it
    sides: tuple[Contender, Contender]
    bouts: Sequence[Bout]
    note: str

    @property
    def is_live(self) -> bool:
        return any(bout.is_running for bout in self.bouts)

    @property
    def is_in_doubt(self) -> bool:
        return any(bout.is_in_doubt for bout in self.bouts)

    @property
    def is_fed(self) -> bool:
        """Whether a line of the bracket leads to it."""
        if self.match.stage is Stage.KNOCKOUT:
            return self.match.round > 1
        return any(isinstance(side.origin, WinnerOf) for side in (self.match.home, self.match.away))


@dataclass(frozen=True, slots=True)
class Round:
    title: str
    cells: Sequence[Fixture | None]  # a bracket keeps a gap where no match feeds the next
    merges: bool = False  # two of its cells lead to each of the next round's

    @property
    def fixtures(self) -> list[Fixture]:
        return [cell for cell in self.cells if cell]

    @property
    def is_live(self) -> bool:
        return any(fixture.is_live for fixture in self.fixtures)


@dataclass(frozen=True, slots=True)
class Row:
    place: int
    entry: Entry
    standing: Standing
    tie_break: str
    figures: Sequence[tuple[str, str]] = ()  # each stated tie-break that has one, by name
    goes_on: bool = False  # from a group to the knockout, as things stand


@dataclass(frozen=True, slots=True)
class Section:
    """A table with the rounds that fill it or, with no rows, a bracket."""

    title: str
    rounds: Sequence[Round]
    rows: Sequence[Row] = ()


def sections_of(progress: Progress) -> list[Section]:
    draw, titles = progress.draw, Titles(progress.draw)
    parts = defaultdict(list)
    for fixture in _fixtures(progress):
        parts[fixture.match.stage, fixture.match.group].append(fixture)
    sections = [
        Section(
            group_title(group) if len(draw.tables) > 1 else _("Standings"),
            _listed(parts[Stage.TABLE, group], titles),
            list(_rows(table, progress)),
        )
        for group, table in enumerate(draw.tables)
    ]
    brackets = {
        Stage.KNOCKOUT: _("Winners' bracket") if parts[Stage.GRAND_FINAL, 0] else _("Bracket"),
        Stage.THIRD_PLACE: _("Third place"),
        Stage.LOSERS: _("Losers' bracket"),
        Stage.GRAND_FINAL: _("Finals"),
    }
    return sections + [
        Section(title, _tree(fixtures, titles))
        for stage, title in brackets.items()
        if (fixtures := parts[stage, 0])
    ]


def rounds_to_spell_out(sections: Sequence[Section], *, asked: str) -> set[str]:
    """The titles of the rounds whose matches the page lists.

    By title. A large table shows the round asked for, and the first few that are under way.
    """
    rounds = [round for section in sections if section.rows for round in section.rounds]
    if sum(len(round.cells) for round in rounds) <= MAX_FIXTURES_AT_ONCE:
        return {round.title for round in rounds}
    live = dict.fromkeys(round.title for round in rounds if round.is_live)
    return {asked, *islice(live, MAX_LIVE_ROUNDS)}


def _rows(table: Table, progress: Progress) -> Iterator[Row]:
    plan = progress.tournament.plan
    stated = [each for each in plan.stated_tie_breaks if each is not TieBreak.SEED]
    has_begun = plan.format is Format.GROUPS and any(standing.played for standing in table)
    best = best_of_group(table, plan, progress.ledger) if has_begun else []
    for place, standing in enumerate(table, start=1):
        settled_by = standing.settled_by if standing.played else None
        yield Row(
            place,
            progress.entries[standing.entrant],
            standing,
            tie_break=str(words.TIE_BREAKS[settled_by]) if settled_by else "",
            figures=[
                (str(words.TIE_BREAKS[each]), f"{standing.figures[each]:g}")
                for each in stated
                if each in standing.figures and standing.played
            ],
            goes_on=standing.entrant in best,
        )


def _listed(fixtures: Sequence[Fixture], titles: Titles) -> list[Round]:
    rounds = groupby(fixtures, key=lambda fixture: titles.round(fixture.match))
    return [Round(title, list(cells)) for title, cells in rounds]


def _tree(fixtures: Sequence[Fixture], titles: Titles) -> list[Round]:
    """The rounds of a bracket, laid out in columns.

    Work back from the last match, so that each cell stands level with the one it feeds.
    """
    by_slot = {fixture.match.slot: fixture for fixture in fixtures}
    byes = {each.match.home: each for each in fixtures if each.match.status is Status.BYE}

    def feeders(cell: Fixture | None) -> list[Fixture | None]:
        if cell is None or cell.match.status is Status.BYE:
            return [None, None]
        return [
            by_slot.get(side.origin.slot) if isinstance(side.origin, WinnerOf) else byes.get(side)
            for side in (cell.match.home, cell.match.away)
        ]

    rounds: list[Round] = []
    cells: list[Fixture | None] = [fixtures[-1]]
    merges = False
    while first := next(filter(None, cells), None):
        rounds.insert(0, Round(titles.round(first.match), cells, merges))
        pairs = [feeders(cell) for cell in cells]
        merges = any(home and away for home, away in pairs)
        cells = [c for home, away in pairs for c in ((home, away) if merges else (home or away,))]
    return rounds


def _fixtures(progress: Progress) -> Iterator[Fixture]:
    matches = progress.draw.matches
    numbered = (m.slot for m in matches if m.stage is not Stage.TABLE and m.status != Status.BYE)
    numbers = {slot: number for number, slot in enumerate(numbered, start=1)}

    def contender(match: Match, side: Side, score: int) -> Contender:
        if side.entrant is None:
            return Contender(_placeholder(side, numbers), None, None, False)
        entry, has_won = progress.entries[side.entrant], match.winner == side.entrant
        return Contender(entry.name, entry, score if match.duels else None, has_won)

    for match in matches:
        home = contender(match, match.home, match.score[0])
        away = contender(match, match.away, match.score[1])
        bouts = [b for b in progress.bouts_of(match) if b.is_running or b.number <= match.duels]
        yield Fixture(match, numbers.get(match.slot), (home, away), bouts, _note(match, bouts))


def _placeholder(side: Side, numbers: dict[str, int]) -> str:
    match side.origin:
        case WinnerOf(slot):
            return _("Winner of match %(number)d") % {"number": numbers[slot]}
        case LoserOf(slot):
            return _("Loser of match %(number)d") % {"number": numbers[slot]}
        case Qualifier(group, place):
            return _("%(place)s in %(group)s") % {
                "place": ordinal(place),
                "group": group_title(group),
            }
    return _("Bye")


def _note(match: Match, bouts: Sequence[Bout]) -> str:
    if any(bout.is_reopened for bout in bouts):
        return _("In doubt: its end was undone")
    if any(bout.is_in_doubt for bout in bouts):
        return _("In doubt: its result was changed")
    if match.status is Status.WALKOVER:
        return _("Walkover")
    if match.status is Status.PLAYED and match.winner is None:
        return _("Drawn")
    return str(words.REASONS[match.reason]) if match.reason else ""
