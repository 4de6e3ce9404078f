from django.template.loader import render_to_string

from tests.rules.taom.table import TAOM, Table, casts


def drawing_of(table):
    return TAOM.board(table.view(None)).drawing


def test_the_timeline_says_when_an_attacks_damage_and_effects_land():
    (attack,) = drawing_of(Table().play(Ada=casts("Bolt(8%)")))["attacks"]

    assert [step["marks"] for step in attack["track"]] == [[], [], ["hurts"], ["resolves"], [], []]
    assert (
        attack["when"] == "Its damage lands at the end of round 2, "
        "and its knockback and effects in the react of round 3."
    )


def test_a_defence_is_drawn_with_what_is_left_of_it():
    wall = {"react": {"do": "defend", "spell": "Wall(8% Clashing)"}}

    (defence,) = drawing_of(Table().play(Ada=casts("Bolt(5%)")).play(Bram=wall))["defences"]

    assert (defence["caster"]["name"], defence["strength"]) == ("Bram", "3")


def test_fighters_with_like_names_get_unlike_marks():
    grid = drawing_of(Table("grid", Adam={}, Ad={}))["grid"]

    assert len({each["mark"] for each in grid["fighters"]}) == 4


def test_a_spells_name_stays_text_on_the_board():
    board = TAOM.board(Table().play(Ada=casts("<b>Bolt(8%)")).view(None))

    assert "&lt;b&gt;Bolt(8%)" in render_to_string("systems/taom/board.html", {"board": board})


def test_a_crowd_off_the_grid_is_not_drawn_as_its_first_two():
    drawing = drawing_of(Table(Cleo={}))

    assert (drawing["range"], drawing["notes"]) == (None, ["Everyone is at mid range."])
