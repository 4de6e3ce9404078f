"""The cheapest way to pair everybody off."""

from collections.abc import Iterable, Sequence

try:
    import rustworkx
except ImportError:  # it has no wheel for Windows on ARM, where NetworkX is installed instead
    rustworkx = None  # type: ignore[assignment]


def cheapest_pairs(size: int, costs: Sequence[tuple[int, int, int]]) -> list[tuple[int, int]]:
    """Pair the numbers below `size`, given (one, other, cost) for each pair that is allowed."""
    ceiling = 1 + max((cost for _, _, cost in costs), default=0)
    edges = [(one, other, ceiling - cost) for one, other, cost in costs]
    return sorted((min(pair), max(pair)) for pair in _heaviest_matching(size, edges))


def _heaviest_matching(size: int, edges: list[tuple[int, int, int]]) -> Iterable[tuple[int, int]]:
    if rustworkx:
        graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
        graph.add_nodes_from(range(size))
        graph.add_edges_from(edges)
        return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    import networkx

    weighted = networkx.Graph((one, other, {"weight": weight}) for one, other, weight in edges)
    return list(networkx.max_weight_matching(weighted, maxcardinality=True))
