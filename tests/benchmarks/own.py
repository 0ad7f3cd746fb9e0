"""Explorers as a blogger would write them, to time beside ours."""

import seaborn as sns

from gamelib import explorers, plots
from gamelib import guess_who as gw


def with_matplotlib(data, ax):
    ax.plot(data["n"], data["probability"], label="mine")
    ax.set(xlabel="Faces", ylabel="Chance of winning", ylim=(0.45, 0.6))
    ax.legend(loc="upper right")


def with_seaborn(data, ax):
    sns.lineplot(data, x="n", y="probability", hue="strategy", ax=ax)
    ax.set(xlabel="Faces", ylabel="Chance of winning", ylim=(0.45, 0.6))


def explorer(plot):
    def chart(fraction=0.2, smallest=2):
        table = gw.compare(range(2, 61), {"mine": gw.fraction_split(fraction)})
        table = table.assign(probability=table["probability"].where(table["n"] >= smallest, 0.5))
        return plots.Chart(plot, table, title="My own chart")

    return explorers.explore(chart, fraction=(0.1, 0.5, 0.01), smallest=(2, 8))
