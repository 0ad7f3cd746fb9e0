"""The live picture and its readout.

Frames go to the browser as JPEG, at twice the size shown, because encoding a PNG takes
longer than all the rest of a redraw. Exports are drawn afresh.
"""

import threading
from html import escape
from io import BytesIO
from typing import Any

import ipywidgets as w

from gamelib.explorers.controls import box
from gamelib.plots.canvas import Canvas
from gamelib.plots.chart import Chart
from gamelib.question import View

FRAMES = 32  # the latest are kept, since a drag passes the same stops again and again


class Screen:
    def __init__(self) -> None:
        self.image, self.readout = w.Image(format="jpeg"), w.HTML().add_class("gl-readout")
        self.widget = box("gl-screen", self.image, self.readout, kind=w.VBox)
        self._canvas, self._free = Canvas(fleeting=True), threading.Lock()
        self._frames: dict[Any, bytes] = {}

    def encoded(self, chart: Chart) -> bytes:
        if not self._free.acquire(blocking=False):  # an abandoned job may draw for long yet
            return _encoded(Canvas(fleeting=True), chart)
        try:
            return self._remembered(chart)
        finally:
            self._free.release()

    def _remembered(self, chart: Chart) -> bytes:
        page = chart.picture.page_key(*chart.look)
        if page is None:
            return _encoded(self._canvas, chart)
        key = page, *(layer.key for layer in chart.picture.layers(*chart.look))
        frame = self._frames.pop(key, None) or _encoded(self._canvas, chart)
        self._frames = dict([*self._frames.items(), (key, frame)][-FRAMES:])
        return frame

    def show(self, view: View, encoded: bytes) -> None:
        theme, size = view.chart.look
        with self.image.hold_sync():
            self.image.format = "jpeg" if theme.opaque else "png"
            self.image.width, self.image.height = str(size.width), str(size.height)
            self.image.value = encoded
        self.image.layout.max_width = (
            f"{min(view.chart.shown_width, 620 * size.width // size.height)}px"
        )
        head, *rest = [escape(line) for line in view.readout] or [""]
        alt = escape(view.chart.alt_text)  # panel.js passes it on to the image
        self.readout.value = "<br>".join([f'<b data-alt="{alt}">{head}</b>', *rest])
        self.mark_stale(False)

    def mark_stale(self, stale: bool = True) -> None:
        (self.widget.add_class if stale else self.widget.remove_class)("gl-stale")


def _encoded(canvas: Canvas, chart: Chart) -> bytes:
    encoded, pixels = BytesIO(), canvas.pixels(chart)
    if chart.look[0].opaque:
        pixels.save(encoded, "JPEG", quality=93)
    else:
        pixels.save(encoded, "PNG", compress_level=1)
    return encoded.getvalue()
