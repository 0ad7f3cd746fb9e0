"""A widget for each knob, laid out by style.css."""

import json
from collections.abc import Callable, Hashable, Iterator, Mapping
from pathlib import Path
from typing import Any

import ipywidgets as w

from explorable.sliders.knobs import Knob, Menu, Slider, Span, Tick, menu, same


def box(css: str, *children: w.Widget, kind: type[w.Box] = w.Box) -> w.Box:
    return kind(children).add_class(css)


def button(label: str, action: Callable[[], object], **options: str) -> w.Button:
    made = w.Button(description=label, **options)
    made.on_click(lambda _: action())
    return made


def text(label: str, value: str = "") -> w.Text:
    return w.Text(value, description=label, continuous_update=False)


def tick(label: str, value: bool = False) -> w.Checkbox:
    return w.Checkbox(value, description=label, indent=False)


def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def script_output(script: str, **values: str) -> dict[str, object]:
    """An output that runs one of our scripts in the browser, with these constants set."""
    constants = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in values.items())
    data = {"application/javascript": f"{{\n{constants}{asset(script)}}}"}
    return {"output_type": "display_data", "data": data, "metadata": {}}


def styles() -> w.Box:
    sheet = w.HTML(f"<style>{asset('style.css')}</style>")
    return box("gl-style", sheet, w.Output(outputs=[script_output("panel.js")]))


def tabs(pages: Mapping[str, w.Widget], opened: Callable[[], None]) -> w.Box:
    """Buttons that show one page at a time. ipywidgets' own Tab can stop working after a reload."""
    titles = w.ToggleButtons(options=list(pages)).add_class("gl-tabs")

    def show(change: object = None) -> None:
        for title, page in pages.items():
            page.layout.display = None if title == titles.value else "none"
        opened()

    titles.observe(show, "value")
    show()
    return box("gl-side", titles, *pages.values(), kind=w.VBox)


def family(*widgets: object) -> Iterator[w.Widget]:
    """These widgets and all that they hold, parents first."""
    for widget in widgets:
        if isinstance(widget, w.Widget):
            yield widget
            held = [getattr(widget, name, None) for name in ("layout", "style")]
            yield from family(*getattr(widget, "children", ()), *held)


def knob_of(widget: w.Widget) -> Knob:
    """What a user's own widget allows. It stays the control."""
    form = getattr(widget, "readout_format", "")
    form = form if form and form != widget.trait_defaults("readout_format") else ""
    about: dict[str, Any] = {"label": getattr(widget, "description", ""), "form": form}
    about |= {"value": widget.value, "widget": widget.model_id}
    if isinstance(widget, w.IntRangeSlider | w.FloatRangeSlider):
        return Span(Slider(widget.min, widget.max, widget.step, form=form), **about)
    if isinstance(widget, w.IntSlider | w.FloatSlider | w.BoundedIntText | w.BoundedFloatText):
        return Slider(widget.min, widget.max, widget.step or 0.1, main=True, **about)
    if isinstance(widget, w.FloatLogSlider):
        powers = sorted({*Slider(widget.min, widget.max, widget.step or 0.1).stops(), widget.max})
        about |= {"choices": [widget.base**power for power in powers], "form": form or ".3g"}
        return Knob(kind="slider", main=True, **about)
    if isinstance(getattr(widget, "index", None), int):
        kind = "slider" if isinstance(widget, w.SelectionSlider) else "menu"
        return menu(widget.options, kind=kind, main=True, **about)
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
        options = list(zip(knob.labels, knob.choices, strict=True)) if plain else knob.labels
        made = w.Dropdown(options=options, index=knob.index(knob.value), description=knob.label)
        return made.add_class("gl-wide") if max(map(len, knob.labels)) > 18 else made
    if isinstance(knob, Tick):
        return tick(knob.label, knob.value)
    if isinstance(knob.value, str):
        return text(knob.label, knob.value)
    return (w.IntText if isinstance(knob.value, int) else w.FloatText)(**about)


def place(control: w.Widget, knob: Knob, value: Any) -> None:
    """Put a control where its knob stands."""
    with control.hold_sync():
        if isinstance(knob, Slider) and knob.top:
            control.max = max(knob.high, value)
        if isinstance(knob, Menu):
            control.index = knob.index(value)
        elif not same(knob.read("", control.value), value):
            control.value = value
