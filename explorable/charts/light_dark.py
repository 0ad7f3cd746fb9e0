"""One SVG for light pages and dark: each colour of the first theme is paired with the second's.

We cannot know how any other colour will read on dark paper. So a user's plot that has one keeps
its light paper, whole. Our own plots choose such colours, as on a map, to read on both.
"""

import re
from functools import lru_cache

import numpy as np
import seaborn
from matplotlib.colors import to_hex

from explorable.charts.mending import outline
from explorable.charts.theme import Theme

_COLOUR = re.compile(r"(fill|stroke): (#[0-9a-f]{6})(?=[^<>]*>)")
# matplotlib leaves out a fill that is black, on shapes, markers, real text and groups of letters.
_BLACK = re.compile(r"<(?:path d=|use [^>]* x=|text |g [^>]*translate\()[^>]*>")


@lru_cache(maxsize=8)
def _partners(light: Theme, dark: Theme) -> dict[str, str]:
    """Where one colour has two roles, the first counts."""

    def roles(theme: Theme) -> list[list[str]]:
        basics = [theme.solid, theme.ink, theme.accent, theme.muted, theme.faint, theme.grid]
        dull = [seaborn.desaturate(colour, 0.75) for colour in theme.series]  # as seaborn fills
        tints = [seaborn.light_palette(colour, as_cmap=True)(np.arange(256)) for colour in dull]
        seaborns = [[*map(to_hex, colours)] for colours in ([outline(theme)], dull, *tints)]
        return [basics, [*theme.plain], [*theme.palette(20)], theme.ramp, *seaborns]

    partners: dict[str, str] = {}
    for ours, theirs in zip(roles(light), roles(dark), strict=True):
        for i, colour in enumerate(ours):
            partners.setdefault(colour[:7], theirs[i % len(theirs)][:7])
    return partners


def _with_fill(found: re.Match[str]) -> str:
    tag = found[0]
    if "fill:" in tag or "fill-opacity: 0;" in tag:
        return tag
    if ' style="' in tag:
        return tag.replace(' style="', ' style="fill: #000000; ')
    return tag.replace(" ", ' style="fill: #000000" ', 1)


def paired(svg: str, themes: tuple[Theme, ...], is_ours: bool) -> str:
    """The plain colour stays in front of each pair, for programs that cannot read a pair."""
    if len(themes) == 1:
        return svg
    partners = _partners(*themes)
    svg = _BLACK.sub(_with_fill, svg)
    colours = {colour for _, colour in _COLOUR.findall(svg)}
    if not is_ours and ("<image" in svg or colours - partners.keys()):
        paper = f'<rect width="100%" height="100%" fill="{themes[0].solid}"/>'
        return svg.replace('<g id="figure_1">', f'<g id="figure_1">{paper}', 1)

    def both(found: re.Match[str]) -> str:
        part, colour = found.groups()
        if partners.get(colour, colour) == colour:
            return found[0]
        return f"{found[0]}; {part}: light-dark({colour}, {partners[colour]})"

    return _COLOUR.sub(both, svg).replace("<svg ", '<svg style="color-scheme: light dark" ', 1)
