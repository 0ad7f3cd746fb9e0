"""Simulation: deal each game its two secrets and play it out.

A user's strategy is called at every turn of one game after another. If both strategies are in
tables, a whole batch of games takes each turn at once.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import accumulate, cycle
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from explorable.basics import checks as check
from explorable.basics.progress import progress
from gamelib.common.dice import RollsDice, has_no_dice
from gamelib.common.intervals import wilson
from gamelib.common.marks import marked
from gamelib.common.weights import Mix, roll
from gamelib.guess_who.endings import End, Ending, ending
from gamelib.guess_who.game import Tally, deal, first_wins, lengths
from gamelib.guess_who.moves import (
    Mover,
    Movers,
    Size,
    Start,
    TooMuchWork,
    branches,
    reachable,
    seated,
    start,
)
from gamelib.guess_who.strategies import Strategy, conditions, size

MAX_GAMES = 10**8
BATCH = 2**14
_WON, _START = (0, 2), 4  # position numbers are even, so that adding 1 stands for a no


@dataclass(frozen=True, repr=False)
class Estimate:
    """The result of many games, as `simulate` returns it.

    Attributes
    ----------
    wins, games : int
        The first player's wins, and the games played.
    probability, low, high : float
        The first player's share of wins, and its 95% Wilson interval.
    mean_turns : float
        How long a game lasted on average.
    turns : DataFrame
        The share of games of each length and each winner: turns, winner and probability.
    """

    wins: int
    games: int
    tally: Tally = field(default_factory=Counter, compare=False)
    conditions: Mapping[str, int | str] = field(default_factory=dict, compare=False)

    @property
    def probability(self) -> float:
        return self.wins / self.games

    @property
    def low(self) -> float:
        return float(wilson(self.probability, self.games)[0])

    @property
    def high(self) -> float:
        return float(wilson(self.probability, self.games)[1])

    @property
    def mean_turns(self) -> float:
        return sum(turns * games for (turns, _), games in self.tally.items()) / self.games

    @property
    def turns(self) -> pd.DataFrame:
        """The share of games of each length and winner: turns, winner, probability."""
        return marked(lengths(self.tally), **self.conditions, games=self.games)

    def __repr__(self) -> str:
        return (
            f"{self.probability:.2%} of {check.counted(self.games, 'game')} "
            f"(95% interval {self.low:.2%} to {self.high:.2%})"
        )


def game_count(games: object) -> int:
    return check.whole("games", games, 1, MAX_GAMES)


def simulate(
    n: Size,
    first: Strategy,
    second: Strategy | None = None,
    games: int = 10_000,
    seed: check.Seed = None,
    *,
    tabulate: bool = False,
    rules: str = "riddler",
) -> Estimate:
    """Estimate the first player's chance of winning by playing games.

    Parameters
    ----------
    n : int, Board or pair
        A number of faces, or a real board. A pair gives each player their own, the first player's
        first.
    first : function
        The first player's strategy.
    second : function, optional
        The second player's strategy. By default it is the same as the first.
    games : int
        How many games to play.
    seed : int or Generator, optional
        Makes the result repeatable.
    tabulate : bool
        By default, a strategy of your own is called at every turn, and sees only real games. With
        True it is asked about every position first, and then looked up in that table. That is
        quicker for many games, but right only if it has no dice and no memory.
    rules : {"riddler", "lenient", "race"}
        How the game ends: a wrong guess loses, a wrong guess costs a turn, or nobody guesses.

    Returns
    -------
    Estimate
        The share of wins with its interval, and the length of the games.

    Examples
    --------
    >>> from gamelib import guess_who as gw
    >>> estimate = gw.simulate(4, gw.fixed_split(1), games=10_000, seed=1)
    >>> estimate.low < 9 / 16 < estimate.high
    True
    """
    pair = start(n, ending(rules))
    games = game_count(games)
    rng = check.generator(seed)
    tally = dealer(pair, seated(first, second, ending(rules)), rng, tabulate)(games)
    about = conditions(pair, rules, first, second or first)
    return Estimate(first_wins(tally), games, tally, about)


def dealer(
    pair: Start, movers: Movers, rng: np.random.Generator, tabulate: bool = False
) -> Callable[[int], Tally]:
    """A function that plays so many more games."""
    if (winner := movers[0].ending.settled(*map(size, pair))) is not None:
        return lambda games: Counter({(0, winner): games})
    tables = None
    if tabulate or all(has_no_dice(mover.strategy) for mover in movers):
        with suppress(RollsDice, TooMuchWork):
            tables = _tables(pair, movers)
    askers = [_asker(mover, rng) for mover in movers]

    def play_games(games: int) -> Tally:
        tally: Tally = Counter()
        with progress("Games", games) as advance:
            for done in range(0, games, BATCH):
                secrets = deal(pair, rng, min(BATCH, games - done), dtype=np.int16)
                if tables:
                    _play_batch(secrets, tables, rng, tally)
                    advance(secrets.shape[1])
                    continue
                for own in secrets.T.tolist():
                    tally[_play_one(pair, own, askers, movers[0].ending, rng)] += 1
                    advance(1)
        return +tally

    return play_games


def _asker(mover: Mover, rng: np.random.Generator) -> Callable[[Start], Mix]:
    if has_no_dice(mover.strategy):
        return lru_cache(maxsize=2**16)(mover.mix)
    return partial(mover.mix, rng=rng)


def _play_one(
    boards: Start,
    secrets: list[int],
    askers: list[Callable[[Start], Mix]],
    ending: Ending,
    rng: np.random.Generator,
) -> tuple[int, int]:
    """The turns that one game takes, and the winner's seat. Faces that say yes count as first."""
    turns = 0
    while True:
        seat = turns % 2
        turns += 1
        (covers, left), (_, others) = branches(boards[0], roll(askers[seat](boards), rng), ending)
        if secrets[seat] >= covers:
            secrets[seat] -= covers
            left = others
        if isinstance(left, End):
            return turns, seat if left is End.WON else 1 - seat
        boards = boards[1], left


