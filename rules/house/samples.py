"""The games and the finished duels that come with the site, and a sample duel of any game."""

import json
from functools import cache
from importlib.resources import files
from random import Random

from rules.core.codec import Json, dump
from rules.core.dice import Dice
from rules.core.rulings import Waivers
from rules.core.setup import Setup
from rules.house.coach import entrants
from rules.house.definition import write_definition
from rules.house.engine import turns
from rules.house.engine.fight import Fight
from rules.house.game import Game
from rules.house.orders import random_order, write_order

MAX_SAMPLE_STEPS = 60


@cache
def shipped(folder: str) -> tuple[Json, ...]:
    """The JSON files of `templates` or `examples`, in the order of their names."""
    found = sorted((files("rules.house") / folder).iterdir(), key=lambda file: file.name)
    return tuple(json.loads(f.read_bytes()) for f in found if f.name.endswith(".json"))


def sample_script(game: Game, seed: str) -> Json:
    """Two even fighters pick at random, to the end or for `MAX_SAMPLE_STEPS`."""
    seats, random, steps = tuple(entrants(game)), Random(seed), list[Json]()
    state = turns.start(game, Setup(seats), Dice(seed, 0)).state
    while state.asked and len(steps) < MAX_SAMPLE_STEPS:
        fight = Fight(state)
        orders = {seat: random_order(fight, fight.side(seat), random) for seat in state.asked}
        steps.append({"orders": {seat: write_order(order) for seat, order in orders.items()}})
        state = turns.advance(state, orders, Dice(seed, len(steps)), Waivers()).state
    return {
        "system": "house",
        "seed": seed,
        "definitions": [write_definition(game.definition)],
        "seats": dump(seats),
        "steps": steps,
    }
