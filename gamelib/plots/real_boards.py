"""Charts of a real board: its openings, a lone search, and a game in progress."""

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection, PolyCollection

from gamelib import _checks as check
from gamelib.plots import keys, tables
from gamelib.plots.bars import bar_rows
from gamelib.plots.conditions import conditions
from gamelib.plots.fonts import SMALL, width
from gamelib.plots.picture import Picture, Words
from gamelib.plots.plot import Plot
from gamelib.plots.sheet import Layer, Sheet
from gamelib.plots.theme import ink_on
from gamelib.plots.words import a_few, percent, shortened, tied


def _part(data: Any, name: str) -> Any:
    return data if isinstance(data, pd.DataFrame) else getattr(data, name, data)


@Plot
def openings(table: Any) -> Picture:
    """Each question's chance of winning, from `gw.solve(board).openings()`."""
    table = tables.read(table, ["question"], ["yes", "no", "probability", "best"], ["question"])
    names, chances = table["question"].tolist(), table["probability"].to_numpy(float)
    texts = [
        f"{percent(p)} {y:g}/{n:g}"
        for p, y, n in table[["probability", "yes", "no"]].to_numpy(float)
    ]
    roles = ["accent" if best else "plain" for best in tables.flags(table, "best")]
    best, worst = (
        f"{percent(end)} ({a_few(tied(names, chances, end))})"
        for end in (chances.max(), chances.min())
    )
    finding = (
        f"Of {check.counted(len(names), 'question')}, the highest chance is {best} "
        f"and the lowest {worst}."
    )
    subtitle = "my chance with best play afterwards, and the faces that say yes/no"
    words = Words("What should I ask?", subtitle, finding, conditions(table, ["traits"]))
    return Picture(table, words, **bar_rows(names, chances, texts, roles, "Chance of winning"))


@Plot
def hiding_places(table: Any) -> Picture:
    """The faces by how many questions they take to find, from `gw.search(board)`."""
    table = tables.read(_part(table, "faces"), ["name"], ["questions"], ["name"])
    names, counts = table["name"].tolist(), tables.whole_numbers(table, "questions")
    twins = tables.flags(table, "twins")
    columns = {
        int(count): sorted(
            n + "*" * bool(t) for n, c, t in zip(names, counts, twins, strict=True) if c == count
        )
        for count in np.unique(counts)
    }
    finding = (
        f"It takes {check.counted(counts.max(), 'question')} to find "
        f"{a_few(sorted(tied(names, counts, counts.max())))}, and {counts.min()} to find "
        f"{a_few(sorted(tied(names, counts, counts.min())))}."
    )
    subtitle = "questions to find each face, in a search that is shortest on average"
    words = Words(
        "Which face should I pick?",
        subtitle,
        finding,
        (),
        "* still needs a guess" * bool(twins.any()),
    )
    return Picture(table, words, Layer(_depth_axes, list(columns)), [Layer(_stacks, columns)])


def _depth_axes(sheet: Sheet, counts: list[int]) -> None:
    ax = sheet.minimal(grid="")
    ax.set(xlim=(-0.5, len(counts) - 0.5), ylim=(0, 1), yticks=[], xlabel="Questions")
    ax.set_xticks(range(len(counts)), map(str, counts))


def _tiles(
    sheet: Sheet, ax: Any, tiles: list[tuple[float, float, str, str, str]], size: Any
) -> None:
    """Named tiles of one size, each given by its centre, name, colour and ink."""
    corners = 0.46 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * size
    boxes = [corners + tile[:2] for tile in tiles]
    ax.add_collection(PolyCollection(boxes, facecolors=[tile[3] for tile in tiles], lw=0), False)
    across, down = np.multiply(sheet.points(ax), size) / [
        np.ptp(ax.get_xlim()),
        np.ptp(ax.get_ylim()),
    ]
    font = sheet.theme.font
    names = shortened([tile[2] for tile in tiles], font, 0.9 * across)
    widest = max(width(name, font) for name in names)
    points = min(SMALL, SMALL * 0.92 * across / widest, 0.95 * down)
    for (x, y, _, _, ink), name in zip(tiles, names, strict=True):
        ax.text(x, y, name, size=points, color=ink, ha="center", va="center_baseline")


def _stacks(sheet: Sheet, columns: dict[int, list[str]]) -> None:
    across, down = sheet.points()
    tallest = max(map(len, columns.values()))
    widest = max(width(name, sheet.theme.font) for names in columns.values() for name in names)
    abreast = max(1, min(math.ceil(tallest * 20 / down), int(across / len(columns) / (widest + 8))))
    size = 0.92 / abreast, 1 / max(8, math.ceil(tallest / abreast))
    tiles = []
    for place, (count, names) in enumerate(columns.items()):
        colour = sheet.theme.accent if count == max(columns) else sheet.theme.plain[0]
        for i, name in enumerate(names):
            row, column = divmod(i, abreast)
            x = place + (column - (abreast - 1) / 2) * size[0]
            tiles.append((x, (row + 0.5) * size[1], name, colour, ink_on(colour)))
    _tiles(sheet, sheet.ax, tiles, size)


