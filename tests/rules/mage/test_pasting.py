import re

import pytest

from rules.core.refusals import Refused
from rules.mage import Mage

READER = Mage().reader
POST = """Ilse Varga
Gnosis 3
Arcana: Forces 3, Prime 2, Mind 1
Presence 2, Composure 3, Resolve 4
Intimidation 2
Mana 5
"""
SHEET = {
    "arcana": {"Forces": 3, "Prime": 2, "Mind": 1},
    **{"gnosis": 3, "presence": 2, "composure": 3, "resolve": 4, "intimidation": 2, "mana": 5},
}


def read(text):
    return READER.sheet(text, ())


def in_dots(full, empty="", around="{}"):
    return re.sub(r"\d", lambda n: around.format(full * int(n[0]) + empty * (5 - int(n[0]))), POST)


WAYS = {
    "numbers": POST,
    "dots": in_dots("●", "○"),
    "bullets in brackets": in_dots("•", around="({})"),
    "spaced dots": in_dots("● "),
    "asterisks": in_dots("*"),
    "letters": in_dots("o"),
    "crosses": in_dots("X", "O"),
    "one line": POST.replace("\n", "; ").replace("Ilse", "Name: Ilse"),
    "BBCode": re.sub(r"(\w+) (\d)", r"[b]\1:[/b] \2", POST),
    "Markdown": "# " + re.sub(r"(\w+) (\d)", r"**\1**: \2", POST),
    "a table": re.sub(r"(\w+) (\d)[, ]*", r"\n| \1 | \2 |", POST),
    "a title, a motto and empty rows": "Character Sheet\n" + POST.replace("\n", "\n“Burn.”\n\n", 1),
    "numbers first": POST.replace("Forces 3, Prime 2, Mind 1", "3 Forces, 2 prime, 1 MIND"),
    "a printed header": "Name: " + POST.replace("Varga", "Varga  Player: Jo  Path: Obrimos"),
    "short names": POST.replace("Presence", "Pre").replace("Composure", "Com"),
    "Mana per turn": POST.replace("Mana 5", "Mana/per turn: 5/3"),
    "ticked boxes": POST.replace("Mana 5", "Mana ☒☒☒☒☒☐☐"),
    "a specialty": POST.replace("Intimidation", "Intimidation (Veiled threats)"),
    "rotes": "Name: Ilse Varga\nRotes:\nForces 1, Life 2 (Time 3)\n" + POST,
}


@pytest.mark.parametrize("way", WAYS)
def test_a_sheet_reads_the_same_however_it_is_written(way):
    reading = read(WAYS[way])

    assert READER.recognises(WAYS[way])
    assert (reading.name, reading.data) == ("Ilse Varga", SHEET)
    assert reading.not_understood + reading.doubts == ()


def test_a_duel_starts_with_all_the_willpower_and_the_mana_that_is_left():
    reading = read(POST.replace("Mana 5", "Mana: 5/12, Willpower: 2/7"))

    assert (reading.data["mana"], reading.data["willpower"]) == (5, 7)
    assert reading.doubts == ("Mana is 5 of 12, so each duel starts with 5.",)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (POST + "Forces 4", "Forces is given as 3, which is kept, and as 4."),
        (POST.replace("Resolve 4", ""), "No Resolve was found, so it is 1."),
        (POST + "Spirt 2", "“Spirt” is not a trait. Did you mean Spirit?"),
        (POST + "Wits 3, Animal Ken 1", "The duel does not use Wits or Animal Ken."),
        (POST + "She spent a long time 3 doors down.", "The duel does not use"),
    ],
)
def test_nothing_is_guessed_or_dropped_in_silence(text, note):
    reading = read(text)

    assert reading.data["arcana"] == SHEET["arcana"]
    assert note in " ".join(reading.doubts + reading.not_understood)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("She is a mage.", "no Arcana"),
        ("Gnosis 2, Forces 3", "two Arcana"),
        (POST.replace("Forces 3", "Forces ●●●●●●"), "Forces runs from 0 to 5"),
    ],
)
def test_what_is_no_sheet_gets_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        read(text)


def test_a_row_of_boxes_counts_what_is_ticked_out_of_all():
    text = POST.replace("Forces 3", "Forces [X][x][X][ ][ ]") + "Willpower: [X] [X] [ ] [ ] [ ]"

    assert read(text).data == SHEET | {"willpower": 5}
