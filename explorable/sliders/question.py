"""An explorer is a function from knobs to a Chart. This is that, with no widget and no thread.

The notebook's panel, the GIF and the readers' page each show Settings of one Question.
"""

import inspect
import threading
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from explorable.basics import checks as check
from explorable.basics.host import is_ours
from explorable.basics.memory import cells_run
from explorable.basics.tracebacks import blame
from explorable.charts import look
from explorable.charts.chart import Chart, words
from explorable.charts.fonts import drawable
from explorable.charts.theme import check_themes
from explorable.sliders.knobs import UNSET, Knob, Slider, Values, from_shorthand, same

Result = TypeVar("Result")
Sliders = Iterable[str] | Mapping[str, Iterable[object] | None] | None  # the knobs for readers


class View(NamedTuple):
    """A chart and the lines of plain text under it, of which the first is the headline.

    An `App` adds the `state` that they show.
    """

    chart: Chart
    readout: Sequence[str] = ()
    state: Any = None


class App(NamedTuple):
    """A script that readers get in place of a chart, with a `lookup` that holds its data.

    `opening` is what they see where scripts are forbidden. Both take the knobs' values.
    """

    title: str
    scripts: Sequence[Path]
    styles: Sequence[Path]
    lookup: Callable[[Values], dict]
    opening: Callable[[Values], View]


def reason(error: BaseException) -> str:
    """An error as one line for the screen."""
    text = getattr(error, "strerror", None) or str(error)
    text = text.removesuffix(getattr(type(error), "advice", ""))  # on a call, not on a control
    if not isinstance(error, ValueError | TypeError | OSError):
        text = f"{type(error).__name__}: {text}"
    return "; ".join([text, *getattr(error, "__notes__", [])])


class Question:
    """Each knob starts at the function's default. Its charts keep today's `plots.use`."""

    app: App | None = None
    usual_theme: look.Themed | None = None  # for charts that were given none
    for_readers: Mapping[str, Iterable[object] | None] | None = None

    def __init__(self, function: Callable[..., object], knobs: Values) -> None:
        if not callable(function):
            raise TypeError(
                f"an explorer needs a function that returns a Chart, not {check.shown(function)}"
            )
        self.function = function
        self.defaults = look.defaults()
        signature = inspect.signature(function)
        try:
            signature.bind(**knobs)
        except TypeError as error:
            raise TypeError(
                f"the knobs must match the function's arguments {signature}: {error}"
            ) from None
        self.knobs: dict[str, Knob] = {}
        for name, given in knobs.items():
            knob = given if isinstance(given, Knob) else from_shorthand(name, given)
            value = getattr(signature.parameters.get(name), "default", inspect.Parameter.empty)
            if value is inspect.Parameter.empty or (given is knob and knob.value is not UNSET):
                value = knob.opening() if knob.value is UNSET else knob.value
            value = knob.read(f"the default of {name}", value)
            self.knobs[name] = replace(
                knob, value=value, label=knob.label or name.replace("_", " ")
            )
        # What `.set` calls each part of the look. A knob of the same name comes first.
        self.look_keys = {part: f"chart_{part}" if part in knobs else part for part in look.LOOK}

    def dressed(self, view: View, parts: Values) -> View:
        """The view, with these parts of a look on its chart."""
        if isinstance(view.chart.theme, look.Unchosen) and self.usual_theme:
            parts = {"theme": self.usual_theme, **parts}
        if self.app and "title" in parts:  # its picture only stands in, and must not stop it
            parts = {**parts, "title": drawable(parts["title"])}
        return view._replace(chart=view.chart.replace(**parts))

    def start(self) -> "Setting":
        return Setting(self, {name: knob.value for name, knob in self.knobs.items()}, {})

    def fitted(self, values: Values) -> Values:
        """The values, each lowered to the top that the others leave it."""
        values = dict(values)
        for _ in range(2):  # a top may depend on a later knob
            for name, knob in self.knobs.items():
                if isinstance(knob, Slider):
                    values[name] = min(values[name], knob.among(values).high)
        return values

    def answer(self, values: Values) -> View:
        for name, most in self.fitted(values).items():
            if isinstance(self.knobs[name], Slider) and values[name] > most:
                raise ValueError(
                    f"{name} must be at most {most}, not {values[name]}: "
                    "the other controls leave no room for more"
                )
        try:
            with look.using(self.defaults):
                result = self.function(**values)
        except Exception as error:
            blame(error, self.function)
            raise
        if isinstance(result, View):
            return result
        chart, readout = (
            result if isinstance(result, tuple) and len(result) == 2 else (result, None)
        )
        if not isinstance(chart, Chart):
            wanted = "the function must return a plots.Chart, or a Chart and its readout"
            raise blame(TypeError(f"{wanted}, not a {type(chart).__name__}"), self.function)
        if not isinstance(readout, list | tuple):
            readout = [] if readout is None else [readout]
        return View(chart, "\n".join(map(str, readout)).splitlines())


