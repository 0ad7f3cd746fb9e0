"""Lines from any tidy table: the plot for a question of your own."""

import re
import textwrap
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import dates
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize

from gamelib.plots.helpers import checked, current_theme, describe, legend


def lines(
    data: pd.DataFrame | pd.Series,
    ax: Axes,
    x: Any = None,
    y: Any = None,
    by: Any = None,
    highlight: Any = None,
    log: bool = False,
    percent: bool | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
) -> None:
    """The column `y` against the column `x`, with a line for each value of the column `by`.

    A numeric `by` gets a colour ramp, and `highlight` picks one of its values for the accent.
    `log` is for the x axis. `percent` is guessed from a name such as "probability" or "share".
    """
    keys = [x] if by is None else [x, by]
    data = checked(data, [], [y], keys)
    if not set(keys) <= set(data) or data[x].isna().any():
        raise ValueError(f"x and by must be among the columns {list(data)}, with no blank in x")
    data.attrs = {}  # they may call a table exact, and `y` may be a column that was added since
    theme = current_theme()
    if percent is None:
        named = re.search("probab|chance|share|win", str(y), re.IGNORECASE)
        percent = bool(named) and data[y].between(0, 1).all()

    def written(value: Any) -> str:
        return (
            f"{value:z.12g}" if isinstance(value, float) else str(value).removesuffix(" 00:00:00")
        )

    def as_label(name: object) -> str:
        return str(name)[:1].upper() + str(name)[1:].replace("_", " ")

    # Where each row goes along the x axis: x may hold dates, durations, numbers or names.
    ax.set(xlabel=as_label(x), ylabel=ylabel or as_label(y), xmargin=0.03)
    places = data[x]
    kind = pd.api.types.infer_dtype(places)
    if kind.startswith("date"):
        zone = getattr(places[0], "tzinfo", None)
        ax.xaxis.set_major_locator(locator := dates.AutoDateLocator(zone, 3, 7))
        ax.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator, zone))
        places = dates.date2num(places.tolist())
    elif kind.startswith("timedelta"):
        units = "days", "hours", "minutes"
        unit = next((u for u in units if abs(places).max() >= pd.Timedelta(3, u)), "seconds")
        places = places / pd.Timedelta(1, unit)
        ax.set_xlabel(f"{as_label(x)} ({unit})")
    elif all(map(pd.api.types.is_number, places.unique())):
        if log and min(places) <= 0:
            raise ValueError(f"data[{x!r}] must be above 0 for a log axis")
        ax.locator_params("x", integer=kind == "integer", min_n_ticks=1, steps=[1, 2, 5, 10])
        if log:
            even = ax.xaxis.get_major_locator()
            ax.set_xscale("log", base=10 if max(places) > 100 * min(places) else 2)
            if max(places) < 8 * min(places):  # too short to hold three powers
                ax.xaxis.set_major_locator(even)
        ax.xaxis.set(major_formatter="{x:z.12g}", minor_formatter="")
    else:
        places, names = pd.factorize(places, sort=getattr(places.dtype, "ordered", False))
        step = 1 + len(names) // 12
        names = [textwrap.fill(str(name), 20) for name in names[::step]]
        tilt: dict = {"rotation": 30, "ha": "right"} if len("".join(names)) > 24 else {}
        ax.set_xticks(step * np.arange(len(names)), names, **tilt)
    ax.set_xlabel(xlabel or ax.get_xlabel())
    ax.yaxis.set_major_formatter(lambda y, _: f"{100 * y:z.10g}%" if percent else f"{y:z,.12g}")

    # A line for each value of `by`.
    groups = pd.Series("", data.index) if by is None else data[by]
    numeric = groups.dtype.kind in "iuf" and groups.notna().all()
    ordered = numeric or getattr(groups.dtype, "ordered", False)
    points = data[y].astype(float).to_frame("y").assign(x=np.array(places, float))
    curves = points.groupby(groups, sort=ordered, observed=True, dropna=False)
    if len(curves) > (1_000 if numeric else 20):
        raise ValueError(f"by must have at most 20 names or 1,000 numbers, not {len(curves):,}")
    scale = ScalarMappable(Normalize(), ListedColormap(theme.ramp))
    if numeric:
        scale.set_clim(groups.min(), groups.max())
    drawn: dict = {}
    chosen = {}
    for value, curve in curves:
        name = f"{by} = {written(value)}" if numeric else "blank" if pd.isna(value) else str(value)
        lap, i = divmod(len(drawn), len(theme.plain))
        (line,) = ax.plot(
            curve.set_index("x")["y"].sort_index(), marker="o" * (len(curve) <= 12), ms=4, lw=1.6
        )
        line.set(color=theme.plain[i], linestyle=["-", "--", ":", "-."][lap % 4])
        if numeric:
            line.set(color=scale.to_rgba(value), linestyle="-")
        if highlight is not None and written(value) == written(highlight):
            line.set(color=theme.accent, linestyle="-", linewidth=2.2, zorder=2.1)
            chosen[name] = line
        drawn[name] = line
    if highlight is not None and not chosen:
        raise ValueError(f"highlight must be a value of the column `by`, not {highlight!r}")

    # A few lines are named at their ends, as nearly level with them as the other names allow.
    if by is not None and len(drawn) <= 6:
        ends = pd.DataFrame({name: line.get_xydata()[-1] for name, line in drawn.items()}).T
        ends = ends.sort_values(1, kind="stable")
        names = [textwrap.fill(name, 16) for name in ends.index]
        heights = np.interp(ends[1], ax.get_ylim(), (0, 1))
        gaps = np.arange(len(ends)) * 0.065 * max(len(name.splitlines()) for name in names)
        heights = np.minimum(np.maximum.accumulate(heights - gaps), 1 - gaps[-1]) + gaps
        for (name, end), text, height in zip(ends.iterrows(), names, heights, strict=True):
            colour = drawn[name].get_color()
            leader = {"arrowstyle": "-", "color": colour, "ls": ":", "relpos": (0, 0.5)}
            label = ax.annotate(text, tuple(end), (1.03, height), "data", ax.transAxes, leader)
            label.set(size=9, va="center")
    elif numeric:
        bar = ax.figure.colorbar(scale, ax=ax, label=as_label(by), aspect=28, use_gridspec=False)
        bar.ax.spines[:].set_visible(False)
        if chosen:
            legend(ax, chosen)
    elif by is not None:
        legend(ax, drawn)

    extremes = []
    for value in data[y].min(), data[y].max():
        rows = data.loc[data[y] == value, keys].head(50).to_dict("records")
        first = min(", ".join(f"{name} = {written(row[name])}" for name in row) for row in rows)
        figure = f"{100 * round(value, 15):z.5g}%" if percent else f"{value:z,.6g}"
        extremes.append(f"{figure} (at {first}{' and elsewhere' if len(rows) > 1 else ''})")
    finding = f"{ax.get_ylabel()} runs from {extremes[0]} up to {extremes[1]}."
    subtitle = "" if by is None else f"a line for each {str(by).replace('_', ' ')}"
    omit = [x, y, by]  # and in a table that is not one of ours, a column `draw` is the user's own
    if not ({"player", "winner", "fraction"} & set(data) and {"probability", "share"} & set(data)):
        omit += "rounds", "numbers", "ties", "draw", "games"
    describe(ax, f"{ax.get_ylabel()} by {xlabel or x}", subtitle, finding, data, omit=omit)
