"""Telling whether parts of two pages would be drawn alike, without drawing them.

A knob may change any setting of an artist, so they are read from the state that it would pickle:
its plain values, transforms and styles. Functions and other objects are passed over.
"""

import re
from copy import copy

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.markers import MarkerStyle
from matplotlib.offsetbox import OffsetBox
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib.patheffects import AbstractPathEffect
from matplotlib.text import Text
from matplotlib.transforms import BboxBase, Transform

from gamelib.plots._drawing.page import Page, texts

_PLAIN = str, int, float, np.generic, type(None)
_STYLES = Patch, FontProperties, MarkerStyle, Path, AbstractPathEffect


def fingerprint(artist: Artist) -> str:
    """Its own settings, without those of its children or of its Axes."""
    return str(_plain(artist.__getstate__()))


def _plain(setting: object) -> object:
    if isinstance(setting, dict):
        setting = list(setting.values())
    if isinstance(setting, list | tuple):
        return [item if isinstance(item, _PLAIN) else _plain(item) for item in setting]
    if isinstance(setting, np.ndarray):
        return setting.tolist()
    if isinstance(setting, Transform):
        return setting.get_affine().get_matrix().tolist()
    if isinstance(setting, BboxBase):
        return setting.get_points().tolist()
    if isinstance(setting, _STYLES):
        return _plain(setting.__getstate__())
    return None


def page_key(page: Page) -> str:
    """All that the layout and the backdrop depend on."""
    key: list[object] = [page.engine.get(), fingerprint(page.patch)]
    for ax in page.axes:
        key += ax.get_aspect(), ax.get_box_aspect(), ax.get_anchor(), ax.axison, ax.get_visible()
        key += fingerprint(ax.patch), _axis_key(ax.xaxis), _axis_key(ax.yaxis)
    for panel in page, *page.axes:
        key += [fingerprint(child) for child in panel.get_children() if isinstance(child, Legend)]
    key += [_label_key(label) for label in texts(page) if page.makes_room_for(label)]
    return str(key)


def words_key(words: Artist) -> list[str]:
    """All that the look of a heading or a legend depends on, beside `page_key`."""
    return [fingerprint(part) for part in words.findobj() if not isinstance(part, OffsetBox)]


def _axis_key(axis: Axis) -> list[object]:
    """matplotlib makes most ticks only as it draws, in the style of those that there are."""
    major, minor = [*axis.get_majorticklocs()], [*axis.get_minorticklocs()]
    key: list[object] = [axis.get_transform().transform([*major, *minor]).tolist()]
    key += *axis.get_view_interval(), axis.get_major_formatter().format_ticks(major)
    key += axis.get_major_formatter().get_offset(), axis.get_minor_formatter().format_ticks(minor)
    ticks = [*axis.majorTicks, *(axis.minorTicks if minor else [])]
    parts: list[Artist] = [axis, axis.label, axis.get_offset_text()]
    parts += [part for tick in ticks for part in tick.get_children()]
    return key + [part.get_visible() and fingerprint(part) for part in parts]


def _label_key(label: Text) -> str:
    """A label's digits may change, since that leaves its width, and so the layout, as it was."""
    twin = copy(label)
    twin.set_text(re.sub(r"\d", "0", label.get_text()))
    return fingerprint(twin)
