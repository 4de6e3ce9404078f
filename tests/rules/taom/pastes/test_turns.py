from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.refusals import Refused
from tests.rules.taom.table import TAOM, Table, casts

SHEET = {"keywords": ["Piercing", "Dizzy", "Speed", "Combo"], "items": ["Mana Draught"]}
LANCE = "Frost Style: Lance(8%, Piercing)"
WALL = {"react": {"do": "defend", "spell": "Pane(5% Clashing)"}}


def read(text, table=None):
    return TAOM.reader.turn(text, (table or Table("items", Ada=SHEET)).view())


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Ada: Casts Frost Style: Lance (8%,piercing).", casts(LANCE)),
        (f"[U]Ada casts [b]{LANCE}[/b]", casts(LANCE)),
        ("Casts [b]Frost Style: Lance[/b] [i](8%, Piercing)[/i].", casts(LANCE)),
        ("Casts *Frost Style: Lance*(8%,\r\nPiercing).", casts(LANCE)),
        (f"I cast [i]{LANCE}[/i]!", casts(LANCE)),
        (f"Raises Pane(5% Clashing, Instant).Fires {LANCE} . N/A", WALL | casts(LANCE)),
        (f"React:\r\nPane(5% Clashing)\r\nRespond: {LANCE}", WALL | casts(LANCE)),
        (
            "Prepares to give her spell dizzy 1. Uses Whirl(6%, Piercing, Dizzy 1).",
            {"react": {"do": "prepare", "keyword": "Dizzy"}}
            | casts("Whirl(6%, Piercing, Dizzy 1)"),
        ),
        (
            "Readies herself to follow up with Gust(3%, X% Speed).",
            {"anticipate": {"do": ["follow_up"], "spell": "Gust(3%, X% Speed)"}},
        ),
        (
            "Readies an extra defence, Pane(5% Clashing).",
            {"anticipate": {"do": ["fortify"], "spell": "Pane(5% Clashing)"}},
        ),
        ("Prepares to dominate and overpower.", {"anticipate": {"do": ["dominate", "overpower"]}}),
        ("Drinks her mana draught.", {"react": {"do": "item", "item": "Mana Draught"}}),
        ("Dispels whatever comes in the React(X%).", {"react": {"do": "dispel"}}),
        ("Dispels if I am hit. Hailstone makes contact.", {"dispel": "if_hit"}),
        (
            "Evades and moves closer. “Too slow. Again!” [i]He is tiring.[/i]",
            {
                "react": {"do": "evade"},
                "respond": {"move": "closer", "talk": "Too slow. Again!"},
                "think": "He is tiring.",
            },
        ),
    ],
)
def test_a_turn_in_forum_style_becomes_an_order(text, order):
    reading = read(text)

    assert (reading.data, reading.not_understood) == (order, ())


def test_last_rounds_plan_decides_the_slot():
    table = Table().play(Ada={"anticipate": {"do": "counter"}})

    assert read("Casts Jab(5%).", table).data == {"react": {"do": "counter", "spell": "Jab(5%)"}}


def test_a_target_may_follow_the_spell():
    reading = read("Casts Jab(5%) at Cleo and steps to C4.", Table("grid", Cleo={}))

    assert reading.data == {"respond": {"cast": "Jab(5%, Cleo)", "move": "C4"}}


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("She will not cast Jab(5%).", "will not"),
        ("Casts Jab(5%, Peircing).", "Piercing"),
        ("Casts Jab(9%).", "T3"),
        ("Evades. Raises Pane(5% Clashing).", "already taken"),
        ("Light pours from her hands.(8%)", "has no name"),
        ("Casts Jab(5%). Casts Hook(5%).", "Hook(5%)” was left out"),
    ],
)
def test_nothing_is_guessed_or_dropped_silently(text, note):
    assert note in " ".join(read(text).not_understood)


def test_a_spell_that_cannot_be_read_still_reaches_the_form():
    table = Table()

    filled = TAOM.order_to_form(table.view(), read("Casts Jab(5%, Peircing).", table).data)

    assert filled["respond"]["cast"] == "Jab(5%, Peircing)"


_PIECES = [
    *(
        "Casts ",
        "Prepares ",
        "dispels ",
        "waits ",
        "moves closer ",
        "Jab",
        "(5%",
        " Clashing",
        ")",
        "(",
    ),
    *(
        ". ",
        '"',
        "[u]",
        "[/i]",
        "React: ",
        "Keywords: ",
        "Ward: ",
        "1/0",
        " at Bram",
        "\n",
        ",",
        "&#0;",
    ),
]


@given(st.lists(st.sampled_from(_PIECES) | st.text(max_size=3), max_size=20).map("".join))
def test_any_text_is_read_or_refused(text):
    view = Table().view()
    with suppress(Refused):
        TAOM.order_to_form(view, TAOM.reader.turn(text, view).data)
    with suppress(Refused):
        sheet = TAOM.reader.sheet(text, []).data
        assert TAOM.read_sheet(sheet, []) == sheet


def test_a_turkish_capital_i_opens_no_italics():
    assert read("Casts Jab(5%). [İ]He tires.").data["respond"] == {"cast": "Jab(5%)"}
