"""A Chart: a plot with its data, options and look."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from copy import copy, deepcopy
from io import BytesIO
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from gamelib import _checks as check
from gamelib._blame import blame, is_ours
from gamelib.plots import look
from gamelib.plots._drawing.fonts import MATHS, NORMAL
from gamelib.plots._drawing.headings import Words, described
from gamelib.plots._drawing.light_dark import paired, pin_heat_map
from gamelib.plots._drawing.page import Page
from gamelib.plots._drawing.phrases import sentence
from gamelib.plots._drawing.settings import own_settings
from gamelib.plots.look import LOOK, Size, Sized, Themed
from gamelib.plots.theme import Theme, check_themes, styled

IMAGE_FORMATS = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
_REAL_TEXT = {"svg.fonttype": "none", "pdf.fonttype": 42}


class Chart:
    """A plot with its data, options and look. It shows itself in a notebook, and can be exported.

    `plot` is any function of (data, ax): ours, yours or seaborn's. It gets the `options`, less
    these, which make up the look:

    - `title`, `subtitle`, and `note`, a source line at the foot.
    - `alt`, the text for readers who cannot see the chart.
    - `theme`: "light", "dark", a Theme, or a pair of those for light pages and dark ones.
    - `size`: "blog", "social", "square", "phone", or (width, height) in pixels.

    `plots.use` sets the last two for all charts.
    """

    def __init__(
        self,
        plot: Callable[..., object],
        data: object,
        *,
        theme: Themed | None = None,
        size: Sized | None = None,
        alt: str | None = None,
        **options: Any,
    ) -> None:
        if not callable(plot):
            raise TypeError(f"plot must be a function of (data, ax), not {check.shown(plot)}")
        if not is_ours(plot):
            check.table("data", data.to_frame() if isinstance(data, pd.Series) else data)
        self.plot = plot
        self._data = deepcopy(data)
        self.options = deepcopy(options)
        self._words: Words | None = None  # learnt by plotting
        self._caption = ""
        self._dress(theme, size, alt)
        if is_ours(plot) and not look.in_explorer():  # which is about to plot it anyway
            words(self)  # so that a bad table is refused here

    def _dress(self, theme: Themed | None, size: Sized | None, alt: str | None) -> None:
        for name in "title", "subtitle":
            look.check_text(name, self.options.get(name))
        look.check_text("note", _note(self))
        self.alt = look.check_text("alt", alt)
        self.theme = look.defaults()["theme"] if theme is None else theme
        size = look.defaults()["size"] if size is None else size
        self.look = check_themes(self.theme)[0], look.check_size(size)
        self.size = size if isinstance(size, str) else self.look[1][:2]

    @property
    def data(self) -> pd.DataFrame:
        """The table that is drawn. Our plots make one from a result."""
        table = words(self).table if is_ours(self.plot) else None
        return self._data if table is None else table

    @property
    def alt_text(self) -> str:
        """`alt` if it was given; else the title, the finding, and the conditions of the game."""
        if self.alt and self.alt.strip():
            return " ".join(self.alt.split())
        own, shown = words(self), heading(self)
        if own.title:
            parts = [shown.title, own.finding, self._caption]
        else:
            parts = [shown.title, shown.subtitle, own.finding]
        if unsaid := own.unsaid(*parts):
            parts.append(f"Conditions: {'; '.join(unsaid)}")
        return MATHS.sub(r"\1", " ".join(filter(None, map(sentence, parts)))) or "A chart."

    def replace(self, **changes: Any) -> "Chart":
        """The same chart with other options, or another look."""
        dress = {name: changes.pop(name, getattr(self, name)) for name in ("theme", "size", "alt")}
        if changes.keys() - _look_names(self.plot):
            return Chart(self.plot, self.data, **dress, **self.options | changes)
        chart = copy(self)
        chart.options = self.options | changes
        chart._dress(**dress)
        return chart

    def figure(self) -> Figure:
        """A fresh matplotlib Figure, unknown to pyplot."""
        with sketch(self) as page:
            page.place(page.lay_out())
        return page

    def image(self, kind: str = "png", real_text: bool = False) -> bytes:
        """The content of a PNG, SVG or PDF file. With real_text, an editor can retype its words."""
        with styled(self.look[0]):
            content = image_bytes(self.figure(), kind, real_text, dpi=self.look[1].dpi)
        if kind == "svg":
            return paired(content.decode(), check_themes(self.theme)).encode()
        return content

    @property
    def shown_width(self) -> int:
        """In a notebook or a page, in CSS pixels."""
        return min(700, round(100 * self.look[1].inches[0]))

    def _repr_png_(self) -> tuple[bytes, dict[str, object]]:
        return self.image(), {"width": self.shown_width, "alt": self.alt_text}

    def __repr__(self) -> str:
        title = heading(self).title if is_ours(self.plot) else self.options.get("title")
        return f"<Chart: {title or getattr(self.plot, '__name__', 'a plot of your own')}>"


def words(chart: Chart) -> Words:
    """What the chart's plot says. This raises if the plot refuses its table."""
    if chart._words is None:
        with sketch(chart):
            pass
    assert chart._words is not None
    return chart._words


