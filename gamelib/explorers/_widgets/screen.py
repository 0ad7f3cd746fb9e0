"""The live picture and its readout.

While a slider moves, pictures go to the browser as JPEG, because encoding a PNG takes longer than
all the rest of a redraw. Once it rests, the exact picture takes their place.
"""

import threading
from functools import lru_cache
from html import escape
from io import BytesIO
from weakref import WeakKeyDictionary

import ipywidgets as w
from PIL import Image

from gamelib.explorers._widgets.controls import box
from gamelib.plots._drawing.redraws import Canvas
from gamelib.plots.chart import Chart, sketch
from gamelib.question import Once, Setting


class Screen:
    def __init__(self) -> None:
        self.image = w.Image()
        self.readout = w.HTML().add_class("gl-readout")
        self.widget = box("gl-screen", self.image, self.readout, kind=w.VBox)
        self._canvas = Canvas()
        self._drawing = threading.Lock()
        self._showing = threading.Lock()
        self._pictures: WeakKeyDictionary[Setting, Once[bytes]] = WeakKeyDictionary()
        self._exact = lru_cache(maxsize=1)(Chart.image)

    def picture(self, setting: Setting) -> bytes:
        """Drawn once, however many threads ask."""
        view = setting.view
        return self._pictures.setdefault(setting, Once(lambda: self._encoded(view().chart)))()

    def show(self, setting: Setting) -> None:
        chart, readout, _ = setting.view()
        theme, size = chart.look
        with self._showing, self.image.hold_sync():
            self._chart = chart
            self.image.format = "jpeg" if theme.opaque else "png"
            self.image.width = str(size.width)
            self.image.height = str(size.height)
            self.image.value = self.picture(setting)
        widest = min(chart.shown_width, 620 * size.width // size.height)
        self.image.layout.max_width = f"{widest}px"
        head, *rest = [escape(line) for line in readout] or [""]
        alt = escape(chart.alt_text)  # panel.js passes it on to the image
        self.readout.value = "<br>".join([f'<b data-alt="{alt}">{head}</b>', *rest])
        self.mark_stale(False)

    def sharpen(self, chart: Chart) -> bytes:
        """The chart as PNG, which also goes on screen if the chart is still there."""
        png = self._exact(chart)
        with self._showing, self.image.hold_sync():
            if chart is self._chart:
                self.image.format = "png"
                self.image.value = png
        return png

    def mark_stale(self, stale: bool = True) -> None:
        if stale:
            self.widget.add_class("gl-stale")
        else:
            self.widget.remove_class("gl-stale")

    def _encoded(self, chart: Chart) -> bytes:
        with sketch(chart) as page, self._drawing:
            encoded = BytesIO()
            pixels = self._canvas.pixels(page)
            if chart.look[0].opaque:  # JPEG takes no alpha, which RGBX ignores without a copy
                height, width, _ = pixels.shape
                image = Image.frombuffer("RGBX", (width, height), pixels, "raw", "RGBX", 0, 1)
                image.save(encoded, "JPEG", quality=90)
            else:
                Image.fromarray(pixels).save(encoded, "PNG", compress_level=1)
        return encoded.getvalue()
