"""The odds that a player is shown, against icepool and against the dice themselves."""

from fractions import Fraction
from functools import cache
from math import sqrt

import icepool
import pytest

from rules.core.dice import Dice
from rules.core.rulings import SetAside, Waivers
from rules.core.wording import percent
from rules.spell_duel import odds
from rules.spell_duel.forecast import forecast
from rules.spell_duel.preview import success_and_raise
from rules.spell_duel.trait_rolls import TraitRoll, action_roll
from rules.spell_duel.traits import read_die
from tests.rules.spell_duel.duels import SYSTEM, TEAMS, WATCH, Duel, cast, dice, taunt

CRITICAL = -99  # icepool's stand-in for a Critical Failure
REROLLING = {"reroll": ["cast", "test", "resist", "damage"]}


@cache
def acing(sides):
    return icepool.d(sides).explode(depth=14)


@cache
def trait(sides, modifier=0):
    def kept(own, wild):
        return CRITICAL if own == wild == 1 else max(own, wild) + modifier

    return icepool.map(kept, acing(sides), acing(6))


def grades(sides):
    """0 for a failure, 1 for a success, 2 for a raise."""
    return (trait(sides) // 4).clip(0, 2)


def understood(duel, *actions, **order):
    return SYSTEM.read_order(duel.view("Ada"), {"actions": list(actions), **order})


def shown_odds(duel, action):
    [action] = understood(duel, action).actions
    return success_and_raise(duel.table, action, action_roll(duel.table, "Ada", action, 1))


@pytest.mark.parametrize("written", ["d4-2", "d4", "d6", "d8", "d10", "d12", "d12+2", "d6+4"])
def test_the_odds_of_a_trait_roll_equal_icepools_exactly(written):
    die = read_die(written)
    check = TraitRoll("Ada", "cast", "", "", "", die, True, ())
    rolled = trait(*die)

    assert odds.critical(check) == rolled.probability(CRITICAL)
    for total in (4, 8, 13):
        assert odds.reaching(check, total) == rolled.probability(">=", total)


def test_a_d6_raises_more_often_than_a_d8():
    d6, d8 = (TraitRoll("", "", "", "", "", read_die(die), True, ()) for die in ("d6", "d8"))

    assert (odds.reaching(d6, 8), odds.reaching(d8, 8)) == (Fraction(335, 1296), Fraction(71, 288))


def test_the_odds_of_a_test_equal_icepools():
    duel = Duel(ada={"skills": {"Taunt": "d10"}}, bram={"wounds": 1})

    def margin(own, theirs):
        if own < 4:
            return 0
        return max(own - (1 - 1), 1) if theirs == CRITICAL else own - theirs

    margins = icepool.map(margin, trait(10), trait(8, -1))
    expected = [float(margins.probability(">=", least)) for least in (1, 4)]
    assert shown_odds(duel, taunt()) == pytest.approx(expected, abs=1e-9)


def test_the_odds_of_ending_the_duel_through_a_soak_equal_icepools():
    duel = Duel(bram={"wounds": 2, "bennies": 1}).to_round_three()
    cancelled = trait(8, -2).map(lambda total: max(total // 4, 0))

    def felled(pool):
        wounds = (pool @ acing(6)).map(lambda damage: max(damage - 6, 0) // 4)
        return (wounds - cancelled) >= 2

    ends = grades(8).map({0: False, 1: felled(3), 2: felled(4)})
    expected = float(ends.probability(True))
    order = understood(duel, cast("Bolt", extra=True))
    assert forecast(duel.table, "Ada", order, Waivers()).wins == pytest.approx(expected, abs=1e-9)
    assert duel.facts(cast("Bolt", extra=True))["Ends the duel"] == percent(expected)


def test_the_odds_of_slumber_from_a_shaken_caster_equal_icepools():
    duel = Duel().to_round_three().amend("add_status", "Ada", status="shaken")
    sleeps = grades(8).map({0: False, 1: trait(8) < 4, 2: trait(8, -2) < 4})
    expected = (trait(8) >= 4).probability(True) * sleeps.probability(True)

    winning = forecast(duel.table, "Ada", understood(duel, cast("Slumber")), Waivers()).wins
    assert winning == pytest.approx(float(expected), abs=1e-9)
    assert (
        f"{percent(sleeps.probability(True))} unresisted" in duel.facts(cast("Slumber"))["Slumber"]
    )


def test_the_odds_of_a_counter_equal_icepools():
    duel = Duel().turn(WATCH, ada=dice(occult=5)).turn(cast("Smite"))
    fails = trait(8) < trait(8, 4).map(lambda total: max(total, 4))

    shown = duel.facts(counter="Smite")["It fails"]
    assert shown == f"{percent(fails.probability(True))}, or 18.8% if left alone"


def assert_fits(happened, trials, chance):
    assert 0.02 < chance < 0.98
    assert abs(happened - trials * chance) < 3.5 * sqrt(trials * chance * (1 - chance))


def played(duel, order, trials):
    for number in range(trials):
        yield SYSTEM.advance(duel.state, {"Ada": order}, Dice("fit", number), Waivers()).state


def test_the_dice_fit_the_odds_of_a_test_with_rerolls_on_both_sides():
    duel = Duel(ada={"bennies": 1}, bram={"bennies": 1})
    duel.turn(order={"bennies": REROLLING}).turn(order={"bennies": REROLLING})
    success, raised = shown_odds(duel, taunt(on_raise="discard"))
    order, won, raises = understood(duel, taunt(on_raise="discard")), 0, 0
    for number in range(1500):
        events = SYSTEM.advance(duel.state, {"Ada": order}, Dice("fit", number), Waivers()).events
        won += any(event.kind == "status" for event in events)
        raises += any(event.kind == "last_card" for event in events)

    assert_fits(won, 1500, success)
    assert_fits(raises, 1500, raised)


@pytest.mark.parametrize(
    "actions",
    [
        [cast("Bolt", extra=True), cast("Bolt")],
        [cast("Confusion", inflict="vulnerable"), cast("Slumber")],
        [cast("Damage Field"), cast("Burst")],
    ],
)
def test_the_dice_fit_the_odds_of_a_whole_turn_ending_the_duel(actions):
    duel = Duel(ada={"bennies": 1}, bram={"wounds": 3, "bennies": 1}).to_round_three()
    duel.amend("add_power", "Bram", power="Barrier")
    order = understood(duel, *actions, bennies=REROLLING)
    won = sum(state.table.outcome is not None for state in played(duel, order, 1000))

    assert_fits(won, 1000, forecast(duel.table, "Ada", order, Waivers()).wins)


def test_s11_the_last_turn_before_a_judgement_gives_the_odds_of_winning_it():
    duel = Duel(terms={"after_third": "judge"}).to_round_three()
    assert "that you win" not in duel.facts(cast("Bolt"))["Ends the duel"]

    shown = duel.turn().facts(cast("Bolt"))["Ends the duel"]

    wounds = grades(8).map({0: False, 1: 2 @ acing(6) >= 6 + 4, 2: 3 @ acing(6) >= 6 + 4})
    assert shown == f"100%, and {percent(wounds.probability(True))} that you win"


def test_s13_the_last_turn_of_a_creature_duel_gives_the_odds_of_having_the_only_creature():
    duel = Duel(terms={"creature_duel": True}).to_round_three().turn()

    shown = duel.facts(cast("Summon Ally"))["Ends the duel"]

    assert shown == f"100%, and {percent(trait(8).probability('>=', 4))} that you win"


def test_s12_an_early_attack_is_shown_to_lose_and_its_raise_adds_no_damage():
    facts = Duel().facts(cast("Bolt"), break_rules=True)

    assert facts["Ends the duel"] == "100%, and 0% that you win"
    assert facts["Damage"] == "2d6, against Toughness 6"


def test_a_preview_lists_the_modifiers_item_by_item():
    duel = Duel(ada={"wounds": 1}).amend("modifier", "Ada", "High ground", to="casting", amount=1)
    facts = [(f.label, f.value) for f in duel.appraise(cast("Smite"), WATCH).facts]

    success, raised = (percent(trait(8, -2).probability(">=", total)) for total in (4, 8))
    assert facts[0] == (
        "Roll for Smite",
        "Spellcasting d8 − 1 (Wounds) − 2 (2 actions) + 1 (High ground), against 4",
    )
    assert ("Smite", f"{success} success, {raised} raise") in facts


def test_a_preview_ends_with_its_headlines():
    def headlines(duel, action):
        return [fact.label for fact in duel.appraise(action).facts[-2:]]

    assert headlines(Duel(), cast("Smite")) == ["Cost", "Smite"]
    assert headlines(Duel().to_round_three(), cast("Bolt")) == ["Bolt", "Ends the duel"]


def test_s4_set_aside_gives_the_preview_a_raises_usual_benefit():
    duel = Duel(bram={"extra": True})
    usual = duel.facts(cast("Fear"))

    waived = duel.rule(SetAside("S4", reason="Just once")).facts(cast("Fear"))

    in_round_three = Duel(bram={"extra": True}).to_round_three().facts(cast("Fear"))
    for label in ("Fear", "Ends the duel"):
        assert usual[label] != waived[label] == in_round_three[label]


def test_a_turn_with_too_many_outcomes_says_so_and_guesses_nothing(monkeypatch):
    monkeypatch.setattr("rules.spell_duel.forecast.MAX_REHEARSALS", 50)
    duel = Duel(teams=TEAMS).to_round_three()

    assert "Too many outcomes" in duel.facts(cast("Blast", target="Bram"))["Ends the duel"]
