"""Comparing pictures."""

import io

import numpy as np
from PIL import Image
from scipy.ndimage import maximum_filter, minimum_filter


def pixels(chart):
    return np.asarray(Image.open(io.BytesIO(chart.image())))


def within_a_pixel(live, fresh):
    """Whether every shade in each picture lies among those around the same spot in the other."""
    grey = Image.new("RGBA", live.size, "grey")
    pair = [
        np.asarray(Image.alpha_composite(grey, image.convert("RGBA")), dtype=np.int16)
        for image in (live, Image.fromarray(fresh))
    ]
    rows = (pair[0] != pair[1]).any(axis=(1, 2))
    one, other = (picture[maximum_filter(rows, 3)] for picture in pair)
    return all(
        (minimum_filter(a, (3, 3, 1)) - 48 <= b).all()
        and (b <= maximum_filter(a, (3, 3, 1)) + 48).all()
        for a, b in ((one, other), (other, one))
    )
