"""How games of the median game end, and one game round by round."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from gamelib import _checks as check
from gamelib._intervals import wilson
from gamelib.median_game.game import Game
from gamelib.median_game.outcome import Outcome
from gamelib.median_game.rules import MAX_NUMBERS, MAX_ROUNDS, NO_WINNER
from gamelib.plots._drawing import columns, labels, marks, ticks
from gamelib.plots._drawing.columns import checked
from gamelib.plots._drawing.decorator import plot
from gamelib.plots._drawing.headings import describe
from gamelib.plots._drawing.phrases import percent, with_method
from gamelib.plots.theme import current_theme


@plot
def score_distribution(table: pd.DataFrame | Outcome, ax: Axes, *, method: str = "") -> None:
    """Each player's final scores and their mean, from a result or its `.score_distribution`.

    Past a score of 8, the axis stops where every remaining bar is under 0.01%. A player whose
    rows do not add up to 100% gets no mean.
    """
    table = columns.part(table, "score_distribution")
    table = checked(table, ["player"], ["score", "probability"], ["player", "score"])
    scores = columns.whole_numbers(table, "score")
    chances = table["probability"].to_numpy(float)
    highest = check.whole("a score", scores.max(), 0, MAX_ROUNDS)
    last = min(max([8, *scores[chances >= 1e-4]]), highest)
    players = marks.points_by(table, "score", "probability", "player")
    colours = current_theme().palette(len(players))
    width = 0.8 / len(players)
    means = {}
    for i, (name, (x, y)) in enumerate(players.items()):
        draw_bars(ax, x[x <= last] + i * width - 0.4, y[x <= last], width, colours[i])
        if columns.is_whole(y):
            means[name] = float(x @ y)
            line = ax.axvline(
                means[name], ymax=0.97 - 0.045 * (i % 3), color=colours[i], zorder=0.9
            )
            line.set(linestyle=(0, (3, 3)), linewidth=1, marker="v", markevery=[1], markersize=7)
    figures = [f" ▼{means[name]:.3f}" if name in means else "" for name in players]
    labels.legend(ax, [Patch(color=colour) for colour in colours], list(players), figures)
    ax.set_xlim(-0.6, last + 0.6)
    ax.set_ylim(0, 1.15 * ticks.round_up(chances.max(), (0.2, 0.4, 0.6, 1)))
    ax.set(xlabel="Final score (▼ marks the mean)" if means else "Final score", ylabel="Chance")
    ax.grid(False, axis="x")
    ticks.whole(ax.xaxis, 9 if labels.room(ax).narrow else 13)
    ticks.chances(ax.yaxis)
    if means:
        finding = f"The mean score is {check.listed(f'{means[k]:.3f} for {k}' for k in means)}."
    else:
        top = table.iloc[chances.argmax()]
        finding = f"The tallest bar is a score of {top.score:g} for {top.player}, "
        finding += f"at {percent(top.probability)}."
    subtitle = with_method("final score of each player", columns.method_of(table, method))
    describe(ax, "The median game: how scores end", subtitle, finding, table)


def draw_bars(ax: Axes, lefts: np.ndarray, heights: np.ndarray, width: float, colour: str) -> None:
    """As `ax.bar` draws them, but as one artist, which is quicker."""
    corners = [
        [(x, 0), (x, height), (x + width, height), (x + width, 0)]
        for x, height in zip(lefts, heights, strict=True)
    ]
    ax.add_collection(PolyCollection(corners, color=colour, linewidth=0))


@plot
def winners(table: pd.DataFrame | pd.Series | Outcome, ax: Axes, *, method: str = "") -> None:
    """Who wins, NO WINNER included, from a result or its `.win_probabilities` or `.winners`."""
    table = checked(winners_table(table), ["winner"], ["probability"], ["winner"])
    names = table["winner"].tolist()
    chances = table["probability"].to_numpy(float)
    theme = current_theme()
    texts = [percent(chance) for chance in chances]
    colours = np.where(table["winner"] == NO_WINNER, theme.faint, theme.palette(len(names)))
    interval = columns.optional(table, "low", chances), columns.optional(table, "high", chances)
    marks.bars(ax, names, chances, texts, colours.tolist(), interval)
    method = columns.method_of(table, method)
    if method and "low" in table:
        method += ", 95% intervals"
    who = table["winner"].replace(NO_WINNER, "nobody")
    finding = f"Of all games, {check.listed(who + ' wins ' + texts)}."
    describe(ax, "The median game: who wins", with_method("share of games", method), finding, table)


def winners_table(data: object) -> object:
    """A Series of chances, or of each game's winner, as a table."""
    series = columns.part(data, "win_probabilities")
    if not isinstance(series, pd.Series):
        return data
    about = series.attrs
    if np.isnan(columns.as_numbers(series)).all():
        about = {**about, "games": len(series)}
        names = [*sorted(set(series) - {NO_WINNER}), NO_WINNER]
        series = series.value_counts(normalize=True).reindex(names, fill_value=0)
    table = pd.DataFrame({"winner": series.index, "probability": columns.as_numbers(series)})
    if about.get("games"):
        table["low"], table["high"] = wilson(table["probability"].clip(0, 1), about["games"])
    table.attrs = about
    return table


