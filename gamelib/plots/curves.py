"""A family of curves on one pair of axes: the body of several plots."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib import dates
from matplotlib.colors import ListedColormap, Normalize, to_rgba

from gamelib import _checks as check
from gamelib.plots import keys, scales
from gamelib.plots.sheet import Apart, Layer, Sheet
from gamelib.plots.words import short

MAX_NAMED, MAX_LINES = 20, 1_000
_DASHES = "-", "--", ":", "-."


class Curve(NamedTuple):
    """`role` is "accent", "faint", a place among the colours, or a float on the colour scale."""

    name: str
    x: np.ndarray
    y: np.ndarray
    role: str | int | float


class Frame(NamedTuple):
    """`x` is "whole", "plain", "log", "log2", "dates", or the names of categories."""

    xlabel: str
    ylabel: str
    x: Any = "plain"
    percent: bool = True
    ramp: str | None = None  # the label of a colour bar


def curves_of(table: pd.DataFrame, x: Any, y: Any, by: Any) -> dict[Any, tuple[Any, Any]]:
    """Each group's points from left to right, in the order in which the groups first appear."""
    xs, ys = table[x].to_numpy(float), table[y].to_numpy(float)
    codes, names = (np.zeros(len(xs), int), [""]) if by is None else pd.factorize(table[by])
    check.whole("the number of lines", len(names), 1, MAX_LINES)
    order = np.lexsort((xs, codes))
    groups = np.split(order, np.flatnonzero(np.diff(codes[order])) + 1)
    return {name: (xs[rows], ys[rows]) for name, rows in zip(names, groups, strict=True)}


def line_parts(curves: Sequence[Curve], frame: Frame, y: tuple[float, float]) -> dict[str, Any]:
    """A Picture's backdrop, marks and scales. The accented curve is drawn last."""
    low, high = min(c.x[0] for c in curves), max(c.x[-1] for c in curves)
    pad = 0.03 * (high - low) or 0.5
    x = (low / 1.12, high * 1.12) if frame.x in ("log", "log2") else (low - pad, high + pad)
    accented = any(curve.role == "accent" for curve in curves)
    named = [c for c in curves if c.name and (frame.ramp is None or c.role == "accent")]
    labels = [keys.Label(curve.name) for curve in named]
    marks = [Layer(_curves, [c for c in curves if c.role != "accent"], accented)]
    marks += [Layer(_curves, [c for c in curves if c.role == "accent"], accented)] * accented
    marks += [Apart(_legend, labels, [c.role for c in named], accented)] * bool(named)
    return {
        "backdrop": Layer(line_axes, frame, keys.stand_ins(labels)),
        "marks": marks,
        "scales": {"x": x, "y": y},
        "axes_mean": frame,
    }


def line_axes(sheet: Sheet, frame: Frame, labels: Sequence[keys.Label]) -> None:
    ax, bins = sheet.minimal(), 4 if sheet.narrow else 8
    if frame.x in ("log", "log2"):
        scales.log_axis(ax, 2 if frame.x == "log2" else 10, 4 if sheet.narrow else 12)
    elif frame.x == "dates":
        ax.xaxis.set_major_locator(locator := dates.AutoDateLocator(minticks=3, maxticks=bins + 2))
        ax.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator))
    elif isinstance(frame.x, tuple):
        tilt: Any = {"rotation": 35, "ha": "right"} if len("  ".join(frame.x)) > 8 * bins else {}
        step = 1 + len(frame.x) // (2 * bins + 1)
        ax.set_xticks(range(0, len(frame.x), step), map(short, frame.x[::step]), **tilt)
    else:
        (scales.whole_axis if frame.x == "whole" else scales.plain_axis)(ax.xaxis, bins)
    if frame.percent:
        scales.percent_axis(ax.yaxis)
    ax.set(xlabel=frame.xlabel, ylabel=frame.ylabel)
    if frame.ramp is not None:
        bar = keys.colour_bar(sheet, frame.ramp, percent=False, shades=_ramp(sheet))
        scales.plain_axis(bar.long_axis)
    if labels:
        keys.room_for_legend(sheet, labels)


def _ramp(sheet: Sheet) -> ListedColormap:
    """The colour map, less any end that is too close to the paper for a thin line."""
    shades = sheet.theme.shades(np.linspace(0, 1, 256))
    clear = np.flatnonzero(abs(shades - to_rgba(sheet.theme.solid))[:, :3].max(axis=1) > 0.42)
    return ListedColormap(shades[clear[0] : clear[-1] + 1] if len(clear) > 32 else shades)


def _styles(sheet: Sheet, roles: Sequence[Any], accented: bool) -> list[dict[str, Any]]:
    theme = sheet.theme
    palette = theme.plain if accented else theme.palette(max(5, len(theme.series)))
    ramp = _ramp(sheet) if "colour" in sheet.scales else None

    def style(role: Any) -> dict[str, Any]:
        if isinstance(role, str):
            accent = role == "accent"
            return {
                "color": theme.accent if accent else theme.faint,
                "linewidth": 2 if accent else 1,
            }
        if ramp and isinstance(role, float):
            return {"color": ramp(Normalize(*sheet.scales["colour"])(role)), "linewidth": 1.5}
        lap, i = divmod(role, len(palette))
        return {"color": palette[i], "linestyle": _DASHES[lap % 4], "linewidth": 1.7}

    return [style(role) for role in roles]


def _curves(sheet: Sheet, curves: Sequence[Curve], accented: bool) -> None:
    for curve, style in zip(
        curves, _styles(sheet, [c.role for c in curves], accented), strict=True
    ):
        sheet.ax.plot(curve.x, curve.y, marker="o" * (len(curve.x) <= 12), markersize=4, **style)


def _legend(sheet: Sheet, labels: list[keys.Label], roles: list[Any], accented: bool) -> list[Any]:
    styles = _styles(sheet, roles, accented)
    return keys.moving_legend(sheet, [keys.key(**style) for style in styles], labels, styles)


def named_curves(points: dict[Any, tuple[Any, Any]], highlight: Any = None) -> list[Curve]:
    """A colour for each, and the accent for the one that is highlighted."""
    if len(points) > MAX_NAMED:
        raise ValueError(f"a legend can name up to {MAX_NAMED} lines, not {len(points)}")
    rest = [name for name in points if name != highlight]
    return [
        Curve(str(name), *xy, "accent" if name == highlight else rest.index(name))
        for name, xy in points.items()
    ]
