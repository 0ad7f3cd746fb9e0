"""One game, turn by turn.

Where candidates are only counted, faces are numbered from 0. A question covers the first k, and a
guess names face 0. The secrets are uniform, so any other choice of faces gives the same game.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from explorable.basics import checks as check
from gamelib.common.branching import Branching
from gamelib.guess_who.endings import End, Ending, ending
from gamelib.guess_who.moves import Movers, Size, Start, parts, seated, start
from gamelib.guess_who.strategies import GUESS, Faces, Move, Naming, Side, Strategy, is_guess, size

SEATS = ("first", "second")
Tally = Counter[tuple[int, int]]  # games, by their length in turns and the winner's seat


def first_wins(tally: Tally) -> int:
    return sum(games for (_, seat), games in tally.items() if seat == 0)


def lengths(tally: Tally) -> pd.DataFrame:
    """turns, winner, probability."""
    total = tally.total()
    rows = [
        (turns, SEATS[seat], float(count / total)) for (turns, seat), count in sorted(tally.items())
    ]
    return pd.DataFrame(rows, columns=["turns", "winner", "probability"])


class Turn(NamedTuple):
    player: str
    mine: int
    theirs: int
    move: Move
    answer: bool
    left: int

    def __str__(self) -> str:
        if is_guess(self.move):
            name = f" {self.move.name}" if isinstance(self.move, Naming) else ""
            return f"guessed{name} among {self.mine}: {'right' if self.answer else 'wrong'}"
        asked = repr(self.move) if isinstance(self.move, str) else f"{self.move} of {self.mine}"
        return f"asked about {asked}: {'yes' if self.answer else 'no'}, {self.left} left"


def deal(pair: Start, rng: np.random.Generator, *games: int, dtype: type = np.int64) -> np.ndarray:
    """The number of the face that each player is looking for, in one game or in many."""
    a, b = map(size, pair)
    if a == b:
        return rng.integers(a, size=(2, *games), dtype=dtype)
    return np.array([rng.integers(faces, size=games, dtype=dtype) for faces in (a, b)])


class Game(Branching):
    """One game, as `play` returns it. It prints itself turn by turn.

    Attributes
    ----------
    winner : str or None
        "first" or "second", once the game is over.
    turns : DataFrame
        A row for each turn: turn, player, mine, theirs, move, answer and left.
    sides : list
        The faces that each player has left. `left` counts them.
    """

    def __init__(self, n: Size, rng: np.random.Generator, rules: str = "riddler") -> None:
        self.ending: Ending = ending(rules)
        self.start = start(n, self.ending)
        self.sides: list[Side] = list(self.start)
        self.n = max(self.left)
        self.history: list[Turn] = []
        settled = self.ending.settled(*self.left)
        self.winner: str | None = None if settled is None else SEATS[settled]
        self._secrets: list[Any] = [
            side.names[face] if isinstance(side, Faces) else face
            for side, face in zip(self.sides, deal(self.start, rng).tolist(), strict=True)
        ]

    @property
    def left(self) -> list[int]:
        return [size(side) for side in self.sides]

    @property
    def seat(self) -> int:
        """Whose turn it is: 0 or 1."""
        return len(self.history) % 2

    @property
    def boards(self) -> Start:
        """(mine, theirs) for the player to move."""
        return self.sides[self.seat], self.sides[1 - self.seat]

    @property
    def turns(self) -> pd.DataFrame:
        """A row per turn: turn, player, mine, theirs, move, answer, left."""
        table = pd.DataFrame(self.history, columns=Turn._fields)
        table.insert(0, "turn", table.index + 1)
        return table

    @property
    def secrets(self) -> list[Any]:
        """The face that each player is looking for: its name, or its place among those left."""
        return list(self._secrets)

    def reorder(self, places: Sequence[int]) -> None:
        """Put the mover's counted faces in this order, so that a question covers chosen ones."""
        self._secrets[self.seat] = places.index(self._secrets[self.seat])

    def step(self, move: Move) -> None:
        """Make a move that is known to be legal."""
        seat, (mine, theirs) = self.seat, self.boards
        yes, no = parts(mine, move)
        if isinstance(yes, Faces):
            answer = self._secrets[seat] in yes
            move = GUESS(yes.names[0]) if move is GUESS else move
        else:
            answer = self._secrets[seat] < yes
            self._secrets[seat] -= 0 if answer else yes
        left = yes if answer else no
        end = self.ending.end(is_guess(move), answer, size(left))
        if end is not None:
            self.winner = SEATS[seat if end is End.WON else 1 - seat]
        if end is None or not is_guess(move):
            self.sides[seat] = left
        faces = size(self.sides[seat])
        self.history.append(Turn(SEATS[seat], size(mine), size(theirs), move, answer, faces))

    def __repr__(self) -> str:
        lines = [f"{i:>2}. {turn.player:<6} {turn}" for i, turn in enumerate(self.history, 1)]
        return "\n".join([*lines, f"winner: {self.winner}"])


def play_out(pair: Start, movers: Movers, rng: np.random.Generator) -> Game:
    game = Game(pair, rng, movers[0].ending.name)
    while game.winner is None:
        game.step(movers[game.seat].move(game.boards, rng))
    return game


def play(
    n: Size,
    first: Strategy,
    second: Strategy | None = None,
    seed: check.Seed = None,
    rules: str = "riddler",
) -> Game:
    """Play one game between two strategies.

    Parameters
    ----------
    n : int, Board or pair
        A number of faces, or a real board. A pair gives each player their own, the first player's
        first.
    first : function
        The first player's strategy.
    second : function, optional
        The second player's strategy. By default it is the same as the first.
    seed : int or Generator, optional
        Makes the result repeatable.
    rules : {"riddler", "lenient", "race"}
        How the game ends: a wrong guess loses, a wrong guess costs a turn, or nobody guesses.

    Returns
    -------
    Game
        Every turn, and the winner.
    """
    pair = start(n, ending(rules))
    return play_out(pair, seated(first, second, ending(rules)), check.generator(seed))
