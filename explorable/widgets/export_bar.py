"""The export bar under every explorer. A button exports the chart as it stands when pressed."""

import threading
from base64 import b64encode
from collections.abc import Callable
from functools import partial

import ipywidgets as w

from explorable.basics import checks as check
from explorable.basics.progress import progress
from explorable.export import disk, snippets
from explorable.export.animation import gif_files
from explorable.export.readers_page import html_bytes
from explorable.export.saving import COMPANIONS, FROM_TABLE, files, has_table, zipped
from explorable.sliders import states
from explorable.sliders.question import Setting, reason
from explorable.widgets.controls import box, button, script_output, text, tick
from explorable.widgets.runner import Runner

_FAMILIES = {"chart": disk.CHART_SUFFIXES, "gif": ("gif", "gif.md"), "html": ("html",)}
_lock = threading.Lock()
_promised: dict[str, set[str]] = {family: set() for family in _FAMILIES}  # names being saved


class ExportBar:
    """`widget` goes under the chart, and `options` beside it."""

    def __init__(
        self,
        name: str,
        setting: Callable[[], Setting],
        stop: Callable[[], None],
    ) -> None:
        self._setting = setting
        self.runner = Runner(stop)
        self.name = text("Name", name)
        self.formats = {
            ("png",): tick("PNG", True),
            ("svg",): tick("SVG", True),
            ("pdf",): tick("PDF"),
            ("qmd",): tick("Quarto snippet"),
            COMPANIONS: tick("Data, Markdown and code", True),
            ("table.md",): tick("Markdown table"),
        }
        self.real_text = tick("Real text in SVG and PDF")
        self.slider = w.Dropdown(description="Animate").add_class("gl-wide")
        self._browser = w.Output().add_class("gl-style")
        self._states = w.Label()
        question = setting().question
        knobs = question.knobs
        self.readers = {
            key: tick(knob.label) for key, knob in knobs.items() if knob.kind != "entry"
        }
        self._usual: list[str] = []
        for box_to_tick in self.readers.values():
            box_to_tick.observe(lambda _: self._count(setting()), "value")

        for control in self.name, self.slider, *self.formats.values(), *self.readers.values():
            control.observe(self.forget_error, "value")

        def pair(family: str, noun: str = "", style: str = "") -> list[w.Button]:
            save, send = (partial(self.press, family, saving) for saving in (True, False))
            return [
                button(f"Save{noun}", save, tooltip="Write into figures/", button_style=style),
                button(f"Download{noun}", send, tooltip="Fetch through the browser"),
            ]

        rows = [box("gl-row", *self.formats.values(), self.real_text)]
        if not question.app and any(knob.kind == "slider" for knob in knobs.values()):
            rows += box("gl-grid", self.slider), box("gl-row", *pair("gif", " GIF"))
        rows += box("gl-row", *pair("html", " HTML")), self._states.add_class("gl-note")
        rows.append(box("gl-row", *self.readers.values()))
        self.options = w.VBox(rows)
        row = box("gl-row", self.name, *pair("chart", style="primary"))
        self.widget = box("gl-bar", row, self.runner.widget, self._browser, kind=w.VBox)
        self.follow(setting())

    def follow(self, shown: Setting) -> None:
        """Offer the sliders that count just now, and tick the usual knobs if those have changed."""
        knobs = {k: knob for k, knob in shown.question.knobs.items() if knob.used(shown.values)}
        sliders = tuple((knob.label, k) for k, knob in knobs.items() if knob.kind == "slider")
        if sliders != self.slider.options:
            chosen = self.slider.value
            self.slider.options = sliders
            keys = [key for _, key in sliders]
            self.slider.value = chosen if chosen in keys else next(iter(keys), None)
        if (usual := [offer.name for offer in states.offers(shown)]) != self._usual:
            self._usual = usual
            for key, box_to_tick in self.readers.items():
                box_to_tick.value = key in usual
        self._count(shown)

    def forget_error(self, change: object = None) -> None:
        """It was about a name, a choice or a chart that has since changed."""
        if self.runner.has_failed:
            self.runner.say("")

    def press(self, family: str, saving: bool) -> None:
        try:
            self.follow(self._setting())
            job = self._job(family, saving)
        except (ValueError, OSError) as error:
            self.runner.say(reason(error), error=True)
        else:
            self.runner.wait(self.runner.start(job, str))

    def _offers(self, setting: Setting) -> list[states.Offer]:
        unticked = [key for key, box_to_tick in self.readers.items() if not box_to_tick.value]
        names = dict.fromkeys([*self._usual, *self.readers])
        return states.thinned(setting, [name for name in names if name not in unticked])

    def _count(self, setting: Setting) -> None:
        offers = self._offers(setting)
        what = "a working copy" if setting.question.app else states.count(offers)
        offered = [offer.name for offer in offers]
        left_out = [knob.label for k, knob in setting.question.knobs.items() if k not in offered]
        self._states.value = f"Readers get {what}." + (
            f" Left out: {check.listed(left_out)}." if left_out else ""
        )

    def _maker(self, family: str) -> Callable[[str], dict[str, bytes]]:
        """A function from a name to the files."""
        setting = self._setting()
        slider = self.slider.value
        real_text = self.real_text.value
        if family == "gif":
            return lambda name: gif_files(states.frames(setting, slider), name)
        if family == "html":
            sliders = {offer.name: offer.values for offer in self._offers(setting)}
            if setting.values and not (sliders or setting.question.app):
                raise ValueError("tick a knob for readers under Export, or the page has no sliders")
            return lambda name: {f"{name}.html": html_bytes(setting, sliders)}
        chosen = [suffix for group, box in self.formats.items() if box.value for suffix in group]
        if (typed := disk.typed_suffix(self.name.value)) in disk.CHART_SUFFIXES:
            chosen.append(typed)
        if not chosen:
            raise ValueError("tick at least one format under Export")

        def make(name: str) -> dict[str, bytes]:
            with progress("Saving") as advance:
                chart = setting.chart()
                advance(1)  # the last chance to be stopped
            possible = [kind for kind in chosen if has_table(chart) or kind not in FROM_TABLE]
            return files(chart, name, possible or chosen, real_text=real_text)

        return make

    def _job(self, family: str, saving: bool) -> Callable[[], str]:
        """Work that returns a message."""
        make = self._maker(family)
        name = disk.check_name(self.name.value)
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
            return f"Saved {place.name}/{name} as {suffixes}{_line_to_paste(paths[0].name)}"

        return job

    def _send(self, name: str, made: dict[str, bytes]) -> str:
        made.pop(f"{name}.gif.md", None)  # a GIF goes alone, ready to post
        filename, content = made.popitem() if len(made) == 1 else (f"{name}.zip", zipped(made))
        output = script_output(
            "download.js", filename=filename, content=b64encode(content).decode()
        )
        with _lock:
            self._browser.outputs = (output,)
            self._browser.outputs = ()  # or a page reload would download it again
        return f"Sent {filename} to your browser{_line_to_paste(filename) or '.'}"


def _line_to_paste(filename: str) -> str:
    if not filename.endswith(".html"):
        return ""
    return f". To show it in a page: {snippets.snippet(filename.removesuffix('.html'), filename)}"
