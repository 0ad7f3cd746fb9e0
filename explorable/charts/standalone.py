"""Calling one of our plots by itself: on a new figure, or on an Axes of the user's own."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial, wraps
from inspect import Parameter, Signature
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import same_color, to_rgba

from explorable.basics import checks as check
from explorable.basics import host
from explorable.charts import fonts
from explorable.charts.headings import described, head_panel
from explorable.charts.labels import room
from explorable.charts.look import check_size, check_text, defaults
from explorable.charts.page import Page, typeset, typeset_ticks
from explorable.charts.settings import own_settings
from explorable.charts.theme import Theme, check_themes, ink_on, is_dark, styled

# It takes a plot's name, data and options, and returns the last two made ready.
Prepare = Callable[[str, Any, dict], tuple[Any, dict]]

# These follow the Parameters in a plot's own docstring.
_AX = "ax : Axes, optional\n    Where to draw. By default, on a new figure."
_COMMON = {
    "title": "title : str, optional\n    Replaces the plot's own title.",
    "subtitle": "subtitle : str, optional\n    Replaces the plot's own subtitle.",
    "xlim": "xlim : (low, high), optional\n    The limits of the x axis.",
    "ylim": "ylim : (low, high), optional\n    The limits of the y axis.",
}
_RETURNS = "\nReturns\n-------\nAxes\n    What it drew on. Of several panels, the first."


def standalone(plot: Callable[..., None], prepare: Prepare) -> Callable[..., Axes]:
    """The plot as users call it: `ax` is optional, and it takes a title, a subtitle and limits.

    It draws in the theme and returns the Axes. Dollar signs in its labels stay dollars.
    """
    signature = inspect.signature(plot)
    data_first, _, *own = signature.parameters.values()
    allowed = [parameter.name for parameter in own]
    needed = [parameter.name for parameter in own if parameter.default is parameter.empty]
    added = [name for name in _COMMON if name not in allowed]

    @wraps(plot)
    def drawing(data: object, *given: Any, ax: Axes | None = None, **options: Any) -> Axes:
        if given and isinstance(given[0], Axes | None):
            ax, *given = given  # type: ignore[assignment]
        if len(given) > len(needed):
            raise TypeError(
                f"give {plot.__name__} its options by name, not as {check.shown(given)}"
            )
        options |= zip(needed, given, strict=False)
        data, options = prepare(plot.__name__, data, options)
        for name in options:
            check.choice(f"an option of {plot.__name__}", name, [*allowed, *added])
        if ax is None:
            return _on_new_page(partial(drawing, data, **options))
        heading = [check_text(name, options.pop(name, None)) for name in ("title", "subtitle")]
        on_page = isinstance(ax.figure, Page)
        alone = on_page and ax.figure.axes == [ax] and ax not in described
        before = set(ax.figure.axes) - {ax}
        width = room(ax)[0]
        literal = own_settings({"text.parse_math": False}, users_too=True)
        with nullcontext() if on_page else _restyled(ax), literal:
            for axis in ax.xaxis, ax.yaxis:
                axis.label.set_parse_math(False)
            plot(data, ax, **{name: options[name] for name in options if name in allowed})
            ax.set(**{name: options[name] for name in added if options.get(name)})
            described[ax] = described[ax].headed(*heading)
            if not alone:
                for panel in set(ax.figure.axes) - before:
                    typeset(panel)
                    typeset_ticks(panel)
                head_panel(ax, described.pop(ax), width)
        return ax

    axes = Parameter("ax", Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=Axes | None)
    keywords = [parameter.replace(kind=Parameter.KEYWORD_ONLY) for parameter in own]
    keywords += [Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in added]
    vars(drawing)["__signature__"] = Signature(
        [data_first, axes, *keywords], return_annotation=Axes
    )
    more = [_AX, *(_COMMON[name] for name in added), _RETURNS]
    drawing.__doc__ = "\n".join([inspect.getdoc(plot) or "", *more])
    drawing.__module__ = f"{host.name}.plots"  # where a pickle finds it
    return drawing


def _on_new_page(draw: Callable[[Axes], object]) -> Axes:
    from matplotlib import pyplot

    theme = check_themes(defaults()["theme"])[0]
    size = check_size(defaults()["size"])
    page = pyplot.figure(figsize=size.inches, FigureClass=Page, facecolor=theme.paper)
    assert isinstance(page, Page)
    with styled(theme):
        ax = page.add_subplot()
        try:
            draw(ax)
        except Exception:
            pyplot.close(page)  # or a notebook would show an empty chart under the error
            raise
        page.typeset()
        page.head(described[ax])
        page.lay_out()
    return ax


@contextmanager
def _restyled(ax: Axes) -> Iterator[None]:
    """Give the theme's look to an Axes that was made under the user's settings."""
    theme = _theme_for(ax)
    ax.set(facecolor=theme.paper if theme.opaque else "none", axisbelow=True)
    ax.spines[:].set_visible(False)
    ax.tick_params(which="both", length=0, pad=5, labelsize=fonts.SMALL)
    ax.tick_params(labelcolor=theme.muted, labelfontfamily=theme.font)
    ax.grid(color=theme.grid, linewidth=0.9)
    for axis in ax.xaxis, ax.yaxis:
        axis.label.set(family=theme.font, size=fonts.NORMAL, color=theme.ink)
    with styled(theme):
        yield


def _theme_for(ax: Axes) -> Theme:
    """The default theme on the user's background, with other colours if they would not show."""
    usual = check_themes(defaults()["theme"])[0]
    paper = to_rgba(ax.get_facecolor())
    around = to_rgba(ax.figure.get_facecolor())
    if around[3] == 1 and (same_color(paper, "white") or paper[3] == 0):
        paper = around
    outside = around if around[3] == 1 else paper
    if paper[3] < 1 or is_dark(paper) == is_dark(outside) == usual.dark:
        return replace(usual, paper=paper)
    return Theme(paper, ink_on(outside), colormap=usual.colormap, font=usual.font)
