"""Optimal play on a real board."""

from collections import deque
from collections.abc import Iterable
from fractions import Fraction
from itertools import count
from typing import Any, Self

import pandas as pd

from explorable.basics import checks as check
from gamelib.common.marks import marked
from gamelib.guess_who.boards.board import Board
from gamelib.guess_who.boards.counting import Counts
from gamelib.guess_who.boards.positions import Kinds
from gamelib.guess_who.endings import End, Ending, require_rules
from gamelib.guess_who.moves import Start, branches, legal, parts, questions, start
from gamelib.guess_who.strategies import (
    GUESS,
    Move,
    Side,
    Split,
    Strategy,
    conditions,
    is_guess,
    size,
)

Given = Side | Iterable[str] | None
_DEPTH = 3  # guesses are first followed in sets of up to this size


class BoardSolution:
    """Best play on a real board, as `solve` and `best_response` return it.

    A position is `(mine, theirs)`: two collections of names, for the player to move and for the
    opponent. A number in place of either stands for a player who has so many faces left and may ask
    anything. Ask about a position with `value`, `best_moves`, `move_values` or `openings`. A
    solution is also a strategy, for games with the same rules.
    """

    label = "optimal play"

    def __init__(self, pair: Start, ending: Ending, opponent: Split | None = None) -> None:
        self.start = pair
        self.rules = ending.name
        self.n = max(map(size, pair))
        self._ending = ending
        self._opponent = opponent
        self.opponent: Strategy | None = opponent
        self._first: list[Counts] = []
        self._recent: deque[Counts] = deque(maxlen=3)

    def ready(self) -> Self:
        """Solve from the start now, and not at the first question."""
        self.value()
        return self

    def __repr__(self) -> str:
        return f"<{self.label} on a board of {self.n} faces under the {self.rules} rules>"

    def __call__(self, mine: Side, theirs: Side, rules: str | None = None) -> Move:
        require_rules(self.rules, rules)
        return next(iter(self.best_moves(mine, theirs)), GUESS)

    def value(self, mine: Given = None, theirs: Given = None) -> Fraction:
        """The chance of the player to move: by default, at the start."""
        mine, theirs = self._position(mine, theirs)
        return max(self.move_values(mine, theirs).values(), default=Fraction(size(mine) == 1))

    def move_values(self, mine: Given = None, theirs: Given = None) -> dict[Move, Fraction]:
        """The mover's chance after each move. Empty where a race is already over.

        Under the lenient rules each face is a guess of its own, and one that cannot be the best
        move is left out: `worth` gives it.
        """
        mine, theirs = self._position(mine, theirs)
        if self._ending.settled(size(mine), size(theirs)) is not None:
            return {}
        self._prepare(mine, theirs)
        asks = {move: self._count(mine, theirs, move) for move in questions(mine)}
        guesses = self._guesses(mine)
        if self._ending.forgives and asks and self._hope(mine, theirs) < max(asks.values()):
            guesses = []
        counts = {move: self._count(mine, theirs, move) for move in guesses} | asks
        return {move: Fraction(c, size(mine) * size(theirs)) for move, c in counts.items()}

    def worth(self, mine: Given, theirs: Given, move: Move) -> Fraction:
        """The mover's chance after one legal move."""
        mine, theirs = self._position(mine, theirs)
        move = legal(move, mine, self._ending, "move")
        return Fraction(self._count(mine, theirs, move), size(mine) * size(theirs))

    def best_moves(self, mine: Given = None, theirs: Given = None) -> tuple[Move, ...]:
        """Every best move: guesses first, then questions in the board's order."""
        values = self.move_values(mine, theirs)
        best = max(values.values(), default=0)
        return tuple(move for move, value in values.items() if value == best)

    def openings(self, mine: Given = None, theirs: Given = None) -> pd.DataFrame:
        """Every question ranked: question, yes, no, probability, best. By default, at the start."""
        mine, theirs = self._position(mine, theirs)
        values = self.move_values(mine, theirs)
        rows = [
            (move, *map(size, parts(mine, move)), float(value), value == max(values.values()))
            for move, value in values.items()
            if not is_guess(move)
        ]
        table = pd.DataFrame(rows, columns=["question", "yes", "no", "probability", "best"])
        table = table.sort_values("probability", ascending=False, kind="stable", ignore_index=True)
        return marked(table, **conditions((mine, theirs), self.rules, opponent=self.opponent))

    def cost_of_traits(self) -> pd.DataFrame:
        """The first player's chance when each asks "one trait" or "anything": first, second, ..."""
        first, second = ({"one trait": side, "anything": size(side)} for side in self.start)
        rows = [(a, b, float(self.value(first[a], second[b]))) for a in first for b in second]
        table = pd.DataFrame(rows, columns=["first", "second", "probability"])
        return marked(table, **conditions(rules=self.rules))

    def _position(self, mine: Any, theirs: Any) -> Start:
        if mine is None and theirs is None:
            return self.start
        boards = [side for side in self.start if isinstance(side, Board)]
        given = zip((mine, theirs), (boards[0], boards[-1]), strict=True)
        return start([s if _is_side(s) else board.only(s) for s, board in given], self._ending)

    def _guesses(self, mine: Side) -> list[Move]:
        if self._ending.forgives and isinstance(mine, Board) and len(mine) > 1:
            return [GUESS(name) for name in mine]
        return [GUESS] if self._ending.guesses else []

    def _count(self, mine: Side, theirs: Side, move: Move) -> int:
        b = size(theirs)
        return sum(
            faces * b - (0 if left is End.WON else self.reply_count(left, theirs))
            for faces, left in branches(mine, move, self._ending)
            if left is not End.LOST
        )

    def _hope(self, mine: Side, theirs: Side) -> int:
        """The most that a forgiven guess could win: as if anything could be asked after a miss."""
        a = size(mine)
        return a * size(theirs) - self._bounds(a - 1, theirs)[0]

    def _prepare(self, mine: Side, theirs: Side) -> None:
        """Solve from here at one go, unless that has been done."""
        if not any(self._look_up(counts, mine, theirs) for counts in self._tables()):
            self._solve(mine, theirs, _DEPTH)

    def reply_count(self, left: Side, theirs: Side) -> int:
        """The pairs that the opponent wins, moving next."""
        least, most = self._bounds(left, theirs)
        for depth in count(_DEPTH):
            if least == most:
                break
            least, most = self._solve(left, theirs, depth)
        return least

    def _bounds(self, left: Side, theirs: Side) -> tuple[int, int]:
        found = [(0, size(left) * size(theirs))]
        for counts in self._tables():
            found += filter(None, [self._look_up(counts, left, theirs, roughly=True)])
        return min(found, key=lambda bounds: bounds[1] - bounds[0])

    def _tables(self) -> list[Counts]:
        return [*self._first, *self._recent]

    def _look_up(self, counts: Counts, left: Side, theirs: Side, roughly: bool = False) -> Any:
        mine = counts.kinds.find(left)
        rival = counts.kinds.find(theirs, bool(self._opponent))
        if mine is None and roughly:
            mine = counts.kinds.missed.get(size(left))
        return None if mine is None or rival is None else counts.reply(mine, rival)

    def _solve(self, left: Side, theirs: Side, depth: int) -> tuple[int, int]:
        kinds = Kinds(self._ending, depth)
        kinds.add(left)
        if self._opponent:
            kinds.following(theirs, self._opponent)
        else:
            kinds.add(theirs)
        kinds.add(max(size(left), size(theirs)))
        counts = Counts(kinds)
        if self._first:
            self._recent.append(counts)
        else:
            self._first.append(counts)
        return self._look_up(counts, left, theirs)


def _is_side(value: object) -> bool:
    return isinstance(value, Board) or check.is_number(value)
