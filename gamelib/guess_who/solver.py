"""Optimal play and best responses, by dynamic programming over C(a, b) (see `exact`).

The mover picks the move with the largest count. Counts are integers, so ties are exact. The three
endings differ only in what a guess gives. Time grows as n cubed and memory as n squared.
"""

from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from explorable.basics import checks as check
from explorable.basics.progress import progress
from gamelib.common.marks import marked
from gamelib.guess_who.endings import Ending, ending, require_rules
from gamelib.guess_who.mixing import in_fractions
from gamelib.guess_who.moves import Mover, Start, TooMuchWork, answers_of_opponent, legal
from gamelib.guess_who.strategies import GUESS, Move, Split, conditions, size

MAX_SOLVED_N = 2_000
MAX_MIXED_N = 200  # against a strategy that mixes, whose counts are Fractions
_NEVER = 2**29  # above any count, and twice it still fits an int32


class Solution:
    """Best play on numbers of faces, as `solve` and `best_response` return it.

    A position is `(mine, theirs)`: the faces left for the player to move, and for the opponent. Ask
    about one with `value`, `best_moves` or `move_values`. `table` lists them all for
    `plots.position_map`. A solution is also a strategy, for games with the same rules.
    """

    label = "optimal play"

    def __init__(
        self, rules: str, counts: np.ndarray, replies: np.ndarray, pair: Start | None = None
    ) -> None:
        self.n = len(counts) - 1
        self.rules = rules
        self._ending = ending(rules)
        self.start = pair or (self.n, self.n)
        self._counts, self._replies = counts, replies  # C for the mover, and for the opponent
        self._conditions = conditions(rules=rules)

    def __call__(self, mine: int, theirs: int, rules: str | None = None) -> Move:
        """The first of `best_moves`, so that a solution is a strategy too."""
        require_rules(self.rules, rules)
        a, b = self._position(mine, theirs)
        guess = _guess(self._ending, self._replies, a, b)
        if a == 1 or (self._ending.guesses and self._counts[a, b] == guess):
            return GUESS
        return int(_reply_sums(self._replies[b : b + 1], a).argmin()) + 1

    def __repr__(self) -> str:
        return f"<Guess Who solved up to ({self.n}, {self.n}) under the {self.rules} rules>"

    def value(self, mine: int | None = None, theirs: int | None = None) -> Fraction:
        """The chance of the player to move: by default, at the start."""
        a, b = self._position(mine, theirs)
        return Fraction(self._counts.item(a, b), a * b)

    def move_values(
        self, mine: int | None = None, theirs: int | None = None
    ) -> dict[Move, Fraction]:
        """The mover's chance after each legal move. Empty where a race is already over."""
        a, b = self._position(mine, theirs)
        return {k or GUESS: Fraction(c, a * b) for k, c in self._worth(a, b).items()}

    def worth(self, mine: int, theirs: int, move: Move) -> Fraction:
        """The mover's chance after one legal move."""
        values = self.move_values(mine, theirs)
        if not values:
            raise ValueError(f"there is no move at {mine, theirs}: the race is over")
        return values[legal(move, mine, self._ending, "move")]

    def best_moves(self, mine: int | None = None, theirs: int | None = None) -> tuple[Move, ...]:
        """Every best move: GUESS if it is one, then questions in rising order.

        Asking about k faces and about mine - k are the same question; both are listed.
        """
        a, b = self._position(mine, theirs)
        best = self._counts.item(a, b)
        return tuple(k or GUESS for k, count in self._worth(a, b).items() if count == best)

    def reply_count(self, left: int, theirs: int) -> int:
        """The pairs of secret faces that the opponent wins, moving next with `theirs` left."""
        return self._replies.item(theirs, left)

    def table(self, position: tuple[int, int] | None = None) -> pd.DataFrame:
        """Moves and their worth: mine, theirs, ask (0 for a guess), probability, best.

        Each position has one row, for its best move: a guess if that is among the best, else the
        smallest question that is. The chosen position has a row for every move. `ask` is -1
        where a race is already over.
        """
        table = self._best_table.copy()
        if position is not None:
            a, b = self._position(*position)
            rows = [
                (a, b, k, float(count / (a * b)), count == self._counts[a, b])
                for k, count in self._worth(a, b).items()
                if k != table.at[(a - 1) * self.n + b - 1, "ask"]
            ]
            if rows:
                others = pd.DataFrame(rows, columns=table.columns)
                table = pd.concat([table, others], ignore_index=True)
        return marked(table, **{"opponent": "optimal play", **self._conditions})

    @cached_property
    def _best_table(self) -> pd.DataFrame:
        sizes = np.arange(1, self.n + 1)
        mine, theirs = np.repeat(sizes, self.n), np.tile(sizes, self.n)
        return pd.DataFrame(
            {
                "mine": mine,
                "theirs": theirs,
                "ask": np.concatenate([self._smallest(a) for a in range(1, self.n + 1)]),
                "probability": self._counts[1:, 1:].ravel().astype(float) / (mine * theirs),
                "best": True,
            }
        )

    def _position(self, mine: object, theirs: object) -> tuple[int, int]:
        if mine is None and theirs is None:
            mine, theirs = self.start
        why = " (the size solved for)"
        return (
            check.whole("mine", mine, 1, self.n, why),
            check.whole("theirs", theirs, 1, self.n, why),
        )

    def _worth(self, a: int, b: int) -> dict[int, int]:
        """The count after each move, with 0 for a guess."""
        replies = self._replies[b, 1:a]
        questions = dict(enumerate((a * b - replies - replies[::-1]).tolist(), 1))
        if not self._ending.guesses:
            return questions if b > 1 else {}
        return {0: self._ending.guess_count(a, b, self._replies.item(b, a - 1)), **questions}

    def _smallest(self, a: int) -> np.ndarray:
        b = np.arange(1, self.n + 1)
        ask = np.zeros(self.n, dtype=int)
        if a > 1:
            ask = _reply_sums(self._replies[1:], a).argmin(axis=1) + 1
        if not self._ending.guesses:
            return np.where((b == 1) | (a == 1), -1, ask)
        return np.where(_guess(self._ending, self._replies, a, b) == self._counts[a, 1:], 0, ask)


