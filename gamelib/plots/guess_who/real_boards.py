"""A real board: its openings, and a lone search."""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from gamelib import _checks as check
from gamelib.guess_who.boards.searching import Search
from gamelib.plots._drawing import columns, labels, marks
from gamelib.plots._drawing.columns import checked
from gamelib.plots._drawing.conditions import conditions
from gamelib.plots._drawing.decorator import plot
from gamelib.plots._drawing.fonts import SMALL
from gamelib.plots._drawing.headings import describe
from gamelib.plots._drawing.phrases import a_few, percent, tied
from gamelib.plots.theme import current_theme


@plot
def openings(table: pd.DataFrame, ax: Axes) -> None:
    """Each question's chance of winning, from `gw.solve(board).openings()`."""
    table = checked(table, ["question"], ["yes", "no", "probability", "best"], ["question"])
    names = table["question"].tolist()
    chances = table["probability"].to_numpy(float)
    texts = [f"{percent(row.probability)} {row.yes:g}/{row.no:g}" for row in table.itertuples()]
    theme = current_theme()
    colours = [theme.accent if best else theme.plain[0] for best in columns.flags(table, "best")]
    marks.bars(ax, names, chances, texts, colours)
    best, worst = (
        f"{percent(end)} ({a_few(tied(names, chances, end))})"
        for end in (chances.max(), chances.min())
    )
    finding = f"Of {check.counted(len(names), 'question')}, the highest chance is {best} "
    finding += f"and the lowest {worst}."
    subtitle = "my chance with best play afterwards, and the faces that say yes/no"
    describe(ax, "What should I ask?", subtitle, finding, table, game=conditions(table, ["traits"]))


@plot
def hiding_places(table: pd.DataFrame | Search, ax: Axes) -> None:
    """The faces by how many questions they take to find, from `gw.search(board)`."""
    table = checked(columns.part(table, "faces"), ["name"], ["questions"], ["name"])
    names = table["name"].tolist()
    counts = columns.whole_numbers(table, "questions")
    twins = columns.flags(table, "twins")
    starred = table["name"].mask(twins, table["name"] + "*")
    stacks = {count: sorted(stack) for count, stack in starred.groupby(counts)}
    theme = current_theme()
    space = labels.room(ax)
    tallest = max(map(len, stacks.values()))
    fitting = int(space.width / len(stacks) / (max(map(labels.width, starred)) + 8))
    abreast = max(1, min(math.ceil(tallest * 20 / space.height), fitting))
    size = 0.92 / abreast, 1 / max(8, math.ceil(tallest / abreast))
    ax.set(xlim=(-0.5, len(stacks) - 0.5), ylim=(0, 1), yticks=[], xlabel="Questions")
    ax.set_xticks(range(len(stacks)), map(str, stacks))
    tiles = []
    for place, (count, stack) in enumerate(stacks.items()):
        colour = theme.accent if count == counts.max() else theme.plain[0]
        for i, name in enumerate(stack):
            row, column = divmod(i, abreast)
            x = place + (column - (abreast - 1) / 2) * size[0]
            tiles.append(marks.Tile(x, (row + 0.5) * size[1], name, colour))
    marks.name_tiles(ax, tiles, size)
    hardest, easiest = (a_few(sorted(tied(names, counts, c))) for c in (counts.max(), counts.min()))
    finding = f"It takes {check.counted(counts.max(), 'question')} to find {hardest}, "
    finding += f"and {counts.min()} to find {easiest}."
    subtitle = "questions to find each face, in a search that is shortest on average"
    key = "* still needs a guess" if twins.any() else ""
    describe(ax, "Which face should I pick?", subtitle, finding, table, key=key)


@plot
def decision_tree(table: pd.DataFrame | Search, ax: Axes) -> None:
    """The questions that find a face soonest on average, from `gw.search(board)`.

    A yes leads up and a no leads down. Past 20 faces or so, it needs a taller size than "blog".
    """
    table = checked(columns.part(table, "tree"), ["path", "label"], ["faces", "leaf"], ["path"])
    nodes = table.sort_values("path").set_index("path")["label"]
    ends = table[columns.flags(table, "leaf")]
    leaves = sorted(ends["path"], reverse=True)
    forks = set(nodes.index) - set(leaves)
    if set(nodes.index) != {"/", *(path + answer for path in forks for answer in "yn")}:
        raise ValueError("data must hold a whole tree, with both answers to every question")
    check.whole("the number of leaves in a drawn tree", len(leaves), 1, 120)
    names = dict(zip(nodes.index, labels.shortened(nodes.tolist(), 110), strict=True))

    def row(path: str) -> float:
        """Leaves take a row each, and a question lies between its two sides."""
        return leaves.index(path) if path in leaves else (row(path + "y") + row(path + "n")) / 2

    def reach(path: str) -> float:
        """From the left edge to this node's end, in points at the font size SMALL."""
        return labels.width(names[path]) + 11 + reach(path[:-1]) if path else 0

    theme = current_theme()
    space = labels.room(ax)
    widest = max(map(reach, leaves))
    stretch = (space.width + 50) / widest  # with no tick labels, the Axes grows
    size = min(SMALL, SMALL * stretch, (space.height + 30) / len(leaves) / 1.05)
    strokes = []
    for path, name in names.items():
        start = reach(path[:-1])
        end = reach(path)
        y = row(path)
        colour = theme.accent if path in leaves else theme.ink
        ax.text(
            start + 5.5, y, name, size=size, color=colour, va="center_baseline", in_layout=False
        )
        if path != "/":
            strokes.append([(start, y), (start + 3, y)])
        if path in forks:
            strokes.append([(start + 8 + labels.width(name, size) / stretch, y), (end, y)])
            strokes.append([(end, row(path + "y")), (end, row(path + "n"))])
    ax.add_collection(LineCollection(strokes, colors=theme.plain[0], lw=1.2, capstyle="projecting"))
    ax.set(xlim=(0, widest), ylim=(len(leaves) - 0.5, -0.5), xticks=[], yticks=[])
    mean = np.average(ends["path"].str.len() - 1, weights=ends["faces"])
    finding = f"Starting with {nodes['/']}, a face is found in {mean:.2f} questions on average, "
    finding += f"and in {max(map(len, leaves)) - 1} at most."
    subtitle = f"{mean:.2f} questions on average; yes leads up, and no down"
    describe(ax, "The shortest search", subtitle, finding, table)
