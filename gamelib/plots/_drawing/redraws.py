"""Quick redraws, for any plot. This is the only place that knows about speed.

Most of the time that a drawing takes goes on its layout and its text, which seldom change as a
slider moves. So each chart is plotted on a new page as usual, and then drawn in three layers: the
backdrop (paper, grid and axes), the headings and legends that the last chart had too, and all the
rest. Keys are read from the finished page. For a key that has been seen before, the layout or the
layer is used again.
"""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Generic, TypeVar

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.legend import Legend
from matplotlib.transforms import Bbox

from gamelib.plots._drawing.fingerprints import page_key, words_key
from gamelib.plots._drawing.page import Page

Drawn = TypeVar("Drawn")
Kept = TypeVar("Kept")
KEPT = 8  # a drag there and back meets the same few backdrops again


class Redraws(Generic[Drawn]):
    """`render` draws what is visible on a page over an earlier result, or over None."""

    def __init__(self, render: Callable[[Page, Drawn | None], Drawn]) -> None:
        self._render = render
        self._layouts: dict[str, tuple[list[Bbox], bool]] = {}
        self._layers: dict[str, Drawn] = {}
        self._last_words: list[str] = []

    def draw(self, page: Page) -> Drawn:
        backdrop, marks = _parts(page)
        key = f"{page_key(page)} {[ax in marks for ax in page.axes]}"
        legends = [artist for artist in marks if isinstance(artist, Legend)]
        unchanged = self._unchanged([*page.heading, *legends])
        if page.subfigs or any(ax.child_axes for ax in page.axes):  # the key does not cover these
            boxes, legends_apart = _layout(page, legends)
        else:
            boxes, legends_apart = _kept(self._layouts, key, lambda: _layout(page, legends))
        page.place(boxes)
        key += str(boxes)
        if not legends_apart:  # they must lie over the marks
            unchanged = {words: unchanged[words] for words in unchanged if words not in legends}
        _show(marks, False)
        under = self._layer(key, page, None)
        _show(backdrop, False)
        _show(unchanged, True)
        under = self._layer(key + str(list(unchanged.values())), page, under)
        _show(marks, True)
        _show(unchanged, False)
        return self._render(page, under)

    def _layer(self, key: str, page: Page, under: Drawn | None) -> Drawn:
        return _kept(self._layers, key, lambda: copy(self._render(page, under)))

    def _unchanged(self, words: list[Artist]) -> dict[Artist, str]:
        """Those that the last chart had too, with their keys. On a first chart, all of them."""
        keys = {artist: f"{i} {words_key(artist)}" for i, artist in enumerate(words)}
        last = self._last_words
        self._last_words = list(keys.values())
        return {artist: key for artist, key in keys.items() if key in last or not last}


def _kept(cache: dict[str, Kept], key: str, make: Callable[[], Kept]) -> Kept:
    cache[key] = value = cache.pop(key) if key in cache else make()
    if len(cache) > KEPT:
        del cache[next(iter(cache))]
    return value


def _show(artists: Iterable[Artist], visible: bool) -> None:
    for artist in artists:
        artist.set_visible(visible)


def _layout(page: Page, legends: list[Legend]) -> tuple[list[Bbox], bool]:
    """The boxes of its Axes, and whether its legends lie clear of them."""
    page.place(boxes := page.lay_out())
    extents = [legend.get_window_extent() for legend in legends]
    return boxes, not any(extent.overlaps(ax.bbox) for extent in extents for ax in page.axes)


def _parts(page: Page) -> tuple[list[Artist], list[Artist]]:
    """The backdrop's artists, and the others. An Axes that is not plain goes with the others."""
    backdrop: list[Artist] = [page.patch]
    marks = [a for a in page.get_children() if a is not page.patch and not isinstance(a, Axes)]
    axes = [] if page.subfigs else page.axes  # a subfigure is drawn whole, as one of the marks
    for i, ax in enumerate(axes):
        own = [ax.patch, ax.xaxis, ax.yaxis]
        rest = [artist for artist in ax.get_children() if artist not in own]
        covers = any(ax.bbox.fully_overlaps(other.bbox) for other in page.axes[:i])
        grid_below = all(artist.zorder > ax.xaxis.zorder for artist in rest)
        # A title finds its place by looking at what the axis has on top.
        at_foot = ax.xaxis.get_ticks_position() == ax.xaxis.get_label_position() == "bottom"
        framed = ax.name == "rectilinear" and ax.get_frame_on()
        if framed and grid_below and at_foot and not covers:
            backdrop += own
            marks += rest
        else:
            marks.append(ax)
    return [a for a in backdrop if a.get_visible()], [a for a in marks if a.get_visible()]


class Canvas:
    """Pages as pixels, one at a time: each page is drawn over the pixels of the one before."""

    def __init__(self) -> None:
        self._redraws = Redraws(self._render)
        self._agg = FigureCanvasAgg()  # whose renderer remembers the size of each text

    def pixels(self, page: Page) -> np.ndarray:
        self._agg.figure = page
        page.set_canvas(self._agg)
        return self._redraws.draw(page)

    def _render(self, page: Page, under: np.ndarray | None) -> np.ndarray:
        renderer = self._agg.get_renderer()
        pixels = np.asarray(renderer.buffer_rgba())
        if under is None:
            renderer.clear()
        else:
            pixels[:] = under
        page.draw(renderer)
        return pixels
