"""Numbers and names as charts and readouts put them."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from explorable.basics.checks import listed


def percent(chance: float) -> str:
    """Write a chance to one decimal place, without rounding a possibility to 0% or 100%.

    Parameters
    ----------
    chance : float
        A number from 0 to 1.

    Returns
    -------
    str
        For example "55.6%", or "<0.1%".
    """
    if 1e-12 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{round(chance, 12):.1%}"


def leaders(values: pd.Series, one: str = "", several: str = "") -> str:
    """Name the labels of the highest values, as in "a leads" or "a and b are level".

    Parameters
    ----------
    values : Series
        Numbers, with their labels as the index.
    one, several : str
        The words that follow one leader, and those that follow several.

    Returns
    -------
    str
        The phrase.
    """
    first = [str(name) for name in values.index[values > values.max() - 1e-9]]
    return f"{a_few(first)} {one if len(first) == 1 else several}".strip()


def runs(numbers: Iterable[int]) -> str:
    """Whole numbers in brief: "2, 4 to 9"."""
    ordered = np.array(sorted(numbers))
    groups = np.split(ordered, np.flatnonzero(np.diff(ordered) > 1) + 1)
    return ", ".join(f"{g[0]} to {g[-1]}" if len(g) > 2 else ", ".join(map(str, g)) for g in groups)


def a_few(names: Sequence[str]) -> str:
    return listed(names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} others"])


def sentence(text: str) -> str:
    text = " ".join(text.split())
    return text if not text or text[-1] in ".?!" else f"{text}."


def short(name: str, most: int = 20) -> str:
    """A name on one line, cut in the middle if need be."""
    name = " ".join(str(name).split())
    return name if len(name) <= most else f"{name[: most // 2 - 1]}…{name[-(most // 2) :]}"


def shortened(names: Iterable[str], most: int) -> list[str]:
    """Short names, numbered where they would come out alike."""
    cut = [short(name, most) for name in names]
    return [f"{name} #{i}" if cut.count(name) > 1 else name for i, name in enumerate(cut, 1)]
