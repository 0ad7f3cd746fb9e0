"""Asking strategies for their moves."""

import inspect
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from explorable.basics import checks as check
from explorable.basics.tracebacks import blame
from gamelib.common.keywords import keywords
from gamelib.own_game.game import Game, Position, check_game
from gamelib.own_game.numbers import CERTAIN, Odds, even, weighted

Strategy = Callable[..., Any]
Mix = tuple[Sequence[Any], Odds]  # some moves, and the odds of each


class Me:
    """What a strategy, or `show`, is told besides the position."""

    __slots__ = "game", "moves", "player"

    def __init__(self, player: int, moves: tuple, game: Game) -> None:
        self.player = player
        self.moves = moves
        self.game = game

    def __repr__(self) -> str:
        return f"Me(player={self.player}, moves={self.moves})"


def random_player(me: Me, *position: object) -> dict[Any, int]:
    """A strategy that makes each of its moves with equal chance.

    Parameters
    ----------
    me : object
        It has `player` and `moves`.
    *position
        The position, which it ignores.

    Returns
    -------
    dict
        A weight of 1 on each move.
    """
    return dict.fromkeys(me.moves, 1)


def _left_out(me: Me, *position: object) -> Any:
    if me.moves[1:]:
        raise TypeError(f"player {me.player} has a choice, so give a list of strategies")
    return me.moves[0]


class Seat:
    """One player's function of (me, *position), which is a strategy or a game's `show`."""

    def __init__(self, game: Game, player: int, function: Strategy, who: str) -> None:
        self._game = game
        self._player = player
        self.function = function
        self.who = who
        wants = keywords(function, who, ["me", *game.start], [*game.settings, "rng"])
        self._settings = {name: game.settings[name] for name in wants if name in game.settings}
        self.wants_dice = "rng" in wants
        self._refuse_other_order()

    def call(self, position: Position, moves: tuple, rng: np.random.Generator | None = None) -> Any:
        try:
            me = Me(self._player, moves, self._game)
            if self.wants_dice:
                return self.function(me, *position, **self._settings, rng=rng)
            return self.function(me, *position, **self._settings)
        except Exception as error:
            error.add_note(f"raised by {self.who} {self._game.where(position)}")
            blame(error, self.function)
            raise

    def mix(self, position: Position, moves: tuple, rng: np.random.Generator | None = None) -> Mix:
        """The moves that it may make. One with no weight is never made, and need not be legal."""
        if self.function is random_player:
            return moves, even(len(moves))
        answer = self.call(position, moves, rng)
        if type(answer) in (int, str) and answer in moves:  # as most are
            return (moves[moves.index(answer)],), CERTAIN
        try:
            return _read(answer, moves, "its move")
        except (TypeError, ValueError):
            pass
        try:  # again, since naming the position takes long
            return _read(answer, moves, f"the move of {self.who} {self._game.where(position)}")
        except (TypeError, ValueError) as error:
            raise blame(error, self.function) from None

    def _refuse_other_order(self) -> None:
        """It gets the position by place, so a name in another part's place would mislead it."""
        parts = list(self._game.start)
        with suppress(ValueError):  # some built-ins have no signature
            arguments = list(inspect.signature(self.function).parameters.values())[1:]
            for argument, part in zip(arguments, parts, strict=False):
                by_place = argument.kind <= argument.POSITIONAL_OR_KEYWORD
                if by_place and argument.name != part and argument.name in parts:
                    error = TypeError(
                        f"{self.who} has {argument.name} where the position has {part}: it must "
                        f"be a function of (me, {', '.join(parts)}), in that order"
                    )
                    raise blame(error, self.function)


def _read(answer: Any, moves: tuple, what: str) -> Mix:
    if not isinstance(answer, (dict, Mapping)):
        return (_legal(answer, moves, what),), CERTAIN
    odds = weighted(answer, what)
    made, legal = [*answer], dict(zip(moves, moves, strict=True))
    for place, _ in odds.sides:
        made[place] = (
            legal[made[place]] if made[place] in legal else _legal(made[place], moves, what)
        )
    return made, odds


def _legal(move: Any, moves: tuple, what: str) -> Any:
    """The menu's own move, where the strategy gave an equal one such as 2.0 for 2."""
    if not isinstance(move, Hashable):
        raise TypeError(f"{what} must be one move or a dict of weights, not {check.shown(move)}")
    if move not in moves:
        raise ValueError(f"{what} must be in {check.shown(moves)}, not {check.shown(move)}")
    return moves[moves.index(move)]


def seated(
    game: Game, strategies: Sequence[Strategy | None] | None, free: int = 0
) -> dict[int, Seat]:
    """A Seat for each player that has a strategy. `free` players have None in its place."""
    players = check_game(game).players
    given: Sequence = [_left_out] * players if strategies is None else strategies
    if not isinstance(given, list | tuple) or (len(given), given.count(None)) != (players, free):
        rest = ", with None for the one who responds" if free else ""
        raise TypeError(
            f"strategies must be a list of {players}, one for each player{rest}, "
            f"not {check.shown(strategies)}"
        )
    return {
        player: Seat(game, player, strategy, f"player {player}'s strategy")
        for player, strategy in enumerate(given)
        if strategy is not None
    }
