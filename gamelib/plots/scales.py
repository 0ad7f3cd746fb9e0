"""Ranges and ticks. Ranges grow in round steps, so that they hold still through most of a drag."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator


class _Chances(MaxNLocator):
    """No ticks past 100%, even where the axis runs on to leave room for labels."""

    def tick_values(self, vmin: float, vmax: float) -> Sequence[float]:
        return [tick for tick in super().tick_values(vmin, vmax) if tick <= 1 + 1e-9]


def percent_axis(axis: Axis, bins: int = 6) -> None:
    def label(value: float, _: object) -> str:
        ticks = np.round(100 * np.asarray(axis.get_majorticklocs()), 6)
        places = next((p for p in range(4) if (ticks == ticks.round(p)).all()), 4)
        return f"{value:.{places}%}"

    axis.set_major_locator(_Chances(bins, steps=[1, 2, 2.5, 5, 10]))
    axis.set_major_formatter(FuncFormatter(label))


def plain_axis(axis: Axis, bins: int = 5) -> None:
    axis.set_major_locator(MaxNLocator(bins, steps=[1, 2, 5, 10]))


def whole_axis(axis: Axis, bins: int = 10) -> None:
    axis.set_major_locator(MaxNLocator(bins, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axis.set_major_formatter("{x:,.0f}")


def log_axis(ax: Axes, base: int = 10, ticks: int = 12) -> None:
    ax.set_xscale("log", base=base)
    ax.xaxis.set_major_locator(LogLocator(base, numticks=ticks))
    ax.xaxis.set_minor_locator(NullLocator())
    ax.xaxis.set_major_formatter("{x:,.12g}")


def chance_range(
    values: Any, low: float = 0.5, high: float = 0.6, step: float = 0.025
) -> tuple[float, float]:
    """Limits that cover low to high, and grow rather than hide a value."""
    least, most = min(low, np.min(values)), max(high, np.max(values))
    return padded(least, most, step if most - least < 0.2 else 0.1)


def round_range(values: Any) -> tuple[float, float]:
    """Limits for any numbers."""
    least, most = float(np.nanmin(values)), float(np.nanmax(values))
    span = (most - least) or abs(most) or 1
    unit = 10 ** math.floor(math.log10(span))
    return padded(least, most, unit * (0.5 if span < 3 * unit else 1))


def padded(least: float, most: float, step: float) -> tuple[float, float]:
    least, most = step * math.floor(least / step + 1e-9), step * math.ceil(most / step - 1e-9)
    pad = 0.04 * (most - least) or step / 2
    return least - pad, most + pad


def round_up(value: float, steps: Sequence[float] = (0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1)) -> float:
    return next((step for step in steps if value <= step + 1e-12), steps[-1])
