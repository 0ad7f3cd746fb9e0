"""A game of Guess Who in progress."""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection

from gamelib import _checks as check
from gamelib.plots._drawing import columns, labels, marks, ticks
from gamelib.plots._drawing.columns import checked
from gamelib.plots._drawing.decorator import plot
from gamelib.plots._drawing.headings import describe
from gamelib.plots._drawing.phrases import short
from gamelib.plots.theme import current_theme

SIDES = {"mine": "You", "theirs": "Opponent"}


@plot
def boards(table: pd.DataFrame, ax: Axes) -> None:
    """Both boards and your chance move by move, from `gw.Match(...).table()`."""
    needed = ["move", "mine", "theirs", "probability", "n"]
    table = checked(table, [], needed, ["move"], "plot one game at a time")
    game = table.sort_values("move")
    theme = current_theme()
    now = game.iloc[-1]
    n = check.whole("n", columns.single(table, "n"), 1, 10_000)
    wholes = n, int(now.get("their_n", n))
    if labels.room(ax).narrow:
        grid = labels.place_of(ax).subgridspec(2, 2, wspace=0.06, hspace=0.06)
        places = [grid[0, 0], grid[0, 1], grid[1, :]]
        across = math.sqrt(1.4 * max(wholes))
    else:
        grid = labels.place_of(ax).subgridspec(1, 3, width_ratios=[1, 1, 1.25], wspace=0.06)
        places = [grid[0], grid[1], grid[2]]
        across = math.sqrt(max(wholes) / 2)
    across = max(2, math.ceil(across))
    for i, (side, name) in enumerate(SIDES.items()):
        panel = ax.figure.add_subplot(places[i], xticks=[], yticks=[], aspect="equal", anchor="NW")
        panel.set(xlim=(-0.5, across - 0.3), ylim=(math.ceil(max(wholes) / across) - 0.5, -0.5))
        draw_faces(panel, wholes[i], int(now[side]), across, theme.plain[i])
        labels.name_panel(panel, f"{name}: {now[side]:.0f}")
    ax.set_subplotspec(places[2])
    (line,) = ax.plot(game["move"], game["probability"], "o-", color=theme.accent, ms=5, lw=1.8)
    line.set(clip_on=False, in_layout=False)
    labels.name_panel(ax, f"Chance: {now['probability']:.1%}")
    ax.set(xlim=(-0.3, max(5, now["move"]) + 0.3), ylim=(0, 1), xlabel="Your moves")
    ticks.whole(ax.xaxis, 6)
    ticks.chances(ax.yaxis, 4)
    finding = (
        f"You have {check.counted(int(now['mine']), 'candidate')} left and your opponent "
        f"{now['theirs']:.0f}; your chance of winning is {now['probability']:.1%}."
    )
    subtitle = "the faces still standing, and your chance with best play"
    describe(ax, "A game of Guess Who", subtitle, finding, table)


def draw_faces(ax: Axes, n: int, standing: int, across: int, colour: str) -> None:
    """A disc for each face, which smiles while it stands."""
    theme = current_theme()
    centres = np.column_stack([np.arange(n) % across, np.arange(n) // across])
    eyes = (centres[:standing, None] + [[-0.15, -0.1], [0.15, -0.1]]).reshape(-1, 2)
    fills = [colour] * standing + [theme.grid] * (n - standing)
    for at, size, colours in (centres, 0.88, fills), (eyes, 0.1, [theme.solid]):
        discs = EllipseCollection(size, size, 0, units="xy", offsets=at, facecolors=colours)
        discs.set_offset_transform(ax.transData)
        ax.add_collection(discs, autolim=False)
    angles = np.linspace(0.6, np.pi - 0.6, 9)
    smiles = centres[:standing, None] + 0.24 * np.column_stack([np.cos(angles), np.sin(angles)])
    ax.add_collection(LineCollection([*smiles], colors=theme.solid, lw=6 / across), autolim=False)


@plot
def name_tiles(table: pd.DataFrame, ax: Axes) -> None:
    """A game on a real board, from `gw.Match(board, ...).faces()`. Faces ruled out turn down.

    Once the game is over, the face that each side was looking for is marked.
    """
    table = checked(table, ["side", "name"], ["standing"], ["side", "name"])
    if not table["side"].isin(SIDES).any():
        raise ValueError("data['side'] must be 'mine' or 'theirs'")
    theme = current_theme()
    left = []
    panels = labels.panels(ax, [1, 1], stack=labels.room(ax).narrow)
    for panel, (side, who), colour in zip(panels, SIDES.items(), theme.plain, strict=False):
        panel.set(xlim=(0, 1), ylim=(1, 0), xticks=[], yticks=[])
        rows = table[table["side"] == side]
        space = labels.room(panel)
        if rows.empty:
            continue
        standing = columns.flags(rows, "standing")
        secret = columns.flags(rows, "secret")
        fitting = int(1.12 * space.width / (min(70, max(map(labels.width, rows["name"]))) + 6))
        across = max(1, min(fitting, len(rows)), math.ceil(len(rows) * 11 / space.height))
        size = 1 / across, 1 / max(4, math.ceil(len(rows) / across))
        tiles = []
        for i, name in enumerate(rows["name"]):
            fill = theme.accent if secret[i] else colour if standing[i] else None
            x = (i % across + 0.5) * size[0]
            y = (i // across + 0.5) * size[1]
            tiles.append(marks.Tile(x, y, name, fill))
        marks.name_tiles(panel, tiles, size)
        found = "".join(f" (it was {short(name, 12)})" for name in rows["name"][secret])
        labels.name_panel(panel, f"{who}: {standing.sum()} left{found}")
        whose = "your" if side == "mine" else "the other"
        left.append(f"{standing.sum()} of {len(rows)} on {whose} board{found}")
    finding = f"Faces still standing: {check.listed(left)}"
    subtitle = ""
    if "probability" in table and pd.notna(chance := columns.single(table, "probability")):
        subtitle = f"your chance with best play: {chance:.1%}"
        finding += f"; {subtitle}"
    describe(ax, "A game of Guess Who", subtitle, finding, table)
