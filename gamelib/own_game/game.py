"""A game is a function that plays one turn, and a position to start from."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from functools import partial
from types import FunctionType
from typing import Any

import numpy as np
from gmpy2 import mpq

from explorable.basics import checks as check
from explorable.basics.tracebacks import blame

MAX_PLAYERS = 8
DRAW, LOSS, NOBODY = "draw", "loss", "nobody"  # what a table has in place of a winner
Position = tuple[Any, ...]


class Unsolvable(ValueError):
    """A game is past what we can work out exactly. It can still be played.

    `why` is the reason, in words for a person who plays it.
    """

    def __init__(self, message: str, why: str = "no equilibrium was found") -> None:
        super().__init__(message)
        self.why = why


@dataclass(frozen=True)
class Winner:
    """The end of a game that is won or drawn, which its function returns in place of a position.

    Parameters
    ----------
    player : int or None
        The player who has won, or None for a draw. None is also how a lone player loses.
    at : optional
        The position as the game ends, written as the function would return it. A person who is
        playing is shown it, and `Outcome.endings` has a row for it.
    """

    player: int | None
    at: Any = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if isinstance(self.player, bool | np.bool_):
            raise TypeError(
                f"Winner needs a player's number or None, not {self.player}: write "
                "Winner(player) for a win, and Winner(None) for a draw or a lone player's loss"
            )


@dataclass(frozen=True)
class End:
    """The end of a game that is played for points. Nobody wins, and it is not a draw.

    Parameters
    ----------
    at : optional
        The position as the game ends, as for `Winner`.
    """

    at: Any = None


Ending = Winner | End


class Game:
    """A game, made from a function that plays one turn.

    Parameters
    ----------
    function : function
        It takes `turn` and then the position, whose defaults are the start. It returns the next
        position, a `Winner` or an `End`. It may call `turn.ask(player, moves)` or
        `turn.ask_all(moves, moves, ...)` once, and then `turn.chance(k, n)` and
        `turn.roll(outcomes)`. At any point, `turn.pay(player, points)` adds to a score, and
        `turn.say(text)` tells a person who is playing what has happened.
    players : int or list of str
        How many players there are, from 1 to 8, or their names.
    draw : float, optional
        What a draw pays each player, from -1 to 1. A win pays 1 and a loss 0. A game that can be
        drawn must give it.
    show : function, optional
        A function of (me, *position), which says what a person who is playing sees. It returns
        text, or a dict of labels to values. It hides nothing from the opponents or from the hints,
        which know the whole position.
    limit : int, optional
        The most outcomes that exact work may list, and the most turns in one game. By default it
        may list 8,000,000 outcomes, at 1,500,000 positions.

    Examples
    --------
    >>> from gamelib import own_game as og
    >>> def matchsticks(turn, player=0, sticks=10):
    ...     left = sticks - turn.ask(player, [k for k in (1, 2, 3) if k <= sticks])
    ...     return (1 - player, left) if left else og.Winner(player)
    >>> og.solve(og.Game(matchsticks)).best_moves()
    (2,)
    """

    names: tuple[str, ...] = ()

    def __init__(
        self,
        function: Callable[..., Any],
        players: int | Sequence[str] = 2,
        draw: check.Share | None = None,
        show: Callable[..., Any] | None = None,
        limit: int | None = None,
    ) -> None:
        self.function = function
        self.start, self.settings = _arguments(function)
        self.name = getattr(function, "__name__", "the game")
        if isinstance(players, list | tuple):
            self.names = _names(players)
            players = len(players)
        self.players = check.whole("players", players, 1, MAX_PLAYERS, ", or a list of names")
        if draw is not None and not (check.is_number(draw) and -1 <= draw <= 1):
            raise ValueError(f"draw must be a number from -1 to 1, not {check.shown(draw)}")
        self.draw = None if draw is None else Fraction(float(draw)).limit_denominator(10**9)
        self.show = show
        self.limit = None if limit is None else check.whole("limit", limit, 1)
        self.everyone = tuple(range(self.players))
        self.position()

    def starting(self, /, **arguments: object) -> "Game":
        """The same game from another start, or with other settings."""
        for name in arguments:
            check.choice("an argument", name, [*self.start, *self.settings])
        game = copy(self)
        game.start = {name: arguments.get(name, v) for name, v in self.start.items()}
        game.settings = {name: arguments.get(name, v) for name, v in self.settings.items()}
        game.position()
        return game

    def with_settings(self) -> Callable[..., Any]:
        """The function, with these settings as its defaults. That is quicker than passing them."""
        function = self.function
        if not isinstance(function, FunctionType) or vars(function):
            return partial(function, **self.settings)
        parts = function.__name__, function.__defaults__, function.__closure__
        twin = FunctionType(function.__code__, function.__globals__, *parts)
        twin.__kwdefaults__ = self.settings
        return twin

    def position(self, parts: Mapping[str, object] = {}) -> Position:
        """The start, with these parts changed."""
        for name in parts:
            check.choice("a part of the position", name, self.start)
        return self.checked(tuple({**self.start, **parts}.values()))

    def checked(self, position: Position) -> Position:
        for name, value in zip(self.start, position, strict=True):
            try:
                hash(value)
            except TypeError:
                error = TypeError(
                    f"{name} is {check.shown(value)}, but a position may hold only values that "
                    "cannot change: use a tuple for a list, and a frozenset for a set"
                )
                raise blame(error, self.function) from None
        return position

    def prize(self, ending: Ending, player: int) -> Any:
        """What an ending pays a player, on top of their score."""
        if isinstance(ending, End):
            return mpq(0)
        return mpq(self.draw if ending.player is None else int(ending.player == player))

    def label(self, player: int) -> int | str:
        """A player as a table has them."""
        return self.names[player] if self.names else player

    def winner(self, ending: Ending) -> int | str:
        """The same for whoever wins at an ending."""
        if isinstance(ending, End):
            return NOBODY
        if ending.player is None:
            return DRAW if self.players > 1 else LOSS
        return self.label(int(ending.player))

    def where(self, position: Position) -> str:
        parts = zip(self.start, map(check.shown, position), strict=True)
        return "at " + (", ".join(map("=".join, parts)) or "the only position")

    def __repr__(self) -> str:
        return f"<Game: {self.name}, {self.where(self.position())}>"


def kinds(value: object) -> object:
    """Python takes Take(1) and Give(1) for equal if both are named tuples. This tells them apart.

    It is None for a value that holds no named tuple and no member of an Enum.
    """
    if isinstance(value, tuple | frozenset):
        inner = frozenset(
            (place if isinstance(value, tuple) else part, own)
            for place, part in enumerate(value)
            if (own := kinds(part))
        )
        return (type(value), inner) if inner or type(value) not in (tuple, frozenset) else None
    return type(value) if isinstance(value, Enum) else None


def _names(players: Sequence[object]) -> tuple[str, ...]:
    names = tuple(name for name in players if isinstance(name, str) and name.strip())
    if len({*names} - {DRAW, LOSS, NOBODY}) < len(players):
        raise ValueError(
            f"players must have different names, other than {DRAW}, {LOSS} and {NOBODY}, "
            f"unlike {check.shown(players)}"
        )
    return names


def _arguments(function: Callable[..., Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The start, and the settings."""
    if not callable(function) or not (parameters := inspect.signature(function).parameters):
        raise TypeError(f"a game needs a function of (turn, ...), not {check.shown(function)}")
    start: dict[str, Any] = {}
    settings: dict[str, Any] = {}
    for name, given in list(parameters.items())[1:]:
        if given.default is given.empty:
            error = TypeError(
                f"the argument {name} needs a default, which is its value at the start"
            )
            raise blame(error, function)
        (settings if given.kind is given.KEYWORD_ONLY else start)[name] = given.default
    return start, settings


def check_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, as from og.Game(function), not {check.shown(game)}")
    return game
