import pytest

from rules.core.refusals import Refused
from tests.rules.freeform.table import Table

RUBRIC = ["Story 10 x3", "Tactics 10"]
SCORES = {"Ada": {"Story": 8, "Tactics": 2}, "Bram": {"Story": 5, "Tactics": 9}}


def test_a_panels_plain_ballots_are_added():
    table = Table.written()

    assert table.count("Ada", "bram", "Bram")[-1] == "Bram wins on ballots, 2 to 1."


def test_weights_can_turn_a_rubric():
    told = Table.written(rubric=RUBRIC).count(ballots=[{"judge": "Cy", "scores": SCORES}])

    assert told[-1] == f"Ada wins on points, {8 * 3 + 2} to {5 * 3 + 9}."


@pytest.mark.parametrize(
    ("ballots", "refusal"),
    [
        ([{"judge": "Cy", "scores": {"Ada": SCORES["Ada"]}}], "Bram needs a score"),
        ([{"judge": "Cy", "scores": SCORES | {"Ada": {"Style": 1}}}], "has no “Style”"),
        ([{"judge": "Cy", "winner": "Ada"}], "name no winner"),
        ([{"scores": SCORES}], "name of its judge"),
        ([{"judge": name, "scores": SCORES} for name in ("Cy", "cy")], "already judged"),
    ],
)
def test_a_faulty_ballot_is_refused(ballots, refusal):
    with pytest.raises(Refused, match=refusal):
        Table.written(rubric=RUBRIC).count(ballots=ballots)


def test_no_ballots_are_counted_before_the_last_post():
    with pytest.raises(Refused, match="not with its judges"):
        Table().count("Ada")


def test_a_second_tie_goes_to_the_coin():
    table = Table.written()
    table.count("Ada", "Bram")
    table.post(Ada={}, Bram={})

    assert table.count("")[-1] == f"It is a tie, and the coin falls for {table.winners[0]}."


def test_the_coin_falls_both_ways_and_no_view_shows_it():
    tables = [Table.written(ties="coin", seed=seed) for seed in range(8)]
    assert all(each.view("Ada") == tables[0].view("Ada") for each in tables)

    for table in tables:
        table.count("")

    assert {table.winners[0] for table in tables} == {"Ada", "Bram"}


@pytest.mark.parametrize(
    ("vote", "ballots", "winners"),
    [
        ("breaks_ties", [""], ["Bram"]),
        ("breaks_ties", ["Ada"], ["Ada"]),
        ("shown", [""], []),
        ("shown", [], ["Bram"]),
    ],
)
def test_what_the_members_vote_decides(vote, ballots, winners):
    table = Table.written(vote=vote, ties="draw")

    table.count(*ballots, votes={"Ada": 1, "Bram": 2})

    assert table.winners == winners
