"""Lines from any table: the plot for a question of your own. It reads no meaning into a name."""

import textwrap
from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import dates
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.lines import Line2D

from explorable.basics import checks as check
from explorable.charts.columns import as_numbers, one_row_each
from explorable.charts.headings import Words, described
from explorable.charts.labels import legend
from explorable.charts.theme import current_theme


def lines(
    data: pd.DataFrame | pd.Series,
    ax: Axes,
    x: Hashable = None,
    y: Hashable = None,
    by: Hashable = None,
    highlight: Any = None,
    log: bool = False,
    percent: bool | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
    xlim: tuple[Any, Any] | None = None,
    ylim: tuple[float, float] | None = None,
) -> None:
    """Draw any table as lines.

    Up to six lines are named at their ends. More get a legend, or a colour bar if `by` holds
    numbers. A missing value leaves a gap.

    Parameters
    ----------
    data : DataFrame or Series
        Your table.
    x : str, optional
        The column for the x axis: numbers, dates, durations or names. By default, the index.
    y : str, optional
        The column for the y axis. By default, every other column gets a line.
    by : str, optional
        A column with a line for each of its values.
    highlight : optional
        The value of `by` whose line gets the accent colour.
    log : bool
        Whether the x axis is logarithmic.
    percent : bool, optional
        Whether to show y as percentages, with 0.5 as 50%. By default that is done only for the
        chances in this package's own tables.
    xlabel, ylabel : str, optional
        The labels of the axes. By default, the columns' names.
    xlim, ylim : (low, high), optional
        The limits of the axes. Set them to hold an axis still while a slider moves.
    """
    kind = by or getattr(getattr(data, "columns", None), "name", None)  # of thing that has a line
    table, x, y, by = tidied(data, x, y, by)
    if percent is None:  # a table may say so itself
        percent = y in data.attrs.get("percent", ())
    unplaced = table[x].isna().sum()
    table = table[table[x].notna()].reset_index(drop=True)
    if table[y].isna().all():
        raise ValueError(f"data must have a row with values for both {x!r} and {y!r}")

    ax.set(xlabel=as_label(x), ylabel=ylabel or as_label(y), xmargin=0.03)
    places = along_x(ax, table[x], log, xlim)
    ax.set_xlabel(xlabel or ax.get_xlabel())
    ax.yaxis.set_major_formatter(lambda y, _: f"{100 * y:z.10g}%" if percent else f"{y:z,.12g}")
    if ylim is not None:
        ax.set_ylim(ylim)
    points = pd.DataFrame({"x": places, "y": table[y].astype(float)})
    draw_lines(ax, points, pd.Series("", table.index) if by is None else table[by], by, highlight)

    extremes = []
    names = {x: xlabel or x} | ({} if by is None else {by: by})
    for value in table[y].min(), table[y].max():
        rows = table.loc[table[y] == value, list(names)].head(50).to_dict("records")
        first = min(", ".join(f"{names[key]} = {written(row[key])}" for key in row) for row in rows)
        figure = f"{100 * round(value, 15):z.5g}%" if percent else f"{value:z,.6g}"
        extremes.append(f"{figure} (at {first}{' and elsewhere' if len(rows) > 1 else ''})")
    described[ax] = Words(
        title=f"{ax.get_ylabel()} by {xlabel or x}",
        subtitle=f"a line for each {str(by).replace('_', ' ')}" if kind and by else "",
        finding=f"{ax.get_ylabel()} runs from {extremes[0]} up to {extremes[1]}.",
        table=data,
        conditions=data.attrs.get("conditions", ()),
        key=f"not drawn: {check.counted(unplaced, 'row')} with no {x}" if unplaced else "",
    )


def written(value: Any) -> str:
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return "blank"
    return f"{value:z.12g}" if isinstance(value, float) else str(value).removesuffix(" 00:00:00")


def as_label(name: object) -> str:
    return str(name)[:1].upper() + str(name)[1:].replace("_", " ")


