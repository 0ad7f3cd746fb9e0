"""Charts of Guess Who solved: perfect play by board size, and a game against the coach."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from matplotlib.collections import EllipseCollection, LineCollection

from gamelib import _checks as check
from gamelib.plots import keys, scales, tables
from gamelib.plots.conditions import conditions
from gamelib.plots.curves import line_axes
from gamelib.plots.duels import duel
from gamelib.plots.fonts import SMALL
from gamelib.plots.guess_who import size_picture
from gamelib.plots.maps import position_map
from gamelib.plots.picture import Picture, Words
from gamelib.plots.plot import Plot
from gamelib.plots.sheet import Layer, Sheet

__all__ = ["boards", "duel", "optimal_curve", "position_map"]

_BOUNDS = ("9/16", 9 / 16, "bottom"), ("5/9", 5 / 9, "top")


@Plot
def optimal_curve(comparison: Any, *, highlight: str | None = None, log: bool = True) -> Picture:
    """`size_curves` on a log axis, with guides at optimal play's bounds of 5/9 and 9/16.

    The bounds hold for the Riddler's rules when both play alike, and are left out elsewhere.
    """
    limits = partial(scales.chance_range, low=0.55, high=0.57, step=0.01)
    picture = size_picture(comparison, highlight, log, limits)
    if picture.own.conditions:
        return picture
    perfect = picture.data["strategy"].str.contains("optimal|perfect", case=False).any()
    return replace(
        picture,
        own=picture.own._replace(
            title="Perfect play never settles down" if perfect else picture.own.title,
            subtitle="the first player's chance when both play alike",
        ),
        backdrop=Layer(_with_bounds, *picture.backdrop.arguments),
        marks=[Layer(_bounds), *picture.marks],
    )


def _with_bounds(sheet: Sheet, *arguments: Any) -> None:
    line_axes(sheet, *arguments)
    for label, chance, side in _BOUNDS:
        where = sheet.ax.get_yaxis_transform()
        sheet.ax.text(1.01, chance, label, transform=where, size=SMALL, va=side)


def _bounds(sheet: Sheet) -> None:
    sheet.ax.axhspan(
        5 / 9, 9 / 16, facecolor=(sheet.theme.faint, 0.22), edgecolor=sheet.theme.faint
    )


@Plot
def boards(table: Any) -> Picture:
    """Both boards and your chance move by move, from `gw.Match(...).table()`."""
    columns = ["move", "mine", "theirs", "probability", "n"]
    table = tables.read(table, [], columns, ["move"], "plot one game at a time")
    game = table.sort_values("move")
    now = game.iloc[-1]
    n = check.whole("n", tables.single(table, "n"), 1, 10_000)
    wholes, left = (n, int(now.get("their_n", n))), (int(now["mine"]), int(now["theirs"]))
    words = Words(
        "A game of Guess Who",
        "the faces still standing, and your chance with best play",
        f"You have {check.counted(left[0], 'candidate')} left and your opponent {left[1]}; "
        f"your chance of winning is {now['probability']:.1%}.",
        conditions(table),
    )
    marks = [Layer(_faces, side, wholes[side], left[side], max(wholes)) for side in (0, 1)]
    marks.append(Layer(_chances, game["move"].to_numpy(), game["probability"].to_numpy()))
    limits = {"x": (-0.3, max(5, now["move"]) + 0.3), "y": (0, 1)}
    return Picture(table, words, Layer(_board_axes, max(wholes)), marks, limits)


def _across(sheet: Sheet, n: int) -> int:
    return max(2, math.ceil(math.sqrt(n * 1.4 if sheet.narrow else n / 2)))


def _board_axes(sheet: Sheet, n: int) -> None:
    ax, place = sheet.minimal(), sheet.place()
    if sheet.narrow:
        grid = place.subgridspec(2, 2, wspace=0.06, hspace=0.06)
        spots = grid[1, :], grid[0, 0], grid[0, 1]
    else:
        grid = place.subgridspec(1, 3, width_ratios=[1, 1, 1.25], wspace=0.06)
        spots = grid[2], grid[0], grid[1]
    across = _across(sheet, n)
    for panel in sheet.spread(spots)[1:]:
        panel.set(xlim=(-0.5, across - 0.3), ylim=(math.ceil(n / across) - 0.5, -0.5))
        panel.set(xticks=[], yticks=[])
        panel.set_aspect("equal", anchor="NW")
    for panel_number in range(3):
        keys.room_for_name(sheet, panel_number)
    ax.set_xlabel("Your moves")
    scales.whole_axis(ax.xaxis, 6)
    scales.percent_axis(ax.yaxis, 4)


def _faces(sheet: Sheet, side: int, n: int, standing: int, most: int) -> None:
    ax, theme, across = sheet.panels[1 + side], sheet.theme, _across(sheet, most)
    centres = np.column_stack(np.divmod(np.arange(n), across)[::-1])

    def discs(at: np.ndarray, size: float, colours: Any) -> None:
        where: dict[str, Any] = {"offsets": at, "offset_transform": ax.transData, "units": "xy"}
        ax.add_collection(EllipseCollection(size, size, 0, facecolors=colours, **where), False)

    discs(centres, 0.88, [theme.plain[side]] * standing + [theme.grid] * (n - standing))
    discs(
        (centres[:standing, None] + [[-0.15, -0.1], [0.15, -0.1]]).reshape(-1, 2), 0.1, theme.solid
    )
    angles = np.linspace(0.6, np.pi - 0.6, 9)
    smiles = list(
        centres[:standing, None] + 0.24 * np.column_stack([np.cos(angles), np.sin(angles)])
    )
    ax.add_collection(LineCollection(smiles, colors=theme.solid, linewidths=6 / across), False)
    keys.panel_name(sheet, f"{('You', 'Opponent')[side]}: {standing}", 1 + side)


def _chances(sheet: Sheet, moves: np.ndarray, chances: np.ndarray) -> None:
    style: dict[str, Any] = {"marker": "o", "markersize": 5, "linewidth": 1.8, "clip_on": False}
    sheet.ax.plot(moves, chances, color=sheet.theme.accent, **style)
    keys.panel_name(sheet, f"Chance: {chances[-1]:.1%}")
