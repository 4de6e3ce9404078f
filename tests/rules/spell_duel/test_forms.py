import re
from pathlib import Path

import pytest

from rules.core.boards import Fact
from rules.core.refusals import Refused
from rules.core.rulings import Allow, Waivers
from tests.rules.spell_duel.duels import SYSTEM, TEAMS, WATCH, Duel, cast, dice

FEW = {"powers": ["Bolt", "Smite", "Barrier", "Puppet"], "power_points": 2}


def offered(duel, name, waivers=None):
    form = SYSTEM.order_form(duel.view(duel.asked[0]), waivers or Waivers())
    return [choice.value for field in form.fields if field.name == name for choice in field.choices]


def test_the_order_form_offers_only_what_is_legal_and_affordable():
    duel = Duel(ada=FEW)

    assert offered(duel, "actions.0.do") == [
        "cast:Smite",
        "cast:Barrier",
        "test",
        "watch",
        "disarm",
        "wait",
    ]
    assert offered(duel, "breach.do") == ["cast:Bolt", "attack", "outside_help", "wait"]
    assert "cast:Bolt" in offered(duel, "actions.0.do", Waivers((Allow("Ada", reason="Yes"),)))
    assert "cast:Bolt" in offered(duel.to_round_three(), "actions.0.do")
    assert offered(duel, "actions.0.on_raise") == []


def test_the_order_form_asks_for_a_target_only_when_there_is_a_choice():
    assert offered(Duel(), "actions.0.target") == []
    assert offered(Duel(teams=TEAMS), "actions.0.target") == ["Bram", "Dara"]
    assert offered(Duel(teams=TEAMS), "actions.0.friend") == ["Ada", "Cleo"]


@pytest.mark.parametrize(
    ("points", "answers"), [(2, ["Smite", "Barrier", "Puppet", "Bolt", "-"]), (1, ["-"])]
)
def test_the_watcher_is_offered_the_best_counter_first(points, answers):
    duel = Duel(ada=FEW | {"power_points": points}).turn(WATCH, ada=dice(occult=5))

    assert offered(duel.turn(cast("Smite")), "counter") == answers


def test_a_filled_form_spells_a_plain_order():
    filled = {
        "actions": [{"do": "cast:Smite", "friend": "Cleo"}, {"do": "wait"}],
        "bennies": {"soak": "always", "keep": 0},
        "breach": {"do": "wait"},
    }

    order = SYSTEM.order_from_form(Duel(teams=TEAMS).view("Ada"), filled)
    assert order == {"actions": [cast("Smite", target="Cleo")]}


def test_a_sheet_is_read_as_people_type_it_and_survives_its_form():
    typed = {
        "attributes": {"vigor": "D12 + 2", "SMARTS": "8"},
        "skills": {"weird science": "1d6", "Occult": "d4−1", "Taunt": " "},
        "arcane_skill": "weird  science",
        "powers": ["bolt", "BOLT", "", "boost/lower trait", "blast"],
        "trappings": ["bolt: Ice, sparks", "", "Steam"],
        "weapon": {"name": "rod", "damage": "STR + D6", "bonded": True},
        "familiar": {"name": "clockwork owl"},
    }
    sheet, form = SYSTEM.read_sheet(typed, ()), SYSTEM.sheet_form(())

    assert (sheet["attributes"]["Vigor"], sheet["rank"]) == (
        "d12+2",
        "Seasoned",
    )
    assert Fact("Toughness", "9", "B5") in SYSTEM.describe_sheet(sheet, ())
    assert sheet["skills"] == {"Weird Science": "d6", "Occult": "d4-1"}
    assert sheet["powers"] == ["Bolt", "Boost Trait", "Lower Trait", "Blast"]
    assert sheet["trappings"] == ["Bolt: ice", "Bolt: sparks", "steam"]
    assert SYSTEM.read_sheet(form.nest(form.flatten(sheet)), ()) == sheet
    assert "rod (Str+d6, melee, bonded)" in [f.value for f in SYSTEM.describe_sheet(sheet, ())]


@pytest.mark.parametrize(
    ("sheet", "field", "cause"),
    [
        ({"attributes": {"Vigor": "d7"}}, "attributes.Vigor", "not a trait die"),
        ({"attributes": {"Luck": "d6"}}, "attributes", "not an attribute"),
        ({"powers": ["Blot"]}, "powers", "Did you mean Bolt"),
        ({"powers": ["Blast"], "rank": "Novice"}, "powers", "needs Seasoned Rank"),
        ({"power_points": -1}, "power_points", "from 0 to 200"),
        ({"trappings": ["Bolt: fire"]}, "trappings", "not a power on this sheet"),
        ({"weapon": {"damage": "99d6"}}, "weapon.damage", "not damage"),
        ({"bennies": "lots"}, "bennies", "cannot be read"),
    ],
)
def test_a_bad_sheet_is_refused_beside_its_field(sheet, field, cause):
    with pytest.raises(Refused, match=cause) as refused:
        SYSTEM.read_sheet(sheet, ())

    assert refused.value.objections[0].field == field


def test_s1_the_terms_open_the_log_and_the_stakes_close_it():
    duel = Duel(terms={"stakes": "The chair", "to_the": "Death", "surroundings": {"water": 1}})
    terms = duel.event("terms").text

    assert all(part in terms for part in ("to the death", "The chair", "water +1"))
    assert "The chair" in duel.retire("Ada").event("stakes").text


@pytest.mark.parametrize("lines", [["water +1", "high wind -2"], ["Water: 1; High wind (− 2)", ""]])
def test_s1_surroundings_are_read_as_people_type_them(lines):
    options, form = SYSTEM.read_options({"surroundings": lines}), SYSTEM.options_form()

    assert options == {"surroundings": ["water +1", "high wind -2"]}
    assert SYSTEM.read_options(form.nest(form.flatten(options))) == options


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"surroundings": ["water"]}, "needs a Trapping and a modifier"),
        ({"surroundings": ["water 1", "Water 2"]}, "twice"),
        ({"safe_yard": True, "to_the": "death"}, "cannot be fought in a safe yard"),
        ({"after_third": "never"}, "again, open, judge"),
        ({"bouts": 0}, "from 1 to 20"),
    ],
)
def test_s1_terms_that_make_no_sense_are_refused(options, cause):
    with pytest.raises(Refused, match=cause):
        SYSTEM.read_options(options)


def test_every_numbered_ruling_is_in_the_name_of_a_test():
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    tested = {number.upper() for number in re.findall(r"def test_([sb]\d+)_", tests)}
    numbered = {rule.id for chapter in SYSTEM.rulebook(())[:-2] for rule in chapter.rules}

    assert tested == numbered


def test_a_sheet_may_give_a_die_as_a_number():
    sheet = SYSTEM.read_sheet({"attributes": {"Smarts": 8}, "skills": {"Occult": 10}}, ())

    assert (sheet["attributes"]["Smarts"], sheet["skills"]) == ("d8", {"Occult": "d10"})
