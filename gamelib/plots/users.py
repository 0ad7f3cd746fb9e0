"""The Picture of a user's own function. It is all backdrop, since nothing says what will move."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
from matplotlib.text import Text

from gamelib import _checks as check
from gamelib._blame import blame
from gamelib.plots.fonts import families
from gamelib.plots.picture import Picture, Words
from gamelib.plots.sheet import Layer, Scales, Sheet
from gamelib.plots.sizes import SIZES, Size
from gamelib.plots.theme import THEMES, Theme, styled


@dataclass
class UsersPicture(Picture):
    """Its words are learnt by drawing it: if it wraps one of our plots, they are that plot's."""

    learnt: list[Words] = field(default_factory=list)

    def words(self) -> Words:
        if not self.learnt:
            with styled(THEMES["light"]):
                self.lay_out(THEMES["light"], SIZES["blog"])
        return self.learnt[0]

    def page_key(self, theme: Theme, size: Size) -> None:
        return None

    def add_backdrop(self, sheet: Sheet) -> None:
        page: Any = sheet.ax.figure
        page.borrowed = []
        self.backdrop(sheet)
        self.learnt[:] = page.borrowed or [_words_on(sheet)]
        page.borrowed = None
        for text in page.findobj(lambda a: isinstance(a, Text) and not a.get_text().isascii()):
            text.set_fontfamily(families(text.get_text(), text.get_fontfamily()[0]))
        for name, limits in self.scales.items():
            _set_scale(page.axes, name, limits)


def users_picture(function: Callable[..., Any], data: Any, **options: Any) -> UsersPicture:
    check.table("data", data.to_frame() if isinstance(data, pd.Series) else data)
    data = data.copy()
    return UsersPicture(data, Words("", "", ""), Layer(_call, function, data, options))


def _call(sheet: Sheet, function: Callable[..., Any], data: Any, options: dict[str, Any]) -> None:
    try:
        try:
            function(data.copy(), ax=sheet.minimal(), **options)
        except (KeyError, AttributeError):
            if isinstance(data, pd.Series) or data.index.equals(pd.RangeIndex(len(data))):
                raise
            # It may look for a named index among the columns, or for rows by their position.
            sheet.ax.clear()
            function(
                data.reset_index(drop=not any(data.index.names)), ax=sheet.minimal(), **options
            )
    except Exception as error:
        blame(error, function)
        raise


def _words_on(sheet: Sheet) -> Words:
    ax = sheet.ax
    title = " ".join(filter(None, [ax.get_title("left"), ax.get_title(), ax.get_title("right")]))
    axes = f"{ax.get_ylabel()} against {ax.get_xlabel()}" * bool(
        ax.get_xlabel() and ax.get_ylabel()
    )
    return Words("", "", ". ".join(filter(None, [title, axes])))


def scales_on(sheet: Sheet) -> Scales:
    """The limits and colour scales that a function chose, by panel."""
    found: dict[str, tuple[float, float]] = {}
    for i, ax in enumerate(sheet.ax.figure.axes):
        if ax.get_label() != "<colorbar>":
            found |= {f"{i} x": ax.get_xlim(), f"{i} y": ax.get_ylim()}
            found |= {f"{i} colour": shade.get_clim() for shade in _shades(ax)}
    return found


def _shades(ax: Any) -> list[Any]:
    return [shade for shade in (*ax.images, *ax.collections) if shade.get_array() is not None]


def _set_scale(panels: list[Any], name: str, limits: tuple[float, float]) -> None:
    number, kind = name.split()
    for ax in panels[int(number) : int(number) + 1]:
        if kind != "colour":
            ax.set(**{f"{kind}lim": limits})
        for shade in _shades(ax) if kind == "colour" else ():
            shade.set_clim(limits)
