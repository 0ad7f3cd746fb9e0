"""An explorer in the notebook: a live chart, its controls, a readout and the export bar."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as w

from gamelib import _checks as check
from gamelib.explorers import cells
from gamelib.explorers.controls import box, knob_of, place, widget_for, with_number
from gamelib.explorers.export_bar import ExportBar, script_output
from gamelib.explorers.looks import Looks
from gamelib.explorers.runner import Runner
from gamelib.explorers.screen import Screen
from gamelib.explorers.still import WithStill
from gamelib.export import states
from gamelib.knobs import Values
from gamelib.plots.chart import Chart
from gamelib.question import Question, Setting, View, reason

__all__ = ["Explorer", "SideBySide", "View", "explore", "publish", "side_by_side"]

_STYLE = f"<style>{Path(__file__).with_name('style.css').read_text(encoding='utf-8')}</style>"


class Explorer(WithStill, w.VBox):
    """Controls on a function that returns a Chart. `explore` makes one.

    `setting` is where the controls stand, and `shown` what is on screen. They differ only while
    a chart is on its way or has failed, and then the picture is marked as out of date.
    """

    in_play = False

    def __init__(
        self,
        name: str,
        view: Callable[..., Any],
        controls: Mapping[str, Any],
        extras: Sequence[w.Widget] = (),
    ) -> None:
        own = {key: given for key, given in controls.items() if isinstance(given, w.Widget)}
        question = Question(view, {**controls, **{key: knob_of(own[key]) for key in own}})
        question.in_play = self.in_play
        self.setting = self.shown = question.start()
        self.screen = Screen()
        first = self._draw(self.setting)
        super().__init__()
        self.controls = {
            key: own.get(key) or widget_for(knob) for key, knob in question.knobs.items()
        }
        self.runner, self._looks = Runner(self.stop, latest_wins=True), Looks(self._look_changed)
        self.runner.on_slow, self.runner.on_say = self.screen.mark_stale, self._said
        self.bar = ExportBar(name, lambda: self.setting, self._looks.controls, self.stop)
        self.holders: list[WithStill] = [self]
        self._moved: set[str] = set()
        self._placing = False
        self._lay_out(extras)
        self._place_controls()
        self._show(first)
        for key, control in self.controls.items():
            control.observe(partial(self._control_changed, key), "value")
        cells.note_made(self)

    @property
    def chart(self) -> Chart:
        """The chart of the controls as they stand. If there is none, this raises the reason."""
        return self.setting.view().chart

    @property
    def readout(self) -> str:
        """The text under the chart on screen."""
        return "\n".join(self.shown.view().readout)

    @property
    def message(self) -> str:
        return self.runner.text

    @property
    def call(self) -> str:
        """The `.set(...)` that restores what is on screen."""
        return self.shown.call(self._moved)

    def set(self, **values: Any) -> "Explorer":
        """Move controls, or change title, subtitle, alt, theme and size, and redraw once."""
        self._go(lambda: self.setting.at(values))
        return self

    def refresh(self) -> None:
        """Call the function again."""
        self._go(lambda: self.setting.afresh())

    def frames(self, slider: str, most: int = states.STOPS) -> list[Chart]:
        """The charts along one slider, from end to end, leaving out values that are refused."""
        return states.frames(self.setting, slider, most)

    def stop(self) -> None:
        """Stop all work, and put the controls back where the chart on screen has them."""
        if self.bar.runner.stop():
            self.bar.runner.say("Stopped.")
        with self.runner.lock:
            if self.runner.stop():
                self.setting = self.shown
                self._place_controls()
                self.screen.mark_stale(False)
                self.runner.say("Stopped. The controls are back where this chart has them.")

    def close(self) -> None:
        parts = list(cells.family(self))[1:] if self.comm else []
        if parts:
            self.runner.stop()
        super().close()
        for part in parts:
            part.close()

    def explorers(self) -> Sequence["Explorer"]:
        return [self]

    def __repr__(self) -> str:
        return f"<Explorer: {self.bar.name.value}>"

    def _lay_out(self, extras: Sequence[w.Widget]) -> None:
        self._call = w.HTML().add_class("gl-call")
        knobs = box("gl-grid", *map(with_number, self.controls.values()))
        pages = {"Controls": w.VBox([*extras, knobs, self._call])} if self.controls else {}
        pages |= {"Look": self._looks.widget, "Export": self.bar.options}
        self._side = side = w.Tab(list(pages.values()), titles=list(pages)).add_class("gl-side")
        side.observe(self._suggest_words, "selected_index")
        view = box("gl-view", self.screen.widget, self.runner.widget, self.bar.widget, kind=w.VBox)
        script = w.Output(outputs=[script_output("panel.js")])
        self.children = box("gl-style", w.HTML(_STYLE), script), box("gl-main", view, side)
        self.add_class("gl").add_class("tex2jax_ignore")

    def _control_changed(self, key: str, change: Any) -> None:
        self._user_moved(lambda: self.setting.at({key: change.new}))

    def _look_changed(self, look: Values) -> None:
        self._user_moved(lambda: self.setting.looking(look))

    def _user_moved(self, moved: Callable[[], Setting]) -> None:
        with self.runner.lock:
            if self._placing:
                return
        try:
            self._go(moved)
        except (ValueError, TypeError) as error:
            with self.runner.lock:
                self._place_controls()
                self.runner.say(reason(error), error=True)

    def _go(self, moved: Callable[[], Setting]) -> None:
        """The one rule: the latest request wins."""
        with self.runner.lock:
            before, self.setting = self.setting, moved()
            if self.setting is before:
                return
            self._moved |= {k for k, v in before.values.items() if v is not self.setting.values[k]}
            self._place_controls()
            self._update_stills()  # which puts off an update that would slow this chart down
            job = self.runner.start(partial(self._draw, self.setting), self._show)
        self.runner.wait(job)
        if not cells.in_callback():
            self._update_stills(at_once=True)

    def _update_stills(self, at_once: bool = False) -> None:
        for holder in self.holders:
            holder.update_stills(at_once)

    def _place_controls(self) -> None:
        self._placing = True
        try:
            for key, control in self.controls.items():
                knob = self.setting.knob(key)
                place(control, knob, self.setting.values[key])
                control.disabled = not knob.used(self.setting.values)
            self._looks.show(self.setting.look)
        finally:
            self._placing = False

    def _draw(self, setting: Setting) -> tuple[Setting, bytes]:
        return setting, self.screen.encoded(setting.view().chart)

    def _show(self, drawn: tuple[Setting, bytes]) -> None:
        self.shown, image = drawn
        self.screen.show(self.shown.view(), image)
        self._call.value = f"<code>{escape(self.call)}</code>" * (self.call != ".set()")
        self._suggest_words()
        self.bar.count_states(self.shown)
        self._update_stills()

    def _suggest_words(self, _: object = None) -> None:
        """Only while they are in view, since each message to the browser slows a drag."""
        if self._side.children[self._side.selected_index or 0] is self._looks.widget:
            self._looks.suggest(self.shown.view().chart)

    def _said(self, text: str, error: bool) -> None:
        self._looks.complain(text * error)
        if error and self.shown is not self.setting:
            self.screen.mark_stale()


def explore(function: Callable[..., Any], /, **knobs: Any) -> Explorer:
    """Put controls on a function that returns a Chart, or a Chart and the text to show under it.

    Knobs follow ipywidgets' interact: (low, high), (low, high, step) or a range is a slider, a list
    or a dict is a menu, True or False is a tick, and a widget is itself. Each starts at the
    function's default.
    """
    name = getattr(function, "__name__", "")
    return Explorer(
        name.replace("_", " ").strip() if name.isidentifier() else "chart", function, knobs
    )


def publish(chart: Chart, name: str = "chart") -> Explorer:
    """Any Chart with the export bar under it."""
    if not isinstance(chart, Chart):
        raise TypeError(f"chart must be a Chart, not {check.shown(chart)}")
    return Explorer(name, lambda: chart, {})


class SideBySide(WithStill):
    """Explorers in a row, which wraps in a narrow window."""


def side_by_side(*explorers: Explorer) -> SideBySide:
    """Explorers in a row."""
    if not explorers or not all(isinstance(explorer, Explorer) for explorer in explorers):
        raise TypeError(f"explorers must be one explorer or more, not {check.shown(explorers)}")
    row = SideBySide(explorers).add_class("gl-pair")
    for explorer in explorers:
        explorer.holders.append(row)
    cells.note_made(row)
    return row
