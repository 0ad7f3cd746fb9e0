"""A jump in the kernel against drawing afresh: python -m tests.benchmarks.redraws

Both sides compute the chart and encode it as the same JPEG. Each stop is met for the first time,
and nothing is drawn ahead. Only jumps that leave the axes unchanged are counted.
"""

import io
import math
from statistics import median
from time import perf_counter
from unittest.mock import patch

from gamelib import _progress, explorers
from gamelib.plots._drawing.page import Page
from gamelib.plots.theme import styled
from tests.benchmarks import own
from tests.benchmarks.report import report

MOVES = 12
SLIDERS = {
    "The post's chart": (explorers.split_curves, "n", "fraction"),
    "Size curves": (explorers.size_curves, "fraction"),
    "Optimal curve": (explorers.optimal_curve, "fraction"),
    "Position map": (explorers.position_map, "theirs"),
    "Duel": (explorers.duel, "mine"),
    "Handicap": (explorers.handicap, "mine"),
    "Scores": (explorers.score_distribution, "n"),
    "Play map": (explorers.play_map, "round_number"),
    "Levels": (explorers.levels, "games"),
    "Evolution": (explorers.evolution, "draw"),
    "A user's own, with matplotlib": (lambda: own.explorer(own.with_matplotlib), "fraction"),
    "A user's own, with seaborn": (lambda: own.explorer(own.with_seaborn), "fraction"),
}


def timed(work, *arguments, **keywords):
    start = perf_counter()
    work(*arguments, **keywords)
    return perf_counter() - start


def afresh(setting):
    chart = setting.view().chart
    with styled(chart.look[0]):
        chart.figure().savefig(io.BytesIO(), format="jpeg", pil_kwargs={"quality": 90})


def drag(name, make, key):
    """The baseline has an explorer of its own, so that it finds no game already computed."""
    explorer, opening, live, fresh = make(), make().setting, [], []
    stops = sorted(opening.knob(key).stops(), key=lambda stop: abs(stop - opening.values[key]))
    for stop in stops[1 : MOVES + 1]:
        with patch.object(Page, "lay_out", autospec=True, side_effect=Page.lay_out) as layouts:
            seconds = timed(explorer.set, **{key: stop})
        if not layouts.called:
            live.append(seconds)
            fresh.append(timed(afresh, opening.at({key: stop})))
    remark = f"({len(live)} of {len(stops[1 : MOVES + 1])} jumps kept the axes)"
    report(f"{name}: {key}", median(fresh or [math.nan]), median(live or [math.nan]), remark)


if __name__ == "__main__":
    _progress.DELAY = math.inf
    for name, (make, *keys) in SLIDERS.items():
        for key in keys:
            drag(name, make, key)
