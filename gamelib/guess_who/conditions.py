"""The columns that say what game a table is about, so that its chart can say so too.

They are columns because `attrs` is lost by `merge` and by CSV. A condition that is the default
has no column.
"""

from typing import Any

from gamelib.guess_who.board import Board
from gamelib.guess_who.moves import Start
from gamelib.guess_who.strategies import Strategy, describe, size


def conditions(
    pair: Start | None = None,
    rules: str = "riddler",
    player: Strategy | None = None,
    opponent: Strategy | None = None,
) -> dict[str, Any]:
    """Any of n, their_n, traits (who asks one trait at a time), rules, plays and opponent."""
    found: dict[str, Any] = {}
    if pair is not None:
        found["n"] = size(pair[0])
        if size(pair[1]) != size(pair[0]):
            found["their_n"] = size(pair[1])
        first, second = (isinstance(side, Board) for side in pair)
        if first or second:
            found["traits"] = "both" if first and second else "first" if first else "second"
    if rules != "riddler":
        found["rules"] = rules
    if player is not None:
        found["plays"] = describe(player)
    if opponent is not None:
        found["opponent"] = describe(opponent)
    return found
