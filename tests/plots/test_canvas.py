"""Quick redraws: they draw only what changed, and give the pixels of a fresh drawing."""

import numpy as np
import pandas as pd
import pytest

from gamelib import median_game as mg
from gamelib import plots
from gamelib.plots import canvas
from tests.pictures import pixels, within_a_pixel
from tests.specimens import specimens


def is_fresh(live, chart):
    return np.array_equal(live.convert("RGBA"), pixels(chart))


@pytest.mark.parametrize("paper", ["white", "transparent"])
def test_a_move_draws_only_the_layers_that_it_changes(paper, monkeypatch):
    live, drawn, draw = canvas.Canvas(), [], canvas.draw_layer
    monkeypatch.setattr(canvas, "draw_layer", lambda *given: drawn.append(draw(*given)))
    counts = []
    for score in 0, 1, 2:
        table = mg.plays(mg.roster(), score, (0, 1), 5)
        chart = plots.Chart(plots.play_map, table, theme=plots.Theme(paper=paper))
        drawn.clear()
        assert is_fresh(live.pixels(chart), chart)
        counts.append(len(drawn))
    assert counts[1:] == [2, 2]  # the subtitle and the tiles


@pytest.mark.parametrize("count", [6, 50])
def test_bars_match_a_fresh_drawing_however_crowded(count):
    chances = np.linspace(0.4, 0.3, count)
    table = pd.DataFrame({"player": [f"player {i}" for i in range(count)], "probability": chances})
    chart = plots.Chart(plots.ranking, table.assign(low=0.9 * chances, high=1.1 * chances))
    assert is_fresh(canvas.Canvas().pixels(chart), chart)
    assert within_a_pixel(canvas.Canvas(fleeting=True).pixels(chart), pixels(chart))


@pytest.mark.parametrize(
    "name", ["scores", "winners", "by player", "paid ladder", "pairings", "lines", "evolution"]
)
@pytest.mark.parametrize(
    "look",
    [
        {},
        pytest.param({"theme": "dark", "size": "phone"}, marks=pytest.mark.slow),
        pytest.param({"theme": plots.Theme("transparent", font="serif")}, marks=pytest.mark.slow),
    ],
)
def test_the_screens_lettering_is_right_to_a_pixel(name, look):
    chart = specimens()[name].replace(**look)
    assert within_a_pixel(canvas.Canvas(fleeting=True).pixels(chart), pixels(chart))


@pytest.mark.parametrize("plot", [plots.ranking, plots.levels])
def test_any_name_is_lettered_as_it_is_exported(plot):
    names = ["$5 v $10", "_me", "Åsa (7)", "שלום 12", "42", "1 2"]
    table = pd.DataFrame({"player": names, "level": 1, "probability": np.linspace(0, 0.3, 6)})
    chart = plots.Chart(plot, table)
    assert within_a_pixel(canvas.Canvas(fleeting=True).pixels(chart), pixels(chart))


def test_a_kept_legend_follows_its_digits_and_its_colours():
    def chart(digit, highlight):
        table = pd.DataFrame({"x": [1, 2] * 2, "y": [1, 2, 2, 1]})
        table["by"] = np.repeat([f"n = {digit}", "other"], 2)
        names = table["by"].unique()
        return plots.Chart(plots.lines, table, x="x", y="y", by="by", highlight=names[highlight])

    live = canvas.Canvas(fleeting=True)
    for moved in chart(3, 0), chart(6, 0), chart(6, 1):
        assert within_a_pixel(live.pixels(moved), pixels(moved))
    for digit in 5, 8, 0:  # the comparison sees one wrong digit, however like the right one
        assert not within_a_pixel(live.pixels(chart(digit, 1)), pixels(moved))


def test_a_lone_bar_and_tiles_with_no_figure_are_drawn():
    lone = plots.Chart(plots.ranking, pd.DataFrame({"player": ["me"], "probability": [0.3]}))
    zeros = plots.Chart(plots.play_map, mg.plays(mg.roster()).assign(probability=0.0))
    for chart in lone, zeros:
        assert within_a_pixel(canvas.Canvas(fleeting=True).pixels(chart), pixels(chart))
