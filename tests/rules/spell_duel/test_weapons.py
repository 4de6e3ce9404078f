import pytest

from rules.core.refusals import Refused
from tests.rules.spell_duel.duels import SYSTEM, Duel, cast, dice

DISARM, PICK_UP = {"do": "disarm"}, {"do": "pick_up"}
ARMED = {
    "weapon": {"name": "staff", "bonded": True},
    "other_weapons": ["Rifle ('73) (2d8-1, ranged)", "knife: str + d4"],
}


def disarmed():
    return Duel().turn(DISARM, ada=dice(test=7), bram=dice(resist=4))


def test_s29_disarming_is_legal_early_and_hinders_casting():
    duel = disarmed()

    assert "− 2 (aiming at the hand) = 5" in duel.event("test").arithmetic
    assert duel.event("resist").arithmetic.startswith("Strength")
    assert "− 2 (Disarmed)" in duel.sum(cast("Protection"))


def test_s29_the_defender_holds_on_in_a_tie_and_a_raise_wins_a_card():
    held = Duel().turn(DISARM, ada=dice(test=7), bram=dice(resist=5))
    raised = Duel().turn(DISARM, ada=dice(test=11), bram=dice(resist=4))

    assert not held["Bram"].is_("disarmed")
    assert len(raised.hand("Ada")) == 2


def test_s29_picking_it_up_takes_an_action_and_no_roll():
    duel = disarmed()
    assert duel.facts(PICK_UP)["Pick up"] == "No roll is needed."

    duel.turn(PICK_UP, cast("Protection"), bram=dice(cast=7))

    assert duel.event("cast").arithmetic.endswith("7 − 2 (2 actions) = 5")
    assert "dropped nothing" in duel.appraise(PICK_UP).refusals[0].message


def test_an_attack_can_name_any_weapon_on_the_sheet():
    duel = Duel(ada=ARMED, terms={"any_weapon": True}).to_round_three()
    duel.turn(
        {"do": "attack", "weapon": "rifle 73"},
        ada=dice(attack=[4, 3], damage=[5, 6]) | {"attack.wild": [1]},
    )

    assert duel.event("attack").arithmetic.startswith("Shooting")
    assert duel.event("damage").arithmetic == "2d8 rolls 5 + 6 − 1 (Rifle ('73)) = 10"


def test_each_weapon_is_allowed_or_not_by_itself():
    duel = Duel(ada=ARMED).to_round_three()

    assert not duel.appraise({"do": "attack"}).refusals
    assert duel.appraise({"do": "attack", "weapon": "knife"}).refusals[0].rule == "S12"


@pytest.mark.parametrize(
    ("line", "cause"), [("Rope", "has no damage"), ("Staff (2d6)", "Two weapons are called")]
)
def test_a_bad_line_of_weapons_is_refused(line, cause):
    with pytest.raises(Refused, match=cause):
        SYSTEM.read_sheet(ARMED | {"other_weapons": [line]}, ())
