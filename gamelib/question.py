"""An explorer is a function from knobs to a Chart. This is that, with no widget and no thread.

The notebook's panel, the GIF and the HTML file each show Settings of one Question.
"""

import inspect
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from gamelib import _checks as check
from gamelib._blame import blame
from gamelib.knobs import UNSET, Knob, Slider, Values, from_shorthand, same
from gamelib.plots import sizes
from gamelib.plots.chart import LOOK, Chart
from gamelib.plots.theme import check_theme


class View(NamedTuple):
    """A chart and the lines of plain text under it, of which the first is the headline."""

    chart: Chart
    readout: Sequence[str] = ()


def reason(error: BaseException) -> str:
    """An error as one line for the screen."""
    plain = isinstance(error, ValueError | TypeError | OSError)
    text = getattr(error, "strerror", None) or str(error)
    text = text if plain else f"{type(error).__name__}: {text}"
    return "; ".join([text, *getattr(error, "__notes__", [])])


class Question:
    """Each knob starts at the function's default. Its charts keep today's `plots.use`."""

    in_play = False  # a game in progress has no other settings to show

    def __init__(
        self, function: Callable[..., Any], knobs: Mapping[str, Any] | None = None
    ) -> None:
        if not callable(function):
            raise TypeError(
                f"function must return a Chart when called, not be {check.shown(function)}"
            )
        self.function, self._defaults = function, sizes.defaults()
        signature = inspect.signature(function)
        try:
            signature.bind(**dict.fromkeys(knobs or {}))
        except TypeError as error:
            raise TypeError(
                f"the knobs must match the function's arguments {signature}: {error}"
            ) from None
        self.knobs: dict[str, Knob] = {}
        for name, given in (knobs or {}).items():
            knob = given if isinstance(given, Knob) else from_shorthand(name, given)
            value = getattr(signature.parameters.get(name), "default", inspect.Parameter.empty)
            if value is inspect.Parameter.empty or (given is knob and knob.value is not UNSET):
                value = knob.opening() if knob.value is UNSET else knob.value
            value = knob.read(f"the default of {name}", value)
            self.knobs[name] = replace(
                knob, value=value, label=knob.label or name.replace("_", " ")
            )

    def start(self) -> "Setting":
        values = self.fitted({name: knob.value for name, knob in self.knobs.items()})
        return Setting(self, values, {})

    def fitted(self, values: Values) -> dict[str, Any]:
        """The values, each lowered to the top that the others leave it."""
        values = dict(values)
        for name, knob in [*self.knobs.items()] * 2:  # a top may depend on a later knob
            if isinstance(knob, Slider):
                values[name] = min(values[name], knob.among(values).high)
        return values

    def answer(self, values: Values) -> View:
        for name, most in self.fitted(values).items():
            if isinstance(self.knobs[name], Slider) and values[name] > most:
                raise ValueError(
                    f"{name} must be at most {most} as the other controls stand, not {values[name]}"
                )
        try:
            with sizes.using(self._defaults):
                result = self.function(**values)
        except Exception as error:
            blame(error, self.function)
            raise
        chart, readout = result if isinstance(result, tuple) and len(result) == 2 else (result, ())
        if not isinstance(chart, Chart):
            wanted = "the function must return a plots.Chart, or a Chart and its readout"
            raise blame(TypeError(f"{wanted}, not a {type(chart).__name__}"), self.function)
        lines = (
            readout if isinstance(readout, list | tuple) else [] if readout is None else [readout]
        )
        return View(chart, [part for line in lines for part in str(line).splitlines()])


class _Once:
    """One call's result or error, shared by all who ask. An interrupted call does not count."""

    def __init__(self) -> None:
        self._lock, self._result = threading.Lock(), UNSET

    def __call__(self, work: Callable[[], View]) -> View:
        with self._lock:
            if self._result is UNSET:
                try:
                    self._result = work()
                except Exception as error:
                    self._result = error
        if isinstance(self._result, Exception):
            raise self._result
        return self._result


@dataclass(frozen=True, eq=False)
class Setting:
    """Where the knobs stand, and the title, subtitle, alt, theme and size to put on the chart."""

    question: Question
    values: Values
    look: Values
    _answer: _Once = field(default_factory=_Once)
    _dressed: _Once = field(default_factory=_Once)

    def knob(self, name: str) -> Knob:
        return self.question.knobs[name].among(self.values)

    def plain(self) -> View:
        """What the function gives."""
        return self._answer(lambda: self.question.answer(self.values))

    def view(self) -> View:
        return self._dressed(
            lambda: View(self.plain().chart.replace(**self.look), self.plain().readout)
        )

    def afresh(self) -> "Setting":
        return Setting(self.question, self.values, self.look)

    def at(self, changes: Values) -> "Setting":
        """With these knobs moved or this look changed. Knobs that they leave no room for follow."""
        knobs = self.question.knobs
        for name in changes:
            check.choice("a control", name, dict.fromkeys([*knobs, *LOOK]))
        moved = {name: knobs[name].read(name, changes[name]) for name in knobs if name in changes}
        values = self.question.fitted({**self.values, **moved}) | moved
        still = all(same(values[name], self.values[name]) for name in knobs)
        setting = self if still else Setting(self.question, values, self.look)
        return setting.looking({name: changes[name] for name in changes if name not in knobs})

    def looking(self, changes: Values) -> "Setting":
        """With this look. None, or empty text, leaves that part as the chart has it."""
        for name, read in ("theme", check_theme), ("size", sizes.check_size):
            if changes.get(name):
                read(changes[name])
        look = {name: value for name, value in {**self.look, **changes}.items() if value}
        return (
            self if look == self.look else Setting(self.question, self.values, look, self._answer)
        )

    def call(self, also: Iterable[str] = ()) -> str:
        """The call that brings an explorer here: its main knobs, and all that have moved."""
        shown = [
            (name, knob.code(self.values[name]))
            for name, knob in self.question.knobs.items()
            if knob.main or name in also or not same(self.values[name], knob.value)
        ]
        shown += [
            (k, f"plots.{v!r}" if k == "theme" and not isinstance(v, str) else repr(v))
            for k, v in self.look.items()
        ]
        words = [f"{k}={code}" if k.isidentifier() else f"**{{{k!r}: {code}}}" for k, code in shown]
        return f".set({', '.join(words)})"
