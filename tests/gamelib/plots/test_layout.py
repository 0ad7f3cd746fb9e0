import io
from itertools import combinations

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_rgb
from matplotlib.text import Text
from PIL import Image

from explorable.charts.chart import heading
from explorable.charts.look import LONGEST, SIZES
from explorable.charts.theme import THEMES, styled
from gamelib import plots
from tests.specimens import IN_TURN, NAMES, specimens

LONG = {
    "title": ("A long title " * 20)[: LONGEST["title"]],
    "subtitle": ("Wordy " * 50)[: LONGEST["subtitle"]],
}
SERIF = plots.Theme(paper="#fbf7ee", font="DejaVu Serif")
COLOUR_BLINDNESS = [  # Machado, Oliveira and Fernandes (2009), at full severity, in linear RGB
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
]


def drawn_text(figure, monkeypatch):
    """Each Text that really reaches the page, with its box."""
    seen, draw = {}, Text.draw

    def record(text, renderer):
        if text.get_visible() and text.get_text().strip():
            seen[text] = Text.get_window_extent(text, renderer).padded(-1)
        draw(text, renderer)

    with monkeypatch.context() as patch, styled(THEMES["light"]):
        patch.setattr(Text, "draw", record)
        figure.canvas.draw()
    return seen


def faults(figure, monkeypatch, fewest_texts=6):
    boxes, page = drawn_text(figure, monkeypatch), figure.bbox
    assert len(boxes) >= fewest_texts
    found = [("clipped", t) for t, box in boxes.items() if page.count_contains(box.corners()) < 4]
    shown = 375 if figure.get_figwidth() < 5 else 700
    found += [
        ("tiny", t) for t in boxes if t.get_size() / 72 * shown / figure.get_figwidth() < 10.5
    ]
    tilted = [text for text in boxes if text.get_rotation() % 90]  # side by side, boxes interlock
    pairs = (pair for pair in combinations(boxes, 2) if not set(pair) <= set(tilted))
    return found + [(a, b) for a, b in pairs if boxes[a].overlaps(boxes[b])]


def test_every_plot_has_a_specimen():
    covered = {chart.plot.__name__ for chart in specimens().values()}
    assert covered == set(plots.__all__) - {
        "Chart",
        "Theme",
        "loess",
        "use",
        *plots.helpers.__all__,
    }
    assert len(plots.helpers.__all__) <= 8
    assert list(specimens()) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_no_text_is_clipped_overlapping_or_tiny(name, monkeypatch):
    assert faults(specimens()[name].figure(), monkeypatch) == []


@pytest.mark.slow
@pytest.mark.parametrize("size", [*SIZES, (1000, 800)])
@pytest.mark.parametrize("name", NAMES)
def test_nor_is_it_at_any_size_in_any_look(name, size, monkeypatch):
    looks = [{"theme": "light"}, {"theme": SERIF}] + [{"theme": "dark", **LONG}] * (size != "phone")
    for look in looks:
        chart = specimens()[name].replace(size=size, **look)
        assert faults(chart.figure(), monkeypatch) == [], look


def panels_that_share(data, ax, legend):
    figure = ax.figure
    ax.remove()
    for panel, name in zip(figure.subplots(1, 2), ["先手", "second"], strict=True):
        panel.plot(data["x"], label=name)
    figure.suptitle("確率 for both")
    figure.supxlabel("Fraction to split")
    figure.supylabel("Chance")
    figure.legend(loc=legend)


@pytest.mark.filterwarnings("error")  # as for a missing glyph
@pytest.mark.parametrize("size", ["blog", "phone"])
@pytest.mark.parametrize("legend", ["outside right upper", "outside right lower"])
def test_what_a_users_panels_share_keeps_clear_of_the_heading(legend, size, monkeypatch):
    table = pd.DataFrame({"x": [1, 2, 3]})
    note = "Source: " + "a long note " * 6
    chart = plots.Chart(panels_that_share, table, legend=legend, size=size, note=note, **LONG)
    assert faults(chart.figure(), monkeypatch) == []
    assert chart.alt_text.endswith("確率 for both. Chance. Fraction to split.")


def test_the_layout_check_can_fail(monkeypatch):
    figure = specimens()["post"].figure()
    figure.text(0.99, 0.5, "off the page", size=4)
    figure.text(0.05, 0.95, "over the title")
    assert len(faults(figure, monkeypatch)) >= 3


@pytest.mark.parametrize(
    ("size", "pixels"),
    [
        ("blog", (1400, 920)),
        ("social", (1200, 630)),
        ("square", (1200, 1200)),
        ("phone", (750, 940)),
    ]
    + [((w, h), (w, h)) for w, h in [(1001, 577), (100, 100), (320, 2000)]],
)
def test_sizes(size, pixels):
    assert Image.open(io.BytesIO(specimens()["winners"].replace(size=size).image())).size == pixels


@pytest.mark.parametrize("theme", THEMES.values())
@pytest.mark.parametrize("vision", [np.eye(3), *COLOUR_BLINDNESS])
def test_series_colours_stay_apart_for_colour_blind_readers(theme, vision):
    linear = np.array([to_rgb(colour) for colour in (*theme.series, theme.paper)]) ** 2.2
    seen = np.clip(linear @ np.transpose(vision), 0, 1) ** (1 / 2.2)
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 0.2


@pytest.mark.parametrize("name", IN_TURN)
def test_plots_use_the_given_axes_and_leave_the_users_settings_alone(name):
    chart = specimens()[name]
    with matplotlib.rc_context({"font.size": 7, "axes.grid": True}):
        before = dict(matplotlib.rcParams)
        figure, ax = pyplot.subplots(figsize=(9, 6), layout="constrained")
        assert chart.plot(chart.data, ax=ax, **chart.options) is ax
        figure.canvas.draw()
        pyplot.close(figure)
        assert ax.has_data()
        assert ax.get_title("left").split() == heading(chart).title.split()
        assert dict(matplotlib.rcParams) == before


def test_the_users_settings_do_not_change_a_chart():
    chart = specimens()["scores"]
    with matplotlib.rc_context({"savefig.bbox": "tight", "lines.linewidth": 9, "font.size": 30}):
        image = chart.image()
    assert image == chart.image()
    assert not pyplot.get_fignums()


def test_users_text_stays_text(monkeypatch):
    chart = specimens()["sizes"].replace(title=r"$5 v $10 \frac", subtitle="_me, é, ⚄")
    texts = drawn_text(chart.figure(), monkeypatch)
    assert {r"$5 v $10 \frac", "_me, é, ⚄", "$5 v $10", "_me"} <= {t.get_text() for t in texts}
    assert not any(t.get_parse_math() for t in texts if "$" in t.get_text())
    with pytest.raises(ValueError, match="installed font"):
        chart.replace(title="\U0010fff0").image()
