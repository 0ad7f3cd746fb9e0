"""Pickles name the module of each class and function. This finds those that have moved."""

import sys
from importlib import import_module
from types import ModuleType

from gamelib.guess_who import best_play, strategies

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
