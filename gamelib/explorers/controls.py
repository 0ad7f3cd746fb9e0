"""A widget for each knob, laid out by style.css."""

from collections.abc import Callable, Hashable
from typing import Any

import ipywidgets as w

from gamelib.knobs import Knob, Menu, Slider, Span, Tick, menu, same


def box(css: str, *children: w.Widget, kind: type[w.Box] = w.Box) -> Any:
    return kind(children).add_class(css)


def button(label: str, action: Callable[[], object], **options: Any) -> w.Button:
    made = w.Button(description=label, **options)
    made.on_click(lambda _: action())
    return made


def text(label: str, value: str = "") -> w.Text:
    return w.Text(value, description=label, continuous_update=False)


def tick(label: str, value: bool = False) -> w.Checkbox:
    return w.Checkbox(value, description=label, indent=False)


def is_slider(control: w.Widget) -> bool:
    return isinstance(control, w.IntSlider | w.FloatSlider)


def knob_of(widget: w.Widget) -> Knob:
    """What a user's own widget allows. It stays the control."""
    about = {"label": getattr(widget, "description", ""), "value": widget.value}
    if isinstance(widget, w.IntRangeSlider | w.FloatRangeSlider):
        return Span(Slider(widget.min, widget.max, widget.step), **about)
    if is_slider(widget) or isinstance(widget, w.BoundedIntText | w.BoundedFloatText):
        return Slider(widget.min, widget.max, widget.step or 0.1, main=True, **about)
    if isinstance(getattr(widget, "index", None), int):
        return menu(widget.options, main=True, **about)
    return Tick(main=True, **about) if isinstance(widget.value, bool) else Knob(**about)


def widget_for(knob: Knob) -> w.Widget:
    about: dict[str, Any] = {"description": knob.label, "value": knob.value}
    if isinstance(knob, Slider | Span):
        slider = knob.slider if isinstance(knob, Span) else knob
        about |= {"min": slider.low, "max": slider.high, "step": slider.step}
        if isinstance(knob, Span):
            return (w.IntRangeSlider if slider.whole else w.FloatRangeSlider)(**about)
        return (w.IntSlider if slider.whole else w.FloatSlider)(**about)
    if isinstance(knob, Menu):  # a widget cannot compare choices such as tables, so it gets labels
        plain = all(isinstance(choice, Hashable) for choice in knob.stops())
        index = list(knob.options).index(knob.words(knob.value))
        options = list(knob.options.items() if plain else knob.options)
        return w.Dropdown(options=options, index=index, description=knob.label)
    if isinstance(knob, Tick):
        return tick(knob.label, knob.value)
    if isinstance(knob.value, str):
        return text(knob.label, knob.value)
    return (w.IntText if isinstance(knob.value, int) else w.FloatText)(**about)


def with_number(control: w.Widget) -> w.Widget:
    """A slider with boxes to type in. Its own readout ignores a number that lacks an Enter."""
    two = isinstance(control, w.IntRangeSlider | w.FloatRangeSlider)
    if not (two or is_slider(control)):
        return control
    kind = w.BoundedIntText if isinstance(control.min, int) else w.BoundedFloatText
    limits = {"min": control.min, "max": control.max, "step": control.step}
    numbers = [kind(tooltip=control.description, **limits) for _ in range(1 + two)]
    control.readout = False

    def typed(_: object) -> None:
        ends = sorted(number.value for number in numbers)
        control.value = tuple(ends) if two else ends[0]

    def follow(_: object = None) -> None:
        for number, value in zip(numbers, control.value if two else [control.value], strict=True):
            number.unobserve(typed, "value")
            with number.hold_sync():
                number.max, number.value = control.max, round(value, 10)
                number.disabled = control.disabled
            number.observe(typed, "value")

    for number in numbers:
        number.observe(typed, "value")
    follow()
    control.observe(follow, ["value", "max", "disabled"])
    return box("gl-slider", control, *numbers)


def place(control: w.Widget, knob: Knob, value: Any) -> None:
    """Put a control where its knob stands."""
    with control.hold_sync():
        if isinstance(knob, Slider) and knob.top:
            control.max = max(knob.high, value)
        if isinstance(knob, Menu):
            control.index = list(knob.options).index(knob.words(value))
        elif not same(knob.read("", control.value), value):
            control.value = value
