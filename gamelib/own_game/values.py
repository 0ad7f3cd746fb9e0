"""What every position is worth, from the end of the game back to its start.

A value has several *columns*, such as each player's payoff. `ends[c]` has column c's value for each
way to end, and `steps[c]` is what each turn adds to it. A row is worth the mean over its outcomes.
A player who chooses goes by the column of the same number, and mixes evenly among the best rows.

If no position can come again, one pass does it, and Fractions stay Fractions. If one can, see
`cycles`.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from graphlib import TopologicalSorter
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from explorable.basics.progress import progress
from gamelib.own_game import cycles
from gamelib.own_game.graph import Graph

Columns = Sequence[Sequence[Any]]
AtOnce = Callable[[int, Columns], Sequence[Any]]  # from a node and its rows' worths to their shares


def values(
    graph: Graph, ends: Columns, steps: Sequence[int], at_once: AtOnce | None = None
) -> Columns:
    """Each column's value at each node. They are all Fractions, or all floats."""
    groups, can_repeat = _groups(graph)
    if can_repeat:
        return cycles.values(graph, groups, ends, steps).tolist()
    columns = [[*end, *[0] * len(groups)] for end in ends]
    with progress("Solving", len(groups)) as advance:
        for (node,) in groups:
            rows = graph.rows(node)
            choosers = graph.choosers(node)
            shares: Sequence[Any] = [1]
            if choosers:
                worths = [[graph.mean(row, columns[player]) for row in rows] for player in choosers]
                shares = (
                    at_once(node, worths) if at_once and choosers[1:] else evenly(best(*worths))
                )
            taken = [(row, share) for row, share in zip(rows, shares, strict=True) if share]
            for column, step in zip(columns, steps, strict=True):
                column[node] = step + sum(share * graph.mean(row, column) for row, share in taken)
            advance(1)
    has_floats = any(float in map(type, numbers) for numbers in (graph.chances, *columns))
    return [list(map(float if has_floats else Fraction, column)) for column in columns]


def best(worths: Sequence[Any]) -> list[bool]:
    least = max(worths) - (cycles.TIE if any(isinstance(w, float) for w in worths) else 0)
    return [worth >= least for worth in worths]


def evenly(chosen: Sequence[bool]) -> list[Any]:
    share = Fraction(1, int(sum(chosen)))
    return [share if each else 0 for each in chosen]


def _groups(graph: Graph) -> tuple[list[list[int]], bool]:
    """Groups of positions that lead back to each other, latest first. And whether any do."""
    targets = np.asarray(graph.targets)
    nodes = len(graph.positions)
    sources = np.arange(nodes, dtype=np.int32).repeat(
        np.diff(np.take(graph.first_edge, graph.first_row))
    )
    count, group = connected_components(_links(sources, targets, nodes), connection="strong")
    is_apart = group[sources] != group[targets]
    links = _links(group[sources[is_apart]], group[targets[is_apart]], count)
    members: list[list[int]] = [[] for _ in range(count)]
    for node in range(graph.start, nodes):
        members[group[node]].append(node)
    order = TopologicalSorter(dict(enumerate(links.tolil().rows))).static_order()
    return [members[each] for each in order if members[each]], not is_apart.all()


def _links(sources: np.ndarray, targets: np.ndarray, nodes: int) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(sources), bool), (sources, targets)), (nodes, nodes))
