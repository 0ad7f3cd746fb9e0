"""Files for readers, against one SVG a state: python -m tests.benchmarks.readers

Times are for one state. The file holds two drawings of it, wide and for phones, so the baseline is
given both ways.
"""

import math
import sys
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from gamelib import _progress, explorers, export
from gamelib import guess_who as gw
from gamelib.export import states
from tests.benchmarks import own
from tests.benchmarks.report import report
from tests.browser.lab import find_browser, running_browser

SLIDERS = {"n": range(10, 101), "fraction": gw.POST_FRACTIONS}
SAMPLED = 30


def built(name, explorer, sliders):
    offers, start = states.offers(explorer.setting, sliders), perf_counter()
    content = export.html_bytes(explorer, sliders)
    seconds, svgs = perf_counter() - start, []
    for size in None, "phone":
        start = perf_counter()
        for value in islice(cycle(offers[0].values), SAMPLED):
            explorer.setting.at({offers[0].name: value, "size": size}).view().chart.image("svg")
        svgs.append((perf_counter() - start) / SAMPLED)
    each = seconds / states.total(offers)
    remark = f"({sum(svgs) / each:.1f}x beside both; {seconds:.0f} s, {len(content) / 1000:.0f} kB)"
    report(f"{name}, {states.total(offers):,} states", svgs[0], each, remark)
    return content


def main():
    if not find_browser():
        sys.exit("this benchmark needs Chromium on PATH")
    _progress.DELAY = math.inf
    built("The post's chart by default", explorers.split_curves(), None)
    built("A user's own by default", own.explorer(own.with_matplotlib), None)
    content = built("The post's chart", explorers.split_curves(), SLIDERS)
    with TemporaryDirectory() as folder, running_browser() as browser:
        path, page = Path(folder, "post.html"), browser.new_page()
        path.write_bytes(content)
        page.goto(path.as_uri())
        page.add_script_tag(path=Path(__file__).with_name("drag.js"))
        work, gaps = page.get_by_role("slider").first.evaluate("slider => dragAll(slider)")
    print(
        f"A reader's move: {median(work):.1f} ms to swap and lay out (at most {max(work):.1f}), "
        f"and a new state every {median(gaps):.1f} ms, where a frame is 16.7"
    )


if __name__ == "__main__":
    main()
