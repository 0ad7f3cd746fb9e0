import io
import re
import urllib.error
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from gamelib import explorers
from tests.browser.lab import PICTURE, fetch
from tests.explorable.widgets.test_explore import until
from tests.gamelib.explorers.test_explorers import ALL

pytestmark = pytest.mark.xdist_group("browser")
IMPORTS = "import numpy as np\nfrom gamelib import explorers, plots, own_game as og\n"
IMPORTS += "from explorable.widgets import controls\n"
SPLIT = f"{IMPORTS}shown = explorers.split_curves()\nshown"
N, FRACTION = "Faces on the board, N", "Share asked about"
UNREADABLE = """() => {
  const canvas = document.createElement("canvas").getContext("2d", {willReadFrequently: true});
  const luminance = colours => {
    for (const colour of colours) { canvas.fillStyle = colour; canvas.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(v => (v / 255) ** 2.2);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const parts = ".widget-label, .widget-label-basic, .widget-readout, .widget-html-content, " +
    "button, select, input[type=text], input[type=number]";
  const shown = [...document.querySelectorAll(`.gl :is(${parts})`)]
    .filter(node => node.offsetParent && !node.disabled && (node.innerText || node.value));
  const faults = shown.flatMap(node => {
    const layers = [];
    for (let up = node; up; up = up.parentElement)
      layers.unshift(getComputedStyle(up).backgroundColor);
    const ratio = luminance([...layers, getComputedStyle(node).color]) / luminance(layers);
    const edge = node.closest(".gl").parentElement.getBoundingClientRect().right + 1;
    const text = node.innerText || node.value, holder = node.closest(".gl-readout") || node;
    const cut = node.scrollWidth > node.clientWidth + 1 || node.getBoundingClientRect().right > edge
      || (holder != node && holder.scrollHeight > holder.clientHeight + 1);
    return [cut && `cut off: ${text}`, Math.max(ratio, 1 / ratio) < 3 && `faint: ${text}`];
  });
  return [shown.length, faults.filter(Boolean)];
}"""
OWN_CONTROLS = """
import ipywidgets as w, pandas as pd
from gamelib import explorers, plots
own = {
    "size": w.SelectionSlider(options=[6, 12, 24], value=12),
    "years": w.SelectionRangeSlider(options=[2001, 2002, 2003], value=(2002, 2002)),
    "rate": w.FloatLogSlider(10, min=0, max=2),
    "count": w.IntSlider(3, min=1, max=5),
    "shares": w.FloatRangeSlider(value=(0.4, 0.6), min=0, max=1),
    "side": w.RadioButtons(options=["left", "right"]),
    "pace": w.ToggleButtons(options=["slow", "quick"]),
    "town": w.Select(options=["Leeds", "York"]),
    "colour": w.ColorPicker(),
    "height": w.IntSlider(orientation="vertical"),
    "grid": w.ToggleButton(),
}
if described:
    for name, control in own.items():
        control.description = f"The {name}, in quite a few words"
shown = explorers.explore(lambda **values: plots.Chart(plots.lines, pd.Series([1, 2])), **own)
shown
"""
CROWDED = """() => {
  const wanted = ".slider-container, .widget-readout, .widget-label, input, select, button";
  const boxes = [...document.querySelectorAll(`.gl-grid :is(${wanted})`)]
    .filter(node => node.offsetParent)
    .map(node => [node, node.getBoundingClientRect(), node.closest(".gl-grid > *")]);
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  // A slider's label leaves room for its own number boxes by padding.
  const padded = (a, b) => [a, b].some(node => node.matches(".gl-slider .widget-label"));
  return boxes.filter(([node, box, control]) =>
    box.left < control.parentElement.getBoundingClientRect().left - 1
    || box.right > control.parentElement.getBoundingClientRect().right + 1
    || boxes.some(([other, its]) => other != node && !padded(node, other) && overlap(box, its))
  ).map(([node]) => node.className || node.tagName);
}"""


def shows(tab, chart):
    """Whether the browser's picture is this chart, give or take JPEG's rounding."""
    pictures = [
        Image.open(io.BytesIO(data)).convert("L") for data in (tab.picture(), chart.image())
    ]
    return abs(np.subtract(*pictures, dtype=int)).max() < 40


def test_jupyters_authentication_is_on(lab):
    with pytest.raises(urllib.error.HTTPError, match="403") as refusal:
        fetch(f"{lab.address}/api/contents")
    refusal.value.close()
    assert b"notebooks" in fetch(f"{lab.address}/api/contents?token={lab.token}")


