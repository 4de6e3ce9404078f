"""Any game that is accepted can be played, shown, weighed and stored, whatever its rules say."""

import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import settings

from rules.core.codec import dump, load
from rules.core.playback import play
from rules.core.refusals import Refused
from rules.core.script import read_script
from rules.house.building.compiling import read_game
from rules.house.definition import write_definition
from rules.house.samples import shipped
from rules.house.sheets import even_sheet
from rules.house.state import State
from tests.rules.damage import damaged_json
from tests.rules.house.table import HOUSE, TEMPLATES, Table, effect, outcome, pick

GAMES = settings().max_examples // 2


class Inventor:
    """Writes a game from first to last, using only what is known by then."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.numbers, self.flags = ["Size", "Health", "Mana", "round"], ["Dazed"]

    def maybe(self, make, chance=0.3):
        return make() if self.random.random() < chance else ""

    def number(self):
        choose = self.random.choice
        name = choose(["", "foe's ", "my "]) + choose(self.numbers)
        shapes = ["{}", "{} - 2", "{} / 3", "2", "0", "max({}, 1) * 0.5", "6 / {}", "-{}"]
        return choose(shapes).format(name)

    def dice(self):
        shapes = ["d6", "2d6kh1 + {}", "({} + 0)d4>=3", "d4!", "d({} + 1)", "{}", "2dF"]
        return self.random.choice(shapes).format(self.number())

    def condition(self):
        choose = self.random.choice
        tests = [
            f"{self.number()} {choose(['<', '>=', '=', '!='])} {self.number()}",
            choose(["", "not ", "foe's "]) + choose(self.flags),
        ]
        return choose([*tests, " and ".join(tests), " or ".join(tests)])

    def effects(self):
        choose, effects = self.random.choice, []
        for _ in range(self.random.randint(0, 3)):
            do = choose(["lose", "lose", "gain", "set", "give", "clear", "again"])
            what = "Dazed" if do in ("give", "clear") else choose(["Health", "Mana", "Size"])
            effects.append(effect(choose(["you", "foe"]), do, what, self.dice()))
        return effects

    def pick(self, name, stage):
        random = self.random
        moves = [
            {
                "name": f"{name}{letter}",
                "open_if": self.maybe(self.condition),
                "cost": self.maybe(self.number),
                "uses": self.maybe(self.number, 0.1),
                "wait": random.choice([0, 0, 2]),
            }
            for letter in "abc"
        ]
        return pick(
            name, *moves, stage=stage, spends="Mana", only_if=self.maybe(self.condition)
        ) | {
            "who": random.choice(["attacker", "defender", "both"]),
            "count": random.choice([1, 1, 2]),
            "is_optional": random.random() < 0.3,
            "no_repeat": random.random() < 0.3,
        }

    def game(self):
        random, picks, tables, rolls, outcomes = self.random, [], [], [], []
        for stage in range(1, random.randint(2, 4)):
            names = [f"P{stage}{n}" for n in range(random.randint(0, 2))]
            picks += [self.pick(name, stage) for name in names]
            self.numbers += names
            self.flags += [f"{when}{name}a" for name in names for when in ("", "last ")]
            if names and picks[-1]["who"] == "both":
                cells = {f"{names[-1]}a": {f"{names[-1]}b": f"Edge{stage}"}}
                tables.append({"rows": names[-1], "columns": names[-1], "cells": cells})
                self.flags.append(f"Edge{stage}")
            for name in (f"R{stage}{n}" for n in range(random.randint(0, 2))):
                roll = {"name": name, "dice": self.dice(), "only_if": self.maybe(self.condition)}
                self.numbers += [name, f"natural {name}"]
                roll |= {"again_if": self.maybe(self.condition, 0.2), "stage": stage}
                rolls.append(roll | {"who": random.choice(["attacker", "defender", "both"])})
            for name in (f"O{stage}{n}" for n in range(random.randint(0, 3))):
                more = {"stage": stage, "goes_on": random.random() < 0.3, "line": "{you}: {Mana}"}
                outcomes.append(
                    outcome(name, self.maybe(self.condition, 0.8), *self.effects(), **more)
                )
                self.flags.append(name)
        tie = random.choice(["draw", "higher", "play_on"])
        return {
            "name": "Invented",
            "turns": random.choice(["together", "alternate"]),
            "initiative": random.choice(["", "d4", "Size"]),
            "initiative_each_round": random.random() < 0.3,
            "stats": [{"name": "Size", "least": -1}],
            "gauges": [
                {"name": "Health", "start": "2d6 + Size", "below_zero": random.random() < 0.5},
                {"name": "Mana", "start": "Size", "most": random.choice(["", "6"])},
            ],
            "picks": picks,
            "tables": tables,
            "rolls": rolls,
            "outcomes": outcomes,
            "statuses": [{"name": "Dazed", "effects": self.effects()}],
            "endings": [
                {"kind": "zero", "tie": tie},
                {
                    "kind": random.choice(["win", "lose", "draw"]),
                    "when": f"round > 2 and ({self.condition()})",
                },
                {"kind": "rounds", "amount": "4"},
            ],
        }


def play_out(definition, random, most_steps):
    game = read_game(definition)
    assert read_game(json.loads(json.dumps(write_definition(game.definition)))) is game
    rules = [rule.id for chapter in HOUSE.rulebook([definition]) for rule in chapter.rules]
    assert len(rules) == len(set(rules))
    assert HOUSE.designer.outline(HOUSE.designer.read_draft(definition))
    table = Table(definition, Ada=even_sheet(game, random), Bram=even_sheet(game, random))
    coach = HOUSE.defined_by([definition]).coach
    while table.asked and len(table.playback.steps) < most_steps:
        orders = {}
        for seat in table.asked:
            view = table.view(seat)
            orders[seat] = coach.random_order(view, random).get("picks", {})
            assert table.appraise(seat, **orders[seat]).facts
            for order in [HOUSE.default_order(view), *coach.sensible_orders(view, random)]:
                assert not HOUSE.check(view, HOUSE.read_order(view, order)).refusals
            assert dump(table.form(seat)) is not None
        state = table.play(**orders).position.state
        assert load(json.loads(json.dumps(dump(state))), State) == state
        assert all(event.rule in rules for event in table.events)
        assert all(panel.gauges[0].maximum > 0 for panel in HOUSE.board(table.view()).panels)
        assert -1 <= coach.prospects(state, "Ada") <= 1
        assert HOUSE.bench(table.view(None)).numbers
    return table


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_random_game_plays_to_an_end_and_survives_json(seed):
    assert play_out(Inventor(seed).game(), Random(seed), 30).playback.outcome


def test_a_damaged_game_is_refused_or_plays():
    played = 0
    for seed in range(6 * GAMES):
        random = Random(seed)
        definition = damaged_json(random.choice(list(TEMPLATES.values())), random)
        with suppress(Refused):
            HOUSE.designer.outline(HOUSE.designer.read_draft(definition))
        try:
            read_game(definition)
        except Refused:
            continue
        play_out(definition, random, 2)
        played += 1

    assert 0 < played < 6 * GAMES


@pytest.mark.parametrize("script", shipped("examples"), ids=lambda script: script["title"])
def test_an_example_plays_to_its_end(script):
    winners = play(read_script(script)).outcome.winners

    assert list(winners) == script["expect"]["outcome"]["winners"]
