"""The live picture and its readout.

While a slider moves, pictures go to the browser as JPEG, because encoding a PNG takes longer than
all the rest of a redraw. Once it rests, the exact picture takes their place.
"""

import threading
from functools import lru_cache
from html import escape
from io import BytesIO

import ipywidgets as w
from PIL import Image

from explorable.charts.chart import Chart, sketch
from explorable.sliders.question import Setting
from explorable.widgets.controls import box
from explorable.widgets.passing import Canvas


class Screen:
    def __init__(self) -> None:
        self.image = w.Image()
        self.readout = w.HTML().add_class("gl-readout")
        self.widget = box("gl-screen", self.image, self.readout, kind=w.VBox)
        self._chart: Chart | None = None
        self._canvas = Canvas()
        self._drawing = threading.Lock()
        self._showing = threading.Lock()
        self._exact = lru_cache(maxsize=1)(Chart.image)

    def draw(self, setting: Setting, passing: bool = False) -> bytes:
        chart = setting.view().chart
        if not (passing and chart.look[0].opaque):  # JPEG has no transparency
            return self._exact(chart)
        with sketch(chart) as page, self._drawing:
            pixels = self._canvas.pixels(page)
            height, width, _ = pixels.shape
            jpeg = BytesIO()
            image = Image.frombuffer("RGBX", (width, height), pixels, "raw", "RGBX", 0, 1)
            image.save(jpeg, "JPEG", quality=90)
        return jpeg.getvalue()

    def show(self, setting: Setting, picture: bytes) -> None:
        chart, readout, _ = setting.view()
        size = chart.look[1]
        with self._showing, self.image.hold_sync():
            self._chart = chart
            self.image.format = "png" if picture.startswith(b"\x89PNG") else "jpeg"
            self.image.width = str(size.width)
            self.image.height = str(size.height)
            self.image.value = picture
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
