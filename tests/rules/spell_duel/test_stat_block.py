import re

import pytest

from rules.core.refusals import Refused
from tests.rules.spell_duel.duels import SYSTEM

BLOCK = """Odile Marsh
Rank: Seasoned
Attributes: Agility d6, Smarts d12+1, Spirit d8, Strength d4, Vigor d6
Skills: Athletics d4, Common Knowledge d6, Occult d8, Spellcasting d10
Pace: 6; Parry: 2; Toughness: 7 (2)
Hindrances: Hesitant, Vow (Major, to the Marsh)
Edges: Arcane Background (Magic), Level Headed, Power Points
Gear: Dagger (Str+d4, Range 3/6/12), Bow (Range: 12/24/48, Damage: 2d6)
Powers: Bolt (fire), boost/lower trait, and Deflection. Power Points: 15
"""
SHEET = {
    "attributes": {
        "Agility": "d6",
        "Smarts": "d12+1",
        "Spirit": "d8",
        "Strength": "d4",
        "Vigor": "d6",
    },
    "skills": {"Athletics": "d4", "Common Knowledge": "d6", "Occult": "d8", "Spellcasting": "d10"},
    "rank": "Seasoned",
    "power_points": 15,
    "powers": ["Bolt", "Boost Trait", "Lower Trait", "Deflection"],
    "toughness": 7,
    "parry": 2,
    "trappings": ["Bolt: fire"],
    "weapon": {"name": "Dagger", "damage": "Str+d4"},
    "other_weapons": ["Bow (2d6, ranged)"],
    "edges": ["Arcane Background (Magic)", "Level Headed", "Power Points"],
    "hindrances": ["Hesitant", "Vow (Major, to the Marsh)"],
}


def read(text):
    return SYSTEM.reader.sheet(text, ())


def labels(before, after):
    return re.sub(r"^(\w+):", rf"{before}\1:{after}", BLOCK, flags=re.M)


