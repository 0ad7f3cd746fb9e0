"""What a plot makes of a table: words, a backdrop, and layers of marks.

The backdrop is the axes, their labels and the room for legends. It is slow to lay out, so a live
chart keeps it while its values and the scales stay the same, and redraws only the marks.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.transforms import Bbox

from gamelib.plots.fonts import keep_literal
from gamelib.plots.page import MARGIN, Block, Page, blocks, page_heading
from gamelib.plots.sheet import Layer, Scales, Sheet
from gamelib.plots.sizes import Size
from gamelib.plots.theme import Theme


class Words(NamedTuple):
    title: str
    subtitle: str
    finding: str  # the alt text
    conditions: Sequence[str] = ()  # what game this is, where that is not the usual one
    key: str = ""  # how to read the marks, which alt text has no use for


@dataclass
class Picture:
    """`title` and `subtitle` replace the plot's own. A `caption` names a GIF's frame."""

    data: Any
    own: Words
    backdrop: Layer
    marks: Sequence[Layer] = ()
    scales: Scales = field(default_factory=dict)
    axes_mean: Any = None  # charts of one backdrop share their scales only if this is equal
    title: str | None = None
    subtitle: str | None = None
    caption: str = ""
    boxes: Sequence[Bbox] | None = None  # where the panels go, if that is fixed from outside

    def words(self) -> Words:
        return self.own

    def heading(self) -> tuple[str, str]:
        title = self.words().title if self.title is None else self.title
        subtitle = self.words().subtitle if self.subtitle is None else self.subtitle
        return title, "\n".join(filter(str.strip, [subtitle, self.caption]))

    def texts(self) -> tuple[str, str, str]:
        """The heading, and a footer of the conditions that it does not state."""
        said = " ".join(self.heading()).casefold()
        unsaid = [phrase for phrase in self.words().conditions if phrase.casefold() not in said]
        footer = "; ".join(filter(None, [*unsaid, self.words().key]))
        return *self.heading(), footer[:1].upper() + footer[1:]

    def blocks(self, theme: Theme, size: Size) -> list[Block]:
        return blocks(self.texts(), 72 * size.inches[0] - 2 * MARGIN, theme.font)

    def page_key(self, theme: Theme, size: Size) -> Any:
        """All that the backdrop's pixels depend on, or None if that cannot be known."""
        heights = tuple(block.height for block in self.blocks(theme, size))
        boxes = self.boxes and tuple(box.bounds for box in self.boxes)
        return self.backdrop.key, tuple(self.scales.items()), heights, boxes, theme, size

    def heading_layers(self, theme: Theme, size: Size) -> Sequence[Layer]:
        return page_heading(*self.blocks(theme, size))

    def layers(self, theme: Theme, size: Size) -> list[Layer]:
        return [*self.heading_layers(theme, size), *self.marks]

    def add_backdrop(self, sheet: Sheet) -> None:
        before = set(sheet.ax.figure.axes) - {sheet.ax}
        self.backdrop(sheet)
        sheet.set_scales(self.scales)
        for panel in set(sheet.ax.figure.axes) - before:
            keep_literal(panel, sheet.theme.font)

    def lay_out(self, theme: Theme, size: Size, canvas: FigureCanvasAgg | None = None) -> Sheet:
        """A new page with the backdrop on it. It takes over `canvas` if given. Needs `styled`."""
        page = Page(figsize=size.inches, dpi=size.dpi)
        canvas = canvas or FigureCanvasAgg(page)
        canvas.figure = page
        page.set_canvas(canvas)
        sheet = page.sheet(theme, self.scales)
        self.add_backdrop(sheet)
        page.reserve(self.blocks(theme, size))
        page.settle(self.boxes)
        sheet.clear_placeholders()
        for panel in sheet.panels:
            panel.apply_aspect()
        return sheet
