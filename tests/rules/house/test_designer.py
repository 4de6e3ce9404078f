import pytest

from rules.core.refusals import Refused
from tests.rules.house.table import HOUSE, TEMPLATES

DESIGNER = HOUSE.designer
STANCES, HITS = TEMPLATES["Three Stances"], TEMPLATES["Three Hits"]


def send(draft, page, typed=None):
    form = DESIGNER.page(draft, page).form
    values = {field.name: field.initial for field in form.fields}
    assert (typed or {}).keys() <= values.keys()
    return DESIGNER.change(draft, page, form.nest(values | (typed or {})))[0]


def items(draft):
    return {item.page: item for topic in DESIGNER.outline(draft) for item in topic.items}


@pytest.mark.parametrize("name", TEMPLATES)
def test_every_page_of_a_template_sent_back_as_it_came_keeps_the_rules(name):
    draft = DESIGNER.read_draft(TEMPLATES[name])
    for item in items(draft).values():
        for page in [item.page, *(link.value for link in item.links)]:
            assert HOUSE.rulebook([send(draft, page)]) == HOUSE.rulebook([draft]), page


def test_the_first_page_renames_things_in_every_rule():
    typed = {
        "stat_names": ["Might, Guard"],
        "gauges.0.name": " Hit  Points",
        "move_names.p0": ["- High", "- Feint", "- Low"],
    }

    draft = send(STANCES, "start", typed)

    assert DESIGNER.faults(draft) == []
    assert [roll["dice"] for roll in draft["rolls"]] == ["d12 + Might", "d12 + Guard"]
    assert draft["tables"][0]["cells"]["Low"] == {"High": "Edge"}
    assert (
        draft["endings"][0]["gauge"] == draft["outcomes"][0]["effects"][0]["what"] == "Hit Points"
    )


def test_renaming_leaves_longer_names_and_narration_alone():
    draft = send(HITS, "gauges-0", {"name": "Attack Power"})
    draft = send(draft, "outcomes-0", {"when": "attack > Attack Power", "line": "Attack {Attack}!"})

    (hit, _) = send(draft, "rolls-0", {"name": "Swing"})["outcomes"]

    assert (hit["when"], hit["line"]) == ("Swing > Attack Power", "Attack {Swing}!")


def test_a_draft_may_name_what_is_not_there_yet_and_says_so_where_it_can_be_mended():
    draft = send(HITS, "rolls-0", {"dice": "d20 + Might"})

    assert [fault.field for fault in DESIGNER.page(draft, "rolls-0").faults] == ["dice"]
    assert [fault.field for fault in DESIGNER.page(draft, "start").faults] == ["rolls.0.dice"]
    assert DESIGNER.faults(draft) == ["Attack: “might” is not a name that can be used here."]
    mended = send(draft, "stats-new", {"name": "Might"})
    assert items(mended)["rolls-0"].words == (
        "On your turn your Attack is one twenty-sided die plus your Might.",
    )


def test_a_name_that_would_spoil_formulas_is_refused():
    with pytest.raises(Refused, match="already means something") as refused:
        send(HITS, "rolls-0", {"name": "d20"})

    assert refused.value.objections[0].field == "name"


def test_a_file_cannot_give_a_game_a_name_of_two_lines():
    with pytest.raises(Refused, match="one line"):
        DESIGNER.read_draft(HITS | {"name": "Three\nHits"})


def test_a_ring_fills_a_table_and_a_move_that_goes_takes_its_cells_along():
    draft = send(HITS, "turns", {"turns": "together"})
    draft = send(draft, "picks-new", {"name": "Hand", "move_names": ["Rock", "Shears", "Paper"]})
    draft = send(draft, "tables-new", {"ring": "1"})
    assert draft["tables"][0]["cells"]["Paper"] == {"Rock": "Edge"}

    draft = send(draft, "picks-0", {"move_names": ["Rock", "Paper"]})

    assert (draft["tables"][0]["cells"], DESIGNER.faults(draft)) == (
        {"Paper": {"Rock": "Edge"}},
        [],
    )
    assert "tables" not in DESIGNER.remove(draft, "picks-0")


def test_a_status_is_made_by_giving_it_and_a_pick_without_moves_is_yes_or_no():
    typed = {"effects.1.doing": "foe give", "effects.1.status": "Dazed", "effects.1.rounds": "1"}

    draft = send(send(HITS, "outcomes-0", typed), "picks-new", {"name": "Push"})

    assert (draft["statuses"], DESIGNER.faults(draft)) == ([{"name": "Dazed"}], [])
    assert "you may pick Push" in items(draft)["picks-0"].words[0]


def test_levels_are_read_however_they_are_typed():
    typed = {"name": "Rank", "levels": ["Page: 5", "Level 2 = -1", "Knight (9)", "King", "7"]}

    levels = send(HITS, "stats-new", typed)["stats"][0]["levels"]

    assert [(level["name"], level["value"]) for level in levels] == [
        *[("Page", 5), ("Level 2", -1), ("Knight", 9), ("King", 4), ("7", 7)]
    ]


def test_a_new_outcome_goes_above_the_one_that_catches_every_case():
    def names(typed):
        return [each["name"] for each in send(HITS, "outcomes-new", typed)["outcomes"]]

    assert names({"name": "Tie", "when": "Attack = Defence"}) == ["Hit", "Tie", "Miss"]
    assert names({"name": "Later", "stage": "2"}) == ["Hit", "Miss", "Later"]


def test_outcomes_change_places_and_a_page_that_is_not_there_is_none():
    assert DESIGNER.move_up(HITS, "outcomes-1")["outcomes"][0]["name"] == "Miss"
    assert [DESIGNER.page(HITS, page) for page in ("rolls-2", "tables-new", "x")] == [None] * 3
    with pytest.raises(Refused):
        DESIGNER.remove(HITS, "rolls-new")


@pytest.mark.parametrize(
    ("grid", "legend"),
    [
        (
            "Our table\n  PR FE BR\nPress  0 A b\nfeint: a 0 b\n\nBrace b b 0",
            ["A = Edge", "a: Nick"],
        ),
        ("\tBrace\tFeint\tPress\nPress\t\tEdge\t\nFeint\t-\t\tNick\nBrace", []),
        ('"Press","","Edge",""\n"Feint","Nick"\n"Brace",,,,', []),
        ("| | Press | Feint | Brace |\n|-|-|-|-|\n|Press||Edge||\n|Feint|Nick|||\n|Brace||||", []),
    ],
)
def test_a_table_is_pasted_as_its_forum_or_spreadsheet_has_it(grid, legend):
    draft = send(STANCES, "tables-0", {"grid": grid, "legend": legend})

    assert draft["tables"][0]["cells"] == {"Press": {"Feint": "Edge"}, "Feint": {"Press": "Nick"}}
    assert items(draft)["tables-0"].words[-1].startswith("Nick does nothing yet.")


def test_a_pasted_row_with_a_cell_missing_is_named():
    with pytest.raises(Refused, match="“Feint 0 0” is not a move followed by 3 cells"):
        send(STANCES, "tables-0", {"grid": "Press 0 A 0\nFeint 0 0\nBrace A 0 0"})
