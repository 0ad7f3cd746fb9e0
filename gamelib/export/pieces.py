"""Many charts as SVG, with each distinct piece kept once.

A drawing is the three layers of `redraws`. A layer is a list of pieces, one for each thing that
matplotlib drew, and a piece is a list of tags. Letters are outlines, and need no font. Every id
starts with @, for the page to make its own.
"""

import re
import sys
from collections.abc import Iterable
from io import StringIO
from typing import NamedTuple

from gamelib.plots._drawing.holding import Holder
from gamelib.plots._drawing.light_dark import paired
from gamelib.plots._drawing.page import Page
from gamelib.plots._drawing.redraws import Redraws
from gamelib.plots.chart import Chart, sketch
from gamelib.plots.theme import check_themes

_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
_TIDY = (
    (r"<!--.*?-->|<style.*?</style>", ""),
    (r"\s+", " "),
    (r"> <", "><"),
    (r"xlink:href", "href"),
    (r'(<image [^>]*) id="[^"]*"', r"\1"),
    (r'( id="|href="#|url\(#)(?:C[0-9a-f]+_)?', r"\1@"),  # C counts the collections drawn so far
)
_PLACES = re.compile(r' [dxy]="[^"]*"|translate\([^)]*\)')
_DEFINITION = re.compile(r"<(?:clipPath|pattern)\b.*?</(?:clipPath|pattern)>|<path [^>]*/>")


class Drawing(NamedTuple):
    """`layers` holds each layer's pieces, as matplotlib wrote them. `size` is in points."""

    size: list[float]
    layers: list[list[str]]
    themes: tuple


class Pen:
    """Draws charts whose axes are held together."""

    def __init__(self, holder: Holder) -> None:
        self._holder = holder
        self._redraws = Redraws(_with_layer)

    def draw(self, chart: Chart) -> Drawing:
        with sketch(chart) as page:
            self._holder.hold(page)
            layers = self._redraws.draw(page)
        size = [round(72 * side, 2) for side in page.get_size_inches().tolist()]
        return Drawing(size, layers, check_themes(chart.theme))


def _with_layer(page: Page, under: list[list[str]] | None) -> list[list[str]]:
    """The groups are numbered in turn, which would make equal pieces differ, so they lose that."""
    svg = StringIO()
    page.savefig(svg, format="svg", metadata=_NO_METADATA)
    body = svg.getvalue().removesuffix("</svg>\n")
    pieces = [sys.intern(f"<g{piece}") for piece in re.split('<g id="[^"]*"', body)[1:]]
    return [*(under or []), pieces]


class Pieces:
    """The pool. Tags, pieces and layers are each numbered in the order in which they first come."""

    def __init__(self) -> None:
        self.definitions: dict[str, None] = {}  # the letters, markers and clips that tags refer to
        self.tags: dict[str, int] = {}
        self.pieces: dict[tuple[int, ...], int] = {}
        self.layers: dict[tuple[int, ...], int] = {}
        self._known: dict[tuple[int, tuple], int] = {}

    def add(self, drawing: Drawing) -> tuple[list[float], list[int]]:
        """Its size, and the numbers of its layers."""
        layers = [[self._piece(svg, drawing.themes) for svg in layer] for layer in drawing.layers]
        return drawing.size, [_number(self.layers, tuple(layer)) for layer in layers]

    def svg(self, size: list[float], layers: Iterable[int]) -> str:
        """One drawing, whole."""
        tags = list(self.tags)
        pieces = list(self.pieces)
        pool = list(self.layers)
        body = "".join(tags[tag] for i in layers for piece in pool[i] for tag in pieces[piece])
        used = set(re.findall(r"#(@[^\")]+)", body))
        needed = (d for d in self.definitions if used.intersection(re.findall(r'id="([^"]+)', d)))
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]} {size[1]}" '
            'style="color-scheme:light dark;stroke-linejoin:round;stroke-linecap:butt">'
            f"<defs>{''.join(needed)}</defs>{body}</svg>"
        ).replace("@", "i")

    def _piece(self, svg: str, themes: tuple) -> int:
        key = hash(svg), themes
        if key not in self._known:
            for pattern, replacement in _TIDY:
                svg = re.sub(pattern, replacement, svg, flags=re.DOTALL)
            svg = _PLACES.sub(lambda found: re.sub(r"(\.\d\d)\d+", r"\1", found[0]), svg)
            svg = paired(svg, themes)
            for found in re.findall("<defs>(.*?)</defs>", svg):
                self.definitions |= dict.fromkeys(_DEFINITION.findall(found))
            tags = re.findall("<[^>]*>", re.sub("<defs>.*?</defs>", "", svg))
            self._known[key] = _number(self.pieces, tuple(_number(self.tags, tag) for tag in tags))
        return self._known[key]


def _number(pool: dict, item: object) -> int:
    return pool.setdefault(item, len(pool))
