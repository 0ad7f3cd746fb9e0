"""Lines from any tidy table: the plot for a question of your own."""

import re
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import dates
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.lines import Line2D

from gamelib import _checks as check
from gamelib.plots._drawing import columns, labels, marks, ticks
from gamelib.plots._drawing.columns import checked
from gamelib.plots._drawing.conditions import conditions
from gamelib.plots._drawing.decorator import plot
from gamelib.plots._drawing.fonts import SMALL
from gamelib.plots._drawing.headings import describe
from gamelib.plots._drawing.phrases import short
from gamelib.plots.theme import current_theme, ramp

MAX_AT_ENDS = 6  # more lines get a legend, or a colour bar
UNITS = {"days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}
MEDIAN_RULES = ["rounds", "numbers", "ties", "draw", "games_a_level"]


@plot
def lines(
    table: pd.DataFrame | pd.Series,
    ax: Axes,
    *,
    x: Any = None,
    y: Any = None,
    by: Any = None,
    highlight: object = None,
    log: bool = False,
    percent: bool | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
) -> None:
    """The column `y` against the column `x`, with a line for each value of the column `by`.

    A numeric `by` gets a colour ramp, and `highlight` picks one of its values for the accent.
    `log` is for the x axis. `percent` is guessed from a name such as "probability" or "share".
    """
    table = table.to_frame() if isinstance(table, pd.Series) else check.table("data", table)
    table = table.reset_index() if any(table.index.names) else table
    keys = {"x": x} if by is None else {"x": x, "by": by}
    for role, name in {**keys, "y": y}.items():
        if name not in list(table):
            known = check.shown(list(table))
            raise ValueError(f"{role} must be one of the columns {known}, not {check.shown(name)}")
    if by is None and highlight is not None:
        raise ValueError("highlight must be a value of the column `by`, and none is named")
    if percent not in (None, True, False):
        raise TypeError(f"percent must be True, False or None, not {check.shown(percent)}")
    hint = "name the column that tells them apart with by=, or filter the table"
    table = checked(table, [], [y], list(keys.values()), hint)
    ys = table[y].to_numpy(float)
    if percent is None:
        named = re.search("probab|chance|share|win", str(y), re.IGNORECASE)
        percent = bool(named and ys.min() >= 0 and ys.max() <= 1)
    ax.set(
        xlabel=as_label(x), ylabel=ylabel or as_label(y), ylim=ticks.round_range(ys), xmargin=0.03
    )
    points = pd.DataFrame({"x": place_on_axis(ax, table[x], log), "y": ys})
    ax.set_xlabel(xlabel or ax.get_xlabel())
    if percent:
        ticks.percents(ax.yaxis)
    else:
        ticks.plain(ax.yaxis, 6)
    if by is None:
        (only,) = marks.points_by(points.assign(by=0), "x", "y", "by").values()
        marks.line(ax, only, {"color": current_theme().plain[0]})
    else:
        draw_family(ax, points.assign(by=table[by]), by, highlight)

    # In a table that is not the median game's, a column such as `draw` is the user's own.
    ours = {"player", "winner"} & set(table) and {"probability", "share"} & set(table)
    game = conditions(table, [x, y, by, *([] if ours else MEDIAN_RULES)])
    finding = f"{ax.get_ylabel()} {extremes(table[list(keys.values())], ys, percent)}"
    subtitle = "" if by is None else f"a line for each {str(by).replace('_', ' ')}"
    describe(ax, f"{ax.get_ylabel()} by {xlabel or x}", subtitle, finding, table, game=game)


def as_label(name: object) -> str:
    text = str(name).replace("_", " ")
    return text[:1].upper() + text[1:]


def place_on_axis(ax: Axes, column: pd.Series, log: bool) -> np.ndarray:
    """Set the x axis up for this column. Returns where each row goes on it."""
    bins = 4 if labels.room(ax).narrow else 8
    numbers = columns.as_numbers(column).astype(float)
    kind = pd.api.types.infer_dtype(column)
    if column.isna().any() or np.isinf(numbers).any():
        raise ValueError(f"data[{column.name!r}] must have a finite value in every row")
    if kind in ("datetime64", "datetime", "date"):
        zone = getattr(column.iloc[0], "tzinfo", None)
        locator = dates.AutoDateLocator(zone, minticks=3, maxticks=bins + 2)
        ax.xaxis.set(
            major_locator=locator, major_formatter=dates.ConciseDateFormatter(locator, zone)
        )
        return dates.date2num(column.tolist())
    if kind.startswith("timedelta"):
        seconds = pd.to_timedelta(column).dt.total_seconds().to_numpy()
        unit = next((unit for unit in UNITS if abs(seconds).max() >= 3 * UNITS[unit]), "seconds")
        numbers = seconds / UNITS[unit]
        ax.set_xlabel(f"{ax.get_xlabel()} ({unit})")
    if np.isnan(numbers).any():
        codes, names = pd.factorize(column, sort=kind == "categorical" and column.cat.ordered)
        names, step = [short(str(name)) for name in names], 1 + len(names) // (2 * bins + 1)
        tilt = len("  ".join(names)) > 6 * bins
        labels.name_columns(ax, range(0, len(names), step), names[::step], tilt)
        return codes
    if log and numbers.min() <= 0:
        raise ValueError(f"data[{column.name!r}] must be above 0 for a log axis")
    if log:
        ticks.log(ax, numbers, most=bins + 1)
    elif (numbers % 1).any():
        ticks.plain(ax.xaxis, bins)
    else:
        ticks.whole(ax.xaxis, bins)
    return numbers


def draw_family(ax: Axes, points: pd.DataFrame, by: object, highlight: object) -> None:
    """A line for each value of `points["by"]`, with labels, a legend or a colour bar."""
    theme = current_theme()
    numbers = columns.as_numbers(points["by"])
    numeric = numbers.dtype != bool and np.isfinite(numbers).all()
    if numeric or getattr(points["by"].dtype, "ordered", False):
        points = points.assign(by=numbers if numeric else points["by"]).sort_values("by")
    points["by"] = points["by"].astype(object).where(points["by"].notna(), "blank")
    curves = marks.points_by(points, "x", "y", "by")
    chosen = None if highlight is None else one_of(highlight, list(curves))
    if numeric:
        scale = ScalarMappable(Normalize(min(curves), max(curves)), ListedColormap(ramp(theme)))
        styles = [
            {"color": colour, "linewidth": 1.5} for colour in scale.to_rgba(np.array([*curves]))
        ]
    else:
        styles = marks.line_styles(len(curves), theme.plain)
    drawn = {
        f"{by} = {plain(value)}" if numeric else str(value): marks.line(
            ax, xy, style, value == chosen
        )
        for (value, xy), style in zip(curves.items(), styles, strict=True)
    }
    if len(drawn) <= MAX_AT_ENDS:
        label_ends(ax, drawn)
    elif not numeric:
        labels.legend(ax, list(drawn.values()), list(drawn))
    else:
        ticks.plain(labels.colour_bar(ax, scale, as_label(by)).long_axis)
        if chosen is not None:
            name = f"{by} = {plain(chosen)}"
            labels.legend(ax, [drawn[name]], [name])


def label_ends(ax: Axes, drawn: dict[str, Line2D]) -> None:
    """Name each line beside the Axes, level with its end, or as near as the other names allow."""
    space = labels.room(ax)
    bottom, top = ax.get_ylim()
    names = labels.shortened(list(drawn), 88 if space.narrow else 120)
    ends = np.array([np.asarray(line.get_xydata())[-1] for line in drawn.values()])
    order = ends[:, 1].argsort(kind="stable")
    wanted = (ends[order, 1] - bottom) / (top - bottom)
    gaps = np.arange(len(ends)) * 14 / space.height
    upward = np.maximum.accumulate(wanted - gaps)
    downward = np.minimum.accumulate((wanted - gaps)[::-1])[::-1]
    heights = np.clip((upward + downward) / 2, 0, 1 - gaps[-1]) + gaps
    colours = [line.get_color() for line in drawn.values()]
    for i, height in zip(order, heights, strict=True):
        leader = {
            "arrowstyle": "-",
            "color": colours[i],
            "ls": ":",
            "relpos": (0, 0.5),
            "patchA": None,
        }
        label = ax.annotate(names[i], ends[i], (1.03, height), "data", ax.transAxes, leader)
        label.set(size=SMALL, va="center")


def one_of(highlight: object, values: list) -> object:
    """The value that is meant: 0.3 finds 0.30000000000000004."""
    for value in values:
        numbers = check.is_number(value) and check.is_number(highlight)
        if plain(value) == plain(highlight) if numbers else value == highlight:
            return value
    raise ValueError(
        f"highlight must be one of {check.shown(values)}, not {check.shown(highlight)}"
    )


def plain(value: Any) -> str:
    return (
        f"{float(value):z.12g}" if check.is_number(value) else str(value).removesuffix(" 00:00:00")
    )


def extremes(keys: pd.DataFrame, ys: np.ndarray, percent: bool) -> str:
    """The least and the most, and where they are."""

    def figure(value: float) -> str:
        """With enough decimals to tell it from 0, from 100% and from the other end."""
        value = round(value, 12)
        scale = 100 if percent else 1
        slack = 0.05 * min(abs(value), abs(1 - value)) if percent else 0.0005 * abs(value)
        slack = min(slack, 0.05 * np.ptp(ys) or slack) + 1e-14
        enough = (
            p
            for p in range(int(percent), 13)
            if abs(round(scale * value, p) / scale - value) <= slack
        )
        return f"{value:z,.{next(enough, 12)}{'%' if percent else 'f'}}"

    def where(value: float) -> str:
        rows = keys[ys == value].head(50).to_dict("records")
        first = min(", ".join(f"{name} = {plain(row[name])}" for name in row) for row in rows)
        return f"{figure(value)} (at {first}{' and elsewhere' if len(rows) > 1 else ''})"

    if ys.min() == ys.max():
        return f"is {figure(ys[0])} throughout."
    return f"runs from {where(ys.min())} up to {where(ys.max())}."
