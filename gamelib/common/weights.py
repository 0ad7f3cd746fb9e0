"""Weights on moves or rolls. Whole numbers and Fractions stay exact, and a float gives floats."""

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from explorable.basics import checks as check

Number = int | Fraction | float
Mix = Sequence[tuple[Any, Any]]  # each move with its share. The shares add up to 1


def _checked(weight: object, of: object, what: str) -> Number:
    if type(weight) is int and weight >= 0:
        return weight
    plain = weight.item() if isinstance(weight, np.generic) else weight
    if not (check.is_number(plain) or isinstance(plain, bool)):
        raise TypeError(f"{what} must have numbers for weights, and {of!r} has {weight!r}")
    number: Number = plain if isinstance(plain, int | Fraction) else float(plain)  # type: ignore[arg-type]
    if not 0 <= number < math.inf:
        raise ValueError(f"{what} must have finite weights of 0 or more, and {of!r} has {weight}")
    return number


@lru_cache(maxsize=4096, typed=True)
def _shares(*weights: Number) -> tuple[Number, ...]:
    """The weights, scaled to add up to 1."""
    if len(weights) == 1:
        return (1,)
    total = sum(Fraction(weight) for weight in weights)
    exact = tuple(Fraction(weight) / total for weight in weights)
    return tuple(map(float, exact)) if any(type(w) is float for w in weights) else exact


def read_mix(weights: Mapping, legal: Callable[[Any], Any], what: str = "the move") -> Mix:
    """A move with no weight is never made, so it need not be legal."""
    made: dict[Any, Any] = {}
    for move, weight in weights.items():
        if weight := _checked(weight, move, what):
            move = legal(move)
            made[move] = made.get(move, 0) + weight
    if not made:
        raise ValueError(f"{what} must have a weight above 0, and has {check.shown(weights)}")
    return tuple(zip(made, _shares(*made.values()), strict=True))


def roll(mix: Mix, rng: np.random.Generator) -> Any:
    """One move takes no roll, so a seed gives the same games whether or not it is in a dict."""
    if len(mix) == 1:
        return mix[0][0]
    luck = rng.random()
    for move, share in mix:
        luck -= float(share)
        if luck < 0:
            return move
    return mix[-1][0]