@pytest.mark.slow
def test_lab_opens_on_the_start_notebook_which_shows_its_picture_before_it_is_run(lab):
    with lab.browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{lab.address}/?token={lab.token}")
        expect(page.get_by_role("heading", name="Two games of chance")).to_be_visible()
        expect(page.locator(".jp-RenderedImage img").first).to_be_visible()


def test_the_start_page_fits_1280_by_720_a_drag_redraws_and_save_writes_the_file(lab):
    with lab.notebook("00_start_here.ipynb", height=720) as tab:
        expect(tab.readout).to_contain_text("329/576")
        expect(tab.page.locator(PICTURE)).to_have_count(2)
        tab.page.locator(".jp-WindowedPanel-outer").evaluate("node => node.scrollTop = 0")
        picture = tab.page.locator(PICTURE).first
        for part in picture, tab.control(N):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert picture.bounding_box()["width"] * 9 / (7 * 72) >= 10, "9 point type, in pixels"
        assert tab.control(N).locator(".noUi-base").bounding_box()["width"] > 198, "a pixel an N"
        before = tab.picture()
        tab.drag(tab.control(N), 0.4)
        n = round(float(tab.control(N).locator(".noUi-handle").get_attribute("aria-valuetext")))
        expect(tab.readout).to_contain_text(f"With {n} faces")
        assert tab.picture() != before
        expected = explorers.split_curves().set(n=n).chart
        expect(picture).to_have_attribute("alt", expected.alt_text)
        tab.click("Save")
        expect(tab.page.get_by_text("Saved figures/split curves")).to_be_visible()
        for kind in "png", "svg":
            assert (lab.folder / f"figures/split curves.{kind}").read_bytes() == expected.image(
                kind
            )
        assert tab.errors() == []


@pytest.mark.slow
def test_the_check_for_errors_sees_one_in_a_callback(tab):
    tab.run(f"{SPLIT}", "shown.controls['n'].observe(lambda _: 1 / 0, 'value')")
    tab.control(N).locator(".noUi-handle").press("ArrowRight")
    assert until(tab.errors)


@pytest.mark.slow
def test_after_a_fast_drag_the_picture_matches_and_the_cell_never_moved(tab):
    tab.run(SPLIT)
    tab.picture()
    tab.page.evaluate("""() => {
        window.heights = new Set();
        new ResizeObserver(([entry]) => heights.add(entry.contentRect.height))
            .observe(document.querySelector(".jp-CodeCell .jp-OutputArea"));
    }""")
    for label, to in (N, 1), (FRACTION, 0), (N, 0), (FRACTION, 0.8), (N, 0.3):
        tab.drag(tab.control(label), to, steps=20)
    n, fraction = (
        tab.control(label).locator(".noUi-handle").get_attribute("aria-valuetext")
        for label in (N, FRACTION)
    )
    n, fraction = round(float(n)), round(float(fraction), 2)
    expect(tab.readout).to_contain_text(f"With {n} faces, asking about {fraction:.0%}")
    expect(tab.number(N)).to_have_value(str(n))
    expect(tab.page.locator(".gl-call")).to_have_text(f".set(n={n}, fraction={fraction})")
    twin = explorers.split_curves()
    assert shows(tab, twin.set(n=n, fraction=fraction).chart)
    assert not shows(tab, twin.set(n=n + 1).chart)
    assert tab.page.evaluate("heights.size") == 1


@pytest.mark.slow
def test_a_save_during_a_drag_gives_a_correct_image(lab, tab):
    saver = """
import threading, time
from gamelib import export

def save_while_dragging():
    chart = shown.chart
    for i in range(4):
        while shown.chart is chart:
            time.sleep(0.005)
        chart = shown.chart
        export.save(chart, f"during {i} {chart.options['n']}", "png")

threading.Thread(target=save_while_dragging, daemon=True).start()"""
    tab.run(SPLIT, saver)
    tab.type("Name", "clicked")
    tab.drag(tab.control(N), 0.3, release=False)
    track, moves = tab.control(N).locator(".noUi-base").bounding_box(), iter(range(10**4))

    def keep_dragging():
        move = next(moves)
        tab.page.mouse.move(track["x"] + move * 7 % track["width"], track["y"])
        if move == 5:
            tab.button("Save").dispatch_event("click")
        return move > 5 and len(list(lab.folder.glob("figures/during*"))) == 4

    until(keep_dragging)
    tab.page.mouse.up()
    expect(tab.page.get_by_text("Saved figures/clicked")).to_be_visible()
    saved = {path: path.stem.split()[-1] for path in lab.folder.glob("figures/during*")}
    code = (lab.folder / "figures/clicked.py").read_text()
    saved[lab.folder / "figures/clicked.png"] = re.search(r" n=(\d+)", code)[1]
    twin = explorers.split_curves()
    for path, n in saved.items():
        assert path.read_bytes() == twin.set(n=int(n)).chart.image()


