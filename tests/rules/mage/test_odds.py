from collections import Counter
from fractions import Fraction

import icepool
import pytest

from rules.core.dice import Dice
from rules.core.rulings import Waivers
from rules.core.wording import percent
from rules.mage import odds
from rules.mage.pools import Item, Pool
from rules.mage.throws import Roller
from tests.rules.mage.scenes import Scene

DEPTH = 16  # icepool's dice stop adding here, so its odds are exact below this many successes


def pool_of(size, *, again=False):
    return Pool((Item("Dice", size, "M1"),), chance_die_again=again)


def oracle(size, *, again=False):
    lowest = 8 if size > 0 else 10
    ten = 1 + icepool.Again if size > 0 or again else 1
    faces = [*(int(face >= lowest) for face in range(1, 10)), ten]
    return max(1, size) @ icepool.Die(faces, again_depth=DEPTH)


POOLS = [(-2, False), (0, False), (0, True), (1, False), (2, False), (5, False), (12, False)]


@pytest.mark.parametrize(("size", "again"), POOLS)
def test_m1_the_odds_equal_icepools(size, again):
    pool, expected = pool_of(size, again=again), oracle(size, again=again)

    for successes in range(DEPTH):
        assert odds.at_least(pool, successes) == expected.probability(">=", successes)
    assert float(odds.mean(pool)) == pytest.approx(float(expected.mean()), abs=1e-12)


def test_m1_the_chance_of_any_success_is_one_less_seven_tenths_to_the_pool():
    assert odds.at_least(pool_of(7), 1) == 1 - Fraction(7, 10) ** 7


@pytest.mark.parametrize(("own", "other"), [(5, 3), (0, 2), (4, 4), (9, 0)])
def test_m5_m7_contests_equal_icepools(own, other):
    lead = oracle(own) - oracle(other)
    decided = lead.reroll([0], depth="inf")
    pools = pool_of(own), pool_of(other)

    assert abs(odds.beats(*pools) - lead.probability(">", 0)) < 1e-14
    assert abs(odds.wins_contest(*pools) - decided.probability(">", 0)) < 1e-14


# The last number is the chi-squared value that fair dice exceed once in a thousand seeds.
@pytest.mark.parametrize(
    ("size", "again", "most", "limit"),
    [(0, False, 1, 10.83), (0, True, 2, 13.82), (1, False, 3, 16.27), (5, False, 6, 22.46)],
)
def test_m1_the_dice_fit_the_odds(size, again, most, limit):
    pool, throws = pool_of(size, again=again), 4000
    roller = Roller(Dice("a fair seed", size), Waivers())

    seen = Counter(min(most, roller.throw("A", "attack", pool).successes) for _ in range(throws))

    chances = [*(odds.exactly(pool, n) for n in range(most)), odds.at_least(pool, most)]
    assert sum((seen[n] - p * throws) ** 2 / (p * throws) for n, p in enumerate(chances)) < limit


def test_an_attack_is_previewed_item_by_item_with_its_odds_and_its_risk():
    duel = Scene(ilse={"willpower": 4}, oren={"willpower": 5}).open(oren=("Matter", "Mind"))

    def chance(dice, successes):
        return percent(oracle(dice).probability(">=", successes))

    assert duel.facts(do="attack", burn=True, all_out=True) == {
        "Pool": "3 Gnosis + 4 Forces Sword − 2 Mind Shield + 1 Banishing ring + 2 All-out"
        " + 3 Burned Willpower = 11 dice",
        "Damage": "3.7 on average",
        "Cost": "1 Willpower (3 left), your shield for a turn",
        "Their next attack": f"4 dice, {chance(4, 3)} to finish you",
        "Ring-out": chance(11, 6),
        "To hit": chance(11, 1),
        "To win now": chance(11, 5),
    }


def test_the_opening_is_previewed_against_every_choice_that_the_foe_could_seal():
    edge = (oracle(5) - oracle(4)).reroll([0], depth="inf").probability(">", 0)

    assert Scene().facts("Ilse", sword="Forces", shield="Fate", attribute="presence") == {
        "Trash Talk": "4 Presence + 1 Intimidation = 5 dice",
        "It wins": f"{percent(edge)} against Presence, 50% against Composure",
        "By their Shield": "4 dice on Matter, 5 dice on Life, 6 dice on Mind, 4 dice on Prime, "
        "6 dice on Death",
        "Can": "Invoke",
        "Your attack": "4 dice to 6 dice",
        "To go first": f"50% to {percent(edge)}",
    }


def test_invoking_rallying_and_switching_are_previewed_too():
    duel = Scene().open()
    assert duel.facts(do="invoke")["To regain 1"] == "65.7%, if you are attacked"
    assert duel.facts(do="switch", sword="Spirit")["Next pool"].endswith("= 5 dice")

    expected = (oracle(4) - oracle(5)).probability(">", 0)
    assert duel.miss().facts(do="rally")["To rally"] == percent(expected)


def test_an_attacks_preview_ends_with_its_two_headlines():
    facts = Scene().open().appraise(do="attack", all_out=True).facts

    assert [fact.label for fact in facts[-2:]] == ["To hit", "To win now"]


@pytest.mark.parametrize(
    ("rule", "seat", "dice"), [("M6", "", 4), ("M9", "Oren", 2), ("M9", "Ilse", 3)]
)
def test_the_preview_and_the_roll_agree_on_a_rule_that_is_set_aside(rule, seat, dice):
    duel = Scene().open().miss().rule("set_aside", rule=rule, seat=seat)

    assert duel.facts(do="attack")["To hit"] == percent(oracle(dice).probability(">=", 1))
    assert f"Roll {dice} dice" in next(duel.form().fields).choices[0].help
    assert duel.miss().pool() == dice
