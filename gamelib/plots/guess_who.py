"""Charts of chosen strategies at Guess Who: by board size, over many games, and by length."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.patches import Patch

from gamelib import _checks as check
from gamelib.guess_who.game import SEATS
from gamelib.plots import keys, scales, tables
from gamelib.plots.bars import columns
from gamelib.plots.conditions import conditions
from gamelib.plots.curves import Frame, curves_of, line_axes, line_parts, named_curves
from gamelib.plots.picture import Picture, Words
from gamelib.plots.plot import Plot
from gamelib.plots.sheet import Layer, Sheet
from gamelib.plots.sweeps import CHANCE, split_curves, sweeps_side_by_side
from gamelib.plots.words import leaders, percent, with_method

__all__ = ["convergence", "game_length", "size_curves", "split_curves", "sweeps_side_by_side"]


def size_picture(comparison: Any, highlight: str | None, log: bool, limits: Any) -> Picture:
    table = tables.read(comparison, ["strategy"], ["n", "probability"], ["strategy", "n"])
    points = curves_of(table, "n", "probability", "strategy")
    if highlight is not None:
        check.choice("highlight", highlight, points)
    low, high = (f"{n:,.0f}" for n in table["n"].agg(["min", "max"]))
    ranges = {name: f"{y.min():.2%} to {y.max():.2%}" for name, (_, y) in points.items()}
    finding = f"For N from {low} to {high}, "
    if len(points) <= 2:
        wins = (f"{figures} with {name}" for name, figures in ranges.items())
        finding += f"the first player wins {check.listed(wins)}."
    else:
        means = np.array([y.mean() for _, y in points.values()])
        finding += f"on average {leaders(list(points), means, 'wins most')} of {len(points)} "
        finding += f"strategies, with {ranges[list(points)[means.argmax()]]}."
    frame = Frame("Characters, N" + " (log scale)" * log, CHANCE, "log2" if log else "whole")
    words = Words(
        "Guess Who: does board size matter?", "chance of winning", finding, conditions(table)
    )
    parts = line_parts(
        named_curves(points, highlight), frame, limits(table["probability"].to_numpy())
    )
    return Picture(table, words, **parts)


@Plot
def size_curves(comparison: Any, *, highlight: str | None = None, log: bool = False) -> Picture:
    """The first player's chance against N, a line for each strategy, from `gw.compare`.

    `highlight` names a strategy to draw on top, and `log` gives N a log axis.
    """
    return size_picture(comparison, highlight, log, scales.chance_range)


@Plot
def convergence(table: Any) -> Picture:
    """A simulation's running estimate closing in on the exact chance, from `gw.convergence`."""
    needed = ["games", "probability", "low", "high"]
    table = tables.read(table, [], [*needed, "exact"], ["games"], "plot one simulation at a time")
    exact = tables.single(table, "exact")
    games, share, low, high = table.sort_values("games")[needed].to_numpy(float).T
    words = Words(
        "Simulation closes in on the exact answer",
        "the first player's share of wins so far",
        f"After {check.counted(int(games[-1]), 'game')} the first player has won {share[-1]:.2%}; "
        f"the exact chance is {exact:.2%}.",
        conditions(table),
    )
    labels = [
        keys.Label("simulated"),
        keys.Label("95% interval"),
        keys.Label("exact", f": {exact:.2%}"),
    ]
    frame = Frame("Games played (log scale)", "Share of wins", "log")
    return Picture(
        table,
        words,
        Layer(line_axes, frame, keys.stand_ins(labels)),
        [Layer(_estimate, games, share, low, high, exact, labels)],
        {"x": (games[0] / 1.3, games[-1] * 1.3), "y": scales.round_range([*low, *high, exact])},
        frame,
    )


def _estimate(
    sheet: Sheet, games: Any, share: Any, low: Any, high: Any, exact: float, labels: Any
) -> None:
    ax, (main, second, *_) = sheet.ax, sheet.theme.plain
    band = ax.fill_between(games, low, high, color=main, alpha=0.2, linewidth=0)
    (line,) = ax.plot(games, share, color=main, linewidth=1.7)
    truth = ax.axhline(exact, color=second, linewidth=1.2, linestyle="--")
    keys.top_legend(sheet, [line, band, truth], labels)


@Plot
def game_length(table: Any) -> Picture:
    """How many turns games take and who wins them, from `gw.evaluate` or `gw.simulate`."""
    table = table if isinstance(table, pd.DataFrame) else getattr(table, "turns", table)
    table = tables.read(table, ["winner"], ["turns", "probability"], ["turns", "winner"])
    turns, chances = tables.whole_numbers(table, "turns"), table["probability"].to_numpy(float)
    seats = np.array([SEATS.index(check.choice("a winner", w, SEATS)) for w in table["winner"]])
    heights = np.zeros((2, check.whole("turns", turns.max(), 0, 20_000) + 1))
    heights[seats, turns] = chances
    total, wins = heights.sum(axis=0), heights.sum(axis=1)
    finding = f"The commonest length shown is {check.counted(int(total.argmax()), 'turn')}, "
    finding += f"in {percent(total.max())} of games."
    labels = [keys.Label(f"{seat} wins") for seat in SEATS]
    marks = [Layer(_lengths, heights)]
    if tables.is_whole(chances):
        mean = float(turns @ chances)
        finding = f"A game lasts {mean:.2f} turns on average, and from {turns.min()} to "
        finding += f"{turns.max()} in all; the first player wins {percent(wins[0])}."
        labels = [
            keys.Label(f"{seat} wins", f" {percent(p)}")
            for seat, p in zip(SEATS, wins, strict=True)
        ]
        labels.append(keys.Label("mean", f" {mean:.2f}"))
        marks.append(Layer(_mean, mean))
    method = (
        check.counted(int(tables.single(table, "games")), "simulated game")
        if "games" in table
        else ""
    )
    faces = [check.counted(int(tables.single(table, "n")), "face")] if "n" in table else []
    words = Words(
        "How long does a game last?",
        with_method("a turn is one question or one guess", method),
        finding,
        faces + conditions(table),
    )
    frame = Frame("Turns", "Share of games", "whole")
    last = max(12, 4 * -(-turns.max() // 4))
    return Picture(
        table,
        words,
        Layer(line_axes, frame, keys.stand_ins(labels)),
        [*marks, Layer(_length_key, labels)],
        {
            "x": (0.4 if turns.min() else -0.6, last + 0.6),
            "y": (0, 1.04 * scales.round_up(total.max())),
        },
        frame,
    )


def _lengths(sheet: Sheet, heights: np.ndarray) -> None:
    for seat, colour in enumerate(sheet.theme.plain[:2]):
        turns = np.flatnonzero(heights[seat])
        bottom = heights[0, turns] * seat
        columns(sheet, turns, heights[seat, turns], 0.8, colour, bottom)


def _mean(sheet: Sheet, mean: float) -> None:
    sheet.ax.axvline(mean, color=sheet.theme.accent, linewidth=1.5, linestyle="--")


def _length_key(sheet: Sheet, labels: list[keys.Label]) -> None:
    handles: list[Any] = [Patch(color=colour) for colour in sheet.theme.plain[:2]]
    handles.append(keys.key(color=sheet.theme.accent, linestyle="--"))
    keys.top_legend(sheet, handles[: len(labels)], labels)
