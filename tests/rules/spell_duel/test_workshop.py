import re

import pytest

from rules.core.events import Part
from rules.core.playback import play
from rules.core.refusals import Refused
from rules.core.script import read_script
from tests.rules.spell_duel.duels import SYSTEM, Duel, cast, dice

WORKSHOP = SYSTEM.workshop
STOCK = {definition["name"]: definition for definition in WORKSHOP.stock()}
FROSTBITE = {
    "kind": "power",
    "name": "Frostbite",
    "school": "evocation",
    "cost": 3,
    "harm": "injures",
    "clauses": [{"do": "damage", "amount": 2, "sides": 8}, {"do": "rolls", "amount": -1}],
}

# What the sample must tell, where it is not simply the definition's name.
SHOWN_BY = {
    "Arcane Protection": "− 2 (Arcane Protection)",
    "Barrier": "a barrier of Hardness 10 stops it",
    "Blind": "Blind on Foe ends",
    "Deflection": "− 2 (Deflection)",
    "Dispel": "Practice Guard ends",
    "Healing": "healed of 1 Wound",
    "Protection": "against Toughness 7",
    "Relief": "no longer Vulnerable",
    "Smite": "+ 2 (Smite)",
    "Luck": "4 − 1 = 3 Bennies",
    "Great Luck": "5 − 1 = 4 Bennies",
    "Bad Luck": "2 − 1 = 1 Benny",
    "Young": "4 − 1 = 3 Bennies",
    "Young (Major)": "5 − 1 = 4 Bennies",
    "Concentration": "through round 13",
    "Tough as Nails": "0 becomes 4",
    "Tougher than Nails": "0 becomes 4",
}


@pytest.mark.parametrize("name", STOCK)
def test_a_stock_definition_survives_the_workshops_form_and_its_sample_shows_it_at_work(name):
    definition, kind = STOCK[name], STOCK[name]["kind"]
    form = WORKSHOP.form(kind, ())
    values = {f.name: f.initial for f in form.fields} | form.flatten(WORKSHOP.to_form(definition))
    entries = play(read_script(WORKSHOP.sample(definition, ()))).entries[1:]
    events = [event for entry in entries for event in entry.events if event.part is Part.EFFECT]
    told = " ".join(f"{event.text} {event.arithmetic}" for event in events)

    assert WORKSHOP.read(WORKSHOP.from_form(kind, form.nest(values)), ()) == definition
    assert SHOWN_BY.get(name, name) in told
    assert not re.search("has no|has nothing", told)


def test_a_power_is_described_from_its_data():
    assert WORKSHOP.describe(FROSTBITE) == [
        "Novice, Evocation, 3 Power Points.",
        "At one foe. 2d8 damage; −1 to trait rolls.",
        "It injures, so it must wait for round 3.",
    ]


def test_a_chronicles_own_power_is_played_like_any_other():
    duel = Duel(definitions=[FROSTBITE], ada={"powers": ["frostbite"]}).to_round_three()
    duel.turn(cast("Frostbite"), ada=dice(cast=5, damage=[7, 7]))

    assert duel["Bram"].wounds == 2
    assert "− 1 (Frostbite)" in duel.sum(cast("Bolt"))


def test_a_chronicle_corrects_a_stock_power_by_its_name():
    dearer = [STOCK["Protection"] | {"cost": 2}]
    duel = Duel(definitions=dearer).turn(cast("Protection"), ada=dice(cast=5))
    [entry] = [rule for rule in SYSTEM.rulebook(dearer)[-1].rules if rule.title == "Protection"]

    assert duel["Ada"].power_points == 18
    assert "2 Power Points" in entry.text


def test_a_power_can_leave_its_effect_to_the_storyteller():
    omen = FROSTBITE | {"harm": "none", "clauses": [{"do": "ask", "text": "What is seen?"}]}
    duel = Duel(definitions=[omen], ada={"powers": ["Frostbite"]})

    assert duel.turn(cast("Frostbite"), ada=dice(cast=5)).event("question").part is Part.QUESTION


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": " - "}, "needs a name"),
        ({"kind": "keyword"}, "not a kind"),
        ({"harm": "none"}, "injures or incapacitates"),
        ({"aim": "self"}, "aimed at a foe"),
        ({"resistance": "roll"}, "Name a trait"),
        ({"clauses": []}, "from 1 to 3"),
        ({"clauses": [{"do": "damage", "amount": 500}]}, "from 1 to 8"),
        ({"clauses": [{"do": "damage", "sides": 1}]}, "4, 6, 8, 10 or 12"),
        ({"clauses": [{"do": "explode"}]}, "clauses.0.do"),
    ],
)
def test_a_bad_power_is_refused_with_its_cause(change, cause):
    with pytest.raises(Refused, match=cause):
        WORKSHOP.read(FROSTBITE | change, ())


def test_a_correction_keeps_the_stock_powers_spelling():
    bolt = next(each for each in SYSTEM.workshop.stock() if each["name"] == "Bolt")

    assert SYSTEM.workshop.read(bolt | {"name": "bolt"}, ())["name"] == "Bolt"


def test_bolt_plus_is_a_second_power():
    plus = WORKSHOP.read(STOCK["Bolt"] | {"name": "Bolt+", "cost": 4}, ())
    duel = Duel(definitions=[plus], ada={"powers": ["bolt", "bolt+"]}).to_round_three()
    duel.turn(cast("BOLT+"), cast("Bolt"), ada=dice(cast=(7, 7), damage=[1] * 4))

    assert duel["Ada"].sheet.powers == ("Bolt", "Bolt+")
    assert duel["Ada"].power_points == 20 - 4 - 1


def test_an_edge_is_described_from_its_data_and_a_chronicle_can_correct_it():
    keener = STOCK["Quick"] | {"name": "quick", "benefits": [{"do": "redraw", "amount": 8}]}
    duel = Duel(definitions=[keener], ada={"edges": ["Quick"]}, deck=["AS", "KS", "8S", "2C", "9S"])

    assert WORKSHOP.describe(keener) == [
        "An Action Card of 8 or lower is replaced until a higher one comes."
    ]
    assert duel["Ada"].card == "9S"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"benefits": []}, "from 1 to 3"),
        ({"benefits": [{"do": "fly"}]}, "not an effect"),
        ({"benefits": [{"do": "bonus", "amount": 2}]}, "Name a kind of roll"),
        ({"benefits": [{"do": "ward", "amount": 0}]}, "would do nothing"),
        ({"benefits": [{"do": "ward"}, {"do": "ward"}]}, "the same thing"),
        ({"benefits": [{"do": "free_reroll", "roll": "soak"}]}, "never rolled again"),
        ({"replaces": ["quick"]}, "cannot replace itself"),
        ({"kind": "hindrance"}, "already listed among the Edges"),
    ],
)
def test_an_edge_that_could_not_play_as_it_says_is_refused(change, cause):
    with pytest.raises(Refused, match=cause):
        WORKSHOP.read(STOCK["Quick"] | change, ())
