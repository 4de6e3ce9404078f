from fractions import Fraction

import icepool
import pytest
from icepool import d

from rules.core.rulings import Waivers
from rules.house.game import MAX_RETHROWS
from rules.house.preview import answers_open, odds_against, preview
from tests.rules.house.table import HOUSE, TEMPLATES, Table, game, outcome


def odds(table, seat="Ada", **picks):
    view = table.view(seat)
    order = HOUSE.read_order(view, {"picks": picks})
    return odds_against(view, order, answers_open(view), seat, Waivers())


def chances(die):
    return {name: Fraction(ways, die.denominator()) for name, ways in die.items() if ways}


def test_a_certain_outcome_beside_uncertain_ones_has_its_own_figure():
    outcomes = [outcome("Strain", "", goes_on=True), outcome("Hit", "Attack > 3")]
    view = Table(game(rolls=[{"name": "Attack", "dice": "d6"}], outcomes=outcomes)).view("Ada")

    facts = preview(view, HOUSE.read_order(view, {}), Waivers())

    assert facts[-1].value == "Strain 100%, Hit 50%"


def opposed(attack, defence, *outcomes, **settings):
    rolls = [
        {"name": "Attack", "dice": attack, **settings},
        {"name": "Defence", "dice": defence, "who": "defender"},
    ]
    (found,) = odds(Table(game(rolls=rolls, outcomes=list(outcomes))))
    return found


@pytest.mark.parametrize(
    ("attack", "defence", "first", "second"),
    [
        ("d20 + 2", "d20", d(20) + 2, d(20)),
        ("d100", "d100", d(100), d(100)),
        ("4d6kh3", "3d6!", d(6).highest(4, 3), 3 @ d(6).explode(depth=9)),
        ("9d10>=8", "4dF + 2", 9 @ (d(10) >= 8), 4 @ (d(3) - 2) + 2),
    ],
)
def test_the_odds_of_outcomes_in_order_equal_icepools(attack, defence, first, second):
    found = opposed(
        attack,
        defence,
        outcome("Rout", "Attack - Defence > 5"),
        outcome("Lock", "Attack = Defence"),
        outcome("Hit", "Attack > Defence"),
    )

    def judge(a, b):
        return "Rout" if a - b > 5 else "Lock" if a == b else "Hit" if a > b else ""

    assert (found.chances, found.is_exact) == (chances(icepool.map(judge, first, second)), True)


def test_a_thousand_sides_against_a_thousand_are_still_exact():
    found = opposed("/roll 0-999", "/roll 0-999", outcome("Hit", "Attack > Defence"))

    assert found.chances["Hit"] == (d(1000) > d(1000)).probability(True)


def test_the_odds_of_natural_faces_and_of_even_rolls_equal_icepools():
    found = opposed(
        "d20 + 3", "d40", outcome("Crit", "natural Attack = 20"), outcome("Slip", "Defence is even")
    )

    die = icepool.map(lambda a, b: "Crit" if a == 20 else "" if b % 2 else "Slip", d(20), d(40))
    assert found.chances == chances(die)


def test_the_odds_with_ties_thrown_again_equal_icepools():
    rolls = [{"name": "Clash", "dice": "d6 + Skill", "again_if": "Clash = foe's Clash"}]
    parts = {"rolls": rolls, "outcomes": [outcome("Hit", "Clash > foe's Clash")]}

    (found,) = odds(Table(game(stats=[{"name": "Skill"}], **parts), Ada={"skill": 1}))

    margin = (d(6) + 1 - d(6)).reroll([0], depth=MAX_RETHROWS)
    assert found.chances["Hit"] == (margin > 0).probability(True)


def test_the_odds_of_a_pool_that_a_bid_sizes_equal_icepools():
    table = Table(TEMPLATES["Tavern Brawl"], Ada={"brawn": 4}, Bram={"brawn": 3})

    found = [each.chances["Haymaker"] for each in odds(table, effort=2)]

    margins = [6 @ (d(6) >= 4) - (3 + bid) @ (d(6) >= 4) for bid in range(4)]
    assert found == [(margin >= 3).probability(True) for margin in margins]


def test_odds_that_would_take_too_long_are_estimated_and_say_so():
    rolls = [{"name": "Clash", "dice": "d1000"}, {"name": "Lead", "dice": "Clash - foe's Clash"}]
    table = Table(game(rolls=rolls, outcomes=[outcome("Hit", "Lead > 0")]))

    (found,) = odds(table)

    assert not found.is_exact
    assert abs(found.chances["Hit"] - 0.5) < 0.04
    assert table.facts()["Your odds"].startswith("Hit about")


def test_the_preview_gives_the_odds_against_each_pick_that_matters():
    facts = Table(TEMPLATES["The Lists"]).facts(aim="Helm", guard="Saddle")

    assert facts == {
        "Bram's odds with Helm or Shield": "Strike 66.7%, Wide 33.3%",
        "Bram's odds with Saddle": "Covered",
        "Your odds against Helm": "Covered",
        "Your odds against Shield or Saddle": "Strike 66.7%, Wide 33.3%",
        "Your move": "Helm, Saddle",
        "On average": "Covered 33.3%, Strike 44.4%, Wide 22.2%",
    }
