"""Legends, colour bars and the names of rows.

Text that a slider changes is a mark. The backdrop keeps its room with a placeholder of the same
width, in which every digit is 0.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Colormap, Normalize
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from gamelib.plots.fonts import SMALL, bold, keep_literal, width
from gamelib.plots.lettering import outlines
from gamelib.plots.scales import percent_axis
from gamelib.plots.sheet import Sheet
from gamelib.plots.words import shortened, stand_in, zeroed

ABOVE: dict[str, Any] = {"xycoords": "axes fraction", "textcoords": "offset points", "va": "bottom"}


class Label(NamedTuple):
    """A name, which may be shortened, and what follows it."""

    name: str
    after: str = ""


def stand_ins(labels: Sequence[Label]) -> list[Label]:
    return [Label(stand_in(name), zeroed(after)) for name, after in labels]


def key(**style: Any) -> Line2D:
    return Line2D([], [], **style)


def top_legend(
    sheet: Sheet, handles: Sequence[Artist], labels: Sequence[Label | str], share: float = 1
) -> Any:
    """A legend above the Axes, in as many columns as fit this share of the width."""
    return _legend(sheet, handles, _legend_texts(sheet, labels), share)


def moving_legend(
    sheet: Sheet, handles: Sequence[Artist], labels: Sequence[Label], look: Any = None
) -> list[Artist]:
    """A `top_legend` whose digits a slider changes. `look` is whatever else its handles follow.

    A fleeting sheet lays it out once, with zeros, and then draws only the handles and the names.
    """
    if not sheet.fleeting:
        top_legend(sheet, handles, labels)
        return []
    texts = _legend_texts(sheet, labels)
    zeros = [zeroed(text) for text in texts]
    if sheet.kept_legend[0] != (zeros, look):
        legend = _legend(sheet, handles, zeros)
        keep_literal(legend, sheet.theme.font)
        legend.draw(RendererAgg(1, 1, sheet.ax.figure.dpi))  # only drawing places its parts
        legend.remove()
        sheet.kept_legend = (zeros, look), legend
    legend = sheet.kept_legend[1]
    pixels = [text.get_transform().transform(text.get_position()) for text in legend.texts]
    outlines(sheet, legend.texts[0], pixels, texts, sheet.theme.ink)
    return legend.legend_handles


def _legend_texts(sheet: Sheet, labels: Sequence[Label | str]) -> list[str]:
    names, afters = zip(*(Label(x) if isinstance(x, str) else x for x in labels), strict=True)
    font = sheet.theme.font
    room = min(
        88 if sheet.narrow and len(names) > 4 else 155,
        sheet.width - 30 - max(width(after, font) for after in afters),
    )
    return [a + b for a, b in zip(shortened(names, font, room), afters, strict=True)]


def _legend(sheet: Sheet, handles: Sequence[Artist], texts: list[str], share: float = 1) -> Any:
    widths = [width(zeroed(text), sheet.theme.font) + 3.2 * SMALL for text in texts]

    def fits(count: int) -> bool:
        return (
            sum(column.max() for column in np.array_split(widths, count))
            <= share * sheet.width + SMALL
        )

    return sheet.ax.legend(
        handles,
        texts,
        ncols=next((count for count in range(len(texts), 1, -1) if fits(count)), 1),
        loc="lower left",
        bbox_to_anchor=(0, 1),
        borderaxespad=0.3,
        borderpad=0.1,
        columnspacing=1.3,
        handlelength=1.4,
        handletextpad=0.5,
        labelspacing=0.3,
    )


def room_for_legend(sheet: Sheet, labels: Sequence[Label]) -> None:
    sheet.placeholders.append(top_legend(sheet, [Patch()] * len(labels), labels).remove)


def colour_bar(
    sheet: Sheet,
    label: str = "",
    below: bool = False,
    percent: bool = True,
    shades: Colormap | None = None,
) -> Any:
    """For the scale named "colour"."""
    theme = sheet.theme
    scale = ScalarMappable(Normalize(*sheet.scales["colour"]), shades or theme.shades)
    place: dict[str, Any] = {"aspect": 28, "pad": 0.025}
    if below:
        place = {"location": "bottom", "aspect": 36, "pad": 0.03}
    bar = sheet.ax.figure.colorbar(scale, ax=sheet.ax, use_gridspec=False, **place)
    if percent:
        percent_axis(bar.long_axis, 4 if below else 5)
    bar.ax.spines[:].set_visible(False)
    bar.ax.tick_params(
        length=0, labelsize=SMALL, labelcolor=theme.muted, labelfontfamily=theme.font
    )
    bar.set_label(label, size=SMALL, color=theme.muted)
    return bar


def row_size(sheet: Sheet, count: int) -> float:
    """The font size for so many rows, which shrinks for a crowd."""
    return min(SMALL + 0.5 * (not sheet.narrow), sheet.height / count / 1.05)


def row_names(sheet: Sheet, names: Sequence[str], tags: Sequence[str] = ()) -> list[Any]:
    """Name the rows from the top down, and return the labels that this changed."""
    labels = shortened(names, sheet.theme.font, 88 if sheet.narrow else 135)
    if tags:
        labels = [f"{label} {tag}" for label, tag in zip(labels, tags, strict=True)]
    return tick_names(sheet, sheet.ax.yaxis, range(len(names)), labels)


def tick_names(
    sheet: Sheet, axis: Axis, places: range, names: list[str], **style: Any
) -> list[Any]:
    """Returns the labels that this changed. On a fleeting sheet they only lend their style."""
    if not sheet.fleeting:
        axis.set_ticks(places, names, **style)
        return axis.get_ticklabels()
    like = axis.majorTicks[0].label1
    spots = [(place, 0) if axis is sheet.ax.xaxis else (0, place) for place in places]
    outlines(sheet, like, like.get_transform().transform(spots), names, like.get_color())
    return []


def room_for_rows(sheet: Sheet, names: Sequence[str], tags: Sequence[str] = ()) -> None:
    ax = sheet.ax
    ax.tick_params(axis="y", labelsize=row_size(sheet, len(names)), labelcolor=sheet.theme.ink)
    ax.set_ylim(len(names) - 0.5, -0.5)
    row_names(sheet, names, tags)
    sheet.placeholders.append(lambda: ax.set_yticks(range(len(names)), [""] * len(names)))


def rows_like(names: Sequence[str]) -> list[str]:
    """What `room_for_rows` needs, which is the same in whatever order the rows come."""
    return sorted(map(stand_in, names))


def note(sheet: Sheet, text: str, right: bool = False) -> None:
    """A line or two about the marks, in a top corner."""
    sheet.ax.text(
        0.985 if right else 0.015,
        0.975,
        text,
        transform=sheet.ax.transAxes,
        ha="right" if right else "left",
        va="top",
        size=SMALL,
        weight=bold(sheet.theme.font),
        color=sheet.theme.accent,
        bbox={"facecolor": sheet.theme.solid, "edgecolor": "none", "alpha": 0.85, "pad": 2},
    )


def panel_name(sheet: Sheet, text: str, panel: int = 0) -> Any:
    ax: Axes = sheet.panels[panel]
    size = SMALL + 0.5 * (not sheet.narrow)
    return ax.annotate(text, (0, 1), (0, 4), size=size, color=sheet.theme.ink, **ABOVE)


def room_for_name(sheet: Sheet, panel: int, lines: int = 1) -> None:
    sheet.placeholders.append(panel_name(sheet, "\n".join(["lp"] * lines), panel).remove)
