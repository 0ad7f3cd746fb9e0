"""Charts of the median game solved."""

from typing import Any

import numpy as np
import pandas as pd

from gamelib import _checks as check
from gamelib.plots import keys, scales, tables
from gamelib.plots.bars import TILE_KEY, bar_rows, tiles
from gamelib.plots.conditions import conditions
from gamelib.plots.curves import Frame, line_axes
from gamelib.plots.fonts import SMALL, width
from gamelib.plots.picture import Picture, Words
from gamelib.plots.plot import Plot
from gamelib.plots.sheet import Layer, Sheet
from gamelib.plots.words import a_few, percent, short, shortened, tied

_SIMULATED = " (sim.: simulated, with its 95% interval)"


def by_payoff(table: pd.DataFrame) -> bool:
    """Whether a draw pays, so that payoffs and chances differ."""
    if "payoff" not in table:
        return False
    return bool((tables.optional(table, "draw", np.zeros(len(table))) != 0).any())


def _simulated(table: pd.DataFrame) -> np.ndarray:
    return np.array([str(way) == "simulated" for way in table.get("method", [""] * len(table))])


def _ranked(table: pd.DataFrame) -> tuple[dict[str, Any], str]:
    """The bars, and a clause on the best and the worst."""
    names, chances = table["player"].tolist(), table["probability"].to_numpy(float)
    paid = by_payoff(table)
    values = tables.optional(table, "payoff", chances) if paid else chances
    low, high = (tables.optional(table, "payoff_" * paid + end, values) for end in ("low", "high"))
    figure = (lambda value: f"{value:.3f}") if paid else percent
    texts = [
        figure(value) + f", wins {chance:.0%}" * paid + " sim." * bool(simulated)
        for value, chance, simulated in zip(values, chances, _simulated(table), strict=True)
    ]
    best, worst = tied(names, values, values.max()), tied(names, values, values.min())
    roles = ["accent" if name in best and best != worst else "plain" for name in names]
    measure = "a mean payoff of " * paid
    clause = (
        f"{a_few(best)} {'does' if len(best) == 1 else 'do'} best "
        f"with {measure}{figure(values.max())}, and {a_few(worst)} worst "
        f"with {figure(values.min())}."
    )
    if best == worst:
        clause = f"{best[0] if len(best) == 1 else 'each'} has {measure}{figure(values.max())}."
    label, kind = ("Mean payoff", "payoff") if paid else ("Chance of winning", "percent")
    return bar_rows(names, values, texts, roles, label, (low, high), kind), clause


@Plot
def ladder(table: Any, *, against: str | None = None) -> Picture:
    """Each player against the same opponents, from `mg.ladder`. `against` renames them.

    The bars are chances of winning, or mean payoffs where a draw pays.
    """
    table = tables.read(table, ["player"], ["probability"], ["player"])
    parts, clause = _ranked(table)
    named = table["opponent"].unique() if "opponent" in table else ["the same two opponents"]
    told = conditions(table, ["opponent"] * (against is not None))
    against = (
        (str(named[0]) if len(named) == 1 else "various opponents") if against is None else against
    )
    subtitle = f"against {short(against, 80)}" + _SIMULATED * bool(_simulated(table).any())
    return Picture(
        table,
        Words("How good can a player be?", subtitle, f"Against {against}, {clause}", told),
        **parts,
    )


@Plot
def ranking(table: Any, *, against: str = "every pair of the others") -> Picture:
    """A tournament, or its `.ranking`."""
    table = getattr(table, "ranking", table)
    if {"match", "rival"} & set(getattr(table, "columns", ())):
        raise ValueError("data must be a tournament's .ranking, not its .table or its .pairs")
    table = tables.read(table, ["player"], ["probability"], ["player"])
    parts, clause = _ranked(table)
    subtitle = f"mean over {against}" + _SIMULATED * bool(_simulated(table).any())
    finding = f"Of {check.counted(len(table), 'player')} shown, {clause}"
    return Picture(
        table, Words("The tournament's ranking", subtitle, finding, conditions(table)), **parts
    )


@Plot
def pairings(table: Any) -> Picture:
    """A tournament's `.pairs` as a heat map: how each player does with each rival at the table."""
    table = tables.read(
        getattr(table, "pairs", table), ["player", "rival"], ["probability"], ["player", "rival"]
    )
    codes, names = pd.factorize(pd.concat([table["player"], table["rival"]]))
    paid, chances = by_payoff(table), table["probability"].to_numpy(float)
    values = tables.optional(table, "payoff", chances) if paid else chances
    grid = np.full((len(names), len(names)), np.nan)
    grid[codes[: len(table)], codes[len(table) :]] = values
    top = table.iloc[values.argmax()]
    measure = "mean payoff (in hundredths)" if paid else "chance (%)"
    words = Words(
        "Who profits from whom",
        f"the row's {measure} with the column's player at the table"
        + " (partly simulated)" * bool(_simulated(table).any()),
        f"No pairing does better than {top['player']} at a table with {top['rival']}, with "
        f"{f'a mean payoff of {values.max():.3f}' if paid else percent(values.max())}.",
        conditions(table),
        TILE_KEY,
    )
    low = -scales.round_up(-values.min()) if values.min() < 0 else 0
    return Picture(
        table,
        words,
        Layer(_pair_axes, keys.rows_like(names), paid),
        [Layer(_pair_names, names.tolist()), Layer(tiles, grid)],
        {"x": (0.5, len(names) + 0.5), "colour": (low, scales.round_up(values.max()))},
    )


