import pytest

from rules.core.refusals import Refused
from tests.rules.mage.scenes import Scene


def test_a_number_can_be_adjusted_but_not_below_zero():
    duel = Scene().open().rule("adjust", seat="Ilse", number="mana", amount=-5)

    assert duel.ilse.mana == 0
    assert duel.events("mana")[0].arithmetic == "2 − 2 = 0"
    assert duel.events("mana")[0].text == "Ilse's Mana goes from 2 to 0, and can go no lower."


def test_willpower_given_back_reopens_the_duel():
    duel = Scene(oren={"willpower": 1}).open().turn("attack")

    assert duel.rule("adjust", seat="Oren", number="willpower", amount=2).asked == ["Oren"]


def test_conditions_and_arms_can_be_set():
    duel = Scene().open().rule("amend", change="conditions", seat="Ilse", details={"unnerved": 1})
    duel.rule("amend", change="arms", seat="Oren", details={"shield": "mind"})

    assert duel.miss().pool() == 3 + 4 - 2 + 1 - 1


@pytest.mark.parametrize(("rule", "pool"), [("M9", 3 - 1), ("M6", 3 + 1)])
def test_a_rule_set_aside_leaves_the_pool_for_one_step(rule, pool):
    duel = Scene().open().miss().rule("set_aside", rule=rule)

    assert duel.miss().pool() == pool
    assert duel.miss().miss().pool() == 3


def test_dice_thrown_elsewhere_are_marked_in_the_log():
    duel = Scene().open().rule("dice", seat="Ilse", purpose="attack", faces=[9, 2])

    entry = duel.referee.step(duel.position, {"Ilse": {"do": "attack"}}, 2)

    dice = next(event for event in entry.events if event.kind == "attack").numbers["dice"]
    assert dice[0] == {"sides": 10, "face": 9, "by_hand": True, "hit": True}
    assert [die["by_hand"] for die in dice[:3]] == [True, True, False]


def test_a_last_point_burned_by_leave_can_end_in_a_draw():
    duel = Scene(ilse={"willpower": 1}, oren={"willpower": 1}).open().rule("allow", seat="Ilse")

    assert duel.turn("attack", burn=True).outcome["winners"] == []


def test_a_duelist_can_withdraw_before_taking_up_arms():
    scene = Scene().rule("retire", seat="Oren")

    assert scene.outcome == {"winners": ["Ilse"], "reason": "Oren withdrew."}
    assert scene.system.board(scene.view()).panels[1].out == "Withdrew"


@pytest.mark.parametrize(
    ("do", "details", "words"),
    [
        ("adjust", {"number": "mana", "amount": "0.5"}, "whole number"),
        ("amend", {"change": "arms"}, "must be trash_talk"),
        ("amend", {"change": "trash_talk", "details": {"traits": "Wits"}}, "how many dots"),
        ("amend", {"change": "trash_talk", "details": {"dice": 500}}, "dice"),
        ("amend", {"change": "trash_talk", "details": {"sword": "Mind"}}, "no part of"),
        ("amend", {"change": "trash_talk", "seat": ""}, "which duelist"),
    ],
)
def test_a_ruling_that_makes_no_sense_is_refused(do, details, words):
    with pytest.raises(Refused, match=words):
        Scene().rule(do, **{"seat": "Ilse", **details})


def test_a_face_that_no_d10_has_is_refused_as_it_is_entered():
    with pytest.raises(Refused, match="more than 10, so 14 cannot be a face"):
        Scene().rule("dice", seat="Ilse", purpose="attack", faces=[8, 14])
