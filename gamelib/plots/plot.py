"""A plot is any function of (data, ax). Ours are made from a function that returns a Picture."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import same_color, to_rgba

from gamelib import _checks as check
from gamelib.plots.page import MAX_SUBTITLE, MAX_TITLE, Page, axes_heading, check_text
from gamelib.plots.picture import Picture
from gamelib.plots.sheet import Sheet
from gamelib.plots.sizes import check_size, defaults
from gamelib.plots.theme import Theme, check_theme, ink_on, is_dark, styled


def titled(picture: Picture, title: object = None, subtitle: object = None) -> Picture:
    return replace(
        picture,
        title=check_text("title", title, MAX_TITLE),
        subtitle=check_text("subtitle", subtitle, MAX_SUBTITLE),
    )


class Plot:
    """Call it with (data, ax) and its options to draw; a Chart asks it for the Picture instead."""

    def __init__(self, function: Callable[..., Picture]) -> None:
        self.function = function
        self.first, *options = inspect.signature(function).parameters.values()
        self.options = [option.name for option in options]
        listed = "".join(f", {o.replace(annotation=o.empty)}" for o in options)
        call = f"{function.__name__}({self.first.name}, ax=None, title=None, subtitle=None{listed})"
        self.__doc__ = f"{call}\n\n{inspect.getdoc(function)}"
        self.__name__ = self.__qualname__ = function.__name__
        self.__module__ = function.__module__

    def picture(self, data: Any, **options: Any) -> Picture:
        if strays := [name for name in options if name not in self.options]:
            allowed = ", ".join(["title", "subtitle", *self.options])
            raise TypeError(f"this plot's options are {allowed}, not {strays[0]!r}")
        return self.function(data, **options)

    def __call__(
        self,
        data: Any = None,
        ax: Axes | None = None,
        *,
        title: str | None = None,
        subtitle: str | None = None,
        **options: Any,
    ) -> Axes:
        data = options.pop(self.first.name, None) if data is None else data
        picture = titled(self.picture(data, **options), title, subtitle)
        if ax is None:
            return _on_new_figure(picture)
        if not isinstance(ax, Axes):
            raise TypeError(f"ax must be a matplotlib Axes or None, not {check.shown(ax)}")
        page = ax.figure
        if isinstance(page, Page) and page.borrowed == [] and page.axes == [ax]:
            sheet = _draw(picture, page.sheet(page.theme, picture.scales))
            title, subtitle = picture.heading()
            page.borrowed = [picture.words()._replace(title=title, subtitle=subtitle)]
            return ax
        theme = page.theme if isinstance(page, Page) else _theme_for(ax)
        width, height = (side * 72 / page.dpi for side in ax.bbox.size)
        sheet = _draw(picture, Sheet(ax, theme, picture.scales, (width, 0.75 * height)))
        with styled(theme):
            axes_heading(sheet, picture.texts())
        return ax

    def __reduce__(self) -> str:
        return self.__name__

    def __repr__(self) -> str:
        return f"<plots.{self.__name__}>"


def _draw(picture: Picture, sheet: Sheet) -> Sheet:
    with styled(sheet.theme):
        picture.add_backdrop(sheet)
        sheet.clear_placeholders()
        for layer in picture.marks:
            sheet.add(layer)
    return sheet


def _on_new_figure(picture: Picture) -> Axes:
    from matplotlib import pyplot

    theme, size = check_theme(defaults()["theme"]), check_size(defaults()["size"])
    page: Any = pyplot.figure(figsize=size.inches, FigureClass=Page, facecolor=theme.paper)
    with styled(theme):
        sheet = _draw(picture, page.sheet(theme, picture.scales))
        page.reserve(picture.blocks(theme, size))
        for layer in picture.heading_layers(theme, size):
            sheet.add(layer)
    return sheet.ax


def _theme_for(ax: Axes) -> Theme:
    """The default theme on the user's background, with other colours if they would not show."""
    usual, paper, around = (
        check_theme(defaults()["theme"]),
        ax.get_facecolor(),
        ax.figure.get_facecolor(),
    )
    if to_rgba(around)[3] == 1 and (same_color(paper, "white") or to_rgba(paper)[3] == 0):
        paper = around
    if to_rgba(paper)[3] < 1:
        return replace(usual, paper=paper)
    outside = around if to_rgba(around)[3] == 1 else paper
    if is_dark(paper) == is_dark(outside) == usual.dark:
        return replace(usual, paper=paper)
    return Theme(paper, ink_on(outside), colormap=usual.colormap, font=usual.font)
