"""Weights on moves or rolls. Whole numbers and Fractions stay exact, and a float gives floats."""

import math
from fractions import Fraction
from functools import lru_cache

import numpy as np

from explorable.basics import checks as check

Number = int | Fraction | float


def checked_weight(weight: object, of: object, what: str) -> Number:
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
def shares(*weights: Number) -> tuple[Number, ...]:
    """The weights, scaled to add up to 1."""
    if len(weights) == 1:
        return (1,)
    total = sum(Fraction(weight) for weight in weights)
    exact = tuple(Fraction(weight) / total for weight in weights)
    return tuple(map(float, exact)) if any(type(w) is float for w in weights) else exact
