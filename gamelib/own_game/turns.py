"""What the author's function is handed, and one call of that function."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from explorable.basics import checks as check
from explorable.basics.tracebacks import blame
from gamelib.own_game.game import End, Ending, Game, Position, Winner, kinds
from gamelib.own_game.numbers import MAX_SIDES, Odds, coin, even, points_of, weighted

MAX_MOVES = 10_000
MAX_ROLLS = 1_000
Menus = Sequence[tuple]  # each player's moves. Empty for one who is not asked
Moves = Sequence[Any]  # each player's move. None for one who is not asked
_LISTS = range, list, tuple, str, np.ndarray
_SEQUENCES = list, range, tuple
_PLACES = tuple(range(MAX_SIDES))
_SIDES = True, False


class Turn:
    """A turn is a row of steps: perhaps a question, and then rolls.

    It takes its first steps as `_path` has them. For any further one, a subclass must `_choose`
    the moves, or say how the die is to `_fall`.

    After `play`, it has the `menus` and their `labels`, the `moves` that were made, what was `paid`
    to each player, the `prompt` that was said before the question, and what was `said` after it.
    """

    menus: Menus
    moves: Any
    paid: tuple
    said: tuple[str, ...]
    _steps: int

    def __init__(self, game: Game) -> None:
        self._game = game
        self._function = game.with_settings()
        self._usual_length = len(game.start) if len(game.start) != 1 else -1
        self._path: tuple = ()
        self._unasked: Menus = ((),) * game.players
        self.menus = self._unasked
        self._unpaid = (0,) * game.players
        self.labels: dict[int, Iterable[object]] = {}
        self.prompt: tuple[str, ...] = ()
        self.is_exact = True

    def ask(self, player: int, moves: Iterable[Any]) -> Any:
        """One player chooses from a list of moves, or from a dict of labels to moves."""
        if self._steps:
            raise ValueError(_ASKED_LATE)
        self._steps = 1
        self.prompt = self.said
        self.said = ()
        if self._path:
            self.moves = made = self._path[0]
            return made[player]
        if player not in self._game.everyone:
            raise _unknown(player, self._game)
        self.menus = menus = [*self._unasked]
        menus[player] = self._menu(player, moves)
        self.moves = made = self._choose()
        return made[player]

    def ask_all(self, *moves: Iterable[Any]) -> Moves:
        """All players choose at once, each from their own moves."""
        if self._steps:
            raise ValueError(_ASKED_LATE)
        if len(moves) != self._game.players:
            raise TypeError(
                f"ask_all needs a list of moves for each of {self._game.players} players, and got "
                f"{len(moves)}. Tell Game how many there are with players="
            )
        self._steps = 1
        self.prompt = self.said
        self.said = ()
        if not self._path:
            self.menus = [*map(self._menu, self._game.everyone, moves)]
        self.moves = self._path[0] if self._path else self._choose()
        return tuple(self.moves)

    def chance(self, k: Any, n: Any = 1) -> bool:
        """True k times in n."""
        step = self._steps
        self._steps = step + 1
        return self._path[step] if step < len(self._path) else self._fall(_SIDES, coin(k, n))

    def roll(self, outcomes: Sequence[Any] | Mapping[Any, Any]) -> Any:
        """One of a list, in which a repeat counts again, or of a dict of outcomes to weights."""
        step = self._steps
        self._steps = step + 1
        if isinstance(outcomes, _LISTS):
            if step < len(self._path):
                return outcomes[self._path[step]]
            return outcomes[self._fall(_PLACES, even(len(outcomes)))]
        if step < len(self._path):
            return self._path[step]
        if not isinstance(outcomes, Mapping):
            raise TypeError(
                f"a roll needs a list or a dict of weights, not {check.shown(outcomes)}"
            )
        return self._fall([*outcomes], weighted(outcomes, "a roll"))

    def pay(self, player: int, points: Any, by: int | None = None) -> None:
        """Add points to a player's score. With `by`, that other player loses as many."""
        if type(points) is not int:
            points = points_of(points)
            self.is_exact &= not isinstance(points, float)
        paid = [*(self.paid or self._unpaid)]
        paid[self._player(player)] += points
        if by is not None:
            paid[self._player(by)] -= points
        self.paid = tuple(paid)

    def say(self, text: object) -> None:
        """Tell a person who is playing."""
        self.said += (str(text),)

    def play(self, position: Position) -> Position | Ending:
        """Call the function once."""
        self._position = position
        self._steps = 0
        self.moves = None
        self.paid = ()
        self.said = ()
        try:
            result = self._function(self, *position)
            if type(result) is not tuple or len(result) != self._usual_length:
                return _checked(result, self._game)
            try:
                hash(result)
            except TypeError:
                self._game.checked(result)
            return result
        except Exception as error:
            error.add_note(self._game.where(position) + after_move(self.moves))
            blame(error, self._game.function)
            raise

    def _choose(self) -> Moves:
        raise NotImplementedError

    def _fall(self, sides: Sequence[Any], odds: Odds) -> Any:
        raise NotImplementedError

    def _player(self, player: Any) -> int:
        if player not in self._game.everyone:
            raise _unknown(player, self._game)
        return player

    def _menu(self, player: int, moves: Any) -> tuple:
        if type(moves) in _SEQUENCES and 0 < len(moves) <= MAX_MOVES:  # as nearly all are
            menu = self.labels[player] = tuple(moves)
            try:
                if len(set(menu)) == len(menu):
                    return menu
            except TypeError:
                pass
        menu = _checked_menu(player, moves)
        self.labels[player] = moves if isinstance(moves, dict) else menu
        return menu


