"""A game between the reader and a strategy, with a coach looking on."""

from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

import pandas as pd

from explorable.basics import checks as check
from gamelib.common.branching import Branching
from gamelib.common.dice import RollsDice
from gamelib.common.marks import marked
from gamelib.guess_who.best_play import respond, solve
from gamelib.guess_who.boards.board import Board
from gamelib.guess_who.boards.solver import BoardSolution
from gamelib.guess_who.endings import ending
from gamelib.guess_who.game import SEATS, Game
from gamelib.guess_who.moves import Mover, Size, Start, TooMuchWork, legal, start
from gamelib.guess_who.solver import MAX_SOLVED_N, Solution
from gamelib.guess_who.strategies import Move, Strategy, conditions, size

COACH_WORK = 25_000  # moves. A game must open in a few seconds


class Verdict(NamedTuple):
    """What `Match.move` thinks of a move.

    Attributes
    ----------
    cost : Fraction or None
        The chance of winning that the move gave up. None on a board too large to solve.
    best : tuple
        The moves that would have cost nothing.
    """

    cost: Fraction | None
    best: tuple[Move, ...]


class Match(Branching):
    """A game that you play from Python, one `move` at a time.

    Chances and costs assume that you play as well as possible from here on, against this very
    opponent. If the opponent has dice or a memory, or is too much work to answer exactly, they
    assume a perfect opponent, and `knows_opponent` is False. On a board too large to solve they
    are None.

    Parameters
    ----------
    n : int, Board or pair
        A number of faces, or a real board. A pair gives each player their own, the first player's
        first.
    opponent : function
        The opponent's strategy.
    first : bool
        Whether you move first.
    seed : int or Generator, optional
        Makes the result repeatable.
    rules : {"riddler", "lenient", "race"}
        How the game ends: a wrong guess loses, a wrong guess costs a turn, or nobody guesses.

    Examples
    --------
    >>> from gamelib import guess_who as gw
    >>> gw.Match(4, gw.optimal, seed=1).move(2)
    Verdict(cost=Fraction(1, 16), best=(1, 3))
    """

    def __init__(
        self,
        n: Size,
        opponent: Strategy,
        first: bool = True,
        seed: check.Seed = None,
        rules: str = "riddler",
    ) -> None:
        self._rng = check.generator(seed)
        self.rules = rules
        pair = start(n, ending(rules))
        self._seat = 0 if first else 1
        self.seat = SEATS[self._seat]
        own = pair if first else pair[::-1]
        self._opponent = Mover(opponent, "opponent", ending(rules))
        self._coach: Any = None
        self.knows_opponent = False
        if max(map(size, pair)) <= MAX_SOLVED_N:
            with suppress(RollsDice, TooMuchWork):
                self._coach = respond(own, self._opponent, COACH_WORK)
                self.knows_opponent = True
            with suppress(TooMuchWork):
                self._coach = self._coach or solve(own, rules)
        self.game = Game(pair, self._rng, rules)
        self.verdicts: list[Verdict] = []
        self._rows: list[tuple[int, int, int, float]] = []
        self._reply()

    @property
    def boards(self) -> Start:
        """Candidates left on your board and on the opponent's: counts, or Boards."""
        return self.game.sides[self._seat], self.game.sides[1 - self._seat]

    @property
    def coach(self) -> Solution | BoardSolution | None:
        """The solution that values your moves. None on a board too large to solve."""
        return self._coach

    @property
    def won(self) -> bool | None:
        """Whether you won; None while the game goes on."""
        return None if self.game.winner is None else self.game.winner == self.seat

    @property
    def chance(self) -> Fraction | None:
        """Your chance of winning now, as a Fraction."""
        if self.won is not None:
            return Fraction(self.won)
        return self._coach.value(*self.boards) if self._coach else None

    def hint(self) -> tuple[Move, ...]:
        """Your best moves now."""
        return self._coach.best_moves(*self.boards) if self._coach and self.won is None else ()

    def table(self) -> pd.DataFrame:
        """The game before each of your moves, and now: move, mine, theirs, probability, n."""
        table = pd.DataFrame(self._rows, columns=["move", "mine", "theirs", "probability"])
        return marked(table, **conditions(self._own_start(), self.rules))

    def faces(self) -> pd.DataFrame:
        """On a Board, a row for each face on each side: side, name, standing, and your chance.

        Once the game is over, the column `secret` marks the face that each side was looking for.
        """
        own = self._own_start()
        rows = [
            (side, name, name in now)
            for side, whole, now in zip(("mine", "theirs"), own, self.boards, strict=True)
            if isinstance(whole, Board) and isinstance(now, Board)
            for name in whole
        ]
        table = pd.DataFrame(rows, columns=["side", "name", "standing"])
        if self.won is not None:
            mine, theirs = self.game.secrets[:: -1 if self._seat else 1]
            table["secret"] = table["name"] == table["side"].map({"mine": mine, "theirs": theirs})
        return marked(table, probability=self._rows[-1][-1], **conditions(rules=self.rules))

    def move(self, move: Move) -> Verdict:
        """Ask about so many faces or about a trait, or GUESS. The opponent replies at once."""
        if self.won is not None:
            raise ValueError("this game is over: start a new one")
        if self.game.seat != self._seat:
            raise ValueError("the opponent failed to move: start a new game")
        move = legal(move, self.boards[0], self.game.ending, "your move")
        cost = self.chance - self._coach.worth(*self.boards, move) if self._coach else None
        self.verdicts.append(Verdict(cost, self.hint()))
        self.game.step(move)
        self._reply()
        return self.verdicts[-1]

    def _own_start(self) -> Start:
        return self.game.start[self._seat], self.game.start[1 - self._seat]

    def _reply(self) -> None:
        if self.won is None and self.game.seat != self._seat:
            self.game.step(self._opponent.move(self.game.boards, self._rng))
        mine, theirs = map(size, self.boards)
        chance = float("nan") if self.chance is None else float(self.chance)
        self._rows.append((len(self._rows), mine, theirs, chance))
