"""An equilibrium of one turn in which players choose at once.

`payoffs[i, x, y, ...]` goes to the i-th of those players. Two who are opposed get the mixes that
guarantee them most, by linear programming. Others get the end of the logit path: see
`common.logit`. If every combination of the moves that they use is an equilibrium by itself, nobody
had to mix, and the shares are even Fractions.
"""

from typing import Any

import numpy as np
from scipy.optimize import linprog

from gamelib.common.logit import PRECISION, LogitPath
from gamelib.own_game.values import best, evenly

_NEGLIGIBLE = 1e-9


def equilibrium(payoffs: np.ndarray, are_opposed: bool) -> list[list[Any]]:
    """Each player's share for each of their moves."""
    is_best = [np.apply_along_axis(best, i, own) for i, own in enumerate(payoffs)]  # type: ignore[call-overload]
    is_stable = np.all(is_best, axis=0)
    if are_opposed and is_stable.any():
        return [evenly(is_stable.any(axis=1).tolist()), evenly(is_stable.any(axis=0).tolist())]
    floats = payoffs.astype(float)
    mixes = [_safest(floats[0]), _safest(floats[1].T)] if are_opposed else _logit(floats)
    used = [(mix > _NEGLIGIBLE).tolist() for mix in mixes]
    if is_stable[np.ix_(*used)].all():
        return [evenly(own) for own in used]
    kept = [mix * own for mix, own in zip(mixes, used, strict=True)]
    return [(mix / mix.sum()).tolist() for mix in kept]


def _safest(payoffs: np.ndarray) -> np.ndarray:
    """The mix of rows whose worst column pays most. With payoffs from 1 to 2, minimise the sum of
    weights that get at least 1 from every column."""
    scaled = 1 + (payoffs - payoffs.min()) / np.ptp(payoffs)
    weights = linprog(np.ones(len(scaled)), -scaled.T, -np.ones(scaled.shape[1])).x
    return weights / weights.sum()


def _logit(payoffs: np.ndarray) -> list[np.ndarray]:
    """The path needs three players with equally many moves, so we repeat moves and add an idler."""
    players = len(payoffs)
    if players == 2:
        payoffs = np.stack([*payoffs, 0 * payoffs[0]])[..., None]
    sizes = payoffs.shape[1:]
    moves = [np.arange(max(sizes)) % size for size in sizes]
    prior = np.array([1 / np.bincount(own)[own] / (own.max() + 1) for own in moves])
    mixes = LogitPath(payoffs[:, *np.ix_(*moves)], prior, range(3)).follow(PRECISION)
    return [np.bincount(moves[i], mixes[i]) for i in range(players)]
