import pytest

from rules.core.refusals import Refused
from tests.rules.freeform.table import FREEFORM, Table


def test_posts_alternate_until_the_limit_and_then_ballots_are_wanted():
    table, turns = Table(posts=2, opener="second seat"), []
    while table.asked:
        turns += table.asked
        table.post(**{table.asked[0]: {}})

    assert turns == ["Bram", "Ada", "Bram", "Ada"]
    assert (table.winners, table.call.seats) == (None, ("Ada", "Bram"))
    with pytest.raises(Refused, match="with its judges"):
        table.post(Ada={})


def test_with_no_judges_the_last_post_leaves_a_draw():
    assert Table.written(judging="none").winners == []


@pytest.mark.parametrize(
    ("prose", "refusal"),
    [
        ("One two three four five", "has 5 words, and the limit is 4"),
        ("[b]One[/b] — *", "has 1 word, and needs at least 2"),
        (" ", "Write your post"),
    ],
)
def test_a_post_keeps_to_its_words_unless_the_storyteller_allows_it(prose, refusal):
    table = Table(min_words=2, max_words=4)
    with pytest.raises(Refused, match=refusal):
        table.post(Ada={"prose": prose})

    table.rule("allow", seat="Ada", rule="F3")
    table.post(Ada={"prose": prose})

    assert table.asked == ["Bram"]


def test_a_missed_deadline_passes():
    table = Table(min_words=100)

    assert "Ada passes." in table.post(
        Ada=FREEFORM.default_order(table.view("Ada")) | {"prose": ""}
    )


def test_each_change_of_a_gauge_is_logged():
    table = Table(gauges=["Health 20"])
    with pytest.raises(Refused, match="Health goes from 0 to 20"):
        table.post(Ada={"gauges": {"Health": -5}})

    told = table.post(Ada={"gauges": {"health": 0}, "why": "a long fall"})

    assert "Ada changes Health from 20 to 0 (a long fall)." in told
    assert table.winners is None


def test_rolls_are_thrown_with_the_post():
    rolls = [{"dice": "2d6+3", "for": "the leap"}, "d20"]

    told = Table().post(Ada={"rolls": rolls}, rolls={"Ada": {"roll 1": [2, 5], "roll 2": [20]}})

    assert told[1:3] == ["Ada rolls 2d6+3 for “the leap”: 10.", "Ada rolls d20: 20."]


def test_an_order_passes_through_its_form_unchanged():
    view = Table(gauges=["Health 20", "St. Elmo's fire 3"]).view("Ada")
    order = {"rolls": [{"dice": "d6", "for": "luck"}], "gauges": {"St. Elmo's fire": 0}}
    form = FREEFORM.order_form(view, None)

    filled = form.nest(form.flatten(FREEFORM.order_to_form(view, order)))

    assert FREEFORM.order_from_form(view, filled) == order


@pytest.mark.parametrize(
    ("ada", "bram", "winners"),
    [
        ("draw", "draw", []),
        ("win", "yield", ["Ada"]),
        ("", "yield", ["Ada"]),
        ("win", "win", None),
        ("draw", "", None),
    ],
)
def test_an_offer_ends_the_duel_only_when_it_is_matched(ada, bram, winners):
    table = Table()

    table.post(Ada={"ending": ada})
    table.post(Bram={"ending": bram})

    assert table.winners == winners


def test_an_offer_lapses_with_the_next_post():
    table = Table(posting="sealed")
    table.post(Ada={"ending": "draw"}, Bram={})

    assert "Ada withdraws the offer." in table.post(Ada={}, Bram={"ending": "draw"})
    assert table.winners is None


def test_both_can_agree_to_be_judged_early():
    table = Table(posts=0)

    table.post(Ada={"ending": "judges"})
    table.post(Bram={"ending": "judges", "prose": ""})

    assert table.call


def test_a_storyteller_ends_the_writing_or_gives_another_post():
    table = Table()

    table.rule("amend", change="close")
    assert table.call
    table.rule("adjust", seat="Bram", number="posts_left", amount=1)

    assert (table.call, table.asked) == (None, ["Bram"])


@pytest.mark.parametrize("typed", ["1-100", "20"])
def test_a_roll_with_no_dice_in_it_is_refused(typed):
    with pytest.raises(Refused, match="throws no dice"):
        Table().post(Ada={"rolls": [typed]})
