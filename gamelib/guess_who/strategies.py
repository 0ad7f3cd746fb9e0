"""Moves, and the built-in strategies."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Any

import numpy as np

from gamelib import _checks as check
from gamelib.guess_who.board import Board


@dataclass(frozen=True, repr=False)
class Naming:
    """A guess of one particular face on a Board."""

    name: str

    def __repr__(self) -> str:
        return f"GUESS({self.name!r})"


class Guess(Enum):
    """The move that names a face. On a Board that is the first one, or GUESS("Anita") chooses."""

    GUESS = "guess"

    def __call__(self, name: str) -> Naming:
        return Naming(name)

    def __repr__(self) -> str:
        return "GUESS"

    __str__ = __repr__


GUESS = Guess.GUESS
Side = int | Board  # one player's candidates: a count where any subset may be asked about
Move = int | str | Guess | Naming
Strategy = Callable[..., Any]


def size(side: Side) -> int:
    return len(side) if isinstance(side, Board) else side


def is_guess(move: Move) -> bool:
    return move is GUESS or isinstance(move, Naming)


@dataclass(frozen=True, repr=False)
class Split:
    """Asks about a share of its board, rounded up, or about `least` faces if that is more.

    On a Board it asks the first of the questions that come nearest to that split.
    """

    share: Fraction
    least: int

    def __call__(self, mine: Side, theirs: Side) -> Move:
        faces = size(mine)
        if faces == 1 or size(theirs) == 1:
            return GUESS
        wanted = -(-int(faces) * self.share.numerator // self.share.denominator)
        wanted = min(max(wanted, self.least), faces - 1)
        if not isinstance(mine, Board):
            return wanted

        def miss(question: str) -> int:
            yes = (mine.traits[question] & mine.mask).bit_count()
            return min(abs(yes - wanted), abs(faces - yes - wanted))

        return min(mine.questions, key=miss, default=GUESS)

    def questions(self, n: int) -> np.ndarray:
        """The question for each board size from 0 to n; 0 where there is none to ask."""
        sizes = np.arange(n + 1)
        wanted = -(-sizes * self.share.numerator // self.share.denominator)
        return np.minimum(np.maximum(wanted, min(self.least, n)), np.maximum(sizes - 1, 0))

    def __repr__(self) -> str:
        if self.share:
            return f"fraction_split({float(self.share):g})"
        return f"fixed_split({self.least})"


def fixed_split(k: int) -> Split:
    """Ask about k faces, or all but one on a smaller board. Guess when either board is at one."""
    return Split(Fraction(0), check.whole("k", k, 1))


def fraction_split(f: check.Share) -> Split:
    """Ask about the fraction f of the board, rounded up, but never about all of it.

    Guess when either board is down to one.
    """
    return Split(check.fraction("fraction", f), 1)


HALVES = Split(Fraction(1, 2), 1)


def most_even(mine: Side, theirs: Side) -> Move:
    """Ask the question that splits the board most evenly. Guess when either board is at one."""
    return HALVES(mine, theirs)


_EXCEPTIONS = {(4, 4): 1, (6, 4): 3, (10, 4): 5}


def optimal(mine: Side, theirs: Side, rules: str = "riddler") -> Move:
    """An optimal move under these rules.

    For counts under the Riddler's rules it is the formula of Cushing et al. (arXiv 2508.00799).
    Elsewhere it is looked up in a solution, and so has the limits of `solve`.
    """
    if rules != "riddler" or isinstance(mine, Board) or isinstance(theirs, Board):
        from gamelib.guess_who.solver import perfect_play  # the solver needs this module

        return perfect_play(mine, theirs, rules)(mine, theirs)
    if mine == 1 or theirs == 1:
        return GUESS
    return _EXCEPTIONS.get((mine, theirs), max(1, mine // 4 + (mine + 1) // 4))


def describe(strategy: Strategy) -> str:
    """A strategy in a chart's words, as in "against optimal play"."""
    if isinstance(strategy, Split):
        if strategy.share:
            return f"asking about {100 * float(strategy.share):.3g}%"
        return f"asking about {check.counted(strategy.least, 'face')}"
    if strategy is optimal or strategy is most_even:
        return "optimal play" if strategy is optimal else "the most even question"
    name = getattr(strategy, "label", None) or getattr(strategy, "__name__", "<")
    return "a strategy of one's own" if "<" in str(name) else str(name).replace("_", " ")
