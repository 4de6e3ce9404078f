"""Seals, deadlines, rulings, undos, substitutes and departures, in any order.

Set `STATEFUL_SEEDS=50` to try more orders than the one for each case that runs as a rule.
"""

import os
from datetime import UTC, datetime
from random import Random
from types import SimpleNamespace

import pytest

from arbiter.chronicles.models import Role
from arbiter.clocks.models import Timing
from arbiter.duels.services.starting import arrange_duel, seat_for
from arbiter.tournaments.roster import Row
from arbiter.tournaments.services.importing import add_entrants
from arbiter.tournaments.services.starting import start_tournament
from rules.core.registry import find_system
from tests.arbiter.stateful import acts
from tests.arbiter.stateful.table import Table
from tests.arbiter.tournaments.holding import announce

SEEDS = range(int(os.environ.get("STATEFUL_SEEDS", "1")))
MIN_ACTS, MAX_ACTS = 40, 150
HOUSE = "house-00000000"

pytestmark = pytest.mark.slow


@pytest.fixture(params=SEEDS)
def table(request, chronicle, time_machine, monkeypatch, django_capture_on_commit_callbacks):
    random = Random(request.node.name)
    keys = SimpleNamespace(token_hex=lambda size: random.randbytes(size).hex())
    monkeypatch.setattr("arbiter.keys.secrets", keys)  # and so the dice
    monkeypatch.setattr("arbiter.live.receivers.push", lambda duel, steps: None)
    time_machine.move_to(datetime(2031, 5, 1, tzinfo=UTC), tick=False)
    chronicle.is_public = True
    chronicle.save()
    table = Table(chronicle, random, time_machine, django_capture_on_commit_callbacks)
    chronicle.paces.create(name="Daily", hours=24, is_usual=True)
    return table


def choose_pace(table):
    table.chronicle.paces.update(on_miss=table.random.choice(Timing.OnMiss.values))


def play(table, start):
    """Act until every act has been done. `start` makes new duels whenever none is running."""
    for number in range(MAX_ACTS):
        if number >= MIN_ACTS and acts.WEIGHTS.keys() <= table.done.keys():
            break
        duels = table.duels()
        running = [duel for duel in duels if duel.status == "running"]
        over = [duel for duel in duels if duel.status == "over"]
        if over and table.random.random() < (0.15 if running else 0.6):
            act = table.random.choice([acts.undo_step, acts.undo_ruling, acts.rule])
            table.do(act, table.random.choice(over))
        elif running:
            table.act_at_random(table.random.choice(running))
        else:
            choose_pace(table)
            assert table.do(start)
    assert table.done.keys() >= acts.WEIGHTS.keys()
    for duel in table.duels():
        table.end_alone(duel)


@pytest.mark.parametrize("system", ["taom", "mage", "spell_duel", HOUSE])
def test_duels_of_each_game(table, system):
    if system == HOUSE:
        templates = find_system("house").designer.templates()
        rules = next(each for each in templates if each["name"] == "Tavern Brawl")
        named = {"kind": rules["kind"], "name": rules["name"]}
        table.chronicle.definitions.create(system=HOUSE, approved=rules, **named)
    most = table.chronicle.game_of(system).most_seats

    def arrange(table, _):
        """Half of the time the owner fights, and the duel depends on a storyteller who may go."""
        table.newcomer(Role.STORYTELLER)
        first = table.random.choice([table.owner, None])
        players = [first, *[None] * table.random.randint(1, min(most, 3) - 1)]
        seats = [seat_for(table.character(system, player)) for player in players]
        holds = acts.release not in table.done or table.random.random() < 0.2
        arrange_duel(chronicle=table.chronicle, system=system, seats=seats, holds_for_review=holds)

    play(table, arrange)


@pytest.mark.parametrize("kind", ["single_elimination", "swiss"])
def test_duels_in_a_tournament(table, kind):
    def hold(table, _):
        name = f"Trials {next(table.numbers)}"
        tournament = announce(table.chronicle, name=name, system="mage", format=kind)
        sheets = [table.character("mage") for _ in range(4)]
        rows = [Row(index, sheet.name, seed=index + 1) for index, sheet in enumerate(sheets)]
        add_entrants(tournament=tournament, by=None, rows=rows)
        start_tournament(tournament=tournament, by=None)
        tournament.chronicle.duels.filter(bout__tournament=tournament).update(holds_for_review=True)

    play(table, hold)
