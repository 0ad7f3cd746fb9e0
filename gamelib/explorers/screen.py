"""The live picture and its readout.

Frames go to the browser as JPEG, at twice the size shown and without chroma subsampling, because
encoding a PNG takes longer than all the rest of a redraw. Exports are drawn afresh.
"""

import threading
from html import escape
from io import BytesIO

import ipywidgets as w

from gamelib.explorers.controls import box
from gamelib.plots.canvas import Canvas
from gamelib.plots.chart import Chart
from gamelib.question import View


class Screen:
    def __init__(self) -> None:
        self.image, self.readout = w.Image(format="jpeg"), w.HTML().add_class("gl-readout")
        self.widget = box("gl-screen", self.image, self.readout, kind=w.VBox)
        self._canvas, self._free = Canvas(), threading.Lock()

    def encoded(self, chart: Chart) -> bytes:
        if not self._free.acquire(blocking=False):  # an abandoned job may draw for long yet
            return _encoded(Canvas(), chart)
        try:
            return _encoded(self._canvas, chart)
        finally:
            self._free.release()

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
        pixels.save(encoded, "JPEG", quality=93, subsampling=0)
    else:
        pixels.save(encoded, "PNG", compress_level=1)
    return encoded.getvalue()