def tidied(data: Any, x: Hashable, y: Hashable, by: Hashable) -> tuple[pd.DataFrame, Any, Any, Any]:
    """A table with a row for each point, and the names of its columns for x, y and by."""
    if isinstance(data, pd.Series):
        data = data.to_frame("value" if data.name is None else data.name)
    columns = list(check.table("data", data))
    if x is None:
        x = data.index.names[-1] or check.unused_name("index", columns)
        data = data.rename_axis([*data.index.names[:-1], x])
    table = data.reset_index(drop=not set(data.index.names) - {None, *columns})
    if missing := [name for name in (x, y, by) if name is not None and name not in table]:
        raise ValueError(f"data must have a column {missing[0]!r}: it has {list(table)}")
    if not table.columns.is_unique:
        raise ValueError(f"data must not have two columns of one name: {check.shown(list(table))}")
    others = [name for name in columns if name not in (x, by)]
    if y is None and len(others) == 1:
        (y,) = others
    elif y is None and by is None and others:
        by = data.columns.name or check.unused_name("column", list(table))
        y = check.unused_name("value", list(table))
        table = table.melt([x], others, var_name=by, value_name=y)
    elif y is None:
        raise ValueError(f"y must name the column to draw: data has {columns}")
    numbers = pd.Series(as_numbers(table[y]), table.index)
    if len(words := table[y][table[y].notna() & numbers.isna()]):
        raise ValueError(f"data[{y!r}] must hold numbers, not {check.shown(words.iloc[0])}")
    table[y] = numbers.astype(float).replace([np.inf, -np.inf], np.nan)
    keys = [x] if by is None else [x, by]
    placed = one_row_each(table[table[x].notna()], keys, [y])
    return pd.concat([placed, table[table[x].isna()]], ignore_index=True), x, y, by


def along_x(ax: Axes, values: pd.Series, log: bool, xlim: tuple[Any, Any] | None) -> np.ndarray:
    """Set up the x axis for dates, durations, numbers or names. Returns where each row goes."""
    kind = pd.api.types.infer_dtype(values)
    place: Any
    if kind.startswith("date"):
        zone = getattr(values[0], "tzinfo", None)
        ax.xaxis.set_major_locator(locator := dates.AutoDateLocator(zone, 3, 7))
        ax.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator, zone))

        def place(value: Any) -> float:
            time = pd.Timestamp(value)
            return dates.date2num(time if time.tzinfo else time.tz_localize(zone))

    elif kind.startswith("timedelta"):
        units = "days", "hours", "minutes"
        unit = next((u for u in units if abs(values).max() >= pd.Timedelta(3, u)), "seconds")
        ax.set_xlabel(f"{ax.get_xlabel()} ({unit})")

        def place(value: Any) -> float:
            return pd.Timedelta(value) / pd.Timedelta(1, unit)

    elif all(map(pd.api.types.is_number, values.unique())):
        if log and min(values) <= 0:
            raise ValueError(f"data[{values.name!r}] must be above 0 for a log axis")
        ax.locator_params("x", integer=kind == "integer", min_n_ticks=1, steps=[1, 2, 5, 10])
        if log:
            even = ax.xaxis.get_major_locator()
            ax.set_xscale("log", base=10 if max(values) > 100 * min(values) else 2)
            if max(values) < 8 * min(values):  # too short to hold three powers
                ax.xaxis.set_major_locator(even)
        ax.xaxis.set(major_formatter="{x:z.12g}", minor_formatter="")
        place = float
    else:
        names = pd.factorize(values, sort=getattr(values.dtype, "ordered", False))[1].tolist()
        step = 1 + len(names) // 12
        labels = [textwrap.fill(str(name), 20) for name in names[::step]]
        tilt: dict = {"rotation": 30, "ha": "right"} if len("".join(labels)) > 24 else {}
        ax.set_xticks(step * np.arange(len(labels)), labels, **tilt)
        place = {name: i for i, name in enumerate(names)}.__getitem__
    if xlim is not None:
        try:
            ax.set_xlim(*(None if end is None else place(end) for end in xlim))
        except (KeyError, TypeError, ValueError):
            wanted = f"a pair of values such as those of {values.name!r}"
            raise ValueError(f"xlim must be {wanted}, not {check.shown(xlim)}") from None
    return np.array([place(value) for value in values.tolist()], float)


