"""Legends, panels and named bars, each fitted to a blog's column or to a phone."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.legend import Legend

from explorable.charts import fonts
from explorable.charts.fonts import SMALL
from explorable.charts.phrases import shortened
from explorable.charts.theme import current_theme

NARROW = 270  # points of width, as on a phone


def room(ax: Axes) -> np.ndarray:
    """Its width and height in points. The layout comes later, and may change them a little."""
    return np.array(ax.bbox.size) * 72 / ax.figure.dpi


def width(text: str) -> float:
    """In points, in the theme's small type."""
    return fonts.width(text, current_theme().font)


def legend(ax: Axes, entries: Mapping[str, Any] | None = None, beside: bool = False) -> Legend:
    """Put a legend above the Axes, in as many columns as fit.

    Parameters
    ----------
    ax : Axes
        The Axes that the plot draws on.
    entries : dict, optional
        The marks to explain, by name. By default, everything that has a label.
    beside : bool
        Whether it stands to the right instead, where there is room.

    Returns
    -------
    Legend
        matplotlib's legend.
    """
    if entries is None:
        entries = {name: mark for mark, name in zip(*ax.get_legend_handles_labels(), strict=True)}
    return fitted_legend(ax, list(entries.values()), list(entries), beside)


def fitted_legend(ax: Axes, marks: Sequence[Any], names: Sequence[str], beside: bool) -> Legend:
    across = room(ax)[0]
    names = shortened(names, 32)
    widths = [width(name) + 3.2 * SMALL for name in names]

    def fits(columns: int) -> bool:
        return sum(map(max, np.array_split(widths, columns))) <= across + SMALL

    place: dict
    if beside and across >= NARROW:
        place = {"loc": "center left", "bbox_to_anchor": (1.01, 0.5), "labelspacing": 0.6}
    else:
        columns = next(filter(fits, range(len(names), 1, -1)), 1)
        place = {"loc": "lower left", "bbox_to_anchor": (0, 1), "ncols": columns}
    made = ax.legend(marks, names, **place)
    for text in made.texts:
        text.set_parse_math(False)
    return made


def panels(ax: Axes, shares: Sequence[float]) -> list[Axes]:
    """Divide an Axes into a row of panels, which stack on a phone.

    Parameters
    ----------
    ax : Axes
        The Axes to divide. It becomes the first panel.
    shares : list of float
        The relative size of each panel.

    Returns
    -------
    list of Axes
        The panels.
    """
    place = ax.get_subplotspec()
    if place is None:
        raise ValueError("ax must be a subplot, since this plot has several panels")
    if room(ax)[0] < NARROW:
        grid = place.subgridspec(len(shares), 1, height_ratios=shares, hspace=0.06)
    else:
        grid = place.subgridspec(1, len(shares), width_ratios=shares, wspace=0.06)
    ax.set_subplotspec(grid[0])
    return [ax, *(ax.figure.add_subplot(grid[i]) for i in range(1, len(shares)))]


def name_rows(ax: Axes, names: Sequence[str]) -> float:
    """Name the rows from the top down. Returns their font size, which shrinks for a crowd."""
    across, down = room(ax)
    size = min(SMALL, down / len(names) / 1.05)
    names = shortened(names, 20 if across < NARROW else 24)
    ax.set_yticks(range(len(names)), names, size=size, color=current_theme().ink, parse_math=False)
    ax.set_ylim(len(names) - 0.5, -0.5)
    return size
