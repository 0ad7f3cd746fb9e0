"""Heat maps of Guess Who. A map of a winning chance turns colour at 50%."""

from typing import Any

import numpy as np
import pandas as pd
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.patheffects import withStroke

from gamelib import _checks as check
from gamelib.plots._drawing import columns, labels, ticks
from gamelib.plots._drawing.columns import checked
from gamelib.plots._drawing.conditions import conditions
from gamelib.plots._drawing.decorator import plot
from gamelib.plots._drawing.fonts import SMALL
from gamelib.plots._drawing.headings import describe
from gamelib.plots._drawing.phrases import runs
from gamelib.plots.theme import current_theme, mix, two_sided

MAX_SIDE = 2_000
OUTLINE = "#161617"  # not quite grey, so that a dark page leaves it alone


@plot
def position_map(
    table: pd.DataFrame,
    ax: Axes,
    *,
    position: tuple[int, int] | None = None,
    show: str = "value",
    rules: str = "",
) -> None:
    """Every position, from `gw.solve(n).table(position)`, beside each move's worth at one of them.

    `show` is "value" or "move". `position` is (mine, theirs), as given to `table`. `rules` names
    the ending for a table that does not say.
    """
    needed = ["mine", "theirs", "ask", "probability", "best"]
    table = checked(table, [], needed, needed[:3], "plot one solution at a time")
    check.choice("show", show, ("value", "move"))
    if rules and "rules" in table and rules != columns.single(table, "rules"):
        raise ValueError(f"rules is {rules!r}, but the table is for {table['rules'][0]!r}")
    best = columns.flags(table, "best")
    if not best.any():
        raise ValueError("data must hold some best moves, and its column `best` marks none")
    value = grid_of(table, "probability", best)
    ask = grid_of(table, "ask", best)
    a, b = position_in(value, position)
    perfect = set(table.get("opponent", [None])) == {"optimal play"}
    basis = "under optimal play" if perfect else "with best play"
    finding = f"With {check.counted(a, 'candidate')} against {b}, the player to move wins "
    finding += f"{value[a - 1, b - 1]:.1%} {basis}."
    if position is not None:
        moves = table[(table["mine"] == a) & (table["theirs"] == b) & (table["ask"] >= 0)]
        if ask[a - 1, b - 1] != -1 and not set(moves["ask"]) >= set(range(1, a)):
            raise ValueError(f"data must list every move at {a, b}: use .table({a, b})")
        narrow = labels.room(ax).narrow
        _, side = labels.panels(ax, [3, 1.5 if narrow else 2], stack=narrow)
        finding += draw_moves(side, moves.sort_values("ask"), a, b, narrow)
        ring(ax, b, a)

    theme = current_theme()
    if show == "value":
        title = "Who is ahead?"
        subtitle = f"chance of the player to move, {basis}"
        image = draw_grid(ax, value, cmap=two_sided(theme), vmin=0, vmax=1)
    else:
        title = "How lopsided can a best question be?"
        subtitle = "smallest best question, as a share of my board"
        share = np.where(ask > 0, ask / np.arange(1, len(ask) + 1)[:, None], np.nan)
        image = draw_grid(ax, share, vmin=0, vmax=0.5)
        if (ask == 0).any():
            guess = to_rgba(theme.plain[2])
            draw_grid(ax, np.where(ask[..., None] == 0, guess, 0))
            labels.legend(ax, [Patch(color=mix(guess, theme.ink, 0.01))], ["guess"])
    ticks.chances(labels.colour_bar(ax, image).long_axis, 5)
    ax.set(xlabel="Their candidates", ylabel="My candidates")
    game = conditions(
        table.assign(rules=rules) if rules else table, ["opponent"] if perfect else []
    )
    describe(ax, title, subtitle, finding, table, game=game)


