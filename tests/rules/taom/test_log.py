"""What the log and the forms say is so."""

import re

import pytest

from rules.taom.tutorial import TUTORIAL
from tests.rules.taom.duels import Duel, cast, define, do, knowing, react, when
from tests.rules.taom.table import TAOM, Table


def test_a_sum_past_a_limit_is_true():
    duel = Duel(Bram={"ward": 3}).play(Ada=cast("Bolt(8%)")).play()

    assert duel.told("ward")[0].arithmetic == "3 − 8 = −5, held at 0"


def test_a_ruling_says_what_was_really_gained():
    duel = Duel(Ada={"ward": 24, "mana": 98})

    duel.rule("adjust", seat="Ada", number="ward", amount=5)
    duel.rule("adjust", seat="Ada", number="mana", amount=5)

    [ward], [mana] = duel.told("ward"), duel.told("adjusted")
    assert (ward.text, ward.arithmetic) == (
        "Ada gains 1 by ruling: ward 25.",
        "24 + 5 = 29, held at 25",
    )
    assert mana.arithmetic == "98 + 5 = 103, held at 100"


def test_an_item_says_what_was_really_gained():
    duel = Duel("items", Ada={"ward": 24, "mana": 96, "items": ["Ward Salve", "Mana Draught"]})

    duel.play(Ada=react("item", item="Ward Salve")).play(Ada=react("item", item="Mana Draught"))

    assert "mends 1 of" in duel.told("ward")[0].text
    assert duel.told("mana")[0].arithmetic == "96 + 10 (Mana Draught) = 106, held at 100"


def test_a_clause_that_empties_a_spell_shows_a_true_sum():
    fading = define(
        "keyword", "Fading", when("cast", do("change", "strength", "9", how="subtract"))
    )
    duel = Duel(definitions=[fading], Ada=knowing("Fading")).play(Ada=cast("Bolt(8%, Fading)"))

    assert duel.told("changed")[0].arithmetic == "8 − 9 = −1, held at 0"


@pytest.mark.parametrize("spell", ["Hook(5%)", "Hook(5%, Fickle calm)"])
def test_t20_a_named_dispel_at_a_spell_that_failed_says_so(spell):
    duel = Duel(Ada=knowing("Balance Snaring"))
    duel.play(Ada=cast("Trip(5%, Balance Snaring 3)")).play(Bram=cast(spell))

    [refusal] = duel.appraise("Ada", {"dispel": "hook"}).refusals

    assert str(refusal) == "Hook failed, so there is nothing to dispel. (T20)"
    assert "No enemy cast" in duel.play().appraise("Ada", {"dispel": "Hook"}).refusals[0].message


def test_a_conceders_attack_in_flight_gets_a_line():
    duel = Duel(Ada={}, Bram={}, Cleo={}, teams={"Ada": "Red", "Cleo": "Red"})
    duel.play(Ada=cast("Bolt(8%)"))

    [event] = duel.system.retire(duel.state, "Ada").events

    assert event.text == "Ada's Bolt vanishes before it lands, since Ada has left the fight."


def test_a_hidden_conceders_attack_stays_hidden():
    teams = {"Ada": "Red", "Cleo": "Red"}
    duel = Duel(Ada=knowing("Sensory Impairment"), Bram={}, Cleo={}, teams=teams)
    duel.play(Ada=cast("Smoke(5%, Sensory Impairment 2)")).play().play(Ada=cast("Heron(8%)"))

    assert not duel.system.retire(duel.state, "Ada").events


@pytest.mark.parametrize(
    ("sheet", "example"),
    [(TUTORIAL.pupil.sheet, "Blade Bolt(8%, Piercing)"), ({}, "Blade Bolt(8%)")],
)
def test_the_forms_own_example_can_be_cast(sheet, example):
    table = Table(Ada=sheet)
    assert example in table.field("respond.cast").help

    order = table.fill({"respond.cast": example})

    assert TUTORIAL.lessons[0].is_done_by(order)
    assert table.play(Ada=order).fighter("Ada").mana == 92


def test_a_newcomer_meets_none_of_the_authors_terms_in_play():
    table = Table(Ada=knowing("Shattering", "Speed", "Balance Snaring", "Thoughtless"))
    shown = []
    for order in (
        cast("Bolt(8%, Shattering)"),
        cast("Jab(3%, 5% Speed)") | {"dispel": "if_hit"},
        {},
    ):
        facts = TAOM.preview(table.view(), TAOM.read_order(table.view(), order))
        shown += [facts, table.form(), TAOM.board(table.view()).in_play]
        table.play(Ada=order, Bram=cast("Hook(5%)"))
    shown += [(event.text, event.when) for event in table.events]

    assert not re.findall(r"(?i)intermediate|\bcop(?:es?|ing)\b|\bhurts|\bresol[vu]\w+", str(shown))
