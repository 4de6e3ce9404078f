"""Loads a tournament, in three queries whatever its size, and derives its draw."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, takewhile

from django.db.models import Prefetch

from arbiter.accounts.models import User
from arbiter.duels.models import Duel
from arbiter.tournaments.models import Bout, Entry, Member, Tournament
from arbiter.tournaments.pairing.derive import derive
from arbiter.tournaments.pairing.draw import Draw, Match, Status
from arbiter.tournaments.pairing.ledger import Departure, Ledger, Result, SwissRound
from arbiter.tournaments.selectors.titles import Titles
from rules.core.codec import load


@dataclass(frozen=True)
class Progress:
    tournament: Tournament
    entries: Mapping[int, Entry]  # by id, in the order of their seeds
    bouts: Sequence[Bout]  # all but those that were stopped
    forfeits: Sequence[Bout] = ()  # stopped, but not before their duel had a result

    @cached_property
    def ledger(self) -> Ledger:
        drawn = [entry for entry in self.entries.values() if entry.is_in_draw]
        gone = sorted((each for each in drawn if each.has_left), key=lambda e: e.left_in or 0)
        return Ledger(
            starters=tuple(entry.pk for entry in drawn if not entry.is_late),
            latecomers=tuple(entry.pk for entry in drawn if entry.is_late),
            results={meeting: _results(each) for meeting, each in self.bouts_by_meeting.items()},
            departures=tuple(
                Departure(each.pk, each.status == Entry.Status.DISQUALIFIED, each.had_qualified)
                for each in gone
            ),
            swiss_rounds=load(self.tournament.announced_rounds, tuple[SwissRound, ...]),
        )

    @cached_property
    def draw(self) -> Draw:
        return derive(self.tournament.plan, self.ledger) if self.ledger.starters else Draw()

    @cached_property
    def titles(self) -> Titles:
        return Titles(self.draw)

    @cached_property
    def bouts_by_meeting(self) -> Mapping[str, Sequence[Bout]]:
        found = defaultdict(list)
        for bout in self.bouts:
            found[bout.meeting].append(bout)
        return dict(found)

    @property
    def field(self) -> list[Entry]:
        """The entries that anyone may see: not those that wait for approval, or were declined."""
        return [entry for entry in self.entries.values() if entry.is_in_draw or entry.is_entered]

    @property
    def ranking(self) -> list[Entry]:
        is_over = self.tournament.status == Tournament.Status.OVER
        return [self.entries[entrant] for entrant in self.draw.ranking] if is_over else []

    @property
    def in_doubt(self) -> list[Bout]:
        is_in_play = self.tournament.is_in_play
        return [bout for bout in self.bouts if bout.is_in_doubt and is_in_play]

    @property
    def champion(self) -> Entry | None:
        return next(iter(self.ranking), None)

    def bouts_of(self, match: Match) -> Sequence[Bout]:
        return self.bouts_by_meeting.get(match.meeting or "", ())

    def entry_of(self, player: User | None) -> Entry | None:
        for entry in self.entries.values():
            if player and any(member.player_id == player.pk for member in entry.members.all()):
                return entry
        return None

    def bouts_set_aside_by(self, draw: Draw) -> list[Bout]:
        """The finished duels that have no place in a draw. A forfeit has one in its walkover."""
        matches = draw.by_meeting()

        def has_a_place(bout: Bout) -> bool:
            if (match := matches.get(bout.meeting)) is None:
                return False
            if bout.is_decided:
                return bout.number <= match.duels
            return match.status is Status.WALKOVER and bout.number == match.duels + 1

        finished = [*(bout for bout in self.bouts if bout.is_decided), *self.forfeits]
        return [bout for bout in finished if not has_a_place(bout)]

    def running_bouts_without_a_place_in(self, draw: Draw) -> list[Bout]:
        due = {
            (meeting, match.duels + 1)
            for meeting, match in draw.by_meeting().items()
            if not match.is_decided
        }
        return [b for b in self.bouts if b.is_running and (b.meeting, b.number) not in due]


def _results(bouts: Sequence[Bout]) -> tuple[Result, ...]:
    """A match's results up to its first open duel. Those after a reopened one wait for it."""
    winners = {bout.number: bout.winner_id for bout in bouts if bout.is_decided}
    return tuple(winners[number] for number in takewhile(winners.__contains__, count(1)))


def progress_of(tournament: Tournament) -> Progress:
    # Bouts first: without the lock, one may be added for an entry that is admitted meanwhile.
    stopped = Bout.Status.STOPPED
    bouts = list(tournament.bouts.exclude(status=stopped, duel__status=Duel.Status.CALLED_OFF))
    members = Prefetch("members", Member.objects.select_related("player").defer("sheet_data"))
    entries = {entry.pk: entry for entry in tournament.entries.prefetch_related(members)}
    for bout in bouts:
        bout.home, bout.away = entries[bout.home_id], entries[bout.away_id]
    forfeits = [bout for bout in bouts if bout.status == stopped]
    return Progress(tournament, entries, [b for b in bouts if b.status != stopped], forfeits)
