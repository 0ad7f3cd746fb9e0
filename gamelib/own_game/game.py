"""A game is a function that plays one turn, and a position to start from."""

import inspect
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from explorable.basics import checks as check
from explorable.basics.tracebacks import blame

LIMIT = 1_500_000
Position = tuple[Any, ...]


class Unsolvable(ValueError):
    """A game is past what we can work out exactly. It can still be played."""


@dataclass(frozen=True)
class Winner:
    """The end of a game, which its function returns in place of a position.

    Parameters
    ----------
    player : int or None
        The player who has won, or None for a draw.
    """

    player: int | None


class Game:
    """A game, made from a function that plays one turn.

    Parameters
    ----------
    function : function
        It takes `turn` and then the position, whose defaults are the start. It returns the next
        position, or a `Winner`. It may call `turn.ask(player, moves)` or `turn.ask_all(moves,
        moves, ...)` once, and then `turn.chance(k, n)` and `turn.roll(outcomes)`. With
        `turn.say(text)` it tells a person who is playing what has happened.
    players : {1, 2, 3}
        How many players there are.
    draw : float, optional
        What a draw pays each player, from -1 to 1. A win pays 1 and a loss 0. A game that can be
        drawn must give it.
    show : function, optional
        A function of (me, *position), which says what a person who is playing sees. It returns
        text, or a dict of labels to values.
    limit : int
        The most outcomes that exact work may list. Each takes a call of the function.

    Examples
    --------
    >>> from gamelib import own_game as og
    >>> def matchsticks(turn, player=0, sticks=10):
    ...     left = sticks - turn.ask(player, [k for k in (1, 2, 3) if k <= sticks])
    ...     return (1 - player, left) if left else og.Winner(player)
    >>> og.solve(og.Game(matchsticks)).best_moves()
    (2,)
    """

    def __init__(
        self,
        function: Callable[..., Any],
        players: int = 2,
        draw: check.Share | None = None,
        show: Callable[..., Any] | None = None,
        limit: int = LIMIT,
    ) -> None:
        self.function = function
        self.start, self.settings = _arguments(function)
        self.name = getattr(function, "__name__", "the game")
        self.players = check.whole("players", players, 1, 3)
        if draw is not None and not (check.is_number(draw) and -1 <= draw <= 1):
            raise ValueError(f"draw must be a number from -1 to 1, not {check.shown(draw)}")
        self.draw = None if draw is None else Fraction(float(draw)).limit_denominator(10**9)
        self.show = show
        self.limit = check.whole("limit", limit, 1)
        self.everyone = tuple(range(self.players))
        self.ends = [*map(Winner, self.everyone), Winner(None)]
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

    def where(self, position: Position) -> str:
        parts = zip(self.start, map(check.shown, position), strict=True)
        return "at " + (", ".join(map("=".join, parts)) or "the only position")

    def endless(self, position: Position) -> ValueError:
        return ValueError(
            f"a game of {self.name} is still going after {self.limit:,} turns, which is its limit, "
            f"{self.where(position)}. It may never end"
        )

    def __repr__(self) -> str:
        return f"<Game: {self.name}, {self.where(self.position())}>"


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
