"""A strategy that mixes returns a dict of weights on moves, and the engines roll for it.

Whole numbers and Fractions give shares that are Fractions, so every count stays exact. A float
among the weights gives floats.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from explorable.basics import checks as check
from gamelib.common.weights import checked_weight, shares
from gamelib.guess_who.strategies import Move

Mix = tuple[tuple[Move, Any], ...]  # each move with its share. The shares add up to 1
_PLACES = 10**9


def read_mix(weights: Mapping[object, Any], legal: Callable[[object], Move]) -> Mix:
    """A move with no weight is never made, so it need not be legal."""
    made: dict[Move, Any] = {}
    for move, weight in weights.items():
        if weight := checked_weight(weight, move, "the move"):
            move = legal(move)
            made[move] = made.get(move, 0) + weight
    if not made:
        raise ValueError(f"the move must have a weight above 0, and has {check.shown(weights)}")
    return tuple(zip(made, shares(*made.values()), strict=True))


def roll(mix: Mix, rng: np.random.Generator) -> Move:
    """One move takes no roll, so a seed gives the same games whether or not it is in a dict."""
    if len(mix) == 1:
        return mix[0][0]
    luck = rng.random()
    for move, share in mix:
        luck -= float(share)
        if luck < 0:
            return move
    return mix[-1][0]


def in_fractions(mix: Mix) -> Mix:
    """Floats rounded to nine places. A solver needs this, since it must see ties exactly."""
    if not isinstance(mix[0][1], float):
        return mix
    ends = np.cumsum([0, *(share for _, share in mix)]) * _PLACES
    steps = np.diff(ends.round().astype(np.int64)).tolist()
    return tuple((move, Fraction(s, _PLACES)) for (move, _), s in zip(mix, steps, strict=True))


def chance(count: Any, pairs: int) -> Any:
    """So many of the pairs of secret faces: a Fraction, unless floats went into the count."""
    return count / pairs if isinstance(count, float) else Fraction(count, pairs)


def is_short(value: Fraction | float) -> bool:
    """Whether it is worth showing as a fraction. Mixing can give a float, or a huge denominator."""
    return isinstance(value, Fraction) and value.denominator <= 10**8
