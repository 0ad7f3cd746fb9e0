"""What a notebook shows of an explorer when no kernel is behind it.

The widget is followed by two plain outputs, a picture and a note, which are saved with the notebook
and are kept up to date. Style sheets hide those while the widget is live, and else the widget.
"""

import threading
from collections.abc import Sequence
from contextvars import copy_context
from html import escape
from io import BytesIO
from pathlib import Path
from typing import Any

import ipywidgets as w
from IPython.display import display
from PIL import Image

from gamelib._progress import in_kernel
from gamelib.explorers import cells

SETTLE = 0.5  # seconds without a move before the picture is updated
_STYLE = Path(__file__).with_name("still.css").read_text(encoding="utf-8")


def _row(images: Sequence[bytes]) -> bytes:
    pictures = [Image.open(BytesIO(image)) for image in images]
    size = sum(picture.width for picture in pictures), max(picture.height for picture in pictures)
    row, left, png = Image.new("RGBA", size), 0, BytesIO()
    for picture in pictures:
        row.paste(picture, (left, 0))
        left += picture.width
    row.save(png, "PNG")
    return png.getvalue()


class WithStill(w.Box):
    """A box that shows explorers: itself, or its children."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.add_class("gl-live")
        self._outputs: list[tuple[Any, Any]] = []
        self._timer: threading.Timer | None = None
        self._updating = threading.Lock()

    def explorers(self) -> Sequence[Any]:
        return self.children

    def _picture(self) -> tuple[dict[str, Any], dict[str, Any]]:
        charts = [explorer.shown.view().chart for explorer in self.explorers()]
        images = [chart.image() for chart in charts]
        alt, width = " ".join(c.alt_text for c in charts), sum(c.shown_width for c in charts)
        png = images[0] if len(images) == 1 else _row(images)
        about = {"width": min(width, 1100), "alt": alt}
        return {"image/png": png, "text/plain": f"<Explorer: {alt}>"}, {"image/png": about}

    def _note(self) -> dict[str, Any]:
        calls = [explorer.call for explorer in self.explorers() if explorer.call != ".set()"]
        words = "A still picture. Run the cells down to this one to make it live."
        words += " For these settings, add this to the explorer:" * bool(calls)
        code = "".join(f"<br><code>{escape(call)}</code>" for call in calls)
        html = f'<style>{_STYLE}</style><div class="gl-still tex2jax_ignore">{words}{code}</div>'
        return {"text/html": html, "text/plain": " ".join([words, *calls])}

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict, dict]:
        data, metadata = self._picture()
        return {**(super()._repr_mimebundle_(**options) if self.comm else {}), **data}, metadata

    def _ipython_display_(self) -> None:
        for widget in self, *self.explorers():
            cells.note_shown(widget)
        data, metadata = self._picture()
        if not (self.comm and in_kernel()):
            display(data, metadata=metadata, raw=True)
            return
        display({**super()._repr_mimebundle_(), "text/plain": ""}, raw=True)
        picture = display(data, metadata=metadata, raw=True, display_id=True)
        self._outputs.append((picture, display(self._note(), raw=True, display_id=True)))

    def update_stills(self, at_once: bool) -> None:
        if self._timer:
            self._timer.cancel()
        if self._outputs and at_once:
            self._update()
        elif self._outputs:
            self._timer = threading.Timer(SETTLE, copy_context().run, [self._update])
            self._timer.daemon = True
            self._timer.start()

    def _update(self) -> None:
        with self._updating:
            note, (data, metadata) = self._note(), self._picture()
            for picture_output, note_output in self._outputs:
                picture_output.update(data, metadata=metadata, raw=True)
                note_output.update(note, raw=True)
