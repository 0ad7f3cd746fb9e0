"""Ranked bars, tiles and families of lines: the body of several plots."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.patheffects import withStroke

from gamelib import _checks as check
from gamelib.plots._drawing import labels, ticks
from gamelib.plots._drawing.fonts import SMALL
from gamelib.plots.theme import current_theme, label_on

MAX_NAMED, MAX_LINES = 20, 1_000
TILE_KEY = "a dot is zero, and ~0 only rounds to zero"
Points = tuple[np.ndarray, np.ndarray]


def bars(
    ax: Axes,
    names: Sequence[str],
    values: np.ndarray,
    texts: Sequence[str],
    colours: Sequence[str],
    interval: Points | None = None,
) -> None:
    """A bar for each chance, from the top down, with its text and any interval."""
    theme = current_theme()
    lows, highs = interval or (values, values)
    ax.barh(range(len(names)), values, 0.66, color=colours, linewidth=0)
    size = labels.name_rows(ax, names)
    halo = [withStroke(linewidth=2.8, foreground=theme.solid)]
    backing = {"facecolor": theme.paper, "edgecolor": "none", "pad": 0.5}
    for row, (low, high, text) in enumerate(zip(lows, highs, texts, strict=True)):
        if high > low:
            ax.plot([low, high], [row, row], "|-", color=theme.ink, lw=1.1, path_effects=halo)
        label = ax.annotate(text, (max(0, high), row), (5, 0), textcoords="offset points")
        label.set(size=size, va="center", bbox=backing, in_layout=False)

    # The axis runs on past the longest bar, to leave room for its text.
    space = labels.room(ax)
    bottom, top = ticks.from_zero(lows.min(), highs.max())
    across = space.width + 45 - min(135, max(map(labels.width, names)))
    share = min(0.6, (labels.width("0" * max(6, *map(len, texts)), size) + 10) / across)
    ax.set(xlim=(bottom, bottom + (top - bottom) / (1 - share)), xlabel="Chance of winning")
    ax.grid(False, axis="y")
    ticks.chances(ax.xaxis, 3 if space.narrow else 6)


def tiles(ax: Axes, grid: np.ndarray, low: float, high: float) -> QuadMesh:
    """A heat map with rows from 0 and columns from 1. Cells show their hundredths if those fit."""
    rows, count = grid.shape
    space = labels.room(ax)
    x = np.arange(count + 1) + 0.5
    y = np.arange(rows + 1) - 0.5
    mesh = ax.pcolormesh(x, y, grid, vmin=low, vmax=high, edgecolors=current_theme().solid)
    mesh.set_linewidth(1.2 if count <= 30 else 0)
    ax.grid(False)
    names = max(labels.width(tick.label1.get_text()) for tick in ax.yaxis.majorTicks)
    cell = (space.width + (40 if space.narrow else -10) - names) / count - 2
    places = next(
        (p for p, widest in ((1, "00.0"), (0, "00")) if labels.width(widest) <= cell), None
    )
    if places is None or 0.8 * space.height / rows < SMALL:
        return mesh
    shades = mesh.to_rgba(grid)
    zero = abs(grid) < 1e-9
    down, across = np.nonzero(zero)
    ax.scatter(across + 1, down, 4, label_on(mesh.to_rgba(np.zeros(1))[0]), linewidths=0)
    for row, column in np.argwhere(~zero & ~np.isnan(grid)):
        figure = f"{round(100 * grid[row, column] + 1e-9, places):g}"
        figure = "~0" if figure in ("0", "-0") else figure
        if labels.width(figure) <= cell + 4:
            label = ax.text(column + 1, row, figure, color=label_on(shades[row, column]))
            label.set(size=SMALL, ha="center", va="center", in_layout=False)
    return mesh


def points_by(table: pd.DataFrame, x: str, y: str, by: str) -> dict[Any, Points]:
    """Each group's points from left to right, in the order in which the groups first appear."""
    xs, ys = table[x].to_numpy(float), table[y].to_numpy(float)
    codes, names = pd.factorize(table[by])
    check.whole("the number of lines", len(names), 1, MAX_LINES)
    order = np.lexsort((xs, codes))
    groups = np.split(order, np.flatnonzero(np.diff(codes[order])) + 1)
    return {name: (xs[rows], ys[rows]) for name, rows in zip(names, groups, strict=True)}


def line_styles(count: int, colours: Sequence[str]) -> list[dict[str, object]]:
    """The colours in turn, and then again with dashes."""
    if count > MAX_NAMED:
        raise ValueError(f"a legend can name up to {MAX_NAMED} lines, not {count}")
    laps = (divmod(i, len(colours)) for i in range(count))
    return [{"color": colours[i], "linestyle": ("-", "--", ":", "-.")[lap % 4]} for lap, i in laps]


def line(ax: Axes, points: Points, style: dict[str, object], chosen: bool = False) -> Line2D:
    """A line, with dots if it has few points. The chosen one lies on top, in the accent."""
    (drawn,) = ax.plot(*points, marker="o" if len(points[0]) <= 12 else "", ms=4, linewidth=1.7)
    drawn.set(**style)
    if chosen:
        drawn.set(color=current_theme().accent, linestyle="-", linewidth=2.2, zorder=2.1)
    return drawn


class Tile(NamedTuple):
    """A name at a centre. One with no colour is turned down."""

    x: float
    y: float
    name: str
    colour: str | None


def name_tiles(ax: Axes, tiles: Sequence[Tile], size: tuple[float, float]) -> None:
    """Tiles of one size in data units, on an Axes whose limits are set."""
    theme = current_theme()
    space = labels.room(ax)
    across = space.width * size[0] / np.ptp(ax.get_xlim())
    down = space.height * size[1] / np.ptp(ax.get_ylim())
    names = labels.shortened([tile.name for tile in tiles], across)
    points = min(SMALL, SMALL * across / max(map(labels.width, names)), 0.95 * down)
    for (x, y, _, colour), name in zip(tiles, names, strict=True):
        corner = (x - 0.46 * size[0], y - 0.46 * size[1])
        shape = 0.92 * np.array(size)
        fill = (colour, 0.3) if colour else (theme.ink, 0.06)
        ax.add_artist(Rectangle(corner, *shape, facecolor=fill, edgecolor=colour or "none", lw=1.1))
        label = ax.text(x, y, name, color=theme.ink if colour else theme.faint, size=points)
        label.set(ha="center", va="center_baseline", in_layout=False)
    ax.grid(False)
