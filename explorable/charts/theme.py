"""A look: colours by role, and a font."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import seaborn
from matplotlib import colormaps, rcsetup
from matplotlib.colors import (
    Colormap,
    LinearSegmentedColormap,
    ListedColormap,
    is_color_like,
    to_hex,
    to_rgba,
)
from matplotlib.typing import ColorType

from explorable.basics import checks as check
from explorable.charts.fonts import FONT, NORMAL, SMALL, installed
from explorable.charts.settings import own_settings

# On light paper and on dark. The series stay apart under the three kinds of colour blindness.
_PAPER = "#ffffff", "#14171c"
_INK = "#1a1a1a", "#f0f0f0"
_ACCENT = "#d55e00", "#f57c2b"
_SERIES = ("#00afbb", "#000080", "#e8c53a", "#882255"), ("#00afbb", "#e4e9ff", "#f5e663", "#7a5cff")
_MAKO = (1.0, 0.2), (0.14, 1.0)  # the stretch of seaborn's colour map, from low values to high


def is_dark(colour: ColorType) -> bool:
    """Whether light ink shows better on it than dark, by WCAG's luminance."""
    red, green, blue, opacity = to_rgba(colour)
    return opacity > 0.5 and 0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2 < 0.19


def ink_on(colour: ColorType) -> str:
    return _INK[is_dark(colour)]


def _colour(name: str, value: Any) -> str:
    value = "none" if isinstance(value, str) and value.lower() == "transparent" else value
    if not is_color_like(value):
        raise ValueError(f"{name} must be a colour such as '#fdf6e3', not {check.shown(value)}")
    return to_hex(value, keep_alpha=to_rgba(value)[3] < 1)


def _colours(name: str, values: object) -> tuple[str, ...]:
    several = isinstance(values, Iterable) and not is_color_like(values)
    given = values if several and not isinstance(values, str) else [values]
    return tuple(check.each(name, given, lambda value: _colour(name, value), 256))


def _named_map(name: str) -> Colormap:
    try:
        found = seaborn.color_palette(name, as_cmap=True)
    except (KeyError, ValueError):
        raise ValueError(
            f"colormap must be a name such as 'viridis', or a list of colours, not {name!r}"
        ) from None
    return found if isinstance(found, Colormap) else ListedColormap(found)


def _colormap(value: Any) -> str | tuple[str, ...] | None:
    """A name or colours, which a redraw script can spell out."""
    if value is None or (isinstance(value, str) and _named_map(value)):
        return value
    stops = value(np.linspace(0, 1, 64)) if isinstance(value, Colormap) else value
    if not isinstance(stops, Iterable) or len(stops := list(stops)) < 2:
        raise ValueError(
            f"colormap must be a name or two colours or more, not {check.shown(value)}"
        )
    return tuple(_colour("colormap", stop) for stop in stops)


def mix(one: ColorType, other: ColorType, share: float) -> str:
    return to_hex((1 - share) * np.array(to_rgba(one)) + share * np.array(to_rgba(other)))


@dataclass(frozen=True, repr=False)
class Theme:
    """A look for charts. Each part is optional, and the rest follows from the paper.

    Parameters
    ----------
    paper : colour
        The background. It may be "transparent": give a light `ink` then if the page is dark.
    ink : colour
        The text, and the greys that are mixed from it.
    series : list of colours
        The colours of lines and bars.
    accent : colour
        The colour of what a slider has chosen.
    colormap : str, list of colours or Colormap
        The colours of heat maps, from low to high.
    font : str
        Any installed family.
    """

    paper: Any = None
    ink: Any = None
    series: Any = None
    accent: Any = None
    colormap: Any = None
    font: Any = None

    def __post_init__(self) -> None:
        def settle(name: str, read: Callable, default: object) -> None:
            value = getattr(self, name)
            object.__setattr__(self, name, default if value is None else read(name, value))

        settle("paper", _colour, _PAPER[0])
        settle("ink", _colour, ink_on(self.paper))
        settle("accent", _colour, _ACCENT[self.dark])
        usual = _SERIES[self.dark]
        settle("series", _colours, (*usual[:2], self.accent, *usual[2:]))
        settle("colormap", lambda _, value: _colormap(value), None)
        settle("font", lambda _, value: installed(value), FONT)

    def __repr__(self) -> str:
        parts = ((field.name, getattr(self, field.name)) for field in fields(self))
        return f"Theme({', '.join(f'{name}={value!r}' for name, value in parts if value)})"

    @property
    def opaque(self) -> bool:
        """Whether the paper hides the page behind it."""
        return to_rgba(self.paper)[3] == 1

    @property
    def dark(self) -> bool:
        """Whether it suits a dark page."""
        return is_dark(self.paper) if self.opaque else not is_dark(self.ink)

    @property
    def solid(self) -> str:
        """The paper, or what stands in for it behind a label where it is transparent."""
        return self.paper if self.opaque else _PAPER[self.dark]

    @cached_property
    def muted(self) -> str:
        return mix(self.ink, self.solid, 0.275)

    @cached_property
    def faint(self) -> str:
        """For marks that matter least."""
        return mix(self.ink, self.solid, 0.6)

    @cached_property
    def grid(self) -> str:
        return mix(self.paper, self.ink, 0.1) if self.opaque else f"{self.ink[:7]}20"

    @cached_property
    def plain(self) -> tuple[str, ...]:
        """Three colours or more, none of them the accent: for main marks, second ones and third."""
        extras = self.ink, self.faint, self.muted
        own = [colour for colour in self.series if colour != self.accent]
        return (*own, *extras[: max(0, 3 - len(own))])

    def palette(self, count: int) -> Sequence[str]:
        """So many different colours: the series, then the accent and the ink, then tints of all."""
        base = list(dict.fromkeys([*self.series, self.accent, self.muted]))
        laps = (divmod(i, len(base)) for i in range(count))
        return [mix(base[i], self.solid, 1 - 0.6**lap) for lap, i in laps]

    @cached_property
    def shades(self) -> Colormap:
        """The colour map. By default, low values lie close to the paper."""
        if self.colormap is None:
            return ListedColormap(_named_map("mako")(np.linspace(*_MAKO[self.dark], 256)))
        if isinstance(self.colormap, str):
            return _named_map(self.colormap)
        return LinearSegmentedColormap.from_list("theme", self.colormap)

    @cached_property
    def ramp(self) -> list[str]:
        """Colours for lines in order: the colour map, less any end too close to the paper."""
        shades = self.shades(np.linspace(0, 1, 256))
        clear = np.flatnonzero(abs(shades - to_rgba(self.solid))[:, :3].max(axis=1) > 0.42)
        low, high = clear[[0, -1]] if len(clear) > 32 else (0, 255)
        return [to_hex(shades[round(i)]) for i in np.linspace(low, high, 48)]


