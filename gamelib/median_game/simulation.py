"""Simulation: draw every number of every game.

A user's player is called in every round of one game after another. If all three players are in
tables, a whole batch of games plays each round at once.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from explorable.basics import checks as check
from explorable.basics.progress import progress
from gamelib.common.dice import RollsDice
from gamelib.median_game.game import Game, play_out, try_out
from gamelib.median_game.outcome import Outcome
from gamelib.median_game.rules import NO_WINNER, OTHERS, STANDARD, Rules, check_rules
from gamelib.median_game.seats import Players, Seat, seated

MAX_GAMES = 10**7
MAX_ROUNDS_IN_ALL = 2 * 10**8  # each takes four bytes
BATCH = 2**14


class Simulation(Outcome):
    """Many games, as `simulate` returns them. It has all that an Outcome has too.

    Attributes
    ----------
    winners : Series
        For each game, a name or "NO WINNER".
    final_scores : DataFrame
        A row for each game, and a column for each player.
    plays : ndarray
        Every number that was said, by round, seat and game.
    scorers, winning_seats : ndarray
        The seat that scored, by round and game, and the seat that won each game. 3 is nobody.
    """

    def __init__(
        self,
        names: Sequence[str],
        rules: Rules,
        plays: np.ndarray,
        scorers: np.ndarray,
        rng: np.random.Generator,
    ) -> None:
        self.plays = plays
        self.scorers = scorers
        games = plays.shape[2]
        self._final = np.zeros((3, games), dtype=np.uint8)
        for scorer in scorers:
            self._final += scorer == np.arange(3, dtype=np.uint8)[:, None]
        self.winning_seats = rules.scorer(self._final, rng)
        wins = np.bincount(self.winning_seats, minlength=4) / games
        scores = np.array([np.bincount(row, minlength=rules.rounds + 1) for row in self._final])
        super().__init__(names, rules, wins, scores / games, games)

    @cached_property
    def winners(self) -> pd.Series:
        """For each game, a name or "NO WINNER"."""
        outcomes = np.array([*self.names, NO_WINNER], dtype=object)
        winners = pd.Series(outcomes[self.winning_seats], name="winner").rename_axis("game")
        winners.attrs = self.rules.conditions() | {"constants": self.rules.conditions()}
        return winners

    @cached_property
    def final_scores(self) -> pd.DataFrame:
        """A row per game and a column per player."""
        return pd.DataFrame(self._final.T.astype(int), columns=self.names).rename_axis("game")


def game_count(games: object) -> int:
    return check.whole("games", games, 1, MAX_GAMES)


def simulate_game(players: Players, seed: check.Seed = None, rules: Rules = STANDARD) -> Game:
    """Play one game between three players.

    Parameters
    ----------
    players : dict
        Three players, by name, in the order of their seats.
    seed : int or Generator, optional
        Makes the result repeatable.
    rules : Rules, optional
        By default, the standard game of 8 rounds and 8 numbers.

    Returns
    -------
    Game
        Every round, and the winner.
    """
    seats = seated(players, check_rules(rules))
    return play_out(list(players), seats, check.generator(seed))


def simulate(
    players: Players,
    games: int = 1_000,
    seed: check.Seed = None,
    rules: Rules = STANDARD,
    *,
    tabulate: bool = False,
) -> Simulation:
    """Play many games between three players.

    Parameters
    ----------
    players : dict
        Three players, by name, in the order of their seats.
    games : int
        How many games to play.
    seed : int or Generator, optional
        Makes the result repeatable.
    rules : Rules, optional
        By default, the standard game of 8 rounds and 8 numbers.
    tabulate : bool
        By default, a player of your own is called in every round, and sees only real games. With
        True its answers are looked up in a table. That is quicker for many games, but right only
        if it has no dice and no memory.

    Returns
    -------
    Simulation
        The shares of wins, and every game.

    Examples
    --------
    >>> from gamelib import median_game as mg
    >>> players = dict.fromkeys(["larry", "moe", "curly"], mg.random_player)
    >>> mg.simulate(players, games=100, seed=1).final_scores.shape
    (100, 3)
    """
    seats = seated(players, check_rules(rules))
    return play_many(list(players), seats, game_count(games), check.generator(seed), tabulate)


def play_many(
    names: Sequence[str],
    seats: Sequence[Seat],
    games: int,
    rng: np.random.Generator,
    tabulate: bool = False,
) -> Simulation:
    rules = seats[0].rules
    check.whole("games x rounds", games * rules.rounds, 1, MAX_ROUNDS_IN_ALL)
    plays = np.empty((rules.rounds, 3, games), dtype=np.uint8)
    scorers = np.empty((rules.rounds, games), dtype=np.uint8)
    tabulate = tabulate or all(seat.is_trusted for seat in seats)
    if tabulate:
        try:
            try_out(seats)
            _play_together(seats, plays, scorers, rng)
        except RollsDice:
            tabulate = False
    if not tabulate:
        with progress("Games", games) as advance:
            for i in range(games):
                game = play_out(names, seats, rng)
                plays[:, :, i], scorers[:, i] = game.plays, game.scorers
                advance(1)
    return Simulation(names, rules, plays, scorers, rng)


def _play_together(
    seats: Sequence[Seat], plays: np.ndarray, scorers: np.ndarray, rng: np.random.Generator
) -> None:
    """Fill both. Each game's scores are the three digits of one number in base rounds + 1."""
    rounds, _, games = plays.shape
    answers = [seat.answers for seat in seats]
    shape = (rounds + 1,) * 3
    point = np.array([shape[0] ** 2, shape[0], 1, 0])
    codes = np.zeros(games, dtype=np.intp)
    with progress("Games", rounds * games) as advance:
        for round_number, said in enumerate(plays, 1):
            present = np.bincount(codes) > 0
            row_of = np.cumsum(present) - 1
            triples = np.transpose(np.unravel_index(np.flatnonzero(present), shape)).tolist()
            steps = []
            for i, (one, other) in enumerate(OTHERS):
                keys = [seats[i].key((round_number, s[i], s[one], s[other])) for s in triples]
                steps.append(_steps([answers[i][key] for key in keys]))
            for start in range(0, games, BATCH):
                batch = slice(start, start + BATCH)
                rows = row_of.take(codes[batch])
                for i in range(3):
                    passed = steps[i].take(rows, axis=1) <= rng.random(rows.size)
                    said[i, batch] = 1 + passed.sum(axis=0, dtype=np.uint8)
                scorers[round_number - 1, batch] = seats[0].rules.scorer(said[:, batch], rng)
                codes[batch] += point.take(scorers[round_number - 1, batch])
                advance(rows.size)
    for table in answers:
        table.confirm()


def _steps(chances: Sequence[Sequence[float]]) -> np.ndarray:
    """[number, row]: the chance of that number or a lower one."""
    steps = np.cumsum(chances, axis=1).T
    return steps / steps[-1]