_ASKED_LATE = (
    "a turn may ask only once, and before it rolls. Return a position that holds what has "
    "happened so far, and ask in the next turn"
)


def too_many_rolls() -> ValueError:
    return ValueError(f"a turn may roll {MAX_ROLLS:,} times: roll on in the next turn")


def _checked_menu(player: int, moves: Any) -> tuple:
    """A move that is listed twice counts once."""
    if isinstance(moves, (str, set, frozenset)) or not isinstance(moves, Iterable):
        raise TypeError(f"moves must be a list, or a dict of labels, not {check.shown(moves)}")
    listed = [*islice(moves.values() if isinstance(moves, dict) else moves, MAX_MOVES + 1)]
    if not listed:
        raise ValueError(f"player {player} has no moves: return a Winner if the game is over")
    if len(listed) > MAX_MOVES:
        raise ValueError(f"player {player} has over {MAX_MOVES:,} moves, which is the limit")
    try:
        menu = tuple(dict.fromkeys(listed))
    except TypeError as error:
        raise TypeError(f"a move must be a value such as a number or a tuple: {error}") from error
    if len(menu) == len(listed):
        return menu
    if isinstance(moves, dict):
        raise ValueError(f"two labels in {check.shown(moves)} stand for one move: drop one")
    for move in listed:
        first = menu[menu.index(move)]
        if kinds(first) != kinds(move) or isinstance(first, bool) != isinstance(move, bool):
            raise ValueError(
                f"Python takes the moves {first!r} and {move!r} for equal: make them differ, as "
                "('take', 1) and ('give', 1) do"
            )
    return menu


def _unknown(player: object, game: Game) -> ValueError:
    known = check.listed(game.everyone)
    return ValueError(
        f"there is no player {check.shown(player)}: this game has {known}, by its players="
    )


def _checked(result: Any, game: Game) -> Position | Ending:
    """What the function returned."""
    if type(result) is Winner:
        if result.player is None and game.draw is None:
            raise ValueError("this is a draw, so tell Game what a draw pays, as with draw=0.5")
        if result.player is not None and result.player not in game.everyone:
            raise _unknown(result.player, game)
    elif type(result) is not End:
        return _position(result, game, f"{game.name} must return a Winner, an End, or the next")
    if result.at is None:
        return result
    return replace(result, at=_position(result.at, game, "at= must be the last"))


def _position(given: Any, game: Game, wanted: str) -> Position:
    """A position of one part is written as that part alone."""
    if len(game.start) == 1 and given is not None:
        (start,) = game.start.values()
        if isinstance(start, tuple) or not isinstance(given, tuple):
            given = (given,)
    if not isinstance(given, tuple) or len(given) != len(game.start):
        raise TypeError(
            f"{wanted} position as a tuple of ({', '.join(game.start)}), not {check.shown(given)}"
        )
    try:
        hash(given)
    except TypeError:
        game.checked(given)
    return tuple(given)


def after_move(moves: Moves | None) -> str:
    made = [check.shown(move) for move in moves or () if move is not None]
    return f", after the move{'s' * (len(made) > 1)} {check.listed(made)}" if made else ""
