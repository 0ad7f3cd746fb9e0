"""Calling the author's function: to play a turn, to see who is asked, and to list its outcomes.

To see who is asked, we stop the function when it asks. To list the outcomes of a move, we call it
again for each way that its dice can fall.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import Any, NoReturn

import numpy as np

from explorable.basics import checks as check
from explorable.basics.tracebacks import blame
from gamelib.common.weights import Mix, Number, read_mix
from gamelib.own_game.game import Game, Position, Winner

MAX_MOVES = MAX_SIDES = 10_000
MAX_ROLLS = 1_000
Menus = list[
    dict[Any, object]
]  # each player's moves with their labels. Empty for one who is not asked
Moves = tuple[Any, ...]  # each player's move. None for one who is not asked
Branch = tuple[Number, Position | Winner, list[str]]  # its chance, what follows, and what was said


class Turn:
    """What the function is handed. `choose` gives the moves, and `fall` the result of a roll."""

    def __init__(
        self, game: Game, choose: Moves | Callable[[Menus], Moves], fall: Callable[[Mix], Any]
    ) -> None:
        self._game = game
        self._choose = choose
        self._fall = fall
        self.rolls = 0
        self.moves: Moves | None = None
        self.said: list[str] = []

    def ask(self, player: int, moves: Iterable[Any]) -> Any:
        """One player chooses from a list of moves, or from a dict of labels to moves."""
        if player not in self._game.everyone:
            raise ValueError(_unknown(player, self._game))
        return self._asked({player: moves})[int(player)]

    def ask_all(self, *moves: Iterable[Any]) -> Moves:
        """All players choose at once, each from their own moves."""
        if len(moves) != self._game.players:
            raise TypeError(
                f"ask_all needs a list of moves for each of {self._game.players} players, and got "
                f"{len(moves)}. Tell Game how many there are with players="
            )
        return self._asked(dict(enumerate(moves)))

    def chance(self, k: Number, n: Number) -> bool:
        """True k times in n."""
        return self._rolled(_coin(k, n))

    def roll(self, outcomes: Sequence[Any] | Mapping[Any, Number]) -> Any:
        """One of a list, in which a repeat counts again, or of a dict of outcomes to weights."""
        if isinstance(outcomes, (range, list, tuple, str, np.ndarray)):
            return outcomes[self._rolled(_die(len(outcomes)))]
        if not isinstance(outcomes, Mapping):
            raise TypeError(
                f"a roll needs a list or a dict of weights, not {check.shown(outcomes)}"
            )
        return self._rolled(read_mix(outcomes, lambda outcome: outcome, "a roll"))

    def say(self, text: object) -> None:
        """Tell a person who is playing."""
        self.said.append(str(text))

    def _asked(self, given: dict[int, Iterable[Any]]) -> Moves:
        if self.rolls or self.moves is not None:
            raise ValueError(
                "a turn may ask only once, and before it rolls. Return a position that holds what "
                "has happened so far, and ask in the next turn"
            )
        if isinstance(self._choose, tuple):
            self.moves = self._choose
        else:
            self.moves = self._choose(_menus(given, self._game))
        self.said = []  # those words came before the move, and `question` has them
        return self.moves

    def _rolled(self, sides: Mix) -> Any:
        if self.rolls == MAX_ROLLS:
            raise ValueError(f"a turn may roll {MAX_ROLLS:,} times: roll on in the next turn")
        side = self._fall(sides)
        self.rolls += 1
        return side


@lru_cache(maxsize=4096, typed=True)
def _coin(k: Number, n: Number) -> Mix:
    if not (check.is_number(k) and check.is_number(n) and 0 <= k <= n and n):
        raise ValueError(f"chance(k, n) needs n above 0 and k from 0 to n, not {k!r} and {n!r}")
    return read_mix({True: k, False: n - k}, bool, "a chance")


@lru_cache(maxsize=256)
def _die(sides: int) -> Mix:
    share = Fraction(1, check.whole("the number of outcomes of a roll", sides, 1, MAX_SIDES))
    return [(side, share) for side in range(sides)]


def _menus(given: dict[int, Any], game: Game) -> Menus:
    return [_menu(player, given[player]) if player in given else {} for player in game.everyone]


def _menu(player: int, moves: Any) -> dict[Any, object]:
    if isinstance(moves, (str, set, frozenset)) or not isinstance(moves, Iterable):
        raise TypeError(f"moves must be a list, or a dict of labels, not {check.shown(moves)}")
    labelled = moves.items() if isinstance(moves, dict) else ((move, move) for move in moves)
    try:
        menu = {move: label for label, move in islice(labelled, MAX_MOVES + 1)}
    except TypeError as error:
        raise TypeError(f"a move must be a value such as a number or a tuple: {error}") from error
    if not menu:
        raise ValueError(f"player {player} has no moves: return a Winner if the game is over")
    if len(menu) > MAX_MOVES:
        raise ValueError(f"player {player} has over {MAX_MOVES:,} moves, which is the limit")
    if isinstance(moves, dict) and len(menu) < len(moves):
        raise ValueError(f"two labels in {check.shown(moves)} stand for one move: drop one")
    return menu


def _unknown(player: object, game: Game) -> str:
    known = check.listed(game.everyone)
    return f"there is no player {check.shown(player)}: this game has {known}, by its players="


def _next(result: Any, game: Game) -> Position | Winner:
    """What the function returned, checked. A position of one part may be returned bare."""
    if type(result) is Winner:
        if result not in game.ends:
            raise ValueError(_unknown(result.player, game))
        if result.player is None and game.draw is None:
            raise ValueError("this is a draw, so tell Game what a draw pays, as with draw=0.5")
        return result
    if len(game.start) == 1 and result is not None:
        (start,) = game.start.values()
        if isinstance(start, tuple) or not isinstance(result, tuple):
            result = (result,)
    if not isinstance(result, tuple) or len(result) != len(game.start):
        raise TypeError(
            f"{game.name} must return a Winner, or the next position as a tuple of "
            f"({', '.join(game.start)}), not {check.shown(result)}"
        )
    try:
        hash(result)
    except TypeError:
        game.checked(result)
    return result


def after_move(moves: Moves | None) -> str:
    made = [check.shown(move) for move in moves or () if move is not None]
    return f", after the move{'s' * (len(made) > 1)} {check.listed(made)}" if made else ""


def play_turn(game: Game, position: Position, turn: Turn) -> Position | Winner:
    turn.rolls, turn.moves, turn.said = 0, None, []
    try:
        return _next(game.function(turn, *position, **game.settings), game)
    except Exception as error:
        error.add_note(game.where(position) + after_move(turn.moves))
        blame(error, game.function)
        raise


class _Asked(BaseException):
    """Stops the function, even if it catches every Exception."""


def _stop(menus: Menus) -> NoReturn:
    raise _Asked(menus)


def question(game: Game, position: Position) -> tuple[Menus, list[str]]:
    """Who is asked to choose from what, and what is said before that."""
    turn = Turn(game, _stop, lambda sides: sides[0][0])
    try:
        play_turn(game, position, turn)
    except _Asked as asked:
        return asked.args[0], turn.said
    return [{}] * game.players, []


def times(a: Number, b: Number) -> Number:
    """Multiplying Fractions is slow, and most turns roll once. A chance that is an int is 1."""
    return b if type(a) is int else a if type(b) is int else a * b


def branches(game: Game, position: Position, moves: Moves) -> Iterator[Branch]:
    """Every way that the turn can go after these moves."""
    waiting: list[tuple[tuple, Number]] = [((), 1)]  # the first rolls of a way, and their chance
    path, chance = waiting[0]

    def fall(sides: Mix) -> Any:
        nonlocal path, chance
        if turn.rolls == len(path):  # a new roll: take one side, and come back for the others
            for side, share in reversed(sides):
                waiting.append(((*path, side), chance * share if path else share))
            path, chance = waiting.pop()
        return path[turn.rolls]

    turn = Turn(game, moves, fall)
    while waiting:
        path, chance = waiting.pop()
        following = play_turn(game, position, turn)
        yield chance, following, turn.said
