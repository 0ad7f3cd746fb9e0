"""Live charts: controls on a function that returns a Chart, above a bar that exports the result.

`explore` makes one from a function of your own, and the rest are made in the same way. Each has
`.chart`, `.set(...)` to move its controls from Python, and `.frames(slider)` for a GIF.
"""

from explorable.widgets.explorer import Explorer, explore, publish, side_by_side
from gamelib.explorers.at_home import handicap, openings
from gamelib.explorers.guess_who import duel, optimal_curve, position_map, size_curves, split_curves
from gamelib.explorers.median_game import ladder, play_map, score_distribution, tournament
from gamelib.explorers.own_game import play_own_game
from gamelib.explorers.play import play_board, play_guess_who, play_median_game
from gamelib.explorers.variations import equilibrium, evolution, levels
from gamelib.play.on_screen import GameTable

__all__ = [
    "Explorer",
    "GameTable",
    "duel",
    "equilibrium",
    "evolution",
    "explore",
    "handicap",
    "ladder",
    "levels",
    "openings",
    "optimal_curve",
    "play_board",
    "play_guess_who",
    "play_map",
    "play_median_game",
    "play_own_game",
    "position_map",
    "publish",
    "score_distribution",
    "side_by_side",
    "size_curves",
    "split_curves",
    "tournament",
]
