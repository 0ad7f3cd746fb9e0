"""A real board: its openings, and a lone search."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from gamelib.plots.helpers import bars, checked, current_theme, describe, leaders, percent


def openings(data: pd.DataFrame, ax: Axes) -> None:
    """What each question is worth on a real board, best first.

    Parameters
    ----------
    data : DataFrame
        From `gw.solve(board).openings()`.
    """
    data = checked(data, ["question"], ["yes", "no", "probability", "best"], ["question"])
    theme = current_theme()
    chances = data.set_index("question")["probability"]
    colours = np.where(data["best"], theme.accent, theme.plain[0])
    names = [f"{row.question} ({row.yes:g})" for row in data.itertuples()]
    bars(ax, names, chances, chances.map(percent), "none")  # for its labels: a dot marks each end
    size = ax.get_yticklabels()[0].get_fontsize()
    ax.scatter(chances, range(len(data)), 0.5 * float(size) ** 2, colours, zorder=4)
    spread = np.ptp(chances) + 0.01
    ax.set_xlim(chances.min() - 0.08 * spread, chances.max() + 0.45 * spread)
    ax.locator_params("x", nbins=4)
    ax.grid(True, axis="y")
    finding = (
        f"The highest chance is {percent(chances.max())} ({leaders(chances)}) "
        f"and the lowest {percent(chances.min())} ({leaders(-chances)})."
    )
    subtitle = "my chance after each question, with best play afterwards"
    key = "in brackets: how many faces say yes"
    describe(ax, "What should I ask?", subtitle, finding, data, key, omit=["traits"])


def hiding_places(data: pd.DataFrame, ax: Axes) -> None:
    """The faces of a board, piled up by how many questions they take to find.

    Parameters
    ----------
    data : Search or DataFrame
        From `gw.search(board)`, or its `.faces`.
    """
    data = checked(data, ["name"], ["questions"], ["name"], part="faces")
    theme = current_theme()
    twins = data.get("twins", 0 * data["questions"]) > 0
    needed = data["questions"].mask(twins, np.inf)  # no number of questions finds a twin
    counts = data[~twins].set_index("name")["questions"].sort_index()
    stacks = data["name"].sort_values().groupby(needed)
    width, height = np.divide(ax.bbox.size, [len(stacks), 1]) * 72 / ax.figure.dpi  # in points
    tallest = stacks.size().max()
    letters = data["name"].str.len().max() + 2
    abreast = int(max(1, min(np.ceil(tallest * 20 / height), width / letters / 4.5)))
    down = max(8, np.ceil(tallest / abreast))
    size = min(9, 1.7 * width / abreast / letters, 0.85 * height / down)
    for place, (count, names) in enumerate(stacks):
        colour = theme.accent if count == needed.max() else theme.plain[0]
        y, column = np.divmod(range(len(names)), abreast)
        x = place + (column - (abreast - 1) / 2) * 0.92 / abreast
        ax.bar(x, 0.9, 0.85 / abreast, y - 0.45, color=(colour, 0.3), edgecolor=colour, lw=1.1)
        for i, name in enumerate(names):
            ax.text(x[i], y[i], name, size=size, ha="center", va="center_baseline")
    ax.set_xticks(range(len(stacks)), [f"{n:g}".replace("inf", "never") for n in stacks.groups])
    ax.set(xlim=(-0.5, len(stacks) - 0.5), ylim=(-0.5, down - 0.5), yticks=[], xlabel="Questions")
    ax.grid(False)
    finding = ""
    if len(counts):
        finding = f"Questions needed: {counts.max()} to find {leaders(counts)}, "
        finding += f"and {counts.min()} to find {leaders(-counts)}. "
    if twins.any():
        finding += f"Only a guess finds {leaders(twins.set_axis(data['name']) * 1)}."
    subtitle = "questions to find each face, in a search that is shortest on average"
    key = "never: it has a twin, and can only be guessed" if twins.any() else ""
    describe(ax, "Which face should I pick?", subtitle, finding.strip(), data, key)
