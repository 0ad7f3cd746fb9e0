"""One SVG for light pages and dark: each colour of the first theme is paired with the second's."""

import re
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.colors import to_hex

from gamelib.plots.theme import Theme, mix, ramp

_DARK_GREY = re.compile(r"#([0-4].)\1\1")  # seaborn draws whiskers in any of these


def pin_heat_map(ax: Axes) -> None:
    """Keep a heat map's cells, and the figures in them, the same on both kinds of page."""
    meshes = [part for part in ax.collections if isinstance(part, QuadMesh)]
    for mesh in meshes:
        brightness = mesh.cmap(np.arange(mesh.cmap.N))[:, :3].mean(axis=1)
        if np.isin(brightness, (0, 1)).any():  # black and white have partners, and pixels do not
            mesh.set_rasterized(True)
    for text in ax.texts:
        if (meshes or ax.images) and text.get_transform() is ax.transData:
            text.set_color(mix(text.get_color(), "grey", 0.02))  # a shade that has no partner


def _roles(theme: Theme) -> list[list[str]]:
    from seaborn import desaturate

    basics = [theme.solid, theme.ink, theme.accent, theme.muted, theme.faint, theme.grid]
    in_seaborns_bars = [to_hex(desaturate(colour, 0.75)) for colour in theme.series]
    return [basics, [*theme.plain], [*theme.palette(20)], in_seaborns_bars, ramp(theme)]


@lru_cache(maxsize=8)
def _partners(light: Theme, dark: Theme) -> dict[str, str]:
    """Where one colour has two roles, the first counts."""
    partners: dict[str, str] = {}
    for ours, theirs in zip(_roles(light), _roles(dark), strict=True):
        for i, colour in enumerate(ours):
            partners.setdefault(colour[:7], theirs[i % len(theirs)])
    return {"#000000": dark.ink} | partners


def paired(svg: str, themes: tuple[Theme, ...]) -> str:
    """The plain colour stays in front of each pair, for programs that cannot read a pair."""
    if len(themes) == 1:
        return svg
    partners = _partners(*themes)

    def both(found: re.Match[str]) -> str:
        part, colour = found.groups()
        whisker = part == "stroke" and _DARK_GREY.fullmatch(colour)
        partner = partners.get(colour, themes[1].muted if whisker else colour)
        if partner == colour:
            return found[0]
        return f"{found[0]}; {part}: light-dark({colour}, {partner})"

    # matplotlib leaves black out, as the default, so it is spelt out on each group of letters.
    svg = svg.replace('<g transform="translate(', '<g style="fill: #000000" transform="translate(')
    svg = re.sub(r"(fill|stroke): (#[0-9a-f]{6})(?=[^<>]*>)", both, svg)
    return svg.replace("<svg ", '<svg style="color-scheme: light dark" ', 1)
