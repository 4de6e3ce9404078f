import pytest

from rules.core.refusals import Refused
from rules.house.game import MAX_RETHROWS, MAX_TURNS
from tests.rules.house.table import HOUSE, TEMPLATES, Table, effect, game, hurt, outcome, pick

CLASH = [{"name": "Clash", "dice": "d6"}]
WINS_CLASH = "Clash > foe's Clash"


def clash(ada, bram):
    return {"Ada": {"clash": ada}, "Bram": {"clash": bram}}


def test_in_turns_the_attack_meets_the_defenders_roll_and_then_they_change_places():
    table = Table(TEMPLATES["Three Hits"] | {"initiative": ""})
    (attacker,) = table.asked
    defender = "Ada" if attacker == "Bram" else "Bram"

    table.play({attacker: {"attack": [12]}, defender: {"defence": [11]}})

    assert HOUSE.tally(table.view())[defender] == {"health": 2}
    assert table.asked == [defender]
    hit, change = table.events[-2:]
    assert (hit.rule, hit.arithmetic) == ("H-Hit", f"Attack 12 > {defender}'s Defence 11")
    assert change.arithmetic == "Health 3 − 1 = 2"


def test_the_higher_initiative_goes_first():
    quick = game(turns="alternate", initiative="Speed", stats=[{"name": "Speed"}])

    assert Table(quick, Bram={"speed": 2}).asked == ["Bram"]
    assert Table(quick, Ada={"speed": 2}).asked == ["Ada"]


def test_initiative_can_be_decided_anew_each_round():
    slow = outcome("Tiring", "Speed > 1", effect("you", "set", "Speed", 0))
    parts = {"stats": [{"name": "Speed"}], "outcomes": [slow], "initiative_each_round": True}
    rules = game(turns="alternate", initiative="Speed", **parts)

    assert Table(rules, Ada={"speed": 2}, Bram={"speed": 1}).play().play().asked == ["Bram"]


def test_an_outcome_can_keep_the_turn():
    table = Table(game(turns="alternate", outcomes=[outcome("Run", "", effect("you", "again"))]))
    first = table.asked

    assert table.play().asked == first


def test_only_the_first_outcome_that_holds_comes_about_unless_it_goes_on():
    outcomes = [
        outcome("Graze", "", hurt(1), goes_on=True),
        outcome("Cut", "Graze", hurt(2)),
        outcome("Maim", "", hurt(4)),
    ]

    assert Table(game(outcomes=outcomes)).play().numbers() == (10 - 1 - 2, 10 - 1 - 2)


def test_amounts_are_worked_out_before_any_is_applied_so_no_seat_is_favoured():
    halve = outcome("Halve", "", hurt("Health / 2"), effect("you", "gain", "Health", 1))

    assert Table(game(outcomes=[halve])).play().numbers() == (5, 5)


def test_armour_that_outweighs_a_blow_does_not_heal():
    rules = game(
        gauges=[{"name": "Health", "start": "5", "most": "9"}],
        outcomes=[outcome("Hit", "", hurt("1 - 3"))],
    )

    assert Table(rules).play().numbers() == (5, 5)


def test_a_natural_face_is_told_from_the_total():
    rolls = [{"name": "Clash", "dice": "d6 + 5"}]
    table = Table(game(rolls=rolls, outcomes=[outcome("Six", "natural Clash = 6", hurt("Clash"))]))

    assert table.play(clash([1], [6])).numbers() == (0, 10)


def test_ties_can_be_thrown_again_but_not_for_ever():
    rolls = [CLASH[0] | {"again_if": "Clash = foe's Clash"}]
    table = Table(game(rolls=rolls, outcomes=[outcome("Hit", WINS_CLASH, hurt(1))]))

    assert table.play(clash([3, 2], [3, 5])).numbers() == (9, 10)
    assert table.play(clash(*[[1] * (MAX_RETHROWS + 1)] * 2)).numbers() == (9, 10)


def test_a_tables_cell_can_choose_the_roll():
    rules = game(
        picks=[pick("Stance", "High", "Low")],
        tables=[{"rows": "Stance", "columns": "Stance", "cells": {"High": {"Low": "Edge"}}}],
        rolls=[{"name": "Clash", "dice": "2d6kh1", "only_if": "Edge"}, *CLASH],
        outcomes=[outcome("Hit", WINS_CLASH, hurt("Clash"))],
    )

    table = Table(rules).play(clash([1, 6], [5]), Ada={"stance": "High"}, Bram={"stance": "Low"})

    assert table.numbers() == (10, 4)


def test_half_points_add_up():
    table = Table(TEMPLATES["Battle of Wits"])

    table.play(Ada={"remark": "Boast"}, Bram={"remark": "Reason"})
    assert table.numbers("favour") == ("0.5", 0)
    table.play(Ada={"remark": "Jibe"}, Bram={"remark": "Silence"})
    assert table.numbers("favour") == (1, 0)


