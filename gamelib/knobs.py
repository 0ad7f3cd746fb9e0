"""Knobs, as plain data. `explorers.explore` makes them from interact's shorthand."""

import ast
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np

from gamelib import _checks as check

Values = Mapping[str, Any]
UNSET: Any = object()
MAX_CHOICES = 1_000


def same(one: Any, other: Any) -> bool:
    """Equality that is never an array, and never takes True for 1."""
    with suppress(TypeError, ValueError):
        alike = one is other or one == other
        return bool(alike) and isinstance(one, bool) == isinstance(other, bool)
    return False


@dataclass(frozen=True, kw_only=True)
class Knob:
    """A box to type in, and what all knobs share.

    `used` says, from all the values, whether this knob counts just now. Readers are offered the
    `main` ones by default.
    """

    label: str = ""
    value: Any = UNSET
    used: Callable[[Values], bool] = lambda values: True
    main: bool = False
    kind: ClassVar[str] = "entry"

    def opening(self) -> Any:
        return ""

    def read(self, name: str, value: Any) -> Any:
        """The value if the knob can take it. Widgets would clamp it without a word."""
        if isinstance(self.value, str) and not isinstance(value, str):
            raise TypeError(f"{name} must be text, not {check.shown(value)}")
        if type(self.value) is int:
            return check.whole(name, value, -(2**53))
        if isinstance(self.value, float) and not check.is_number(value):
            raise TypeError(f"{name} must be a number, not {check.shown(value)}")
        return value

    def stops(self) -> Sequence[Any]:
        """Every value that it offers. Empty if there is no listing them."""
        return ()

    def words(self, value: Any) -> str:
        return str(value)

    def code(self, value: Any) -> str:
        return repr(value)

    def among(self, values: Values) -> "Knob":
        """This knob, with the range that the others leave it."""
        return self


