"""Numbers and names as charts and readouts put them."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from gamelib._checks import listed
from gamelib.plots.fonts import SMALL, width

NEVER_CUT, _SELDOM_CUT = 12, 16  # characters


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


def with_method(subtitle: str, method: str) -> str:
    return f"{subtitle} ({method})" if method else subtitle


def short(name: str, most: int = 20) -> str:
    """A name on one line, cut in the middle if need be."""
    name = " ".join(name.split())
    return name if len(name) <= most else f"{name[: most - 6]}…{name[-5:]}"


def zeroed(text: str) -> str:
    return re.sub(r"\d", "0", text)


def stand_in(name: str) -> str:
    """As wide as the name, and the same for "always 4" as for "always 5"."""
    return zeroed(name) if len(name) <= _SELDOM_CUT else name


def shortened(names: Sequence[str], font: str, points: float) -> list[str]:
    """Names that fit this width and stay distinct. Words that they share are the first to go."""
    split = {name: name.split() for name in names}

    def fits(label: str) -> bool:
        return len(label) <= NEVER_CUT or width(label, font, SMALL) <= points

    def cut(name: str) -> str:
        words, label = list(split[name]), " ".join(split[name])
        if fits(label):
            return label
        shared = [sum(word in other for other in split.values()) for word in words]
        order = sorted(range(len(words)), key=lambda i: (i == 0, i == len(words) - 1, -i))
        for i in sorted(order, key=lambda i: -shared[i])[:-1]:
            words[i] = "…"
            if fits(label := re.sub(r" ?…( …)* ?", "…", " ".join(words))):
                return label
        return next(filter(fits, (short(label, most) for most in range(60, 0, -1))))

    labels = {name: cut(name) for name in split}
    for label in set(labels.values()):
        twins = [name for name in labels if labels[name] == label]
        for number, name in enumerate(twins if len(twins) > 1 else [], 1):
            labels[name] = f"{short(label, max(NEVER_CUT, len(label) - 3))} #{number}"
    return [labels[name] for name in names]


def leaders(names: Sequence[str], values: np.ndarray, verb: str) -> str:
    """As in "a leads", or "a and b are level"."""
    first = tied(names, values, values.max())
    return f"{first[0]} {verb}" if len(first) == 1 else f"{a_few(first)} are level"
