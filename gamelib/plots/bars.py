"""Bars and heat maps: the body of several plots."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.container import BarContainer
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.patheffects import withStroke
from matplotlib.transforms import Bbox, ScaledTranslation

from gamelib.plots import keys, scales
from gamelib.plots.fonts import SMALL, width
from gamelib.plots.lettering import write
from gamelib.plots.sheet import Layer, Sheet
from gamelib.plots.theme import ink_on
from gamelib.plots.words import zeroed

TILE_KEY = "a dot is zero, and ~0 only rounds to zero"
Colours = Sequence[str | int]  # for each row: "accent", "plain", "faint", or a place in the palette


def bar_rows(
    names: Sequence[str],
    values: np.ndarray,
    texts: Sequence[str],
    roles: Colours,
    label: str,
    interval: tuple[np.ndarray, np.ndarray] | None = None,
    kind: str = "percent",
) -> dict[str, Any]:
    """A Picture's backdrop, marks and scales. `kind` is "percent", "payoff" or "count"."""
    low, high = interval or (values, values)
    top = high.max() if kind == "count" else scales.round_up(high.max())
    bottom = -scales.round_up(-low.min()) if low.min() < 0 else 0
    room = max(6, *map(len, texts))
    return {
        "backdrop": Layer(_bar_axes, keys.rows_like(names), label, kind, room),
        "marks": [Layer(keys.row_names, names), Layer(_bars, values, low, high, texts, roles)],
        "scales": {"bars": (bottom, top)},
        "axes_mean": label,
    }


def _bar_axes(sheet: Sheet, names: list[str], label: str, kind: str, characters: int) -> None:
    ax = sheet.minimal(grid="x")
    keys.room_for_rows(sheet, names)
    bottom, top = sheet.scales["bars"]
    font = sheet.theme.font
    across = sheet.width + 45 - max(width(text.get_text(), font) for text in ax.get_yticklabels())
    share = min(0.6, (width("0" * characters, font, SMALL + 0.5) + 10) / across)
    ax.set(xlim=(bottom, bottom + (top - bottom) / (1 - share)), xlabel=label)
    axis = {"percent": scales.percent_axis, "payoff": scales.plain_axis, "count": scales.whole_axis}
    axis[kind](ax.xaxis, 3 if sheet.narrow else 6)


def _bars(
    sheet: Sheet, values: Any, lows: Any, highs: Any, texts: Sequence[str], roles: Colours
) -> None:
    ax, theme, count = sheet.ax, sheet.theme, len(values)
    named = {"accent": theme.accent, "plain": theme.plain[0], "faint": theme.faint}
    colours = [named[r] if isinstance(r, str) else theme.palette(count)[r] for r in roles]
    boxes = [(0, row - 0.33, value, 0.66) for row, value in enumerate(values)]
    for bar in _rectangles(sheet, ax, boxes, colours):
        ax.add_patch(bar)
    halo = [withStroke(linewidth=2.8, foreground=theme.solid)]
    for row in np.flatnonzero(highs > lows):
        ends = lows[row], highs[row]
        ax.plot(ends, [row, row], "|-", color=theme.ink, linewidth=1.1, path_effects=halo)
    write(
        sheet,
        [(max(0, high), row) for row, high in enumerate(highs)],
        texts,
        [theme.ink] * count,
        backed=True,
        transform=ax.transData + ScaledTranslation(5 / 72, 0, ax.figure.dpi_scale_trans),
        size=keys.row_size(sheet, count),
        va="center",
    )


def shade(sheet: Sheet, x: Any, y: Any, grid: np.ndarray, **options: Any) -> Any:
    """Cells between these edges, coloured by the scale named "colour"."""
    low, high = sheet.scales["colour"]
    return sheet.ax.pcolormesh(
        x, y, np.ma.masked_invalid(grid), cmap=sheet.theme.shades, vmin=low, vmax=high, **options
    )


def tiles(sheet: Sheet, grid: np.ndarray) -> None:
    """A heat map with rows from 0 and columns from 1. Cells show the figures that fit."""
    rows, count = grid.shape
    edges: dict[str, Any] = {"edgecolors": sheet.theme.solid, "linewidth": 1.2 * (count <= 30)}
    x, y = np.arange(count + 1) + 0.5, np.arange(rows + 1) - 0.5
    shades = shade(sheet, x, y, grid, **edges).to_rgba(grid)
    across, down = sheet.points()
    cell, font = across / np.ptp(sheet.ax.get_xlim()) - 2, sheet.theme.font
    fitting = [p for p in (1, 0) if width("00.0" if p else "00", font) <= cell]
    if not fitting or down / np.ptp(sheet.ax.get_ylim()) < SMALL + 1:
        return
    zero = abs(grid) < 1e-9
    if zero.any():  # dots as markers, which are far quicker than text
        style: dict[str, Any] = {"linestyle": "", "marker": "o", "ms": 2, "markeredgewidth": 0}
        dots = np.argwhere(zero)[:, ::-1] + (1, 0)
        sheet.ax.add_artist(Line2D(*dots.T, color=ink_on(shades[zero][0]), **style))
    spots, figures, inks = [], [], []
    for (row, column), value in np.ndenumerate(np.where(zero, np.nan, grid)):
        figure = f"{round(100 * value + 1e-9, fitting[0]):g}"
        figure = "~0" if figure in ("0", "-0") else figure
        if not np.isnan(value) and width(zeroed(figure), font) <= cell + 2:
            spots.append((column + 1, row))
            figures.append(figure)
            inks.append(ink_on(shades[row, column]))
    write(sheet, spots, figures, inks, size=SMALL, ha="center", va="center")


def columns(
    sheet: Sheet, x: Any, heights: Any, breadth: float, colour: str, bottom: Any = 0, panel: int = 0
) -> None:
    """Upright bars, as `ax.bar` makes them but without its slow search for new limits."""
    ax = sheet.panels[panel]
    boxes = [
        (middle - breadth / 2, low, breadth, height)
        for middle, low, height in np.broadcast(x, bottom, heights)
        if not np.isnan(height)
    ]
    bars = _rectangles(sheet, ax, boxes, [colour] * len(boxes))
    for bar in bars:
        ax.add_artist(bar)
    ax.add_container(BarContainer(bars, datavalues=heights, orientation="vertical"))


def _rectangles(sheet: Sheet, ax: Axes, boxes: list[Any], colours: list[str]) -> list[Rectangle]:
    """Patches to add, from (x, y, width, height). A fleeting sheet gets one collection instead."""
    if sheet.fleeting:
        corners = [Bbox.from_bounds(*box).corners()[[0, 2, 3, 1]] for box in boxes]
        ax.add_collection(PolyCollection(corners, facecolors=colours, linewidth=0), autolim=False)
        return []
    return [
        Rectangle((x, y), across, up, facecolor=colour, linewidth=0)
        for (x, y, across, up), colour in zip(boxes, colours, strict=True)
    ]