@pytest.mark.slow
def test_five_runs_leave_one_chart_and_one_redraw_per_move(tab):
    counter = """
import ipywidgets
from explorable.widgets.screen import Screen
draws, show = [], Screen.show
Screen.show = lambda *arguments: draws.append(1) or show(*arguments)"""
    tab.run(counter, SPLIT)
    tab.picture()
    widgets = tab.ask("len(ipywidgets.widgets.widget._instances)")
    for _ in range(4):
        tab.command("notebook:run-cell")
    assert tab.ask("[len(draws), len(ipywidgets.widgets.widget._instances)]") == [5, widgets]
    expect(tab.page.locator(PICTURE)).to_have_count(1)
    tab.control(N).locator(".noUi-handle").press("ArrowRight")
    expect(tab.readout).to_contain_text("With 25 faces")
    assert tab.ask("len(draws)") == 6


@pytest.mark.slow
def test_500_moves_leave_memory_flat(tab):
    """Not the process's size, which counts freed memory and wanders by 50 MB when draws overlap."""
    meter = """
import gc, psutil, sys

def in_use():
    gc.collect()
    heap = psutil.heap_info()
    return heap.heap_used + heap.mmap_used, sys.getallocatedblocks()"""
    tab.run(meter, SPLIT)
    readings = []
    for moves in 60, 500:
        tab.step(tab.control(N), moves)
        until(lambda: tab.ask("shown.shown is shown.setting and not shown._timer.is_alive()"))
        readings.append(tab.ask("in_use()"))
    more_bytes, more_objects = np.subtract(readings[1], readings[0])
    assert more_bytes < 5e6
    assert more_objects < 10_000


@pytest.mark.slow
def test_a_reload_keeps_the_explorer_and_downloads_nothing_again(tab):
    tab.run(SPLIT)
    downloads = []
    tab.page.on("download", lambda download: downloads.append(download))
    tab.type("Name", "café 0.3")
    with tab.page.expect_download() as started:
        tab.click("Download")
    assert started.value.suggested_filename == "café 0.3.zip"
    with ZipFile(started.value.path()) as bundle:
        assert bundle.read("café 0.3.png") == explorers.split_curves().chart.image()
    tab.command("docmanager:save")
    tab.page.reload()
    tab.wait_for_kernel()
    tab.drag(tab.control(N), 1.1)
    expect(tab.readout).to_contain_text("With 200 faces")
    expect(tab.page.locator(".gl-still")).to_be_hidden()
    assert tab.page.get_by_text("Loading widget").count() == 0
    assert len(downloads) == 1


@pytest.mark.slow
def test_errors_show_and_slow_work_has_a_bar_and_can_be_stopped(tab):
    tab.run(f"{SPLIT}.set(sizes=(5, 8))")
    status, before = tab.page.locator(".gl-status").first, tab.picture()
    tab.control("Method").locator("select").select_option("simulated")
    expect(tab.readout).to_contain_text("of 2,000 games")
    simulated = until(lambda: tab.picture().startswith(b"\x89PNG") and tab.picture())
    assert simulated != before
    tab.type("Games", "0")
    expect(status).to_contain_text("games must be a whole number")
    expect(tab.page.locator(".gl-stale")).to_be_visible()
    tab.type("Games", "100000000")
    expect(status.locator("progress")).to_be_visible()
    tab.click("Stop")
    expect(status).to_contain_text("Stopped")
    expect(tab.control("Games").locator("input")).to_have_value("2000")
    expect(tab.page.locator(".gl-stale")).to_have_count(0)
    assert tab.picture() == simulated
    tab.type("Games", "100000000")
    expect(status.locator("progress")).to_be_visible()
    tab.type("Games", "50")
    expect(tab.readout).to_contain_text("of 50 games")
    expect(status).to_have_text("", use_inner_text=True)


@pytest.mark.slow
def test_a_users_slow_function_can_be_abandoned_and_pyplot_still_shows(tab):
    own = """
import time
import pandas as pd

def slow(wait=0):
    time.sleep(100 * wait)
    return plots.Chart(lambda data, ax: data.plot(ax=ax), pd.Series([0, wait])), wait

explorers.explore(slow, wait=(0, 1))"""
    tab.run(IMPORTS + own, "import matplotlib.pyplot as plt\nplt.plot([1, 2]);")
    expect(tab.page.locator(".jp-CodeCell").nth(1).locator(".jp-RenderedImage img")).to_be_visible()
    tab.control("wait").locator(".noUi-handle").press("ArrowRight")
    tab.click("Stop")
    expect(tab.number("wait")).to_have_value("0")
    expect(tab.readout).to_have_text("0")


