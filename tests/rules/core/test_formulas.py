from contextlib import suppress
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d

from rules.core.dice import Dice
from rules.core.formulas import (
    Name,
    TooManyCases,
    Vocabulary,
    chances,
    parse,
    parse_condition,
    roll,
    say,
    say_condition,
)
from rules.core.refusals import Refused

VALUES = {"Agility": 3, "Hit Points": 12, "Dodge": 2, "Stunned": 1}
NAMES = Vocabulary(
    {name: Name(name, name) for name in VALUES}
    | {"Stunned": Name("Stunned", "you are Stunned", "you are not Stunned")}
)


def thrown(text, *faces):
    dice = Dice("", 1, given={"Ada": {"test": faces}})
    return roll(parse(text, NAMES), dice, "Ada", "test", VALUES.__getitem__)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("1d20+5", "one twenty-sided die plus 5"),
        ("1D100", "one hundred-sided die"),
        ("d%", "one hundred-sided die"),
        ("/roll 20", "one twenty-sided die"),
        ("/roll 1-100", "one hundred-sided die"),
        ("9 - 1", "9 minus 1"),
        ("/roll Agility", "one die with as many sides as Agility"),
        ("/roll 1-hit points", "one die with as many sides as Hit Points"),
        ("[dice]1d20+5[/dice]", "one twenty-sided die plus 5"),
        ("[ROLL=d20]", "one twenty-sided die"),
        ("/random 0-999", "one die from 0 to 999"),
        ("!r 2d6 – 1", "2 six-sided dice minus 1"),
        ("4d6kh3", "4 six-sided dice (keeping the highest 3)"),
        ("4d6k3", "4 six-sided dice (keeping the highest 3)"),
        ("2d6kl1", "2 six-sided dice (keeping the lowest)"),
        ("4d6dl1", "4 six-sided dice (dropping the lowest)"),
        ("d20 adv", "2 twenty-sided dice (keeping the highest)"),
        ("3d6!", "3 six-sided dice (throwing another for each top face)"),
        ("6d6>=4", "6 six-sided dice (counting 1 for each 4 or more)"),
        ("2 d 6", "2 six-sided dice"),
        ("6d6>4", "6 six-sided dice (counting 1 for each face above 4)"),
        (
            "5d10>=6f1",
            "5 ten-sided dice (counting 1 for each 6 or more, taking 1 away for each 1)",
        ),
        (
            "5d10 >= 7 double 10s",
            "5 ten-sided dice (counting 1 for each 7 or more, twice if it is 10 or more)",
        ),
        ("4dF", "4 dice from −1 to 1"),
        ("[[1d20 +  AGILITY]]", "one twenty-sided die plus Agility"),
        ("d6+dodge", "one six-sided die plus Dodge"),
        ("Agility d10", "as many ten-sided dice as Agility"),
        ("(hit points - 2) x ½", "(Hit Points minus 2) times 0.5"),
        ("2 * Stunned", "2 times (1 if you are Stunned)"),
    ],
)
def test_a_formula_is_said_back_in_words(typed, words):
    assert say(parse(typed, NAMES)) == words


@pytest.mark.parametrize(
    ("typed", "words", "holds"),
    [
        ("agility >= 3", "Agility is at least 3", True),
        ("Dodge = 1-3", "Dodge is at least 1 and Dodge is at most 3", True),
        ("Dodge is between 3 and 5", "Dodge is at least 3 and Dodge is at most 5", False),
        ("Dodge is 1 or 5", "Dodge is 1 or Dodge is 5", False),
        ("if Dodge beats Agility", "Dodge is more than Agility", False),
        ("Dodge is even and not stunned", "Dodge is even and you are not Stunned", False),
        (
            "Dodge = 1 or (Stunned and Dodge)",
            "Dodge is 1 or (you are Stunned and Dodge is not 0)",
            True,
        ),
    ],
)
def test_a_condition_is_said_back_and_judged(typed, words, holds):
    condition = parse_condition(typed, NAMES)

    assert (say_condition(condition), condition.value(VALUES.__getitem__)) == (words, holds)


