"""Charts. A plot is a function of (data, ax), and a `Chart` draws one at any size, in any `Theme`.

Ours can also be called by themselves, with an optional ax, title and subtitle, and return the Axes.
"""

from gamelib.plots import line_chart
from gamelib.plots._drawing.standalone import standalone
from gamelib.plots.chart import Chart
from gamelib.plots.guess_who import games, maps, real_boards, strategies, sweeps, tree
from gamelib.plots.helpers import (
    bars,
    checked,
    current_theme,
    describe,
    leaders,
    legend,
    panels,
    percent,
)
from gamelib.plots.look import use
from gamelib.plots.median_game import maps as median_maps
from gamelib.plots.median_game import players, rankings, results, variations
from gamelib.plots.smoothing import loess
from gamelib.plots.theme import Theme

boards = standalone(games.boards)
name_tiles = standalone(games.name_tiles)
duel = standalone(maps.duel)
handicap = standalone(maps.handicap)
position_map = standalone(maps.position_map)
hiding_places = standalone(real_boards.hiding_places)
openings = standalone(real_boards.openings)
decision_tree = standalone(tree.decision_tree)
convergence = standalone(strategies.convergence)
game_length = standalone(strategies.game_length)
optimal_curve = standalone(strategies.optimal_curve)
size_curves = standalone(strategies.size_curves)
split_curves = standalone(sweeps.split_curves)
sweeps_side_by_side = standalone(sweeps.sweeps_side_by_side)
lines = standalone(line_chart.lines)
pairings = standalone(median_maps.pairings)
play_map = standalone(median_maps.play_map)
learning_curve = standalone(players.learning_curve)
self_play = standalone(players.self_play)
ladder = standalone(rankings.ladder)
ranking = standalone(rankings.ranking)
game_rounds = standalone(results.game_rounds)
score_distribution = standalone(results.score_distribution)
winners = standalone(results.winners)
evolution = standalone(variations.evolution)
levels = standalone(variations.levels)

__all__ = [
    "Chart",
    "Theme",
    "bars",
    "boards",
    "checked",
    "convergence",
    "current_theme",
    "decision_tree",
    "describe",
    "duel",
    "evolution",
    "game_length",
    "game_rounds",
    "handicap",
    "hiding_places",
    "ladder",
    "leaders",
    "learning_curve",
    "legend",
    "levels",
    "lines",
    "loess",
    "name_tiles",
    "openings",
    "optimal_curve",
    "pairings",
    "panels",
    "percent",
    "play_map",
    "position_map",
    "ranking",
    "score_distribution",
    "self_play",
    "size_curves",
    "split_curves",
    "sweeps_side_by_side",
    "use",
    "winners",
]
