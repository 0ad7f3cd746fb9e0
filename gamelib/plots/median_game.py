"""Charts of the median game as the post plays it."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from gamelib import _checks as check
from gamelib._intervals import wilson
from gamelib.median_game.rules import MAX_NUMBERS, MAX_ROUNDS, NO_WINNER
from gamelib.plots import keys, scales, tables
from gamelib.plots.bars import TILE_KEY, bar_rows, columns, tiles
from gamelib.plots.conditions import conditions
from gamelib.plots.picture import Picture, Words
from gamelib.plots.plot import Plot
from gamelib.plots.sheet import Apart, Layer, Sheet
from gamelib.plots.words import a_few, percent, runs, short, with_method


@Plot
def score_distribution(table: Any, *, method: str = "") -> Picture:
    """Each player's final scores and their mean, from a result or its `.score_distribution`.

    Past a score of 8, the axis stops where every remaining bar is under 0.01%. A player whose
    rows do not add up to 100% gets no mean.
    """
    table = getattr(table, "score_distribution", table)
    table = tables.read(table, ["player"], ["score", "probability"], ["player", "score"])
    codes, players = pd.factorize(table["player"])
    scores, chances = tables.whole_numbers(table, "score"), table["probability"].to_numpy(float)
    grid = np.full((len(players), check.whole("a score", scores.max(), 0, MAX_ROUNDS) + 1), np.nan)
    grid[codes, scores] = chances
    known = np.nan_to_num(grid)
    means = [row @ np.arange(len(row)) if tables.is_whole(row) else None for row in known]
    last = min(max([8, *scores[chances >= 1e-4]]), scores.max())
    labels = [
        keys.Label(name, "" if mean is None else f" ▼{mean:.3f}")
        for name, mean in zip(players, means, strict=True)
    ]
    stated = [
        f"{m:.3f} for {name}" for name, m in zip(players, means, strict=True) if m is not None
    ]
    top = chances.argmax()
    finding = (
        f"The mean score is {check.listed(stated)}."
        if stated
        else (
            f"The tallest bar is a score of {scores[top]} for {players[codes[top]]}, "
            f"at {percent(chances[top])}."
        )
    )
    subtitle = with_method("final score of each player", tables.method_of(table, method))
    return Picture(
        table,
        Words("The median game: how scores end", subtitle, finding, conditions(table)),
        Layer(_score_axes, keys.stand_ins(labels), bool(stated)),
        [Layer(_score_bars, grid[:, : last + 1], means), Apart(_player_key, labels)],
        {
            "x": (-0.6, last + 0.6),
            "y": (0, 1.15 * scales.round_up(chances.max(), (0.2, 0.4, 0.6, 1))),
        },
    )


def _score_axes(sheet: Sheet, labels: list[keys.Label], with_means: bool) -> None:
    ax = sheet.minimal(grid="y")
    ax.set(xlabel="Final score" + " (▼ marks the mean)" * with_means, ylabel="Chance")
    scales.whole_axis(ax.xaxis, 9 if sheet.narrow else 13)
    scales.percent_axis(ax.yaxis)
    keys.room_for_legend(sheet, labels)


def _score_bars(sheet: Sheet, grid: np.ndarray, means: list[float | None]) -> None:
    ax, width, palette = sheet.ax, 0.8 / len(grid), sheet.theme.palette(len(grid))
    for i, (mean, colour) in enumerate(zip(means, palette, strict=True)):
        if mean is not None:  # one dashed line, with a marker at its top
            style: dict[str, Any] = {"marker": "v", "markevery": [1], "ms": 7, "linewidth": 1}
            style |= {"color": colour, "linestyle": (0, (3, 3)), "zorder": 0}
            top = 0.97 - 0.045 * (i % 3)
            ax.add_artist(Line2D([mean] * 2, [0, top], transform=ax.get_xaxis_transform(), **style))
    for i, (row, colour) in enumerate(zip(grid, palette, strict=True)):
        columns(sheet, np.arange(len(row)) - 0.4 + (i + 0.5) * width, row, width, colour)


def _player_key(sheet: Sheet, labels: list[keys.Label]) -> list[Any]:
    handles = [Patch(color=colour) for colour in sheet.theme.palette(len(labels))]
    return keys.moving_legend(sheet, handles, labels)


def _winners_table(data: Any) -> Any:
    series = getattr(data, "win_probabilities", data)
    if not isinstance(series, pd.Series):
        return data
    if np.isnan(tables.as_numbers(series)).all():
        names = [*sorted(set(series) - {NO_WINNER}), NO_WINNER]
        series = series.value_counts(normalize=True).reindex(names, fill_value=0)
        series.attrs = {**data.attrs, "games": len(data)}
    table = pd.DataFrame({"winner": series.index, "probability": tables.as_numbers(series)})
    if games := series.attrs.get("games"):
        table["low"], table["high"] = wilson(table["probability"].clip(0, 1), games)
    table.attrs = series.attrs
    return table


@Plot
def winners(table: Any, *, method: str = "") -> Picture:
    """Who wins, NO WINNER included, from a result or its `.win_probabilities` or `.winners`."""
    table = tables.read(_winners_table(table), ["winner"], ["probability"], ["winner"])
    names, chances = table["winner"].tolist(), table["probability"].to_numpy(float)
    texts = [percent(chance) for chance in chances]
    wins = [
        f"{'nobody' if n == NO_WINNER else n} wins {text}"
        for n, text in zip(names, texts, strict=True)
    ]
    method = tables.method_of(table, method)
    subtitle = with_method(
        "share of games", method + ", 95% intervals" * bool(method and "low" in table)
    )
    words = Words(
        "The median game: who wins",
        subtitle,
        f"Of all games, {check.listed(wins)}.",
        conditions(table),
    )
    roles = ["faint" if name == NO_WINNER else i for i, name in enumerate(names)]
    interval = tables.optional(table, "low", chances), tables.optional(table, "high", chances)
    return Picture(
        table, words, **bar_rows(names, chances, texts, roles, "Chance of winning", interval)
    )


@Plot
def game_rounds(table: Any) -> Picture:
    """One game round by round, from `mg.simulate_game(...).rounds`. A filled shape scored."""
    table = table if isinstance(table, pd.DataFrame) else getattr(table, "rounds", table)
    numbers = ["round", "scored", "score", "numbers"]
    table = tables.read(table, ["player"], numbers, ["round", "player"], "plot one game at a time")
    plays = tables.as_numbers(check.table("data", table, ["play"])["play"]).astype(float)
    seats, players = pd.factorize(table["player"])
    rounds = tables.whole_numbers(table, "round", 1)
    if len(table) != len(players) * (np.ptp(rounds) + 1) or len(players) > 3:
        raise ValueError(
            "data must have a row for each of up to three players in each of its rounds"
        )
    played = rounds[~np.isnan(plays)].max(initial=0)
    scores = (
        table["score"][rounds == rounds.max()].set_axis(seats[rounds == rounds.max()]).sort_index()
    )
    labels = [keys.Label(name, f": {score:g}") for name, score in zip(players, scores, strict=True)]
    told = check.listed(
        f"{score:g} for {name}" for name, score in zip(players, scores, strict=True)
    )
    finding = f"After {check.counted(played, 'round')}, the scores are {told}."
    finding += "".join(
        f" The winner is {name}." for name in table["player"][tables.flags(table, "won")][:1]
    )
    subtitle = "a filled shape is the number in the middle, and scores"
    top = check.whole("numbers", tables.single(table, "numbers"), 1, MAX_NUMBERS)
    span = int(rounds.min()), int(rounds.max())
    return Picture(
        table,
        Words("One game, round by round", subtitle, finding, conditions(table)),
        Layer(_round_axes, *span, keys.stand_ins(labels)),
        [Layer(_plays, seats, rounds, plays, tables.flags(table, "scored"), labels)],
        {"x": (span[0] - 0.5, span[1] + 0.5), "y": (0.5 - top / 80, top * 1.0125 + 0.5)},
    )


def _round_axes(sheet: Sheet, first: int, last: int, labels: list[keys.Label]) -> None:
    ax = sheet.minimal(grid="y")
    for number in range(first, last + 1, 2):
        colour = sheet.theme.ink
        ax.axvspan(number - 0.5, number + 0.5, color=colour, alpha=0.04, linewidth=0, zorder=0)
    ax.set(xlabel="Round", ylabel="Number said")
    scales.whole_axis(ax.xaxis, 8 if sheet.narrow else 12)
    scales.whole_axis(ax.yaxis)
    keys.room_for_legend(sheet, labels)


def _plays(sheet: Sheet, seats: Any, rounds: Any, plays: Any, scored: Any, labels: Any) -> None:
    size = float(np.clip(sheet.width / (np.ptp(rounds) + 1) / 4.2, 2.5, 10))
    handles = []
    for seat, colour in enumerate(sheet.theme.palette(len(labels))):
        own, shape = seats == seat, "osD"[seat]
        fills = np.where(scored[own], colour, sheet.theme.solid).tolist()
        x, area = rounds[own] + 0.27 * (seat - 1), (size * (1, 0.92, 0.8)[seat]) ** 2
        sheet.ax.scatter(x, plays[own], area, fills, marker=shape, edgecolors=colour, lw=size / 6)
        handles.append(keys.key(marker=shape, color=colour, linestyle=""))
    keys.top_legend(sheet, handles, labels)


@Plot
def play_map(table: Any) -> Picture:
    """What is said, as a heat map, from `mg.plays` or `mg.plays_by_score`.

    The rows are the players, or a lone player's scores. A cell with no row stays blank.
    """
    needed = ["number", "probability", "round", "my_score", "rival_1", "rival_2"]
    hint = "plot one round and one pair of opponents' scores at a time"
    table = tables.read(table, ["player"], needed, ["player", "my_score", "number"], hint)
    at, one, other = (int(tables.single(table, name)) for name in ("round", "rival_1", "rival_2"))
    state = f"round {at}, opponents on {one} and {other}"
    rows, players = pd.factorize(table["player"])
    by_score = len(players) == 1
    if by_score:
        scores = tables.whole_numbers(table, "my_score")
        rows, names = scores - scores.min(), [f"{s}" for s in range(scores.min(), scores.max() + 1)]
        title, subtitle = f"What {short(players[0], 40)} says at each score", state
    else:
        names, title = players.tolist(), "What each player says"
        subtitle = f"on a score of {tables.single(table, 'my_score'):g} in {state}"
    numbers = tables.whole_numbers(table, "number", 1)
    count = max(numbers.max(), int(table["numbers"].max()) if "numbers" in table else 0)
    grid = np.full((len(names), check.whole("a number", count, 1, MAX_NUMBERS)), np.nan)
    grid[rows, numbers - 1] = table["probability"].to_numpy()
    finding = f"In {state}: {_habits(names, grid, by_score)}."
    return Picture(
        table,
        Words(title, subtitle, finding, conditions(table), TILE_KEY),
        Layer(_number_axes, names if by_score else keys.rows_like(names), by_score),
        [Apart(keys.row_names, names)] * (not by_score) + [Layer(tiles, grid)],
        {"x": (0.5, count + 0.5), "colour": (0, scales.round_up(np.nanmax(grid), (0.25, 0.5, 1)))},
    )


def _habits(names: list[str], grid: np.ndarray, by_score: bool) -> str:
    """Rows that share a habit share a clause, and only the three commonest habits get one."""
    habits: dict[str, list[str]] = {}
    for name, row in zip(names, grid, strict=True):
        if not np.isnan(row).all():
            top = np.flatnonzero(row >= np.nanmax(row) - 1e-6) + 1
            even = len(top) == len(row) and tables.is_whole(row)
            habits.setdefault("any number" if even else runs(top), []).append(name)
    commonest = sorted(habits.items(), key=lambda habit: -len(habit[1]))[:3]
    who = (
        (lambda scores: f"on {runs(map(int, scores))}")
        if by_score
        else (lambda ns: f"for {a_few(ns)}")
    )
    return "the likeliest play shown is " + "; ".join(
        f"{habit} {who(rows)}" for habit, rows in commonest
    )


def _number_axes(sheet: Sheet, rows: list[str], by_score: bool) -> None:
    ax = sheet.minimal(grid="")
    ax.set_xlabel("Number")
    scales.whole_axis(ax.xaxis, 8 if sheet.narrow else 14)
    keys.colour_bar(sheet, "Chance of saying it", below=sheet.narrow)
    if by_score:
        step = 1 + len(rows) // 13
        ax.set(ylabel="Its own score", ylim=(-0.5, len(rows) - 0.5))
        ax.set_yticks(range(0, len(rows), step), rows[::step])
    else:
        keys.room_for_rows(sheet, rows)
