"""The post's chart as a file for readers: python -m tests.benchmarks.readers"""

import math
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from gamelib import _progress, explorers, export
from gamelib import guess_who as gw
from tests.benchmarks.report import report
from tests.browser.lab import find_browser, running_browser

SLIDERS = {"n": range(10, 101), "fraction": gw.POST_FRACTIONS}
SAMPLED = 30
DRAG = """async slider => {
  const frame = () => new Promise(requestAnimationFrame), work = [], gaps = [];
  let last = await frame();
  for (let stop = 0; stop <= slider.max; stop++) {
    const start = performance.now();
    slider.value = stop;
    slider.dispatchEvent(new Event("input", {bubbles: true}));
    document.querySelector(".gld svg").getBBox();
    work.push(performance.now() - start);
    const now = await frame();
    gaps.push(now - last);
    last = now;
  }
  return [work, gaps];
}"""


def main():
    if not find_browser():
        sys.exit("this benchmark needs Chromium on PATH")
    _progress.DELAY = math.inf
    states = math.prod(map(len, SLIDERS.values()))
    explorer, start = explorers.split_curves(), perf_counter()
    content = export.html_bytes(explorer, SLIDERS)
    built, start = perf_counter() - start, perf_counter()
    for n in SLIDERS["n"][::3][:SAMPLED]:
        explorer.setting.at({"n": n}).view().chart.image("svg")
    each = (perf_counter() - start) / SAMPLED
    report(f"HTML of {states:,} states", each * states, built, f"({len(content) / 1000:.0f} kB)")
    with TemporaryDirectory() as folder, running_browser() as browser:
        path, page = Path(folder, "post.html"), browser.new_page()
        path.write_bytes(content)
        page.goto(path.as_uri())
        work, gaps = page.get_by_role("slider").first.evaluate(DRAG)
    print(
        f"A reader's move: {median(work):.1f} ms to swap and lay out (at most {max(work):.1f}), "
        f"and a new state every {median(gaps):.1f} ms, where a frame is 16.7"
    )


if __name__ == "__main__":
    main()