class _Tables(NamedTuple):
    """Each move has an even number, and a position has that of its first move.

    `covers` has the faces that a move asks about, and `following` the position after a yes and,
    one place on, after a no. A roll from 0 to 1, plus a position's number, first falls short of
    `limits` at the move that it chooses.
    """

    covers: np.ndarray
    following: np.ndarray
    limits: np.ndarray | None  # if any position has several moves


def _tables(pair: Start, movers: Movers) -> _Tables:
    steps = reachable([pair], movers)
    firsts = accumulate((2 * len(moves) for moves in steps.values()), initial=_START)
    number: dict[Any, int] = dict(zip(steps, firsts, strict=False))
    covers = [0, 0]
    following = [_WON[0], _WON[0], _WON[1], _WON[1]]
    limits = [0.0, 0.0]
    for position, moves in steps.items():
        number[End.WON] = _WON[position[0]]
        number[End.LOST] = _WON[1 - position[0]]
        for _, faces, yes, no in moves:
            covers.append(faces)
            following += number[yes], number[no]
        shares = accumulate(float(share) for share, *_ in moves[:-1])
        limits += [number[position] + share for share in (*shares, 1.5)]
    is_mixed = len(covers) > 2 + len(steps)
    return _Tables(
        np.repeat(covers, 2).astype(np.int16),
        np.array(following),
        np.array(limits) if is_mixed else None,
    )


def _play_batch(
    secrets: np.ndarray, tables: _Tables, rng: np.random.Generator, tally: Tally
) -> None:
    """Every game takes its turn at once. Those that end are counted, and dropped."""
    position = np.full(secrets.shape[1], _START)
    for turn, seat in enumerate(cycle((0, 1)), 1):
        if tables.limits is not None:
            position = 2 * tables.limits.searchsorted(position + rng.random(position.size), "right")
        asked = tables.covers.take(position)
        no = secrets[seat] >= asked
        secrets[seat] -= asked * no
        position = tables.following.take(position + no)
        for winner, won in enumerate(_WON):
            tally[turn, winner] += int(np.count_nonzero(position == won))
        playing = np.flatnonzero(position >= _START)
        if not playing.size:
            return
        position = position.take(playing)
        secrets = secrets.take(playing, axis=1)
