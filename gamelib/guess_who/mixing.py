"""A strategy that mixes returns a dict of weights on moves, and the engines roll for it.

Whole numbers and Fractions give shares that are Fractions, so every count stays exact. A float
among the weights gives floats.
"""

from fractions import Fraction
from typing import Any

import numpy as np

from gamelib.common.weights import Mix

_PLACES = 10**9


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