def _column_names(sheet: Sheet, names: list[str]) -> list[str] | None:
    """None if there is no room for them, and the columns must be numbered."""
    if sheet.narrow or len(names) > 12 or sheet.height < 190:
        return None
    return shortened(names, sheet.theme.font, 90)


def _tags(sheet: Sheet, names: list[str]) -> list[str]:
    return [] if _column_names(sheet, names) else [f"[{i}]" for i in range(1, len(names) + 1)]


def _name_columns(sheet: Sheet, names: list[str]) -> list[Any]:
    tilt: dict[str, Any] = {"rotation": 30, "ha": "right", "rotation_mode": "anchor"}
    return keys.tick_names(sheet, sheet.ax.xaxis, range(1, len(names) + 1), names, **tilt)


def _pair_axes(sheet: Sheet, names: list[str], paid: bool) -> None:
    ax = sheet.minimal(grid="")
    keys.room_for_rows(sheet, names, _tags(sheet, names)[-1:] * len(names))
    keys.colour_bar(sheet, below=sheet.narrow, percent=not paid)
    if columns := _column_names(sheet, names):
        ax.tick_params(axis="x", labelcolor=sheet.theme.ink)
        _name_columns(
            sheet, [max(columns, key=lambda name: width(name, sheet.theme.font))] * len(names)
        )
        sheet.placeholders.append(lambda: _name_columns(sheet, [""] * len(names)))
    else:
        scales.whole_axis(ax.xaxis, 10 if sheet.narrow else 20)
        ax.set_xlabel("Rival, by its [number]")


def _pair_names(sheet: Sheet, names: list[str]) -> list[Any]:
    columns = _column_names(sheet, names)
    rows = keys.row_names(sheet, names, _tags(sheet, names))
    return rows + (_name_columns(sheet, columns) if columns else [])


@Plot
def learning_curve(table: Any) -> Picture:
    """Forests' chances against the games they trained on, from `mg.learning_curve`."""
    numbers = ["games", "probability", "floor", "ceiling"]
    rows = ["games", "repeat"] * ("repeat" in getattr(table, "columns", ()))
    table = tables.read(table, [], numbers, rows)
    floor, ceiling = tables.single(table, "floor"), tables.single(table, "ceiling")
    games, chances = tables.whole_numbers(table, "games", 1), table["probability"].to_numpy(float)
    means = pd.Series(chances).groupby(games).mean()
    words = Words(
        "How much can the forest learn?",
        "exact chance against two random players; a dot for each forest",
        f"Forests win {means.iloc[0]:.1%} after {check.counted(games.min(), 'training game')} and "
        f"{means.iloc[-1]:.1%} after {games.max():,}; the best response wins {ceiling:.1%}.",
        conditions(table),
    )
    marks = [
        Layer(_forests, games, chances, means.index.to_numpy(), means.to_numpy(), floor, ceiling)
    ]
    limits = {
        "x": (games.min() / 1.3, games.max() * 1.3),
        "y": (0, 1.15 * max(0.01, ceiling, *chances)),
    }
    return Picture(table, words, Layer(_training_axes, means.index.tolist()), marks, limits)


def _training_axes(sheet: Sheet, sizes: list[int]) -> None:
    line_axes(sheet, Frame("Training games (log scale)", "Chance of winning", "log"), [])
    if len(sizes) <= 8 and not sheet.narrow:
        sheet.ax.set_xticks(sizes)


def _forests(
    sheet: Sheet, games: Any, chances: Any, sizes: Any, means: Any, *levels: float
) -> None:
    ax, theme = sheet.ax, sheet.theme
    ax.plot(sizes, means, color=theme.plain[0], linewidth=2)
    ax.plot(games, chances, "o", color=theme.plain[1], ms=4)
    guides = ("random play", theme.muted, -9), ("best response", theme.accent, 8)
    for level, (name, colour, rise) in zip(levels, guides, strict=True):
        ax.axhline(level, color=colour, linewidth=1.3, linestyle="--")
        ax.annotate(
            f"{name}: {level:.1%}",
            (0.99, level),
            (0, rise),
            xycoords=ax.get_yaxis_transform(),
            textcoords="offset points",
            size=SMALL + 0.5,
            color=colour,
            ha="right",
            va="center",
        )
