"""The Riddler's Guess Who.

Two players each hide one of n faces and take turns. A turn is a yes-or-no question about any
number of the remaining candidates, or a guess, which wins if right and loses if wrong. The "race"
and "lenient" rules end the game otherwise: see `endings`.

A strategy is a function ``(mine, theirs)`` of the candidates left on each board. It returns how
many to ask about, from 1 to ``mine - 1``, or ``GUESS``. On a `Board` it gets the two boards as
they stand, and returns one of ``mine.questions`` or ``GUESS``. It also gets the keywords ``rules``
and ``rng`` if its signature names them.
"""

from gamelib.guess_who.best_play import best_response, optimal, solve
from gamelib.guess_who.boards.board import Board, classic_board, read_board
from gamelib.guess_who.boards.searching import search
from gamelib.guess_who.exact import evaluate, win_probability
from gamelib.guess_who.game import play
from gamelib.guess_who.match import Match
from gamelib.guess_who.simulation import simulate
from gamelib.guess_who.strategies import GUESS, fixed_split, fraction_split, most_even
from gamelib.guess_who.tables import (
    POST_FRACTIONS,
    POST_SIZES,
    compare,
    convergence,
    duel,
    handicap,
    post_sweep,
    sweep,
    with_optimal,
)

__all__ = [
    "GUESS",
    "POST_FRACTIONS",
    "POST_SIZES",
    "Board",
    "Match",
    "best_response",
    "classic_board",
    "compare",
    "convergence",
    "duel",
    "evaluate",
    "fixed_split",
    "fraction_split",
    "handicap",
    "most_even",
    "optimal",
    "play",
    "post_sweep",
    "read_board",
    "search",
    "simulate",
    "solve",
    "sweep",
    "win_probability",
    "with_optimal",
]
