"""A chart of every kind, for tests that hold for all of them."""

from functools import cache

import pandas as pd
import pytest

from gamelib import guess_who as gw
from gamelib import median_game as mg
from gamelib import own_game as og
from gamelib import plots
from gamelib.plots import Chart
from tests import own_games

RANDOM_PAIR = {"random 1": mg.random_player, "random 2": mg.random_player}
NAMES = [
    *("grid", "own scores", "own length"),
    *("post", "overlay", "two", "sizes", "convergence", "optimal", "value", "move", "duel"),
    *("boards", "scores", "long scores", "winners", "rounds", "by score", "by player"),
    *("ladder", "ranking", "pairings", "learning", "paid ladder", "lines", "ramp", "length"),
    *("handicap", "openings", "tree", "hiding", "tiles", "self play", "levels", "evolution"),
]
_EVERYDAY = "post", "value", "scores", "paid ladder", "pairings", "lines", "tree"  # one of a family
IN_TURN = [
    pytest.param(name, marks=[] if name in _EVERYDAY else pytest.mark.slow) for name in NAMES
]
AWKWARD = ["$5 v $10", "_me", "=1+1"]


def dice_player(my_score, others, rng):
    return rng.permutation(8) + 1


@cache
def specimens():
    sweep = gw.sweep(gw.POST_SIZES, gw.POST_FRACTIONS)
    strategies = {"optimal": gw.optimal, "fraction 0.30": gw.fraction_split(0.3)}
    players = {"always 4": mg.always_n(4), **RANDOM_PAIR}
    awkward = dict(zip(AWKWARD, players.values(), strict=True))
    long = {f"a player with a very long name indeed {i}": mg.edges for i in range(2)}
    roster = mg.roster() | {f"always {n}": mg.always_n(n) for n in (2, 3)} | long
    tournament = mg.tournament(roster)
    match = gw.Match(24, gw.optimal, seed=1)
    match.move(12)
    match.move(5)
    curve = pd.DataFrame({"games": [10, 100, 1000], "probability": [0.16, 0.18, 0.21]})
    board, fined = gw.classic_board(), mg.Rules(6, 7, draw=-0.5)
    on_board = gw.Match(board, gw.most_even, seed=1)
    on_board.move("big mouth")
    search = gw.search(board.only(board.names[:12]))
    moves = og.solve(og.Game(own_games.guess_who)).table().query("player == 0")
    undercut = og.Game(own_games.undercut, AWKWARD[:2]).starting(rounds=3)
    truel = og.evaluate(og.Game(own_games.truel, AWKWARD), [og.random_player] * 3)
    return {
        "grid": Chart(plots.grid, moves, x="theirs", y="mine", value="best_move"),
        "own scores": Chart(
            plots.score_distribution, og.evaluate(undercut, [og.random_player] * 2).scores()
        ),
        "own length": Chart(plots.game_length, truel.lengths()),
        "post": Chart(plots.split_curves, sweep),
        "overlay": Chart(plots.split_curves, gw.with_optimal(sweep), n=23, fraction=0.4),
        "two": Chart(plots.sweeps_side_by_side, {"as printed": gw.post_sweep(), "exact": sweep}),
        "sizes": Chart(
            plots.size_curves,
            gw.compare(range(2, 101), strategies | dict.fromkeys(AWKWARD, gw.fixed_split(3))),
            highlight="fraction 0.30",
        ),
        "convergence": Chart(plots.convergence, gw.convergence(4, gw.fixed_split(1), seed=1)),
        "optimal": Chart(
            plots.optimal_curve, gw.compare(range(8, 1025), strategies), highlight="fraction 0.30"
        ),
        "value": Chart(plots.position_map, gw.solve(40).table((24, 24)), position=(24, 24)),
        "move": Chart(
            plots.position_map, gw.solve(40).table((14, 9)), position=(14, 9), show="move"
        ),
        "duel": Chart(plots.duel, gw.duel(24), mine=0.5, yours=0.3),
        "boards": Chart(plots.boards, match.table()),
        "scores": Chart(plots.score_distribution, mg.evaluate(players)),
        "long scores": Chart(
            plots.score_distribution,
            mg.simulate({"NA": mg.centre, **long}, 50, 1, mg.Rules(40, 12)),
        ),
        "winners": Chart(plots.winners, mg.simulate(awkward, seed=1)),
        "rounds": Chart(plots.game_rounds, mg.simulate_game(awkward, seed=1)),
        "by score": Chart(plots.play_map, mg.plays_by_score(mg.dodge_when_ahead)),
        "by player": Chart(plots.play_map, mg.plays(roster, 1, (0, 2), 5)),
        "ladder": Chart(
            plots.ladder, mg.ladder({**mg.roster(), "007": dice_player}, RANDOM_PAIR, seed=1)
        ),
        "ranking": Chart(plots.ranking, tournament.ranking),
        "pairings": Chart(plots.pairings, tournament.pairs),
        "learning": Chart(plots.learning_curve, curve.assign(floor=0.155, ceiling=0.346)),
        "paid ladder": Chart(plots.ladder, mg.ladder(mg.roster(fined), RANDOM_PAIR, fined)),
        "lines": Chart(
            plots.lines,
            gw.compare(range(2, 30), strategies, gw.fixed_split(3), "lenient"),
            x="n",
            y="probability",
            by="strategy",
        ),
        "ramp": Chart(plots.lines, sweep, x="fraction", y="probability", by="n", highlight=23),
        "length": Chart(plots.game_length, gw.evaluate((9, 24), gw.fixed_split(1), gw.optimal)),
        "handicap": Chart(
            plots.handicap, gw.handicap(24, gw.fixed_split(1), gw.optimal), position=(9, 24)
        ),
        "openings": Chart(plots.openings, gw.solve(board.only(board.names[:9])).openings()[:12]),
        "tree": Chart(plots.decision_tree, search),
        "hiding": Chart(plots.hiding_places, search),
        "tiles": Chart(plots.name_tiles, on_board.faces()),
        "self play": Chart(plots.self_play, mg.self_play(mg.equilibrium(fined), fined)),
        "levels": Chart(plots.levels, mg.levels(awkward, levels=5)),
        "evolution": Chart(plots.evolution, mg.evolve(roster, 100, mg.Rules(draw=-0.3))),
    }


def careless(mine, theirs):
    """The stored pickles name this function."""
    return gw.GUESS
