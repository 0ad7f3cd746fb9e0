"""Ranges and ticks. Ranges grow in round steps, so that they hold still through most of a drag."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator, ScalarFormatter

_STEPS = [1, 2, 2.5, 5, 10]


class _Chances(MaxNLocator):
    """No ticks past 100%, even where the axis runs on to leave room for labels."""

    def tick_values(self, vmin: float, vmax: float) -> Sequence[float]:
        return [tick for tick in super().tick_values(vmin, vmax) if tick <= 1 + 1e-9]


def percents(axis: Axis, bins: int = 6) -> None:
    """Percentages, all with as many decimals as the finest needs."""

    def label(value: float, _: object) -> str:
        ticks = np.round(100 * np.asarray(axis.get_majorticklocs()), 10)
        places = next((p for p in range(10) if (ticks == ticks.round(p)).all()), 10)
        return f"{value:z.{places}%}"

    axis.set_major_locator(MaxNLocator(bins, steps=_STEPS))
    axis.set_major_formatter(label)


def chances(axis: Axis, bins: int = 6) -> None:
    percents(axis, bins)
    axis.set_major_locator(_Chances(bins, steps=_STEPS))


def plain(axis: Axis, bins: int = 5) -> None:
    axis.set_major_locator(MaxNLocator(bins, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(ScalarFormatter(useOffset=False))


def whole(axis: Axis, bins: int = 10) -> None:
    """Four digits get no comma, as they may be a year."""
    axis.set_major_locator(MaxNLocator(bins, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axis.set_major_formatter(lambda x, _: f"{x:z.0f}" if abs(x) < 10_000 else f"{x:,.0f}")


def log(ax: Axes, values: np.ndarray, base: int = 10, most: int = 12) -> None:
    """A log x axis for these values. A short one gets ticks between the powers too."""
    ax.set_xscale("log", base=base)
    ax.set_xlim(values.min() / 1.2, values.max() * 1.2)
    between = (1, 2, 5) if base == 10 and values.max() < 100 * values.min() else (1,)
    ax.xaxis.set_major_locator(LogLocator(base, between, numticks=most))
    ax.xaxis.set_minor_locator(NullLocator())
    ax.xaxis.set_major_formatter("{x:,.12g}")


def chance_range(
    values: np.ndarray, low: float = 0.5, high: float = 0.6, step: float = 0.025
) -> tuple[float, float]:
    """Limits that cover low to high, and grow rather than hide a value."""
    least, most = min(low, values.min()), max(high, values.max())
    return padded(least, most, step if most - least < 0.2 else 0.1)


def round_range(values: np.ndarray) -> tuple[float, float]:
    """Limits for any numbers."""
    least, most = values.min(), values.max()
    span = (most - least) or abs(most) or 1
    unit = 10 ** math.floor(math.log10(span))
    return padded(least, most, unit * (0.5 if span < 3 * unit else 1))


def padded(least: float, most: float, step: float) -> tuple[float, float]:
    least = step * math.floor(least / step + 1e-9)
    most = step * math.ceil(most / step - 1e-9)
    pad = 0.04 * (most - least) or step / 2
    return least - pad, most + pad


def round_up(value: float, steps: Sequence[float] = (0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1)) -> float:
    return next((step for step in steps if value <= step + 1e-12), steps[-1])


def from_zero(least: float, most: float) -> tuple[float, float]:
    """Limits for chances or payoffs."""
    return -round_up(-least) if least < 0 else 0, round_up(most)
