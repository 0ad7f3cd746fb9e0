"""The rules: how long a game is, who is in the middle, and what an ending pays.

Everything else asks `Rules`: exact work, simulation, the solvers, the forest and play.
"""

from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import asdict, dataclass, replace
from functools import cached_property, lru_cache
from itertools import permutations
from typing import Any

import numpy as np

from explorable.basics import checks as check
from gamelib.common.subclasses import refuse_overrides

NO_WINNER = "NO WINNER"
NOBODY = 3  # follows the seats 0, 1 and 2
OTHERS = ((1, 2), (0, 2), (0, 1))  # each seat's opponents, in seat order
MAX_ROUNDS = MAX_NUMBERS = 100
MAX_EXACT_ROUNDS = 30
TIES = ("nobody", "lots")
_LOTS = np.array(list(permutations(range(3))), dtype=np.int16).T  # [seat, order]


def middle(a: Any, b: Any, c: Any) -> Any:
    """The seat whose value is strictly between the others', else NOBODY. Takes arrays too."""
    distinct = (a != b) & (b != c) & (a != c)
    second, third = (a < b) == (b < c), (a < c) == (c < b)
    return np.uint8(NOBODY) - distinct * (np.uint8(NOBODY) - second - np.uint8(2) * third)


@dataclass(frozen=True, repr=False)
class Rules:
    """The rules of a median game.

    Parameters
    ----------
    rounds : int
        How many rounds a game lasts.
    numbers : int
        The highest number that a player may say. The lowest is 1.
    ties : {"nobody", "lots"}
        With "lots", equal numbers and equal final scores are put in order by a fresh secret lot, so
        that someone always scores and wins.
    draw : float
        What a game with no winner pays each player, from -1 to 1. A win pays 1, and a loss 0.
    """

    rounds: int = 8
    numbers: int = 8
    ties: str = "nobody"
    draw: float = 0.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "rounds", check.whole("rounds", self.rounds, 1, MAX_ROUNDS))
        object.__setattr__(self, "numbers", check.whole("numbers", self.numbers, 1, MAX_NUMBERS))
        check.choice("ties", self.ties, TIES)
        if not (check.is_number(self.draw) and -1 <= self.draw <= 1):
            error = ValueError if check.is_number(self.draw) else TypeError
            raise error(f"draw must be a number from -1 to 1, not {check.shown(self.draw)}")
        object.__setattr__(self, "draw", float(self.draw) + 0.0)

    def __init_subclass__(cls) -> None:
        refuse_overrides(
            cls, Rules, ["payoffs", "unpaid", "scorer", "scorers", "chances", "patterns"]
        )

    def __repr__(self) -> str:
        shown = {"rounds": self.rounds, "numbers": self.numbers} | self.conditions()
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in shown.items())})"

    def conditions(self) -> dict[str, object]:
        """What differs from the standard game. Tables carry these as columns, for their charts."""
        return {key: value for key, value in asdict(self).items() if value != getattr(Rules, key)}

    @cached_property
    def payoffs(self) -> np.ndarray:
        """[winner, seat]: what a seat is paid when that seat, or nobody, wins."""
        return np.vstack([np.eye(3), np.full(3, self.draw)])

    @property
    def unpaid(self) -> "Rules":
        """These rules without `draw`, which changes no move of a player who does not read it."""
        return replace(self, draw=0.0)

    def scorer(self, values: Any, rng: np.random.Generator) -> Any:
        """Who is in the middle of three values, or of three arrays of them: a seat or NOBODY."""
        if isinstance(values, list):  # one game's, for which NumPy is slow
            seats = _scorers(self.ties, *values)
            return seats[rng.integers(len(seats))] if seats[1:] else seats[0]
        if self.ties == "nobody":
            return middle(*values)
        return _by_lot(values, rng.integers(_LOTS.shape[1], size=np.shape(values[0])))

    def scorers(self, a: Any, b: Any, c: Any) -> np.ndarray:
        """[lot, ...]: who is in the middle of these values, by each lot that may be drawn."""
        values = np.broadcast_arrays(a, b, c)
        if self.ties == "nobody":
            return np.array([middle(*values)])
        return np.array([_by_lot(values, lot) for lot in range(_LOTS.shape[1])])

    def chances(self, a: Any, b: Any, c: Any) -> np.ndarray:
        """[..., 4]: the chance that each seat, and nobody, is in the middle of these values."""
        return np.eye(4)[self.scorers(a, b, c)].mean(axis=0)

    @cached_property
    def patterns(self) -> np.ndarray:
        """[i, j]: the chance of scoring, with each rival below (0), level (1) or above (2)."""
        return self.chances(1, *np.ix_(range(3), range(3)))[..., 0]


def _by_lot(values: Any, lot: Any) -> Any:
    return middle(*(3 * np.asarray(values[i], dtype=np.int32) + _LOTS[i][lot] for i in range(3)))


@lru_cache(maxsize=2**14)
def _scorers(ties: str, a: int, b: int, c: int) -> list[int]:
    return Rules(ties=ties).scorers(a, b, c).tolist()


STANDARD = Rules()
# While an engine calls a player, its rules. The player may call one of ours.
IN_FORCE: ContextVar[Rules | None] = ContextVar("rules", default=None)


def check_rules(rules: object, exact: bool = False) -> Rules:
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules(rounds, numbers), not {check.shown(rules)}")
    if exact:
        check.whole("rounds", rules.rounds, 1, MAX_EXACT_ROUNDS, " for exact work")
    return rules


def check_state(
    rules: Rules, round_number: int, scores: Sequence[int]
) -> tuple[int, int, int, int]:
    """(round, my score, first opponent's, second opponent's), if a game can get there."""
    round_number = check.whole("round_number", round_number, 1, rules.rounds)
    scores = [check.whole("a score", score, 0) for score in scores]
    if len(scores) != 3:
        raise ValueError(f"others must hold 2 scores, not {len(scores) - 1}")
    if sum(scores) >= round_number:
        raise ValueError(
            f"before round {round_number} the scores must add up to at most {round_number - 1}, "
            f"not {' + '.join(map(str, scores))}"
        )
    return round_number, scores[0], scores[1], scores[2]
