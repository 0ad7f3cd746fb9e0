"""Explorers of the median game."""

from contextlib import suppress
from typing import Any

import pandas as pd

from explorable.basics import checks as check
from explorable.basics.memory import remembered
from explorable.charts.phrases import leaders, short
from explorable.sliders.knobs import Knob, Slider, Tick, Values, menu
from explorable.sliders.question import View
from explorable.widgets.explorer import Explorer, explore
from gamelib import median_game as mg
from gamelib import plots
from gamelib.common.dice import RollsDice
from gamelib.explorers.guess_who import EXACT, SIMULATED, method_knobs, named
from gamelib.explorers.lineup import ALWAYS, Lineup, rules_of
from gamelib.median_game.outcome import Outcome
from gamelib.median_game.round_robin import Tournament
from gamelib.median_game.rules import MAX_EXACT_ROUNDS
from gamelib.median_game.seats import Players

SEATS = "first", "second", "third"


def seat_menus(lineup: Lineup, usual: list[str]) -> dict[str, Knob]:
    """The user's own players take the first seats."""
    opening = [*lineup.own, *(usual[1:] if lineup.own else usual)]
    return {
        seat: menu(lineup.names, value=name, label=f"{seat.title()} seat")
        for seat, name in zip(SEATS, opening, strict=False)
    }


def in_seats(values: Values) -> list[str]:
    return [values[seat] for seat in SEATS]


def _standings(table: pd.DataFrame, lineup: Lineup, rules: mg.Rules) -> list[str]:
    """Who leads a table that is sorted by payoff, and how the user's own players did."""
    payoffs = table.set_index("player")["payoff"]
    form = "a mean payoff of {:.4f}" if rules.draw else "{:.2%}"  # unpaid, a payoff is a chance
    notes = table.set_index("player")["method"].map({EXACT: "", SIMULATED: " (simulated)"})
    figures = payoffs.map(form.format) + notes
    lead = f"{leaders(payoffs, 'leads', 'are level')} with {figures.iloc[0]}"
    own = [f"{name} has {figures[name]}" for name in lineup.own if name in figures]
    return [lead, *([f"{check.listed(own)}."] if own else [])]


def score_distribution(players: Players | None = None, rules: mg.Rules | None = None) -> Explorer:
    """Final scores, or who wins, for any three players. Your own take the first seats.

    Its knobs, for `.set` and `.for_readers`, are `n`, `first`, `second`, `third`, `show`, `method`,
    `games`, `seed`, `rounds`, `numbers`, `draw` and `ties`.

    Parameters
    ----------
    players : dict, optional
        Players of your own, by name.
    rules : Rules, optional
        The rules that it opens with.

    Returns
    -------
    Explorer
        The live chart. End a cell with it to show it.
    """
    lineup = Lineup(players, rules)

    @remembered
    def result(seats: tuple[str, ...], n: int, rules: mg.Rules, *dice: int) -> Outcome:
        table = lineup.seated(list(seats), n, rules)
        if dice:
            return mg.simulate(table, dice[0], dice[1], rules)
        try:
            return mg.evaluate(table, rules)
        except RollsDice as error:
            error.advice = ": use simulated games, under Method"
            raise

    def view(show: str, n: int, method: str, games: int, seed: int, **values: Any) -> View:
        seats = tuple(in_seats(values))
        dice = (games, seed) if method == SIMULATED else ()
        outcome = result(seats, n if ALWAYS in seats else 1, rules_of(values), *dice)
        chances = outcome.win_probabilities.rename({mg.NO_WINNER: "nobody"})
        wins = check.listed(f"{name} wins {chance:.2%}" for name, chance in chances.items())
        means = check.listed(f"{mean:.3f}" for mean in outcome.mean_scores)
        played = check.counted(outcome.games, "simulated game") if outcome.games else "all games"
        lines = [f"Of {played}, {wins}.", f"The mean scores are {means}."]
        if outcome.rules.draw:
            lines.append(f"Mean payoffs: {check.listed(f'{p:.4f}' for p in outcome.mean_payoffs)}.")
        if show == "who wins":
            return View(plots.Chart(plots.winners, outcome.win_probabilities, xlim=(0, 1.2)), lines)
        ylim = (0, 1.1) if ALWAYS in seats else None  # always 1 is sure to score nothing
        return View(
            plots.Chart(plots.score_distribution, outcome.score_distribution, ylim=ylim), lines
        )

    def make(method: str) -> Explorer:
        knobs = lineup.knobs(in_seats) | seat_menus(lineup, [ALWAYS, "random", "random"])
        knobs |= {
            "show": menu(["final scores", "who wins"], label="Chart"),
            **method_knobs(10_000, method),
        }
        return named("score distribution", explore(view, **knobs))

    if lineup.rules.rounds <= MAX_EXACT_ROUNDS:
        with suppress(RollsDice):
            return make(EXACT)
    return make(SIMULATED)


def _on_ladder(values: Values) -> list[str]:
    return [ALWAYS, values["left"], values["right"]]


