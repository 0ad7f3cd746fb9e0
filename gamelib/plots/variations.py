"""Charts of the median game's variations."""

from typing import Any

import numpy as np

from gamelib import _checks as check
from gamelib.median_game.rules import MAX_NUMBERS, NO_WINNER
from gamelib.plots import keys, scales, tables
from gamelib.plots.bars import columns
from gamelib.plots.conditions import conditions
from gamelib.plots.curves import Curve, Frame, curves_of, line_parts
from gamelib.plots.fonts import SMALL, bold
from gamelib.plots.picture import Picture, Words
from gamelib.plots.plot import Plot
from gamelib.plots.sheet import Layer, Sheet
from gamelib.plots.theme import ink_on
from gamelib.plots.words import a_few, leaders, percent, runs

MAX_NAMED = 9


@Plot
def self_play(table: Any) -> Picture:
    """A player's opening, beside how often three of it draw, from `mg.self_play`."""
    table = tables.read(table, [], ["number", "probability", "no_winner"], ["number"])
    numbers, chances = (
        tables.whole_numbers(table, "number", 1),
        table["probability"].to_numpy(float),
    )
    drawn, top = (
        tables.single(table, "no_winner"),
        check.whole("a number", numbers.max(), 1, MAX_NUMBERS),
    )
    likeliest = runs(numbers[chances >= chances.max() - 1e-6])
    words = Words(
        "Three of a kind at one table",
        "what each says in the first round, and how the games end",
        f"The likeliest opening shown is {likeliest}, with {percent(chances.max())}, and "
        f"{percent(drawn)} of games end with no winner.",
        conditions(table),
    )
    limits = {"x": (0.4, top + 0.6), "y": (0, 1.04 * scales.round_up(chances.max(), (0.5, 1)))}
    return Picture(
        table, words, Layer(_opening_axes), [Layer(_opening, numbers, chances, drawn)], limits
    )


def _opening_axes(sheet: Sheet) -> None:
    ax, side = sheet.divide([3, 1], stack=False)
    sheet.minimal(grid="y").set(xlabel="Number", ylabel="Chance of saying it")
    scales.whole_axis(ax.xaxis, 8 if sheet.narrow else 12)
    scales.percent_axis(ax.yaxis)
    side.set(xlim=(0, 1), ylim=(0, 1.04), xticks=[], yticks=[])
    keys.panel_name(sheet, "Opening")
    keys.panel_name(sheet, "No winner", 1)


def _opening(sheet: Sheet, numbers: np.ndarray, chances: np.ndarray, drawn: float) -> None:
    side, theme, middle = sheet.panels[1], sheet.theme, np.array([0.5])
    columns(sheet, numbers, chances, 0.8, theme.plain[0])
    columns(sheet, middle, np.array([1.0]), 1, theme.grid, panel=1)
    columns(sheet, middle, np.array([drawn]), 1, theme.accent, panel=1)
    inside = drawn > 0.85
    side.annotate(
        percent(drawn),
        (0.5, drawn),
        (0, -5 if inside else 5),
        textcoords="offset points",
        size=SMALL + (1 if sheet.narrow else 4),
        weight=bold(theme.font),
        color=ink_on(theme.accent) if inside else theme.ink,
        ha="center",
        va="top" if inside else "bottom",
    )


def _ahead(points: dict[str, tuple[Any, Any]], x: float, verb: str) -> str:
    there = {name: y[xs == x][0] for name, (xs, y) in points.items() if x in xs}
    values = np.array(list(there.values()))
    return f"{leaders(list(there), values, verb)}, with {percent(values.max())}"


@Plot
def levels(table: Any) -> Picture:
    """Each player's chance at each level of the nested game, from `mg.levels`."""
    table = tables.read(table, ["player"], ["level", "probability"], ["player", "level"])
    points = curves_of(table, "level", "probability", "player")
    players = {name: xy for name, xy in points.items() if name != NO_WINNER} or points
    shown = sorted({level for xs, _ in players.values() for level in xs})
    finding = " ".join(f"At level {x:g}, {_ahead(players, x, 'wins most')}." for x in shown[:3])
    curves = [
        Curve(n, *xy, "faint" if n == NO_WINNER else i) for i, (n, xy) in enumerate(points.items())
    ]
    subtitle = "each level is won by the middle number of wins in the level below"
    words = Words("Games within games", subtitle, finding, conditions(table))
    y = scales.padded(0, table["probability"].max(), 0.2)
    return Picture(
        table, words, **line_parts(curves, Frame("Level", "Chance of winning", "whole"), y)
    )


@Plot
def evolution(table: Any) -> Picture:
    """Each player's share of the population, from `mg.evolve`.

    Of many players, those that never reach the top few are drawn faint and go unnamed.
    """
    table = tables.read(table, ["player"], ["generation", "share"], ["player", "generation"])
    points = curves_of(table, "generation", "share", "player")
    last = table["generation"].max()
    peaks = sorted(points, key=lambda name: -points[name][1].max())
    named = [name for name in points if name in peaks[:MAX_NAMED]]
    curves = [Curve("", *xy, "faint") for name, xy in points.items() if name not in named]
    curves += [Curve(name, *points[name], i) for i, name in enumerate(named)]
    alive = sum(xs[-1] == last and y[-1] >= 0.01 for xs, y in points.values())
    finding = (
        f"After {check.counted(int(last), 'generation')}, {_ahead(points, last, 'is commonest')}; "
    )
    finding += f"of {check.counted(len(points), 'player')} shown, "
    finding += f"{alive} still {'holds' if alive == 1 else 'hold'} 1% or more."
    told = conditions(table)
    if "simulated" in set(table.get("method", ())):
        dice = table["player"][tables.flags(table, "dice")].unique().tolist()
        told.append(f"matches with {a_few(dice) if dice else 'dice'} are simulated")
    words = Words(
        "Who survives?", "better paid players multiply, generation by generation", finding, told
    )
    frame = Frame("Generation", "Share of the population", "whole")
    return Picture(table, words, **line_parts(curves, frame, (-0.02, 1.02)))
