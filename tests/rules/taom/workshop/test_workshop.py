import pytest

from rules.core.playback import play
from rules.core.refusals import Refused
from rules.core.script import read_script
from rules.taom.definitions import rule_of
from rules.taom.workshop.amounts import from_words
from tests.rules.taom.table import TAOM, submitted

WORKSHOP = TAOM.workshop
each_stock_definition = pytest.mark.parametrize(
    "definition", WORKSHOP.stock(), ids=lambda each: f"{each['kind']} {each['name']}"
)


def through_the_form(definition):
    form = WORKSHOP.form(definition["kind"], [])
    filled = submitted(form, form.flatten(WORKSHOP.to_form(definition)))
    return WORKSHOP.read(WORKSHOP.from_form(definition["kind"], filled), [])


def stock(name):
    return next(each for each in WORKSHOP.stock() if each["name"] == name)


@each_stock_definition
def test_a_stock_definition_survives_the_form(definition):
    assert through_the_form(definition) == definition


def test_clauses_beyond_the_forms_room_are_kept():
    notes = [{"when": "hits", "then": [{"do": "note", "text": str(n)}]} for n in range(9)]
    definition = {"kind": "keyword", "name": "Chatty", "clauses": notes}

    assert through_the_form(definition) == definition


def test_a_definition_is_said_back_in_plain_words():
    assert WORKSHOP.describe(stock("Slayer")) == [
        "Slayer is a positive keyword, and takes a place on the sheet.",
        "X is a number from 1 to 3.",
        "When the spell hits, if the spell's strength is above 0: "
        "add X to the spell's extra damage, in the victim's terms.",
    ]


def test_a_refusal_points_at_a_field_of_the_form():
    clause = {"when": "hits", "then": [{"do": "give_status", "what": "Dizy"}]}

    with pytest.raises(Refused, match="Dizzy") as refused:
        WORKSHOP.read({"kind": "keyword", "name": "Spin", "clauses": [clause]}, [])

    assert refused.value.objections[0].field in {
        f.name for f in WORKSHOP.form("keyword", []).fields
    }


@pytest.mark.parametrize(
    "name",
    ["Shattering", "Slayer", "Boomerang", "Dizzy", "Magic Mushroom", "Vast Reserves", "Grudge"],
)
def test_the_sample_shows_the_definition_at_work(name):
    playback = play(read_script(WORKSHOP.sample(stock(name), [])))

    events = [event for entry in playback.entries for event in entry.events]
    assert any(event.rule == rule_of(name) or name in event.arithmetic for event in events)


def test_the_sample_of_a_limit_breaker_casts_it():
    answer = play(read_script(WORKSHOP.sample(stock("Last Stand"), []))).answer()

    assert answer["steps"][0]["seats"]["Wren"]["mana"] == str(100 - 16)


def on_a_hit(**parts):
    values = {"name": "Spin", "clauses.0.when": "hits"}
    values |= {f"clauses.0.{path.replace('_', '.', 2)}": value for path, value in parts.items()}
    filled = submitted(WORKSHOP.form("keyword", []), values)
    return WORKSHOP.read(WORKSHOP.from_form("keyword", filled), [])


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("half the strength", "strength / 2"),
        ("A quarter of the spell’s strength before the clash + 1", "strength_before / 4 + 1"),
        ("the target's ward - twice the caster's marks", "their_ward - marks * 2"),
        ("10% of the opponent's mana", "their_mana * 10 / 100"),
        ("the other spell's strength before the clash", "other_strength"),
        ("half the damage dealt", "damage / 2"),
        ("Half of the damage it deals", "damage / 2"),
        ("X rounds", "X"),
        ("2 * X + strength / 4", "2 * X + strength / 4"),
        ("8 / half the round", "8 / half round"),
    ],
)
def test_an_amount_may_be_written_in_words(typed, stored):
    assert from_words(typed) == stored


def test_a_stock_definition_opens_with_its_amounts_in_words():
    [clause] = WORKSHOP.to_form(stock("Shattering"))["clauses"]

    assert clause["then"][0]["amount"] == "a quarter of the spell's strength before the clash"


def test_a_keyword_gives_its_status_to_the_opponent_unless_told_otherwise():
    spin = on_a_hit(then_0_do="give_status", then_0_status="Dizzy")

    assert "give the opponent the status Dizzy" in WORKSHOP.describe(spin)[-1]


@pytest.mark.parametrize(
    ("parts", "field", "message"),
    [
        ({"then_0_amount": "X"}, "then.0.amount", "has no X"),
        ({"then_0_amount": "the roll"}, "then.0.amount", "No die"),
        ({"then_0_amount": "1", "if_0_that": "roll", "if_0_value": "6"}, "if.0.that", "No die"),
        ({"then_0_amount": "strenght"}, "then.0.amount", "Did you mean the spell's strength"),
    ],
)
def test_a_slip_is_named_beside_its_field(parts, field, message):
    with pytest.raises(Refused, match=message) as refused:
        on_a_hit(then_0_do="push", **parts)

    assert refused.value.objections[0].field == f"clauses.0.{field}"
