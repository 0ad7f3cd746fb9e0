"""Chosen strategies at Guess Who: by board size, over many games, and by length."""

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from gamelib import _checks as check
from gamelib.guess_who.exact import Evaluation
from gamelib.guess_who.game import SEATS
from gamelib.guess_who.simulation import Estimate
from gamelib.plots._drawing import columns, labels, marks, ticks
from gamelib.plots._drawing.columns import checked
from gamelib.plots._drawing.conditions import conditions
from gamelib.plots._drawing.decorator import plot
from gamelib.plots._drawing.fonts import SMALL
from gamelib.plots._drawing.headings import describe
from gamelib.plots._drawing.phrases import leaders, percent
from gamelib.plots.theme import current_theme


@plot
def size_curves(
    comparison: pd.DataFrame, ax: Axes, *, highlight: str | None = None, log: bool = False
) -> None:
    """The first player's chance against N, a line for each strategy, from `gw.compare`.

    `highlight` names a strategy to draw on top, and `log` gives N a log axis.
    """
    table = checked(comparison, ["strategy"], ["n", "probability"], ["strategy", "n"])
    finding = draw_strategies(ax, table, highlight, log)
    ax.set_ylim(ticks.chance_range(table["probability"]))
    describe(ax, "Guess Who: does board size matter?", "chance of winning", finding, table)


@plot
def optimal_curve(
    comparison: pd.DataFrame, ax: Axes, *, highlight: str | None = None, log: bool = True
) -> None:
    """`size_curves` on a log axis, with guides at optimal play's bounds of 5/9 and 9/16.

    The bounds hold for the Riddler's rules when both play alike, and are left out elsewhere.
    """
    table = checked(comparison, ["strategy"], ["n", "probability"], ["strategy", "n"])
    finding = draw_strategies(ax, table, highlight, log)
    ax.set_ylim(ticks.chance_range(table["probability"], low=0.55, high=0.57, step=0.01))
    title = "Guess Who: does board size matter?"
    subtitle = "chance of winning"
    if not conditions(table):
        faint = current_theme().faint
        ax.axhspan(5 / 9, 9 / 16, facecolor=(faint, 0.22), edgecolor=faint)
        for label, chance, side in ("9/16", 9 / 16, "bottom"), ("5/9", 5 / 9, "top"):
            ax.text(1.01, chance, label, transform=ax.get_yaxis_transform(), size=SMALL, va=side)
        subtitle = "the first player's chance when both play alike"
        if table["strategy"].str.contains("optimal|perfect", case=False).any():
            title = "Perfect play never settles down"
    describe(ax, title, subtitle, finding, table)


def draw_strategies(ax: Axes, table: pd.DataFrame, highlight: str | None, log: bool) -> str:
    """A line for each strategy. Returns a sentence on them."""
    theme = current_theme()
    narrow = labels.room(ax).narrow
    curves = marks.points_by(table, "n", "probability", "strategy")
    if highlight is not None:
        check.choice("highlight", highlight, curves)
    others = [name for name in curves if name != highlight]
    colours = theme.palette(5) if highlight is None else theme.plain
    styles = dict(zip(others, marks.line_styles(len(others), colours), strict=True))
    lines = [marks.line(ax, curves[k], styles.get(k, {}), k == highlight) for k in curves]
    labels.legend(ax, lines, list(curves))
    ax.set(xlabel="Characters, N", ylabel="First player's chance", xmargin=0.03)
    ticks.chances(ax.yaxis)
    ticks.whole(ax.xaxis, 4 if narrow else 8)
    if log:
        ticks.log(ax, table["n"], base=2, most=4 if narrow else 12)
        ax.set_xlabel("Characters, N (log scale)")

    ranges = {name: f"{y.min():.2%} to {y.max():.2%}" for name, (_, y) in curves.items()}
    sizes = f"For N from {table['n'].min():,.0f} to {table['n'].max():,.0f}"
    if len(curves) <= 2:
        wins = check.listed(f"{figures} with {name}" for name, figures in ranges.items())
        return f"{sizes}, the first player wins {wins}."
    names = list(curves)
    means = np.array([y.mean() for _, y in curves.values()])
    return (
        f"{sizes}, on average {leaders(names, means, 'wins most')} of {len(names)} strategies, "
        f"with {ranges[names[means.argmax()]]}."
    )


