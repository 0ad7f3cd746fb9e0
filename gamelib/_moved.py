"""Pickles name the module of each class and function, so old names must keep leading to them."""

import sys
from types import ModuleType

from gamelib.guess_who import best_play
from gamelib.guess_who.boards import board, counting, positions, response, searching, solver

# For each old module of guess_who: the module that holds its pickled names now.
MOVED = {
    "board": board,
    "board_counts": counting,
    "board_response": response,
    "board_solver": solver,
    "kinds": positions,
    "searching": searching,
    "strategies": best_play,  # only `optimal` has left it
}

for old, home in MOVED.items():
    module = sys.modules.setdefault(f"gamelib.guess_who.{old}", ModuleType(old))
    vars(module).update(vars(home) | vars(module))
