"""Finds rule systems, ours and other packages' alike, through an entry point."""

import re
from copy import copy
from functools import cache
from importlib.metadata import entry_points

from rules.core.codec import as_key
from rules.core.refusals import Refused
from rules.core.system import AnySystem

ENTRY_POINT = "duelarcane.systems"
_DESIGNED = re.compile(r"\w{1,30}-[0-9a-f]{8}", re.ASCII)


@cache
def systems() -> dict[str, AnySystem]:
    """Every installed system by id, the one that seats the most first."""
    found: list[AnySystem] = [point.load()() for point in entry_points(group=ENTRY_POINT)]
    return {each.id: each for each in sorted(found, key=lambda s: (-s.most_seats, s.name))}


def family_of(system: str) -> str:
    """The id of the installed system that runs a game: "house" for "house-3f9a61c2"."""
    return system.partition("-")[0]


def is_designed(system: str) -> bool:
    return system != family_of(system)


def find_system(name: str) -> AnySystem:
    """An installed system or, still without its definition, a game made with its designer."""
    family = systems().get(family_of(name))
    if family and family.designer and _DESIGNED.fullmatch(name):
        game = copy(family)
        game.id = name
        return game
    key = as_key(name)
    if key not in systems():
        known = ", ".join(systems())
        raise Refused(f"There is no rule system “{name}”. Choose from: {known}.", field="system")
    return systems()[key]
