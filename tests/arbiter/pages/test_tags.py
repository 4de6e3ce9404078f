from fractions import Fraction

from django.template import Context, Template


def shown(source, **context):
    return Template("{% load pages %}" + source).render(Context(context))


def test_numbers_are_shown_exactly():
    assert shown("{{ a|exact }} {{ b|exact }}", a=Fraction(5, 4), b="1/3") == "1.25 1/3"


def test_a_character_without_a_picture_gets_a_sigil_with_their_initial():
    assert ">É</text>" in shown("{% portrait name %}", name="'élodie")
