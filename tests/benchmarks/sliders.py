"""Slider step to new pixels in real JupyterLab, beside ipywidgets.interact drawing the same chart.

They take turns at going out and back, and the medians are compared. A bare slider that swaps
ready-made pictures takes turns too, which shows the most that JupyterLab allows:
python -m tests.benchmarks.sliders
"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.report import report
from tests.browser.lab import PICTURE, find_browser, running_browser, running_lab

SETUP = """
%config InlineBackend.figure_format = "retina"
%config InlineBackend.print_figure_kwargs = {"bbox_inches": None}
import ipywidgets as w
import matplotlib.pyplot as plt
import pandas as pd
from gamelib import explorers, guess_who as gw, median_game as mg, plots
"""
SPLIT = """
crowd = gw.sweep(gw.POST_SIZES, gw.POST_FRACTIONS).assign(highlight=False)

@w.interact(n=(2, 200), fraction=(0.1, 0.5, 0.01))
def draw(n=24, fraction=0.3):
    curve = gw.sweep([n], [p / 100 for p in range(10, 51)]).assign(highlight=True)
    plots.split_curves(pd.concat([crowd, curve]), n=n, fraction=fraction)
    plt.show()
"""
SCORES = """
@w.interact(n=(1, 8))
def draw(n=4):
    rivals = {"random 1": mg.random_player, "random 2": mg.random_player}
    plots.score_distribution(mg.evaluate({f"always {n}": mg.always_n(n), **rivals}))
    plt.show()
"""
BARE = """
ready = [explorers.{name}().set(n=n).screen.image.value for n in (4, 5)]
slider, image = w.IntSlider(description="bare"), w.Image(value=ready[0], format="jpeg", width=563)
slider.observe(lambda moved: setattr(image, "value", ready[moved.new % 2]), "value")
w.VBox([slider, image])
"""
# The explorer, interact's cell, the two labels, and the steps before the slider turns round.
PAIRS = [
    ("split_curves", SPLIT, "Characters, N", "n", 15),
    ("split_curves", SPLIT, "Fraction to split", "fraction", 15),
    ("score_distribution", SCORES, "The n of always n", "n", 3),
]


def main():
    if not find_browser():
        sys.exit("the slider benchmark needs Chromium on PATH")
    with (
        TemporaryDirectory() as folder,
        running_browser() as browser,
        running_lab(Path(folder), browser) as lab,
        lab.notebook() as tab,
    ):
        for name, cell, ours, theirs, reach in PAIRS:
            tab.run(SETUP, f"explorers.{name}()", cell, BARE.format(name=name))
            tab.page.wait_for_selector(".widget-interact img")
            times = {ours: [], theirs: [], "bare": []}
            for _ in range(3):
                for label, picture in (ours, PICTURE), (theirs, "img"), ("bare", "img"):
                    tab.control(label).evaluate("node => node.scrollIntoView()")
                    times[label] += tab.step(tab.control(label), 30, picture, reach)
            fast, slow, bare = (median(steps) / 1000 for steps in times.values())
            first = median(times[ours][:reach]) / 1000
            remark = f"({slow / first:.1f}x on the way out; {slow / bare:.1f}x for a bare slider)"
            report(f"In JupyterLab: {ours}", slow, fast, remark)


if __name__ == "__main__":
    main()
