"""Lays out the two rings for the board's template, which cannot do trigonometry."""

from collections.abc import Iterator
from math import cos, radians, sin

from rules.core.codec import Json
from rules.core.wording import signed
from rules.mage.arcana import RINGS, Arcanum, Ring
from rules.mage.state import Duelist, State

# Distances from the centre of the picture, which is (0, 0).
_SECOND_MODIFIER, _MODIFIER, _ARCANA, _ARMS = 56, 78, 112, 155
_DEGREES_APART = 360 // len(Arcanum)
_DEGREES_BETWEEN_ARMS = 10


def draw_rings(state: State) -> Json:
    key = [_key(seat, each) for seat, each in enumerate(state.duelists, 1) if each.arms]
    return {"rings": [_draw(ring, state) for ring in RINGS], "duelists": key}


def draw_bare_rings() -> Json:
    """The rings with no arms on them, for the rules page."""
    return {"rings": [_draw(ring, None) for ring in RINGS]}


def _key(seat: int, duelist: Duelist) -> Json:
    sword, shield, dots = duelist.held.sword, duelist.held.shield, duelist.sheet.dots
    return {
        "seat": seat,
        "name": duelist.name,
        "sword": f"{sword} {dots(sword)}",
        "shield": f"{shield} {dots(shield)}",
        "down": duelist.shield_down,
    }


def _draw(ring: Ring, state: State | None) -> Json:
    nodes, arrows, marks = [], [], []
    for arcanum in ring.order:
        angle, held = _angle(ring, arcanum), list(_held_as(arcanum, state)) if state else []
        nodes.append({"arcanum": arcanum.value, "held": bool(held), **_at(angle, _ARCANA)})
        between = angle + _DEGREES_APART // 2
        arrows.append({"turn": between, **_at(between, _ARCANA)})
        for place, mark in enumerate(held):
            aside = (place - (len(held) - 1) / 2) * _DEGREES_BETWEEN_ARMS
            marks.append({**mark, **_at(angle + aside, _ARMS)})
    notes = [*_modifiers(ring, state), *_powers(ring, state)] if state and state.played else []
    return {"name": ring.name, "nodes": nodes, "arrows": arrows, "marks": marks, "notes": notes}


def _held_as(arcanum: Arcanum, state: State) -> Iterator[Json]:
    for seat, duelist in enumerate(state.duelists, 1):
        mark = {"seat": seat, "name": duelist.name, "arcanum": arcanum.value}
        if duelist.arms and duelist.arms.sword == arcanum:
            yield {**mark, "arm": "sword", "down": False}
        if duelist.arms and duelist.arms.shield == arcanum:
            yield {**mark, "arm": "shield", "down": duelist.shield_down}


def _modifiers(ring: Ring, state: State) -> Iterator[Json]:
    """Each attack's +1 or −1 on this ring, placed between the two Arcana that cause it."""
    taken: set[int] = set()
    for seat, duelist in enumerate(state.duelists, 1):
        foe = state.foe_of(duelist.name)
        sword, shield = duelist.held.sword, foe.held.shield
        if foe.shield_down or not (modifier := ring.modifier(sword, shield)):
            continue
        label, side = signed(modifier), "after" if modifier > 0 else "before"
        text = f"{duelist.name} attacks at {label}: {shield} is right {side} {sword}."
        angle = (_angle(ring, sword) + modifier * _DEGREES_APART // 2) % 360
        place = _at(angle, _SECOND_MODIFIER if angle in taken else _MODIFIER)
        taken.add(angle)
        yield {"seat": seat, "label": label, "text": text, **place}


def _powers(ring: Ring, state: State) -> Iterator[Json]:
    for seat, duelist in enumerate(state.duelists, 1):
        arms = duelist.held
        if ring.joins(arms.sword, arms.shield) and (power := arms.power(state.options)):
            text = f"{duelist.name} can {power} with {arms.sword} and {arms.shield}."
            yield {"seat": seat, "text": text}


def _angle(ring: Ring, arcanum: Arcanum) -> int:
    return ring.order.index(arcanum) * _DEGREES_APART


def _at(degrees: float, distance: int) -> dict[str, int]:
    """Clockwise from the top."""
    angle = radians(degrees)
    return {"x": round(distance * sin(angle)), "y": round(-distance * cos(angle))}
