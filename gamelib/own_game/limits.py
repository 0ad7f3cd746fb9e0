"""How large a game may be, and what to say of one that is larger."""

import marshal
from collections.abc import Sequence

from explorable.basics import checks as check
from gamelib.own_game.game import Game, Position, Unsolvable

OUTCOMES = 8_000_000
POSITIONS = 1_500_000  # and as many outcomes of one turn, or turns in one game
BYTES = 300_000_000  # that all positions hold
GROWTH = 50_000  # bytes that a position may gain within one game


class TooLarge(Unsolvable):
    """A game has too much to list. It may have no end."""


class Endless(ValueError):
    """A game that is being played has not ended."""


def packed(value: object) -> bytes | None:
    """Its bytes, if it holds only Python's plain numbers, text and tuples. This is quick."""
    try:
        return marshal.dumps(value, 2)  # type: ignore[arg-type]
    except ValueError:
        return None


def size(position: Position) -> int:
    """About how many bytes it holds."""
    try:
        return len(packed(position) or repr(position))
    except (ValueError, RecursionError):  # a number too long to write, or tuples too deep
        return BYTES


def too_large(game: Game, what: str, positions: Sequence[object]) -> TooLarge:
    """It names the part that has most new values in the last of these positions."""
    found = [position for position in positions if type(position) is tuple]
    split = len(found) - len(found) // 10 - 1
    new = [len({*values[split:]} - {*values[:split]}) for values in zip(*found, strict=True)]
    words = f"{game.name} has over {what}, which is its limit."
    if any(new) and split:
        place = new.index(max(new))
        words += (
            f" Its part {[*game.start][place]} keeps growing, and had reached "
            f"{check.shown(found[-1][place])}. If nothing stops that, the game has no end."
        )
    advice = "Make the game smaller, give Game a higher limit=, or use simulate"
    return TooLarge(f"{words} {advice}", words.removesuffix("."))


def refuse_endless(game: Game, position: Position, turns: int) -> None:
    """For a game that is being played."""
    start = game.position()
    for name, now, then in zip(game.start, position, start, strict=True):
        if size((now,)) > size((then,)) + GROWTH:
            raise Endless(
                f"a game of {game.name} is still going after {turns:,} turns, and its part {name} "
                f"keeps growing, past the limit of {GROWTH:,} bytes. It may never end"
            )
    if turns >= (game.limit or POSITIONS):
        raise Endless(
            f"a game of {game.name} is still going after {turns:,} turns, which is its limit, "
            f"{game.where(position)}. It may never end"
        )
