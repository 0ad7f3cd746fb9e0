"""Labels that change with every move of a slider.

matplotlib takes a millisecond or two to make, lay out and draw each Text. A fleeting sheet gets
one collection of outlines instead, put together from the kept outlines of words and digits.
They are aligned as if every digit were as wide as 0, which in most fonts it is.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any
from unicodedata import bidirectional

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform

from gamelib.plots.fonts import families
from gamelib.plots.sheet import Sheet
from gamelib.plots.words import zeroed

_SIZE = text_to_path.FONT_SCALE  # outlines are kept at this size, in points
_PAD = 0.5  # points of paper around a backed label


def write(
    sheet: Sheet,
    spots: Sequence[tuple[float, float]],
    texts: Sequence[str],
    colours: Sequence[Any],
    backed: bool = False,
    **style: Any,
) -> None:
    """A line of text at each spot. A backed one hides the grid behind it."""
    style = {"transform": sheet.ax.transData, **style}
    if sheet.fleeting:
        pixels = style["transform"].transform(np.reshape(spots, (-1, 2)))
        outlines(sheet, Text(**style), pixels, texts, colours, backed)
        return
    box = {"facecolor": sheet.theme.paper, "edgecolor": "none", "pad": _PAD} if backed else None
    for spot, text, colour in zip(spots, texts, colours, strict=True):
        sheet.ax.text(*spot, text, color=colour, bbox=box, **style)


def outlines(
    sheet: Sheet, like: Any, pixels: Any, texts: Sequence[str], colours: Any, backed: bool = False
) -> None:
    """Texts at these pixels, with the size, alignment and tilt of the Text `like`."""
    font, size = sheet.theme.font, like.get_fontsize()
    align = like.get_horizontalalignment(), like.get_verticalalignment()
    letters, boxes = [], []
    for text in texts:
        points, codes = _joined(text, font)
        box, baseline = _placed(zeroed(text), font, *align)
        letters.append(Path(np.add(points, (box.x0, baseline)), codes))
        boxes.append(box)
    shared: dict[str, Any] = {"offsets": pixels, "offset_transform": IdentityTransform()}
    scale = size / _SIZE * sheet.ax.figure.dpi / 72
    shared |= {"transform": Affine2D().scale(scale).rotate_deg(like.get_rotation())}
    shared |= {"linewidth": 0, "snap": False, "clip_on": False, "zorder": Text.zorder}
    if backed:
        papers = [Path(box.padded(_PAD * _SIZE / size).corners()[[0, 2, 3, 1]]) for box in boxes]
        sheet.ax.add_artist(PathCollection(papers, facecolors=sheet.theme.paper, **shared))
    sheet.ax.add_artist(PathCollection(letters, facecolors=colours, **shared))


def _joined(text: str, font: str) -> tuple[np.ndarray, np.ndarray]:
    """A line's points and path codes. One that has a right-to-left letter is never cut up."""
    if not text or {"R", "AL", "AN"} & set(map(bidirectional, text)):
        return _outline(text, font)
    pieces = re.findall("[0-9]|[^0-9]+", text)
    starts = np.cumsum([0, *(_advance(piece, font) for piece in pieces[:-1])])
    points, codes = zip(*(_outline(piece, font) for piece in pieces), strict=True)
    moved = [np.add(own, (start, 0)) for own, start in zip(points, starts, strict=True)]
    return np.concatenate(moved), np.concatenate(codes)


@lru_cache(maxsize=1024)
def _outline(text: str, font: str) -> tuple[np.ndarray, np.ndarray]:
    if not text.strip():
        return np.empty((0, 2)), np.empty(0, Path.code_type)
    points, codes = text_to_path.get_text_path(FontProperties(family=families(text, font)), text)
    return np.array(points), np.array(codes, Path.code_type)


@lru_cache(maxsize=1024)
def _advance(text: str, font: str) -> float:
    """How far a text moves the digit that follows it."""
    zero = _outline("0", font)[0]
    return _outline(f"{text}0", font)[0][-len(zero), 0] - zero[0, 0]


@lru_cache(maxsize=1024)
def _placed(text: str, font: str, across: str, down: str) -> tuple[Bbox, float]:
    """Where matplotlib puts the box and the baseline of a text so aligned."""
    figure = Figure(figsize=(1, 1), dpi=72)
    renderer = FigureCanvasAgg(figure).get_renderer()
    style: dict[str, Any] = {"family": families(text, font), "size": _SIZE, "parse_math": False}
    aligned, plain = (
        figure.text(0, 0, text, ha=across, va=va, **style).get_window_extent(renderer)
        for va in (down, "baseline")
    )
    return aligned, aligned.y0 - plain.y0
