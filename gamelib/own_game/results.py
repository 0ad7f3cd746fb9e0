"""How games between given strategies end: exactly, or by playing them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import numpy as np

from explorable.basics import checks as check
from explorable.basics.progress import progress
from gamelib.common.intervals import wilson
from gamelib.own_game.game import Game, Winner
from gamelib.own_game.graph import Graph
from gamelib.own_game.strategies import Strategy, one_game, seated
from gamelib.own_game.values import values

MAX_GAMES = 10**8


@dataclass(frozen=True, repr=False)
class Outcome:
    """Who wins and how long it takes, as `evaluate` and `simulate` return it.

    Attributes
    ----------
    win_probabilities : tuple
        Each player's chance of winning.
    draw_probability : Fraction or float
        The chance of a draw.
    mean_turns : Fraction or float
        How many times the game's function is called in a game, on average.
    games : int or None
        How many games were simulated. None if the figures are exact.
    """

    win_probabilities: tuple[Fraction | float, ...]
    draw_probability: Fraction | float
    mean_turns: Fraction | float
    games: int | None = None

    def __repr__(self) -> str:
        def told(chance: Fraction | float) -> str:
            if not self.games:
                return f"{float(chance):.2%}"
            low, high = wilson(float(chance), self.games)
            return f"{float(chance):.2%} ({low:.2%} to {high:.2%})"

        lines = [
            f"Player {i} wins {told(chance)}" for i, chance in enumerate(self.win_probabilities)
        ]
        if self.draw_probability:
            lines.append(f"Nobody wins {told(self.draw_probability)}")
        lines.append(f"A game lasts {float(self.mean_turns):.2f} turns on average")
        if self.games:
            lines.append(f"From {check.counted(self.games, 'simulated game')}, with 95% intervals")
        return "\n".join(lines)


def evaluate(game: Game, strategies: Sequence[Strategy]) -> Outcome:
    """The exact result of a game between given strategies.

    Parameters
    ----------
    game : Game
        The game.
    strategies : list
        A strategy for each player. They may mix, but may have no dice or memory of their own.

    Returns
    -------
    Outcome
        Its figures are Fractions, unless a weight is a float or a position can come again.
    """
    graph = Graph(game, seated(game, strategies))
    ends = np.eye(graph.start + 1, graph.start, dtype=int).tolist()  # each end, and then the turns
    columns = values(graph, ends, [0] * graph.start + [1])
    *wins, drawn, turns = (column[graph.start] for column in columns)
    return Outcome(tuple(wins), drawn, turns)


def simulate(
    game: Game, strategies: Sequence[Strategy], games: int = 10_000, seed: check.Seed = None
) -> Outcome:
    """Play many games, calling the game's function and the strategies at every turn.

    Parameters
    ----------
    game : Game
        The game. One that goes on for more turns than its `limit` is refused.
    strategies : list
        A strategy for each player.
    games : int
        How many games to play.
    seed : int or Generator, optional
        Makes the result repeatable.

    Returns
    -------
    Outcome
        The shares of wins and draws, and the mean length.
    """
    rng = check.generator(seed)
    askers = [partial(seat.mix, rng=rng) for seat in seated(game, strategies).values()]
    games = check.whole("games", games, 1, MAX_GAMES)
    ended: Counter[Winner] = Counter()
    turns = 0
    with progress("Games", games) as advance:
        for _ in range(games):
            for length, position in enumerate(one_game(game, askers, rng), 1):
                if isinstance(position, Winner):
                    ended[position] += 1
                    turns += length
                elif length >= game.limit:
                    raise game.endless(position)
                advance(isinstance(position, Winner))
    *wins, drawn = (ended[end] / games for end in game.ends)
    return Outcome(tuple(wins), drawn, turns / games, games)
