"""The median game's variations: nested games, and evolution."""

import pandas as pd
from matplotlib.axes import Axes

from gamelib.plots.helpers import checked, current_theme, describe, leaders, legend, percent


def levels(data: pd.DataFrame, ax: Axes) -> None:
    """Each player's chance at each level of the nested game, from `mg.levels`."""
    data = checked(data, ["player"], ["level", "probability"], ["player", "level"])
    theme = current_theme()
    players = data.groupby("player", sort=False)
    key = {}
    for colour, (name, rows) in zip(theme.palette(len(players)), players, strict=True):
        curve = rows.set_index("level")["probability"].sort_index()
        (key[name],) = ax.plot(curve, "o-", color=colour, markersize=4, linewidth=1.7)
        if name == "NO WINNER":
            key[name].set(color=theme.faint, linewidth=1, zorder=1.9)
    ax.update_datalim([(data["level"][0], 0), (data["level"][0], 1)])
    ax.set(xlabel="Level", ylabel="Chance of winning")
    ax.locator_params("x", integer=True, min_n_ticks=1)
    ax.yaxis.set_major_formatter("{x:.0%}")
    legend(ax, key)
    chances = data[data["player"] != "NO WINNER"].set_index("player").groupby("level")
    findings = [
        f"At level {level}, {leaders(own, 'wins most', 'are level')}, with {percent(own.max())}."
        for level, own in chances["probability"]
    ]
    subtitle = "each level is won by the middle number of wins in the level below"
    describe(ax, "Games within games", subtitle, " ".join(findings[:3]), data)


def evolution(data: pd.DataFrame, ax: Axes) -> None:
    """Each player's share of the population, from `mg.evolve`.

    Of many players, those that never reach the top nine are drawn faint and go unnamed.
    """
    data = checked(data, ["player"], ["generation", "share"], ["player", "generation"])
    theme = current_theme()
    players = data.set_index("generation").groupby("player", sort=False)["share"]
    named = players.max().nlargest(9)
    key: dict = {}
    for name, shares in players:
        style = "o-" if len(shares) <= 12 else "-"
        (line,) = ax.plot(shares.sort_index(), style, color=theme.faint, lw=1, ms=4, zorder=1.9)
        if name in named:
            lap, i = divmod(len(key), 5)
            line.set(color=theme.palette(5)[i], ls=["-", "--"][lap], linewidth=1.7, zorder=2)
            key[name] = line
    ax.set(ylim=(-0.02, 1.02), xlabel="Generation", ylabel="Share of the population", xmargin=0.03)
    ax.locator_params("x", integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])
    ax.yaxis.set_major_formatter("{x:.0%}")
    legend(ax, key)
    last = data["generation"].max()
    ends = data[data["generation"] == last].set_index("player")["share"]
    finding = (
        f"In generation {last:,}, {leaders(ends, 'is commonest', 'are level')}, with "
        f"{percent(ends.max())}. Players with 1% or more: {(ends >= 0.01).sum()} of {len(players)}."
    )
    remark = ""
    if "dice" in data:
        remark = f"matches with {leaders(data.groupby('player')['dice'].max() * 1)} are simulated"
    subtitle = "better paid players multiply, generation by generation"
    describe(
        ax, "Who survives?", subtitle, f"{finding} {remark[:1].upper()}{remark[1:]}", data, remark
    )
