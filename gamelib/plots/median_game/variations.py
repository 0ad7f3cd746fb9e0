"""The median game's variations: nested games, and evolution."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from gamelib import _checks as check
from gamelib.median_game.rules import NO_WINNER
from gamelib.plots._drawing import columns, labels, marks, ticks
from gamelib.plots._drawing.columns import checked
from gamelib.plots._drawing.conditions import conditions
from gamelib.plots._drawing.decorator import plot
from gamelib.plots._drawing.headings import describe
from gamelib.plots._drawing.phrases import a_few, leaders, percent
from gamelib.plots.theme import current_theme

MAX_NAMED = 9


@plot
def levels(table: pd.DataFrame, ax: Axes) -> None:
    """Each player's chance at each level of the nested game, from `mg.levels`."""
    table = checked(table, ["player"], ["level", "probability"], ["player", "level"])
    curves = marks.points_by(table, "level", "probability", "player")
    players = {name: points for name, points in curves.items() if name != NO_WINNER}
    draw_players(ax, curves, list(players))
    labels.legend(ax, ax.lines, list(curves))
    ax.set_ylim(ticks.padded(0, table["probability"].max(), 0.2))
    ax.set(xlabel="Level", ylabel="Chance of winning")
    players = players or curves
    shown = sorted({level for xs, _ in players.values() for level in xs})
    finding = " ".join(f"At level {x:g}, {ahead(players, x, 'wins most')}." for x in shown[:3])
    subtitle = "each level is won by the middle number of wins in the level below"
    describe(ax, "Games within games", subtitle, finding, table)


@plot
def evolution(table: pd.DataFrame, ax: Axes) -> None:
    """Each player's share of the population, from `mg.evolve`.

    Of many players, those that never reach the top few are drawn faint and go unnamed.
    """
    table = checked(table, ["player"], ["generation", "share"], ["player", "generation"])
    curves = marks.points_by(table, "generation", "share", "player")
    top = sorted(curves, key=lambda name: -curves[name][1].max())[:MAX_NAMED]
    named = [name for name in curves if name in top]
    lines = draw_players(ax, curves, named)
    labels.legend(ax, [lines[name] for name in named], named)
    ax.set(ylim=(-0.02, 1.02), xlabel="Generation", ylabel="Share of the population")
    last = table["generation"].max()
    alive = sum(xs[-1] == last and shares[-1] >= 0.01 for xs, shares in curves.values())
    finding = (
        f"After {check.counted(int(last), 'generation')}, {ahead(curves, last, 'is commonest')}; "
        f"of {check.counted(len(curves), 'player')} shown, "
        f"{alive} still {'holds' if alive == 1 else 'hold'} 1% or more."
    )
    game = conditions(table)
    if "simulated" in set(table.get("method", ())):
        dice = table["player"][columns.flags(table, "dice")].unique().tolist()
        game.append(f"matches with {a_few(dice) if dice else 'dice'} are simulated")
    subtitle = "better paid players multiply, generation by generation"
    describe(ax, "Who survives?", subtitle, finding, table, game=game)


def draw_players(ax: Axes, curves: dict[str, marks.Points], named: list[str]) -> dict[str, Line2D]:
    """A colour for each named player, and faint lines for the rest."""
    theme = current_theme()
    styles = dict(zip(named, marks.line_styles(len(named), theme.palette(5)), strict=True))
    faint: dict[str, object] = {"color": theme.faint, "linewidth": 1, "zorder": 1.9}
    ax.margins(x=0.03)
    ticks.whole(ax.xaxis, 4 if labels.room(ax).narrow else 8)
    ticks.chances(ax.yaxis)
    return {name: marks.line(ax, curves[name], styles.get(name, faint)) for name in curves}


def ahead(curves: dict[str, marks.Points], x: float, verb: str) -> str:
    there = {name: ys[xs == x][0] for name, (xs, ys) in curves.items() if x in xs}
    values = np.array(list(there.values()))
    return f"{leaders(list(there), values, verb)}, with {percent(values.max())}"
