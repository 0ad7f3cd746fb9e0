"""Quick redraws: keep the pixels of each backdrop, and of the layers that have not changed."""

from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from gamelib.plots.chart import Chart
from gamelib.plots.sheet import Apart, Layer, Sheet
from gamelib.plots.theme import styled

PAGES = 6  # a drag there and back meets the same few axis ranges again
Stamp = tuple[np.ndarray, np.ndarray]  # the pixels that a layer changes, and their new colours


@dataclass
class _Kept:
    """`stages` has the backdrop's pixels, bare and under some first layers, by their keys."""

    sheet: Sheet
    stages: dict[tuple[Any, ...], np.ndarray]
    stamps: dict[Any, Stamp] = field(default_factory=dict)  # of the latest chart's Apart layers
    latest: set[Any] = field(default_factory=set)  # the other layers of the latest chart
    always: set[Any] = field(default_factory=set)  # and those of every chart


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
    """It draws what `Chart.image` would, pixel for pixel. One thread at a time may use it.

    A `fleeting` one is quicker, and draws its changing labels as `lettering` tells.
    """

    def __init__(self, fleeting: bool = False) -> None:
        self._fleeting = fleeting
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

    def _buffer(self) -> np.ndarray:
        """What the renderer draws on, with one number for each pixel."""
        return np.frombuffer(self._agg.get_renderer().buffer_rgba(), np.uint32)

    def _lay_out(self, chart: Chart) -> _Kept:
        sheet = chart.picture.lay_out(*chart.look, self._agg)
        sheet.fleeting = self._fleeting
        self._agg.draw()
        return _Kept(sheet, {(): self._buffer().copy()})

    def _draw(self, page: _Kept, layers: list[Layer]) -> None:
        self._stamp(page, [layer for layer in layers if isinstance(layer, Apart)])
        self._pile(page, [layer for layer in layers if not isinstance(layer, Apart)])
        for where, colours in page.stamps.values():
            self._buffer()[where] = colours

    def _stamp(self, page: _Kept, layers: list[Layer]) -> None:
        """Draw each new layer alone on the backdrop, and keep what it changes."""
        buffer, bare = self._buffer(), page.stages[()]
        if new := [layer for layer in layers if layer.key not in page.stamps]:
            buffer[:] = bare
        for layer in new:
            draw_layer(page.sheet, layer, self._agg.get_renderer())
            where = np.flatnonzero(buffer != bare)
            page.stamps[layer.key] = where, buffer[where]
            buffer[where] = bare[where]
        page.stamps = {layer.key: page.stamps[layer.key] for layer in layers}

    def _pile(self, page: _Kept, layers: list[Layer]) -> None:
        """Draw layers in order, from the last stage that still holds."""
        buffer, keys = self._buffer(), tuple(layer.key for layer in layers)
        stops = {tuple(takewhile(still.__contains__, keys)) for still in (page.always, page.latest)}
        stages = {under: px for under, px in page.stages.items() if keys[: len(under)] == under}
        start = max(stages, key=len)
        buffer[:] = stages[start]
        for done, layer in enumerate(layers[len(start) :], len(start) + 1):
            draw_layer(page.sheet, layer, self._agg.get_renderer())
            if keys[:done] in stops:
                stages[keys[:done]] = buffer.copy()
        page.stages = {under: stages[under] for under in ((), *stops) if under in stages}
        page.always = page.always & set(keys) if page.latest else set(keys)
        page.latest = set(keys)
