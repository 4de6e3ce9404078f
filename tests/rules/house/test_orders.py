from itertools import product

import pytest

from rules.core.refusals import Refused
from tests.rules.house.table import HOUSE, TEMPLATES, Table, effect, game, outcome, pick

MANA = [{"name": "Health", "start": "10"}, {"name": "Mana", "start": "3"}]


def open_by_round(move, rounds=4, **settings):
    """Whether the move is on offer in each round, if Ada picks it whenever it is."""
    moves = pick("Act", {"name": "Special", **move}, {"name": "Wait", "may_repeat": True})
    table, seen = Table(game(gauges=MANA, picks=[moves | settings])), []
    for _ in range(rounds):
        seen.append("Special" in table.offered()["picks.act"])
        assert bool(table.appraise(act="Special").refusals) is not seen[-1]
        table.play(Ada={"act": "Special" if seen[-1] else "Wait"}, Bram={"act": "Wait"})
    return seen


def test_a_move_is_offered_and_accepted_only_while_it_is_open():
    assert open_by_round({}, no_repeat=True) == [True, False, True, False]
    assert open_by_round({"wait": 2}) == [True, False, False, True]
    assert open_by_round({"uses": "2"}) == [True, True, False, False]
    assert open_by_round({"cost": "2"}, spends="Mana") == [True, False, False, False]
    assert open_by_round({"open_if": "last Wait"}) == [False, True, False, True]


def test_the_last_outcome_can_force_a_move():
    rules = game(
        picks=[pick("Act", {"name": "Lunge", "open_if": "not last Stumble"}, "Recover")],
        outcomes=[outcome("Stumble", "Lunge")],
    )

    table = Table(rules).play(Ada={"act": "Lunge"}, Bram={"act": "Recover"})

    assert table.offered("Ada") == {"picks.act": ["Recover"]}
    assert table.offered("Bram") == {"picks.act": ["Lunge", "Recover"]}


def test_a_form_of_linked_picks_makes_every_legal_order_and_no_other():
    picks = [
        pick("Spell", "Spark", {"name": "Storm", "cost": "2"}, "Rest", spends="Mana"),
        pick("Ward", "Thin", {"name": "Thick", "cost": "2"}, spends="Mana"),
        pick("Boast", "Boast", is_optional=True, only_if="not Rest and Thin"),
    ]
    table = Table(game(gauges=MANA, picks=picks))
    form, offered = table.form(), table.offered()
    filled = (form.nest(dict(zip(offered, v, strict=True))) for v in product(*offered.values()))
    orders = [HOUSE.order_from_form(table.view(), each)["picks"] for each in filled]
    made = {(each["spell"], each["ward"], each.get("boast", "none")) for each in orders}
    every = product(["Spark", "Storm", "Rest"], ["Thin", "Thick"], ["Boast", "none"])

    assert made == {
        (spell, ward, boast)
        for spell, ward, boast in every
        if not table.appraise(spell=spell, ward=ward, boast=boast).refusals
    }
    assert len(made) == 7
    for order in orders:
        values = form.flatten(HOUSE.order_to_form(table.view(), {"picks": order}))
        assert HOUSE.order_from_form(table.view(), form.nest(values))["picks"] == order


def test_two_are_named_in_public_and_then_one_is_picked():
    picks = [pick("Named", "A", "B", "C", count=2), {"name": "Held", "among": "Named", "stage": 2}]
    table = Table(game(picks=picks))
    assert "Pick 2 moves" in table.appraise(named=["A"]).refusals[0].message

    table.play(Ada={"named": ["c", "A"]}, Bram={"named": ["A", "B"]})

    assert table.offered() == {"picks.held": ["A", "C"]}


def test_a_bid_goes_only_as_high_as_can_be_paid():
    table = Table(game(gauges=MANA, picks=[{"name": "Bid", "up_to": "5", "spends": "Mana"}]))

    table.play(Ada={"bid": 2}, Bram={"bid": "0"})

    assert (table.numbers("mana"), table.offered()) == ((1, 3), {"picks.bid": ["0", "1"]})


def test_a_fighter_with_no_move_open_still_posts_and_the_duel_goes_on():
    table = Table(game(picks=[pick("Act", {"name": "Shoot", "uses": "1"})]))

    table.play(Ada={"act": "Shoot"}, Bram={"act": "Shoot"}).play()

    assert table.events[0].text == "Ada has no move open for Act."


def test_an_unknown_move_or_pick_is_refused_with_the_known_ones():
    table = Table(TEMPLATES["Three Stances"])

    assert "Pick Press, Feint or Brace" in table.appraise(stance="Dance").refusals[0].message
    assert "but for Stance" in table.appraise(spell="Press").refusals[0].message


def test_a_storyteller_can_allow_a_closed_move_and_give_back_a_use():
    table = Table(game(picks=[pick("Act", {"name": "Shoot", "uses": "0"}, "Wait")]))

    table.rule("allow", seat="Ada", rule="H-Shoot")
    assert table.offered()["picks.act"] == ["Shoot", "Wait"]
    table.rule("amend", seat="Bram", change="restore_move", details={"move": "Shoot (Act)"})
    table.play(Ada={"act": "Shoot"}, Bram={"act": "Shoot"})
    assert table.offered("Ada") == table.offered("Bram") == {"picks.act": ["Wait"]}


def test_a_storyteller_can_set_an_outcome_aside():
    table = Table(game(outcomes=[outcome("Ache", "", effect("you", "lose", "Health", 1))]))

    assert table.rule("set_aside", rule="H-Ache", seat="Ada").play().numbers() == (10, 9)


def test_an_adjustment_can_end_a_duel_and_another_can_take_that_back():
    table = Table(TEMPLATES["Three Stances"])

    assert table.rule("adjust", seat="Ada", number="vigour", amount=-16).winners == ("Bram",)
    assert table.rule("adjust", seat="Ada", number="vigour", amount=20).asked == ["Ada", "Bram"]
    assert table.numbers("vigour") == (20, 16)


def test_a_storyteller_gives_and_ends_statuses():
    table = Table(TEMPLATES["Hedge Wizards"])
    details = {"status": "burning"}

    table.rule("amend", seat="Ada", change="give_status", details=details | {"rounds": 1})
    assert HOUSE.board(table.view()).panels[0].statuses == ("Burning (3 turns)",)
    table.rule("amend", seat="Ada", change="clear_status", details=details)
    with pytest.raises(Refused, match="Ada is not Burning"):
        table.rule("amend", seat="Ada", change="clear_status", details=details)


def test_dice_thrown_elsewhere_are_used_and_a_concession_ends_it():
    table = Table(TEMPLATES["Three Stances"]).rule("dice", seat="Ada", purpose="attack", faces=[12])

    table.play(Ada={"stance": "Press"}, Bram={"stance": "Press"})

    assert "Ada rolls 12 for Attack." in [event.text for event in table.events]
    assert table.rule("retire", seat="Bram").winners == ("Ada",)
