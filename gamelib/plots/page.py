"""A figure of a publishable size, with its heading and footer wrapped to fit."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox

from gamelib import _checks as check
from gamelib.plots.fonts import NORMAL, SMALL, bold, keep_literal, wrap
from gamelib.plots.sheet import Apart, Layer, Scales, Sheet
from gamelib.plots.sizes import SIZES
from gamelib.plots.theme import Theme

__all__ = ["MAX_SUBTITLE", "MAX_TITLE", "SIZES", "Page"]

MARGIN = 11.5  # points
MAX_TITLE, MAX_SUBTITLE, MAX_ALT = 120, 200, 1_000  # characters
MAX_LINES = 3  # typed ones
_LEADING = 1.22


def check_text(name: str, text: object, longest: int) -> str | None:
    if text is not None and not isinstance(text, str):
        raise TypeError(f"{name} must be text, not {check.shown(text)}")
    if text and len(text) > longest:
        raise ValueError(f"{name} must have at most {longest:,} characters, not {len(text):,}")
    if text and name != "alt" and len(lines := text.strip().splitlines()) > MAX_LINES:
        raise ValueError(f"{name} must have at most {MAX_LINES} lines, not {len(lines)}")
    return text


class Block(NamedTuple):
    """Wrapped text."""

    text: str
    size: float
    weight: str

    @property
    def height(self) -> float:
        return (self.text.count("\n") + 1) * self.size * _LEADING + 4.3 if self.text else 0


@lru_cache(maxsize=256)
def _block(text: str, points: float, font: str, size: float, least: float, weight: str) -> Block:
    """Smaller type if it would take over two lines, or more than were typed."""
    lines = wrap(text, points, font, size, weight)
    if len(lines) > max(2, len(text.splitlines())) and size > least:
        return _block(text, points, font, size - 0.5, least, weight)
    return Block("\n".join(lines), size, weight)


def blocks(texts: Sequence[str], points: float, font: str, largest: float = 14) -> list[Block]:
    """A title, a subtitle and a footer, for this width."""
    styles = (largest, 11, bold(font)), (NORMAL - 0.5, SMALL, "normal"), (SMALL, SMALL, "normal")
    return [_block(text, points, font, *style) for text, style in zip(texts, styles, strict=True)]


def _style(block: Block, theme: Theme, is_title: bool) -> dict[str, Any]:
    colour = theme.ink if is_title else theme.muted
    return {"size": block.size, "weight": block.weight, "color": colour}


class Page(Figure):
    """A figure whose heading starts at its left margin, however wide the axis labels are.

    While a user's function draws on it, `borrowed` collects the words of our plots that it calls.
    """

    theme: Theme
    borrowed: list[Any] | None = None

    def __init__(self, **options: Any) -> None:
        self.engine = ConstrainedLayoutEngine(w_pad=0.04, h_pad=0.04)
        super().__init__(**{**options, "layout": self.engine})

    def sheet(self, theme: Theme, scales: Scales) -> Sheet:
        self.theme = theme
        width, height = 72 * self.get_size_inches()
        return Sheet(
            self.axes[0] if self.axes else self.add_subplot(),
            theme,
            scales,
            (width - 75, height - 130),
        )

    def reserve(self, heading: Sequence[Block]) -> None:
        """Keep the plot clear of the title, the subtitle and the footer."""
        width, height = 72 * self.get_size_inches()
        title, subtitle, footer = (block.height for block in heading)
        side, foot = (MARGIN - 2.9) / width, (5.8 + footer + 3 * bool(footer)) / height
        top = 1 - (MARGIN + title + subtitle + 2.2) / height
        self.engine.set(rect=(side, foot, 1 - 2 * side, top - foot))

    def settle(self, boxes: Sequence[Bbox] | None = None) -> None:
        """Lay out once and for all, so that every format and every later mark agrees."""
        if boxes is None or len(boxes) != len(self.axes):
            self.engine.execute(self)
            boxes = [ax.get_position(original=True) for ax in self.axes]
        self.set_layout_engine(None)
        # The solver's last digits vary from run to run, and an SVG's ids are hashed from them.
        for ax, box in zip(self.axes, boxes, strict=True):
            ax.set_position(Bbox((box.get_points() + 1e-9).round(6)))


def page_heading(title: Block, subtitle: Block, footer: Block) -> list[Layer]:
    return [
        Apart(_page_text, title, -MARGIN, True),
        Apart(_page_text, subtitle, -MARGIN - title.height),
        Apart(_page_text, footer, footer.height + 2.5),
    ]


def _page_text(sheet: Sheet, block: Block, top: float, is_title: bool = False) -> None:
    """`top` is in points up from the page's foot, or if negative down from its head."""
    figure = sheet.ax.figure
    width, height = (side * 72 / figure.dpi for side in figure.bbox.size)
    if block.text:
        style = _style(block, sheet.theme, is_title)
        figure.text(MARGIN / width, top % height / height, block.text, va="top", **style)


def axes_heading(sheet: Sheet, texts: Sequence[str]) -> None:
    """A heading for an Axes in the user's own figure, above whatever the plot put on top of it."""
    ax, theme = sheet.ax, sheet.theme
    title, *rest = blocks(texts, sheet.width, theme.font, largest=12)
    above = [a.get_window_extent().y1 for a in (ax.get_legend(), *ax.texts) if a is not None]
    rise = 6 + (max([ax.bbox.y1, *above]) - ax.bbox.y1) * 72 / ax.figure.dpi
    where: dict[str, Any] = {"xycoords": "axes fraction", "textcoords": "offset points"}
    for block in filter(lambda block: block.text, reversed(rest)):
        style = _style(block._replace(size=SMALL), theme, False)
        label = ax.annotate(block.text, (0, 1), (0, rise), va="bottom", **where, **style)
        keep_literal(label, theme.font)
        rise += block.height
    style = _style(title, theme, True)
    keep_literal(ax.set_title(title.text, loc="left", pad=rise + 2, y=1, **style), theme.font)