def draw_moves(ax: Axes, moves: pd.DataFrame, a: int, b: int, narrow: bool) -> str:
    """A bar for each move at (a, b), with the guess apart. Returns a sentence on the best."""
    theme = current_theme()
    best = columns.flags(moves, "best")
    asks = moves["ask"].to_numpy(int)
    worth = moves["probability"].to_numpy()
    x = np.where(asks == 0, 0, 0.2 + 0.8 * (asks - 0.5) / max(a - 1, 1))
    thickness = np.where(asks == 0, 7, min(14, 0.5 * labels.room(ax).width / max(a, 4)))
    colours = np.where(best, theme.accent, theme.plain[0]).tolist()
    ax.vlines(x, 0, worth, colors=colours, linewidths=thickness)
    for k, at in zip(asks, x, strict=True):
        if k in (0, (a + 1) // 2, a - 1):
            label = ax.annotate(str(k or "guess"), (at, 0), (0, -5), textcoords="offset points")
            label.set(size=SMALL, color=theme.muted, ha="center", va="top", in_layout=False)
    verdict = f"best: {worth.max():.1%}" if len(asks) else "game over"
    labels.name_panel(ax, f"Moves at {a} v {b}" + (", " if narrow else "\n") + verdict)
    ax.set(xlim=(-0.08, 1.04), ylim=(0, 1), xticks=[])
    ax.set_xlabel("Faces asked about", labelpad=19)
    ax.tick_params(labelleft=narrow, labelright=not narrow)
    ticks.chances(ax.yaxis, 2 if narrow else 4)
    ways = ["guess"] if 0 in asks[best] else []
    if len(questions := asks[best & (asks > 0)]):
        ways.append(f"ask about {runs(questions)}")
    return f" It is best to {' or '.join(ways)}." if ways else ""


@plot
def handicap(table: pd.DataFrame, ax: Axes, *, position: tuple[int, int] | None = None) -> None:
    """The first player's chance over both board sizes, from `gw.handicap`, and the fair games.

    The line runs between the games that favour the first player and those that do not.
    `position` marks one game, as (first's faces, second's).
    """
    table = checked(table, [], ["mine", "theirs", "probability"], ["mine", "theirs"])
    grid = grid_of(table, "probability", slice(None))
    a, b = position_in(grid, position)
    image = draw_grid(ax, grid, cmap=two_sided(current_theme()), vmin=0, vmax=1)
    ticks.chances(labels.colour_bar(ax, image, below=labels.room(ax).narrow).long_axis, 4)
    even = np.empty((0, 2))
    if min(grid.shape) > 1:
        (found,) = contour_generator(z=grid, line_type="ChunkCombinedNan").lines(0.5)[0]
        even = even if found is None else np.add(found, 1)
    labels.legend(ax, [trace(ax, *even.T)], ["fair games: 50%"])
    if position is not None:
        ring(ax, b, a)
        labels.callout(ax, f"{a} v {b}: {grid[a - 1, b - 1]:.1%}", right=2 * b < grid.shape[1])
    ax.set(xlabel="Second player's faces", ylabel="First player's faces")
    fair = np.nanargmin(abs(grid[:, b - 1] - 0.5)) + 1
    finding = (
        f"With {check.counted(a, 'face')} against {b}, the first player wins "
        f"{grid[a - 1, b - 1]:.1%}. Against {b}, the fairest game shown gives them {fair}, "
        f"and {grid[fair - 1, b - 1]:.1%}."
    )
    subtitle = "the first player's chance, for each pair of boards"
    describe(ax, "How many faces make it fair?", subtitle, finding, table)


@plot
def duel(
    table: pd.DataFrame, ax: Axes, *, mine: float | None = None, yours: float | None = None
) -> None:
    """My fraction against yours, from `gw.duel`, beside what each habit loses to optimal play.

    `mine` and `yours` mark a cell.
    """
    needed = ["n", "first", "second", "probability", "best_reply", "against_optimal", "optimal"]
    table = checked(table, [], needed, ["first", "second"], "plot one duel at a time")
    n = int(columns.single(table, "n"))
    ys = np.unique(table["first"])
    xs = np.unique(table["second"])
    if len(table) < len(xs) * len(ys):
        raise ValueError("data must hold every pair of its fractions: filter by whole fractions")
    cells = table.sort_values(["first", "second"])
    grid = cells["probability"].to_numpy().reshape(len(ys), -1)
    replies = columns.flags(cells, "best_reply").reshape(grid.shape)
    losses = 100 * (cells["optimal"] - cells["against_optimal"]).to_numpy()[:: len(xs)]
    row, column = index_of("mine", mine, ys), index_of("yours", yours, xs)
    theme = current_theme()
    space = labels.room(ax)
    _, side = labels.panels(ax, [3, 1.1])

    reach = max(0.3, np.ceil(10 * abs(grid - 0.5).max()) / 10)
    mesh = ax.pcolormesh(edges(xs), edges(ys), grid, cmap=two_sided(theme), rasterized=True)
    mesh.set_clim(0.5 - reach, 0.5 + reach)
    ticks.chances(labels.colour_bar(ax, mesh, "My chance", below=True).long_axis, 6)
    equal = np.intersect1d(xs, ys)
    (same,) = ax.plot(equal, equal, "--", color=theme.ink, linewidth=1.1)
    least = trace(ax, xs, np.where(replies.any(axis=0), ys[replies.argmax(axis=0)], np.nan))
    least.set_drawstyle("steps-mid")
    rows, across = np.nonzero(replies)
    (dots,) = ax.plot(
        xs[across], ys[rows], "o", color=least.get_color(), ms=3, mec=OUTLINE, mew=0.3
    )
    labels.legend(ax, [least, dots, same], ["best reply", "as good", "same split"])
    ax.set(xlabel="Your fraction", ylabel="My fraction")
    ax.grid(False)
    if row is not None and column is not None:
        ring(ax, xs[column], ys[row])

    colours = [theme.accent if i == row else theme.plain[0] for i in range(len(ys))]
    side.hlines(ys, 0, losses, colors=colours, linewidth=1.8)
    side.scatter(losses, ys, 20, colours, clip_on=False, in_layout=False, zorder=2)
    side.set_xlim(0, 1.05 * ticks.round_up(losses.max(), (10, 20, 30, 50, 100)))
    side.set_ylim(ax.get_ylim())
    side.set_xlabel("Points\nlost" if space.narrow else "Points lost")
    side.tick_params(labelleft=False)
    labels.name_panel(side, "Against optimal" if space.width > 400 else "Against\noptimal")
    for axis in ax.xaxis, ax.yaxis, side.yaxis:
        ticks.plain(axis)
    ticks.whole(side.xaxis, 2 if space.narrow else 3)

    finding = f"At N = {n}, {duel_finding(xs, ys, grid, replies)}"
    subtitle = f"my exact chance when I move first, N = {n}"
    describe(ax, "My fraction against yours", subtitle, finding, table)


def duel_finding(xs: np.ndarray, ys: np.ndarray, grid: np.ndarray, replies: np.ndarray) -> str:
    """The best of the games in which both split alike, and the best reply to it."""
    alike = ys[:, None] == xs
    if not alike.any():
        return f"my chance runs from {grid.min():.1%} to {grid.max():.1%}."
    diagonal = np.where(alike, grid, -1).max(axis=0)
    peak = diagonal.argmax()
    finding = f"equal fractions favour the first player most at {xs[peak]:g}, "
    finding += f"with {diagonal[peak]:.1%}."
    if replies[:, peak].any():
        reply = replies[:, peak].argmax()
        finding += f" The best reply to that is {ys[reply]:g}, with {grid[reply, peak]:.1%}."
    return finding


def grid_of(table: pd.DataFrame, name: str, rows: np.ndarray | slice) -> np.ndarray:
    """[mine - 1, theirs - 1]: the least of a column in these rows, or NaN."""
    mine, theirs = (columns.whole_numbers(table, side, 1) for side in ("mine", "theirs"))
    shape = [check.whole("a board's size", side.max(), 1, MAX_SIDE) for side in (mine, theirs)]
    grid = np.full(shape, np.nan)
    np.fmin.at(grid, (mine[rows] - 1, theirs[rows] - 1), table[name].to_numpy(float)[rows])
    return grid


def position_in(grid: np.ndarray, position: object) -> tuple[int, int]:
    """The given position, or by default the last in the grid."""
    if position is None:
        position = tuple(np.argwhere(~np.isnan(grid))[-1] + 1)
    if not (isinstance(position, tuple | list) and len(position) == 2):
        raise TypeError(f"position must be a pair (mine, theirs), not {check.shown(position)}")
    a, b = (check.whole("position", position[i], 1, grid.shape[i]) for i in (0, 1))
    if np.isnan(grid[a - 1, b - 1]):
        raise ValueError(f"position must be one of the games in the data, not {position}")
    return a, b


def index_of(name: str, share: float | None, shares: np.ndarray) -> int | None:
    if share is None:
        return None
    found = np.flatnonzero(np.isclose(shares, float(check.fraction(name, share))))
    if not found.size:
        raise ValueError(f"{name} must be one of {check.shown(shares.tolist())}, not {share}")
    return int(found[0])


def edges(centres: np.ndarray) -> np.ndarray:
    steps = np.diff(centres) if len(centres) > 1 else np.array([0.02])
    return np.append(
        centres[0] - steps[0] / 2, centres + np.append(np.diff(centres), steps[-1]) / 2
    )


def draw_grid(ax: Axes, grid: np.ndarray, **colours: Any) -> AxesImage:
    extent = 0.5, grid.shape[1] + 0.5, 0.5, grid.shape[0] + 0.5
    image = ax.imshow(grid, origin="lower", extent=extent, aspect="auto", **colours)
    image.set(interpolation="nearest", zorder=1)
    ax.set(xlim=extent[:2], ylim=extent[2:])
    ax.grid(False)
    for axis in ax.xaxis, ax.yaxis:
        ticks.whole(axis, 6)
    return image


def ring(ax: Axes, x: float, y: float) -> None:
    halo = [withStroke(linewidth=4.5, foreground="#fefefe")]
    (mark,) = ax.plot(x, y, "o", ms=10, mfc="none", mec=OUTLINE, mew=2, path_effects=halo)
    mark.set(clip_on=False, in_layout=False, zorder=3)


def trace(ax: Axes, x: np.ndarray, y: np.ndarray) -> Line2D:
    """A line that shows on every shade."""
    theme = current_theme()
    outline = [withStroke(linewidth=3.2, foreground=OUTLINE)]
    colour = theme.plain[2] if len(theme.series) > 3 else "#fefefe"
    return ax.plot(x, y, color=colour, linewidth=2.2, path_effects=outline)[0]
