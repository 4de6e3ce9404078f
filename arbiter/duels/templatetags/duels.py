from collections.abc import Iterable
from functools import cache
from typing import Any

from django import template
from django.contrib.staticfiles import finders
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.templatetags.static import static

from arbiter.duels.models import Duel, Seat

register = template.Library()

_SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


@register.filter
def board_template(system: str) -> str:
    """The template that a rule system brings for its board, if it brings one."""
    return _if_it_exists(f"systems/{system}/board.html")


@register.filter
def rulebook_template(system: str) -> str:
    """The template that a rule system brings to illustrate its rules, if it brings one."""
    return _if_it_exists(f"systems/{system}/rulebook.html")


@cache
def _if_it_exists(name: str) -> str:
    try:
        get_template(name)
    except TemplateDoesNotExist:
        return ""
    return name


@register.filter
@cache
def board_styles(system: str) -> str:
    name = f"systems/{system}/board.css"
    return static(name) if finders.find(name) else ""


@register.filter
def rules_address(duel: Duel) -> str:
    return duel.rules_url


@register.filter
def seat_named(duel: Duel, name: str) -> Seat | None:
    return next((seat for seat in duel.seats.all() if seat.name == name), None)


@register.filter
def per_mille(gauge: Any) -> int:
    """How full a bar is. The number beside it stays exact."""
    return round(1000 * gauge.value / gauge.maximum) if gauge.maximum else 0


@register.filter
def playing_cards(codes: Iterable[str]) -> list[dict[str, Any]]:
    """Turn "10H" and "RJ" into what is printed on each card."""
    return [
        {
            "face": f"{code[:-1]}{_SUITS[code[-1]]}" if code[-1] in _SUITS else "★",
            "is_red": code[-1] in "HD" or code == "RJ",
        }
        for code in codes
    ]
