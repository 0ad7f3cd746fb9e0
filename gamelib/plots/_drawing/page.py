"""The figure that a Chart is drawn on, and `plot`, which gives our plots what they all share."""

import inspect
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import wraps

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import same_color, to_rgba
from matplotlib.figure import Figure, SubplotParams
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from gamelib import _checks as check
from gamelib.plots._drawing import fonts
from gamelib.plots._drawing.headings import Words, blocks, described, head_panel
from gamelib.plots._drawing.labels import room
from gamelib.plots._drawing.settings import own_settings
from gamelib.plots.look import check_size, check_text, defaults
from gamelib.plots.theme import Theme, check_themes, current_theme, ink_on, is_dark, styled

MARGIN = 11.5  # points
_TYPESETTING = threading.RLock()  # matplotlib has one parser of maths for all threads


class Page(Figure):
    """A figure whose heading starts at its left margin, however wide the axis labels are.

    `others` may hold the layouts of charts whose Axes must stand where this one's do.
    """

    others: Sequence[Sequence[Bbox]] = ()

    def __init__(self, figsize: tuple[float, float], **options: object) -> None:
        width, height = 72 * figsize[0], 72 * figsize[1]
        # Plots are drawn before the layout, and size their labels by this guess at its result.
        guess = SubplotParams(60 / width, 45 / height, 1 - 15 / width, 1 - 85 / height)
        self.engine = ConstrainedLayoutEngine(w_pad=0.04, h_pad=0.04)
        options |= {"subplotpars": guess, "layout": self.engine}
        super().__init__(figsize, **options)  # type: ignore[arg-type]

    def head(self, words: Words, note: str = "") -> None:
        """Write the heading and the footer, and keep the plot clear of them."""
        theme = current_theme()
        width, height = 72 * self.get_size_inches()
        title, subtitle, footer = blocks(words, note, width - 2 * MARGIN, title_size=14)
        for block, top, colour in (
            (title, height - MARGIN, theme.ink),
            (subtitle, height - MARGIN - title.height, theme.muted),
            (footer, footer.height + 2.5, theme.muted),
        ):
            block.dress(self.text(MARGIN / width, top / height, block.text, va="top"), colour)
        side = (MARGIN - 2.9) / width
        foot = (footer.height + 8.8 if footer.text else 5.8) / height
        top = 1 - (MARGIN + title.height + subtitle.height + 2.2) / height
        self.engine.set(rect=(side, foot, 1 - 2 * side, top - foot))

    def lay_out(self) -> list[Bbox]:
        """Where each Axes must go, so that all labels fit."""
        for ax in self.axes:
            typeset_ticks(ax)
        with _TYPESETTING:
            self.engine.execute(self)
        # The solver's last digits vary from run to run, and an SVG's ids are hashed from them.
        own = [Bbox((ax.get_position(True).get_points() + 1e-9).round(6)) for ax in self.axes]
        corners = np.array([own, *self.others])  # [layout, Axes, corner, x or y]
        if not (own and self.others):
            return own
        lows = corners[:, :, 0].max(axis=0)
        highs = corners[:, :, 1].min(axis=0)
        squeezed = (highs - lows < 0.7 * np.ptp(corners, axis=2).min(axis=0)).any()
        return own if squeezed else [Bbox(pair) for pair in zip(lows, highs, strict=True)]

    def draw(self, renderer: RendererBase) -> None:
        with _TYPESETTING:
            super().draw(renderer)

    def place(self, boxes: Sequence[Bbox]) -> None:
        """Put each Axes in its box for good, so that every format agrees."""
        self.set_layout_engine(None)
        for ax, box in zip(self.axes, boxes, strict=True):
            ax.set_position(box)


def texts(artist: Artist) -> Iterator[Text]:
    """Every Text under an artist but those of an Axis, whose ticks are slow to make."""
    if isinstance(artist, Text):
        yield artist
    elif not isinstance(artist, Axis):
        for child in artist.get_children():
            yield from texts(child)


def typeset(ax: Axes) -> None:
    """Find fonts for all characters, and read the maths in the titles and axis labels."""
    plain = {*ax.texts, *(text for legend in [ax.get_legend()] if legend for text in legend.texts)}
    for text in *texts(ax), ax.xaxis.label, ax.yaxis.label:
        fonts.typeset(text, maths=text not in plain)