@dataclass(frozen=True)
class Slider(Knob):
    """`top` lowers its high end, from all the values."""

    low: Any
    high: Any
    step: Any = 1
    top: Callable[[Values], Any] | None = None
    kind: ClassVar[str] = "slider"

    @property
    def whole(self) -> bool:
        return all(isinstance(number, int) for number in (self.low, self.high, self.step))

    @property
    def count(self) -> int:
        return math.floor((self.high - self.low) / self.step + 1e-9) + 1

    def stop(self, i: int) -> Any:
        return round(self.low + i * self.step, 10)

    def opening(self) -> Any:
        return self.stop((self.count - 1) // 2)

    def read(self, name: str, value: Any) -> Any:
        if self.whole:
            return check.whole(name, value, self.low, self.high)
        # The browser sends 0.3 back as 0.30000000000000004, even before a slider is touched.
        if check.is_number(value) and self.low <= round(float(value), 10) <= self.high:
            return round(float(value), 10) + 0.0
        raise ValueError(
            f"{name} must be a number from {self.low:g} to {self.high:g}, not {check.shown(value)}"
        )

    def stops(self) -> Sequence[Any]:
        check.whole(f"the number of stops of {self.label}", self.count, 1, 10**6)
        return [self.stop(i) for i in range(self.count)]

    def evenly(self, most: int) -> list[Any]:
        """At most so many stops, from end to end."""
        places = {round(i * (self.count - 1) / (most - 1)) for i in range(min(most, 10**4))}
        return [self.stop(i) for i in sorted(places)]

    def roundly(self, most: int) -> list[Any]:
        """About so many stops or fewer: the two ends, and round values between them."""
        strides = (size * 10**power for power in range(20) for size in (1, 2, 5))
        stride = next(stride for stride in strides if (self.count - 1) / stride < most)
        first = -round(self.low / self.step) % stride
        return [
            self.stop(i) for i in sorted({0, *range(first, self.count, stride), self.count - 1})
        ]

    def words(self, value: Any) -> str:
        places = next(
            p for p in range(11) if all(round(v, p) == round(v, 10) for v in (self.step, value))
        )
        return f"{value:.{min(places, 6)}f}"

    def among(self, values: Values) -> "Slider":
        if self.top is None or not self.used(values):
            return self
        return replace(self, high=max(self.low, min(self.high, self.top(values))))


@dataclass(frozen=True)
class Span(Knob):
    """Two handles on one slider."""

    slider: Slider
    kind: ClassVar[str] = "span"

    def read(self, name: str, value: Any) -> Any:
        if not (isinstance(value, Iterable) and len(ends := list(value)) == 2):
            raise ValueError(f"{name} must be a pair (low, high), not {check.shown(value)}")
        low, high = (self.slider.read(name, end) for end in ends)
        if low > high:
            raise ValueError(f"{name} must have its low end first, not be {check.shown(value)}")
        return low, high

    def words(self, value: Any) -> str:
        return " to ".join(map(self.slider.words, value))


@dataclass(frozen=True)
class Menu(Knob):
    """`options` maps what the menu shows to what the function gets. Either may be set."""

    options: Mapping[str, Any]
    kind: ClassVar[str] = "menu"

    def opening(self) -> Any:
        return self.stops()[0]

    def read(self, name: str, value: Any) -> Any:
        value = value.item() if isinstance(value, np.generic) else value
        found = [option for option in self.options.values() if same(option, value)]
        if found or (isinstance(value, str) and value in self.options):
            return found[0] if found else self.options[value]
        choices = ", ".join(map(self.code, self.stops()[:40]))
        raise ValueError(f"{name} must be one of [{choices}], not {check.shown(value)}")

    def stops(self) -> Sequence[Any]:
        return list(self.options.values())

    def words(self, value: Any) -> str:
        return next(label for label, option in self.options.items() if same(option, value))

    def code(self, value: Any) -> str:
        with suppress(ValueError, SyntaxError):
            return repr(ast.literal_eval(repr(value)))
        return repr(self.words(value))


@dataclass(frozen=True)
class Tick(Knob):
    kind: ClassVar[str] = "tick"

    def opening(self) -> Any:
        return False

    def read(self, name: str, value: Any) -> Any:
        if isinstance(value, bool | np.bool_ | int) and value in (0, 1):
            return bool(value)
        raise TypeError(f"{name} must be True or False, not {check.shown(value)}")

    def stops(self) -> Sequence[Any]:
        return False, True


def menu(choices: Iterable[Any], **options: Any) -> Menu:
    """From a list of choices, a list of (label, choice), or a dict."""
    pairs = choices.items() if isinstance(choices, Mapping) else choices
    labelled: dict[str, Any] = {}
    for item in pairs:
        item = item.item() if isinstance(item, np.generic) else item
        is_pair = isinstance(item, tuple) and len(item) == 2
        if not (is_pair and (isinstance(choices, Mapping) or isinstance(item[0], str))):
            item = getattr(item, "__name__", item), item
        labelled[check.unused_name(str(item[0]), labelled)] = item[1]
        check.whole("the number of choices in a menu", len(labelled), 1, MAX_CHOICES)
    check.whole("the number of choices in a menu", len(labelled), 1, MAX_CHOICES)
    return Menu(labelled, **options)


def _slider(name: str, numbers: Sequence[Any]) -> Slider:
    if len(numbers) not in (2, 3) or not all(
        check.is_number(n) and math.isfinite(n) for n in numbers
    ):
        raise TypeError(
            f"{name} must be (low, high) or (low, high, step) for a slider, or a list for a menu, "
            f"not {check.shown(numbers)}"
        )
    whole = all(isinstance(number, int | np.integer) for number in numbers)
    low, high, *step = map(int if whole else float, numbers)
    if low > high or (step and step[0] <= 0):
        raise ValueError(
            f"{name} must run upwards, by a step above 0, not be {check.shown(numbers)}"
        )
    fine = 10.0 ** math.floor(math.log10(((high - low) or 1) / 20))
    return Slider(low, high, step[0] if step else 1 if whole else fine, main=True)


def from_shorthand(name: str, given: Any) -> Knob:
    if isinstance(given, bool | np.bool_):
        return Tick(value=bool(given), main=True)
    if isinstance(given, str) or check.is_number(given):
        return Knob(value=given.item() if isinstance(given, np.generic) else given)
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
