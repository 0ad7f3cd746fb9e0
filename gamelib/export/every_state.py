"""Drawing every state that readers are offered, whole, for wide screens and for phones.

The explorer's function runs here, in the user's process, and so do the user's plots. Other
processes share the drawing of our own plots, if there are many.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from joblib import Parallel, cpu_count, delayed
from matplotlib.font_manager import FontEntry, fontManager

from gamelib._blame import is_ours
from gamelib._progress import progress
from gamelib.export import states
from gamelib.export.pieces import Drawing, cut
from gamelib.knobs import Values
from gamelib.plots._drawing.holding import Ranges, widest
from gamelib.plots.chart import image, own_ranges
from gamelib.question import Setting, View, reason

Answer = tuple[Values, View | str]  # a state's values, and its View or why it is refused
BATCH = 10  # states that one process draws at a time
SHARED = 30  # states, from which it pays to start other processes


class State(NamedTuple):
    wide: Drawing
    phone: Drawing
    alt: str
    readout: Sequence[str]


def draw_all(setting: Setting, offers: list[states.Offer]) -> Iterator[tuple[int, State | str]]:
    """Each state's number, with its drawings or the reason why it is refused."""
    total = states.total(offers)
    cores = min(cpu_count(), 8) if total >= SHARED else 1
    with progress(f"Drawing {states.count(offers)}", total) as advance:
        for drag in _drags(offers):
            answers = []
            for values in drag.values():
                answers.append((values, states.answer(setting, values)))
                advance(0)
            found = []
            for ranges in _share_out(_ranges, answers if len(drag) > 1 else [], cores):
                found += [ranges] if isinstance(ranges, dict) else []
                advance(0)
            drawn = _share_out(partial(_state, shared=widest(found)), answers, cores)
            for number, state in zip(drag, drawn, strict=True):
                yield number, state
                advance(1)


def _drags(offers: list[states.Offer]) -> list[dict[int, Values]]:
    """Numbered states, in groups that differ only in their sliders and so share their axes."""
    drags: dict[tuple, dict[int, Values]] = defaultdict(dict)
    for number, stops in enumerate(product(*(range(len(offer.values)) for offer in offers))):
        chosen = list(zip(offers, stops, strict=True))
        menus = tuple(stop for offer, stop in chosen if offer.kind != "slider")
        drags[menus][number] = {offer.name: offer.values[stop] for offer, stop in chosen}
    return list(drags.values())


def _ranges(view: View) -> Ranges:
    return own_ranges(view.chart)


def _state(view: View, shared: Ranges) -> State:
    charts = view.chart, view.chart.replace(size="phone")
    wide, phone = (cut(image(chart, "svg", shared=shared).decode()) for chart in charts)
    return State(wide, phone, view.chart.alt_text, view.readout)


def _share_out(work: Callable[[View], Any], answers: list[Answer], cores: int) -> Iterator[Any]:
    if not all(isinstance(view, str) or is_ours(view.chart.plot) for _, view in answers):
        cores = 1
    for first in range(0, len(answers), BATCH * cores):
        some = answers[first : first + BATCH * cores]
        jobs = (delayed(_attempt)(work, *answer, fontManager.ttflist) for answer in some)
        yield from Parallel(cores, max_nbytes=None)(jobs)


def _attempt(
    work: Callable[[View], Any], values: Values, view: View | str, fonts: list[FontEntry]
) -> Any:
    fontManager.ttflist = fonts  # another process lacks those that the user has added
    if isinstance(view, str):
        return view
    with states.naming(values):
        try:
            return work(view)
        except ValueError as error:
            if not is_ours(view.chart.plot):
                raise
            return reason(error)
