"""Which settings of an explorer to show: the frames of a GIF, and the knobs that readers get."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from explorable.basics import checks as check
from explorable.basics.host import is_ours
from explorable.basics.memory import forget
from explorable.basics.progress import mapped
from explorable.charts.chart import Chart, captioned
from explorable.sliders.knobs import Menu, Slider, Values, same
from explorable.sliders.question import Setting, Sliders, View, reason

STOPS, STATES = 41, 200  # the most that readers get by default: for a slider, and in all
MAX_STATES = 10_000


class Offer(NamedTuple):
    """A knob as readers get it. `kind` is "slider", "menu" or "tick"; `start` indexes `values`.

    On a page, controls with the same `link` move together.
    """

    name: str
    label: str
    kind: str
    values: Sequence[object]
    labels: Sequence[str]
    start: int
    is_listed: bool  # whether the author gave its values
    link: str = ""


@contextmanager
def naming(values: Values) -> Iterator[None]:
    """Have any error say which settings raised it."""
    try:
        yield
    except Exception as error:
        if values:
            error.add_note("at " + ", ".join(f"{k}={check.shown(v)}" for k, v in values.items()))
        raise


@contextmanager
def returning_to(setting: Setting) -> Iterator[None]:
    """Call the function for this setting last, so that a model which it updates is put back."""
    yield
    if setting.values:
        with suppress(ValueError):
            setting.afresh().view()


def answer(setting: Setting, values: Values) -> View | str:
    """What the function gives at these values, or the reason why it refuses them."""
    with naming(values):
        try:
            return setting.at(values).afresh().view()
        except ValueError as error:
            return reason(error)


def frames(setting: Setting, slider: str, most: int = STOPS) -> Sequence[Chart]:
    """The charts along one slider, each naming its value. Refused values are left out."""
    if setting.question.app:
        raise ValueError("this explorer follows your moves, so it has no frames: export its .chart")
    sliders = [name for name, knob in setting.question.knobs.items() if knob.kind == "slider"]
    knob = setting.knob(check.choice("slider", slider, sliders))
    if not knob.used(setting.values):
        raise ValueError(f"{slider!r} does not change the chart at these settings: choose another")
    forget()
    most = min(check.whole("most", most, 2), 10**4)
    places = sorted({round(i * (knob.count - 1) / (most - 1)) for i in range(most)})
    return Frames(setting, slider, [knob.stop(i) for i in places])


class Frames(Sequence[Chart]):
    """A user's plot may read a model that the function updates, so its Chart is made on demand."""

    def __init__(self, setting: Setting, slider: str, values: Sequence[float]) -> None:
        self._setting = setting
        self._slider = slider
        self._frames: list[tuple[float, Chart]] = []
        with returning_to(setting):
            mapped("Computing frames", self._add, values)
        if not self._frames:
            setting.chart()  # which raises the reason

    def __len__(self) -> int:
        return len(self._frames)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            part = copy(self)
            part._frames = self._frames[index]
            return part
        value, chart = self._frames[index]
        return chart if is_ours(chart.plot) else self._chart(value)

    def __iter__(self) -> Iterator[Chart]:
        with returning_to(self._setting):
            yield from (self[i] for i in range(len(self)))

    def __add__(self, other: Iterable[Chart]) -> Sequence[Chart]:
        """For a GIF that goes there and back: `frames + frames[::-1]`."""
        if not (isinstance(other, Frames) and other._source == self._source):
            return [*self, *other]
        both = copy(self)
        both._frames = self._frames + other._frames
        return both

    @property
    def _source(self) -> tuple[Setting, str]:
        return self._setting, self._slider

    def _add(self, value: float) -> None:
        with suppress(ValueError):
            self._frames.append((value, self._chart(value)))

    def _chart(self, value: float) -> Chart:
        knob = self._setting.knob(self._slider)
        with naming({self._slider: value}):
            chart = self._setting.at({self._slider: value}).afresh().chart()
        return captioned(chart, f"{knob.label}: {knob.words(value)}")


