"""A Chart: a plot with its data, options and look."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from copy import copy, deepcopy
from io import BytesIO
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from explorable.basics import checks as check
from explorable.basics import host
from explorable.basics.host import is_ours
from explorable.basics.tracebacks import blame
from explorable.charts import look
from explorable.charts.fonts import MATHS, NORMAL
from explorable.charts.headings import Words, described
from explorable.charts.light_dark import paired
from explorable.charts.look import LOOK, Size, Sized, Themed
from explorable.charts.mending import mend
from explorable.charts.own_axes import only_on
from explorable.charts.page import Page
from explorable.charts.phrases import sentence
from explorable.charts.settings import own_settings
from explorable.charts.theme import Theme, check_themes, styled

IMAGE_FORMATS = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
_REAL_TEXT = {"svg.fonttype": "none", "pdf.fonttype": 42}


class Chart:
    """A plot with its data, options and look. It shows itself in a notebook, and can be exported.

    Parameters
    ----------
    plot : function
        Any function of (data, ax) that draws on ax: ours, yours or seaborn's.
    data : object
        What to draw. The Chart keeps a copy.
    theme : str, Theme or pair, optional
        "light", "dark", a Theme, or a pair of those for light pages and dark ones.
    size : str or pair, optional
        "blog", "social", "square", "phone", or (width, height) in pixels.
    alt : str, optional
        Text for readers who cannot see the chart. By default it is made from the title and from
        what the plot found.
    **options
        `title`, `subtitle`, and `note`, which is a line at the foot. Any others go to the plot.

    Examples
    --------
    >>> from gamelib import plots
    >>> import pandas as pd
    >>> squares = pd.Series([1, 4, 9], index=[1, 2, 3], name="square")
    >>> plots.Chart(plots.lines, squares, title="Squares grow").image("png")[1:4]
    b'PNG'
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
        self.plot = plot
        self._data = deepcopy(data)
        self.options = deepcopy(options)
        self._words: Words | None = None  # learnt by plotting
        self._caption = ""
        self._dress(theme, size, alt)
        if is_ours(plot) and not look.in_explorer():  # which is about to plot it anyway
            words(self)  # so that a bad table is refused here

    def _dress(self, theme: Themed | None, size: Sized | None, alt: str | None) -> None:
        for name in "title", "subtitle", "note":
            look.check_text(name, self.options.get(name))
        self.alt = look.check_text("alt", alt)
        self.theme = look.defaults()["theme"] if theme is None else theme
        size = look.defaults()["size"] if size is None else size
        self.look = check_themes(self.theme)[0], look.check_size(size)
        self.size = size if isinstance(size, str) else self.look[1][:2]

    @property
    def data(self) -> Any:
        """What is drawn. Our plots make a table of a result."""
        return words(self).table if is_ours(self.plot) else self._data

    @property
    def alt_text(self) -> str:
        """`alt` if it was given; else the title, the finding, and any conditions of its data."""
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
        if changes.keys() - LOOK:
            return Chart(self.plot, self.data, **dress, **self.options | changes)
        chart = copy(self)
        chart.options = self.options | changes
        chart._dress(**dress)
        return chart

    def figure(self) -> Figure:
        """A fresh matplotlib Figure, unknown to pyplot."""
        with drawn(self) as page:
            return page

    def image(self, kind: str = "png", real_text: bool = False) -> bytes:
        """The content of a PNG, SVG or PDF file. With real_text, an editor can retype its words."""
        with drawn(self) as page:
            content = image_bytes(page, kind, real_text, dpi=self.look[1].dpi)
        if kind == "svg":
            return paired(content.decode(), check_themes(self.theme), is_ours(self.plot)).encode()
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
        ax = page.add_subplot()
        options = {name: value for name, value in chart.options.items() if name not in LOOK}
        if _picks_own_map(chart.plot):
            options.setdefault("cmap", theme.shades)
        try:
            with only_on(ax):
                data = chart._data if is_ours(chart.plot) else deepcopy(chart._data)
                chart.plot(data, ax=ax, **options)
        except Exception as error:
            blame(error, chart.plot)
            raise
        if not is_ours(chart.plot):
            mend(page, chart.plot)
        said = (described[panel] for panel in (ax, *page.axes) if panel in described)
        chart._words = next(said, None) or Words(finding=". ".join(_labels(page)))
        page.typeset()
        page.head(heading(chart), chart.options.get("note") or "")
        yield page


@contextmanager
def drawn(chart: Chart) -> Iterator[Page]:
    """The finished page. Its theme holds inside."""
    with sketch(chart) as page:
        page.place(page.lay_out())
        yield page


def _styled(theme: Theme, size: Size) -> AbstractContextManager[None]:
    small = {"axes.labelsize": NORMAL - 1, "axes.labelpad": 4}
    return styled(theme, small if size.inches[0] < 4.8 else {})


def _picks_own_map(plot: Callable[..., object]) -> bool:
    """As seaborn's do, which pass over matplotlib's setting."""
    with suppress(ValueError, KeyError):  # some built-ins have no signature
        return inspect.signature(plot).parameters["cmap"].default is None
    return False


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
    with own_settings({"svg.hashsalt": host.name, **(_REAL_TEXT if real_text else {})}, True):
        figure.savefig(buffer, format=kind, metadata=metadata, **options)
    return buffer.getvalue()
