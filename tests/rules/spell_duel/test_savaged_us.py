import json

import pytest

from rules.core.refusals import Refused
from tests.rules.spell_duel.duels import SYSTEM
from tests.rules.spell_duel.exports import WIZARD, trait


def read(export, definitions=()):
    return SYSTEM.reader.sheet(json.dumps(export), definitions)


def notes(reading):
    return reading.not_understood + reading.doubts


def test_a_character_becomes_a_sheet():
    reading = read(WIZARD)

    assert reading.name == "Odile Marsh"
    assert reading.data == {
        "attributes": {
            "Agility": "d6-1",
            "Smarts": "d12+1",
            "Spirit": "d8",
            "Strength": "d4",
            "Vigor": "d6",
        },
        "skills": {"Athletics": "d4-1", "Spellcasting": "d10+1", "Boating": "d6"},
        "arcane_skill": "Spellcasting",
        "rank": "Seasoned",
        "power_points": 15,
        "powers": ["Bolt", "Boost Trait", "Lower Trait"],
        "toughness": 7,
        "bennies": 2,
        "trappings": ["Bolt: fire"],
        "edges": ["Arcane Background (Magic)", "Level Headed"],
    }


def test_whatever_is_not_carried_over_is_listed():
    for cause, note in zip(["Fly", "Puppet needs"], read(WIZARD).not_understood, strict=True):
        assert cause in note


def test_a_power_that_is_kept_is_never_listed_as_left_out():
    assert read(WIZARD).doubts == (
        "Boost/Lower Trait is kept. It costs 2 in the file, and 3 here.",
    )


def test_hindrances_and_weapons_are_kept_and_the_bennies_are_not_changed_twice():
    weapons = [
        {"name": "Knife", "damage": "Str+d4", "range": "Melee"},
        {"name": "Rifle (.44)", "damage": "2d8-1", "range": "24/48/96", "equipped": True},
        {"name": "Net", "damage": "Special"},
    ]
    flaws = [{"name": "Bad Luck (major)", "major": True}, {"name": "Thin Skinned", "major": True}]
    reading = read(WIZARD | {"weapons": weapons, "hindrances": flaws})
    facts = {fact.label: fact.value for fact in SYSTEM.describe_sheet(reading.data, ())}

    assert facts["Hindrances"] == "Bad Luck (major), Thin Skinned (major)"
    assert facts["Bennies"] == "2"
    assert facts["Weapons"] == (
        "Rifle (.44) (2d8-1, ranged, not bonded); Knife (Str+d4, melee, not bonded)"
    )
    assert "The weapon Net has no damage to roll." in reading.not_understood


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ({"powers": ["Barrier"]}, "no power that does harm"),
        ({"powers": ["Bolt"], "power_points": 0}, "too few Power Points"),
        ({"weapon": {"name": "Colt"}}, "terms that allow any weapon"),
    ],
)
def test_a_character_who_cannot_hurt_anyone_is_warned(sheet, cause):
    assert cause in SYSTEM.sheet_warnings(sheet, ())[0]
    assert not SYSTEM.sheet_warnings(sheet | {"weapon": {"bonded": True}}, ())


def test_a_chronicles_own_power_is_recognised():
    fly = {
        "name": "Fly",
        "school": "Transmutation",
        "cost": 3,
        "aim": "self",
        "clauses": [{"do": "deflect"}],
    }

    assert "Fly" in read(WIZARD, [fly]).data["powers"]


def test_a_bestiary_entry_has_no_rank_and_keeps_its_modifiers_apart():
    powers = [{"name": " and blast."}, {"name": "Sunlance (bolt)"}]
    beast = WIZARD | {
        "playerCharacter": False,
        "wildcard": False,
        "rankName": "Bestiary",
        "rank": 0,
        "parryTotal": None,
        "attributes": [*WIZARD["attributes"], trait("smarts", "d6 (A)")],
        "skills": [trait("Faith", "d12", 2)],
        "abs": [{"arcaneSkill": "", "powerPointsMax": 10, "powers": powers}],
    }
    sheet = read(beast).data

    assert (sheet["skills"], sheet["arcane_skill"]) == ({"Faith": "d12+2"}, "Faith")
    assert (sheet["powers"], sheet["rank"], sheet["extra"]) == (["Blast", "Bolt"], "Seasoned", True)
    assert sheet["attributes"]["Smarts"] == "d6"


