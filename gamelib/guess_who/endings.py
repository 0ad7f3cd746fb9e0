"""The three ways for a game to end. Exact work, simulation, the solvers and play all ask these.

- riddler: a right guess wins and a wrong guess loses.
- lenient: a right guess wins; a wrong guess removes that face and ends the turn.
- race: nobody guesses. The question that leaves one face wins.
"""

from contextvars import ContextVar
from dataclasses import dataclass
from enum import Enum
from typing import Any

from explorable.basics import checks as check


class End(Enum):
    """How a move ends the game, for the player who makes it."""

    WON = "won"
    LOST = "lost"


@dataclass(frozen=True, eq=False)
class Ending:
    name: str
    words: str
    guesses: bool
    forgives: bool

    def end(self, guessed: bool, answer: bool, left: int) -> End | None:
        """What follows a guess or a question that left so many faces. None if play goes on."""
        if not guessed:
            return End.WON if left == 1 and not self.guesses else None
        if answer:
            return End.WON
        return None if self.forgives and left else End.LOST

    def settled(self, first: int, second: int) -> int | None:
        """The seat that has won before any turn, as happens in a race from one face."""
        return None if self.guesses or 1 not in (first, second) else int(first != 1)

    def guess_count(self, a: Any, b: Any, reply: Any) -> Any:
        """Of the a * b pairs of secrets, those won by a guess; the opponent would win `reply` of
        those left by a miss. Takes arrays too."""
        if not self.guesses:
            return 0
        return a * b - reply if self.forgives else b


ENDINGS = {
    "riddler": Ending("riddler", "a wrong guess loses", guesses=True, forgives=False),
    "race": Ending("race", "a race to one face, with no guessing", guesses=False, forgives=False),
    "lenient": Ending("lenient", "a wrong guess costs only the turn", guesses=True, forgives=True),
}


# While an engine calls a strategy, the name of its rules. The strategy may call one of ours.
IN_FORCE: ContextVar[str | None] = ContextVar("rules", default=None)


def require_rules(own: str, asked: str | None) -> None:
    """A solution refuses to play under any rules but its own."""
    if (asked := asked or IN_FORCE.get()) not in (None, own):
        raise ValueError(
            f"this strategy was worked out for the {own} rules, and cannot play under the {asked} "
            f"rules: work it out again with rules={asked!r}"
        )


def ending(rules: object) -> Ending:
    return ENDINGS[check.choice("rules", rules, ENDINGS)]
