"""A duel that began under version 1 of the rules keeps them, so that its proof still holds."""

import pytest

from rules.core.codec import dump, load
from rules.core.dice import Dice
from rules.core.playback import play
from rules.core.rulings import Waivers
from rules.core.script import read_script
from rules.spell_duel.state import State
from tests.rules.spell_duel.duels import SHEET, SYSTEM, cast, dice

HEX = {
    "name": "Hex",
    "school": "Enchantment",
    "cost": 1,
    "resistance": "later",
    "resisted_by": "Spirit",
    "clauses": [{"do": "inflict", "status": "distracted"}],
}
SCRIPT = {
    "system": "spell_duel",
    "definitions": [HEX],
    "deck": ["2C", "3C", "AS", "KS"],
    "seats": [{"name": "Ada", "sheet": SHEET | {"powers": ["Hex"]}}, {"name": "Bram"}],
    "steps": [
        {"orders": {"Ada": {"actions": [cast("Hex")]}}, "rolls": {"Ada": dice(cast=5)}},
        {"orders": {"Bram": {"actions": []}}},
    ],
}


@pytest.mark.parametrize(
    ("proof", "is_rolled"),
    [({"rules_version": 1}, False), ({"rules_version": 2}, True), ({}, True)],
)
def test_a_script_is_played_by_the_version_of_its_proof(proof, is_rolled):
    rolls = play(read_script(SCRIPT | {"proof": proof})).entries[-1].rolls

    assert any(roll.purpose == "resist" for roll in rolls) == is_rolled
    assert SYSTEM.version == 2


def test_a_stored_duel_that_names_no_version_plays_on_by_the_first():
    stored = dump(play(read_script(SCRIPT | {"steps": []})).position.state)
    del stored["table"]["version"]
    state = load(stored, State)
    order = SYSTEM.read_order(SYSTEM.view(state, "Ada"), {"actions": [cast("Hex")]})

    after = SYSTEM.advance(
        state, {"Ada": order}, Dice("", 1, given={"Ada": dice(cast=5)}), Waivers()
    )

    assert [effect.power for effect in after.state.table["Bram"].effects] == [""]


def test_version_1_took_bolt_plus_for_bolt():
    script = SCRIPT | {"steps": [], "definitions": [HEX | {"name": "Bolt+"}]}
    script["seats"] = [{"name": name, "sheet": {"powers": ["Bolt"]}} for name in ("Ada", "Bram")]
    table = play(read_script(script | {"proof": {"rules_version": 1}})).position.state.table

    assert table.power("Bolt").school == "Enchantment"
