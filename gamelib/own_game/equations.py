"""The values of a game in which every move is fixed: v = step + P v, in floats.

A row of P adds up to 1 only to sixteen digits, and a game that lasts a million turns magnifies that
error a million times. So we solve for corrections, a few times over, from step + the sum of
P[i, j] (v[j] - v[i]). That is 0 at the true values, and does not need the rows to add up.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from gamelib.own_game.game import Unsolvable

MAX_TURNS = 10**12
_PASSES = 5  # each gains at least three digits


def too_long() -> Unsolvable:
    return Unsolvable(
        "this game can last so long that floats would not get it right. The limit is about "
        f"{MAX_TURNS:,} turns on average: make it likelier to end"
    )


class Equations:
    """`chances` is P: a row for each of these nodes, and a column for every node of the game.

    `total(x)` is the mean sum of x over the turns that a game spends among these nodes.
    """

    def __init__(self, chances: sparse.csr_array, nodes: np.ndarray) -> None:
        self._chances = chances
        self._nodes = nodes
        matrix = sparse.eye_array(len(nodes)) - chances[:, nodes]
        try:  # with its pivots on the diagonal, a tiny chance keeps its digits
            self.total = splu(matrix.tocsc(), diag_pivot_thresh=0).solve
        except RuntimeError:
            raise too_long() from None
        turns = self.total(np.ones(len(nodes)))
        if not 0 < turns.min() <= turns.max() < MAX_TURNS:
            raise too_long()

    def fill(self, values: np.ndarray, steps: Sequence[int]) -> None:
        """Work out these nodes' values, given those of the nodes that they lead on to."""
        nodes, chances = self._nodes, self._chances
        sources, targets = nodes.repeat(np.diff(chances.indptr)), chances.indices
        mean = sparse.csr_array((chances.data, np.arange(chances.nnz), chances.indptr))
        values[nodes] = 0
        for _ in range(_PASSES):
            values[nodes] += self.total(steps + mean @ (values[targets] - values[sources]))
