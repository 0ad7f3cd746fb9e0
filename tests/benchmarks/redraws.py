"""Every slider against drawing its chart afresh: python -m tests.benchmarks.redraws [explorer ...]

A move is timed whole, from the new value to the encoded picture. The baseline only draws.
"""

import math
import sys
from statistics import median
from time import perf_counter

from gamelib import _progress, explorers, plots
from gamelib import guess_who as gw
from gamelib.knobs import Slider, Span
from tests.benchmarks.report import report
from tests.explorers.test_explorers import ALL

MOVES = 12
FIRST = {"split": {"mode": "fixed split"}}  # what makes a slider count


def timed(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def a_users_explore():
    def chart(fraction=0.3):
        table = gw.compare(range(2, 61), {"mine": gw.fraction_split(fraction)})
        return plots.Chart(plots.size_curves, table)

    return explorers.explore(chart, fraction=(0.1, 0.5, 0.01))


def nearby(knob, value):
    """The stops that a short drag meets, each for the first time."""
    if isinstance(knob, Span):
        return [(value[0], high) for high in nearby(knob.slider, value[1])]
    stops = list(knob.stops())
    here = min(range(len(stops)), key=lambda i: abs(stops[i] - value))
    return [*stops[:here][::-1][: MOVES // 2], *stops[here + 1 :]][:MOVES]


def drag(name, explorer, key):
    opening = explorer.setting.values
    explorer.set(**FIRST.get(key, {}))
    knob, live, fresh, computing, pages = explorer.setting.knob(key), [], [], [], set()
    pages.add(explorer.chart.picture.page_key(*explorer.chart.look))
    for value in nearby(knob, opening[key]) * knob.used(explorer.setting.values):
        moved = explorer.setting.at({key: value})
        computing.append(timed(moved.view))
        live.append(computing[-1] + timed(lambda moved=moved: explorer._go(lambda: moved)))
        fresh.append(timed(explorer.chart.image))
        pages.add(explorer.chart.picture.page_key(*explorer.chart.look))
    explorer.set(**opening)
    if live:
        remark = f"({1000 * median(computing):.0f} ms computing, "
        remark += f"new axes in {len(pages) - 1} of {len(live)} moves)"
        report(f"{name}: {key}", median(fresh), median(live), remark)


def main():
    _progress.DELAY = math.inf
    makers = {name: getattr(explorers, name) for name in ALL} | {
        "heat_map": lambda: explorers.tournament(show="heat map"),
        "who_wins": lambda: explorers.score_distribution().set(show="who wins"),
        "explore": a_users_explore,
    }
    for name in sys.argv[1:] or makers:
        explorer = makers[name]()
        for key, knob in explorer.setting.question.knobs.items():
            if isinstance(knob, Slider | Span) and not explorer.in_play:
                drag(name, explorer, key)


if __name__ == "__main__":
    main()
