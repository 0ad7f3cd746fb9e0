"""Heat maps of Guess Who. A map of a winning chance turns colour at 50%."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.image import AxesImage
from matplotlib.patches import Patch

from explorable.basics import checks as check
from explorable.charts.phrases import runs
from explorable.charts.shading import DEEP, colour_bar, ring, trace, two_sided
from gamelib.plots.helpers import checked, current_theme, describe, legend, panels

MAX_SIDE = 2_000


def position_map(
    data: pd.DataFrame, ax: Axes, position: tuple[int, int] | None = None, show: str = "value"
) -> None:
    """A map of every position, beside what each move is worth at one of them.

    Parameters
    ----------
    data : DataFrame
        From `gw.solve(n).table(position)`.
    position : (mine, theirs), optional
        The position to ring. Give the same one to `table`.
    show : {"value", "move"}
        Colour the map by the chance of winning, or by the smallest best question.
    """
    numbers = ["mine", "theirs", "ask", "probability", "best"]
    data = checked(data, [], numbers, numbers[:3])
    check.choice("show", show, ("value", "move"))
    best = check.table("the rows of best moves", data[data["best"].eq(True)])
    value, ask = grid_of(best, "probability"), grid_of(best, "ask")
    a, b = position_in(value, position)
    perfect = set(data.get("opponent", [None])) == {"optimal play"}
    basis = "under optimal play" if perfect else "with best play"
    finding = f"With {check.counted(a, 'face')} against {b}, the player to move wins "
    finding += f"{value[a - 1, b - 1]:.1%} {basis}."
    if position is not None:
        moves = data[(data["mine"] == a) & (data["theirs"] == b) & (data["ask"] >= 0)]
        if len(moves) and not set(moves["ask"]) >= set(range(1, a)):
            raise ValueError(f"data must list every move at {a, b}: use .table({a, b})")
        finding += draw_moves(panels(ax, [2, 1])[1], moves.sort_values("ask"), a, b)
        ring(ax, b, a)

    if show == "value":
        title = "Who is ahead?"
        subtitle = f"chance of the player to move, {basis}"
        image = draw_grid(ax, value, cmap=two_sided(), vmin=0, vmax=1)
    else:
        title = "How lopsided can a best question be?"
        subtitle = "smallest best question, as a share of my board"
        share = np.where(ask > 0, ask / np.arange(1, len(ask) + 1)[:, None], np.nan)
        image = draw_grid(ax, share, vmin=0, vmax=0.5)
        if (ask == 0).any():
            colour = current_theme().plain[2]
            draw_grid(ax, np.where(ask[..., None] == 0, to_rgba(colour), 0))
            legend(ax, {"guess": Patch(color=colour)})
    colour_bar(ax, image)
    ax.set(xlabel="Opponent's faces left", ylabel="My faces left")
    describe(ax, title, subtitle, finding, data, omit=["opponent"] if perfect else [])


def draw_moves(ax: Axes, moves: pd.DataFrame, a: int, b: int) -> str:
    """A bar for each move at (a, b), with the guess apart. Returns a sentence on the best."""
    theme = current_theme()
    asks, worth, best = moves["ask"], moves["probability"], moves["best"].eq(True)
    step = 0.75 / max(a - 1, 4)
    x = np.where(asks == 0, 0, 0.25 + step * (asks - 0.5))
    colours = np.where(best, theme.ink, theme.faint)  # the map's colours mean something else
    ax.bar(x, worth, np.where(asks == 0, 0.06, 0.8 * step), color=colours, linewidth=0)
    named = asks.isin([0, (a + 1) // 2, a - 1])
    ax.set_xticks(x[named], [f"{k:g}" if k else "guess" for k in asks[named]])
    verdict = f"best: {worth.max():.1%}" if len(moves) else "game over"
    ax.set_title(f"At the ring, {verdict}", loc="right", size=9)
    ax.set(xlim=(-0.08, 1.04), ylim=(0, 1), yticks=[0, 0.5, 1], xlabel="Faces asked about")
    ax.yaxis.set_major_formatter("{x:.0%}")
    ax.yaxis.tick_right()
    ax.grid(False, axis="x")
    ways = ["guess"] if (asks[best] == 0).any() else []
    if len(questions := asks[best & (asks > 0)]):
        ways.append(f"ask about {runs(questions)}")
    return f" It is best to {' or '.join(ways)}." if ways else ""


def handicap(data: pd.DataFrame, ax: Axes, position: tuple[int, int] | None = None) -> None:
    """A map of the first player's chance over both board sizes, with a line at the fair games.

    Parameters
    ----------
    data : DataFrame
        From `gw.handicap`.
    position : pair, optional
        The game to ring: the first player's faces, and the second's.
    """
    data = checked(data, [], ["mine", "theirs", "probability"], ["mine", "theirs"])
    grid = grid_of(data, "probability")
    a, b = position_in(grid, position)
    colour_bar(ax, draw_grid(ax, grid, cmap=two_sided(), vmin=0, vmax=1))
    key = {"fair games: 50%": ax.plot([], [], **trace())[0]}
    if min(grid.shape) > 1:
        even = ax.contour(*np.indices(grid.shape)[::-1] + 1, grid, [0.5], linewidths=0)
        for line in even.allsegs[0]:
            ax.plot(*line.T, **trace())
    if position is not None:
        key[f"{a} against {b}: {grid[a - 1, b - 1]:.1%}"] = ring(ax, b, a)
    legend(ax, key)
    ax.set(xlabel="Second player's faces", ylabel="First player's faces")
    fair = np.nanargmin(abs(grid[:, b - 1] - 0.5)) + 1
    finding = (
        f"With {check.counted(a, 'face')} against {b}, the first player wins "
        f"{grid[a - 1, b - 1]:.1%}. Against {b}, the fairest game shown gives them {fair}, "
        f"and {grid[fair - 1, b - 1]:.1%}."
    )
    subtitle = "the first player's chance, for each pair of boards"
    describe(ax, "How many faces make it fair?", subtitle, finding, data)


def duel(
    data: pd.DataFrame, ax: Axes, mine: float | None = None, yours: float | None = None
) -> None:
    """A map of my share against yours, beside what each share loses to perfect play.

    Parameters
    ----------
    data : DataFrame
        From `gw.duel`.
    mine, yours : float, optional
        The two shares of the cell to ring.
    """
    numbers = ["first", "second", "probability", "best_reply", "against_optimal", "optimal"]
    data = checked(data, [], numbers, numbers[:2], same=["n"])
    theme = current_theme()
    grid = data.pivot(index="first", columns="second", values="probability")
    _, side = panels(ax, [3, 1.1])
    mesh = ax.pcolormesh(grid.columns, grid.index, grid, cmap=two_sided(), rasterized=True)
    mesh.set_clim(0, 1)
    bar = colour_bar(ax, mesh)
    if "rules" not in data:  # the Riddler's game is seldom more lopsided than this
        mesh.set_clim(0.2, 0.8)
        bar.set_ticks([0.2, 0.35, 0.5, 0.65, 0.8], labels=["≤20%", "35%", "50%", "65%", "≥80%"])
    replies = data[data["best_reply"].eq(True)]
    least = replies.groupby("second")["first"].min()
    alike = data[data["first"] == data["second"]].set_index("first")["probability"].sort_index()
    ax.plot(least, drawstyle="steps-mid", label="best reply", **trace())
    dots: dict[str, Any] = {"color": trace()["color"], "mec": DEEP, "mew": 0.4, "ms": 3.2}
    ax.plot(replies["second"], replies["first"], "o", label="as good", **dots)
    ax.plot(alike.index, alike.index, "--", color=theme.ink, linewidth=1.1, label="same split")
    legend(ax)
    if mine is not None and yours is not None:
        ring(ax, float(yours), float(mine))
    ax.set(xlabel="Your fraction", ylabel="My fraction")
    ax.locator_params(nbins=5)
    ax.grid(False)

    losses = 100 * (data["optimal"] - data["against_optimal"]).groupby(data["first"]).first()
    colours = np.where(np.isclose(losses.index, float(mine or 0)), theme.accent, theme.plain[0])
    if side.bbox.y1 > ax.bbox.y0:  # beside the map, so its rows line up with the map's
        side.hlines(losses.index, 0, losses, colors=[*colours], linewidth=1.8)
        side.scatter(losses, losses.index, 16, colours, zorder=2)
        side.set(ylim=ax.get_ylim(), xlabel="Points lost\nto optimal play", xmargin=0.1)
        side.locator_params("y", nbins=5)
    else:
        side.scatter(losses.index, losses, 16, colours)
        side.set(xlabel="My fraction", ymargin=0.15)
        side.set_title("Points lost to optimal play", loc="left", size=9)

    finding = f"my chance runs from {grid.min(axis=None):.1%} to {grid.max(axis=None):.1%}."
    if len(alike):
        peak = alike.idxmax()
        finding = f"equal fractions favour the first player most at {peak:g}, "
        finding += f"with {alike[peak]:.1%}."
        if peak in least:
            finding += f" The best reply to that is {least[peak]:g}, "
            finding += f"with {grid[peak][least[peak]]:.1%}."
    n = data["n"][0]
    subtitle = f"my exact chance when I move first, on {n} faces"
    describe(ax, "My fraction against yours", subtitle, f"On {n} faces, {finding}", data)


def grid_of(table: pd.DataFrame, name: str) -> np.ndarray:
    """[mine - 1, theirs - 1]: the least of a column, or NaN."""
    sides = table["mine"], table["theirs"]
    for size in np.unique(sides):
        check.whole("a board's size", size, 1, MAX_SIDE)
    mine, theirs = np.array(sides, int)
    grid = np.full((mine.max(), theirs.max()), np.nan)
    np.fmin.at(grid, (mine - 1, theirs - 1), table[name].to_numpy(float))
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


def draw_grid(ax: Axes, grid: np.ndarray, **colours: Any) -> AxesImage:
    extent = 0.5, grid.shape[1] + 0.5, 0.5, grid.shape[0] + 0.5
    image = ax.imshow(grid, origin="lower", extent=extent, aspect="auto", **colours)
    image.set_interpolation("none")
    ax.set(xlim=extent[:2], ylim=extent[2:])
    ax.locator_params(nbins=6, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])
    ax.grid(False)
    return image