def choose(setting: Setting, sliders: Sliders) -> None:
    """Make these the knobs that readers get by default."""
    chosen = None
    if sliders is not None:
        chosen = {
            offer.name: offer.values if offer.is_listed else None
            for offer in limited(offers(setting, sliders))
        }
    setting.question.for_readers = chosen


def offers(setting: Setting, sliders: Sliders = None) -> list[Offer]:
    """What readers get: these knobs, or else the author's choice, or else the main ones."""
    sliders = setting.question.for_readers if sliders is None else sliders
    if sliders is None:
        knobs = setting.question.knobs
        names = [name for name, knob in knobs.items() if knob.main and knob.used(setting.values)]
        while len(names) > 1 and total(thinned(setting, names)) > STATES:
            names.pop()
        return thinned(setting, names)
    if not isinstance(sliders, Mapping):
        sliders = dict.fromkeys([sliders] if isinstance(sliders, str) else sliders)
    found = [_offer(setting, name, values) for name, values in sliders.items()]
    fixed = {name: value for name, value in setting.values.items() if name not in sliders}
    for i, offer in enumerate(found):
        if relabel := setting.question.knobs[offer.name].relabel:
            found[i] = offer._replace(label=relabel(fixed))
    return found


def thinned(setting: Setting, names: Iterable[str]) -> list[Offer]:
    """These knobs, with fewer stops on their sliders if there would be too many states."""
    chosen = setting.question.for_readers or {}
    found = {
        name: _offer(setting, name, chosen.get(name), 0 if name in chosen else STOPS)
        for name in names
    }
    for most, name in product((21, 11, 6), reversed(found)):
        if total(found.values()) > STATES and name not in chosen:
            found[name] = _offer(setting, name, None, most)
    return list(found.values())


def opening(offers: Iterable[Offer]) -> Values:
    return {offer.name: offer.values[offer.start] for offer in offers}


def total(offers: Iterable[Offer]) -> int:
    return math.prod(len(offer.values) for offer in offers)


def count(offers: Sequence[Offer]) -> str:
    """As in "231 states: 21 of n x 11 of fraction"."""
    factors = " x ".join(f"{len(offer.values):,} of {offer.name}" for offer in offers)
    return f"{check.counted(total(offers), 'state')}: {factors or 'the picture alone'}"


def limited(offers: list[Offer]) -> list[Offer]:
    if total(offers) > MAX_STATES:
        raise ValueError(
            f"readers would get {count(offers)}, and the limit is {MAX_STATES:,}: "
            f"offer fewer knobs, or fewer values as in sliders={{{offers[0].name!r}: [...]}}"
        )
    return offers


def _round_stops(slider: Slider, most: int) -> list[float]:
    """About so many stops or fewer: the two ends, and round values between them."""
    last = slider.count - 1
    strides = (size * 10**power for power in range(20) for size in (1, 2, 5))
    stride = next(stride for stride in strides if last / stride < most)
    first = -round(slider.low / slider.step) % stride
    return [slider.stop(i) for i in (0, *range(first, last, stride), last)]


def _offer(setting: Setting, name: str, given: object = None, most: int = 0) -> Offer:
    knob = setting.question.knobs[check.choice("a slider", name, setting.question.knobs)]
    now = setting.values[name]
    here = setting.knob(name)
    if given is not None:
        values = check.each(name, given, lambda value: knob.read(name, value))
    elif most and isinstance(here, Slider):
        values = _round_stops(here, most)
    elif not (values := list(here.stops())):
        raise ValueError(
            f"{name} has no list of values: give one, as in sliders={{{name!r}: [...]}}"
        )
    kind = (
        "menu"
        if knob.kind == "entry" or (knob.kind == "tick" and values != [False, True])
        else knob.kind
    )
    start = next((i for i, value in enumerate(values) if same(value, now)), 0)
    if not isinstance(knob, Menu) and all(map(check.is_number, values)):
        kind = "slider"
        values = sorted(values if given is not None else {*values, now})
        start = min(range(len(values)), key=lambda i: abs(values[i] - now))
    labels = [knob.words(value) for value in values]
    if len(set(labels)) < len(labels):  # its own format cannot tell the stops apart
        labels = [replace(knob, form="").words(value) for value in values]
    return Offer(name, knob.label, kind, values, labels, start, given is not None)
