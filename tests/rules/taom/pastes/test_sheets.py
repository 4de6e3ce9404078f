import pytest

from rules.core.refusals import Refused
from rules.taom.pastes.markup import MAX_LENGTH
from tests.rules.taom.table import TAOM

PLAIN = """Isolde
Ward % remaining: 18/25
Mana % remaining: 100/100
Handicap: 1.5
Keywords: Dizzy X, Homing, Speed Mod
Special: Inventory: Ward Salve
"""
SHEET = {
    "keywords": ["Dizzy", "Homing", "Speed"],
    "pool": "1.5",
    "ward": 18,
    "items": ["Ward Salve"],
}


def read(text):
    return TAOM.reader.sheet(text, [])


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", " \r\n\r\n").replace(": ", ":\u00a0"),
        PLAIN.replace("1.5", "1,5").replace("Keywords", "AVAILABLE KEYWORDS").replace("X,", "X;"),
        "[quote=Izzy][center][b][color=#a0f]Isolde[/color][/b][/center][img]http://a.example/b.png[/img]\n"
        "[B]Ward:[/B] 18 / 25[br][b]Handicap[/b]: 1.5[hr][u]Keywords:[list][*]dizzy x[*]Homing"
        "[*]Speed Modifier[/list]Items: ward salve[/quote]",
        PLAIN.replace("1.5", "150%").replace("18/25", "18/25 (health)").replace("g,", "g, and"),
        PLAIN.replace("X, ", "X,\n").replace("g, ", "g & "),
        "[b:1a2b]Isolde[/b:1a2b]\n*Ward*: 18\n_Pool_: 150 %\nKeywords:\n1. Dizzy\n"
        "2) Homing / Speed\nItems: Ward Salve",
        "## **Isolde**\n| Ward | 18 |\n|---|---|\n| Pool | 1\\.5 |\n"
        "| Keywords | Dizzy, Homing, Speed |\n- **Special:** Ward Salve",
    ],
)
def test_a_sheet_reads_the_same_however_it_is_dressed(text):
    reading = read(text)

    assert (reading.name, reading.data, reading.not_understood) == ("Isolde", SHEET, ())
    assert TAOM.reader.recognises(text)


@pytest.mark.parametrize("text", ["Gnosis: 3\nMana: 5", '{\n"ward": 2,\n"mana": 5\n}', ""])
def test_another_games_sheet_is_not_recognised(text):
    assert not TAOM.reader.recognises(text)


@pytest.mark.parametrize(
    "heading",
    [
        "Isolde\n[i]“Winter keeps its promises.”[/i]",
        "[b]Isolde[/b]\nWinter keeps its promises",
        "Isolde\nDaughter of Frost",
        "~ Isolde ~\nThe Pale Lady\nAudentes Fortuna Iuvat",
        "“Cold comfort”\nIsolde",
        "TAoM Combat Sheet\nIsolde\nNever again.",
        "Isolde's Combat Sheet\nNever again.",
    ],
)
def test_a_motto_or_a_title_is_not_the_name(heading):
    reading = read(PLAIN.replace("Isolde", heading))

    assert (reading.name, reading.data) == ("Isolde", SHEET)


@pytest.mark.parametrize(
    "line", ["Spells: Rime [8%, Homing]", "Rime [8%, Homing]", "Rime 8% Homing"]
)
def test_a_saved_spell_may_have_other_brackets_or_none(line):
    assert read(PLAIN + line).data == SHEET | {"spellbook": ["Rime(8%, Homing)"]}


def test_an_item_may_be_counted():
    assert read("Items: Ward Salve x2").data == {"items": ["Ward Salve", "Ward Salve"]}


def test_a_handicap_below_one_belongs_on_the_other_sheet():
    reading = read("Pip\nHandicap: .8")

    assert reading.data == {}
    assert "1.25 times" in reading.not_understood[0]


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("Age: 16", "Age: 16"),
        ("Keywords: Peircing", "Piercing"),
        ("Special: Moon Locket", "no Moon Locket yet"),
        ("Pool: plenty", "No number"),
        ("Homing- It finds you anywhere.", "explanations of Homing"),
    ],
)
def test_what_is_left_out_is_reported(line, note):
    reading = read(PLAIN + line)

    assert reading.data == SHEET
    assert note in " ".join(reading.not_understood)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (PLAIN * 2, "one sheet at a time"),
        ("Hello!", "No combat sheet"),
        ("x" * (MAX_LENGTH + 1), "too long"),
    ],
    ids=["two", "none", "huge"],
)
def test_anything_but_one_sheet_is_refused(text, why):
    with pytest.raises(Refused, match=why):
        read(text)


def test_labels_may_share_a_line_and_a_listed_spell_may_be_described():
    text = "~Isolde~\nWard: 18/25 | Mana: 90%\nSpells:\n- Gust (5%) - a quick, cold puff"

    reading = TAOM.reader.sheet(text, ())

    assert reading.data == {"ward": 18, "mana": 90, "spellbook": ["Gust(5%)"]}
    assert [note[:30] for note in reading.not_understood] == ["“Gust (5%)” has a description,"]