THEMES = {"light": Theme(), "dark": Theme(_PAPER[1])}


_current = ContextVar("theme", default=THEMES["light"])


def check_themes(theme: object) -> tuple[Theme, ...]:
    """One Theme, or one for light pages and one for dark."""
    given = theme if isinstance(theme, tuple | list) and len(theme) == 2 else [theme]
    found = [THEMES.get(one) if isinstance(one, str) else one for one in given]
    if len(themes := tuple(one for one in found if isinstance(one, Theme))) == len(found):
        return themes
    raise ValueError(
        f"theme must be a Theme, a pair, or one of 'light', 'dark', not {check.shown(theme)}"
    )


def current_theme() -> Theme:
    """The theme of the chart that is being drawn, for a plot to take its colours from.

    Returns
    -------
    Theme
        The theme.
    """
    return _current.get()


@contextmanager
def styled(theme: Theme, more: Mapping[str, object] = {}) -> Iterator[None]:
    """matplotlib's defaults and this look, for what runs inside and on this thread alone."""
    token = _current.set(theme)
    try:
        with own_settings({**_settings(theme), **more}):
            yield
    finally:
        _current.reset(token)


@lru_cache(maxsize=16)
def _settings(theme: Theme) -> dict[str, object]:
    """ggplot's minimal look."""
    shades = f"explorable {hash((theme.colormap, theme.dark))}"  # a setting can only name a map
    if shades not in colormaps:
        colormaps.register(theme.shades, name=shades)
    settings = {
        "font.family": [theme.font],
        "font.size": NORMAL,
        "mathtext.fontset": "dejavuserif" if "Serif" in theme.font else "dejavusans",
        "text.color": theme.ink,
        "text.hinting": "none",
        "figure.facecolor": theme.paper,
        "figure.edgecolor": "none",
        "axes.facecolor": theme.paper if theme.opaque else "none",
        "axes.edgecolor": theme.muted,
        "axes.labelcolor": theme.ink,
        "axes.labelpad": 7,
        "axes.titlesize": NORMAL,
        "axes.prop_cycle": rcsetup.cycler(color=theme.series),
        "axes.unicode_minus": theme.font == FONT,  # not every font has one
        "axes.grid": True,
        "axes.axisbelow": True,
        "grid.color": theme.grid,
        "grid.linewidth": 0.9,
        "image.cmap": shades,
        "legend.frameon": False,
        "legend.fontsize": SMALL,
        "legend.borderaxespad": 0.3,
        "legend.borderpad": 0.1,
        "legend.columnspacing": 1.3,
        "legend.handlelength": 1.4,
        "legend.handletextpad": 0.5,
        "legend.labelspacing": 0.3,
        "lines.solid_capstyle": "round",
        "patch.edgecolor": theme.ink,
    }
    settings |= {f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")}
    tick = {
        "color": theme.muted,
        "labelsize": SMALL,
        "major.size": 0,
        "minor.size": 0,
        "major.pad": 5,
    }
    return settings | {f"{xy}tick.{name}": tick[name] for xy in "xy" for name in tick}
