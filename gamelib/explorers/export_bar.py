"""The export bar under every explorer. A press takes the chart and the name of that moment."""

import json
import threading
from base64 import b64encode
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as w

from gamelib import export
from gamelib._progress import progress
from gamelib.explorers.controls import box, button, text, tick
from gamelib.explorers.runner import Runner
from gamelib.export import disk, draggable, states
from gamelib.export.animation import gif_files
from gamelib.export.saving import zipped
from gamelib.knobs import Slider
from gamelib.question import Setting, reason

Maker = Callable[[str], dict[str, bytes]]  # from a name to the files
_FAMILIES = {"chart": disk.CHART_SUFFIXES, "gif": ("gif", "gif.md"), "html": ("html",)}
_lock = threading.Lock()
_promised: dict[str, set[str]] = {family: set() for family in _FAMILIES}  # names being saved


def script_output(script: str, **values: Any) -> dict[str, Any]:
    """An output that runs one of our scripts in the browser, with these constants set."""
    constants = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in values.items())
    code = Path(__file__).with_name(script).read_text(encoding="utf-8")
    data = {"application/javascript": f"{{\n{constants}{code}}}"}
    return {"output_type": "display_data", "data": data, "metadata": {}}


class ExportBar:
    """`widget` goes under the chart, and `options` beside it."""

    def __init__(
        self, name: str, setting: Callable[[], Setting], look: dict[str, w.Widget], stop: Any
    ) -> None:
        self._setting, self.look, self.runner = setting, look, Runner(stop)
        self.name = text("Name", name)
        self.formats = {
            ("png",): tick("PNG", True),
            ("svg",): tick("SVG", True),
            ("pdf",): tick("PDF"),
            ("qmd",): tick("Quarto snippet"),
            export.COMPANIONS: tick("Data, Markdown and code", True),
            ("table.md",): tick("Markdown table"),
        }
        self.real_text = tick("Real text in SVG and PDF")
        question = setting().question
        knobs = {} if question.in_play else question.knobs
        sliders = [(knob.label, key) for key, knob in knobs.items() if isinstance(knob, Slider)]
        self.slider = w.Dropdown(options=sliders, description="Animate").add_class("gl-wide")
        self._browser, self._states = w.Output().add_class("gl-style"), w.Label()

        def pair(family: str, noun: str = "", **options: Any) -> list[w.Button]:
            save, send = (partial(self.press, family, saving) for saving in (True, False))
            return [
                button(f"Save{noun}", save, tooltip="Write into figures/", **options),
                button(f"Download{noun}", send, tooltip="Fetch through the browser"),
            ]

        rows = [box("gl-row", *self.formats.values(), self.real_text)]
        if sliders:
            rows += box("gl-grid", self.slider), box("gl-row", *pair("gif", " GIF"))
        if not question.in_play:
            rows += self._states.add_class("gl-note"), box("gl-row", *pair("html", " HTML"))
        self.options = w.VBox(rows)
        row = box("gl-row", self.name, *pair("chart", button_style="primary"))
        self.widget = box("gl-bar", row, self.runner.widget, self._browser, kind=w.VBox)

    def count_states(self, shown: Setting) -> None:
        if not shown.question.in_play:
            self._states.value = f"Sliders for readers, in {draggable.count(states.offers(shown))}"

    def press(self, family: str, saving: bool) -> None:
        try:
            job = self._job(family, saving)
        except (ValueError, OSError) as error:
            self.runner.say(reason(error), error=True)
        else:
            self.runner.run(job)

    def save(self) -> str:
        return self._job("chart", True)()

    def save_gif(self) -> str:
        return self._job("gif", True)()

    def save_html(self) -> str:
        return self._job("html", True)()

    def download(self) -> str:
        return self._job("chart", False)()

    def download_gif(self) -> str:
        return self._job("gif", False)()

    def download_html(self) -> str:
        return self._job("html", False)()

    def _maker(self, family: str) -> Maker:
        setting, slider, real_text = self._setting(), self.slider.value, self.real_text.value
        if family == "gif":
            return lambda name: gif_files(states.frames(setting, slider), name)
        if family == "html":
            return lambda name: {f"{name}.html": export.html_bytes(setting)}
        chosen = [suffix for group, box in self.formats.items() if box.value for suffix in group]
        typed = disk.typed_suffix(self.name.value)
        chosen += [typed] if typed in disk.CHART_SUFFIXES else []
        if not chosen:
            raise ValueError("tick at least one format under Export")

        def make(name: str) -> dict[str, bytes]:
            with progress("Saving") as advance:
                chart = setting.view().chart
                advance(1)  # the last chance to be stopped
            return export.files(chart, name, chosen, real_text=real_text)

        return make

    def _job(self, family: str, saving: bool) -> Callable[[], str]:
        make, name = self._maker(family), disk.check_name(self.name.value)
        if not saving:
            return lambda: self._send(name, make(name))
        place = disk.check_folder(None)
        with _lock:
            name = disk.free_name(name, _FAMILIES[family], place, _promised[family])
            _promised[family].add(name)

        def job() -> str:
            try:
                paths = disk.write(make(name), place, overwrite=False)
            finally:
                _promised[family].discard(name)
            suffixes = ", ".join(path.name.removeprefix(name) for path in paths)
            return f"Saved {place.name}/{name} as {suffixes}"

        return job

    def _send(self, name: str, files: dict[str, bytes]) -> str:
        if f"{name}.gif" in files:  # the GIF alone, ready to post
            del files[f"{name}.gif.md"]
        filename, content = files.popitem() if len(files) == 1 else (f"{name}.zip", zipped(files))
        output = script_output(
            "download.js", filename=filename, content=b64encode(content).decode()
        )
        with _lock:
            self._browser.outputs = (output,)
            self._browser.outputs = ()  # or a page reload would download it again
        return f"Sent {filename} to your browser."
