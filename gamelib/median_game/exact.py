"""Exact results: carry the chance of every score triple forward, a round at a time."""

from collections.abc import Sequence

import numpy as np

from gamelib.median_game.game import try_out
from gamelib.median_game.outcome import Outcome
from gamelib.median_game.rules import OTHERS, STANDARD, Rules, check_rules
from gamelib.median_game.seats import Players, seated
from gamelib.median_game.space import between, sides, space


def evaluate(players: Players, rules: Rules = STANDARD) -> Outcome:
    """The exact result of a game between three players.

    Parameters
    ----------
    players : dict
        Three players, by name, in the order of their seats.
    rules : Rules, optional
        By default, the standard game of 8 rounds and 8 numbers.

    Returns
    -------
    Outcome
        The chances of winning, and how the scores end.

    Examples
    --------
    >>> from gamelib import median_game as mg
    >>> players = {"me": mg.always_n(4), "larry": mg.random_player, "moe": mg.random_player}
    >>> print(f"{mg.evaluate(players).win_probabilities['me']:.2%}")
    8.12%
    """
    seats = seated(players, check_rules(rules, exact=True))
    game = space(rules.rounds)
    try_out(seats)
    final = masses(rules, [seat.lookup() for seat in seats])[-1]
    totals = np.array([np.bincount(column, final) for column in game.scores.T])
    wins = final @ game.winners(rules)
    return Outcome(list(players), rules, at_most_one(wins), at_most_one(totals))


def at_most_one(chances: np.ndarray) -> np.ndarray:
    """Rounding can carry a sum of chances just past 1, which leaves a rest below 0."""
    return np.minimum(chances, 1)


def masses(rules: Rules, tables: Sequence[np.ndarray]) -> list[np.ndarray]:
    """The chance of each score triple before each round and at the end, from each seat's table."""
    game = space(rules.rounds)
    says = [game.in_seat(table, seat) for seat, table in enumerate(tables)]
    side = [sides(table) for table in says]
    scoring = [
        np.einsum("sx,sx->s", own, between(side[one], side[other], rules))
        for own, (one, other) in zip(says, OTHERS, strict=True)
    ]
    outcomes = np.array([*scoring, np.maximum(0, 1 - sum(scoring))])  # [who scores, state]
    found: list[np.ndarray] = [np.ones(1)]
    for span in game.rounds:
        following = game.after[:, : len(found[-1])]
        found.append(np.bincount(following.ravel(), (outcomes[:, span] * found[-1]).ravel()))
    return found