def test_a_second_question_goes_only_to_whom_it_concerns_and_sees_the_first_stage():
    rules = game(
        rolls=CLASH,
        picks=[pick("Brace", "Brace", stage=2, is_optional=True, only_if="foe's Hit")],
        outcomes=[
            outcome("Hit", WINS_CLASH),
            outcome("Wound", "Hit", hurt("Clash - 2 * foe's Brace"), stage=2),
        ],
    )
    table = Table(rules).play(clash([5], [1]))

    assert (table.asked, HOUSE.title(table.position.state)) == (["Bram"], "Round 1, Brace")
    assert "Ada so far: Clash 5; Hit." in HOUSE.board(table.view()).in_play
    assert table.play(Bram={"brace": "Brace"}).numbers() == (10, 7)
    assert table.play(clash([2], [2])).asked == ["Ada", "Bram"]


@pytest.mark.parametrize(("turns", "steps"), [("together", 4), ("alternate", 8)])
def test_a_status_bites_once_a_round_for_as_long_as_it_lasts(turns, steps):
    rules = game(
        turns=turns,
        outcomes=[outcome("Sting", "round = 1", effect("foe", "give", "Poisoned", 2))],
        statuses=[{"name": "Poisoned", "effects": [effect("you", "lose", "Health", 1)]}],
    )
    table = Table(rules)
    for _ in range(steps):
        table.play()

    assert HOUSE.tally(table.view()) == {"Ada": {"health": 8}, "Bram": {"health": 8}}


@pytest.mark.parametrize(
    ("tie", "winners"), [("draw", ()), ("higher", ("Ada",)), ("play_on", None)]
)
def test_a_double_knockout_goes_as_the_game_says(tie, winners):
    rules = game(
        stats=[{"name": "Size"}],
        gauges=[{"name": "Health", "start": "5 + Size", "below_zero": True}],
        outcomes=[outcome("Blast", "", hurt(20))],
        endings=[{"kind": "zero", "tie": tie}],
    )

    assert Table(rules, Ada={"size": 1}).play().winners == winners


def test_a_target_needs_its_lead():
    rules = game(
        gauges=[{"name": "Points"}],
        rolls=CLASH,
        outcomes=[outcome("Touch", "Clash > 3", effect("you", "gain", "Points", 1))],
        endings=[{"kind": "target", "amount": "1", "lead": "1"}],
    )
    table = Table(rules)

    assert table.play(clash([6], [6])).winners is None
    assert table.play(clash([1], [6])).winners == ("Bram",)


def test_the_last_round_is_set_by_the_terms_and_both_get_their_turn_in_it():
    terms = [{"name": "Length", "least": 1}]
    endings = [{"kind": "rounds", "amount": "Length"}]
    table = Table(game(turns="alternate", terms=terms, endings=endings), options={"length": 2})

    assert [table.play().winners for _ in range(4)] == [None, None, None, ()]


def test_a_fighter_yields_in_the_games_own_words():
    endings = [{"kind": "lose", "when": "Health < 8", "line": "{you} yields at {Health}."}]
    table = Table(
        game(rolls=CLASH, outcomes=[outcome("Hit", WINS_CLASH, hurt(3))], endings=endings)
    )

    assert table.play(clash([6], [1])).playback.outcome.reason == "Bram yields at 7."


def test_no_duel_outlasts_the_limit():
    table = Table(
        game(outcomes=[outcome("Never", "round < 0", hurt(1))], endings=[{"kind": "zero"}])
    )
    for _ in range(MAX_TURNS):
        table.play()

    assert table.winners == ()


def test_numbers_stay_within_their_limit():
    rules = game(
        stats=[{"name": "Rage"}],
        outcomes=[outcome("Grow", "", effect("you", "set", "Rage", "Rage * Rage * Rage * Rage"))],
    )

    assert Table(rules, Ada={"rage": 5}).play().play().play().numbers("rage") == (1_000_000, 0)


@pytest.mark.parametrize(
    ("stats", "message"),
    [
        ({"power": 5, "poise": 2}, "take 7 points"),
        ({"power": 6}, "from 0 to 5"),
        ({"might": 1}, "has no “might”"),
    ],
)
def test_a_sheet_keeps_to_the_games_limits(stats, message):
    with pytest.raises(Refused, match=message):
        Table(TEMPLATES["Three Stances"], Ada=stats)


def test_a_level_is_a_number_and_a_condition():
    rank = {
        "name": "Rank",
        "levels": [{"name": "Page", "value": 5}, {"name": "Knight", "value": 9}],
    }
    rules = game(
        stats=[rank],
        gauges=[{"name": "Health", "start": "Rank"}],
        outcomes=[outcome("Smite", "Knight", hurt(1))],
    )

    assert Table(rules, Ada={"Rank": " knight"}).play().numbers() == (9, 4)
