"""How games of the median game end, and one game round by round."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from gamelib.plots.helpers import bars, checked, current_theme, describe, legend, percent


def score_distribution(data: pd.DataFrame, ax: Axes) -> None:
    """Each player's final scores, and their mean.

    The axis stops where under 0.01% is left. Scores that would take over 100 bars are
    gathered into bins. A player whose rows do not add up to 100% gets no mean.

    Parameters
    ----------
    data : Outcome or DataFrame
        From `mg.evaluate` or `mg.simulate`, or its `.score_distribution`. Or the `.scores()` of a
        game of your own.
    """
    keys = ["player", "score"]
    data = checked(data, ["player"], ["score", "probability"], keys, part="score_distribution")
    is_median_game = data.attrs.get("gamelib")
    top = data.loc[data["probability"].idxmax()]
    by_score = data.groupby("score")["probability"].sum()
    tails = np.minimum(by_score.cumsum(), by_score[::-1].cumsum()[::-1])
    first, last = by_score.index[tails >= min(1e-4, by_score.max())][[0, -1]]
    if is_median_game:
        first, last = 0, max([8, top["score"], *data["score"][data["probability"] >= 1e-4]])
    gaps = np.diff(np.unique(data["score"][data["score"].between(first, last)]))
    step = 1 if is_median_game or not len(gaps) else gaps.min()
    is_binned = last - first > 100 * step
    if is_binned:
        step = np.diff(MaxNLocator(40, steps=[1, 2, 5, 10]).tick_values(first, last))[0]
    players = data.groupby("player", sort=False)
    colours = current_theme().palette(len(players))
    width = 0.8 * step / len(players)
    key = {}
    means = []
    tallest = 0
    for i, (name, rows) in enumerate(players):
        name = f"player {name}" if name.isdigit() and not is_median_game else name
        if np.isclose(rows["probability"].sum(), 1):
            mean = rows["score"] @ rows["probability"]
            line = ax.axvline(mean, ymax=0.97 - 0.045 * (i % 3), color=colours[i], zorder=0.9)
            line.set(linestyle=(0, (3, 3)), linewidth=1, marker="v", markevery=[1], markersize=7)
            means.append(f"{mean:z.3f} for {name}")
            name += f" (mean {mean:z.{1 if step >= 1 else 3}f})"
        shown = rows[rows["score"].between(first, last)]
        places = np.floor(shown["score"] / step + 0.5) * step if is_binned else shown["score"]
        heights = shown["probability"].groupby(places).sum()
        tallest = max([tallest, *heights])
        x = heights.index + (i + 0.5) * width - 0.4 * step
        key[name] = ax.bar(x, heights, width, color=colours[i], linewidth=0)
    roof = np.ceil(5 * tallest - 1e-9) / 5 if is_median_game else tallest
    ax.update_datalim([(first, 1.1 * roof)])  # room for the ▼
    ax.set(xlabel="Final score (▼ marks the mean)" if means else "Final score", ylabel="Chance")
    ax.margins(x=0.02)
    ax.locator_params("x", nbins=11, integer=step % 1 == 0, min_n_ticks=1, steps=[1, 2, 5, 10])
    ax.yaxis.set_major_formatter(lambda y, _: f"{100 * y:zg}%" if y < 1.001 else "")
    ax.grid(False, axis="x")
    legend(ax, key)
    finding = f"The mean score is {', '.join(means)}."
    if not means:
        finding = f"The likeliest is a score of {top.score:g} for {top.player}, "
        finding += f"at {percent(top.probability)}."
    title = "The median game: how scores end" if is_median_game else "How the scores end"
    bins = f"each bar gathers the scores within {step / 2:g} of it" if is_binned else ""
    describe(ax, title, "final score of each player", finding, data, bins)


def winners(data: pd.DataFrame | pd.Series, ax: Axes) -> None:
    """How often each player wins, and how often nobody does.

    Parameters
    ----------
    data : Outcome, Series or DataFrame
        From `mg.evaluate` or `mg.simulate`, or its `.win_probabilities` or `.winners`.
    """
    if isinstance(data, pd.Series) and data.name == "winner":
        about = {**data.attrs, "games": len(data)}
        data = data.value_counts(normalize=True).sort_index(key=lambda names: names == "NO WINNER")
        data.attrs = about
    if isinstance(data, pd.Series):
        data = data.rename("probability").rename_axis("winner")
    data = checked(data, ["winner"], ["probability"], ["winner"], part="win_probabilities")
    theme = current_theme()
    names, chances = data["winner"], data["probability"]
    if "games" in data:  # Wilson's interval
        pull = 1.959964**2 / data["games"]
        centre = (chances + pull / 2) / (1 + pull)
        half = np.sqrt(pull * (chances * (1 - chances) + pull / 4)) / (1 + pull)
        data["low"], data["high"] = (centre - half).clip(0, 1), (centre + half).clip(0, 1)
    texts = chances.map(percent)
    colours = np.where(names == "NO WINNER", theme.faint, theme.palette(len(names)))
    names = names.replace("NO WINNER", "nobody")
    bars(ax, names, chances, texts, colours, data.get("low"), data.get("high"))
    finding = f"Of all games, {', '.join(names + ' wins ' + texts)}."
    subtitle = "share of games, with 95% intervals" if "low" in data else "share of games"
    describe(ax, "The median game: who wins", subtitle, finding, data)


def game_rounds(data: pd.DataFrame, ax: Axes) -> None:
    """One game, round by round. A filled shape is a number that scored.

    Parameters
    ----------
    data : Game or DataFrame
        From `mg.simulate_game`, or its `.rounds`.
    """
    numbers = ["round", "scored", "score"]
    data = checked(data, ["player"], numbers, ["round", "player"], ["numbers"], part="rounds")
    if "play" not in data:
        raise ValueError("data must have the column play, which is blank in rounds still to come")
    theme = current_theme()
    first, last, top = int(data["round"].min()), int(data["round"].max()), data["numbers"][0]
    for number in range(first, last + 1, 2):
        ax.axvspan(number - 0.5, number + 0.5, color=theme.ink, alpha=0.04, linewidth=0)
    size = np.clip(17 * ax.bbox.width / ax.figure.dpi / (last - first + 1), 2.5, 9.5)
    scores = data[data["round"] == last].set_index("player")["score"]
    players = data.groupby("player", sort=False)
    key = {}
    for seat, (name, rows) in enumerate(players):
        colour, shape = theme.palette(len(players))[seat], "osD"[seat % 3]
        x = rows["round"] + 0.27 * (seat - 1)
        fills = np.where(rows["scored"], colour, theme.solid)
        area = (size * (1, 0.92, 0.8)[seat % 3]) ** 2
        ax.scatter(x, rows["play"], area, fills, marker=shape, edgecolors=colour, lw=size / 6)
        label = f"{name}: {scores[name]:g}" if name in scores else name
        key[label] = Line2D([], [], marker=shape, color=colour, linestyle="")
    ax.set(xlim=(first - 0.5, last + 0.5), ylim=(0.5 - top / 80, 0.5 + top * 1.0125))
    ax.set(xlabel="Round", ylabel="Number said")
    ax.locator_params(integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])
    ax.grid(False, axis="x")
    legend(ax, key)
    played = max(data["round"][data["play"].notna()], default=0)
    told = ", ".join(f"{score:g} for {name}" for name, score in scores.items())
    finding = f"With {played} of {last} rounds played, the scores are {told}."
    verdict = ""
    for name in data["player"][data.get("won", 0 * data["round"]).eq(True)].unique():
        by_lot = ", by lot" if (scores == scores.get(name)).sum() > 1 else ""
        verdict = f"the winner is {name}{by_lot}"
        finding += f" The winner is {name}{by_lot}."
    subtitle = "a filled shape is the number in the middle, and scores"
    describe(ax, "One game, round by round", subtitle, finding, data, verdict)
