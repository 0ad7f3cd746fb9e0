"""What seaborn and matplotlib leave unfit for a themed page, in a plot of the user's own."""

from colorsys import rgb_to_hls

import numpy as np
from matplotlib.artist import Artist, getp
from matplotlib.axes import Axes
from matplotlib.collections import Collection, QuadMesh
from matplotlib.colors import same_color, to_rgb, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from explorable.charts.fonts import SMALL
from explorable.charts.labels import fitted_legend
from explorable.charts.theme import Theme, current_theme, mix

_BAR_GREY = 0.26  # of seaborn's error bars
_OTHER_GREYS = {"residplot": 0.2, "boxenplot": 0.45}
_OBJECTS_ANCHOR = 0.98, 0.55  # where seaborn.objects puts a legend, which runs off the page
_LINES: dict[type[Artist], list[str]] = {
    Line2D: ["color", "markeredgecolor"],
    Patch: ["edgecolor"],
    Collection: ["edgecolor"],
}


def outline(theme: Theme) -> str:
    """A grey for whiskers and error bars, which shows on the paper and on each series."""
    return mix(theme.ink, theme.solid, 0.62 if theme.dark else 0.3)


def mend(page: Figure, plot: object) -> None:
    theme = current_theme()
    is_seaborns = str(getattr(plot, "__module__", "")).startswith("seaborn.")
    # seaborn makes the grey of a box's lines from the darkest of its colours.
    greys = [_BAR_GREY, *(0.6 * rgb_to_hls(*to_rgb(colour))[1] for colour in theme.series)]
    if is_seaborns:
        greys.append(_OTHER_GREYS.get(getattr(plot, "__name__", ""), _BAR_GREY))
    for ax in page.axes:
        _replace_greys(ax, greys)
        for mesh in ax.collections:
            if isinstance(mesh, QuadMesh):  # whose cells have pale seams in an SVG or a PDF
                mesh.set_rasterized(True)
        for axis in (ax.xaxis, ax.yaxis) if ax.images else ():
            if all(same_color(line.get_color(), theme.grid) for line in axis.get_gridlines()):
                axis.grid(False)
        if is_seaborns and (old := ax.get_legend()):  # which often covers a mark
            _move(old, ax)
    for old in list(page.legends):
        anchor = old.get_bbox_to_anchor().transformed(page.transFigure.inverted())
        if np.allclose(anchor.p0, _OBJECTS_ANCHOR):
            _move(old, page.axes[-1])
            page.legends.remove(old)


def _move(old: Legend, ax: Axes) -> None:
    names = [text.get_text() for text in old.texts]
    new = fitted_legend(ax, old.legend_handles, names, beside=True)
    new.set_title(old.get_title().get_text(), FontProperties(size=SMALL))
    new.set_alignment("left")


def _replace_greys(ax: Axes, greys: list[float]) -> None:
    marks = [*ax.get_children(), *getattr(ax.get_legend(), "legend_handles", ())]
    for kind, parts in _LINES.items():
        for mark, part in ((m, part) for m in marks if isinstance(m, kind) for part in parts):
            own = to_rgba_array(getp(mark, part))
            if len(own) and any(abs(own - (grey, grey, grey, 1)).max() < 1e-9 for grey in greys):
                mark.set(**{part: outline(current_theme())})
