"""The plain built-in players."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from explorable.basics import checks as check
from gamelib.median_game.rules import IN_FORCE, MAX_NUMBERS, STANDARD, Rules
from gamelib.median_game.seats import Player, read_weights

Scores = Mapping[str, int]


def _numbers(rules: Rules | None) -> int:
    return (rules or IN_FORCE.get() or STANDARD).numbers


def random_player(my_score: int, others: Scores, rules: Rules | None = None) -> np.ndarray:
    """A player that says every number with equal chance.

    Parameters
    ----------
    my_score : int
        The player's own score.
    others : dict
        The two opponents' scores, by name.
    rules : Rules, optional
        By default, those of the game that is being played, or else the standard game's.

    Returns
    -------
    ndarray
        The chance of saying each number, from 1 up.
    """
    return np.full(_numbers(rules), 1 / _numbers(rules))


@dataclass(frozen=True)
class AlwaysN:
    n: int

    def __call__(self, my_score: int, others: Scores, rules: Rules | None = None) -> np.ndarray:
        check.whole("the n of always_n", self.n, 1, _numbers(rules))
        return _either(rules, self.n, self.n)


def always_n(n: int) -> Player:
    """Make a player that always says the same number.

    Parameters
    ----------
    n : int
        The number.

    Returns
    -------
    function
        A player.
    """
    return AlwaysN(check.whole("n", n, 1, MAX_NUMBERS))


@dataclass(frozen=True)
class Weighted:
    chances: tuple[float, ...]

    def __call__(self, my_score: int, others: Scores) -> np.ndarray:
        return np.array(self.chances)


def weighted(weights: Sequence[float] | np.ndarray) -> Player:
    """Make a player that says each number in proportion to a weight, whatever the score.

    Parameters
    ----------
    weights : list of float
        A weight for each number, from 1 up. They need not add up to 1.

    Returns
    -------
    function
        A player.
    """
    return Weighted(read_weights(weights, None))


def _either(rules: Rules | None, one: int, other: int) -> np.ndarray:
    chances = np.zeros(_numbers(rules))
    chances[one - 1] += 0.5
    chances[other - 1] += 0.5
    return chances


def centre(my_score: int, others: Scores, rules: Rules | None = None) -> np.ndarray:
    """A player that tries to score, by saying the middle number or numbers.

    Parameters
    ----------
    my_score : int
        The player's own score.
    others : dict
        The two opponents' scores, by name.
    rules : Rules, optional
        By default, those of the game that is being played, or else the standard game's.

    Returns
    -------
    ndarray
        The chance of saying each number, from 1 up.
    """
    return _either(rules, (_numbers(rules) + 1) // 2, _numbers(rules) // 2 + 1)


def edges(my_score: int, others: Scores, rules: Rules | None = None) -> np.ndarray:
    """A player that says the lowest or the highest number.

    Parameters
    ----------
    my_score : int
        The player's own score.
    others : dict
        The two opponents' scores, by name.
    rules : Rules, optional
        By default, those of the game that is being played, or else the standard game's.

    Returns
    -------
    ndarray
        The chance of saying each number, from 1 up.
    """
    return _either(rules, 1, _numbers(rules))


def chase_the_middle(my_score: int, others: Scores, rules: Rules | None = None) -> np.ndarray:
    """A player that tries to score until it is past the lower opponent, and then stops.

    Parameters
    ----------
    my_score : int
        The player's own score.
    others : dict
        The two opponents' scores, by name.
    rules : Rules, optional
        By default, those of the game that is being played, or else the standard game's.

    Returns
    -------
    ndarray
        The chance of saying each number, from 1 up.
    """
    behind = my_score <= min(others.values())
    return (centre if behind else edges)(my_score, others, rules)


def dodge_when_ahead(my_score: int, others: Scores, rules: Rules | None = None) -> np.ndarray:
    """A player that plays at random, but avoids scoring while it is in the lead.

    Parameters
    ----------
    my_score : int
        The player's own score.
    others : dict
        The two opponents' scores, by name.
    rules : Rules, optional
        By default, those of the game that is being played, or else the standard game's.

    Returns
    -------
    ndarray
        The chance of saying each number, from 1 up.
    """
    ahead = my_score > max(others.values())
    return (edges if ahead else random_player)(my_score, others, rules)


def roster(rules: Rules = STANDARD) -> dict[str, Player]:
    """The six simple players that are built in.

    Parameters
    ----------
    rules : Rules, optional
        By default, the standard game of 8 rounds and 8 numbers.

    Returns
    -------
    dict
        The players by name, ready for `tournament`, `ladder` or `evolve`.
    """
    n = max(1, rules.numbers // 2)
    return {
        "random": random_player,
        f"always {n}": always_n(n),
        "centre": centre,
        "edges": edges,
        "chase the middle": chase_the_middle,
        "dodge when ahead": dodge_when_ahead,
    }
