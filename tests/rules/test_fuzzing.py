"""Whatever a parser is given, it reads it or refuses it in its own words."""

import json
from collections import Counter
from random import Random

import pytest
from hypothesis import settings

from rules.core.codec import dump, load
from rules.core.playback import Playback, play
from rules.core.refusals import Refused
from rules.core.registry import find_system
from rules.core.script import ScriptStep, read_json, read_script
from rules.taom.notation import read_spell
from rules.taom.reading.definitions import read_library
from tests.rules.damage import damaged_json, damaged_text
from tests.rules.mage.test_pasting import WAYS as MAGE_SHEETS
from tests.rules.spell_duel.exports import WIZARD
from tests.rules.spell_duel.test_stat_block import WAYS as STAT_BLOCKS
from tests.rules.taom.table import TAOM, Table

GAMES = [find_system(name) for name in ("taom", "mage", "spell_duel")]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)

SPELLS = ["Frost Style: Lance(8%, Piercing, Dizzy 1, Bram)", "[b]Pane[/b](5% Clashing, 2% Speed)"]
SHEETS = [
    "Isolde\nWard % remaining: 18/25\nMana: 90%\nHandicap: 1.5\nKeywords: Dizzy X, Homing\n"
    "Special: Inventory: Ward Salve\nSpellbook: Jab(5%, Homing); Pane(4% Clashing)",
    "[quote=Izzy][b]Isolde[/b]\n[B]Ward:[/B] 18 / 25[br]Keywords:[list][*]dizzy x[/list][/quote]",
    "## **Isolde**\n| Ward | 18 |\n|---|---|\n| Pool | 1\\.5 |\n- **Special:** Ward Salve",
]
TURNS = [
    "Ada: Prepares Dizzy 1. [u]Casts Whirl(6%, Piercing, Dizzy 1) at Bram.[/u] Prepares to guard.",
    "React: Raises Pane(5% Clashing)\nRespond: moves closer. “Too slow!” [i]He tires.[/i]",
    "Drinks her mana draught. Readies herself to follow up with Gust(3%, X% Speed). Dispels.",
]


def fuzz(parse, samples, damage):
    """Counts how often the damaged samples were read and refused. Any other error fails."""
    tries, outcomes = 3 * settings().max_examples, Counter()
    for sample in samples:
        parse(sample)
    for seed in range(tries):
        random = Random(seed)
        given = damage(random.choice(samples), random)
        try:
            parse(given)
            outcomes["read"] += 1
        except Refused as refused:
            outcomes["refused"] += 1
            assert str(refused).strip(), given  # noqa: PT017
        except Exception as error:
            error.add_note(f"Seed {seed}: {given!r:.3000}")
            raise
    return outcomes


def random_script(game, seed):
    """Some steps of random orders, then a ruling of most kinds."""
    random, entrants = Random(seed), game.coach.ready_made[:2]
    script = {"system": game.id, "seed": seed, "seats": dump(entrants), "steps": []}
    playback = Playback.begin(read_script(script))
    while len(script["steps"]) < 3:
        state = playback.position.state
        views = {seat: game.view(state, seat) for seat in game.asked(state)}
        step = {"orders": {s: game.coach.random_order(view, random) for s, view in views.items()}}
        playback.play(load(step, ScriptStep))
        script["steps"].append(step)
    seat, bench = entrants[0].name, game.bench(game.view(playback.position.state, None))
    rulings = [
        {"do": "undo"},
        {"do": "adjust", "seat": seat, "number": bench.numbers[0].value, "amount": -1},
        {"do": "allow", "seat": seat},
        {"do": "declare", "winners": [seat]},
    ]
    script["steps"].append({"rulings": [each | {"reason": "So."} for each in rulings]})
    return json.loads(json.dumps(script))


def play_file(text):
    return play(read_script(read_json(text))).answer()


def test_spells():
    library = read_library(())
    outcomes = fuzz(lambda text: read_spell(text, library, ("Bram",)), SPELLS, damaged_text)

    assert set(outcomes) == {"read", "refused"}


def test_pasted_sheets():
    def parse(text):
        TAOM.describe_sheet(TAOM.reader.sheet(text, []).data, [])

    assert fuzz(parse, SHEETS, damaged_text)["read"]


def test_pasted_turns():
    sheet = {"keywords": ["Piercing", "Dizzy", "Speed"], "items": ["Mana Draught"]}
    view = Table("items", Ada=sheet).view()

    def parse(text):
        TAOM.order_to_form(view, TAOM.reader.turn(text, view).data)

    assert fuzz(parse, TURNS, damaged_text)["read"]


@pytest.mark.parametrize(("game", "posts"), [("mage", MAGE_SHEETS), ("spell_duel", STAT_BLOCKS)])
def test_sheets_from_posts(game, posts):
    reader = find_system(game).reader
    outcomes = fuzz(lambda text: reader.sheet(text, []), [*posts.values()], damaged_text)

    assert set(outcomes) == {"read", "refused"}


def test_sheets_from_savaged_us():
    reader = find_system("spell_duel").reader
    outcomes = fuzz(lambda data: reader.sheet(json.dumps(data), []), [WIZARD], damaged_json)

    assert set(outcomes) == {"read", "refused"}


@each_game
def test_sheets_as_json(game):
    def parse(sheet):
        game.describe_sheet(game.read_sheet(sheet, []), [])

    outcomes = fuzz(parse, [each.sheet for each in game.coach.ready_made], damaged_json)

    assert set(outcomes) == {"read", "refused"}


@each_game
def test_scripts(game):
    scripts = [random_script(game, seed) for seed in range(settings().max_examples // 20)]
    outcomes = fuzz(lambda data: play_file(json.dumps(data)), scripts, damaged_json)

    assert set(outcomes) == {"read", "refused"}


@pytest.mark.parametrize("game", [each for each in GAMES if each.workshop], ids=lambda g: g.id)
def test_definitions_in_the_scripts_that_try_them(game):
    def damage(script, random):
        return script | {"definitions": damaged_json(script["definitions"], random)}

    stock = game.workshop.stock()
    chosen = Random(0).sample(stock, min(len(stock), settings().max_examples // 20))
    scripts = json.loads(json.dumps([game.workshop.sample(each, []) for each in chosen]))
    outcomes = fuzz(lambda data: play_file(json.dumps(data)), scripts, damage)

    assert set(outcomes) == {"read", "refused"}


def test_the_text_of_a_script():
    outcomes = fuzz(play_file, [json.dumps(random_script(TAOM, 0))], damaged_text)

    assert set(outcomes) == {"read", "refused"}