def typeset_ticks(ax: Axes) -> None:
    for text in *ax.get_xticklabels(), *ax.get_yticklabels():
        fonts.typeset(text, maths=False)


def plot(function: Callable[..., None]) -> Callable[..., Axes]:
    """Give a function of (table, ax) what all our plots share.

    That is `ax=None` for a new figure, `title=` and `subtitle=`, `data=` as another name for its
    table, the theme, and the Axes as its result. Dollar signs in its labels stay dollars.
    """
    table, _, *own = inspect.signature(function).parameters.values()

    @wraps(function)
    def drawing(
        data: object = None,
        ax: Axes | None = None,
        *,
        title: str | None = None,
        subtitle: str | None = None,
        **options: object,
    ) -> Axes:
        data = options.pop(table.name, data)
        heading = check_text("title", title), check_text("subtitle", subtitle)
        names = [parameter.name for parameter in own]
        if strays := [name for name in options if name not in names]:
            allowed = ", ".join(["title", "subtitle", *names])
            raise TypeError(f"this plot's options are {allowed}, not {strays[0]!r}")
        if ax is None:
            return _on_new_page(
                lambda ax: drawing(data, ax, title=title, subtitle=subtitle, **options)
            )
        if not isinstance(ax, Axes):
            raise TypeError(f"ax must be a matplotlib Axes or None, not {check.shown(ax)}")
        on_page = isinstance(ax.figure, Page)
        alone = on_page and ax.figure.axes == [ax] and ax not in described
        before = set(ax.figure.axes) - {ax}
        width = room(ax).width
        literal = own_settings({"text.parse_math": False}, users_too=True)
        with nullcontext() if on_page else _restyled(ax), literal:
            for axis in ax.xaxis, ax.yaxis:
                axis.label.set_parse_math(False)
            function(data, ax, **options)
            described[ax] = described.get(ax, Words()).headed(*heading)
            if not alone:
                for panel in set(ax.figure.axes) - before:
                    typeset(panel)
                    typeset_ticks(panel)
                head_panel(ax, described.pop(ax), width)
        return ax

    shared = inspect.signature(drawing, follow_wrapped=False)
    _, optional_ax, title, subtitle, _ = shared.parameters.values()
    parameters = [table, optional_ax, title, subtitle, *own]
    vars(drawing)["__signature__"] = shared.replace(parameters=parameters)  # for Shift+Tab
    return drawing


def _on_new_page(draw: Callable[[Axes], object]) -> Axes:
    from matplotlib import pyplot

    theme = check_themes(defaults()["theme"])[0]
    size = check_size(defaults()["size"])
    page = pyplot.figure(figsize=size.inches, FigureClass=Page, facecolor=theme.paper)
    assert isinstance(page, Page)
    with styled(theme):
        ax = page.add_subplot()
        try:
            draw(ax)
        except Exception:
            pyplot.close(page)  # or a notebook would show an empty chart under the error
            raise
        for panel in page.axes:
            typeset(panel)
        page.head(described[ax])
        page.lay_out()
    return ax


@contextmanager
def _restyled(ax: Axes) -> Iterator[None]:
    """Give the theme's look to an Axes that was made under the user's settings."""
    theme = _theme_for(ax)
    ax.set(facecolor=theme.paper if theme.opaque else "none", axisbelow=True)
    ax.spines[:].set_visible(False)
    ax.tick_params(which="both", length=0, pad=5, labelsize=fonts.SMALL)
    ax.tick_params(labelcolor=theme.muted, labelfontfamily=theme.font)
    ax.grid(color=theme.grid, linewidth=0.9)
    for axis in ax.xaxis, ax.yaxis:
        axis.label.set(family=theme.font, size=fonts.NORMAL, color=theme.ink)
    with styled(theme):
        yield


def _theme_for(ax: Axes) -> Theme:
    """The default theme on the user's background, with other colours if they would not show."""
    usual = check_themes(defaults()["theme"])[0]
    paper = to_rgba(ax.get_facecolor())
    around = to_rgba(ax.figure.get_facecolor())
    if around[3] == 1 and (same_color(paper, "white") or paper[3] == 0):
        paper = around
    outside = around if around[3] == 1 else paper
    if paper[3] < 1 or is_dark(paper) == is_dark(outside) == usual.dark:
        return replace(usual, paper=paper)
    return Theme(paper, ink_on(outside), colormap=usual.colormap, font=usual.font)
