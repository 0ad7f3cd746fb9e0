"""Numbers and names as charts and readouts put them."""

from collections.abc import Iterable, Sequence

import numpy as np

from gamelib._checks import listed


def percent(chance: float) -> str:
    """To one decimal, without rounding a possibility down to 0% or up to 100%."""
    if 1e-12 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{chance:.1%}"


def runs(numbers: Iterable[int]) -> str:
    """Whole numbers in brief: "2, 4 to 9"."""
    ordered = np.array(sorted(numbers))
    groups = np.split(ordered, np.flatnonzero(np.diff(ordered) > 1) + 1)
    return ", ".join(f"{g[0]} to {g[-1]}" if len(g) > 2 else ", ".join(map(str, g)) for g in groups)


def tied(names: Sequence[str], values: Sequence[float] | np.ndarray, at: float) -> list[str]:
    return [name for name, value in zip(names, values, strict=True) if abs(value - at) < 1e-9]


def a_few(names: Sequence[str]) -> str:
    return listed(names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} others"])


def sentence(text: str) -> str:
    text = " ".join(text.split())
    return text if not text or text[-1] in ".?!" else f"{text}."


def with_method(subtitle: str, method: str) -> str:
    return f"{subtitle} ({method})" if method else subtitle


def short(name: str, most: int = 20) -> str:
    """A name on one line, cut in the middle if need be."""
    name = " ".join(name.split())
    return name if len(name) <= most else f"{name[: most - 6]}…{name[-5:]}"


def leaders(names: Sequence[str], values: np.ndarray, verb: str) -> str:
    """As in "a leads", or "a and b are level"."""
    first = tied(names, values, values.max())
    return f"{first[0]} {verb}" if len(first) == 1 else f"{a_few(first)} are level"