@plot
def game_rounds(table: pd.DataFrame | Game, ax: Axes) -> None:
    """One game round by round, from `mg.simulate_game(...).rounds`. A filled shape scored."""
    table = columns.part(table, "rounds")
    numbers = ["round", "scored", "score", "numbers"]
    table = checked(table, ["player"], numbers, ["round", "player"], "plot one game at a time")
    plays = columns.as_numbers(check.table("data", table, ["play"])["play"]).astype(float)
    rounds = columns.whole_numbers(table, "round", 1)
    scored = columns.flags(table, "scored")
    seats, players = pd.factorize(table["player"])
    first, last = rounds.min(), rounds.max()
    if len(table) != len(players) * (last - first + 1) or len(players) > 3:
        raise ValueError(
            "data must have a row for each of up to three players in each of its rounds"
        )
    top = check.whole("numbers", columns.single(table, "numbers"), 1, MAX_NUMBERS)
    theme = current_theme()
    space = labels.room(ax)
    for number in range(first, last + 1, 2):
        ax.axvspan(number - 0.5, number + 0.5, color=theme.ink, alpha=0.04, linewidth=0)
    size = np.clip(space.width / (last - first + 1) / 4.2, 2.5, 10)
    handles = []
    for seat, colour in enumerate(theme.palette(len(players))):
        own = seats == seat
        shape = "osD"[seat]
        fills = np.where(scored[own], colour, theme.solid).tolist()
        x = rounds[own] + 0.27 * (seat - 1)
        area = (size * (1, 0.92, 0.8)[seat]) ** 2
        ax.scatter(x, plays[own], area, fills, marker=shape, edgecolors=colour, linewidths=size / 6)
        handles.append(Line2D([], [], marker=shape, color=colour, linestyle=""))
    scores = table[rounds == last].set_index("player")["score"][players]
    labels.legend(ax, handles, list(players), [f": {score:g}" for score in scores])
    ax.set(xlim=(first - 0.5, last + 0.5), ylim=(0.5 - top / 80, 0.5 + top * 1.0125))
    ax.set(xlabel="Round", ylabel="Number said")
    ax.grid(False, axis="x")
    ticks.whole(ax.xaxis, 8 if space.narrow else 12)
    ticks.whole(ax.yaxis)
    played = check.counted(rounds[~np.isnan(plays)].max(initial=0), "round")
    told = check.listed(f"{score:g} for {name}" for name, score in scores.items())
    finding = f"After {played}, the scores are {told}."
    verdict = ""
    if (won := columns.flags(table, "won")).any():
        name = table["player"][won].iloc[0]
        by_lot = ", by lot" if (scores == scores[name]).sum() > 1 else ""
        verdict = f"the winner is {name}{by_lot}"
        finding += f" T{verdict[1:]}."
    subtitle = "a filled shape is the number in the middle, and scores"
    describe(ax, "One game, round by round", subtitle, finding, table, key=verdict)
