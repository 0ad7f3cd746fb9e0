"""Chosen strategies at Guess Who: by board size, over many games, and by length."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from gamelib.plots.helpers import checked, current_theme, describe, leaders, legend, percent


def size_curves(
    data: pd.DataFrame, ax: Axes, highlight: str | None = None, log: bool = False
) -> None:
    """The first player's chance against the number of faces, with a line for each strategy.

    Parameters
    ----------
    data : DataFrame
        From `gw.compare`.
    highlight : str, optional
        The strategy to draw on top, in the accent colour.
    log : bool
        Whether the number of faces has a logarithmic axis.
    """
    data = checked(data, ["strategy"], ["n", "probability"], ["strategy", "n"])
    if highlight not in (None, *data["strategy"].unique()):
        raise ValueError(f"highlight must be one of the strategies in the data, not {highlight!r}")
    theme = current_theme()
    colours = theme.palette(5) if highlight is None else theme.plain
    strategies = data.groupby("strategy", sort=False)
    key: dict = {}
    for name, rows in strategies:
        lap, i = divmod(len(key) - (highlight in key), len(colours))
        curve = rows.sort_values("n")
        (key[name],) = ax.plot(curve["n"], curve["probability"], "o" * (len(curve) <= 12), ms=4)
        key[name].set(color=colours[i], linestyle=["-", "--", ":", "-."][lap % 4], linewidth=1.7)
        if name == highlight:
            key[name].set(color=theme.accent, linestyle="-", linewidth=2.2, zorder=2.1)
    low, high = data["probability"].min(), data["probability"].max()
    ends = np.floor(100 * low) / 100, np.ceil(100 * high) / 100  # so they move less in a drag
    ax.update_datalim([(data["n"].min(), end) for end in ends])
    ax.set(xlabel="Faces on the board", ylabel="First player's chance", xmargin=0.03)
    ax.locator_params("x", integer=True, min_n_ticks=1)
    if log:
        ax.set_xscale("log", base=2)
        ax.xaxis.set(major_formatter="{x:,g}", label_text="Faces on the board (log scale)")
    ax.yaxis.set_major_formatter(lambda y, _: f"{100 * y:zg}%")
    legend(ax, key)
    chances = strategies["probability"]
    told = [f"{own.min():.2%} to {own.max():.2%} with {name}" for name, own in chances]
    if len(told) > 2:
        told = [f"{low:.2%} to {high:.2%}; on average, {leaders(chances.mean(), 'leads', 'lead')}"]
    sizes = f"On {data['n'].min():,} to {data['n'].max():,} faces"
    finding = f"{sizes}, the first player wins {' and '.join(told)}."
    subtitle = "each strategy's chance when it moves first"
    if "opponent" not in data:
        subtitle += " against itself"
        finding += " Each strategy plays against itself."
    describe(ax, "Guess Who: does board size matter?", subtitle, finding, data)


def optimal_curve(
    data: pd.DataFrame, ax: Axes, highlight: str | None = None, log: bool = True
) -> None:
    """The same lines as `size_curves`, with a band at perfect play's bounds of 5/9 and 9/16.

    The bounds hold under the Riddler's rules when both play alike. Otherwise they are left out.

    Parameters
    ----------
    data : DataFrame
        From `gw.compare`.
    highlight : str, optional
        The strategy to draw on top, in the accent colour.
    log : bool
        Whether the number of faces has a logarithmic axis.
    """
    data = checked(data, ["strategy"], ["n", "probability"], ["strategy", "n"])
    size_curves(data, ax, highlight=highlight, log=log)
    if {"rules", "opponent"} & set(data):
        return
    faint = current_theme().faint
    ax.axhspan(5 / 9, 9 / 16, facecolor=(faint, 0.22), edgecolor=faint)
    for label, chance, side in ("9/16", 9 / 16, "bottom"), ("5/9", 5 / 9, "top"):
        ax.text(1.01, chance, label, transform=ax.get_yaxis_transform(), size=9, va=side)


def convergence(data: pd.DataFrame, ax: Axes) -> None:
    """A simulation's running estimate, closing in on the exact chance.

    Parameters
    ----------
    data : DataFrame
        From `gw.convergence`.
    """
    numbers = ["games", "probability", "low", "high"]
    data = checked(data, [], numbers, ["games"], same=["exact"])
    games, share, low, high = data.sort_values("games")[numbers].to_numpy(float).T
    exact = data["exact"][0]
    main, second, *_ = current_theme().plain
    ax.plot(games, share, color=main, linewidth=1.7, label="simulated")
    ax.fill_between(games, low, high, color=main, alpha=0.2, linewidth=0, label="95% interval")
    ax.axhline(exact, color=second, linewidth=1.2, linestyle="--", label=f"exact: {exact:.2%}")
    ax.set(xscale="log", xlabel="Games played (log scale)", ylabel="Share of wins")
    ax.xaxis.set(major_formatter="{x:,.0f}", minor_formatter="")
    ax.yaxis.set_major_formatter(lambda y, _: f"{100 * y:zg}%")
    legend(ax)
    finding = (
        f"After game {games[-1]:,.0f} the first player has won {share[-1]:.2%}; "
        f"the exact chance is {exact:.2%}."
    )
    title = "Simulation closes in on the exact answer"
    describe(ax, title, "the first player's share of wins so far", finding, data, omit=["games"])


def game_length(data: pd.DataFrame, ax: Axes) -> None:
    """How many turns games take, and who wins them.

    The axis stops once under 0.01% of games are left. Over 200 lengths are gathered into bins.

    Parameters
    ----------
    data : Evaluation, Estimate or DataFrame
        From `gw.evaluate` or `gw.simulate`, or its `.turns`. Or the `.lengths()` of a game of your
        own.
    """
    data = checked(data, ["winner"], ["turns", "probability"], ["turns", "winner"], part="turns")
    theme = current_theme()
    heights = data.pivot(index="turns", columns="winner", values="probability").fillna(0)
    total = heights.sum(axis=1)
    is_whole = np.isclose(total.sum(), 1)  # only then may its mean and its sums be stated
    is_guess_who = data.attrs.get("gamelib")
    shown = heights[total[::-1].cumsum()[::-1] >= 1e-4 * total.sum()]
    step = int(np.ptp(shown.index) // 200 + 1)
    shown = shown.groupby(shown.index // step * step + (step - 1) / 2).sum()
    labels = {"draw": "drawn", "loss": "lost", "nobody": "games"}
    seats = ["first", "second"] if set(heights) <= {"first", "second"} else [*heights]
    seats.sort(key=labels.__contains__)
    colours = theme.plain if len(seats) <= 2 else theme.palette(len(seats))
    below = 0 * shown.sum(axis=1)
    key: dict = {}
    for seat in (seat for seat in seats if seat in heights):
        name = labels.get(seat) or f"{'player ' * seat.isdigit()}{seat} wins"
        name += f" {percent(heights[seat].sum())}" if is_whole and seat != "nobody" else ""
        colour = theme.faint if seat in labels and seats[1:] else colours[seats.index(seat)]
        key[name] = ax.bar(shown.index, shown[seat], 0.8 * step, below, color=colour, linewidth=0)
        below = below + shown[seat]
    finding = f"The commonest length shown is {total.idxmax()}, in {percent(total.max())} of games."
    if is_whole:
        mean = total @ total.index
        finding = f"A game lasts {mean:.2f} turns on average"
        if is_guess_who:
            finding += f", and from {total.index[0]} to {total.index[-1]} in all; "
            finding += f"the {next(iter(key)).replace('wins', 'player wins')}."
        else:
            finding += f", and most often {total.idxmax()}."
        key[f"mean: {mean:.2f} turns"] = ax.axvline(
            mean, color=theme.ink if seats[2:] else theme.accent, lw=1.5, linestyle="--"
        )
    ax.update_datalim([(1, 0), (12 if is_guess_who else 1, 1.04 * below.max())])
    ax.set(xlabel="Turns", ylabel="Share of games")
    ax.locator_params("x", integer=True, steps=[1, 2, 5, 10])
    ax.yaxis.set_major_formatter(lambda y, _: f"{100 * y:zg}%")
    legend(ax, key)
    sizes = " or ".join(map(str, data["n"].unique())) if "n" in data else ""
    sizes = sizes and f"the first player starts with {sizes} faces"
    subtitle = (
        "a turn is one question or one guess"
        if is_guess_who
        else "the share of games of each length"
    )
    foot = "; ".join(filter(None, [sizes, f"each bar gathers {step} lengths" * (step > 1)]))
    describe(
        ax, "How long does a game last?", subtitle, f"{finding} {sizes.capitalize()}", data, foot
    )