@pytest.mark.parametrize(
    ("backgrounds", "note"),
    [
        ([], "no Arcane Background"),
        ([*WIZARD["abs"], {"name": "Gifted", "powers": [{"name": "Stun"}]}], "Gifted (Stun)"),
        ([WIZARD["abs"][0] | {"powerPointsMax": 0}], "uses no Power Points"),
        ([WIZARD["abs"][0] | {"arcaneSkill": "Boating"}], "Boating is entered as Spellcasting"),
    ],
)
def test_unusual_magic_is_read_with_a_note(backgrounds, note):
    assert note in " ".join(notes(read(WIZARD | {"abs": backgrounds})))


@pytest.mark.parametrize(
    "abilities",
    [
        {"Powers": "Bolt, burst, and protection. Power Points: 25"},
        {"Powers": "Bolt, burst and protection.", "Power Points": "25."},
        {"Powers": "Bolt, burst, protection. 25 Power Points."},
    ],
)
def test_a_bestiary_entry_may_list_its_powers_among_its_abilities(abilities):
    listed = [{"name": name, "description": text} for name, text in abilities.items()]
    sheet = read(WIZARD | {"playerCharacter": False, "abs": [], "abilities": listed}).data

    assert (sheet["powers"], sheet["power_points"]) == (["Bolt", "Burst", "Protection"], 25)


def knowing(power):
    return {"abs": [WIZARD["abs"][0] | {"powers": [{"name": "Bolt", **power}]}]}


@pytest.mark.parametrize(
    ("change", "note"),
    [
        ({"toughnessTotal": 64}, "Toughness: the file has 64, and the limit here is 50."),
        (
            {"attributes": [*WIZARD["attributes"], trait("strength", "—")]},
            "Strength has no die, so it is entered as d4.",
        ),
        (
            {"abilities": [{"name": "Magic"}, {"name": "Low Light Vision"}]},
            "Special abilities are not carried over: Low Light Vision.",
        ),
        (knowing({"skillModifier": -2}), "The −2 to cast Bolt is not carried over."),
        (
            knowing({"trappings": "a long description " * 4}),
            "The Trappings of Bolt are not a short list of words.",
        ),
    ],
)
def test_what_does_not_fit_a_sheet_is_noted_and_the_rest_is_read(change, note):
    reading = read(WIZARD | change)

    assert note in notes(reading)
    assert "Bolt" in reading.data["powers"]


def test_a_toughness_or_parry_of_0_was_not_worked_out_and_follows_the_traits():
    sheet = read(WIZARD | {"toughnessTotal": 0, "parryTotal": 0}).data

    assert not sheet.keys() & {"toughness", "parry"}


def test_a_list_of_one_character_is_that_character():
    assert read([WIZARD]) == read(WIZARD)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(WIZARD)[:200], "not valid JSON"),
        ("[]", "not a savaged.us character"),
        (json.dumps([WIZARD, WIZARD]), "2 characters"),
        ('{"system": "spell_duel", "seats": []}', "duel script"),
        ('{"system": {}, "items": []}', "Foundry"),
        ('{"attribute_assignments": {}}', "save or backup"),
        (json.dumps(WIZARD | {"attributes": WIZARD["attributes"][:4]}), "no die for Vigor"),
        (json.dumps(WIZARD | {"abs": [{"powers": 3}]}), "abs.0.powers"),
        (json.dumps(WIZARD | {"edges": [{}] * 501}), "more than 500"),
    ],
)
def test_a_wrong_or_damaged_file_gets_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        SYSTEM.reader.sheet(text, ())
