"""Knobs, as plain data. `explorers.explore` makes them from interact's shorthand."""

import ast
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

import numpy as np

from explorable.basics import checks as check

Values = Mapping[str, Any]
UNSET = object()
MAX_CHOICES = 1_000


def same(one: object, other: object) -> bool:
    """Equality that is never an array, and never takes True for 1."""
    with suppress(TypeError, ValueError):
        alike = one is other or one == other
        return bool(alike) and isinstance(one, bool) == isinstance(other, bool)
    return False


def _plain(value: object) -> object:
    """NumPy's numbers and text as Python's. Its dates stay, as some would become integers."""
    return value.item() if isinstance(value, np.generic) and value.dtype.kind not in "mM" else value


def _within(name: str, value: Any, low: Any, high: Any) -> float:
    if check.is_number(value) and low <= value <= high:
        return float(value)
    raise ValueError(f"{name} must be a number from {low:g} to {high:g}, not {check.shown(value)}")


@dataclass(frozen=True, kw_only=True)
class Knob:
    """A box to type in, and what all knobs share.

    `used` says, from all the values, whether this knob counts just now. Readers are offered the
    `main` ones by default, each as its `kind` of control. `form` is a format for its values.
    """

    label: str = ""
    relabel: Callable[[Values], str] | None = None  # from those values that readers cannot change
    value: Any = UNSET
    used: Callable[[Values], bool] = lambda values: True
    main: bool = False
    kind: str = "entry"
    form: str = ""
    choices: Sequence[object] = ()
    widget: str = ""  # the id of a user's own control, which other explorers may have too

    def stops(self) -> Sequence[Any]:
        """Every value that it offers. Empty if there is no listing them."""
        return self.choices

    @property
    def count(self) -> int:
        return len(self.choices)

    def stop(self, i: int) -> Any:
        return self.choices[i]

    def opening(self) -> object:
        """Where it starts, if neither it nor the function says."""
        return self.stops()[0]

    def read(self, name: str, value: Any) -> Any:
        """The value if the knob can take it. Widgets would clamp it without a word."""
        if isinstance(self.value, str) and not isinstance(value, str):
            raise TypeError(f"{name} must be text, not {check.shown(value)}")
        if type(self.value) is int:
            return check.whole(name, value, -(2**53))
        if isinstance(self.value, float) and not check.is_number(value):
            raise TypeError(f"{name} must be a number, not {check.shown(value)}")
        return _within(name, value, self.choices[0], self.choices[-1]) if self.choices else value

    def words(self, value: Any) -> str:
        """A value as readers see it."""
        with suppress(ValueError):  # a widget's format may be one that Python lacks
            if self.form:
                return format(value, self.form)
        return f"{value:.12g}" if isinstance(value, float) else str(value)

    def code(self, value: object) -> str:
        """A value as `.set` takes it."""
        return repr(value)

    def among(self, values: Values) -> "Knob":
        """This knob, with the range that the others leave it."""
        return self


