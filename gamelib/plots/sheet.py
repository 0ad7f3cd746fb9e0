"""Where a plot draws, and the layers that it draws in."""

import pickle
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.gridspec import SubplotSpec

from gamelib.plots.fonts import NORMAL, SMALL, keep_literal
from gamelib.plots.theme import Theme

Scales = Mapping[str, tuple[float, float]]  # the ranges of "x", "y", "colour", "side x" and so on
_NARROW = 270  # points of room, below which panels are stacked


class Layer:
    """A function of a Sheet and of plain values. With the same values it draws the same thing."""

    def __init__(self, function: Callable[..., Any], *arguments: Any, **keywords: Any) -> None:
        self.function, self.arguments, self.keywords = function, arguments, keywords

    @cached_property
    def key(self) -> Any:
        return self.function, pickle.dumps((self.arguments, self.keywords))

    def __call__(self, sheet: "Sheet") -> Any:
        return self.function(sheet, *self.arguments, **self.keywords)


class Apart(Layer):
    """A layer that overlaps no other, such as a legend, and so may be drawn in any order."""


class Sheet:
    """An Axes with its theme and scales, and any panels that share its place.

    `width` and `height` are roughly the room in points that the plot will have once laid out.
    """

    def __init__(self, ax: Axes, theme: Theme, scales: Scales, room: tuple[float, float]) -> None:
        self.ax, self.theme, self.scales = ax, theme, scales
        self.width, self.height = room
        self.narrow = self.width < _NARROW
        self.panels = [ax]
        self.placeholders: list[Callable[[], object]] = []  # to call once the layout is settled
        self.fleeting = False  # it is only for the screen, so nobody will ask for its artists
        self.kept_legend: tuple[Any, Any] = None, None  # a fleeting sheet's latest, after its key
        self._order = 0

    def minimal(self, ax: Axes | None = None, grid: str = "xy") -> Axes:
        """ggplot's minimal look, set on the Axes itself so that it outlives our settings."""
        ax, theme = ax or self.ax, self.theme
        ax.set_facecolor(theme.paper if theme.opaque else "none")
        ax.spines[:].set_visible(False)
        ax.set_axisbelow(True)
        labels: dict[str, Any] = {"labelcolor": theme.muted, "labelfontfamily": theme.font}
        ax.tick_params(which="both", length=0, labelsize=SMALL, pad=5, **labels)
        for name, axis in ("x", ax.xaxis), ("y", ax.yaxis):
            axis.label.set(family=theme.font, size=NORMAL - self.narrow, color=theme.ink)
            axis.labelpad = 4 if self.narrow else 7
            axis.grid(False, which="both")
            if name in grid:
                axis.grid(True, which="major", color=theme.grid, linewidth=0.9)
                axis.grid(True, which="minor", color=theme.grid, linewidth=0.45)
        return ax

    def place(self) -> SubplotSpec:
        spec = self.ax.get_subplotspec()
        if spec is None:
            raise ValueError("ax must be a subplot, since this plot has several panels")
        return spec

    def spread(self, spots: Sequence[SubplotSpec]) -> list[Axes]:
        """Move the Axes to the first of these parts of its place, and add panels in the rest."""
        self.ax.set_subplotspec(spots[0])
        self.panels += [self.ax.figure.add_subplot(spot) for spot in spots[1:]]
        return [self.minimal(panel) for panel in self.panels]

    def divide(self, shares: Sequence[float], stack: bool | None = None) -> list[Axes]:
        """Add panels to the right of the Axes, or below it if the room is narrow."""
        if self.narrow if stack is None else stack:
            grid = self.place().subgridspec(len(shares), 1, height_ratios=shares, hspace=0.06)
        else:
            grid = self.place().subgridspec(1, len(shares), width_ratios=shares, wspace=0.06)
        return self.spread([grid[i] for i in range(len(shares))])

    def points(self, ax: Axes | None = None) -> tuple[float, float]:
        """A panel's width and height as they stand."""
        box = (ax or self.ax).bbox
        return box.width * 72 / self.ax.figure.dpi, box.height * 72 / self.ax.figure.dpi

    def set_scales(self, scales: Scales) -> None:
        for prefix, panel in zip(("", "side "), self.panels, strict=False):
            panel.set(**{f"{xy}lim": scales[prefix + xy] for xy in "xy" if prefix + xy in scales})

    def clear_placeholders(self) -> None:
        for clear in self.placeholders:
            clear()

    def add(self, layer: Layer) -> tuple[list[Artist], list[Artist]]:
        """Draw a layer of marks. Returns the artists that it made, and those it only changed.

        Each layer lies over the ones before, and all lie under the lines and text that a user adds.
        A layer that changes artists of the backdrop returns a list of them.
        """
        before = set(self._artists())
        changed = layer(self)
        changed = changed if isinstance(changed, list) else []
        made = sorted((a for a in self._artists() if a not in before), key=Artist.get_zorder)
        for artist in made:
            self._order += 1
            artist.set_zorder(2 - 0.4 / (1 + self._order / 1000))
        for artist in *made, *changed:
            keep_literal(artist, self.theme.font)
        return made, changed

    def _artists(self) -> list[Artist]:
        inside = [artist for panel in self.panels for artist in panel.get_children()]
        return [*inside, *self.ax.figure.texts]
