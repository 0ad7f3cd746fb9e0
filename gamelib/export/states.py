"""Which settings of an explorer to show: the frames of a GIF, and the knobs that readers get."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from gamelib import _checks as check
from gamelib._progress import progress
from gamelib.knobs import Slider, same
from gamelib.plots.chart import Chart
from gamelib.plots.plot import Plot
from gamelib.question import Setting

# What readers are offered by default. A user's own plot is drawn whole for every state.
STOPS, STATES, WHOLE_STATES = 41, 1_000, 100


class Offer(NamedTuple):
    """A knob as readers get it. `kind` is "slider", "menu" or "tick"; `start` indexes `values`."""

    name: str
    label: str
    kind: str
    values: Sequence[Any]
    labels: Sequence[str]
    start: int


def frames(setting: Setting, slider: str, most: int = STOPS) -> list[Chart]:
    """The charts along one slider, each naming its value. Refused values are left out."""
    _refuse_games(setting)
    sliders = [name for name, knob in setting.question.knobs.items() if isinstance(knob, Slider)]
    knob: Any = setting.knob(check.choice("slider", slider, sliders))
    stops, views = knob.evenly(check.whole("most", most, 2)), {}
    with progress("Computing frames", len(stops)) as advance:
        for value in stops:
            with suppress(ValueError):
                views[value] = setting.at({slider: value}).view().chart
            advance(1)
    first = next(iter(views.values()), None) or setting.view().chart  # which raises the reason
    if all(
        repr(c.options) == repr(first.options)
        and c.data.equals(first.data)
        and c.plot is first.plot
        for c in views.values()
    ):
        raise ValueError(f"slider must change the chart, which {slider!r} does not just now")
    return [c.with_picture(caption=f"{knob.label}: {knob.words(v)}") for v, c in views.items()]


def offers(setting: Setting, sliders: Any = None) -> list[Offer]:
    """What readers get: knobs by name, a dict of names to values, or by default the main ones."""
    _refuse_games(setting)
    if sliders is None:
        return _usual_offers(setting)
    if not isinstance(sliders, Mapping):
        sliders = dict.fromkeys([sliders] if isinstance(sliders, str) else sliders)
    return [_offer(setting, name, values) for name, values in sliders.items()]


def _usual_offers(setting: Setting) -> list[Offer]:
    knobs = setting.question.knobs
    names = [name for name, knob in knobs.items() if knob.main and knob.used(setting.values)]
    budget = STATES if isinstance(setting.plain().chart.plot, Plot) else WHOLE_STATES
    while True:
        for most in STOPS, 21, 11, 6:
            offers = [_offer(setting, name, most=most) for name in names]
            if math.prod(len(offer.values) for offer in offers) <= budget:
                return offers
        names.pop()


def _offer(setting: Setting, name: str, given: Any = None, most: int = 0) -> Offer:
    knob = setting.question.knobs[check.choice("a slider", name, setting.question.knobs)]
    now, here = setting.values[name], setting.knob(name)
    if given is not None:
        values = check.each(name, given, lambda value: knob.read(name, value))
    elif most and isinstance(here, Slider):
        values = sorted({*here.roundly(most), now})
    elif not (values := list(here.stops())):
        raise ValueError(
            f"{name} has no list of values: give one, as in sliders={{{name!r}: [...]}}"
        )
    if knob.kind == "slider" or (knob.kind == "entry" and all(map(check.is_number, values))):
        kind, values = "slider", sorted(values)
        start = min(range(len(values)), key=lambda i: abs(values[i] - now))
    else:
        kind = "tick" if knob.kind == "tick" and values == [False, True] else "menu"
        start = next((i for i, value in enumerate(values) if same(value, now)), 0)
    return Offer(name, knob.label, kind, values, [knob.words(value) for value in values], start)


def _refuse_games(setting: Setting) -> None:
    if setting.question.in_play:
        raise ValueError("a game in progress has no states to show: export its .chart instead")
