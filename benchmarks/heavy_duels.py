"""Duels that are costly to simulate, for measuring a bot's answer beside a plain one."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from typing import Any

from rules.core.bots import Level, choose_order
from rules.core.codec import Json
from rules.core.referee import Referee
from rules.core.registry import find_system
from rules.core.setup import Entrant, Setup
from rules.core.system import AnySystem


@dataclass(frozen=True)
class Scenario:
    """A duel to play the first steps of."""

    name: str
    game: AnySystem
    setup: Setup
    opening: Json | None = None  # the first seat's first order, after which all give empty ones

    def views(self, steps: int) -> Iterator[tuple[str, Any]]:
        """The last seat that is asked at each step, and its view, while easy bots play."""
        game, referee, random = self.game, Referee(self.game, "benchmark"), Random(0)
        position = referee.start(self.setup).position
        for number in range(1, steps + 1):
            views = {seat: game.view(position.state, seat) for seat in referee.asked(position)}
            if not views:
                return
            yield list(views.items())[-1]
            orders: dict[str, Json] = {
                seat: {} if self.opening else choose_order(game, view, seat, Level.EASY, random)
                for seat, view in views.items()
            }
            if self.opening and number == 1:
                orders[self.setup.seats[0].name] = self.opening
            position = referee.step(position, orders, number).position


def plain() -> Scenario:
    return _ready_made("two ready-made TAoM fighters", 2, {})


def heavy() -> list[Scenario]:
    return [
        _ready_made("20 TAoM fighters on a grid", 20, {"extensions": ["grid"]}),
        _hydra(),
        _hoard(),
        _archmages(),
        _largest_house_game(),
    ]


def _ready_made(name: str, fighters: int, options: Json) -> Scenario:
    game = find_system("taom")
    assert game.coach
    entrants = enumerate(islice(cycle(game.coach.ready_made), fighters), start=1)
    seats = tuple(Entrant(f"Fighter {number}", each.sheet) for number, each in entrants)
    return Scenario(name, game, Setup(seats, options))


def _hydra() -> Scenario:
    heads = [{"do": "conjure", "text": "Head(0%, Hydra)"}] * 2
    hydra = {"kind": "keyword", "name": "Hydra", "clauses": [{"when": "hits", "then": heads}]}
    seats = tuple(Entrant(name, {"keywords": ["Hydra"]}) for name in ("Ada", "Bram"))
    return Scenario(
        "a keyword that conjures two spells with that keyword",
        find_system("taom"),
        Setup(seats, definitions=(hydra,)),
        opening={"respond": {"cast": "Bolt(5%, Hydra)"}},
    )


def _hoard() -> Scenario:
    """Each fighter has ten items of 20 clauses. Only a clause's last condition fails."""
    conditions = [{"that": "mana", "compare": "at_least", "value": "ward - 25"}] * 9
    conditions.append({"that": "round", "compare": "is", "value": "0"})
    clause = {"when": "always", "if": conditions, "then": [{"do": "trait", "what": "tireless"}]}
    items = tuple(
        {
            "kind": "item",
            "name": f"Charm {number}",
            "clauses": [clause] * (20 if number < 10 else 1),
        }
        for number in range(500)
    )
    sheet = {"items": [each["name"] for each in items[:10]]}
    seats = (Entrant("Ada", sheet), Entrant("Bram", sheet))
    name = "500 definitions, with 2,000 conditions on each fighter"
    return Scenario(name, find_system("taom"), Setup(seats, {"extensions": ["items"]}, items))


def _archmages() -> Scenario:
    game = find_system("spell_duel")
    assert game.coach
    assert game.workshop
    bolt = next(each for each in game.workshop.stock() if each["name"] == "Bolt")
    powers = tuple(bolt | {"name": f"Bolt {number}"} for number in range(80))
    sheet = game.coach.ready_made[0].sheet | {"powers": [each["name"] for each in powers]}
    seats = tuple(Entrant(f"Fighter {number}", sheet) for number in range(6))
    return Scenario("a spell duel of 6, with 80 powers each", game, Setup(seats, {}, powers))


def _largest_house_game() -> Scenario:
    """Four stages, each with 1,140 ways to answer, and 60 dice that are thrown again and again."""
    stages = range(1, 5)
    long_sum = " + ".join(["Life"] * 26)
    lose = {"do": "lose", "who": "foe", "what": "Life", "amount": "1"}
    definition = {
        "kind": "game",
        "name": "The largest game",
        "gauges": [{"name": "Life", "start": "900"}, {"name": "Coin", "start": "900"}],
        "picks": [
            {
                "name": f"Hand {letter}",
                "stage": stage,
                "count": 3,
                "spends": "Coin",
                "moves": [
                    {"name": f"{letter}{m} card", "cost": "1"} for m in "abcdefghijklmnopqrst"
                ],
            }
            for stage, letter in zip(stages, "WXYZ", strict=True)
        ],
        "rolls": [
            {"name": f"Throw {letter}", "stage": stage, "dice": "60d6", "again_if": "Life > 0"}
            for stage, letter in zip(stages, "WXYZ", strict=True)
        ],
        "outcomes": [
            {
                "name": f"Blow {letter}{each}",
                "stage": stage,
                "when": f"{long_sum} > Throw {letter}",
                "effects": [lose] * 6,
                "goes_on": True,
            }
            for stage, letter in zip(stages, "WXYZ", strict=True)
            for each in "abcdefghij"
        ],
        "endings": [{"kind": "zero", "gauge": "Life"}],
    }
    game = find_system("house").defined_by([definition])
    assert game.coach
    setup = Setup(tuple(game.coach.ready_made), definitions=(definition,))
    return Scenario("the largest house game", game, setup)
