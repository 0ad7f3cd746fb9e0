"""Opening earlier releases' pickles, whose classes have moved or whose fields have changed."""

import math
import sys
from array import array
from importlib import import_module
from itertools import product
from types import ModuleType
from typing import Any

from gmpy2 import mpq

from gamelib.guess_who import best_play, strategies
from gamelib.own_game import outcome, solution
from gamelib.own_game.graph import Graph
from gamelib.own_game.numbers import TIE
from gamelib.own_game.strategies import Seat
from gamelib.own_game.values import Values, best

MOVED = {
    "gamelib._blame": "explorable.basics.tracebacks",
    "gamelib._dice": "gamelib.common.dice",
    "gamelib.guess_who.board": "gamelib.guess_who.boards.board",
    "gamelib.guess_who.board_counts": "gamelib.guess_who.boards.counting",
    "gamelib.guess_who.board_response": "gamelib.guess_who.boards.response",
    "gamelib.guess_who.board_solver": "gamelib.guess_who.boards.solver",
    "gamelib.guess_who.kinds": "gamelib.guess_who.boards.positions",
    "gamelib.guess_who.searching": "gamelib.guess_who.boards.searching",
    "gamelib.median_game.logit": "gamelib.common.logit",
    "gamelib.median_game.post": "gamelib.median_game.published",
    "gamelib.own_game.results": "gamelib.own_game.outcome",
    "gamelib.plots._drawing.headings": "explorable.charts.headings",
    "gamelib.plots.chart": "explorable.charts.chart",
    "gamelib.plots.look": "explorable.charts.look",
    "gamelib.plots.theme": "explorable.charts.theme",
}


class _Moved(ModuleType):
    """It imports the new module only when a pickle asks, since some of those load matplotlib."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(import_module(MOVED[self.__name__]), name)


sys.modules.update({old: _Moved(old) for old in MOVED})
vars(strategies)["optimal"] = best_play.optimal


def _upgrade_solution(new: solution.Solution, state: dict[str, Any]) -> None:
    """Format 6 has a graph for each start that was asked about. The first is the game's own."""
    vars(new).update(state)
    if "_values" in state:
        return
    old, game = state["_solved"][0], state["_game"]
    for player, seat in state["_seats"].items():
        state["_seats"][player] = Seat(game, player, seat._function, seat._who)
    new._values = values = Values(graph := Graph(game.players))
    graph.nodes = old.graph.positions
    graph.numbers = {graph.key(node): number for number, node in enumerate(graph.nodes)}
    graph.choices, graph.targets = old.graph.choices, old.graph.targets
    graph.first_action, graph.first_transition = old.graph.first_row, old.graph.first_edge
    graph.chances = [*map(mpq, old.graph.chances)]
    graph.payments = array("i", [0] * len(graph.targets))
    values.tie = TIE * isinstance(old.payoffs[0][0], float)
    values.payoffs = old.payoffs if values.tie else [[*map(mpq, own)] for own in old.payoffs]
    for node in range(old.graph.start, len(graph.nodes)):
        if node in old.mixes:
            joint = map(math.prod, product(*old.mixes[node].values()))
            values.shares += [share if isinstance(share, float) else mpq(share) for share in joint]
        else:
            own = [values.action_values(node, player) for player in game.everyone]
            values.shares += best(own, sum(graph.choosers(node)), values.tie)
    new._solved = new._from_start = len(graph.nodes)


def _upgrade_outcome(new: outcome.Outcome, state: dict[str, Any]) -> None:
    """Format 6 does not say what a draw pays, so its payoffs are known only if there is none."""
    known = {} if state["draw_probability"] else {"mean_payoffs": state["win_probabilities"]}
    vars(new).update(known | state)


vars(solution)["Solved"] = type("Solved", (), {})
solution.Solution.__setstate__ = _upgrade_solution  # type: ignore[attr-defined]
outcome.Outcome.__setstate__ = _upgrade_outcome  # type: ignore[attr-defined]
Seat._where = None  # type: ignore[attr-defined]  # a stored table of its answers names this method
