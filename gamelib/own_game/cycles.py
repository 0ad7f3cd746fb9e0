"""Values where a position can come again, as in Pig.

Once every move is fixed, the values solve linear equations: see `equations`. So we fix the moves,
solve, let a player switch to the moves that now look best, and repeat until nobody switches. This
is Hoffman and Karp's method, and it always ends if there is one player or the two are opposed.
It is done for about a thousand positions at a time, from the end of the game back.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np
from scipy import sparse

from explorable.basics.progress import progress
from gamelib.own_game.equations import Equations, too_long
from gamelib.own_game.game import Unsolvable
from gamelib.own_game.graph import Graph

TIE = 1e-12  # floats that differ by less are equal
_MOST_LOST = 1e-7  # over a whole game, by taking such moves as equal
_AT_A_TIME = 1_000
_HASTY = 10  # times that both players switch together, which is quicker but need not end


def values(
    graph: Graph, groups: list[list[int]], ends: Sequence[Sequence[Any]], steps: Sequence[int]
) -> np.ndarray:
    movers = _movers(graph)
    first_row = np.asarray(graph.first_row)
    shape = first_row[-1], len(movers)
    edges = sparse.csr_array(
        (np.array(graph.chances, float), graph.targets, graph.first_edge), shape
    )
    _refuse_endless(graph, edges, groups)
    found = np.zeros((len(movers), len(ends)))
    found[: graph.start] = np.array(ends, float).T
    with progress("Solving", len(movers)) as advance:
        for nodes in _batches(groups):
            counts = first_row[nodes + 1] - first_row[nodes]
            part = edges[[row for node in nodes for row in graph.rows(node)]]
            _settle(found, steps, nodes, part, counts, movers[nodes])
            advance(len(nodes))
    has_choices = np.diff(first_row).max() > 1  # then digits far below TIE mean nothing
    return found.T.round(14) if has_choices else found.T


def _movers(graph: Graph) -> np.ndarray:
    """Who chooses at each node. Where nobody does, there is one row, and any player will do."""
    choosers = [tuple(graph.choosers(node)) for node in range(len(graph.positions))]
    kinds = set(choosers) - {()}
    if len(kinds) > 2 or any(kind[1:] for kind in kinds):
        raise Unsolvable(
            f"a position of {graph.game.name} can come again, and solve takes such a game only if "
            "one or two players take turns. Put the number of the round in the position and end "
            "the game after so many, or use evaluate or best_response"
        )
    return np.array([min(players, default=0) for players in choosers])


def _batches(groups: list[list[int]]) -> Iterator[np.ndarray]:
    nodes: list[int] = []
    for group in groups:
        nodes += group
        if len(nodes) >= _AT_A_TIME or group is groups[-1]:
            yield np.array(nodes)
            nodes = []


def _settle(
    found: np.ndarray,
    steps: Sequence[int],
    nodes: np.ndarray,
    edges: sparse.csr_array,
    counts: np.ndarray,
    movers: np.ndarray,
) -> None:
    """Fill in the values of some nodes. `edges` has their rows, and `counts` how many each has."""
    owner = np.arange(len(counts)).repeat(counts)
    rows = np.arange(len(owner))
    mover = movers[owner]
    chosen = np.ones(len(rows), bool)
    seen = set()
    for attempt in count():
        shares = 1 / np.bincount(owner, chosen)[owner[chosen]]
        mix = sparse.csr_array((shares, (owner[chosen], rows[chosen])), (len(nodes), len(rows)))
        equations = Equations(mix @ edges, nodes)
        equations.fill(found, steps)
        worth = (edges @ found)[rows, mover]
        loss = np.maximum.reduceat(worth, counts.cumsum() - counts)[owner] - worth
        switches = chosen != (loss < np.where(chosen, 10 * TIE, TIE))
        if not switches.any():
            break
        if attempt >= _HASTY:
            if chosen.tobytes() in seen:
                raise Unsolvable(
                    "found no equilibrium: each player's best moves keep changing with the "
                    "other's. With draw=0.5 they are opposed, and there is always one"
                )
            seen.add(chosen.tobytes())
            switches &= mover == mover[switches].max()
        chosen ^= switches
    if equations.total(mix @ loss).max() > _MOST_LOST:
        raise too_long()


def _refuse_endless(graph: Graph, edges: sparse.csr_array, groups: list[list[int]]) -> None:
    """A position is safe if each of its rows may lead to a safe one. The ends are safe."""
    rows_left = np.diff(graph.first_row).tolist()
    owner = np.arange(len(rows_left)).repeat(rows_left).tolist()
    into = edges.tocsc()
    safe = list(range(graph.start))
    for node in safe:  # which grows as we go
        for row in into.indices[into.indptr[node] : into.indptr[node + 1]].tolist():
            if source := owner[row]:
                owner[row] = 0
                rows_left[source] -= 1
                if not rows_left[source]:
                    safe.append(source)
    for node in (node for group in groups for node in group if rows_left[node]):
        raise ValueError(
            f"{graph.game.name} need never end: {graph.game.where(graph.positions[node])}, it can "
            "go on for ever. Take away the move that gets nowhere, or end it after so many turns"
        )
