"""An explorer in the notebook: a live chart, its controls, a readout and the export bar."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape
from typing import Self

import ipywidgets as w

from explorable.basics import checks as check
from explorable.basics.memory import forget
from explorable.charts.chart import Chart
from explorable.sliders import states
from explorable.sliders.knobs import Slider, Span, Values
from explorable.sliders.question import App, Question, Setting, Sliders, reason
from explorable.widgets import controls as widgets
from explorable.widgets import kernel
from explorable.widgets.controls import box
from explorable.widgets.export_bar import ExportBar
from explorable.widgets.last_time import LastTime
from explorable.widgets.looks import Looks
from explorable.widgets.notes import Notes
from explorable.widgets.numbers import on_screen
from explorable.widgets.runner import Runner
from explorable.widgets.screen import Screen
from explorable.widgets.still import WithStill


class Explorer(WithStill, w.VBox):
    """A chart with controls, as `explore` returns it.

    `set` moves its controls from Python, and `chart` is the Chart on screen. `for_readers` chooses
    the controls that a post gets, and `frames` gives the charts for a GIF.
    """

    def __init__(
        self,
        name: str,
        view: Callable[..., object],
        controls: Mapping[str, object],
        app: App | None = None,
        screen: Screen | None = None,
    ) -> None:
        fixed = {key: given.value for key, given in controls.items() if isinstance(given, w.fixed)}
        own = {key: given for key, given in controls.items() if isinstance(given, w.Widget)}
        knobs = {key: given for key, given in controls.items() if key not in fixed}
        knobs |= {key: widgets.knob_of(own[key]) for key in own}
        question = Question(partial(view, **fixed) if fixed else view, knobs)
        question.app = app
        # Where the controls stand, and what is on screen. These differ only while a chart is on
        # its way or has failed, and then the picture is marked as out of date.
        self.setting = self.shown = question.start()
        self.screen = screen or Screen()
        picture = self.screen.draw(self.setting)  # any error comes before the widgets are made
        super().__init__()
        self.controls = {k: own.get(k) or widgets.widget_for(v) for k, v in question.knobs.items()}
        for key, control in own.items():
            if control.has_trait("description"):
                control.description = question.knobs[key].label
        self.runner = Runner(self.stop, latest_wins=True)
        self.runner.on_slow = self.screen.mark_stale
        self.runner.on_say = self._said
        self._looks = Looks(lambda part, value: self._user_moved({question.look_keys[part]: value}))
        self.bar = ExportBar(name, lambda: self.setting, self.stop)
        place = kernel.note_made(self)
        kind = f"{getattr(view, '__qualname__', '')} {name}"
        notes = Notes(place, kind, question.knobs) if place else None
        self._last_time = LastTime(notes, self.bar.name, self._user_moved)
        self.bar.name.observe(self._renamed, "value")
        self._borrowed = list(own.values())
        self._holders = [self]
        self._moved: set[str] = set()
        self._placing = False
        self._lay_out()
        self._place_controls()
        self._show(self.setting, picture)
        for key, control in self.controls.items():
            control.observe(partial(self._control_changed, key), "value")

    @property
    def chart(self) -> Chart:
        """The chart of the controls as they stand. If there is none, this raises the reason."""
        return self.setting.chart()

    @property
    def readout(self) -> str:
        """The text under the chart on screen."""
        return "\n".join(self.shown.view().readout)

    @property
    def message(self) -> str:
        """The latest error or remark."""
        return self.runner.text

    @property
    def call(self) -> str:
        """The `.set(...)` that restores what is on screen."""
        return self.shown.call(self._moved)

    def set(self, **values: object) -> Self:
        """Move controls or change the look, and redraw once.

        Parameters
        ----------
        **values
            Values for knobs, or a title, subtitle, note, alt, theme or size. If your function has
            its own argument called `size`, set the chart's size with `chart_size`. The same goes
            for the other options of the look.

        Returns
        -------
        Explorer
            This explorer.
        """
        forget()
        self._go(lambda: self.setting.at(values))
        return self

    def for_readers(self, sliders: Sliders) -> Self:
        """Choose the knobs that readers get, in posts and in HTML files.

        Parameters
        ----------
        sliders : list or dict
            The knobs' names, or a dict of names to the values to offer.

        Returns
        -------
        Explorer
            This explorer.
        """
        states.choose(self.setting, sliders)
        self.bar.follow(self.shown)
        return self

    def refresh(self) -> None:
        """Call the function again."""
        forget()
        self._go(lambda: self.setting.afresh())

    def frames(self, slider: str, most: int = states.STOPS) -> Sequence[Chart]:
        """The charts along one slider, from end to end, for `export.gif`.

        Parameters
        ----------
        slider : str
            The knob's name.
        most : int
            The most charts to give. A longer slider is thinned evenly.

        Returns
        -------
        sequence of Charts
            Each is made when you ask for it. Values that the function refuses are left out.
        """
        return states.frames(self.setting, slider, most)

    def stop(self) -> None:
        """Stop all work, and put the controls back where the chart on screen has them."""
        if self.bar.runner.stop():
            self.bar.runner.say("Stopped.")
        with self.runner.lock:
            if self.runner.stop():
                self._go_back()
                self.runner.say("Stopped. The controls are back where this chart has them.")

    def close(self) -> None:
        """Free the widgets, except those that the user passed in."""
        if self.comm:
            self.runner.stop()
            keep = [self, *widgets.family(*self._borrowed)]
            parts = [*widgets.family(self, *self.controls.values())]
            super().close()
            for part in parts:
                if part not in keep:
                    part.close()

    def __repr__(self) -> str:
        return f"<Explorer: {self.bar.name.value}>"

    def _explorers(self) -> Sequence["Explorer"]:
        return [self]

    def _lay_out(self) -> None:
        self._call = w.HTML().add_class("gl-call")
        forms = [knob.form for knob in self.setting.question.knobs.values()]
        knobs = box("gl-grid", *map(on_screen, self.controls.values(), forms))
        pages = {"Controls": w.VBox([knobs, self._call])} if self.controls else {}
        pages |= {"Look": self._looks.widget, "Export": self.bar.options}
        side = widgets.tabs(pages, self._fill_open_tab)
        view = [self._last_time.widget, self.screen.widget, self.runner.widget, self.bar.widget]
        self.children = widgets.styles(), box("gl-main", box("gl-view", *view, kind=w.VBox), side)
        self.add_class("gl").add_class("tex2jax_ignore")

    def _control_changed(self, key: str, change: Values) -> None:
        self._user_moved({key: change["new"]})

    def _renamed(self, change: Values) -> None:
        if kernel.in_callback():
            self._last_time.note(self.shown)
            self._update_stills()

    def _user_moved(self, changes: Values) -> None:
        with self.runner.lock:
            if self._placing or not self.comm:
                return
        try:
            self._go(lambda: self.setting.at(changes))
        except (ValueError, TypeError) as error:
            with self.runner.lock:
                self._place_controls()
                self.runner.say(reason(error), error=True)

    def _go(self, moved: Callable[[], Setting]) -> None:
        """The one rule: the latest request wins."""
        by_hand = kernel.in_callback()
        with self.runner.lock:
            before = self.setting
            setting = moved()
            if setting is before:
                return
            self.setting = setting
            changed = {k for k, v in before.values.items() if not setting.is_at({k: v})}
            self._moved |= changed
            self._place_controls()
            self._update_stills()  # which puts off an update that would slow this chart down
            sliding = by_hand and any(isinstance(setting.knob(k), Slider | Span) for k in changed)
            draw = partial(self.screen.draw, setting, sliding)

            def show(picture: bytes) -> None:
                if by_hand:
                    self._last_time.note(setting)
                self._show(setting, picture)

            job = self.runner.start(draw, show)
        self.runner.wait(job)
        if not by_hand:
            self._update_stills(at_once=True)

    def _go_back(self) -> None:
        self.setting = self.shown
        self._place_controls()
        self.screen.mark_stale(False)

    def _update_stills(self, at_once: bool = False) -> None:
        for holder in self._holders:
            holder._update_soon(at_once)

    def _place_controls(self) -> None:
        self._placing = True
        try:
            for key, control in self.controls.items():
                knob = self.setting.knob(key)
                widgets.place(control, knob, self.setting.values[key])
                if knob.relabel:
                    control.description = knob.relabel(self.setting.values)
                control.disabled = not knob.used(self.setting.values)
            self._looks.show(self.setting.look)
        finally:
            self._placing = False

    def _show(self, setting: Setting, picture: bytes) -> None:
        self.shown = setting
        self.screen.show(setting, picture)
        self.bar.forget_error()
        self._call.value = "" if (call := self.call) == ".set()" else f"<code>{escape(call)}</code>"
        self._fill_open_tab()
        self._update_stills()

    def _fill_open_tab(self) -> None:
        """The others wait until they are opened, since any work here slows a drag."""
        if self._looks.widget.layout.display != "none":
            self._looks.suggest(self.shown.view().chart)
        if self.bar.options.layout.display != "none":
            self.bar.follow(self.shown)

    def _said(self, text: str, error: bool) -> None:
        self._looks.complain(text if error else "")
        if error:
            self.screen.mark_stale(self.shown is not self.setting)


def explore(function: Callable[..., object], /, **knobs: object) -> Explorer:
    """Put controls on a function that returns a Chart.

    Parameters
    ----------
    function : function
        It returns a Chart, or a Chart and the text to show under it.
    **knobs
        A control for each argument of the function, which starts at that argument's default. (low,
        high), (low, high, step) or a range gives a slider. A list or a dict gives a menu, and True
        or False a tick box. An ipywidgets control is used as it is.

    Returns
    -------
    Explorer
        The live chart. End a cell with it to show it.

    Examples
    --------
    >>> from gamelib import explorers, plots
    >>> import pandas as pd
    >>> def powers(k=2):
    ...     return plots.Chart(plots.lines, pd.Series(range(9)) ** k), f"The top is {8**k}."
    >>> explorers.explore(powers, k=(1, 5)).set(k=3).readout
    'The top is 512.'
    """
    name = getattr(function, "__name__", "")
    name = name.replace("_", " ").strip() if name.isidentifier() else "chart"
    return Explorer(name, function, knobs)


def publish(chart: Chart, name: str = "chart") -> Explorer:
    """Put the export bar under any Chart.

    Parameters
    ----------
    chart : Chart
        The chart.
    name : str
        What its files are called.

    Returns
    -------
    Explorer
        An explorer with no knobs.
    """
    if not isinstance(chart, Chart):
        raise TypeError(f"chart must be a Chart, not {check.shown(chart)}")
    return Explorer(name, lambda: chart, {})


def side_by_side(*explorers: Explorer) -> w.Box:
    """Put explorers in a row, which wraps in a narrow window.

    Parameters
    ----------
    *explorers : Explorer
        One explorer or more.

    Returns
    -------
    ipywidgets.Box
        The row. End a cell with it to show it.
    """
    if not explorers or not all(isinstance(explorer, Explorer) for explorer in explorers):
        raise TypeError(f"explorers must be one explorer or more, not {check.shown(explorers)}")
    row = WithStill(explorers).add_class("gl-pair")
    for explorer in explorers:
        explorer._holders.append(row)
    kernel.note_made(row)
    return row
