"""Where a game can be kept going for ever."""

import numpy as np
from scipy import sparse

from gamelib.own_game.game import Game
from gamelib.own_game.graph import Graph
from gamelib.own_game.parts import Part


def kept_going(part: Part, options: np.ndarray) -> np.ndarray:
    """The positions from which whoever picks among the options can stay in the part for ever.

    Actions with the same number are one option, and chance picks among those. The number is the
    place of one of them, or -1 for an action that is not taken. A position is safe once each of its
    options may lead to a safe one, and the nodes outside are safe.
    """
    size, taken = len(part.nodes), np.flatnonzero(options >= 0)
    merge = sparse.csr_array((np.ones(len(taken)), (options[taken], taken)), (len(options),) * 2)
    leads = merge @ part.chances
    is_open = (np.diff(leads.indptr) > 0) & (np.diff(leads[:, size:].indptr) == 0)
    left = np.bincount(part.owner[is_open], minlength=size).tolist()
    into = leads[is_open][:, :size].tocsc()
    starts, sources, owner = (
        into.indptr.tolist(),
        into.indices.tolist(),
        part.owner[is_open].tolist(),
    )
    safe = [node for node, count in enumerate(left) if not count]
    for node in safe:  # which grows as we go
        for option in sources[starts[node] : starts[node + 1]]:
            if (source := owner[option]) >= 0:
                owner[option] = -1
                left[source] -= 1
                if not left[source]:
                    safe.append(source)
    return part.nodes[np.flatnonzero(left)]


def no_options(part: Part, shares: np.ndarray) -> np.ndarray:
    """Everyone keeps to these shares."""
    return np.where(shares > 0, part.starts[part.owner], -1)


def options_of(
    player: int, graph: Graph, part: Part, shares: np.ndarray, movers: np.ndarray
) -> np.ndarray:
    """One player may make any move, and the others keep to their shares."""
    options = np.where(
        movers[part.owner] == player, np.arange(len(shares)), no_options(part, shares)
    )
    for place in np.flatnonzero(movers < 0):
        choosers, shape = graph.choosers(part.nodes[place]), graph.shape(part.nodes[place])
        if player in choosers:
            axis, rows = choosers.index(player), np.flatnonzero(part.owner == place)
            is_taken = shares[rows].reshape(shape).sum(axis, keepdims=True) > 0
            options[rows] = np.where(is_taken, rows[0] + np.indices(shape)[axis], -1).ravel()
    return options


def refuse(game: Game, graph: Graph, nodes: np.ndarray, why: str) -> None:
    if nodes.size:
        where = game.where(graph.nodes[nodes[0]])
        raise ValueError(
            f"{game.name} need never end: {where}, it can go on for ever"
            f"{why}. Take away the move that gets nowhere, or end it after so many turns"
        )
