"""Lines from any tidy table: the plot for a question of your own."""

import re
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import dates

from gamelib import _checks as check
from gamelib.plots import scales, tables
from gamelib.plots.conditions import conditions
from gamelib.plots.curves import Curve, Frame, curves_of, line_parts, named_curves
from gamelib.plots.picture import Picture, Words
from gamelib.plots.plot import Plot


def _axis(column: pd.Series, log: bool) -> tuple[np.ndarray, Any]:
    """Where each row goes, and the kind of axis."""
    numbers = tables.as_numbers(column).astype(float)
    if column.isna().any() or np.isinf(numbers).any():
        raise ValueError(f"data[{column.name!r}] must have a finite value in every row")
    if pd.api.types.infer_dtype(column) in ("datetime64", "datetime", "date"):
        return dates.date2num(column.tolist()), "dates"
    if np.isnan(numbers).any():
        codes, names = pd.factorize(column.astype(str))
        return codes.astype(float), tuple(names)
    if log and numbers.min() <= 0:
        raise ValueError(f"data[{column.name!r}] must be above 0 for a log axis")
    return numbers, "log" if log else "plain" if (numbers % 1).any() else "whole"


def _label(name: Any) -> str:
    text = str(name).replace("_", " ")
    return text[:1].upper() + text[1:]


@Plot
def lines(
    table: Any,
    *,
    x: Any = None,
    y: Any = None,
    by: Any = None,
    highlight: Any = None,
    log: bool = False,
    percent: bool | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
) -> Picture:
    """The column `y` against the column `x`, with a line for each value of the column `by`.

    A numeric `by` gets a colour ramp, and `highlight` picks one of its values for the accent.
    `log` is for the x axis. `percent` is guessed from a name such as "probability" or "share".
    """
    table = table.to_frame() if isinstance(table, pd.Series) else check.table("data", table)
    table = table.reset_index() if any(table.index.names) else table
    for role, name in ("x", x), ("y", y), *[("by", by)] * (by is not None):
        if name not in list(table):
            columns = check.shown(list(table))
            raise ValueError(
                f"{role} must be one of the columns {columns}, not {check.shown(name)}"
            )
    hint = "name the column that tells them apart with by=, or filter the table"
    table = tables.read(table, [], [y], [x] if by is None else [x, by], hint)
    places, kind = _axis(table[x], log)
    ys = table[y].to_numpy(float)
    family = None if by is None else tables.as_numbers(table[by])
    ordered = family is not None and family.dtype != bool and np.isfinite(family).all()
    groups = family if ordered or by is None else table[by].astype(object).fillna("blank")
    points = curves_of(pd.DataFrame({0: places, 1: ys, 2: groups}), 0, 1, None if by is None else 2)
    if highlight is not None:
        highlight = _one_of(highlight, list(points))
    if percent is None:
        named = re.search("probab|chance|share|win", str(y), re.IGNORECASE)
        percent = bool(named and ys.min() >= 0 and ys.max() <= 1)
    frame = Frame(xlabel or _label(x), ylabel or _label(y), kind, percent)
    curves, ramp = named_curves({} if ordered else points, highlight), {}
    if ordered:
        curves = [
            Curve(f"{by} = {v:g}", *points[v], "accent" if v == highlight else float(v))
            for v in sorted(points)
        ]
        frame = frame._replace(ramp=_label(by) if len(points) > 5 else None)
        ramp = {"colour": (float(min(points)), float(max(points)))}
    parts = line_parts(curves, frame, scales.round_range(ys))
    parts["scales"] |= ramp
    subtitle = "" if by is None else f"a line for each {str(by).replace('_', ' ')}"
    finding = _extremes(table, x, ys, by, frame)
    words = Words(
        f"{frame.ylabel} by {xlabel or x}", subtitle, finding, conditions(table, (x, y, by))
    )
    return Picture(table, words, **parts)


def _one_of(highlight: Any, values: list[Any]) -> Any:
    for value in values:
        numbers = check.is_number(value) and check.is_number(highlight)
        if np.isclose(float(value), float(highlight)) if numbers else value == highlight:
            return value
    raise ValueError(
        f"highlight must be one of {check.shown(values)}, not {check.shown(highlight)}"
    )


def _extremes(table: pd.DataFrame, x: Any, ys: np.ndarray, by: Any, frame: Frame) -> str:
    def plain(value: Any) -> str:
        return (
            f"{float(value):.6g}"
            if check.is_number(value)
            else str(value).removesuffix(" 00:00:00")
        )

    def where(value: float) -> str:
        rows = np.flatnonzero(ys == value)
        places = sorted(
            ", ".join(
                f"{name} = {plain(table[name].iloc[row])}" for name in (x, by) if name is not None
            )
            for row in rows[:50]
        )
        figure = f"{value:.1%}" if frame.percent else f"{value:.4g}"
        return f"{figure} (at {places[0]}{' and elsewhere' * (len(rows) > 1)})"

    if ys.min() == ys.max():
        return f"{frame.ylabel} is {where(ys[0]).split(' (')[0]} throughout."
    return f"{frame.ylabel} runs from {where(ys.min())} up to {where(ys.max())}."
