"""Heat maps of Guess Who over both board sizes."""

from typing import Any

import numpy as np
import pandas as pd
from contourpy import contour_generator
from matplotlib.colors import to_rgba
from matplotlib.patches import Patch
from matplotlib.patheffects import withStroke

from gamelib import _checks as check
from gamelib.plots import keys, scales, tables
from gamelib.plots.bars import shade
from gamelib.plots.conditions import conditions
from gamelib.plots.fonts import SMALL
from gamelib.plots.picture import Picture, Words
from gamelib.plots.plot import Plot
from gamelib.plots.sheet import Layer, Sheet
from gamelib.plots.words import runs

MAX_SIDE = 2_000


def ring(sheet: Sheet, x: float, y: float) -> None:
    halo = [withStroke(linewidth=4.5, foreground="white")]
    style: dict[str, Any] = {"ms": 10, "mfc": "none", "mew": 2, "clip_on": False}
    sheet.ax.plot(x, y, "o", mec=sheet.theme.accent, path_effects=halo, **style)


def trace_style(sheet: Sheet) -> dict[str, Any]:
    """A line that shows on every shade."""
    outline = [withStroke(linewidth=3.2, foreground="#1a1a1a")]
    colour = sheet.theme.plain[2] if len(sheet.theme.series) > 3 else "white"
    return {"color": colour, "linewidth": 2.2, "path_effects": outline}


def _cells(table: pd.DataFrame) -> tuple[tuple[np.ndarray, np.ndarray], tuple[int, int]]:
    """Each row's place in a grid indexed [mine - 1, theirs - 1], and that grid's shape."""
    mine, theirs = (tables.whole_numbers(table, name, 1) for name in ("mine", "theirs"))
    rows, columns = (
        check.whole("a board's size", side.max(), 1, MAX_SIDE) for side in (mine, theirs)
    )
    return (mine - 1, theirs - 1), (rows, columns)


def _position(position: Any, shape: tuple[int, int]) -> tuple[int, int]:
    if not (isinstance(position, tuple | list) and len(position) == 2):
        raise TypeError(f"position must be a pair (mine, theirs), not {check.shown(position)}")
    return check.whole("position", position[0], 1, shape[0]), check.whole(
        "position", position[1], 1, shape[1]
    )


def _board_scales(shape: tuple[int, int], top: float = 1) -> dict[str, tuple[float, float]]:
    return {"x": (0.5, shape[1] + 0.5), "y": (0.5, shape[0] + 0.5), "colour": (0, top)}


def _board_axes(sheet: Sheet, x: str, y: str) -> None:
    ax = sheet.minimal(grid="")
    ax.set(xlabel=x, ylabel=y)
    for axis in ax.xaxis, ax.yaxis:
        scales.whole_axis(axis, 6)


@Plot
def position_map(
    table: Any, *, position: tuple[int, int] | None = None, show: str = "value", rules: str = ""
) -> Picture:
    """Every position, from `gw.solve(n).table(position)`, beside each move's worth at one of them.

    `show` is "value" or "move". `position` is (mine, theirs), as given to `table`. `rules` names
    the ending for a table that does not say.
    """
    columns = ["mine", "theirs", "ask", "probability", "best"]
    table = tables.read(table, [], columns, columns[:3], "plot one solution at a time")
    check.choice("show", show, ("value", "move"))
    if rules and "rules" in table and rules != tables.single(table, "rules"):
        raise ValueError(f"rules is {rules!r}, but the table is for {table['rules'][0]!r}")
    (row, column), shape = _cells(table)
    asks, chances, best = (
        table["ask"].to_numpy(),
        table["probability"].to_numpy(),
        tables.flags(table, "best"),
    )
    if not best.any():
        raise ValueError("data must hold some best moves, and its column `best` marks none")
    value, ask = np.full((2, *shape), np.nan)
    value[row[best], column[best]] = chances[best]
    np.fmin.at(ask, (row[best], column[best]), asks[best])
    a, b = np.argwhere(~np.isnan(value))[-1] + 1 if position is None else _position(position, shape)
    here = np.flatnonzero((row == a - 1) & (column == b - 1) & (asks >= 0))
    here = here[asks[here].argsort()]
    complete = set(asks[here]) >= set(range(1, a)) or ask[a - 1, b - 1] == -1
    if position is not None and (np.isnan(value[a - 1, b - 1]) or not complete):
        raise ValueError(f"data must list every move at {a, b}: use .table({a, b})")

    rivals = set(table.get("opponent", [None]))
    basis = "under optimal play" if rivals == {"optimal play"} else "with best play"
    finding = (
        f"With {check.counted(a, 'candidate')} against {b}, the player to move wins "
        f"{value[a - 1, b - 1]:.1%} {basis}."
    )
    if position is not None and len(chosen := asks[here][best[here]]):
        ways = ["guess"] * (0 in chosen)
        ways += [f"ask about {runs(chosen[chosen > 0].astype(int))}"] if chosen.max() else []
        finding += f" It is best to {' or '.join(ways)}."
    told = conditions(
        table.assign(rules=rules) if rules else table, ["opponent"] * ("under" in basis)
    )
    if show == "value":
        words = Words("Who is ahead?", f"chance of the player to move, {basis}", finding, told)
        marks = [Layer(_image, value)]
    else:
        subtitle = "smallest best question, as a share of my board"
        words = Words("How lopsided can a best question be?", subtitle, finding, told)
        share = np.where(ask > 0, ask / np.arange(1, shape[0] + 1)[:, None], np.nan)
        marks = [Layer(_image, share, ask == 0)]
    if position is not None:
        marks += [Layer(ring, b, a), Layer(_moves, a, b, asks[here], chances[here], best[here])]
    backdrop = Layer(
        _position_axes, position is not None, show == "move" and bool((ask == 0).any())
    )
    return Picture(
        table, words, backdrop, marks, _board_scales(shape, 1 if show == "value" else 0.5), show
    )


