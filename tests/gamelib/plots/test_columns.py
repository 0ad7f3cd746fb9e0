"""The manual says which columns each plot needs, and headings are true of their data."""

import re
from pathlib import Path

import ipywidgets as w
import pandas as pd
import pytest

from explorable.widgets.controls import family
from gamelib import explorers, plots
from gamelib import guess_who as gw
from tests.specimens import NAMES, specimens

MANUAL = (Path(__file__).parents[3] / "docs/charts.md").read_text("utf-8")
NEEDS = {
    plot: re.findall(r"`(\w+)`", columns)
    for names, columns in re.findall(
        r"(?m)^\| (`.*?) \| (`.*) \|$", MANUAL.split("## Our plots on")[1].split("\n## ")[0]
    )
    for plot in re.findall(r"`(\w+)`", names)
}


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in NAMES if name not in ("lines", "ramp", "grid")])
def test_a_plot_draws_a_bare_table_of_the_columns_that_the_manual_lists(name):
    chart = specimens()[name]
    columns = NEEDS[chart.plot.__name__]
    bare = pd.DataFrame(chart.data[columns].to_dict("list")).drop_duplicates()
    assert plots.Chart(chart.plot, bare).image()[1:4] == b"PNG"
    for column in columns:
        with pytest.raises(ValueError, match=column):
            plots.Chart(chart.plot, bare.drop(columns=column))


def test_twins_stand_past_the_hardest_faces():
    traits = {"name": ["Al", "Twin", "Other", "Bo"], "hat": [1, 0, 0, 1], "wig": [1, 0, 0, 0]}
    chart = plots.Chart(plots.hiding_places, gw.search(gw.Board(pd.DataFrame(traits))))
    ax = chart.figure().axes[0]
    assert [label.get_text() for label in ax.get_xticklabels()] == ["2", "never"]
    assert {text.get_text() for text in ax.texts if text.get_position()[0] == 1} == {
        "Twin",
        "Other",
    }
    assert "Only a guess finds Other and Twin" in chart.alt_text


def test_a_share_that_is_shown_as_a_percentage_is_typed_as_one():
    explorer = explorers.split_curves()
    box = next(p for p in family(explorer) if isinstance(p, w.Text) and p.value == "30")
    box.value = "29"
    assert explorer.call == ".set(n=24, fraction=0.29)"
    assert (explorer.set(fraction=0.14), box.value) == (explorer, "14")


def test_a_selection_slider_makes_frames():
    def line(k):
        return plots.Chart(plots.lines, pd.Series([0, k]))

    explorer = explorers.explore(line, k=w.SelectionSlider(options=[("few", 2), ("many", 30)]))
    assert [chart.alt_text.endswith(("k: few.", "k: many.")) for chart in explorer.frames("k")] == [
        True
    ] * 2
    assert explorer.bar.slider.value == "k"
