"""Bots try a game: for its length, its draws, a seat or a move that is too good, and dead ends.

The work is counted, not timed, so a game always gets the same report.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import median

from rules.core.designers import Finding
from rules.core.dice import Dice
from rules.core.rulings import Waivers
from rules.core.setup import Entrant, Setup
from rules.core.trials import wilson
from rules.core.wording import count, listing, percent
from rules.house.coach import NAMES
from rules.house.engine import turns
from rules.house.engine.fight import Fight
from rules.house.game import MAX_TURNS, ROUNDS_RULE, Game, Move
from rules.house.orders import random_order
from rules.house.sheets import even_sheet
from rules.house.work import order_work, step_work

MAX_WORK = 16_000  # about as many steps of a small game
MAX_DUELS = 400  # of bots that pick at random
DUELS_A_MATCH = 40  # of a bot that sticks to one move
LONG = 40  # rounds
MANY_DRAWS = 0.25


@dataclass
class _Played:
    """The result of one duel between bots.

    `winner` is a seat's index. `opener` is the seat that took the first turn.
    """

    winner: int | None
    opener: int
    rounds: int
    is_endless: bool


@dataclass
class _Bots:
    game: Game
    work: float
    between_steps: Callable[[], None]
    random: Random = field(default_factory=lambda: Random(0))
    stuck: dict[str, int] = field(default_factory=dict)  # a pick, and the earliest such round
    seen: Counter[str] = field(default_factory=Counter)  # by rule

    def play(self, stats: dict[str, object], favourites: Sequence[Move | None]) -> _Played:
        seats = tuple(Entrant(name, {"stats": stats}) for name in NAMES)
        seed = str(self.random.getrandbits(64))
        state = turns.start(self.game, Setup(seats), Dice(seed, 0)).state
        opener = state.attacker
        while not state.outcome and self.work > -MAX_WORK / 10:
            self.between_steps()
            fight, dice = Fight(state), Dice(seed, state.steps + 1)
            orders = {
                side.name: random_order(fight, side, self.random, favourite)
                for side, favourite in zip(fight.sides, favourites, strict=True)
                if side.name in state.asked
            }
            step = turns.advance(state, orders, dice, Waivers())
            for event in step.events:
                self.seen[event.rule] += 1
                if event.kind == "no_move":
                    name = event.numbers["pick"]
                    self.stuck[name] = min(fight.round, self.stuck.get(name, MAX_TURNS))
            self.work -= len(orders) * order_work(fight.stage)
            self.work -= step_work(self.game, events=len(step.events), dice=len(dice.rolls))
            state = step.state
        winners = state.outcome.winners if state.outcome else ()
        rounds = (state.turn - 2) // self.game.turns_a_round + 1
        is_endless = not state.outcome or state.ending == ROUNDS_RULE
        return _Played(NAMES.index(winners[0]) if winners else None, opener, rounds, is_endless)

    def match(self, move: Move, against: Move | None) -> tuple[int, int]:
        """The duels that a bot which sticks to the move wins, and how many were played."""
        wins = played = 0
        while played < DUELS_A_MATCH and self.work > 0:
            if played >= 8 and wins <= played / 2:
                break  # it is plainly not the move that always wins
            seat = played % 2
            favourites = (against, move) if seat else (move, against)
            wins += self.play(even_sheet(self.game), favourites).winner == seat
            played += 1
        return wins, played


def try_game(
    game: Game, effort: float = 1.0, between_steps: Callable[[], None] = lambda: None
) -> list[Finding]:
    """What bots find by playing the game.

    With less than full effort it looks only for dead ends, and leaves the moves untried.
    """
    bots, duels = _Bots(game, MAX_WORK * effort / 2, between_steps), list[_Played]()
    while bots.work > 0 and len(duels) < MAX_DUELS * effort:
        # Both have one sheet, so any advantage is the seat's. Most sheets are made at random.
        stats = even_sheet(game, bots.random if len(duels) % 4 else None)
        duels.append(bots.play(stats, (None, None)))
    findings = list(_dead_ends(bots, duels))
    finished = [duel for duel in duels if not duel.is_endless]
    if effort < 1 or not finished:
        return findings
    findings += [_length(finished), _draws(finished), *_seats(game, finished), *_unseen(bots)]
    bots.work += MAX_WORK / 2
    return [*findings, *_moves(bots)]


def _dead_ends(bots: _Bots, duels: Sequence[_Played]) -> Iterator[Finding]:
    if endless := sum(duel.is_endless for duel in duels):
        text = f"{endless} of {count(len(duels), 'duel')} between bots never came to an end."
        yield Finding("It may never end", f"{text} Add an ending after some round.", is_fault=True)
    for pick, earliest in bots.stuck.items():
        text = f"A fighter had no move open for {pick}, as early as round {earliest}."
        yield Finding("No move to make", f"{text} Add one that is always open.", is_fault=True)


def _length(duels: Sequence[_Played]) -> Finding:
    rounds = sorted(duel.rounds for duel in duels)
    usual, tenth = round(median(rounds)), len(rounds) // 10
    text = (
        f"A duel usually lasts {count(usual, 'round')}. Of {count(len(rounds), 'duel')} with "
        f"random picks, four in five lasted {rounds[tenth]} to {rounds[-tenth - 1]}."
    )
    return Finding("Length", text + " That is a lot of posts." * (usual > LONG), usual > LONG)


def _draws(duels: Sequence[_Played]) -> Finding:
    share = sum(duel.winner is None for duel in duels) / len(duels)
    return Finding("Draws", f"{percent(share)} of the duels were drawn.", share > MANY_DRAWS)


def _seats(game: Game, duels: Sequence[_Played]) -> Iterator[Finding]:
    if not (decided := [duel for duel in duels if duel.winner is not None]):
        return
    rate = wilson(sum(duel.winner == duel.opener for duel in decided), len(decided))
    who = "Whoever went first" if game.alternates else "The first seat"
    text = f"{who} won {percent(rate.share)} of the decided duels."
    if not game.alternates:
        yield Finding("First seat", f"{text} Both act at once, so neither seat is favoured.")
    elif rate.low <= 0.5 <= rate.high:
        yield Finding("First seat", f"{text} Luck alone could explain that.")
    else:
        advice = "That is more than luck would explain. Letting both act at once removes it."
        yield Finding("First seat", f"{text} {advice}", is_fault=True)


def _unseen(bots: _Bots) -> Iterator[Finding]:
    if unseen := [each.name for each in bots.game.outcomes if not bots.seen[each.rule]]:
        text = f"These never came about: {listing(unseen)}. An earlier outcome may be in the way."
        yield Finding("Outcomes", text, is_fault=True)


def _moves(bots: _Bots) -> Iterator[Finding]:
    """What bots find about single moves.

    A move always wins if sticking to it beats random picks and sticking to any other.
    """
    picks = [pick for pick in bots.game.picks if len(pick.moves) > pick.count]
    best = []
    for pick in picks:
        for move in (move for move in pick.moves if bots.seen[move.rule] or pick.count > 1):
            wins = played = 0
            for rival in [None, *(other for other in pick.moves if other is not move)]:
                won, duels = bots.match(move, rival)
                wins, played = wins + won, played + duels
                if wilson(won, duels).low <= 0.5:
                    break
            else:
                text = f"A bot that picks {move.name} for {pick.name} whenever it can beat every"
                best.append(f"{text} other way of picking, and won {percent(wins / played)}.")
    for text in best:
        yield Finding("A move that always wins", text, is_fault=True)
    if picks and not best:
        text = "No one move, picked whenever it is open, beat all the others."
        cut_short = " The duels are long, so not every move was tried." * (bots.work <= 0)
        yield Finding("Moves", text + cut_short)