class Once(Generic[Result]):
    """One call's result or error, shared by all who ask. An interrupted call does not count."""

    def __init__(self, work: Callable[[], Result]) -> None:
        self._work = work
        self._lock = threading.Lock()
        self._result: Result | Exception | None = None

    def __call__(self) -> Result:
        with self._lock:
            if self._result is None:
                try:
                    self._result = self._work()
                except Exception as error:
                    self._result = error
        if isinstance(self._result, Exception):
            raise self._result
        return self._result


class Setting:
    """Where the knobs stand, and the look to put on the chart.

    `answer()` is what the function gives there, and `view()` is that in this look.
    """

    def __init__(
        self,
        question: Question,
        values: Values,
        look: Values,
        answer: Callable[[], View] | None = None,
    ) -> None:
        self.question = question
        self.values = values
        self.look = look
        self.cells = cells_run()
        self.answer = answer = answer or Once(lambda: question.answer(values))
        self.view = Once(lambda: question.dressed(answer(), look))

    def chart(self) -> Chart:
        """The chart, once any plot of ours has checked its table."""
        chart = self.view().chart
        if is_ours(chart.plot):
            words(chart)
        return chart

    def afresh(self) -> "Setting":
        """The same, but it calls the function again."""
        return Setting(self.question, self.values, self.look)

    def knob(self, name: str) -> Knob:
        return self.question.knobs[name].among(self.values)

    def is_at(self, values: Values) -> bool:
        return all(same(values[name], self.values[name]) for name in values)

    def at(self, changes: Values) -> "Setting":
        """With these knobs moved or this look changed. Knobs that they leave no room for follow.

        None, or empty text, leaves a part of the look as the chart has it.
        """
        knobs, keys = self.question.knobs, self.question.look_keys
        for name in changes:
            check.choice("a control", name, [*knobs, *keys.values()])
        moved = {name: knobs[name].read(name, changes[name]) for name in knobs if name in changes}
        values = {**self.question.fitted({**self.values, **moved}), **moved}
        parts = {part: changes.get(key, self.look.get(part)) for part, key in keys.items()}
        parts = {part: value for part, value in {**self.look, **parts}.items() if value}
        check_themes(parts.get("theme", "light"))
        look.check_size(parts.get("size", "blog"))
        if not self.is_at(values) or self.cells != cells_run():  # which may have changed a global
            return Setting(self.question, values, parts)
        return (
            self if parts == self.look else Setting(self.question, self.values, parts, self.answer)
        )

    def codes(self) -> dict[str, str]:
        """Each knob's value and each part of the look, as code for `.set`."""
        codes = {name: knob.code(self.values[name]) for name, knob in self.question.knobs.items()}
        for part, value in self.look.items():
            code = look.theme_code(value) if part == "theme" else repr(value)
            codes[self.question.look_keys[part]] = code
        return codes

    def call(self, also: Collection[str] = ()) -> str:
        """The call that brings an explorer here: its main knobs, and all that have moved."""
        codes = self.codes()
        for name, knob in self.question.knobs.items():
            if not knob.main and name not in also and same(self.values[name], knob.value):
                del codes[name]
        parts = (f"{k}={v}" if k.isidentifier() else f"**{{{k!r}: {v}}}" for k, v in codes.items())
        return f".set({', '.join(parts)})"
