"""seaborn's plots as Charts."""

import re

import numpy as np
import pandas as pd
import pytest
import seaborn as sns
import seaborn.objects as so
from matplotlib.colors import to_rgb

from gamelib import plots

DICE = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {
        "turns": DICE.normal(8, 2, 40),
        "score": DICE.standard_t(2, 40),
        "rule": ["always halve the board", "guess at once"] * 20,
        "seat": ["first"] * 20 + ["second"] * 20,
    }
)
BY_KIND = {"x": "seat", "y": "score", "hue": "rule"}
PLOTS = dict.fromkeys(["barplot", "boxplot", "boxenplot", "violinplot", "pointplot"], BY_KIND)
PLOTS |= {name: {"x": "turns", "hue": "rule"} for name in ("histplot", "kdeplot", "ecdfplot")}
PLOTS |= {name: {"x": "turns", "y": "score"} for name in ("scatterplot", "regplot", "residplot")}
PLOTS |= {"countplot": {"x": "seat"}}


@pytest.mark.parametrize("name", PLOTS)
def test_it_follows_a_dark_page_if_no_colour_was_chosen(name):
    chart = plots.Chart(getattr(sns, name), TABLE, theme=("light", "dark"), **PLOTS[name])
    assert b"light-dark(#ffffff, #14171c)" in chart.image("svg")


@pytest.mark.parametrize("plot", [sns.barplot, sns.boxplot])
def test_whiskers_show_on_dark_paper_and_a_chosen_colour_stays(plot):
    lines = plots.Chart(plot, TABLE, theme="dark", **BY_KIND).figure().axes[0].lines
    assert min(to_rgb(line.get_color())[0] for line in lines if line.get_ls() == "-") > 0.35

    def own(data, ax):
        plot(data, ax=ax, **BY_KIND)
        ax.axhline(0, color=".2")

    assert plots.Chart(own, TABLE, theme="dark").figure().axes[0].lines[-1].get_color() == ".2"


@pytest.mark.parametrize("size", ["blog", "phone"])
def test_a_legend_from_objects_is_whole(size):
    def plot(data, ax):
        so.Plot(data, x="turns", y="score", color="rule").add(so.Dot()).on(ax).plot()

    figure = plots.Chart(plot, TABLE, size=size).figure()
    (legend,) = [*figure.legends, figure.axes[0].get_legend()]
    assert [text.get_text() for text in legend.texts] == list(TABLE["rule"][:2])
    assert all(figure.bbox.contains(*corner) for corner in legend.get_window_extent().corners())


def test_a_heat_maps_svg_is_one_image_and_so_has_no_seams():
    svg = plots.Chart(sns.heatmap, np.ones((90, 90)), cbar=False).image("svg").decode()
    assert (svg.count("<image"), len(re.findall("<path", svg)) < 90) == (1, True)


@pytest.mark.parametrize("colour", [None, "red"])
def test_an_image_has_a_grid_only_if_its_plot_asks_for_one(colour):
    def plot(data, ax):
        ax.imshow(data)
        if colour:
            ax.grid(color=colour)

    ax = plots.Chart(plot, np.eye(4)).figure().axes[0]
    assert {line.get_visible() for line in ax.get_xgridlines()} == {bool(colour)}
