"""Single and double elimination.

Slots are numbered back from the final. When a latecomer doubles the bracket, a round is added in
front and every other match keeps its name, and so its results.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from arbiter.tournaments.pairing.draw import Draw, LoserOf, Match, Side, Stage, Status, WinnerOf
from arbiter.tournaments.pairing.ledger import Entrant, Ledger, Reason
from arbiter.tournaments.pairing.plan import Plan
from arbiter.tournaments.pairing.scoring import decide_match

Line = Side | None  # None where a bracket has more lines than entrants


def single_elimination(plan: Plan, ledger: Ledger) -> Draw:
    return knockout([Side(entrant) for entrant in ledger.entrants], plan, ledger)


def knockout(seeds: Sequence[Side], plan: Plan, ledger: Ledger) -> Draw:
    bracket = _Bracket(plan, ledger)
    champion, fallen = bracket.play_down(seeds, final_best_of=plan.final_best_of)
    if plan.third_place and len(fallen) > 1:
        home, away = fallen[-2]
        third, fourth = bracket.play("third-place", Stage.THIRD_PLACE, len(fallen), home, away)
        fallen[-2:-1] = [[fourth], [third]]
    return bracket.draw(exits=[*fallen, [champion]])


def double_elimination(plan: Plan, ledger: Ledger) -> Draw:
    bracket = _Bracket(plan, ledger)
    unbeaten, fallen = bracket.play_down([Side(entrant) for entrant in ledger.entrants])
    survivors, exits = fallen[0], list[list[Line]]()
    for dropping in fallen[1:]:
        rounds = len(exits)
        survivors, out = bracket.play_round("losers", Stage.LOSERS, rounds + 1, survivors)
        lines = _crossed(dropping, survivors)
        survivors, out_too = bracket.play_round("drop", Stage.LOSERS, rounds + 2, lines)
        exits += [out, out_too]

    stage, best_of = Stage.GRAND_FINAL, plan.final_best_of
    champion, second = bracket.play("grand-final", stage, 1, unbeaten, survivors[0], best_of)
    final = bracket.matches[-1]
    if final.status is Status.PLAYED and final.winner == final.away.entrant:
        champion, second = bracket.play(
            "second-final", stage, 2, second, champion, best_of, Reason.SECOND_FINAL
        )
    return bracket.draw(exits=[*exits, [second], [champion]])


def seed_order(count: int) -> list[int]:
    """The seed, from 0, on each line of the bracket: 0 and 1 can meet only in the final."""
    order = [0]
    while len(order) < count:
        order = [seed for high in order for seed in (high, 2 * len(order) - 1 - high)]
    return order


def _crossed(dropping: Sequence[Line], survivors: Sequence[Line]) -> list[Line]:
    """The losers who drop into the lower bracket, in the order in which they are paired.

    Whoever drops meets a survivor from a far part of the bracket, which puts off rematches.
    """
    size = len(dropping)
    far = size - 1 if size.bit_length() % 2 else size // 2
    return [line for index in range(size) for line in (dropping[index], survivors[index ^ far])]


@dataclass(frozen=True, slots=True)
class _Bracket:
    plan: Plan
    ledger: Ledger
    matches: list[Match] = field(default_factory=list)

    def play_down(
        self, seeds: Sequence[Side], final_best_of: int | None = None
    ) -> tuple[Line, list[list[Line]]]:
        """The last one standing, and the losers of each round."""
        lines = [seeds[seed] if seed < len(seeds) else None for seed in seed_order(len(seeds))]
        fallen: list[list[Line]] = []
        while len(lines) > 1:
            best_of = final_best_of if len(lines) == 2 else None
            lines, losers = self.play_round("main", Stage.KNOCKOUT, len(fallen) + 1, lines, best_of)
            fallen.append(losers)
        return lines[0], fallen

    def play_round(
        self, name: str, stage: Stage, number: int, lines: list[Line], best_of: int | None = None
    ) -> tuple[list[Line], list[Line]]:
        outcomes = [
            self.play(f"{name}-{len(lines)}-{board}", stage, number, home, away, best_of)
            for board, (home, away) in enumerate(zip(lines[::2], lines[1::2], strict=True), 1)
        ]
        return [winner for winner, _ in outcomes], [loser for _, loser in outcomes]

    def play(
        self,
        slot: str,
        stage: Stage,
        number: int,
        home: Line,
        away: Line,
        best_of: int | None = None,
        reason: Reason | None = None,
    ) -> tuple[Line, Line]:
        """The winner and the loser, known or not."""
        if home and away:
            if {home.entrant, away.entrant} & set(self.ledger.latecomers) and not away.origin:
                reason = Reason.LATE_ENTRY
            match = Match(slot, stage, number, home, away, best_of=best_of or self.plan.best_of)
            match = decide_match(replace(match, reason=reason), self.plan, self.ledger)
            self.matches.append(match)
            return Side(match.winner, WinnerOf(slot)), Side(match.loser, LoserOf(slot))
        if home and stage is Stage.KNOCKOUT:
            bye = Match(slot, stage, number, home, Side(), reason=Reason.SEEDED_BYE)
            self.matches.append(replace(bye, status=Status.BYE, winner=home.entrant))
        return home or away, None

    def draw(self, *, exits: Sequence[Sequence[Line]]) -> Draw:
        """The finished bracket, with its ranking.

        The later the exit, the higher the place; within one round, the better seed.
        """
        ranking: list[Entrant] = []
        if all(match.is_decided for match in self.matches):
            for lines in reversed(exits):
                out = [line.entrant for line in lines if line and line.entrant is not None]
                ranking += sorted(out, key=self.ledger.entrants.index)
        return Draw(tuple(self.matches), ranking=tuple(ranking))
