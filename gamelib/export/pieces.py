"""Many charts as SVG, with each distinct piece kept once.

A chart is a list of pieces: its backdrop, then its layers. A piece is a list of SVG tags, which are
pooled too, so that even the backdrops of a user's own plot share most of their text. Letters are
outlines, and need no font. Every id starts with @, for the page to make its own.
"""

import re
from collections.abc import Callable
from functools import partial
from io import StringIO
from typing import Any

from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_svg import RendererSVG

from gamelib.plots.canvas import draw_layer
from gamelib.plots.chart import Chart
from gamelib.plots.theme import styled

_OPEN_PAGES = 8
_TIDY = (
    (r"<!--.*?-->|<style.*?</style>", ""),
    (r"\s+", " "),
    (r"> <", "><"),
    (r"xlink:href", "href"),
    (r'( id="|href="#|url\(#)(?:C[0-9a-f]+_)?', r"\1@"),  # C counts the collections drawn so far
    (r'(<image [^>]*) id="[^"]*"', r"\1"),
)
_PLACES = re.compile(r' [dxy]="[^"]*"|translate\([^)]*\)')
_DEFINITION = re.compile(r"<(?:clipPath|pattern)\b.*?</(?:clipPath|pattern)>|<path [^>]*/>")


class _Renderer(RendererSVG):
    """It leaves out the numbered groups, which would make equal pieces differ."""

    def open_group(self, s: str, gid: str | None = None) -> None:
        pass

    def close_group(self, s: str) -> None:
        pass


class _Page:
    """A laid-out backdrop, and one SVG document into which all that goes on it is drawn."""

    def __init__(self, chart: Chart) -> None:
        self.sheet = chart.picture.lay_out(*chart.look)
        self.figure: Any = self.sheet.ax.figure
        self.figure.set_dpi(72)
        (width, height), dpi = chart.look[1].inches, chart.look[1].dpi
        self._out = StringIO()
        self._svg = _Renderer(72 * width, 72 * height, self._out, image_dpi=dpi)
        self._renderer = MixedModeRenderer(self.figure, width, height, dpi, self._svg)

    def written(self, draw: Callable[[Any], object]) -> str:
        self._out.seek(0)
        self._out.truncate()
        draw(self._renderer)
        self._svg.writer.flush()
        text = self._out.getvalue()
        for pattern, replacement in _TIDY:
            text = re.sub(pattern, replacement, text, flags=re.DOTALL)
        return _PLACES.sub(lambda found: re.sub(r"(\.\d\d)\d+", r"\1", found[0]), text).strip()


class Pieces:
    def __init__(self) -> None:
        self.tags: dict[str, int] = {}
        self.pieces: dict[tuple[int, ...], int] = {}
        self._definitions: dict[str, None] = {}
        self._known: dict[Any, dict[Any, int]] = {}  # by page, then by layer
        self._open: dict[Any, _Page] = {}

    def of(self, chart: Chart) -> list[int]:
        with styled(chart.look[0]):
            key = chart.picture.page_key(*chart.look)
            known = {} if key is None else self._known.setdefault(key, {})
            if not known:
                page = self._page(chart, key, afresh=True)
                known[None] = self._piece(page.written(page.figure.draw))
            layers = chart.picture.layers(*chart.look)
            for layer in layers:
                if layer.key not in known:
                    page = self._page(chart, key)
                    known[layer.key] = self._piece(
                        page.written(partial(draw_layer, page.sheet, layer))
                    )
        return [known[None], *(known[layer.key] for layer in layers)]

    def definitions(self) -> list[str]:
        """The letters, markers and clips that the pieces refer to."""
        for key in list(self._open):
            self._close(key)
        return list(self._definitions)

    def _page(self, chart: Chart, key: Any, afresh: bool = False) -> _Page:
        if afresh and key in self._open:
            self._close(key)
        if key not in self._open:
            if len(self._open) >= _OPEN_PAGES:
                self._close(next(iter(self._open)))
            self._open[key] = _Page(chart)
        return self._open[key]

    def _close(self, key: Any) -> None:
        self._without_definitions(self._open.pop(key).written(lambda svg: svg.finalize()))

    def _without_definitions(self, svg: str) -> str:
        for found in re.findall("<defs>(.*?)</defs>", svg):
            self._definitions |= dict.fromkeys(_DEFINITION.findall(found))
        return re.sub("<defs>.*?</defs>", "", svg)

    def _piece(self, svg: str) -> int:
        tags = re.findall("<[^>]*>", self._without_definitions(svg))
        piece = tuple(self.tags.setdefault(tag, len(self.tags)) for tag in tags)
        return self.pieces.setdefault(piece, len(self.pieces))
