"""Slider step to new pixels in real JupyterLab, beside ipywidgets.interact drawing the same chart.

They take turns at going out and back, and the medians are compared. A bare slider that swaps
ready-made pictures takes turns too, which shows the most that JupyterLab allows. The page times
itself with Playwright disconnected, because its debugger copies every message from the kernel:
python -m tests.benchmarks.sliders
"""

import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.benchmarks.report import report
from tests.browser.lab import PICTURE, QUIET, TIMING, Tab, fetch, find_browser, new_notebook, serve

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


@contextmanager
def chromium(profile):
    """A browser that outlives a connection to it, in a 1280 px window at 2x. Yields its address."""
    options = ["--headless", "--no-sandbox", "--remote-debugging-port=0", *QUIET]
    options += [f"--user-data-dir={profile}", "--window-size=1280,1040"]
    options += ["--force-device-scale-factor=2", "about:blank"]
    with subprocess.Popen([find_browser(), *options], stderr=subprocess.DEVNULL) as browser:
        try:
            port = profile / "DevToolsActivePort"
            while not (port.exists() and port.read_text()):
                assert browser.poll() is None, "Chromium did not start"
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port.read_text().split()[0]}"
        finally:
            browser.terminate()


def connect(playwright, address):
    return Tab(playwright.chromium.connect_over_cdp(address).contexts[0].pages[0])


def start(tab, name, cell, ours, theirs, reach):
    tab.run(SETUP, f"explorers.{name}()", cell, BARE.format(name=name))
    tab.page.wait_for_selector(".widget-interact img")
    pictures = {ours: PICTURE, theirs: "img", "bare": "img"}
    sliders = [[tab.control(label).element_handle(), css] for label, css in pictures.items()]
    tab.page.evaluate("given => startTurns(...given)", [sliders, reach])


def main():
    if not find_browser():
        sys.exit("the slider benchmark needs Chromium on PATH")
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        serve(Path(folder)) as (lab, token),
        chromium(Path(folder, "profile")) as browser,
        sync_playwright() as playwright,
    ):
        tab = connect(playwright, browser)
        tab.page.goto(f"{lab}/lab/tree/notebooks/{new_notebook(Path(folder))}?token={token}")
        tab.wait_for_kernel()
        tab.page.add_script_tag(path=TIMING)
        for name, cell, ours, theirs, reach in PAIRS:
            start(tab, name, cell, ours, theirs, reach)
            tab.page.context.browser.close()  # only the connection
            while b"Timed" not in fetch(f"{browser}/json"):
                time.sleep(3)
            tab = connect(playwright, browser)
            times = tab.page.evaluate("times")
            fast, slow, bare = (median(steps) / 1000 for steps in times)
            first = median(times[0][:reach]) / 1000
            remark = f"({slow / first:.1f}x on the way out; {slow / bare:.1f}x for a bare slider)"
            report(f"In JupyterLab: {ours}", slow, fast, remark)


if __name__ == "__main__":
    main()