@pytest.mark.parametrize(
    ("typed", "faces", "arithmetic"),
    [
        ("2d6 + Agility", (3, 5), "2d6 (3, 5) + Agility 3 = 11"),
        ("3d6kh2", (1, 6, 4), "3d6 (1, 6, 4; kept 6, 4) = 10"),
        ("2d6!", (6, 6, 1, 2), "2d6 (6+6+1, 2) = 15"),
        ("Agility d6>=5", (5, 1, 6), "3d6 (5, 1, 6; 2 of them ≥ 5) = 2"),
        (
            "4d10>=6f1 double 10",
            (10, 7, 1, 3),
            "4d10 (10, 7, 1, 3; 2 of them ≥ 6, 1 counted twice, 1 taken away) = 2",
        ),
        ("(d4 + 1) / 2", (2,), "(d4 (2) + 1) ÷ 2 = 1.5"),
        ("d6r1", (1, 1), "d6 (1) = 1"),
        ("5 / (Dodge - 2)", (), "5 ÷ (Dodge 2 − 2) = 0"),
    ],
)
def test_a_throw_shows_its_arithmetic(typed, faces, arithmetic):
    assert thrown(typed, *faces).arithmetic == arithmetic


def test_the_natural_result_leaves_out_what_is_added():
    assert thrown("d20 + Agility", 20).natural == 20


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "Type dice or a number"),
        ("d20 + Agilty", "Did you mean “Agility”"),
        ("2d6 +", "stops short"),
        ("(2d6", "closing bracket"),
        ("101d6", "at most 100 dice"),
        ("d1001", "at most 1,000 sides"),
        ("d0", "whole numbers"),
        ("(d6)d6", "cannot set the number"),
        ("9999999", "at most 1,000,000"),
        ("(" * 9 + "1" + ")" * 9, "nested at most 8"),
        ("1+" * 101, "at most 200 characters"),
        ("/roll 9-2", "lower number first"),
        ("open('x')", "not a name"),
    ],
)
def test_a_bad_formula_is_refused_with_its_cause(typed, message):
    with pytest.raises(Refused, match=message):
        parse(typed, NAMES)


def test_a_condition_throws_no_dice_and_has_no_bare_number():
    with pytest.raises(Refused, match="A number alone"):
        parse_condition("Dodge > 5 or 6", NAMES)
    with pytest.raises(Refused, match="Add a roll"):
        parse_condition("2d6 <= Agility", NAMES)


@pytest.mark.parametrize(
    ("typed", "die"),
    [
        ("2d6 + Agility", 2 @ d(6) + 3),
        ("4d6dl1", d(6).highest(4, 3)),
        ("3d8kl2", d(8).lowest(3, 2)),
        ("3d8dh1", d(8).lowest(3, 2)),
        ("3d6!", 3 @ d(6).explode(depth=9)),
        ("3d4!kh2", d(4).explode(depth=9).highest(3, 2)),
        ("6d6>=4", 6 @ (d(6) >= 4)),
        (
            "Agility d10!>=8",
            3 @ icepool.Die([0] * 7 + [1, 1, 1 + icepool.Again], again_depth=9, again_end=0),
        ),
        ("5d10>=6f<2", 5 @ icepool.Die([-1, -1, 0, 0, 0, 1, 1, 1, 1, 1])),
        ("5d10>=7 double 9", 5 @ icepool.Die([0] * 6 + [1, 1, 2, 2])),
        ("4dF", 4 @ (d(3) - 2)),
        ("2d6ro<2", 2 @ d(6).reroll([1, 2], depth=1)),
        ("max(d6, d8) - d4 * 2", icepool.highest(d(6), d(8)) - d(4) * 2),
        ("floor(d20 / 3)", d(20) // 3),
        ("/roll 5-10", d(6) + 4),
    ],
)
def test_odds_equal_icepools(typed, die):
    expected = {total: Fraction(ways, die.denominator()) for total, ways in die.items()}

    assert chances(parse(typed, NAMES), VALUES.__getitem__) == expected


def test_odds_that_are_too_much_work_are_given_up():
    with pytest.raises(TooManyCases):
        chances(parse("100d1000"))


PIECES = [*"0126d()+-*/!<>=,%f ½.", "kh", "dl", "r1", "max(", "floor(", "not ", " and ", " or "]
PIECES += [" is even", " is 1-6", "Agility", "Stunned", "/roll ", "2d6", "d4", "٣", "²"]
PIECES += ["3d6>=4", "f1", " double 6"]


@settings(max_examples=6 * settings().max_examples)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=20))
def test_any_text_is_refused_or_can_be_said_and_thrown(text):
    with suppress(Refused):
        assert say_condition(parse_condition(text, NAMES))
    with suppress(Refused, TooManyCases):
        formula = parse(text, NAMES)
        result = roll(formula, Dice(text.encode(errors="replace").hex(), 1), "", "", VALUES.get)
        assert say(formula)
        assert result.total in chances(formula, VALUES.get)


def test_a_bare_range_is_not_taken_for_a_sum_below_zero():
    with pytest.raises(Refused, match="write /roll 1-100"):
        parse("1-100")
