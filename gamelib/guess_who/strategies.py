"""Moves, the strategies that always split alike, and the words for them in a table."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Any

import numpy as np

from explorable.basics import checks as check
from explorable.basics.host import is_ours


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
Move = int | str | Guess | Naming
Strategy = Callable[..., Move | Mapping[Any, Any]]  # a move, or weights on moves


class Faces:
    """Candidates with names, and only certain questions to ask of them. `Board` is one."""

    @property
    @abstractmethod
    def names(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def questions(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def twins(self) -> list[tuple[str, ...]]: ...

    @abstractmethod
    def split(self, question: Move) -> tuple["Faces", "Faces"]: ...

    @abstractmethod
    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)


Side = int | Faces  # one player's candidates: a count where any subset may be asked about
Start = tuple[Side, Side]  # the first player's candidates and the second's


def size(side: Side) -> int:
    return len(side) if isinstance(side, Faces) else side


def is_guess(move: Move) -> bool:
    return move is GUESS or isinstance(move, Naming)


@dataclass(frozen=True, repr=False)
class Split:
    """A strategy that always splits alike, as `fixed_split` and `fraction_split` return it.

    On a Board it asks the first of the questions that come nearest to its split.

    Attributes
    ----------
    share : Fraction
        The share of its faces that it asks about, rounded up.
    least : int
        The fewest faces that it asks about.
    """

    share: Fraction
    least: int

    def __call__(self, mine: Side, theirs: Side) -> Move:
        faces = size(mine)
        if faces == 1 or size(theirs) == 1:
            return GUESS
        wanted = -(-int(faces) * self.share.numerator // self.share.denominator)
        wanted = min(max(wanted, self.least), faces - 1)
        if not isinstance(mine, Faces):
            return wanted

        def miss(question: str) -> int:
            yes = len(mine.split(question)[0])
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
    """Make a strategy that always asks about the same number of faces.

    A real Board has only its own questions, so there it asks the one that comes nearest.
    `fixed_split(1)` then asks about the rarest trait, and not "Is it Anita?".

    Parameters
    ----------
    k : int
        How many faces to ask about. With k faces left or fewer, it asks about all but one.

    Returns
    -------
    Split
        A strategy. It guesses when either player is down to one face.
    """
    return Split(Fraction(0), check.whole("k", k, 1))


def fraction_split(f: check.Share) -> Split:
    """Make a strategy that always asks about the same share of its faces.

    Parameters
    ----------
    f : float or Fraction
        The share to ask about. It is rounded up to whole faces, but never to all of them.

    Returns
    -------
    Split
        A strategy. It guesses when either player is down to one face.
    """
    return Split(check.fraction("fraction", f), 1)


HALVES = Split(Fraction(1, 2), 1)


def most_even(mine: Side, theirs: Side) -> Move:
    """A strategy that asks the question which splits its faces most evenly.

    It guesses when either player is down to one face.

    Parameters
    ----------
    mine, theirs : int or Board
        The faces left for the player to move, and for the opponent.

    Returns
    -------
    move
        How many faces to ask about, or on a Board which question to ask, or `GUESS`.
    """
    return HALVES(mine, theirs)


_OURS = {"optimal": "optimal play", "most_even": "the most even question"}


def describe(strategy: Strategy) -> str:
    """A strategy in a chart's words, as in "against optimal play"."""
    if type(strategy) is Split:
        if strategy.share:
            return f"asking about {100 * float(strategy.share):.3g}%"
        return f"asking about {check.counted(strategy.least, 'face')}"
    name = str(getattr(strategy, "label", None) or getattr(strategy, "__name__", "<"))
    if not is_ours(strategy):
        return "a strategy of one's own" if "<" in name else name.replace("_", " ")
    return _OURS.get(name, name)


def conditions(
    pair: Start | None = None,
    rules: str = "riddler",
    player: Strategy | None = None,
    opponent: Strategy | None = None,
) -> dict[str, int | str]:
    """The columns that say what game a table is about, so that its chart can say so too.

    They are any of n, their_n, traits (who asks one trait at a time), rules, plays and opponent.
    A condition that is the default has no column.
    """
    found: dict[str, int | str] = {}
    if pair is not None:
        found["n"] = size(pair[0])
        if size(pair[1]) != size(pair[0]):
            found["their_n"] = size(pair[1])
        first, second = (isinstance(side, Faces) for side in pair)
        if first or second:
            found["traits"] = "both" if first and second else "first" if first else "second"
    if rules != "riddler":
        found["rules"] = rules
    if player is not None:
        found["plays"] = describe(player)
    if opponent is not None:
        found["opponent"] = describe(opponent)
    return found
