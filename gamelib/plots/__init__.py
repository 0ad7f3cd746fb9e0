"""Charts. Every plot takes tidy data and an optional ax, and returns the Axes.

Each also takes title and subtitle. Wrap one in a `Chart` to redraw it at any size, in any `Theme`.
"""

from gamelib.plots.chart import Chart
from gamelib.plots.guess_who.games import boards, name_tiles
from gamelib.plots.guess_who.maps import duel, handicap, position_map
from gamelib.plots.guess_who.real_boards import decision_tree, hiding_places, openings
from gamelib.plots.guess_who.strategies import convergence, game_length, optimal_curve, size_curves
from gamelib.plots.guess_who.sweeps import split_curves, sweeps_side_by_side
from gamelib.plots.line_chart import lines
from gamelib.plots.look import use
from gamelib.plots.median_game.players import learning_curve, play_map, self_play
from gamelib.plots.median_game.rankings import ladder, pairings, ranking
from gamelib.plots.median_game.results import game_rounds, score_distribution, winners
from gamelib.plots.median_game.variations import evolution, levels
from gamelib.plots.smoothing import loess
from gamelib.plots.theme import Theme

__all__ = [
    "Chart",
    "Theme",
    "boards",
    "convergence",
    "decision_tree",
    "duel",
    "evolution",
    "game_length",
    "game_rounds",
    "handicap",
    "hiding_places",
    "ladder",
    "learning_curve",
    "levels",
    "lines",
    "loess",
    "name_tiles",
    "openings",
    "optimal_curve",
    "pairings",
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
