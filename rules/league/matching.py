"""The cheapest way to put everyone in pairs, found as a maximum-weight matching."""

from collections.abc import Mapping

Pair = tuple[int, int]
"""Two of the numbers from 0 to the count, the lower first."""


def cheapest_pairs(count: int, costs: Mapping[Pair, int]) -> list[Pair] | None:
    """Only pairs that have a cost may be made. None if someone would be left over."""
    # Most processes never pair a Swiss, and need not load the library.
    import rustworkx

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    ceiling = max(costs.values(), default=0) + 1
    graph.add_edges_from([(one, other, ceiling - cost) for (one, other), cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matching) if 2 * len(matching) == count else None