def ladder(players: Players | None = None, rules: mg.Rules | None = None) -> Explorer:
    """Five built-in players and any of your own, ranked against the same two opponents.

    Its knobs, for `.set` and `.for_readers`, are `n`, `left`, `right`, `rounds`, `numbers`, `draw`
    and `ties`.

    Parameters
    ----------
    players : dict, optional
        Players of your own, by name.
    rules : Rules, optional
        The rules that it opens with.

    Returns
    -------
    Explorer
        The live chart. End a cell with it to show it.
    """
    lineup = Lineup(players, rules)

    def view(left: str, right: str, n: int, **values: Any) -> View:
        rules = rules_of(values)
        opponents = lineup.seated([left, right], n, rules)
        rungs, remarks = lineup.rungs(n, rules, opponents)
        table = mg.ladder(rungs, opponents, rules, seed=1)
        chart = plots.Chart(plots.ladder, table)
        return View(chart, [*_standings(table, lineup, rules), *remarks])

    return named("ladder", explore(view, **lineup.knobs(_on_ladder), **lineup.opponent_menus()))


def play_map(players: Players | None = None, rules: mg.Rules | None = None) -> Explorer:
    """What the ladder's players and your own say, at a round and score that you choose.

    Its knobs, for `.set` and `.for_readers`, are `round_number`, `mine`, `one`, `other`, `left`,
    `right`, `n`, `rounds`, `numbers`, `draw` and `ties`.

    Parameters
    ----------
    players : dict, optional
        Players of your own, by name.
    rules : Rules, optional
        The rules that it opens with.

    Returns
    -------
    Explorer
        The live chart. End a cell with it to show it.
    """
    lineup = Lineup(players, rules)

    @remembered
    def cast(
        left: str, right: str, n: int, rules: mg.Rules
    ) -> tuple[Players, list[str], list[str]]:
        opponents = lineup.seated([left, right], n, rules)
        rungs, remarks = lineup.rungs(n, rules, opponents)
        for name, player in list(rungs.items()):
            try:
                mg.plays({name: player}, others=dict.fromkeys(opponents, 0), rules=rules)
            except RollsDice:
                del rungs[name]
                remarks.append(f"{name} has dice or a memory, so it has no fixed play to show.")
        return rungs, list(opponents), remarks

    def view(round_number: int, mine: int, one: int, other: int, n: int, **values: Any) -> View:
        rungs, names, remarks = cast(values["left"], values["right"], n, rules_of(values))
        scores = dict(zip(names, (one, other), strict=True))
        table = mg.plays(rungs, mine, scores, round_number, rules_of(values))
        head = f"Before round {round_number} I have {mine}, {names[0]} has {one}"
        head += f" and {names[1]} has {other}."
        return View(plots.Chart(plots.play_map, table), [head, *remarks])

    def score(label: str, value: int, *taken: str) -> Slider:
        """The three scores share the rounds that have been played."""

        def top(values: Values) -> int:
            return values["round_number"] - 1 - sum(values[key] for key in taken)

        return Slider(0, MAX_EXACT_ROUNDS - 1, top=top, value=value, label=label)

    last = min(lineup.rules.rounds, MAX_EXACT_ROUNDS)
    explorer = explore(
        view,
        round_number=Slider(
            1,
            MAX_EXACT_ROUNDS,
            top=lambda v: v["rounds"],
            value=max(1, last - 2),
            label="Round",
            main=True,
        ),
        mine=score("My score", int(last >= 6)),
        one=score("First opponent's score", int(last >= 6), "mine"),
        other=score("Second opponent's score", 2 if last >= 7 else 0, "mine", "one"),
        **lineup.opponent_menus(),
        **lineup.knobs(_on_ladder, main=""),
    )
    return named("what each plays", explorer)


def tournament(
    players: Players | None = None, rules: mg.Rules | None = None, *, show: str = "ranking"
) -> Explorer:
    """A tournament of every trio of the players that you tick.

    Its knobs, for `.set` and `.for_readers`, are `show`, `n`, `rounds`, `numbers`, `draw` and
    `ties`. Each player has a tick box too, such as `with random`.

    Parameters
    ----------
    players : dict, optional
        Players of your own, by name.
    rules : Rules, optional
        The rules that it opens with.
    show : {"ranking", "heat map"}
        The chart that it opens on.

    Returns
    -------
    Explorer
        The live chart. End a cell with it to show it.
    """
    lineup = Lineup(players, rules)
    views = ["ranking", "heat map"]
    keys = {f"with {name}": name for name in lineup.names}

    def ticked(values: Values) -> tuple[str, ...]:
        return tuple(name for key, name in keys.items() if values[key])

    @remembered
    def results(names: tuple[str, ...], n: int, rules: mg.Rules) -> Tournament:
        field = {lineup.label(name, n): lineup.player(name, n, rules) for name in names}
        return mg.tournament(field, rules, games=500, seed=1)

    def view(show: str, n: int, **values: Any) -> View:
        names = ticked(values)
        result = results(names, n if ALWAYS in names else 1, rules_of(values))
        methods = result.table["method"][::3].value_counts()
        counts = [f"{count} {method}" for method, count in methods.items()]
        lines = _standings(result.ranking, lineup, rules_of(values))
        lines.append(f"From {check.listed(counts)} {'match' if methods.sum() == 1 else 'matches'}.")
        if any(map(lineup.responds, names)):
            lines[-1] += " The best response was made for two random opponents."
        return View(
            plots.Chart(plots.ranking if show == "ranking" else plots.pairings, result), lines
        )

    def tick(key: str) -> Tick:
        """The last three players cannot be unticked."""
        return Tick(
            value=lineup.can_play(keys[key]),
            label=short(keys[key]),
            used=lambda v: not v[key] or len(ticked(v)) > 3,
        )

    chart = menu(views, value=check.choice("show", show, views), label="Chart")
    knobs = lineup.knobs(ticked, exact=False) | {"show": chart} | {key: tick(key) for key in keys}
    return named(f"tournament {show}", explore(view, **knobs))
