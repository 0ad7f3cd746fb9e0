"""Legends, colour bars, panels, and names that are shortened to fit."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colorbar import Colorbar
from matplotlib.gridspec import SubplotSpec
from matplotlib.legend import Legend

from gamelib.plots._drawing import fonts
from gamelib.plots._drawing.fonts import SMALL
from gamelib.plots._drawing.phrases import short
from gamelib.plots.theme import current_theme

_NEVER_CUT = 12  # characters


class Room(NamedTuple):
    """The size of an Axes in points. The layout comes later, and may change it a little."""

    width: float
    height: float

    @property
    def narrow(self) -> bool:
        """As on a phone."""
        return self.width < 270


def room(ax: Axes) -> Room:
    return Room(ax.bbox.width * 72 / ax.figure.dpi, ax.bbox.height * 72 / ax.figure.dpi)


def width(text: str, size: float = SMALL) -> float:
    """In points, in the theme's font."""
    return fonts.width(text, current_theme().font, size)


def shortened(names: Sequence[str], points: float) -> list[str]:
    """Names that fit this width and stay distinct. Words that they share are the first to go."""
    split = {name: name.split() for name in names}

    def fits(label: str) -> bool:
        return len(label) <= _NEVER_CUT or width(label) <= points

    def cut(name: str) -> str:
        words = list(split[name])
        label = " ".join(split[name])
        if fits(label):
            return label
        shared = [sum(word in other for other in split.values()) for word in words]
        order = sorted(
            range(len(words)), key=lambda i: (-shared[i], i == 0, i == len(words) - 1, -i)
        )
        for i in order[:-1]:
            words[i] = "…"
            if fits(label := re.sub(r" ?…( …)* ?", "…", " ".join(words))):
                return label
        return next(filter(fits, (short(label, most) for most in range(60, 0, -1))))

    labels = {name: cut(name) for name in split}
    for label in set(labels.values()):
        twins = [name for name in labels if labels[name] == label]
        if len(twins) > 1:
            for number, name in enumerate(twins, 1):
                labels[name] = f"{short(label, max(_NEVER_CUT, len(label) - 3))} #{number}"
    return [labels[name] for name in names]


def legend(
    ax: Axes, handles: Sequence[Artist], names: Sequence[str], figures: Sequence[str] = ()
) -> Legend:
    """A legend above the Axes, in as many columns as fit. Figures follow the names, uncut."""
    space = room(ax)
    figures = figures or [""] * len(names)
    longest = 88 if space.narrow and len(names) > 4 else 155
    names = shortened(names, min(longest, space.width - 30 - max(map(width, figures))))
    texts = [name + figure for name, figure in zip(names, figures, strict=True)]
    widths = [width(text) + 3.2 * SMALL for text in texts]

    def fits(count: int) -> bool:
        return sum(map(max, np.array_split(widths, count))) <= space.width + SMALL

    columns = next(filter(fits, range(len(texts), 1, -1)), 1)
    return ax.legend(handles, texts, ncols=columns, loc="lower left", bbox_to_anchor=(0, 1))


def colour_bar(ax: Axes, scale: ScalarMappable, label: str = "", below: bool = False) -> Colorbar:
    place, aspect = ("bottom", 36) if below else ("right", 28)
    bar = ax.figure.colorbar(
        scale, ax=ax, use_gridspec=False, location=place, aspect=aspect, pad=0.03
    )
    bar.ax.spines[:].set_visible(False)
    bar.set_label(label, size=SMALL, color=current_theme().muted)
    return bar


def name_rows(ax: Axes, names: Sequence[str], tags: Sequence[str] = ()) -> float:
    """Name the rows from the top down. Returns their font size, which shrinks for a crowd."""
    space = room(ax)
    size = min(SMALL if space.narrow else SMALL + 0.5, space.height / len(names) / 1.05)
    labels = shortened(names, 88 if space.narrow else 135)
    if tags:
        labels = [f"{label} {tag}" for label, tag in zip(labels, tags, strict=True)]
    ax.set_yticks(range(len(names)), labels, size=size, color=current_theme().ink, parse_math=False)
    ax.set_ylim(len(names) - 0.5, -0.5)
    return size


def name_columns(ax: Axes, places: Sequence[int], names: Sequence[str], tilt: bool) -> None:
    ax.set_xticks(places, names, parse_math=False)
    if tilt:
        for label in ax.get_xticklabels():
            label.set(rotation=30, ha="right", rotation_mode="anchor")


def name_panel(ax: Axes, text: str) -> None:
    ax.annotate(text, (0, 1), (0, 4), "axes fraction", "offset points", size=SMALL, va="bottom")


def callout(ax: Axes, text: str, right: bool = False) -> None:
    """A line or two about what a slider has chosen, in a top corner."""
    theme = current_theme()
    x, side = (0.985, "right") if right else (0.015, "left")
    label = ax.text(x, 0.975, text, transform=ax.transAxes, ha=side, va="top", in_layout=False)
    label.set(size=SMALL, weight=fonts.bold(theme.font), color=theme.accent)
    label.set_bbox({"facecolor": theme.solid, "edgecolor": "none", "alpha": 0.85, "pad": 2})


def place_of(ax: Axes) -> SubplotSpec:
    if (place := ax.get_subplotspec()) is None:
        raise ValueError("ax must be a subplot, since this plot has several panels")
    return place


def panels(ax: Axes, shares: Sequence[float], stack: bool = False) -> list[Axes]:
    """Divide the place of an Axes, which becomes the first panel of a row or of a stack."""
    if stack:
        grid = place_of(ax).subgridspec(len(shares), 1, height_ratios=shares, hspace=0.06)
    else:
        grid = place_of(ax).subgridspec(1, len(shares), width_ratios=shares, wspace=0.06)
    ax.set_subplotspec(grid[0])
    return [ax, *(ax.figure.add_subplot(grid[i]) for i in range(1, len(shares)))]
