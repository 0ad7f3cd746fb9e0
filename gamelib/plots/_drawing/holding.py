"""Axes that hold still through a run of charts, for GIFs and for readers' sliders."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress

from matplotlib.transforms import Bbox

from gamelib._progress import mapped
from gamelib.plots._drawing.fingerprints import page_key
from gamelib.plots._drawing.page import Page
from gamelib.plots.chart import Chart, sketch


class Holder:
    """The widest limits of some charts, and the room that all their layouts give each panel.

    Only charts with the same panels, scales and axis labels are held together. One that fails
    is passed over, as it will fail again when it is drawn.
    """

    def __init__(self, charts: Sequence[Chart]) -> None:
        self._limits: dict[tuple[str, int], list[float]] = defaultdict(list)
        self._layouts: dict[str, dict[str, list[Bbox]]] = defaultdict(dict)
        mapped("Fitting the axes", self._note_limits, charts)
        mapped("Fitting the axes", self._note_layout, charts)

    def hold(self, page: Page) -> None:
        self._widen(page)
        page.others = list(self._layouts.get(_kind(page), {}).values())

    def _widen(self, page: Page) -> None:
        kind = _kind(page)
        for i, (own, change) in enumerate(_scales(page)):
            low, *_, high = sorted([*own, *self._limits.get((kind, i), ())])
            change((low, high) if own[0] <= own[1] else (high, low))

    def _note_limits(self, chart: Chart) -> None:
        with suppress(Exception), sketch(chart) as page:
            for i, (own, _) in enumerate(_scales(page)):
                self._limits[_kind(page), i] += own

    def _note_layout(self, chart: Chart) -> None:
        with suppress(Exception), sketch(chart) as page:
            self._widen(page)
            key, kind = page_key(page), _kind(page)
            if key not in self._layouts[kind]:
                self._layouts[kind][key] = page.lay_out()


def _kind(page: Page) -> str:
    axes = [axis for ax in page.axes for axis in (ax.xaxis, ax.yaxis)]
    about = [(axis.get_label_text(), axis.get_scale()) for axis in axes]
    return str([page.bbox.bounds, len(_scales(page)), about])


def _scales(page: Page) -> list[tuple[tuple[float, float], Callable]]:
    """The limits of each axis and colour scale, each with the method that changes them."""
    found: list[tuple[tuple[float, float], Callable]] = []
    for ax in page.axes:
        if ax.get_label() != "<colorbar>":
            found += (ax.get_xlim(), ax.set_xlim), (ax.get_ylim(), ax.set_ylim)
        # Figures on a heat map were given inks for its colours, which must then stay.
        if ax.get_label() != "<colorbar>" and not ax.texts:
            shaded = [a for a in (*ax.images, *ax.collections) if a.get_array() is not None]
            found += [(shade.get_clim(), shade.set_clim) for shade in shaded]
    return found
