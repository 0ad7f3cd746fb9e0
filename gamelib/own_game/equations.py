"""The values of a game in which every move is fixed: v = paid + P v, in floats.

A row of P adds up to 1 only to sixteen digits, and a game that lasts a million turns magnifies that
error a million times. So a long game's values are corrected, a few times over, from paid + the sum
of P[i, j] (v[j] - v[i]). That is 0 at the true values, and does not need the rows to add up.
"""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from gamelib.own_game.game import Unsolvable
from gamelib.own_game.numbers import ROUNDING

MAX_TURNS = 10**12


def too_long() -> Unsolvable:
    return Unsolvable(
        "this game can last so long that floats would not get it right. The limit is about "
        f"{MAX_TURNS:,} turns on average: make it likelier to end",
        "this game can last too long to be solved",
    )


class Equations:
    """`chances` is P: a row for each position of a part, and the part's columns.

    `total(x)` is the mean sum of x over the turns that a game spends among these positions.
    """

    def __init__(self, chances: sparse.csr_array) -> None:
        self._chances = chances
        size = chances.shape[0]
        matrix = sparse.eye_array(size, format="csr") - chances[:, :size]
        try:  # with its pivots on the diagonal, a tiny chance keeps its digits
            self._factors = splu(matrix.T, diag_pivot_thresh=0, relax=1, panel_size=1)
        except RuntimeError:
            raise too_long() from None
        turns = self.total(np.ones(size))
        if not 0 < turns.min() <= turns.max() < MAX_TURNS:
            raise too_long()
        self._corrections = int(np.log10(turns.max()) // 2.5) + (turns.max() > 30)

    def total(self, each_turn: np.ndarray) -> np.ndarray:
        return self._factors.solve(each_turn, "T")

    def visits(self, entries: np.ndarray) -> np.ndarray:
        """How often a game stands at each position, from how often it enters the part there."""
        return self._factors.solve(entries)

    def values(self, paid: np.ndarray, outside: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The value at each column of P, and the size of the terms that it is the sum of."""
        values = sizes = self._solved(paid, outside)
        if (paid < 0).any() or (outside < 0).any():
            sizes = self._solved(abs(paid), abs(outside))
        is_whole = abs(values - values.round()) < ROUNDING * sizes
        return np.where(is_whole, values.round() + 0, values), sizes

    def _solved(self, paid: np.ndarray, outside: np.ndarray) -> np.ndarray:
        chances, size = self._chances, len(paid)
        values = np.concatenate([0 * paid, outside])
        values[:size] = self.total(paid + chances @ values)
        for _ in range(self._corrections):
            sources = np.arange(size).repeat(np.diff(chances.indptr))
            steps = chances.data[:, None] * (values[chances.indices] - values[sources])
            values[:size] += self.total(paid + np.add.reduceat(steps, chances.indptr[:-1]))
        return values
