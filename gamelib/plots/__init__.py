"""Charts. A plot is a function of (data, ax), and a `Chart` draws one at any size, in any `Theme`.

Ours can also be called by themselves, with an optional ax, title and subtitle, and return the Axes.
"""

from functools import partial
from typing import Any

from explorable.charts import line_chart
from explorable.charts.chart import Chart
from explorable.charts.look import use
from explorable.charts.smoothing import loess
from explorable.charts.standalone import standalone
from explorable.charts.theme import Theme
from gamelib.old_scripts import without_old_options
from gamelib.plots import any_map
from gamelib.plots.conditions import explained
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
from gamelib.plots.median_game import maps as median_maps
from gamelib.plots.median_game import players, rankings, results, variations


def _prepared(plot: str, data: Any, options: dict) -> tuple[Any, dict]:
    data, options = without_old_options(plot, data, options)
    if plot in ("lines", "grid"):
        data = explained(data, [options.get(name) for name in ("x", "y", "by", "value")])
    return data, options


_offered = partial(standalone, prepare=_prepared)

boards = _offered(games.boards)
name_tiles = _offered(games.name_tiles)
duel = _offered(maps.duel)
handicap = _offered(maps.handicap)
position_map = _offered(maps.position_map)
hiding_places = _offered(real_boards.hiding_places)
openings = _offered(real_boards.openings)
decision_tree = _offered(tree.decision_tree)
convergence = _offered(strategies.convergence)
game_length = _offered(strategies.game_length)
optimal_curve = _offered(strategies.optimal_curve)
size_curves = _offered(strategies.size_curves)
split_curves = _offered(sweeps.split_curves)
sweeps_side_by_side = _offered(sweeps.sweeps_side_by_side)
grid = _offered(any_map.grid)
lines = _offered(line_chart.lines)
pairings = _offered(median_maps.pairings)
play_map = _offered(median_maps.play_map)
learning_curve = _offered(players.learning_curve)
self_play = _offered(players.self_play)
ladder = _offered(rankings.ladder)
ranking = _offered(rankings.ranking)
game_rounds = _offered(results.game_rounds)
score_distribution = _offered(results.score_distribution)
winners = _offered(results.winners)
evolution = _offered(variations.evolution)
levels = _offered(variations.levels)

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
    "grid",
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
