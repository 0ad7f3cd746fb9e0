"""A game of your own: write one turn as a function, and get it solved.

The function's first argument is the `turn`, with which it asks players for moves, rolls dice and
pays points. The others are the position, and their defaults are the start. It returns the next
position, a `Winner` or an `End`. Keyword-only arguments are settings that no turn changes. Players
are numbered from 0.

A strategy is a function ``(me, *position)``, where ``me`` has ``.player`` and ``.moves``. It
returns a move, or a dict of weights on moves. It also gets ``rng``, and any of the game's
settings, if its signature names them.

To read the code, follow a game through it: `game`, `turns`, `listing`, `graph`, `values` and
`solution`.
"""

from gamelib.own_game.game import End, Game, Winner
from gamelib.own_game.outcome import Outcome, evaluate, simulate
from gamelib.own_game.solution import Solution, best_response, solve
from gamelib.own_game.strategies import random_player

__all__ = [
    "End",
    "Game",
    "Outcome",
    "Solution",
    "Winner",
    "best_response",
    "evaluate",
    "random_player",
    "simulate",
    "solve",
]
