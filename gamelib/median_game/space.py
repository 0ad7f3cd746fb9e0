"""Every state of a game, numbered so that exact work is array arithmetic."""

from functools import cache, lru_cache
from itertools import accumulate, pairwise, permutations
from math import comb

import numpy as np

from gamelib.median_game.rules import OTHERS, Rules

State = tuple[int, int, int, int]  # the round, and three scores before it


class Space:
    """Score triples are sorted by total, so those possible before a round are a prefix of them.

    - `scores`: the triples possible at the end.
    - `states`: each round's triples in turn; `rounds` holds each round's slice of them.
    - `after[outcome, i]`: the triple that follows triple i when that seat, or nobody, scores.
    """

    def __init__(self, rounds: int) -> None:
        triples = [
            (a, b, total - a - b)
            for total in range(rounds + 1)
            for a in range(total + 1)
            for b in range(total - a + 1)
        ]
        self.scores = np.array(triples)
        sizes = [comb(played + 3, 3) for played in range(rounds)]
        self.rounds = [slice(*ends) for ends in pairwise(accumulate(sizes, initial=0))]
        self.states: list[State] = [
            (number, *triple) for number, size in enumerate(sizes, 1) for triple in triples[:size]
        ]
        self._index = np.zeros((rounds + 1,) * 3, dtype=np.intp)
        self._index[tuple(self.scores.T)] = np.arange(len(triples))
        live = self.scores[: sizes[-1]]
        self.after = np.array(
            [self._index[tuple((live + point).T)] for point in np.eye(4, 3, 0, int)]
        )
        self._orders = {}
        for order in permutations(range(3)):
            moved = self._index[tuple(live[:, order].T)]
            parts = [span.start + moved[: span.stop - span.start] for span in self.rounds]
            self._orders[order] = np.concatenate(parts)

    def winners(self, rules: Rules) -> np.ndarray:
        """[triple, 4]: the chance that each seat, and nobody, wins with these final scores."""
        return rules.chances(*self.scores.T)

    def row(self, state: State) -> int:
        return self.rounds[state[0] - 1].start + int(self._index[state[1:]])

    def reordered(self, table: np.ndarray, order: tuple[int, ...]) -> np.ndarray:
        """A table whose row for scores s is the given table's row for s[order]."""
        return table.take(self._orders[order], axis=0)

    def in_seat(self, table: np.ndarray, seat: int) -> np.ndarray:
        """A player's own table, re-indexed by the scores of seats 0, 1 and 2."""
        return self.reordered(table, (seat, *OTHERS[seat]))


space = lru_cache(maxsize=4)(Space)


Sides = tuple[np.ndarray, np.ndarray, np.ndarray]


@cache
def _before(numbers: int) -> tuple[np.ndarray, np.ndarray]:
    """[i, j]: whether i comes before j, and whether it comes after."""
    return np.triu(np.ones((numbers, numbers)), 1), np.tril(np.ones((numbers, numbers)), -1)


def sides(chances: np.ndarray) -> Sides:
    """For each number, the chances that a draw falls below it, on it and above it."""
    before, after = _before(chances.shape[-1])
    return chances @ before, chances, chances @ after


def between(one: Sides, other: Sides, rules: Rules) -> np.ndarray:
    """For each number, the chance that it scores against two draws, given their `sides`."""
    terms = [w * one[i] * other[j] for (i, j), w in np.ndenumerate(rules.patterns) if w]
    return sum(terms[1:], terms[0])