@plot
def convergence(table: pd.DataFrame, ax: Axes) -> None:
    """A simulation's running estimate closing in on the exact chance, from `gw.convergence`."""
    needed = ["games", "probability", "low", "high"]
    table = checked(table, [], [*needed, "exact"], ["games"], "plot one simulation at a time")
    exact = columns.single(table, "exact")
    games, share, low, high = table.sort_values("games")[needed].to_numpy(float).T
    main, second, *_ = current_theme().plain
    band = ax.fill_between(games, low, high, color=main, alpha=0.2, linewidth=0)
    (estimate,) = ax.plot(games, share, color=main, linewidth=1.7)
    truth = ax.axhline(exact, color=second, linewidth=1.2, linestyle="--")
    labels.legend(ax, [estimate, band, truth], ["simulated", "95% interval", f"exact: {exact:.2%}"])
    ax.set(xlabel="Games played (log scale)", ylabel="Share of wins")
    ax.set_ylim(ticks.round_range(np.array([*low, *high, exact])))
    ticks.log(ax, games, most=4 if labels.room(ax).narrow else 12)
    ticks.chances(ax.yaxis)
    finding = (
        f"After {check.counted(int(games[-1]), 'game')} the first player has won {share[-1]:.2%}; "
        f"the exact chance is {exact:.2%}."
    )
    title = "Simulation closes in on the exact answer"
    describe(ax, title, "the first player's share of wins so far", finding, table)


@plot
def game_length(table: pd.DataFrame | Evaluation | Estimate, ax: Axes) -> None:
    """How many turns games take and who wins them, from `gw.evaluate` or `gw.simulate`."""
    table = columns.part(table, "turns")
    table = checked(table, ["winner"], ["turns", "probability"], ["turns", "winner"])
    turns = columns.whole_numbers(table, "turns")
    chances = table["probability"].to_numpy(float)
    seats = [SEATS.index(check.choice("a winner", seat, SEATS)) for seat in table["winner"]]
    heights = np.zeros((2, check.whole("turns", turns.max(), 0, 20_000) + 1))
    heights[seats, turns] = chances
    theme = current_theme()
    total = heights.sum(axis=0)
    for own, below, colour in zip(heights, [0 * total, heights[0]], theme.plain, strict=False):
        at = np.flatnonzero(own)
        ax.bar(at, own[at], bottom=below[at], color=colour, linewidth=0)
    handles: list[Artist] = [Patch(color=colour) for colour in theme.plain[:2]]
    names = [f"{seat} wins" for seat in SEATS]
    commonest = check.counted(int(total.argmax()), "turn")
    finding = f"The commonest length shown is {commonest}, in {percent(total.max())} of games."
    if columns.is_whole(chances):
        mean = turns @ chances
        wins = [percent(own.sum()) for own in heights]
        handles.append(ax.axvline(mean, color=theme.accent, linewidth=1.5, linestyle="--"))
        names = [f"first wins {wins[0]}", f"second wins {wins[1]}", f"mean {mean:.2f}"]
        finding = (
            f"A game lasts {mean:.2f} turns on average, and from {turns.min()} to {turns.max()} "
            f"in all; the first player wins {wins[0]}."
        )
    labels.legend(ax, handles, names)
    ax.set_xlim(0.4 if turns.min() else -0.6, max(12, 4 * np.ceil(turns.max() / 4)) + 0.6)
    ax.set(ylim=(0, 1.04 * ticks.round_up(total.max())), xlabel="Turns", ylabel="Share of games")
    ticks.whole(ax.xaxis, 4 if labels.room(ax).narrow else 8)
    ticks.chances(ax.yaxis)
    subtitle = "a turn is one question or one guess"
    game = conditions(table)
    if "games" in table:
        subtitle += f" ({check.counted(int(columns.single(table, 'games')), 'simulated game')})"
    if "n" in table:
        game.insert(0, check.counted(int(columns.single(table, "n")), "face"))
    describe(ax, "How long does a game last?", subtitle, finding, table, game=game)