@Plot
def decision_tree(table: Any) -> Picture:
    """The questions that find a face soonest on average, from `gw.search(board)`.

    A yes leads up and a no leads down. Past 20 faces or so, it needs a taller size than "blog".
    """
    table = tables.read(_part(table, "tree"), ["path", "label"], ["faces", "leaf"], ["path"])
    labels = dict(zip(table["path"], table["label"], strict=True))
    leaves = sorted(table["path"][tables.flags(table, "leaf")], reverse=True)
    forks = labels.keys() - set(leaves)
    if labels.keys() != {"/", *(path + answer for path in forks for answer in "yn")}:
        raise ValueError("data must hold a whole tree, with both answers to every question")
    check.whole("the number of leaves in a drawn tree", len(leaves), 1, 120)
    ends = table[tables.flags(table, "leaf")]
    mean = np.average(ends["path"].str.len() - 1, weights=ends["faces"])
    words = Words(
        "The shortest search",
        f"{mean:.2f} questions on average; yes leads up, and no down",
        f"Starting with {labels['/']}, a face is found in {mean:.2f} questions on average, and in "
        f"{max(map(len, leaves)) - 1} at most.",
    )
    nodes = sorted(labels.items())
    return Picture(table, words, Layer(_blank), [Layer(_tree, nodes, leaves)])


def _blank(sheet: Sheet) -> None:
    sheet.minimal(grid="").set(xlim=(0, 1), ylim=(1, 0), xticks=[], yticks=[])


def _tree(sheet: Sheet, nodes: list[tuple[str, str]], leaves: list[str]) -> None:
    """Leaves take a row each. A question sits on its branch, between the rows of its two sides."""
    ax, theme, labels = sheet.ax, sheet.theme, dict(nodes)
    across, down = sheet.points()

    def row(path: str) -> float:
        if path in leaves:
            return (leaves.index(path) + 0.5) / len(leaves)
        return (row(path + "y") + row(path + "n")) / 2

    def reach(path: str) -> float:
        """Points from the left edge to this node's end, at the font size SMALL."""
        own = width(labels[path], theme.font) + 11
        return own + (reach(path[:-1]) if path != "/" else 0)

    labels |= dict(zip(labels, shortened(list(labels.values()), theme.font, 110), strict=True))
    widest = max(map(reach, leaves))
    size = min(SMALL, SMALL * across / widest, down / len(leaves) / 1.05)
    strokes = []
    for path, label in labels.items():
        start, end = (reach(path[:-1]) if path != "/" else 0) / widest, reach(path) / widest
        y, after = row(path), start + 8 / widest + width(label, theme.font, size) / across
        if path not in leaves:
            strokes += [
                [(after, y), (end, y)],
                [(end, row(path + "y")), (end, row(path + "n"))],
            ]
        strokes += [[(start, y), (start + 3 / widest, y)]] * (path != "/")
        style: dict[str, Any] = {
            "color": theme.accent if path in leaves else theme.ink,
            "size": size,
        }
        ax.text(start + 5.5 / widest, y, label, va="center_baseline", **style)
    lines = LineCollection(strokes, colors=theme.plain[0], linewidths=1.2, capstyle="projecting")
    ax.add_collection(lines, False)


@Plot
def name_tiles(table: Any) -> Picture:
    """A game on a real board, from `gw.Match(board, ...).faces()`. Faces ruled out turn down."""
    table = tables.read(table, ["side", "name"], ["standing"], ["side", "name"])
    marks, left = [], []
    for i, side in enumerate(("mine", "theirs")):
        rows = table[table["side"] == side]
        standing = tables.flags(rows, "standing").tolist()
        marks += [Layer(_side, i, rows["name"].tolist(), standing)] * bool(standing)
        left += [f"{sum(standing)} of {len(rows)} on {('your', 'the other')[i]} board"] * bool(
            standing
        )
    if not marks:
        raise ValueError("data['side'] must be 'mine' or 'theirs'")
    chance = tables.single(table, "probability") if "probability" in table else math.nan
    subtitle = "" if pd.isna(chance) else f"your chance with best play: {chance:.1%}"
    finding = f"Faces still standing: {check.listed(left)}" + f"; {subtitle}" * bool(subtitle)
    words = Words("A game of Guess Who", subtitle, finding, conditions(table))
    return Picture(table, words, Layer(_two_boards), marks)


def _two_boards(sheet: Sheet) -> None:
    for i, panel in enumerate(sheet.divide([1, 1])):
        panel.set(xlim=(0, 1), ylim=(1, 0), xticks=[], yticks=[])
        keys.room_for_name(sheet, i)


def _side(sheet: Sheet, side: int, names: list[str], standing: list[bool]) -> None:
    ax, theme = sheet.panels[side], sheet.theme
    across, down = sheet.points(ax)
    widest = min(70, max(width(name, theme.font) for name in names)) + 6
    columns = max(1, min(int(across / widest), len(names)), math.ceil(len(names) / (down / 11)))
    size = 1 / columns, 1 / max(4, math.ceil(len(names) / columns))
    looks = (theme.grid, theme.faint), (theme.plain[side], ink_on(theme.plain[side]))
    tiles = [
        ((i % columns + 0.5) * size[0], (i // columns + 0.5) * size[1], name, *looks[up])
        for i, (name, up) in enumerate(zip(names, standing, strict=True))
    ]
    _tiles(sheet, ax, tiles, size)
    keys.panel_name(sheet, f"{('You', 'Opponent')[side]}: {sum(standing)} left", side)
