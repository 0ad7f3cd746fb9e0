"""Quick redraws: they draw only what changed, and give the pixels of a fresh drawing."""

import io

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from gamelib import median_game as mg
from gamelib import plots
from gamelib.plots import canvas


def is_fresh(live, chart):
    fresh = Image.open(io.BytesIO(chart.image())).convert("RGBA")
    return np.array_equal(live.convert("RGBA"), fresh)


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
    assert counts[1:] == [2, 2]  # the subtitle and one player's row


@pytest.mark.parametrize("count", [6, 50])
def test_bars_match_a_fresh_drawing_however_crowded(count):
    chances = np.linspace(0.4, 0.3, count)
    table = pd.DataFrame({"player": [f"player {i}" for i in range(count)], "probability": chances})
    chart = plots.Chart(plots.ranking, table.assign(low=0.9 * chances, high=1.1 * chances))
    assert is_fresh(canvas.Canvas().pixels(chart), chart)