def draw_lines(
    ax: Axes, points: pd.DataFrame, groups: pd.Series, by: Hashable, highlight: Any
) -> None:
    """A line for each group, with their names, a legend or a colour bar."""
    theme = current_theme()
    numeric = groups.dtype.kind in "iuf" and groups.notna().all()
    ordered = numeric or getattr(groups.dtype, "ordered", False)
    curves = points.groupby(groups, sort=ordered, observed=True, dropna=False)
    if len(curves.size()) > (1_000 if numeric else 20):
        raise ValueError(
            f"by would give {curves.ngroups:,} lines, and a chart has room for at most 20 named "
            "ones or 1,000 numbered ones"
        )
    scale = ScalarMappable(Normalize(), ListedColormap(theme.ramp))
    if numeric:
        scale.set_clim(groups.min(), groups.max())
    drawn: dict[str, Line2D] = {}
    chosen = {}
    for value, curve in curves:
        name = f"{by} = {written(value)}" if numeric else written(value)
        lap, i = divmod(len(drawn), len(theme.plain))
        heights = curve.set_index("x")["y"].sort_index()
        alone = heights.shift(1).isna() & heights.shift(-1).isna()  # between two gaps
        (line,) = ax.plot(heights, marker="o", ms=4, lw=1.6)
        line.set_markevery(None if len(curve) <= 12 else alone.tolist())
        line.set(color=theme.plain[i], linestyle=["-", "--", ":", "-."][lap % 4])
        if len(curve) > 12 and not alone.any():
            line.set_marker("")
        if numeric:
            line.set(color=scale.to_rgba(value), linestyle="-")
        if highlight is not None and written(value) == written(highlight):
            line.set(color=theme.accent, linestyle="-", linewidth=2.2, zorder=2.1)
            chosen[name] = line
        drawn[check.unused_name(name, drawn)] = line
    if highlight is not None and not chosen:
        raise ValueError(f"highlight must be a value of the column `by`, not {highlight!r}")

    if by is not None and len(drawn) <= 6:
        name_ends(ax, drawn)
    elif numeric:
        bar = ax.figure.colorbar(scale, ax=ax, label=as_label(by), aspect=28, use_gridspec=False)
        bar.ax.spines[:].set_visible(False)
        if chosen:
            legend(ax, chosen)
    elif by is not None:
        legend(ax, drawn)


def name_ends(ax: Axes, drawn: dict[str, Line2D]) -> None:
    """Name each line at its last point in view, as nearly level with it as the others allow."""
    view = ax.viewLim
    last = {}
    for name, line in drawn.items():
        for point in reversed(np.array(line.get_xydata())):
            if view.contains(*point):
                last[name] = point
                break
    ends = pd.DataFrame(last).T
    if ends.empty:
        return
    ends = ends.sort_values(1, kind="stable")
    names = [textwrap.fill(name, 16) for name in ends.index]
    heights = (ends[1].to_numpy() - view.y0) / view.height
    gaps = np.arange(len(ends)) * 0.065 * max(len(name.splitlines()) for name in names)
    heights = np.minimum(np.maximum.accumulate(heights - gaps), 1 - gaps[-1]) + gaps
    for (name, end), text, height in zip(ends.iterrows(), names, heights, strict=True):
        colour = drawn[name].get_color()
        leader = {"arrowstyle": "-", "color": colour, "ls": ":", "relpos": (0, 0.5)}
        label = ax.annotate(text, tuple(end), (1.03, height), "data", ax.transAxes, leader)
        label.set(size=9, va="center")
