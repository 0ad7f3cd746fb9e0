"""Real games, in which every move is made and every die is rolled once."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, count, islice, repeat
from typing import Any

import numpy as np

from explorable.basics.progress import progress
from explorable.basics.tracebacks import blame
from gamelib.own_game import limits
from gamelib.own_game.game import Ending, Game, Position
from gamelib.own_game.numbers import CERTAIN, Odds, even
from gamelib.own_game.strategies import Mix
from gamelib.own_game.turns import MAX_ROLLS, Moves, Turn, too_many_rolls

Asker = Callable[[Position, tuple, np.random.Generator], Mix]  # as `Seat.mix` is


def at_random(position: Position, moves: tuple, rng: np.random.Generator) -> Mix:
    return moves, even(len(moves))


class PlayedTurn(Turn):
    """If nothing else draws on the generator, it is quicker to `draw_ahead`."""

    def __init__(
        self,
        game: Game,
        askers: Sequence[Asker],
        rng: np.random.Generator,
        draw_ahead: bool = False,
    ) -> None:
        super().__init__(game)
        self._askers = askers
        self._rng = rng
        self._luck: Callable[[], float] = rng.random
        if draw_ahead:
            self._luck = chain.from_iterable(rng.random(512).tolist() for _ in repeat(0)).__next__

    def one_game(self, position: Any) -> Iterator[Position | Ending]:
        """Play on from a position, and give what follows each turn."""
        next_check = min(256, self._game.limit or 256)
        for turns in count(1):
            yield (position := self.play(position))
            if type(position) is not tuple:
                return
            if turns == next_check:
                next_check = min(turns + 256, self._game.limit or limits.POSITIONS)
                with progress("Turns") as advance:  # so that it can be stopped
                    advance(0)
                limits.refuse_endless(self._game, position, turns)

    def _choose(self) -> Moves:
        moves: list[Any] = [None] * len(self.menus)
        for player, menu in enumerate(self.menus):
            if menu:
                made, odds = self._askers[player](self._position, menu, self._rng)
                moves[player] = made[0] if odds is CERTAIN else self._fall(made, odds)
        return moves

    def _fall(self, sides: Sequence[Any], odds: Odds) -> Any:
        if self._steps > MAX_ROLLS + 1:
            raise too_many_rolls()
        places, steps, _ = odds
        return sides[places[bisect(steps, self._luck()) if steps else 0][0]]


def trial_turns(
    game: Game, askers: Sequence[Asker], games: int, turns: int
) -> Iterator[Position | Ending]:
    """What follows each turn of some games, which are the same every time."""
    turn = PlayedTurn(game, askers, np.random.default_rng(0), draw_ahead=True)
    return islice(chain.from_iterable(map(turn.one_game, repeat(game.position(), games))), turns)


def refuse_wrapping(game: Game) -> None:
    """If a position's one part is a tuple, `return (seen,)` would be taken for that part.

    A function that returns its part alone soon shows that, by returning a tuple of another length.
    """
    start = game.position()
    if len(start) != 1 or not isinstance(start[0], tuple):
        return
    returned: list[tuple] = []
    with suppress(Exception):  # which the real work will meet and report
        for position in trial_turns(game, [at_random] * game.players, 10, 50):
            returned += position if isinstance(position, tuple) else ()
    if returned and all(len(part) == 1 and _depth(part) > _depth(start[0]) for part in returned):
        (name,) = game.start
        error = TypeError(
            f"{game.name} returned {returned[0]!r}, which may be {name} itself, or a position that "
            f"holds {name}. Return {name} alone, and not ({name},). If you did, add a second part"
        )
        raise blame(error, game.function)


def _depth(value: object) -> int:
    return 1 + _depth(value[0] if value else None) if isinstance(value, tuple) else 0
