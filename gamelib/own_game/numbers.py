"""Chances and points. Exact ones are gmpy2's `mpq`, which is many times quicker than a Fraction."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from operator import mul
from typing import Any, NamedTuple

import numpy as np
from gmpy2 import mpq

from explorable.basics import checks as check
from gamelib.common.weights import read_mix

MAX_SIDES = 10_000
ONE = mpq(1)
TIE = 1e-12  # floats are equal if they differ by less than this share of their size
ROUNDING = 1e-14  # the share of their size that rounding may change
times = lru_cache(maxsize=4096)(mul)  # so that a million equal chances are one object


class Odds(NamedTuple):
    """How a die falls. It has the place of each side that can come up, and that side's chance.

    `steps` are the running totals of those chances, without the last, for drawing a side by lot.
    """

    sides: tuple[tuple[int, Any], ...]
    steps: tuple[float, ...]
    is_exact: bool = True


CERTAIN = Odds(((0, ONE),), ())


def _odds(shares: Mapping[int, Any], is_exact: bool = True) -> Odds:
    if len(shares) == 1:
        return Odds(((min(shares), ONE),), ())
    *steps, _ = accumulate(map(float, shares.values()))
    return Odds(tuple(shares.items()), tuple(steps), is_exact)


@lru_cache(maxsize=256)
def even(sides: int) -> Odds:
    share = mpq(1, check.whole("the number of outcomes of a roll", sides, 1, MAX_SIDES))
    return _odds(dict.fromkeys(range(sides), share))


@lru_cache(maxsize=8192, typed=True)
def coin(k: Any, n: Any) -> Odds:
    """Its first side comes up k times in n."""
    if type(k) is type(n) is int and 0 < k < n:
        return Odds(((0, mpq(k, n)), (1, mpq(n - k, n))), (k / n,))
    if not (check.is_number(k) and check.is_number(n) and 0 <= k <= n and n):
        raise ValueError(f"chance(k, n) needs n above 0 and k from 0 to n, not {k!r} and {n!r}")
    return weighted({True: k, False: n - k}, "a chance")


def weighted(weights: Mapping[Any, Any], what: str) -> Odds:
    if len(weights) > MAX_SIDES:
        raise ValueError(f"{what} must have at most {MAX_SIDES:,} weights, not {len(weights):,}")
    try:
        return _by_place(*weights.values())
    except (TypeError, ValueError):
        pass
    read_mix(weights, lambda side: side, what)  # which raises the error again, in the user's terms
    raise AssertionError


@lru_cache(maxsize=1024, typed=True)
def _by_place(*weights: Any) -> Odds:
    mix = read_mix(dict(enumerate(weights)), int)
    return _odds({place: mpq(share) for place, share in mix}, type(mix[0][1]) is not float)


def points_of(given: Any) -> Any:
    """As an mpq, or as a float if they were given as one."""
    points = given.item() if isinstance(given, np.generic) else given
    if not (isinstance(points, bool) or (check.is_number(points) and abs(points) < math.inf)):
        raise TypeError(f"pay needs a number of points, not {check.shown(given)}")
    return points if isinstance(points, float) else mpq(Fraction(points))


def plain(number: Any) -> Fraction | float:
    """As users get it."""
    return Fraction(*map(int, number.as_integer_ratio())) if type(number) is mpq else float(number)
