"""Asking strategies for their moves, and playing real games with them."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain, islice
from typing import Any

import numpy as np

from explorable.basics import checks as check
from explorable.basics.tracebacks import blame
from gamelib.common.dice import COMPARISONS, TRIAL_GAMES, Answers, RollsDice
from gamelib.common.keywords import keywords
from gamelib.common.weights import Mix, read_mix, roll
from gamelib.own_game.game import Game, Position, Winner, check_game
from gamelib.own_game.turns import Menus, Moves, Turn, play_turn

Strategy = Callable[..., Any]
Asked = tuple[Position, tuple]  # a position, and one player's moves there


@dataclass(frozen=True)
class Me:
    """What a strategy, or `show`, is told besides the position."""

    player: int
    moves: tuple
    game: Game = field(repr=False)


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


class Seat:
    """One player's function of (me, *position), which is a strategy or a game's `show`."""

    def __init__(self, game: Game, player: int, function: Strategy, who: str) -> None:
        self._game = game
        self._player = player
        self._function = function
        self._who = who
        wants = keywords(function, who, ["me", *game.start], [*game.settings, "rng"])
        self._settings = {name: game.settings[name] for name in wants if name in game.settings}
        self._wants_dice = "rng" in wants

    def call(self, asked: Asked, rng: np.random.Generator | None = None) -> Any:
        position, moves = asked
        extra = {**self._settings, "rng": rng} if self._wants_dice else self._settings
        try:
            return self._function(Me(self._player, moves, self._game), *position, **extra)
        except Exception as error:
            error.add_note(f"raised by {self._who} {self._where(asked)}")
            blame(error, self._function)
            raise

    def mix(self, asked: Asked, rng: np.random.Generator | None = None) -> Mix:
        """The moves that it may make, each with its share."""
        moves = asked[1]

        def legal(move: object) -> object:
            if not isinstance(move, Hashable):
                raise TypeError(
                    f"the move must be one move or a dict of weights, not {check.shown(move)}"
                )
            if move not in moves:
                raise ValueError(
                    f"the move must be in {check.shown(moves)}, not {check.shown(move)}"
                )
            return moves[moves.index(move)]

        answer = self.call(asked, rng)
        try:
            return read_mix(answer, legal) if isinstance(answer, Mapping) else [(legal(answer), 1)]
        except (TypeError, ValueError) as error:
            whose = f"the move of {self._who} {self._where(asked)}"
            named = type(error)(str(error).replace("the move", whose, 1))
            raise blame(named, self._function) from None

    @cached_property
    def answers(self) -> Answers:
        """Its mixes for exact work, which fill in on look-up."""
        if self._wants_dice:
            raise blame(RollsDice(self._who, "has an argument called rng"), self._function)
        return Answers(self._function, self.mix, self._who, self._where)

    def tested(self, asked: Asked) -> Mix:
        """Its mix, which must be the one that it gave here before."""
        mix = self.mix(asked)
        self.answers.compare([(asked, mix)])
        return mix

    def _where(self, asked: Asked) -> str:
        return self._game.where(asked[0])


def seated(game: Game, strategies: Sequence[Strategy | None], free: int = 0) -> dict[int, Seat]:
    """A Seat for each player that has a strategy. `free` players have None in its place."""
    players = check_game(game).players
    is_list = isinstance(strategies, list | tuple) and len(strategies) == players
    if not is_list or strategies.count(None) != free:
        rest = ", with None for the one who responds" if free else ""
        raise TypeError(
            f"strategies must be a list of {players}, one for each player{rest}, "
            f"not {check.shown(strategies)}"
        )
    return {
        player: Seat(game, player, strategy, f"player {player}'s strategy")
        for player, strategy in enumerate(strategies)
        if strategy is not None
    }


def one_game(
    game: Game, askers: Sequence[Callable[[Asked], Mix]], rng: np.random.Generator
) -> Iterator[Position | Winner]:
    """Play a real game, and give what follows each turn."""
    position: Any = game.position()

    def choose(menus: Menus) -> Moves:
        pairs = zip(askers, menus, strict=True)
        return tuple(roll(ask((position, (*menu,))), rng) if menu else None for ask, menu in pairs)

    while not isinstance(position, Winner):
        position = play_turn(game, position, Turn(game, choose, partial(roll, rng=rng)))
        yield position


def try_out(game: Game, seats: Mapping[int, Seat]) -> None:
    """Play real games, in which a strategy with a memory gives itself away."""
    if not all(seat.answers.trusted for seat in seats.values()):
        rng = np.random.default_rng(0)
        everyone = seated(game, [random_player] * game.players) | dict(seats)
        askers = [seat.tested for seat in everyone.values()]
        games = (one_game(game, askers, rng) for _ in range(TRIAL_GAMES))
        for _ in islice(chain.from_iterable(games), COMPARISONS):
            pass