def _position_axes(sheet: Sheet, with_moves: bool, with_guesses: bool) -> None:
    if with_moves:
        side = sheet.divide([3, 1.5 if sheet.narrow else 2])[1]
        side.set(xlim=(-0.08, 1.04), ylim=(0, 1), xlabel="Faces asked about")
        side.set_xticks([0.5], [" "])  # keeps room for the labels that `_moves` writes
        side.grid(False, axis="x", which="both")
        scales.percent_axis(side.yaxis, 2 if sheet.narrow else 4)
        side.tick_params(labelleft=sheet.narrow, labelright=not sheet.narrow)
        keys.room_for_name(sheet, 1, 1 if sheet.narrow else 2)
    _board_axes(sheet, "Their candidates", "My candidates")
    keys.colour_bar(sheet)
    if with_guesses:
        keys.top_legend(sheet, [Patch(color=sheet.theme.plain[2])], ["guess"])


def _image(sheet: Sheet, grid: np.ndarray, guesses: np.ndarray | None = None) -> None:
    extent = 0.5, grid.shape[1] + 0.5, 0.5, grid.shape[0] + 0.5
    frame: dict[str, Any] = {"origin": "lower", "extent": extent, "aspect": "auto"}
    low, high = sheet.scales["colour"]
    sheet.ax.imshow(grid, sheet.theme.shades, vmin=low, vmax=high, interpolation="nearest", **frame)
    if guesses is not None and guesses.any():
        overlay = guesses[..., None] * np.array(to_rgba(sheet.theme.plain[2]))
        sheet.ax.imshow(overlay, interpolation="nearest", **frame)


def _moves(sheet: Sheet, a: int, b: int, asks: Any, worth: Any, best: Any) -> None:
    side, theme = sheet.panels[1], sheet.theme
    verdict = f"best: {worth.max():.1%}" if len(asks) else "game over"
    keys.panel_name(sheet, f"Moves at {a} v {b}" + (", " if sheet.narrow else "\n") + verdict, 1)
    x = np.where(asks == 0, 0, 0.2 + 0.8 * (asks - 0.5) / max(a - 1, 1))
    thickness = np.where(asks == 0, 7, min(14, 0.55 * sheet.points(side)[0] / max(a, 4)))
    colours = np.where(best, theme.accent, theme.plain[0]).tolist()
    side.vlines(x, 0, worth, colors=colours, linewidths=thickness)
    below: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "va": "top"}
    for k, at in zip(asks.astype(int), x, strict=True):
        if k in (0, (a + 1) // 2, a - 1):
            side.annotate(
                str(k or "guess"), (at, 0), (0, -5), size=SMALL, color=theme.muted, **below
            )


@Plot
def handicap(table: Any, *, position: tuple[int, int] | None = None) -> Picture:
    """The first player's chance over both board sizes, from `gw.handicap`, and the fair games.

    The line runs between the games that favour the first player and those that do not.
    `position` marks one game, as (first's faces, second's).
    """
    table = tables.read(table, [], ["mine", "theirs", "probability"], ["mine", "theirs"])
    cells, shape = _cells(table)
    grid = np.full(shape, np.nan)
    grid[cells] = table["probability"].to_numpy()
    a, b = np.argwhere(~np.isnan(grid))[-1] + 1 if position is None else _position(position, shape)
    if np.isnan(grid[a - 1, b - 1]):
        raise ValueError(f"position must be one of the games in the data, not {position}")
    fair = int(np.nanargmin(abs(grid[:, b - 1] - 0.5))) + 1
    finding = (
        f"With {check.counted(a, 'face')} against {b}, the first player wins "
        f"{grid[a - 1, b - 1]:.1%}. Against {b}, the fairest game shown gives them {fair}, "
        f"and {grid[fair - 1, b - 1]:.1%}."
    )
    marks = [Layer(_fair_games, grid)]
    if position is not None:
        marks += [
            Layer(ring, b, a),
            Layer(keys.note, f"{a} v {b}: {grid[a - 1, b - 1]:.1%}", 2 * b < shape[1]),
        ]
    subtitle = "the first player's chance, for each pair of boards"
    words = Words("How many faces make it fair?", subtitle, finding, conditions(table))
    return Picture(table, words, Layer(_handicap_axes), marks, _board_scales(shape))


def _handicap_axes(sheet: Sheet) -> None:
    _board_axes(sheet, "Second player's faces", "First player's faces")
    keys.colour_bar(sheet, below=sheet.narrow)
    keys.top_legend(sheet, [keys.key(**trace_style(sheet))], ["fair games: 50%"])


def _fair_games(sheet: Sheet, grid: np.ndarray) -> None:
    y, x = (np.arange(side + 1) + 0.5 for side in grid.shape)
    shade(sheet, x, y, grid, rasterized=True)
    if min(grid.shape) > 1:
        found = contour_generator(x[1:] - 0.5, y[1:] - 0.5, grid, line_type="ChunkCombinedNan")
        (points,) = found.lines(0.5)[0]
        if points is not None:
            sheet.ax.plot(*np.transpose(points), **trace_style(sheet))