def test_the_games_can_be_played_and_a_double_click_is_one_move(tab):
    readout = tab.page.locator(".gld-readout")
    tab.run(IMPORTS + "shown = explorers.play_board(seed=1)\nshown")
    tab.move("big mouth 10 yes, 14 no").dblclick()
    expect(readout).to_contain_text("A best move")
    tab.page.locator(".gld-board button[aria-disabled=false]").first.press("Space")
    tab.page.locator(".gld-main").press("Enter")
    expect(readout).to_contain_text("you guessed")
    assert tab.ask("len(shown.match.verdicts)") == 2
    tab.control("Rules").locator("select").select_option("No guesses: race to one face")
    expect(tab.page.locator(".gld-about")).to_contain_text("a race to one face")

    tab.run("explorers.play_median_game(seed=1)")
    tab.move("Hint").click()
    expect(tab.page.locator(".gld-advice")).to_contain_text("Hint: it is best to say 4 or 5")
    for played in range(8):
        expect(readout).to_contain_text(f"Round {played + 1} of 8")
        tab.move("1").click()
    expect(tab.page.locator(".gld-tally")).to_contain_text("You have won 0 of 1 game.")


@pytest.mark.slow
@pytest.mark.parametrize("name", [*ALL, "side_by_side"])
def test_labels_are_whole_and_readable_and_sliders_reach_both_ends(tab, name):
    arguments = {
        "side_by_side": "explorers.split_curves(), explorers.score_distribution()",
        "play_own_game": "og.Game(lambda turn: og.Winner(turn.ask(0, [0, 1])))",
    }
    tab.run(f"{IMPORTS}shown = explorers.{name}({arguments.get(name, '')})\nshown")
    for theme in "JupyterLab Dark", "JupyterLab Light":
        tab.theme(theme)
        for title in "Look", "Export", "Controls":
            tab.open(title)
            count, faults = tab.page.evaluate(UNREADABLE)
            assert count > 10
            assert faults == []
    sliders = "[w for w in controls.family(shown) if hasattr(w, 'readout_format')]"
    for i, slider in enumerate(tab.page.locator(".gl .widget-hslider").all()):
        for to, end in () if tab.ask(f"{sliders}[{i}].disabled") else ((1.1, "max"), (-0.1, "min")):
            tab.drag(slider, to, steps=2)
            gap = f"(lambda w: float(np.{end}(w.value)) - w.{end})({sliders}[{i}])"
            until(lambda gap=gap: abs(tab.ask(gap)) < 1e-9)
    expect(tab.page.locator(".gl-stale, .gl-error")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.parametrize("described", [True, False])
def test_a_users_own_controls_are_labelled_fit_the_panel_and_can_be_dragged(tab, described):
    tab.run(f"described = {described}{OWN_CONTROLS}")
    expect(tab.page.locator(".gl .noUi-handle")).to_have_count(8)
    assert tab.page.evaluate(CROWDED) == []
    assert tab.page.evaluate(UNREADABLE)[1] == []
    names = tab.ask("list(own)")
    labels = [f"The {name}, in quite a few words" if described else name for name in names]
    written = tab.page.locator(".gl-grid .widget-label:visible, .gl-grid > button:visible")
    expect(written).to_have_text(labels)
    for to, ends in (1.1, [24, 2003, 100, 5, 1]), (-0.1, [6, 2001, 1, 1, 0]):
        pick = np.max if to > 1 else np.min
        for name, label, end in zip(names[:5], labels[:5], ends, strict=True):
            tab.drag(tab.control(label), to, steps=2)
            value = f"shown.shown.values[{name!r}]"
            until(lambda value=value, end=end, pick=pick: pick(tab.ask(value)) == end)


@pytest.mark.slow
def test_the_look_tab_suggests_the_words_of_the_chart_on_screen(tab):
    tab.run("from gamelib import explorers\nscores = explorers.score_distribution()\nscores")
    for n in 6, 2:
        tab.open("Controls")
        tab.number("The number that “always n” says").fill(str(n))
        tab.number("The number that “always n” says").press("Enter")
        expect(tab.readout).to_contain_text(f"always {n}")
        tab.open("Look")
        box = tab.control("Alt text").locator("textarea")
        expect(box).to_have_attribute("placeholder", tab.ask("scores.chart.alt_text"))


@pytest.mark.slow
def test_words_being_typed_outlast_the_arrival_of_a_chart(tab):
    tab.run(SPLIT)
    tab.open("Look")
    box = tab.control("Alt text").locator("textarea")
    box.press_sequentially("Half a")
    alt_text = tab.ask("shown.set(n=30).chart.alt_text")
    expect(box).to_have_attribute("placeholder", alt_text)
    box.press_sequentially(" thought")
    box.press("Tab")
    assert until(lambda: tab.ask("shown.chart.alt")) == "Half a thought"


@pytest.mark.slow
def test_a_click_plays_only_the_position_that_the_player_saw(tab):
    tab.run(IMPORTS + "shown = explorers.play_median_game(seed=1)\nshown")
    tab.move("4").hover()
    for clicks in 1, 2:  # a double click, as slow as the system allows
        tab.page.mouse.down(click_count=clicks)
        tab.page.mouse.up(click_count=clicks)
        expect(tab.page.locator(".gld-readout")).to_contain_text("Round 2 of 8")
    assert tab.ask("len(shown.match.game.plays)") == 1
    busy = (
        f"{tab.SESSION}.session.kernel.requestExecute({{code: 'import time; time.sleep(2)'}}) && 0"
    )
    tab.page.evaluate(busy)
    tab.page.locator(".gld-numbers button").evaluate_all(
        "all => all.slice(0, 3).map(b => b.click())"
    )
    expect(tab.page.locator(".gld-readout")).to_contain_text("Round 3 of 8")
    played = tab.ask("[said[0] for said in shown.match.game.plays]")
    assert played == [4, 1]


@pytest.mark.slow
def test_a_double_click_on_save_writes_one_set(lab, tab):
    tab.run(SPLIT)
    tab.page.get_by_role("slider", name=N).wait_for()  # the panel's script has started
    tab.type("Name", "twice")
    tab.button("Save").dblclick()
    expect(tab.page.get_by_text("Saved figures/twice")).to_be_visible()
    until(lambda: not tab.ask("len(shown.bar.runner._jobs)"))
    assert [path.name for path in lab.folder.glob("figures/twice*.png")] == ["twice.png"]


@pytest.mark.slow
def test_sliders_have_names_and_a_resting_picture_is_the_exported_one(tab):
    tab.run(SPLIT)
    tab.page.get_by_role("slider", name=N).press("ArrowRight")
    expect(tab.page.get_by_role("textbox", name=N)).to_have_value("25")
    exact = explorers.split_curves().set(n=25).chart.image()
    until(lambda: tab.picture() == exact)


@pytest.mark.slow
def test_a_users_widget_outlives_the_explorers_cell(tab):
    own = "import ipywidgets as w, pandas as pd\nown = w.IntSlider(2, 1, 9, description='Own')"
    chart = "lambda k: (plots.Chart(lambda data, ax: ax.plot(data), pd.Series([0, k])), k)"
    tab.run(IMPORTS + own, f"explorers.explore({chart}, k=own)")
    tab.command("notebook:run-cell")
    tab.control("Own").locator(".noUi-handle").press("ArrowRight")
    expect(tab.readout).to_have_text("3")


@pytest.mark.slow
def test_the_result_of_an_export_is_in_view_at_1280_by_720(lab):
    with lab.notebook("00_start_here.ipynb", height=720) as tab:
        tab.page.locator(".jp-WindowedPanel-outer").evaluate("node => node.scrollTop = 0")
        tab.open("Export")
        tab.page.locator(".gl-side").first.get_by_role("checkbox", name=N).uncheck()
        tab.page.locator(".gl-side").first.get_by_role("checkbox", name=FRACTION).uncheck()
        expect(tab.page.get_by_text("Left out: Faces on the board, N, Share")).to_be_visible()
        tab.click("Save HTML")
        expect(tab.page.get_by_text("tick a knob")).to_be_in_viewport(ratio=0.99)


@pytest.mark.slow
def test_against_dice_the_advice_names_its_assumption_and_the_tally_claims_nothing(tab):
    own = '{"wild": lambda mine, theirs, rng: gw.GUESS}'
    tab.run(f"{IMPORTS}from gamelib import guess_who as gw\nexplorers.play_guess_who({own}, 1)")
    tab.move("Hint").click()
    expect(tab.page.locator(".gld-advice")).to_contain_text("That assumes a perfect opponent.")
    tab.page.locator(".gld-board button").first.click()
    tab.page.locator(".gld-main").first.click()
    expect(tab.page.locator(".gld-readout")).to_contain_text("That assumes a perfect opponent.")
    expect(tab.page.locator(".gld-tally")).to_have_text(re.compile(r"You have won . of 1 game\.$"))
