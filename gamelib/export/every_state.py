"""Drawing every state that readers are offered, for wide screens and for phones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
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

SAMPLE = 24  # states of a drag, from which its axes are fitted
BATCH = 50  # states that one process draws at a time
SHARED = 120  # states, from which it pays to start other processes


class State(NamedTuple):
    wide: Drawing
    phone: Drawing
    alt: str
    readout: Sequence[str]


def draw_all(setting: Setting, offers: list[states.Offer]) -> Iterator[tuple[int, State | str]]:
    """Each state's number, with its drawings or the reason why it is refused."""
    drags: dict[tuple, dict[int, Values]] = defaultdict(dict)  # by where the menus and ticks stand
    for number, stops in enumerate(product(*(range(len(offer.values)) for offer in offers))):
        chosen = list(zip(offers, stops, strict=True))
        menus = tuple(stop for offer, stop in chosen if offer.kind != "slider")
        drags[menus][number] = {offer.name: offer.values[stop] for offer, stop in chosen}
    with progress(f"Drawing {states.count(offers)}", states.total(offers)) as advance:
        for drag in drags.values():
            holders, numbers = _holders(setting, list(drag.values())), list(drag)
            cores = min(cpu_count(), 8) if states.total(offers) >= SHARED else 1
            for first in range(0, len(numbers), BATCH * cores):
                some = numbers[first : first + BATCH * cores]
                views = [(drag[number], _view(setting, drag[number])) for number in some]
                yield from zip(some, _share_out(views, holders, cores), strict=True)
                advance(len(some))


def _view(setting: Setting, values: Values) -> View | str:
    with states.naming(values):
        try:
            return setting.at(values).view()
        except ValueError as error:
            return reason(error)


def _sizes(chart: Chart) -> tuple[Chart, Chart]:
    return chart, chart.replace(size="phone")


def _holders(setting: Setting, drag: list[Values]) -> list[Holder]:
    """States that differ only in their sliders share their axes."""
    picks = np.unique(np.linspace(0, len(drag) - 1, SAMPLE).round().astype(int))
    views = [_view(setting, drag[i]) for i in picks if len(drag) > 1]
    pairs = [_sizes(view.chart) for view in views if isinstance(view, View)]
    return [Holder([pair[i] for pair in pairs]) for i in (0, 1)]


def _share_out(
    views: list[tuple[Values, View | str]], holders: list[Holder], cores: int
) -> list[State | str]:
    if cores > 1:
        # A plot may need what only this process has. And a real fault is best reported from here.
        with suppress(Exception):
            size = -(-len(views) // cores)
            batches = (views[first : first + size] for first in range(0, len(views), size))
            work = (delayed(_draw)(batch, holders, fontManager.ttflist) for batch in batches)
            return [state for batch in Parallel(cores)(work) for state in batch]
    return _draw(views, holders, fontManager.ttflist)


def _draw(
    views: list[tuple[Values, View | str]], holders: list[Holder], fonts: list[FontEntry]
) -> list[State | str]:
    fontManager.ttflist = fonts  # another process lacks those that the user has added
    pens = [Pen(holder) for holder in holders]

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

    return [draw(*state) for state in views]