class BestResponse(Solution):
    """A strategy that does best against one opponent, from either seat."""

    label = "a best response"

    def __repr__(self) -> str:
        return f"<best response for boards up to {self.n}>"


def solve_by_counts(pair: Start, end: Ending) -> Solution:
    n = max(map(size, pair))
    counts = _opening_counts(n)
    with progress("Solving", n**3 - 1) as advance:
        for m in range(2, n + 1):
            _best_row(counts, counts, m, end)
            _best_column(counts, counts, m, end)
            advance(m**3 - (m - 1) ** 3)
    return Solution(end.name, counts, counts, pair)


def respond_by_counts(pair: Start, mover: Mover) -> BestResponse:
    n = max(map(size, pair))
    end = mover.ending
    asks, mixes = _all_moves(n, mover, pair)
    counts, replies = (_opening_counts(n).astype(object if mixes else np.int32) for _ in range(2))

    def count(b: Any, a: Any, k: Any) -> Any:
        asking = a * b - counts[a, k] - counts[a, b - k]
        return np.where(k == 0, _guess(end, counts, b, a), asking)

    def follow(b: np.ndarray | int, a: np.ndarray | int) -> None:
        replies[b, a] = count(b, a, asks[b, a])
        for position in mixes.keys() & np.broadcast(b, a) if mixes else ():
            mine, theirs = map(int, position)
            moves = mixes[position].items()
            replies[position] = sum(share * count(mine, theirs, k).item() for k, share in moves)

    with progress("Solving", n**3 - 1) as advance:
        for m in range(2, n + 1):
            _best_row(counts, replies, m, end)
            follow(m, np.arange(1, m))
            _best_column(counts, replies, m, end)
            follow(np.arange(2, m + 1), m)
            advance(m**3 - (m - 1) ** 3)
    response = BestResponse(end.name, counts, replies, pair)
    response._conditions = conditions(rules=end.name, opponent=mover.strategy)
    return response


def _all_moves(n: int, mover: Mover, pair: Start) -> tuple[np.ndarray, dict]:
    """A strategy's move at every (mine, theirs), and its shares at those where it mixes.

    0 stands for a guess, and for no move where the game is over.
    """
    asks = np.zeros((n + 1, n + 1), dtype=np.int16)
    mixes = {}
    if type(mover.strategy) is Split:
        asks[:, 2:] = mover.strategy.questions(n)[:, None]
        return asks, {}
    answers = answers_of_opponent(mover, pair)
    least = 1 if mover.ending.guesses else 2
    with progress("Asking the opponent", n - 1) as advance:
        for mine in range(2, n + 1):
            for theirs in range(least, n + 1):
                mix = in_fractions(answers[mine, theirs])
                shares = {move if isinstance(move, int) else 0: share for move, share in mix}
                if len(shares) > 1 and n > MAX_MIXED_N:
                    raise TooMuchWork(
                        f"n must be from 1 to {MAX_MIXED_N} against a strategy that mixes, not {n}"
                    )
                if len(shares) > 1:
                    mixes[mine, theirs] = shares
                else:
                    (asks[mine, theirs],) = shares
            answers.confirm()
            answers.clear()
            advance(1)
    return asks, mixes


def _opening_counts(n: int) -> np.ndarray:
    counts = np.zeros((n + 1, n + 1), dtype=np.int32)
    counts[1] = np.arange(n + 1)
    return counts


def _guess(end: Ending, replies: np.ndarray, a: np.ndarray | int, b: np.ndarray | int) -> Any:
    return end.guess_count(a, b, replies[b, a - 1])


def _reply_sums(replies: np.ndarray, a: int) -> np.ndarray:
    """C(b, k) + C(b, a - k), a row for each row of replies and a column for k = 1 to a // 2."""
    half = a // 2
    return replies[:, 1 : half + 1] + replies[:, a - 1 : a - half - 1 : -1]


def _best_row(counts: np.ndarray, replies: np.ndarray, m: int, end: Ending) -> None:
    """Fill C(m, b) for b < m."""
    b = np.arange(1, m)
    asking = m * b - _reply_sums(replies[1:m], m).min(axis=1)
    counts[m, 1:m] = np.maximum(asking, _guess(end, replies, m, b))


def _best_column(counts: np.ndarray, replies: np.ndarray, m: int, end: Ending) -> None:
    """Fill C(a, m) for 2 <= a <= m."""
    a = np.arange(2, m + 1)
    half = m // 2
    row = replies[m, 1:m]
    padded = np.concatenate([np.full(half - 1, _NEVER, dtype=np.int32), row])
    rest = sliding_window_view(padded, m - 1)[::-1]  # [k - 1, a - 2] holds C(m, a - k)
    asking = a * m - (row[:half, None] + rest).min(axis=0)
    counts[2 : m + 1, m] = np.maximum(asking, _guess(end, replies, a, m))