def heading(chart: Chart) -> Words:
    """Those words, under the title and subtitle that the chart shows."""
    shown = words(chart).headed(chart.options.get("title"), chart.options.get("subtitle"))
    return shown._replace(subtitle=f"{shown.subtitle}\n{chart._caption}".strip())


def captioned(chart: Chart, caption: str) -> Chart:
    """With one more line under the subtitle, which names a GIF's frame."""
    chart = copy(chart)
    chart._caption = caption
    return chart


@contextmanager
def sketch(chart: Chart) -> Iterator[Page]:
    """The chart plotted on a new page, not yet laid out. Its theme holds inside."""
    theme, size = chart.look
    with _styled(theme, size):
        # A copy of a pickled page would be quicker, but its transforms can miss a change of size.
        page = Page(size.inches, dpi=size.dpi)
        FigureCanvasAgg(page)
        try:
            ax = _plotted(chart, page)
        except Exception as error:
            blame(error, chart.plot)
            raise
        chart._words = described.get(ax) or Words(finding=". ".join(_labels(page)))
        page.typeset()
        if len(check_themes(chart.theme)) > 1:
            for panel in page.axes:
                pin_heat_map(panel)
        page.head(heading(chart), _note(chart) or "")
        yield page


def _styled(theme: Theme, size: Size) -> AbstractContextManager[None]:
    small = {"axes.labelsize": NORMAL - 1, "axes.labelpad": 4}
    return styled(theme, small if size.inches[0] < 4.8 else {})


def _plotted(chart: Chart, page: Page) -> Axes:
    data = chart._data
    ax = page.add_subplot()
    options = {k: v for k, v in chart.options.items() if k not in _look_names(chart.plot)}
    if _defaults(chart.plot).get("cmap", "") is None:  # seaborn would choose one of its own
        options.setdefault("cmap", chart.look[0].shades)
    try:
        chart.plot(copy(data), ax=ax, **options)
    except (KeyError, AttributeError):
        if not isinstance(data, pd.DataFrame) or data.index.equals(pd.RangeIndex(len(data))):
            raise
        # It may look for a named index among the columns, or for rows by their position.
        page.clear()
        ax = page.add_subplot()
        chart.plot(data.reset_index(drop=not any(data.index.names)), ax=ax, **options)
    return ax


def _defaults(plot: Callable[..., object]) -> dict[str, object]:
    """Each argument's default."""
    with suppress(ValueError):  # some built-ins have no signature
        return {name: p.default for name, p in inspect.signature(plot).parameters.items()}
    return {}


def _look_names(plot: Callable[..., object]) -> set[str]:
    """A plot with an option of its own called `note` keeps it."""
    return set(LOOK) - ({"note"} & _defaults(plot).keys())


def _note(chart: Chart) -> str | None:
    return chart.options.get("note") if "note" in _look_names(chart.plot) else None


def _labels(page: Page) -> Iterator[str]:
    """All that is known of a plot that does not describe itself."""
    yield from page.shared_labels()
    for ax in page.axes:
        yield from filter(None, (ax.get_title(side) for side in ("left", "center", "right")))
        if ax.get_xlabel() and ax.get_ylabel():
            yield f"{ax.get_ylabel()} against {ax.get_xlabel()}"


def image_bytes(figure: Figure, kind: str, real_text: bool = False, **options: Any) -> bytes:
    """A figure as a file's content, with no date and no random ids in it."""
    metadata = IMAGE_FORMATS[check.choice("format", kind, IMAGE_FORMATS)]
    buffer = BytesIO()
    with own_settings({"svg.hashsalt": "gamelib", **(_REAL_TEXT if real_text else {})}, True):
        figure.savefig(buffer, format=kind, metadata=metadata, **options)
    return buffer.getvalue()
