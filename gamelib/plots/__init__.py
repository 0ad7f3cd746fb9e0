"""Charts. Every plot takes tidy data and an optional ax, and returns the Axes.

Each also takes title and subtitle. Wrap one in a `Chart` to redraw it at any size, in any `Theme`.
"""

from gamelib.plots.any_table import lines
from gamelib.plots.chart import Chart
from gamelib.plots.duels import duel
from gamelib.plots.guess_who import convergence, game_length, size_curves
from gamelib.plots.guess_who_solved import boards, optimal_curve
from gamelib.plots.maps import handicap, position_map
from gamelib.plots.median_game import game_rounds, play_map, score_distribution, winners
from gamelib.plots.median_game_solved import ladder, learning_curve, pairings, ranking
from gamelib.plots.real_boards import decision_tree, hiding_places, name_tiles, openings
from gamelib.plots.sizes import use
from gamelib.plots.smoothing import loess
from gamelib.plots.sweeps import split_curves, sweeps_side_by_side
from gamelib.plots.theme import Theme
from gamelib.plots.variations import evolution, levels, self_play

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
