"""A chronicle's library: the stock powers and Edges, corrected and added to by its own."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from rules.core.codec import Json
from rules.core.setup import folded
from rules.spell_duel.edges.definitions import Edge, is_edge, read_edge
from rules.spell_duel.edges.stock import STOCK_EDGES
from rules.spell_duel.power_definitions import read_power
from rules.spell_duel.powers import Power
from rules.spell_duel.spelling import letters, match
from rules.spell_duel.state import VERSION
from rules.spell_duel.stock import STOCK

Named = TypeVar("Named", Power, Edge)


class Library(NamedTuple):
    powers: list[Power]
    edges: list[Edge]


def read_library(definitions: Sequence[Json], version: int = VERSION) -> Library:
    powers = [read_power(each) for each in definitions if not is_edge(each)]
    edges = [read_edge(each) for each in definitions if is_edge(each)]
    if version == 1:
        powers = _ignoring_punctuation(powers)
    return Library(_last_of_each((*STOCK, *powers)), _last_of_each((*STOCK_EDGES, *edges)))


def _last_of_each(definitions: Iterable[Named]) -> list[Named]:
    by_name = {folded(each.name): each for each in definitions}
    return sorted(by_name.values(), key=lambda each: (letters(each.name), len(each.name)))


def _ignoring_punctuation(powers: Sequence[Power]) -> list[Power]:
    """The powers as version 1 of the rules named them: it took "Bolt+" for "Bolt"."""
    stock = [power.name for power in STOCK]
    return list(
        {letters(p.name): replace(p, name=match(p.name, stock) or p.name) for p in powers}.values()
    )
