"""Explorers of Guess Who."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from explorable.basics import checks as check
from explorable.basics.memory import remembered
from explorable.sliders.knobs import Knob, Slider, Span, Tick, menu
from explorable.sliders.question import View
from explorable.widgets.explorer import Explorer, explore
from gamelib import guess_who as gw
from gamelib import plots
from gamelib.explorers.commentary import both_ways, moves_text
from gamelib.guess_who.moves import MAX_N
from gamelib.guess_who.simulation import Estimate
from gamelib.guess_who.solver import MAX_SOLVED_N
from gamelib.guess_who.strategies import Strategy

Strategies = Mapping[str, Strategy] | None
EXACT, SIMULATED = "exact", "simulated"
RULES = {
    "A wrong guess loses": "riddler",
    "No guesses: race to one face": "race",
    "A wrong guess costs a turn": "lenient",
}
RULES_MENU = menu(RULES, label="Rules")
_POST_RANGE = 10, 100
_SLIDER_FRACTIONS = [percent / 100 for percent in range(10, 51)]
_SHARE = "Share asked about"
_FRACTION = Slider(0.1, 0.5, 0.01, value=0.3, label=_SHARE, form=".0%", main=True)


def method_knobs(games: int, method: str = EXACT) -> dict[str, Knob]:
    """Exact or simulated; games and seed are live only when they count."""

    def used(values: Mapping[str, Any]) -> bool:
        return values["method"] == SIMULATED

    return {
        "method": menu([EXACT, SIMULATED], value=method, label="Method"),
        "games": Knob(value=games, label="Games", used=used),
        "seed": Knob(value=1, label="Seed", used=used),
    }


def limits(usual: tuple[float, float], *values: pd.Series) -> tuple[float, float]:
    """Limits that hold still through a drag. They give way only to values that lie outside."""
    low = min(usual[0], *(np.floor(50 * own.min()) / 50 for own in values))
    high = max(usual[1], *(np.ceil(50 * own.max()) / 50 for own in values))
    margin = 0.04 * (high - low)
    return float(round(low - margin, 4)), float(round(high + margin, 4))


def named(name: str, explorer: Explorer) -> Explorer:
    explorer.bar.name.value = name
    return explorer


def split_curves(max_n: int = 200, *, optimal: bool = False) -> Explorer:
    """The chart of @tmasjc's post, with sliders for the board and the share asked about.

    It opens on the post's 30 sizes of board. Any other range gets 30 even steps. Its knobs, for
    `.set` and `.for_readers`, are `n`, `fraction`, `sizes`, `span`, `rules`, `optimal`, `method`,
    `games` and `seed`.

    Parameters
    ----------
    max_n : int
        The most faces that its sliders offer.
    optimal : bool
        Whether it opens with perfect play drawn too.

    Returns
    -------
    Explorer
        The live chart. End a cell with it to show it.
    """
    max_n = check.whole("max_n", max_n, 100, MAX_N)

    @lru_cache(maxsize=16)
    def sweep(sizes: Any, fractions: tuple, rules: str, optimal: bool, *dice: Any) -> pd.DataFrame:
        table = gw.sweep(sizes, fractions, *dice, rules=rules)  # type: ignore[misc]
        table = table.assign(highlight=isinstance(sizes, int))
        return gw.with_optimal(table) if optimal else table

    def view(
        n: int,
        fraction: float,
        sizes: tuple[int, int],
        span: float,
        rules: str,
        optimal: bool,
        method: str,
        games: int,
        seed: int,
    ) -> View:
        exact = gw.win_probability(n, gw.fraction_split(fraction), rules=rules)
        share = _FRACTION.words(fraction)
        lines = [f"With {n} faces, asking about {share}, the first player wins {both_ways(exact)}"]
        if optimal and rules != "riddler" and max(n, *sizes) > MAX_SOLVED_N:
            lines.append(f"Optimal play under these rules is known up to {MAX_SOLVED_N:,} faces.")
            optimal = False
        how = rules, optimal, *((games, seed) if method == SIMULATED else ())
        ns = gw.POST_SIZES if sizes == _POST_RANGE else tuple(np.linspace(*sizes, 30).round())
        chosen = sweep(n, tuple(dict.fromkeys([*_SLIDER_FRACTIONS, fraction])), *how)
        data = pd.concat([sweep(ns, gw.POST_FRACTIONS, *how), chosen], ignore_index=True)
        if method == SIMULATED:
            won = chosen["probability"][(chosen["fraction"] - fraction).abs().idxmin()]
            lines.append(f"Simulated: {Estimate(round(won * games), games)}")
        if optimal:
            best = Fraction(chosen["optimal"][0]).limit_denominator(n * n)
            lines.append(f"With perfect play on both sides it would be {both_ways(best)}")
        ylim = limits((0.5, 0.6 if rules == "riddler" else 1), data["probability"])
        options: dict[str, Any] = {"n": n, "fraction": fraction, "span": span, "ylim": ylim}
        return View(plots.Chart(plots.split_curves, data, **options), lines)

    explorer = explore(
        view,
        n=Slider(2, max_n, value=24, label="Faces on the board, N", main=True),
        fraction=_FRACTION,
        sizes=Span(Slider(2, max_n), value=_POST_RANGE, label="Range of N"),
        span=Slider(0.25, 1.0, 0.05, value=0.75, label="Loess span"),
        rules=RULES_MENU,
        optimal=Tick(value=optimal, label="Perfect play"),
        **method_knobs(2_000),
    )
    return named("split curves", explorer)


def size_curves(strategies: Strategies = None, max_n: int = 500) -> Explorer:
    """A strategy's chance against the number of faces, beside any strategies of your own.

    Its knobs, for `.set` and `.for_readers`, are `fraction`, `split`, `largest`, `mode`, `opponent`
    and `rules`.

    Parameters
    ----------
    strategies : dict, optional
        Strategies of your own, by name.
    max_n : int
        The most faces that its sliders offer.

    Returns
    -------
    Explorer
        The live chart. End a cell with it to show it.
    """
    own = check.named("strategies", strategies or {})
    max_n = check.whole("max_n", max_n, 100, MAX_N)
    rivals: dict[str, Strategy | None] = {"itself": None, "optimal play": gw.optimal}
    rivals |= {check.unused_name(name, rivals): strategy for name, strategy in own.items()}

    @remembered
    def own_curves(largest: int, opponent: str, rules: str) -> list[pd.DataFrame]:
        return [gw.compare(range(2, largest + 1), own, rivals[opponent], rules)] if own else []

    def view(
        mode: str, fraction: float, split: int, largest: int, opponent: str, rules: str
    ) -> View:
        name = f"asking about {_FRACTION.words(fraction)}"
        strategy = gw.fraction_split(fraction)
        if mode == "fixed split":
            name = f"fixed split {split}"
            strategy = gw.fixed_split(split)
        name = check.unused_name(name, own)
        chosen = gw.compare(range(2, largest + 1), {name: strategy}, rivals[opponent], rules)
        data = pd.concat([chosen, *own_curves(largest, opponent, rules)])
        data = data if opponent == "itself" else data.assign(opponent=opponent)
        peak = chosen.iloc[chosen["probability"].argmax()]
        ends = data[data["n"] == largest]
        wins = [f"{row.strategy} wins {row.probability:.2%}" for row in ends.itertuples()]
        lines = [
            f"{name.capitalize()} peaks at {peak['n']} faces, with {peak['probability']:.2%}",
            f"With {largest} faces, against {opponent}, {check.listed(wins)}.",
        ]
        usual = (0.5, 0.6 if rules == "riddler" else 1) if opponent == "itself" else (0, 0.6)
        ylim = limits(usual, data["probability"])
        return View(plots.Chart(plots.size_curves, data, highlight=name, ylim=ylim), lines)

    def asks(mode: str) -> dict[str, Any]:
        return {"main": True, "used": lambda values: values["mode"] == mode}

    def top(values: Mapping[str, Any]) -> int:
        solved = values["opponent"] == "optimal play" and values["rules"] != "riddler"
        return MAX_SOLVED_N if solved else MAX_N

    explorer = explore(
        view,
        fraction=Slider(0.05, 0.95, 0.01, value=0.3, label=_SHARE, form=".0%", **asks("fraction")),
        split=Slider(1, 30, value=1, label="Faces asked about", **asks("fixed split")),
        largest=Slider(10, max_n, top=top, value=100, label="Largest N"),
        mode=menu(["fraction", "fixed split"], label="Ask about a"),
        opponent=menu(list(rivals), label="Opponent"),
        rules=RULES_MENU,
    )
    return named("size curves", explorer)


def optimal_curve() -> Explorer:
    """Perfect play against the number of faces, beside asking about a fixed share.

    Its knobs, for `.set` and `.for_readers`, are `fraction`, `smallest` and `largest`.

    Returns
    -------
    Explorer
        The live chart. End a cell with it to show it.
    """

    @lru_cache(maxsize=8)
    def perfect(largest: int) -> pd.DataFrame:
        return gw.compare(range(2, largest + 1), {"optimal play": gw.optimal})

    def view(fraction: float, smallest: int, largest: int) -> View:
        name = f"asking about {_FRACTION.words(fraction)}"
        habit = gw.compare(range(smallest, largest + 1), {name: gw.fraction_split(fraction)})
        best = perfect(largest)[smallest - 2 :]
        lines = [
            f"{t['strategy'].iloc[0]}: {t['probability'].min():.2%} to {t['probability'].max():.2%}"
            for t in (habit, best)
        ]
        data = pd.concat([best, habit])
        ylim = limits((0.5, 0.6), data["probability"])
        title = "Perfect play never settles down"
        chart = plots.Chart(plots.optimal_curve, data, highlight=name, ylim=ylim, title=title)
        return View(chart, lines)

    smallest = Slider(2, 64, value=8, label="Smallest N")
    largest = menu([2**k for k in range(7, 13)], value=1024, label="Largest N")
    return named(
        "optimal curve", explore(view, fraction=_FRACTION, smallest=smallest, largest=largest)
    )


def position_map(n: int = 48, *, show: str = "value") -> Explorer:
    """A map of every position, and what each move is worth at one of them.

    Its knobs, for `.set` and `.for_readers`, are `mine`, `theirs`, `show` and `rules`.

    Parameters
    ----------
    n : int
        The most faces on the map.
    show : {"value", "move"}
        Whether it opens on the chance of winning, or on the smallest best question.

    Returns
    -------
    Explorer
        The live chart. End a cell with it to show it.
    """
    n = check.whole("n", n, 2, 300, " for a live map")
    solved = lru_cache(maxsize=None)(lambda rules: gw.solve(n, rules))

    def view(mine: int, theirs: int, show: str, rules: str) -> View:
        solution = solved(rules)
        at = (mine, theirs)
        lines = [
            f"With {check.counted(mine, 'face')} against {theirs}, the player to move wins "
            + both_ways(solution.value(*at))
        ]
        worth = solution.move_values(*at)
        if len(set(worth.values())) > 1:
            worst = min(worth, key=worth.__getitem__)
            lines.append(f"It is best to {moves_text(solution.best_moves(*at))}.")
            lines.append(
                f"It is worst to {moves_text((worst,))}, which wins {both_ways(worth[worst])}."
            )
        elif worth:
            lines.append(
                "Every move is as good." if len(worth) > 1 else "The only move is to guess."
            )
        return View(
            plots.Chart(plots.position_map, solution.table(at), position=at, show=show), lines
        )

    explorer = explore(
        view,
        mine=Slider(1, n, value=min(24, n), label="My faces left", main=True),
        theirs=Slider(1, n, value=min(24, n), label="Opponent's faces left", main=True),
        show=menu(
            ["value", "move"], value=check.choice("show", show, ["value", "move"]), label="Map"
        ),
        rules=RULES_MENU,
    )
    return named(f"{show} map", explorer)


def duel() -> Explorer:
    """My share against yours, with the best reply and what each share loses to perfect play.

    Its knobs, for `.set` and `.for_readers`, are `mine`, `yours`, `n` and `rules`.

    Returns
    -------
    Explorer
        The live chart. End a cell with it to show it.
    """
    table = lru_cache(maxsize=256)(gw.duel)
    share = Slider(0.1, 0.5, 0.02, value=0.3, main=True)
    words = share.words

    def view(mine: float, yours: float, n: int, rules: str) -> View:
        mine, yours = (float(check.fraction("a share", own)) for own in (mine, yours))
        data = table(n, tuple(sorted({*gw.POST_FRACTIONS, mine, yours})), rules)
        column = data[data["second"] == yours]
        cell = column[column["first"] == mine].iloc[0]
        reply = column[column["best_reply"]].iloc[0]
        chance = Fraction(cell["probability"]).limit_denominator(n * n)
        loss = cell["optimal"] - cell["against_optimal"]
        lines = [
            f"{words(mine)} against {words(yours)}: I win {both_ways(chance)}",
            f"My smallest best reply is {words(reply['first'])}, "
            f"which wins {reply['probability']:.2%}.",
            f"Against optimal play, {words(mine)} gives away {100 * loss:.2f} points.",
        ]
        return View(plots.Chart(plots.duel, data, mine=mine, yours=yours), lines)

    explorer = explore(
        view,
        mine=replace(share, label="My fraction"),
        yours=replace(share, label="Your fraction"),
        n=Slider(4, 200, value=24, label="Faces on the board, N"),
        rules=RULES_MENU,
    )
    return named("duel", explorer)
