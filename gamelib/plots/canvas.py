"""Quick redraws: keep the pixels of each backdrop, and of the layers that have not changed."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from gamelib.plots.chart import Chart
from gamelib.plots.sheet import Apart, Layer, Sheet
from gamelib.plots.theme import styled

PAGES = 6  # a drag there and back meets the same few axis ranges again


@dataclass
class _Kept:
    """`stages` has the backdrop's pixels, bare and under some first layers, by their keys."""

    sheet: Sheet
    stages: dict[tuple[Any, ...], Any]
    latest: set[Any]  # the layers of the latest chart
    always: set[Any] | None = None  # and those of every chart


def draw_layer(sheet: Sheet, layer: Layer, renderer: Any) -> None:
    """Draw it, and leave the sheet as it was."""
    made, changed = sheet.add(layer)
    for artist in *changed, *made:
        artist.draw(renderer)
    for artist in made:
        artist.remove()
    for panel in sheet.panels:
        panel.containers.clear()


class Canvas:
    """It draws what `Chart.image` would, pixel for pixel. One thread at a time may use it."""

    def __init__(self) -> None:
        self._agg = FigureCanvasAgg()  # one buffer for every page, so memory stays flat
        self._pages: dict[Any, _Kept] = {}

    def pixels(self, chart: Chart) -> Image.Image:
        """The chart, in a buffer that the next call reuses."""
        with styled(chart.look[0]):
            key = chart.picture.page_key(*chart.look)
            page = self._pages.pop(key, None) or self._lay_out(chart)  # and is lost if it fails
            self._agg.figure = page.sheet.ax.figure  # type: ignore[assignment]
            self._draw(page, chart.picture.layers(*chart.look))
        if key is not None:
            self._pages = dict([*self._pages.items(), (key, page)][-PAGES:])
        buffer, mode = self._agg.buffer_rgba(), "RGBX" if chart.look[0].opaque else "RGBA"
        return Image.frombuffer(mode, (buffer.shape[1], buffer.shape[0]), buffer, "raw", mode, 0, 1)

    def _lay_out(self, chart: Chart) -> _Kept:
        sheet = chart.picture.lay_out(*chart.look, self._agg)
        sheet.ax.figure.fleeting = True  # type: ignore[union-attr]
        self._agg.draw()
        bare = self._agg.copy_from_bbox(self._agg.figure.bbox)
        heading = chart.picture.heading_layers(*chart.look)  # the likeliest to stay as it is
        return _Kept(sheet, {(): bare}, {layer.key for layer in heading})

    def _draw(self, page: _Kept, layers: list[Layer]) -> None:
        always = page.latest if page.always is None else page.always

        def turn(layer: Layer) -> int:
            """What has stood still the longest goes first, so that its pixels can be kept."""
            if not isinstance(layer, Apart):
                return 2
            return 0 if layer.key in always else 1 if layer.key in page.latest else 3

        layers = sorted(layers, key=turn)
        keys = tuple(layer.key for layer in layers)
        stops = {tuple(takewhile(still.__contains__, keys)) for still in (always, page.latest)}
        stages = {under: px for under, px in page.stages.items() if keys[: len(under)] == under}
        start = max(stages, key=len)
        renderer = self._agg.get_renderer()
        self._agg.restore_region(stages[start])
        for done, layer in enumerate(layers[len(start) :], len(start) + 1):
            draw_layer(page.sheet, layer, renderer)
            if keys[:done] in stops:
                stages[keys[:done]] = self._agg.copy_from_bbox(self._agg.figure.bbox)
        page.stages = {under: stages[under] for under in ((), *stops) if under in stages}
        page.latest = set(keys)
        page.always = page.latest if page.always is None else page.always & page.latest
