"""A sum that meets a limit is still a true sum, and its sentence tells what really changed."""

from tests.rules.spell_duel.duels import Duel, cast, dice


def test_damage_below_nothing():
    duel = Duel(bram={"edges": ["Improved Arcane Resistance"]}).to_round_three()
    duel.turn(cast("Bolt"), ada=dice(cast=9, damage=[1, 1]))

    assert duel.event("damage").arithmetic.endswith("= −2, which counts as 0")


def test_more_wounds_than_it_takes_to_fall():
    duel = Duel().to_round_three().adjust("Bram", "wounds", 3)
    duel.turn(cast("Bolt"), ada=dice(cast=5, damage=[6, 4, 5]))

    assert duel.event("wounds").arithmetic == "3 + 2 = 5 Wounds, of which 4 count"


def test_more_fatigue_than_it_takes_to_collapse():
    weary = {"name": "Hex", "school": "Necromancy", "cost": 1, "harm": "injures"}
    weary["clauses"] = [{"do": "fatigue", "amount": 3}]
    duel = Duel(definitions=[weary], ada={"powers": ["Hex"]}, bram={"fatigue": 2})
    duel.to_round_three().turn(cast("Hex"), ada=dice(cast=5))

    assert "takes 1 level of Fatigue" in duel.told


def test_a_benny_that_buys_less_than_five_points():
    duel = Duel(ada={"bennies": 1}).adjust("Ada", "power_points", -1).turn(order={"recharge": True})

    assert "regain 1 Power Point." in duel.told
    assert duel.event("recharge").arithmetic == "19 + 1 = 20"


def test_draining_more_than_there_is():
    duel = Duel(bram={"power_points": 2})
    duel.turn(cast("Drain Power Points"), ada=dice(cast=5, damage=[6]), bram=dice(resist=3))

    assert "loses 2 Power Points, all that they had" in duel.told


def test_a_die_that_cannot_go_lower():
    duel = Duel(bram={"attributes": {"Vigor": "d4"}})
    duel.turn(cast("Lower Trait", trait="Vigor"), ada=dice(cast=5))

    assert "it is now d4" in duel.told


def test_a_storytellers_change_that_meets_a_limit():
    event = Duel(ada={"power_points": 3}).adjust("Ada", "power_points", -8).event("adjusted")

    assert (event.arithmetic, event.text[-22:]) == ("3 − 3 = 0", "and can go no further.")
