"""Comparing pictures."""

import io

import numpy as np
from PIL import Image

from gamelib.plots.chart import sketch


def pixels(chart):
    return np.asarray(Image.open(io.BytesIO(chart.image())))


def redrawn(canvas, chart):
    with sketch(chart) as page:
        return canvas.pixels(page)


def is_exact(canvas, chart):
    """Whether a quick redraw is the exported picture, give or take the smoothing of an edge."""
    return abs(redrawn(canvas, chart).astype(int) - pixels(chart)).max() <= 48