WAYS = {
    "as printed": BLOCK,
    "on one line": BLOCK.replace("\n", "; "),
    "in BBCode": "[quote]" + labels("[b][color=#a00]", "[/color][/b]") + "[/quote]",
    "in Markdown": "## " + labels("- **", "**"),
    "in HTML": labels("<b>", "</b>").replace("\n", "<br>"),
    "under a title": "Character sheet\n\n" + BLOCK,
    "with a motto": BLOCK.replace("Marsh\n", "Marsh\n“The fen keeps what it takes.”\n", 1),
    "with empty rows and CRLF": BLOCK.replace("\n", "\r\n\r\n"),
    "wrapped": BLOCK.replace("Level Headed", "Level\nHeaded").replace("Common K", "Common\nK"),
    "as lists": re.sub(r"(?<=\d), (?=[A-Z]\w+( \w+)? d)|(?<=Edges:) |(?<=Headed), ", "\n• ", BLOCK),
    "abbreviated": BLOCK.replace("Agility d", "AGI: D").replace("Power Points: 15", "15 PP"),
    "without colons": BLOCK.replace("Parry:", "Parry").replace("Points:", "Points"),
    "with points in the label": BLOCK.replace("Powers:", "Powers (15 PP):").rpartition(".")[0],
    "in a sentence": BLOCK.replace(
        "Powers:", "Spells: She has 15 Power Points and knows these powers:"
    ).rpartition(".")[0],
    "in a table": re.sub(
        "Attributes.*",
        "|Agility|Smarts|Spirit|Strength|Vigor|\n|-|-|-|-|-|\n|d6|d12+1|d8|d4|d6|",
        BLOCK,
    ),
    "with the dice first": re.sub(r"(?<=[:,] )([A-Z][a-zK ]+) (d[\d+]+)", r"\2 \1", BLOCK),
    "with no label on its skills": BLOCK.replace("Skills: ", ""),
    "with linked attributes": BLOCK.replace("Occult d8", "Occult (Sma): d8"),
    "with its Edges explained": BLOCK.replace(
        " Arcane Background (Magic), Level Headed, ",
        "\nArcane Background (Magic)\nLevel Headed - draws two cards, and acts on the best one\n",
    ),
    "with the Rank by the name": BLOCK.replace("\nRank: Seasoned", " (Seasoned Wild Card)"),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_stat_block_reads_the_same_however_it_is_written(way):
    reading = read(WAYS[way])

    assert SYSTEM.reader.recognises(WAYS[way])
    assert (reading.name, reading.data) == ("Odile Marsh", SHEET)
    assert reading.not_understood + reading.doubts == ()


def test_a_capital_m_marks_a_major_hindrance():
    reading = read(BLOCK.replace("Hesitant", "Thin Skinned (M), Young (m)"))

    assert reading.data["hindrances"][:2] == ["Thin Skinned (Major)", "Young (Minor)"]


@pytest.mark.parametrize(
    ("added", "note"),
    [
        ("She steps into the yard and bows low to the judges.", "She steps into the yard"),
        ("Quirk: hums", "Quirk: hums"),
        ("Special Abilities:\n• Fearless: She is never afraid.", "not carried over: Fearless"),
        ("Armor: Leather jacket (+2)", "Leather jacket"),
        ("Spells: Fly", "Fly is not in this chronicle"),
    ],
)
def test_what_is_not_read_is_named_and_changes_nothing(added, note):
    reading = read(BLOCK + added)

    assert reading.data == SHEET
    assert note in " ".join(reading.not_understood)


def test_points_in_brackets_after_the_whole_list_are_the_pool():
    listed = BLOCK.replace(" (fire)", "").replace(". Power Points: 15", " (25 PP)")

    assert read(listed).data["power_points"] == 25


@pytest.mark.parametrize(
    "edges",
    [
        "Edges: Arcane Background: Magic; Elan; Luck",
        "Edges: Elan, Trademark Weapon: her staff, Luck",
        "Edges\n- Elan\n- Arcane Background: Magic\n- Luck",
    ],
)
def test_an_edge_with_a_colon_does_not_hide_its_neighbours(edges):
    reading = read(re.sub("Edges:.*", edges, BLOCK))

    assert {"Elan", "Luck"} < set(reading.data["edges"])


def test_a_misspelt_edge_is_questioned_and_an_unknown_one_is_not():
    reading = read(BLOCK.replace("Level Headed", "Channelling, Quirk, Brawny"))

    assert [doubt for doubt in reading.doubts if "as text" in doubt] == [
        "“Channelling” is kept as text, and is not played. Did you mean Channeling?"
    ]


def test_attributes_may_have_two_letters():
    short = "Ag d6, Sm d12+1, Sp d8, St d4, Vi d6"

    assert read(re.sub("Agility.*", short, BLOCK)).data == SHEET


def test_an_improved_edge_may_be_broken_across_two_lines():
    assert "Imp. Level Headed" in read(BLOCK.replace("Level ", "Imp. Level\n")).data["edges"]


def test_the_arcane_background_tells_the_arcane_skill():
    priest = BLOCK.replace("(Magic)", "(Miracles)").replace("Occult", "Faith")

    assert read(priest).data["arcane_skill"] == "Faith"


def test_a_staff_is_taken_to_cast_spells_and_the_reader_says_so():
    reading = read(BLOCK.replace("Bow (Range: 12/24/48, Damage: 2d6)", "Oak staff (Str+d4)"))

    assert reading.data["weapon"] == {"name": "Oak staff", "damage": "Str+d4", "bonded": True}
    assert "Oak staff is taken to cast spells" in reading.doubts[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("She is a wizard.", "no attributes"),
        (BLOCK.replace(", Vigor d6", ""), "no die for Vigor"),
        (BLOCK.replace("Vigor d6", "Vigor d7"), "no die for Vigor"),
        (BLOCK * 2, "one character"),
        (BLOCK + "la " * 10_000, "30,000 characters"),
        (BLOCK + "la\n" * 400, "400 lines"),
    ],
    ids=range(6),
)
def test_what_is_no_stat_block_gets_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        read(text)
