"""Perfect play and best responses. Here alone is a solver chosen: by counts, or for boards."""

from collections.abc import Callable
from functools import lru_cache
from typing import overload

from gamelib.guess_who.boards.board import Board
from gamelib.guess_who.boards.response import response_on_board
from gamelib.guess_who.boards.solver import BoardSolution
from gamelib.guess_who.endings import IN_FORCE, ending
from gamelib.guess_who.moves import MAX_WORK, Mover, Size, Start, start
from gamelib.guess_who.solver import MAX_SOLVED_N, Solution, respond_by_counts, solve_by_counts
from gamelib.guess_who.strategies import GUESS, Move, Side, Strategy, size

Counts = int | tuple[int, int]
_EXCEPTIONS = {(4, 4): 1, (6, 4): 3, (10, 4): 5}


def _has_board(pair: Start) -> bool:
    return any(isinstance(side, Board) for side in pair)


def _start(n: Size, rules: str) -> Start:
    return start(n, ending(rules), MAX_SOLVED_N, " for solving")


@overload
def solve(n: Counts, rules: str = "riddler") -> Solution: ...
@overload
def solve(n: Board, rules: str = "riddler") -> BoardSolution: ...
@overload
def solve(n: Size, rules: str = "riddler") -> Solution | BoardSolution: ...
def solve(n: Size, rules: str = "riddler") -> Solution | BoardSolution:
    """Work out perfect play at every position of the game.

    Parameters
    ----------
    n : int, Board or pair
        A number of faces, or a real board. A pair gives each player their own, the first player's
        first.
    rules : {"riddler", "lenient", "race"}
        How the game ends: a wrong guess loses, a wrong guess costs a turn, or nobody guesses.

    Returns
    -------
    Solution or BoardSolution
        It gives the chance and the best moves at any position, and is a strategy too.

    Examples
    --------
    >>> from gamelib import guess_who as gw
    >>> gw.solve(24).value()
    Fraction(5, 9)
    >>> gw.solve(24).best_moves(4, 4)
    (1, 3)
    """
    pair = _start(n, rules)
    if _has_board(pair):
        return BoardSolution(pair, ending(rules)).ready()
    return solve_by_counts(pair, ending(rules))


def best_response(n: Size, opponent: Strategy, rules: str = "riddler") -> Solution | BoardSolution:
    """Work out the strategy that does best against one known opponent.

    Parameters
    ----------
    n : int, Board or pair
        A number of faces, or a real board. A pair gives each player their own, the first player's
        first.
    opponent : function
        The opponent's strategy. It may mix, but may have no dice or memory of its own.
    rules : {"riddler", "lenient", "race"}
        How the game ends: a wrong guess loses, a wrong guess costs a turn, or nobody guesses.

    Returns
    -------
    Solution or BoardSolution
        As from `solve`, with chances against this opponent.

    Examples
    --------
    >>> from gamelib import guess_who as gw
    >>> gw.best_response(24, gw.optimal).value()
    Fraction(5, 9)
    """
    return respond(_start(n, rules), Mover(opponent, "opponent", ending(rules)), MAX_WORK)


def respond(pair: Start, opponent: Mover, most_work: int) -> Solution | BoardSolution:
    """`most_work` limits the moves that are weighed against a user's strategy on a Board."""
    if _has_board(pair):
        return response_on_board(pair, opponent, opponent.strategy is optimal, most_work)
    return respond_by_counts(pair, opponent)


def optimal(mine: Side, theirs: Side, rules: str | None = None) -> Move:
    """A strategy that always makes a perfect move.

    For numbers of faces under the Riddler's rules, it is the formula of Cushing et al. (arXiv
    2508.00799). Elsewhere it looks the move up in a solution, and so has the limits of `solve`.

    Parameters
    ----------
    mine, theirs : int or Board
        The faces left for the player to move, and for the opponent.
    rules : {"riddler", "lenient", "race"}, optional
        How the game ends. By default, the rules of the game that is being played, even if a
        strategy of yours makes the call. Outside a game, the Riddler's.

    Returns
    -------
    move
        How many faces to ask about, or on a Board which question to ask, or `GUESS`.
    """
    rules = rules or IN_FORCE.get() or "riddler"
    if isinstance(mine, Board) or isinstance(theirs, Board):
        first, second = (side.whole if isinstance(side, Board) else 1 for side in (mine, theirs))
        return _kept((first, second), rules)(mine, theirs, rules)
    a, b = size(mine), size(theirs)
    if rules != "riddler":
        n = max(a, b)
        roomy = min(max(128, 1 << int(n - 1).bit_length()), MAX_SOLVED_N)  # serves many boards
        return _kept((max(n, roomy),) * 2, rules)(a, b, rules)
    if a == 1 or b == 1:
        return GUESS
    return _EXCEPTIONS.get((a, b), max(1, a // 4 + (a + 1) // 4))


@lru_cache(maxsize=6)
def _kept(pair: Start, rules: str) -> Callable[..., Move]:
    return BoardSolution(pair, ending(rules)) if _has_board(pair) else solve(pair, rules)
