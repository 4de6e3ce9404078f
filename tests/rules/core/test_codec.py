from fractions import Fraction
from numbers import Rational

import pytest

from rules.core.codec import Value, dump, load
from rules.core.refusals import Refused


class Potion(Value, frozen=True):
    strength: Fraction
    doses: int = 1


class Satchel(Value, frozen=True):
    potions: tuple[Potion, ...] = ()


def test_a_value_becomes_plain_json_without_its_defaults_and_comes_back():
    satchel = Satchel((Potion(Fraction(25, 3)), Potion(Fraction(1, 2), 3)))

    assert dump(satchel) == {"potions": [{"strength": "25/3"}, {"strength": "0.5", "doses": 3}]}
    assert load(dump(satchel), Satchel) == satchel


def test_numbers_may_come_as_text():
    assert load({"strength": 1.25, "doses": "2"}, Potion) == Potion(Fraction(5, 4), 2)


@pytest.mark.parametrize(
    ("potion", "field", "words"),
    [
        ({"strength": "much"}, "potions.0.strength", "Expected a number"),
        ({"strength": 1, "colour": "red"}, "potions.0", "colour"),
        ({}, "potions.0", "strength"),
    ],
)
def test_data_of_another_shape_is_refused_naming_the_place(potion, field, words):
    with pytest.raises(Refused, match=f"The satchel cannot be read at “{field}”.*{words}") as error:
        load({"potions": [potion]}, Satchel, what="The satchel")

    assert error.value.objections[0].field == field


@pytest.mark.parametrize(("written", "read"), [(2, 2), ("4/2", 2), ("1.5", Fraction(3, 2))])
def test_a_rational_loads_as_an_int_where_it_is_whole(written, read):
    loaded = load(written, Rational)

    assert (loaded, type(loaded)) == (read, type(read))
