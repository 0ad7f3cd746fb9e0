"""Players of the median game ranked: by their chance, or by their payoff where a draw pays."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from gamelib import _checks as check
from gamelib.median_game.round_robin import Tournament
from gamelib.plots._drawing import columns, labels, marks, ticks
from gamelib.plots._drawing.columns import checked
from gamelib.plots._drawing.conditions import conditions
from gamelib.plots._drawing.decorator import plot
from gamelib.plots._drawing.headings import describe
from gamelib.plots._drawing.phrases import a_few, percent, short, tied, with_method
from gamelib.plots.theme import current_theme


@plot
def ladder(table: pd.DataFrame, ax: Axes, *, against: str | None = None) -> None:
    """Each player against the same opponents, from `mg.ladder`. `against` renames them."""
    table = checked(table, ["player"], ["probability"], ["player"])
    clause = draw_ranks(ax, table)
    game = conditions(table, [] if against is None else ["opponent"])
    if against is None:
        named = table["opponent"].unique() if "opponent" in table else ["the same two opponents"]
        against = str(named[0]) if len(named) == 1 else "various opponents"
    subtitle = explained(f"against {short(against, 80)}", table)
    finding = f"Against {against}, {clause}"
    describe(ax, "How good can a player be?", subtitle, finding, table, game=game)


@plot
def ranking(
    table: pd.DataFrame | Tournament, ax: Axes, *, against: str = "every pair of the others"
) -> None:
    """A tournament, or its `.ranking`. `against` says whom each player met."""
    table = columns.part(table, "ranking")
    if {"match", "rival"} & set(getattr(table, "columns", ())):
        raise ValueError("data must be a tournament's .ranking, not its .table or its .pairs")
    table = checked(table, ["player"], ["probability"], ["player"])
    finding = f"Of {check.counted(len(table), 'player')} shown, {draw_ranks(ax, table)}"
    describe(
        ax, "The tournament's ranking", explained(f"mean over {against}", table), finding, table
    )


@plot
def pairings(table: pd.DataFrame | Tournament, ax: Axes) -> None:
    """A tournament's `.pairs` as a heat map: how each player does with each rival at the table."""
    pair = ["player", "rival"]
    table = checked(columns.part(table, "pairs"), pair, ["probability"], pair)
    codes, names = pd.factorize(pd.concat([table["player"], table["rival"]]))
    paid, values = measure(table)
    grid = np.full((len(names), len(names)), np.nan)
    grid[codes[: len(table)], codes[len(table) :]] = values
    space = labels.room(ax)
    places = range(1, len(names) + 1)
    if space.narrow or len(names) > 12 or space.height < 190:
        labels.name_rows(ax, list(names), [f"[{i}]" for i in places])
        ticks.whole(ax.xaxis, 10 if space.narrow else 20)
        ax.set_xlabel("Rival, by its [number]")
    else:
        labels.name_rows(ax, list(names))
        labels.name_columns(ax, places, labels.shortened(list(names), 90), tilt=True)
        ax.tick_params(labelcolor=current_theme().ink)
    mesh = marks.tiles(ax, grid, *ticks.from_zero(values.min(), values.max()))
    bar = labels.colour_bar(ax, mesh, below=space.narrow)
    if paid:
        unit = "mean payoff (in hundredths)"
        most = f"a mean payoff of {values.max():.3f}"
    else:
        unit = "chance (%)"
        most = percent(values.max())
        ticks.chances(bar.long_axis, 5)
    subtitle = f"the row's {unit} with the column's player at the table"
    subtitle = with_method(subtitle, "partly simulated" if simulated(table).any() else "")
    top = table.iloc[values.argmax()]
    finding = f"No pairing does better than {top.player} at a table with {top.rival}, with {most}."
    describe(ax, "Who profits from whom", subtitle, finding, table, key=marks.TILE_KEY)


def measure(table: pd.DataFrame) -> tuple[bool, np.ndarray]:
    """Whether a draw pays, and then the payoffs. Otherwise the chances."""
    chances = table["probability"].to_numpy(float)
    paid = "payoff" in table and bool(columns.optional(table, "draw", np.zeros(len(table))).any())
    return paid, columns.optional(table, "payoff", chances) if paid else chances


def simulated(table: pd.DataFrame) -> np.ndarray:
    return np.array([str(way) == "simulated" for way in table.get("method", [""] * len(table))])


def explained(subtitle: str, table: pd.DataFrame) -> str:
    key = "sim.: simulated, with its 95% interval"
    return with_method(subtitle, key if simulated(table).any() else "")


def draw_ranks(ax: Axes, table: pd.DataFrame) -> str:
    """The bars. Returns a clause on the best and the worst."""
    theme = current_theme()
    names = table["player"].tolist()
    paid, values = measure(table)
    ends = ("payoff_low", "payoff_high") if paid else ("low", "high")
    low, high = (columns.optional(table, end, values) for end in ends)
    figures = [f"{value:.3f}" if paid else percent(value) for value in values]
    texts = [
        figure + (f", wins {chance:.0%}" if paid else "") + (" sim." if sampled else "")
        for figure, chance, sampled in zip(
            figures, table["probability"], simulated(table), strict=True
        )
    ]
    best = tied(names, values, values.max())
    worst = tied(names, values, values.min())
    colours = [theme.accent if name in best and best != worst else theme.plain[0] for name in names]
    marks.bars(ax, names, values, texts, colours, (low, high))
    most, least = figures[values.argmax()], figures[values.argmin()]
    if paid:
        ax.set_xlabel("Mean payoff")
        ticks.plain(ax.xaxis, 3 if labels.room(ax).narrow else 6)
        most = f"a mean payoff of {most}"
    if best == worst:
        return f"{best[0] if len(best) == 1 else 'each'} has {most}."
    verb = "does" if len(best) == 1 else "do"
    return f"{a_few(best)} {verb} best with {most}, and {a_few(worst)} worst with {least}."
