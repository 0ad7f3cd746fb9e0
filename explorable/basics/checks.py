"""Argument checks. Every refusal names the argument, the value and what is allowed."""

import math
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from numbers import Real
from typing import Any, TypeVar

import numpy as np
import pandas as pd

T = TypeVar("T")
Seed = int | np.random.Generator | None
Share = float | Fraction


def shown(value: object) -> str:
    """A value as an error message quotes it."""
    try:
        text = repr(value.item() if isinstance(value, np.generic) else value)
    except (ValueError, RecursionError):
        return "a value too long to write"
    return text if len(text) <= 80 else text[:77] + "..."


def counted(number: int, noun: str) -> str:
    """As in 1 row, or 2,000 rows."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: Iterable[object]) -> str:
    """As in a, b and c."""
    *rest, last = map(str, words)
    return f"{', '.join(rest)} and {last}" if rest else last


def is_number(value: object) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)


def whole(name: str, value: Any, low: int, high: int | None = None, why: str = "") -> int:
    """Read 24, 24.0 or a numpy scalar as an int from low to high."""
    is_whole = is_number(value) and -math.inf < value < math.inf and value == int(value)
    if is_whole and low <= value and (high is None or value <= high):
        return int(value)
    allowed = f"of at least {low:,}" if high is None else f"from {low:,} to {high:,}"
    error = ValueError if is_number(value) else TypeError
    raise error(f"{name} must be a whole number {allowed}{why}, not {shown(value)}")


def fraction(name: str, value: Any) -> Fraction:
    """Read a share as it was meant: 0.30000000000000004 is 3/10, and 2 / 3 is 2/3."""
    if is_number(value) and 0 < value < 1:
        if isinstance(value, np.floating):
            value = float(str(value))  # a float32's shortest decimal, not its binary expansion
        return max(Fraction(value).limit_denominator(10**6), Fraction(1, 10**6))
    message = f"{name} must be a number strictly between 0 and 1, not {shown(value)}"
    if not is_number(value):
        raise TypeError(message)
    hint = f" (for {float(value):g}%, write {float(value) / 100:g})" if 1 < value < 100 else ""
    raise ValueError(message + hint)


def choice(name: str, value: object, options: Collection[str]) -> str:
    if isinstance(value, str) and value in options:
        return value
    if not options:
        raise ValueError(f"{name} cannot be {shown(value)}, since there is none to choose from")
    raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {shown(value)}")


def each(name: str, values: object, read: Callable[[Any], T], most: int = 100_000) -> list[T]:
    """Read one value or several, in order and without repeats."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        values = [values]
    given = list(islice(values, most + 1))
    if len(given) > most:
        raise ValueError(f"{name} must hold at most {most:,} values")
    items = [read(value) for value in given]
    found = list(
        {item if isinstance(item, Hashable) else id(item): item for item in items}.values()
    )
    if not found:
        raise ValueError(f"{name} must hold at least one value, not {shown(values)}")
    return found


def named(name: str, functions: object, count: int | None = None) -> dict[str, Callable]:
    """Read a mapping of names to functions."""
    if not isinstance(functions, Mapping):
        raise TypeError(f"{name} must be a dict of names to functions, not {shown(functions)}")
    if count is not None and len(functions) != count:
        raise ValueError(
            f"{name} must have exactly {count} different names, "
            f"not {len(functions)}: {shown(list(functions))}"
        )
    for key, function in functions.items():
        if not isinstance(key, str) or not key.strip():
            raise TypeError(f"each name in {name} must be text that is not blank, not {shown(key)}")
        if not callable(function):
            raise TypeError(f"{name}[{key!r}] must be a function, not {shown(function)}")
    return dict(functions)


def unused_name(wanted: str, taken: Collection[str]) -> str:
    while wanted in taken:
        wanted += "'"
    return wanted


def table(name: str, data: object, columns: Collection[str] = ()) -> pd.DataFrame:
    """Require a DataFrame with rows and with these columns."""
    wanted = f"{name} must be a DataFrame"
    if columns:
        wanted += f" with the columns {', '.join(columns)}"
    if not isinstance(data, pd.DataFrame):
        raise TypeError(f"{wanted}, not a {type(data).__name__}")
    if missing := [column for column in columns if column not in data]:
        raise ValueError(f"{wanted}; it lacks {', '.join(missing)}")
    if data.empty:
        raise ValueError(f"{wanted} and at least one row; it is empty")
    return data


def generator(seed: Seed) -> np.random.Generator:
    """A private source of random numbers. None seeds it afresh."""
    if seed is None or isinstance(seed, np.random.Generator):
        return np.random.default_rng(seed)
    return np.random.default_rng(whole("seed", seed, 0, why=", or None"))
