"""Drawing every state that readers are offered, for wide screens and for phones.

The explorer's function runs here, in the user's process. Its charts are drawn in batches, which
other processes share if there are many.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from typing import NamedTuple

import numpy as np
from joblib import Parallel, cpu_count, delayed
from matplotlib.font_manager import FontEntry, fontManager

from gamelib._blame import is_ours
from gamelib._progress import progress
from gamelib.export import states
from gamelib.export.pieces import Drawing, Pen
from gamelib.knobs import Values
from gamelib.plots._drawing.holding import Holder
from gamelib.plots.chart import Chart
from gamelib.question import Setting, View, reason

Drag = list[tuple[int, Values]]  # numbered states that differ only in their sliders
SAMPLE = 24  # states of a drag, from which its axes are fitted
BATCH = 50  # states that one process draws at a time
SHARED = 120  # states, from which it pays to start other processes


class State(NamedTuple):
    wide: Drawing
    phone: Drawing
    alt: str
    readout: Sequence[str]


Drawn = list[tuple[int, State | str]]


class Batch(NamedTuple):
    """`views` has each state's number, its values, and its View or the reason why it is refused."""

    views: list[tuple[int, Values, View | str]]
    holders: list[Holder]


def draw_all(setting: Setting, offers: list[states.Offer]) -> Iterator[tuple[int, State | str]]:
    """Each state's number, with its drawings or the reason why it is refused."""
    cores = min(cpu_count(), 8) if states.total(offers) >= SHARED else 1
    batches = (batch for drag in _drags(offers) for batch in _batches(setting, drag))
    with progress(f"Drawing {states.count(offers)}", states.total(offers)) as advance:
        while some := list(islice(batches, cores)):
            for drawn in _share_out(some, cores):
                yield from drawn
                advance(len(drawn))


def _drags(offers: list[states.Offer]) -> list[Drag]:
    drags: dict[tuple, Drag] = defaultdict(list)
    for number, stops in enumerate(product(*(range(len(offer.values)) for offer in offers))):
        chosen = list(zip(offers, stops, strict=True))
        menus = tuple(stop for offer, stop in chosen if offer.kind != "slider")
        drags[menus].append((number, {offer.name: offer.values[stop] for offer, stop in chosen}))
    return list(drags.values())


def _batches(setting: Setting, drag: Drag) -> Iterator[Batch]:
    """All the states of a drag share their axes."""
    picks = np.unique(np.linspace(0, len(drag) - 1, SAMPLE).round().astype(int))
    sample = [_view(setting, drag[i][1]) for i in picks if len(drag) > 1]
    pairs = [_sizes(view.chart) for view in sample if isinstance(view, View)]
    holders = [Holder([pair[i] for pair in pairs]) for i in (0, 1)]
    size = math.ceil(len(drag) / math.ceil(len(drag) / BATCH))
    for first in range(0, len(drag), size):
        some = drag[first : first + size]
        yield Batch([(number, values, _view(setting, values)) for number, values in some], holders)


def _view(setting: Setting, values: Values) -> View | str:
    with states.naming(values):
        try:
            return setting.at(values).view()
        except ValueError as error:
            return reason(error)


def _sizes(chart: Chart) -> tuple[Chart, Chart]:
    return chart, chart.replace(size="phone")


def _share_out(batches: list[Batch], cores: int) -> list[Drawn]:
    if cores > 1:
        # A plot may need what only this process has. And a real fault is best reported from here.
        with suppress(Exception):
            return Parallel(cores)(delayed(_draw)(batch, fontManager.ttflist) for batch in batches)
    return [_draw(batch, fontManager.ttflist) for batch in batches]


def _draw(batch: Batch, fonts: list[FontEntry]) -> Drawn:
    fontManager.ttflist = fonts  # another process lacks those that the user has added
    pens = [Pen(holder) for holder in batch.holders]

    def draw(values: Values, view: View | str) -> State | str:
        if isinstance(view, str):
            return view
        with states.naming(values):
            try:
                wide, phone = map(Pen.draw, pens, _sizes(view.chart))
            except ValueError as error:
                if not is_ours(view.chart.plot):
                    raise
                return reason(error)
        return State(wide, phone, view.chart.alt_text, view.readout)

    return [(number, draw(values, view)) for number, values, view in batch.views]