@dataclass(frozen=True)
class Slider(Knob):
    """`top` lowers its high end, from all the values."""

    low: float
    high: float
    step: float = 1
    top: Callable[[Values], float] | None = None
    kind: str = field(default="slider", kw_only=True)

    @property
    def whole(self) -> bool:
        return all(isinstance(number, int) for number in (self.low, self.high, self.step))

    @property
    def count(self) -> int:
        return math.floor((self.high - self.low) / self.step + 1e-9) + 1

    def rounded(self, value: float) -> float:
        """Three steps of 0.1 come to 0.30000000000000004."""
        return round(value, max(10, 7 - math.floor(math.log10(self.step)))) + 0  # and never -0.0

    def stop(self, i: int) -> float:
        return self.rounded(self.low + i * self.step)

    def stops(self) -> Sequence[float]:
        check.whole(f"the number of stops of {self.label}", self.count, 1, 10**6)
        return [self.stop(i) for i in range(self.count)]

    def opening(self) -> float:
        return self.stop((self.count - 1) // 2)

    def read(self, name: str, value: Any) -> float:
        if self.whole:
            return check.whole(name, value, int(self.low), int(self.high))
        if check.is_number(value) and self._is_a_stop(value):
            value = self.rounded(float(value))
        return _within(name, value, self.low, self.high)

    def _is_a_stop(self, value: float) -> bool:
        return abs(((float(value) - self.low) / self.step + 0.5) % 1 - 0.5) < 1e-9

    def words(self, value: float) -> str:
        if not self._is_a_stop(value):  # so the format may have too few places for it
            return f"{100 * value:g}%" if self.form.endswith("%") else f"{value:.12g}"
        if not self.form:
            for places in range(7):
                if all(round(v, places) == self.rounded(v) for v in (self.step, value)):
                    return f"{value:.{places}f}"
        return super().words(value)

    def among(self, values: Values) -> "Slider":
        if self.top is None or not self.used(values):
            return self
        return replace(self, high=max(self.low, min(self.high, self.top(values))))


@dataclass(frozen=True)
class Span(Knob):
    """Two handles on one slider."""

    slider: Slider

    def read(self, name: str, value: object) -> tuple[float, float]:
        if not (isinstance(value, Iterable) and len(ends := list(value)) == 2):
            raise ValueError(f"{name} must be a pair (low, high), not {check.shown(value)}")
        low, high = (self.slider.read(name, end) for end in ends)
        if low > high:
            raise ValueError(f"{name} must have its low end first, unlike {check.shown(value)}")
        return low, high

    def words(self, value: tuple[float, float]) -> str:
        return " to ".join(map(self.slider.words, value))


@dataclass(frozen=True)
class Menu(Knob):
    """It shows `labels`, and the function gets one of the `choices`. Either may be set."""

    labels: Sequence[str]
    kind: str = field(default="menu", kw_only=True)

    def read(self, name: str, value: object) -> object:
        for names in self.choices, self.labels:
            for known, choice in zip(names, self.choices, strict=True):
                if same(known, _plain(value)):
                    return choice
        choices = ", ".join(map(self.code, self.choices[:40]))
        raise ValueError(f"{name} must be one of [{choices}], not {check.shown(value)}")

    def index(self, value: object) -> int:
        return next(i for i, choice in enumerate(self.choices) if same(choice, value))

    def words(self, value: object) -> str:
        return self.labels[self.index(value)]

    def code(self, value: object) -> str:
        with suppress(ValueError, SyntaxError):
            return repr(ast.literal_eval(repr(value)))
        return repr(self.words(value))


@dataclass(frozen=True, kw_only=True)
class Tick(Knob):
    kind: str = "tick"
    choices: Sequence[object] = (False, True)

    def read(self, name: str, value: object) -> bool:
        if isinstance(value, bool | np.bool_ | int) and value in (0, 1):
            return bool(value)
        raise TypeError(f"{name} must be True or False, not {check.shown(value)}")


def menu(given: Iterable[object], **options: Any) -> Menu:
    """From a list of choices, a list of (label, choice), or a dict."""
    if isinstance(given, Mapping):
        given = [(str(label), choice) for label, choice in given.items()]
    items = [_plain(item) for item in islice(given, MAX_CHOICES + 1)]
    check.whole("the number of choices in a menu", len(items), 1, MAX_CHOICES)
    found: dict[str, object] = {}
    for item in items:
        if isinstance(item, tuple) and len(item) == 2 and isinstance(item[0], str):
            label, choice = item
        else:
            label = str(getattr(item, "__name__", item))
            choice = item
        twin = next((other for other in found if same(found[other], choice)), None)
        if twin is None:
            found[check.unused_name(label, found)] = choice
        elif twin != label:
            raise ValueError(
                f"{twin!r} and {label!r} on a menu both give {check.shown(choice)}: drop one, or "
                "offer the names and look the value up in your function"
            )
    return Menu(list(found), choices=list(found.values()), **options)


def _slider(name: str, numbers: tuple) -> Slider:
    usage = "(low, high) or (low, high, step) for a slider, or a list for a menu"
    finite = all(check.is_number(number) and math.isfinite(number) for number in numbers)
    if len(numbers) not in (2, 3) or not finite:
        raise TypeError(f"{name} must be {usage}, not {check.shown(numbers)}")
    whole = all(isinstance(number, int | np.integer) for number in numbers)
    low, high, *step = map(int if whole else float, numbers)
    if low > high or (step and step[0] <= 0):
        raise ValueError(f"{name} must run upwards, by a step above 0, unlike {numbers}")
    fine = 1 if whole else 10.0 ** math.floor(math.log10(((high - low) or 1) / 20))
    slider = Slider(low, high, step[0] if step else fine, main=True)
    if slider.count == 1 and low < high:
        raise ValueError(f"{name} must be {usage}: the step of {numbers} leaves it one stop")
    return slider


def from_shorthand(name: str, given: object) -> Knob:
    given = _plain(given)
    if isinstance(given, bool):
        return Tick(value=given, main=True)
    if isinstance(given, str) or check.is_number(given):
        return Knob(value=given)
    if isinstance(given, range) and given:
        return _slider(name, (*sorted((given[0], given[-1])), abs(given.step)))
    if isinstance(given, tuple):
        return _slider(name, given)
    if isinstance(given, Iterable):
        return menu(given, main=True)
    raise TypeError(
        f"{name} must be (low, high), (low, high, step), a range, a list or dict of choices, True, "
        f"False or a widget, not {check.shown(given)}"
    )
