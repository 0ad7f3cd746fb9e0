"""Axes that hold still through a run of charts, for GIFs and for readers' sliders."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.transforms import Bbox

from gamelib._progress import progress
from gamelib.plots.chart import Chart
from gamelib.plots.sheet import Scales
from gamelib.plots.theme import styled
from gamelib.plots.users import UsersPicture, scales_on


def steady(charts: Sequence[Chart]) -> list[Chart]:
    """The charts, with one set of scales and one place for each panel among those of a kind."""
    kinds = defaultdict(list)
    for i, chart in enumerate(charts):
        picture = chart.picture
        kinds[picture.backdrop.function, picture.axes_mean, chart.look[1]].append(i)
    held = list(charts)
    with progress("Fitting the axes", len(charts)) as advance:
        for members in kinds.values():
            for i, chart in zip(
                members, _alike([charts[i] for i in members], advance), strict=True
            ):
                held[i] = chart
    return held


def _alike(charts: list[Chart], advance: Any) -> list[Chart]:
    scales = _widest([chart.picture.scales for chart in charts])
    charts = [chart.with_picture(scales=scales) for chart in charts]
    canvas, seen, places, chosen = FigureCanvasAgg(), set(), [], []
    for chart in charts:
        with styled(chart.look[0]):
            key = chart.picture.page_key(*chart.look)
            if key is None or key not in seen:
                seen.add(key)
                sheet = chart.picture.lay_out(*chart.look, canvas)
                places.append([ax.get_position(True).get_points() for ax in canvas.figure.axes])
                chosen += [scales_on(sheet)] * isinstance(chart.picture, UsersPicture)
        advance(1)
    boxes = _shared(places)
    return [chart.with_picture(scales=_widest(chosen) or scales, boxes=boxes) for chart in charts]


def _widest(scales: Sequence[Scales]) -> Scales:
    widest = {}
    for name in dict.fromkeys(name for own in scales for name in own):
        limits = [own[name] for own in scales if name in own]
        low, high = float(np.min(limits)), float(np.max(limits))
        widest[name] = (low, high) if limits[0][0] <= limits[0][1] else (high, low)
    return widest


def _shared(places: list[list[np.ndarray]]) -> list[Bbox] | None:
    """The room that every layout gives each panel, unless that would squeeze one."""
    if len({len(panels) for panels in places}) > 1:
        return None
    corners = np.array(places)
    low, high = corners[:, :, 0].max(axis=0), corners[:, :, 1].min(axis=0)
    if (high - low < 0.7 * np.ptp(corners, axis=2).min(axis=0)).any():
        return None
    return [Bbox(pair) for pair in zip(low, high, strict=True)]
