"""Explorers of the median game's variations."""

import math
from typing import Any

from explorable.basics import checks as check
from explorable.charts.phrases import leaders, percent
from explorable.sliders.knobs import Slider
from explorable.sliders.question import View
from explorable.widgets.explorer import Explorer, explore
from gamelib import median_game as mg
from gamelib import plots
from gamelib.explorers.guess_who import named
from gamelib.explorers.lineup import ALWAYS, EQUILIBRIUM, PLAIN, Lineup, rules_of
from gamelib.explorers.median_game import in_seats, seat_menus
from gamelib.median_game.seats import Players


def equilibrium(rules: mg.Rules | None = None) -> Explorer:
    """The equilibrium's opening and its share of drawn games, as the price of a draw moves.

    Its knobs, for `.set` and `.for_readers`, are `rounds`, `numbers`, `draw` and `ties`.

    Parameters
    ----------
    rules : Rules, optional
        The rules that it opens with.

    Returns
    -------
    Explorer
        The live chart. End a cell with it to show it.
    """
    lineup = Lineup(None, rules)

    def view(**values: Any) -> View:
        rules = rules_of(values)
        player = mg.equilibrium(rules)
        table = mg.self_play(player, rules)
        drawn = table["no_winner"][0]
        gain = max(mg.exploitability(player), 1e-12)  # anything less is rounding
        lines = [
            f"No winner in {percent(drawn)} of games",
            f"Each player wins {percent((1 - drawn) / 3)}. A switch of strategy gains at most "
            f"{10 ** math.ceil(math.log10(gain)):.0e}.",
        ]
        return View(
            plots.Chart(plots.self_play, table, title="One equilibrium", ylim=(0, 1.1)), lines
        )

    knobs = lineup.knobs(lambda values: [EQUILIBRIUM], main="draw")
    del knobs["n"]
    return named("equilibrium", explore(view, **knobs))


def evolution(players: Players | None = None, rules: mg.Rules | None = None) -> Explorer:
    """Which of the simple players, and of your own, survive, as the price of a draw moves.

    Its knobs, for `.set` and `.for_readers`, are `generations`, `n`, `rounds`, `numbers`, `draw`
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
    names = list(dict.fromkeys([*lineup.own, ALWAYS, *PLAIN]))

    def view(generations: int, n: int, **values: Any) -> View:
        rules = rules_of(values)
        field = {lineup.label(name, n): lineup.player(name, n, rules) for name in names}
        table = mg.evolve(field, generations, rules, games=300, seed=1)
        shares = table[-len(field) :].set_index("player")["share"]
        ahead = leaders(shares, "leads", "are level")
        after = check.counted(generations, "generation")
        lines = [
            f"After {after}, {ahead} with {percent(shares.max())}"
            + (", from simulated games" if "method" in table else ""),
            check.listed(f"{name} has {percent(share)}" for name, share in shares.items()) + ".",
        ]
        return View(plots.Chart(plots.evolution, table), lines)

    generations = Slider(10, 1_000, 10, value=300, label="Generations")
    knobs = lineup.knobs(lambda values: names, main="draw")
    return named("evolution", explore(view, **knobs, generations=generations))


def levels(players: Players | None = None, rules: mg.Rules | None = None) -> Explorer:
    """Hofstadter's nested game for any three players. Your own take the first seats.

    Its knobs, for `.set` and `.for_readers`, are `games`, `first`, `second`, `third`, `n`,
    `rounds`, `numbers`, `draw` and `ties`.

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

    def view(games: int, n: int, **values: Any) -> View:
        rules = rules_of(values)
        table = mg.levels(lineup.seated(in_seats(values), n, rules), games, 3, rules)
        lines = []
        for level, rows in table[table["player"] != mg.NO_WINNER].groupby("level"):
            chances = rows.set_index("player")["probability"]
            ahead = leaders(chances, "wins most", "are level")
            lines.append(f"Level {level}: {ahead}, with {percent(chances.max())}")
        ylim = 0, 1.1 * max(0.25, table["probability"][table["player"] != mg.NO_WINNER].max())
        return View(plots.Chart(plots.levels, table, ylim=ylim), lines)

    explorer = explore(
        view,
        games=Slider(1, 20, value=6, label="Games in each level", main=True),
        **seat_menus(lineup, ["chase the middle", "dodge when ahead", "random"]),
        **lineup.knobs(in_seats, main=""),
    )
    return named("levels", explorer)
