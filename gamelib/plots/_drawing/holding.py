"""The one thing that a run of charts shares: the range of each axis that is left to autoscale."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from matplotlib.axis import Axis
from matplotlib.category import StrCategoryLocator
from matplotlib.collections import QuadMesh
from matplotlib.ticker import FixedLocator

from gamelib.plots._drawing.page import Page

Ranges = Mapping[str, tuple[float, float]]  # by which axis it is, and what that measures


def ranges(page: Page) -> Ranges:
    return {key: axis.get_view_interval() for key, axis in _free_axes(page).items()}


def widest(several: Iterable[Ranges]) -> Ranges:
    ends: dict[str, list[float]] = defaultdict(list)
    for found in several:
        for key, pair in found.items():
            ends[key].extend(pair)
    return {key: (min(ends[key]), max(ends[key])) for key in ends}


def hold(page: Page, shared: Ranges) -> None:
    for key, axis in _free_axes(page).items():
        if key in shared:
            limits = sorted(shared[key], reverse=bool(axis.get_inverted()))
            axis.axes.set(**{f"{axis.axis_name}lim": limits})  # type: ignore[attr-defined]


def _free_axes(page: Page) -> dict[str, Axis]:
    """Those of numbers. A heat map's rows and columns are categories, though they are numbered."""
    found: dict[str, Axis] = {}
    for i, ax in enumerate(page.axes):
        is_map = ax.images or any(isinstance(part, QuadMesh) for part in ax.collections)
        if is_map or ax.name != "rectilinear":
            continue
        for axis, is_free in (ax.xaxis, ax.get_autoscalex_on()), (ax.yaxis, ax.get_autoscaley_on()):
            is_named = isinstance(axis.get_major_locator(), FixedLocator | StrCategoryLocator)
            if is_free and not is_named:
                measure = axis.get_label_text(), axis.get_scale(), type(axis.get_converter())
                found[f"{i} {type(axis)} {measure}"] = axis
    return found
