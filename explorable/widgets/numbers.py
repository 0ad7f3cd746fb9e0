"""What stands on screen for a control of numbers, so that the browser never changes a value.

A browser's slider moves any value to its nearest stop, and reports that as the user's doing. Its
number box drops a decimal point, and moves a number into range. So the control itself only holds
the value. In its place stand a twin of its slider, which is given nothing but stops, and boxes of
plain text, which we read here.
"""

import math
from functools import partial
from html import escape
from typing import Any

import ipywidgets as w
import numpy as np

from explorable.widgets.controls import box, text

_SLIDERS = w.IntSlider, w.FloatSlider, w.FloatLogSlider, w.IntRangeSlider, w.FloatRangeSlider
_BOXES = w.IntText, w.FloatText, w.BoundedIntText, w.BoundedFloatText


def on_screen(control: w.Widget, form: str) -> w.Widget:
    """Where the format shows values as percentages, they are typed as percentages."""
    if not isinstance(control, _SLIDERS + _BOXES):
        return control
    return _Numbers(control, "%" if form.endswith("%") else "").widget


def _ends(control: w.Widget) -> list[Any]:
    return list(control.value) if isinstance(control.value, tuple) else [control.value]


def _put(control: w.Widget, ends: list[Any]) -> None:
    control.value = tuple(sorted(ends)) if ends[1:] else ends[0]


def _value_at(control: w.Widget, place: Any) -> Any:
    """The min, max and step of a logarithmic slider are powers."""
    return control.base**place if isinstance(control, w.FloatLogSlider) else place


def _steps(slider: w.Widget, value: Any) -> np.ndarray:
    """How far a value is from the slider's low end."""
    place = math.log(value, slider.base) if isinstance(slider, w.FloatLogSlider) else value
    return (np.atleast_1d(place) - slider.min) / (slider.step or 0.1)


def _apart(slider: w.Widget, one: Any, other: Any) -> np.ndarray:
    """For each handle. The browser sends 0.3 back as 0.30000000000000004, which is no move."""
    return abs(_steps(slider, one) - _steps(slider, other)) > 1e-9


class _Numbers:
    def __init__(self, control: w.Widget, unit: str) -> None:
        self._control = control
        self._unit = unit
        self._scale = 100 if unit else 1
        self._boxes = [text("") for _ in _ends(control)]
        self._refusal = w.HTML().add_class("gl-refusal")
        kind = next((kind for kind in _SLIDERS if isinstance(control, kind)), None)
        self._copied = {"description", "disabled"}
        if kind:
            self._copied = set(kind.class_trait_names(sync=True)) - {"value", "readout"}
        self._twin = kind and kind(readout=False, **self._traits())
        self.widget = box("gl-number", self._refusal, *filter(None, [self._twin]), *self._boxes)
        if kind:
            self.widget.add_class("gl-slider")
        if unit:
            self.widget.add_class("gl-percent")
        self._follow()
        control.observe(self._follow, ["value", *self._copied])
        for i, typed_in in enumerate(self._boxes):
            typed_in.observe(partial(self._typed, i), "value")
        if self._twin:
            self._twin.observe(self._dragged, "value")

    def _traits(self) -> dict[str, Any]:
        return {name: getattr(self._control, name) for name in self._copied}

    def _written(self, value: float) -> str:
        return f"{value * self._scale:z.12g}"

    def _follow(self, change: object = None) -> None:
        control, twin = self._control, self._twin
        self._is_following = True
        labelled = twin or self._boxes[0]
        with labelled.hold_sync():
            with labelled.hold_trait_notifications():
                for name, value in self._traits().items():
                    setattr(labelled, name, value)
            if twin and _apart(twin, twin.value, control.value).any():
                stops = twin.min + _steps(twin, control.value).round() * (twin.step or 0.1)
                _put(twin, _value_at(twin, stops).tolist())
        for typed_in, end in zip(self._boxes, _ends(control), strict=True):
            typed_in.value = self._written(end)
            typed_in.disabled = control.disabled
        self._refusal.value = ""
        self._is_following = False

    def _dragged(self, change: Any) -> None:
        if self._is_following:
            return
        has_moved = _apart(self._twin, change.old, change.new)
        _put(self._control, np.where(has_moved, change.new, self._control.value).tolist())

    def _typed(self, i: int, change: Any) -> None:
        if self._is_following:
            return
        control = self._control
        ends = _ends(control)
        is_whole = isinstance(ends[i], int)
        low = _value_at(control, getattr(control, "min", -math.inf))
        high = _value_at(control, getattr(control, "max", math.inf))
        try:
            typed = float(change.new.strip().removesuffix(self._unit))
        except ValueError:
            typed = math.nan
        ends[i] = float(f"{typed / self._scale:.15g}")
        if math.isfinite(typed) and low <= ends[i] <= high and not (is_whole and ends[i] % 1):
            _put(control, ends)
            self._follow()
            return
        wanted = "a whole number" if is_whole else "a number"
        if high < math.inf:
            wanted += f" from {self._written(low)}{self._unit} to {self._written(high)}{self._unit}"
        self._follow()
        words = f"\u201c{change.new}\u201d cannot be used. Type {wanted}."
        self._refusal.value = f'<span class="gl-error" role="alert">{escape(words)}</span>'
