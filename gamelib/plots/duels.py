"""One fraction against another, as a heat map."""

from typing import Any

import numpy as np

from gamelib import _checks as check
from gamelib.plots import keys, scales, tables
from gamelib.plots.bars import shade
from gamelib.plots.conditions import conditions
from gamelib.plots.maps import ring, trace_style
from gamelib.plots.picture import Picture, Words
from gamelib.plots.plot import Plot
from gamelib.plots.sheet import Layer, Sheet


@Plot
def duel(table: Any, *, mine: float | None = None, yours: float | None = None) -> Picture:
    """My fraction against yours, from `gw.duel`, beside what each habit loses to optimal play.

    `mine` and `yours` mark a cell.
    """
    columns = ["n", "first", "second", "probability", "best_reply", "against_optimal", "optimal"]
    table = tables.read(table, [], columns, ["first", "second"], "plot one duel at a time")
    n = int(tables.single(table, "n"))
    (ys, row), (xs, column) = (
        np.unique(table[c].to_numpy(), return_inverse=True) for c in columns[1:3]
    )
    if len(table) < len(xs) * len(ys):
        raise ValueError("data must hold every pair of its fractions: filter by whole fractions")
    grid, replies = np.empty((len(ys), len(xs))), np.zeros((len(ys), len(xs)), dtype=bool)
    grid[row, column], replies[row, column] = (
        table["probability"],
        tables.flags(table, "best_reply"),
    )
    losses = np.empty(len(ys))
    losses[row] = 100 * (table["optimal"].to_numpy() - table["against_optimal"].to_numpy())
    marks = [Layer(_duel_cells, xs, ys, grid, replies), Layer(_losses, ys, losses)]
    i, j = _share("mine", mine, ys), _share("yours", yours, xs)
    if i is not None:
        marks.append(Layer(_losses, ys[i : i + 1], losses[i : i + 1], accent=True))
        marks += [] if j is None else [Layer(ring, xs[j], ys[i])]
    finding = f"At N = {n}, my chance runs from {grid.min():.1%} to {grid.max():.1%}."
    if (same := np.where(ys[:, None] == xs, grid, -1)).max() >= 0:
        peak = same.max(axis=0).argmax()
        finding = f"At N = {n}, equal fractions favour the first player most at {xs[peak]:g}, "
        finding += f"with {same.max():.1%}."
        for k in np.flatnonzero(replies[:, peak])[:1]:
            finding += f" The best reply to that is {ys[k]:g}, with {grid[k, peak]:.1%}."
    subtitle = f"my exact chance when I move first, N = {n}"
    limits = {
        "x": tuple(_edges(xs)[[0, -1]]),
        "y": tuple(_edges(ys)[[0, -1]]),
        "side y": tuple(_edges(ys)[[0, -1]]),
        "side x": (0, 1.05 * scales.round_up(losses.max(), (10, 20, 30, 50, 100))),
        "colour": (
            min(0.3, np.floor(grid.min() * 10) / 10),
            max(0.8, np.ceil(grid.max() * 10) / 10),
        ),
    }
    words = Words("My fraction against yours", subtitle, finding, conditions(table))
    return Picture(table, words, Layer(_duel_axes), marks, limits)


def _share(name: str, value: Any, shares: np.ndarray) -> int | None:
    if value is None:
        return None
    found = np.flatnonzero(np.isclose(shares, float(check.fraction(name, value))))
    if not found.size:
        raise ValueError(f"{name} must be one of {check.shown(shares.tolist())}, not {value}")
    return int(found[0])


def _edges(centres: np.ndarray) -> np.ndarray:
    steps = np.diff(centres) if len(centres) > 1 else [0.02]
    return np.concatenate(
        [[centres[0] - steps[0] / 2], centres + np.append(np.diff(centres), steps[-1]) / 2]
    )


def _duel_styles(sheet: Sheet) -> list[dict[str, Any]]:
    trace = trace_style(sheet)
    dots = {"marker": "o", "linestyle": "", "ms": 3, "mec": "#1a1a1a", "mew": 0.3}
    same = {"linestyle": "--", "color": sheet.theme.ink, "linewidth": 1.1}
    return [trace, {**dots, "color": trace["color"]}, same]


def _duel_axes(sheet: Sheet) -> None:
    ax, side = sheet.divide([3, 1.1], stack=False)
    sheet.minimal(grid="").set(xlabel="Your fraction", ylabel="My fraction")
    keys.colour_bar(sheet, "My chance", below=True)
    handles = [keys.key(**style) for style in _duel_styles(sheet)]
    keys.top_legend(sheet, handles, ["best reply", "as good", "same split"], share=0.72)
    side.set_xlabel("Points lost" if sheet.width > 300 else "Points\nlost")
    side.tick_params(labelleft=False)
    for axis in ax.xaxis, ax.yaxis, side.yaxis:
        scales.plain_axis(axis)
    scales.whole_axis(side.xaxis, 2 if sheet.narrow else 3)
    keys.panel_name(sheet, "Against optimal" if sheet.width > 400 else "Against\noptimal", 1)


def _duel_cells(sheet: Sheet, xs: Any, ys: Any, grid: np.ndarray, replies: np.ndarray) -> None:
    ax, (trace, dots, same) = sheet.ax, _duel_styles(sheet)
    shade(sheet, _edges(xs), _edges(ys), grid, rasterized=True)
    ax.plot(np.intersect1d(xs, ys), np.intersect1d(xs, ys), **same)
    rows, columns = np.nonzero(replies)
    ax.plot(xs[columns], ys[rows], **dots)
    least = np.where(replies.any(axis=0), ys[replies.argmax(axis=0)], np.nan)
    ax.plot(xs, least, drawstyle="steps-mid", **trace)


def _losses(sheet: Sheet, shares: np.ndarray, losses: np.ndarray, accent: bool = False) -> None:
    side, colour = sheet.panels[1], sheet.theme.accent if accent else sheet.theme.plain[0]
    side.hlines(shares, 0, losses, color=colour, linewidth=1.8)
    side.plot(losses, shares, "o", color=colour, markersize=4.5, clip_on=False)
