"""A Chart: the recipe of a picture."""

from collections.abc import Callable
from copy import copy, deepcopy
from dataclasses import replace
from io import BytesIO
from typing import Any

from matplotlib.figure import Figure

from gamelib import _checks as check
from gamelib.plots.page import MAX_ALT, check_text
from gamelib.plots.picture import Picture
from gamelib.plots.plot import Plot, titled
from gamelib.plots.settings import own_settings
from gamelib.plots.sizes import Size, check_size, defaults
from gamelib.plots.theme import Theme, check_theme, styled
from gamelib.plots.users import users_picture

IMAGE_FORMATS = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
LOOK = ("title", "subtitle", "theme", "size", "alt")
_REAL_TEXT = {"svg.fonttype": "none", "pdf.fonttype": 42}


def image_bytes(figure: Figure, kind: str, real_text: bool = False, **options: Any) -> bytes:
    """A figure as a file's content, with no date and no random ids in it."""
    metadata = IMAGE_FORMATS[check.choice("format", kind, IMAGE_FORMATS)]
    buffer = BytesIO()
    with own_settings({"svg.hashsalt": "gamelib", **(_REAL_TEXT if real_text else {})}, True):
        figure.savefig(buffer, format=kind, metadata=metadata, **options)
    return buffer.getvalue()


def sentence(text: str) -> str:
    text = " ".join(text.split())
    return text if not text or text[-1] in ".?!" else f"{text}."


class Chart:
    """A plot, its data and its options. It shows itself in a notebook, and is what gets exported.

    The plot may be any function of (data, ax). Beside its own options, a Chart takes title,
    subtitle, alt (text for readers who cannot see it), theme ("light", "dark" or a Theme) and size
    ("blog", "social", "square", "phone" or pixels). `plots.use` sets the last two for all charts.
    """

    def __init__(
        self,
        plot: Callable[..., Any],
        data: Any,
        *,
        theme: str | Theme | None = None,
        size: str | tuple[int, int] | None = None,
        alt: str | None = None,
        **options: Any,
    ) -> None:
        if not callable(plot):
            raise TypeError(f"plot must be a function of (data, ax), not {check.shown(plot)}")
        self.plot, self.options = plot, deepcopy(options)
        own = {name: value for name, value in self.options.items() if name not in LOOK}
        self.picture: Picture = (
            plot.picture(data, **own)
            if isinstance(plot, Plot)
            else users_picture(plot, data, **own)
        )
        self._dress(theme, size, alt)

    def _dress(self, theme: Any, size: Any, alt: Any) -> None:
        self.picture = titled(self.picture, self.options.get("title"), self.options.get("subtitle"))
        self.theme = defaults()["theme"] if theme is None else theme
        size = defaults()["size"] if size is None else size
        self.look: tuple[Theme, Size] = check_theme(self.theme), check_size(size)
        self.size = size if isinstance(size, str) else self.look[1][:2]
        self.alt = check_text("alt", alt, MAX_ALT)

    @property
    def data(self) -> Any:
        return self.picture.data

    @property
    def alt_text(self) -> str:
        """`alt` if it was given; else the title, the finding, and the conditions of the game."""
        if self.alt and self.alt.strip():
            return " ".join(self.alt.split())
        (title, subtitle), words = self.picture.heading(), self.picture.words()
        told = (
            [subtitle, words.finding] if not words.title else [words.finding, self.picture.caption]
        )
        said = " ".join([title, *told]).casefold()
        rest = "; ".join(phrase for phrase in words.conditions if phrase.casefold() not in said)
        parts = title, *told, f"Conditions: {rest}" * bool(rest)
        return " ".join(filter(None, map(sentence, parts))) or "A chart."

    def replace(self, **changes: Any) -> "Chart":
        """The same chart with other options, title, subtitle, alt, theme or size."""
        look = {name: changes.pop(name, getattr(self, name)) for name in ("theme", "size", "alt")}
        if not changes.keys() <= set(LOOK):
            return Chart(self.plot, self.data, **look, **{**self.options, **changes})
        chart = copy(self)
        chart.options = {**self.options, **changes}
        chart._dress(**look)
        return chart

    def with_picture(self, **changes: Any) -> "Chart":
        chart = copy(self)
        chart.picture = replace(self.picture, **changes)
        return chart

    def figure(self) -> Figure:
        """A fresh matplotlib Figure, unknown to pyplot."""
        with styled(self.look[0]):
            sheet = self.picture.lay_out(*self.look)
            for layer in self.picture.layers(*self.look):
                sheet.add(layer)
        assert isinstance(sheet.ax.figure, Figure)
        return sheet.ax.figure

    def image(self, kind: str = "png", real_text: bool = False) -> bytes:
        """The content of a PNG, SVG or PDF file. With real_text, an editor can retype its words."""
        with styled(self.look[0]):
            return image_bytes(self.figure(), kind, real_text, dpi=self.look[1].dpi)

    @property
    def shown_width(self) -> int:
        """In a notebook or a page, in CSS pixels."""
        return min(700, round(100 * self.look[1].inches[0]))

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        return self.image(), {"width": self.shown_width, "alt": self.alt_text}

    def __repr__(self) -> str:
        title = self.options.get("title") or self.picture.own.title
        return f"<Chart: {title or getattr(self.plot, '__name__', 'a plot of your own')}>"
