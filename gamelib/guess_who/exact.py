"""Exact chances, by counting.

With a candidates on the mover's board and b on the other, the a * b pairs of secret faces are
equally likely. C(a, b) counts the pairs that the mover wins. An answer that leaves k faces gives
k * b - C(b, k), or all or none of those k * b pairs if it ends the game. Where a strategy mixes,
the count is the mean over its moves.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

from explorable.basics.progress import progress
from gamelib.common.marks import marked
from gamelib.guess_who.endings import End, Ending, ending
from gamelib.guess_who.game import Tally, first_wins, lengths
from gamelib.guess_who.mixing import chance, is_short
from gamelib.guess_who.moves import Movers, Size, Start, reachable, seated, start
from gamelib.guess_who.strategies import Split, Strategy, conditions, size


def win_probability(
    n: Size, first: Strategy, second: Strategy | None = None, rules: str = "riddler"
) -> Fraction:
    """The first player's exact chance of winning.

    Parameters
    ----------
    n : int, Board or pair
        A number of faces, or a real board. A pair gives each player their own, the first player's
        first.
    first : function
        The first player's strategy.
    second : function, optional
        The second player's strategy. By default it is the same as the first.
    rules : {"riddler", "lenient", "race"}
        How the game ends: a wrong guess loses, a wrong guess costs a turn, or nobody guesses.

    Returns
    -------
    Fraction
        The chance. It is a float if a strategy mixes with weights that are floats.

    Examples
    --------
    >>> from gamelib import guess_who as gw
    >>> gw.win_probability(24, gw.fraction_split(0.5), gw.fraction_split(0.3))
    Fraction(43, 72)
    """
    pair = start(n, ending(rules))
    count = wins([pair], seated(first, second, ending(rules))).item()
    return chance(count, size(pair[0]) * size(pair[1]))


@dataclass(frozen=True, repr=False, eq=False)
class Evaluation:
    """The exact result of a game, as `evaluate` returns it.

    Attributes
    ----------
    probability : Fraction
        The first player's chance of winning.
    mean_turns : Fraction
        How long a game lasts on average, counting both players' turns.
    turns : DataFrame
        The chance of each length of game and each winner: turns, winner and probability.
    """

    probability: Fraction
    mean_turns: Fraction
    turns: pd.DataFrame

    def __repr__(self) -> str:
        def both(value: Fraction, form: str) -> str:
            rounded = f"{float(value):{form}}"
            return f"{value} = {rounded}" if is_short(value) else rounded

        return (
            f"The first player wins {both(self.probability, '.2%')}, and a "
            f"game lasts {both(self.mean_turns, '.2f')} turns on average"
        )


def evaluate(
    n: Size, first: Strategy, second: Strategy | None = None, rules: str = "riddler"
) -> Evaluation:
    """The first player's exact chance of winning, and how long games last.

    Parameters
    ----------
    n : int, Board or pair
        A number of faces, or a real board. A pair gives each player their own, the first player's
        first.
    first : function
        The first player's strategy.
    second : function, optional
        The second player's strategy. By default it is the same as the first.
    rules : {"riddler", "lenient", "race"}
        How the game ends: a wrong guess loses, a wrong guess costs a turn, or nobody guesses.

    Returns
    -------
    Evaluation
        The chance, and the length in turns. A turn is one question or one guess.

    Examples
    --------
    >>> from gamelib import guess_who as gw
    >>> gw.evaluate(4, gw.fixed_split(1)).mean_turns
    Fraction(63, 16)
    """
    pair = start(n, ending(rules))
    tally = _tally(pair, seated(first, second, ending(rules)))
    total = size(pair[0]) * size(pair[1])
    return Evaluation(
        chance(first_wins(tally), total),
        chance(sum(count * turns for (turns, _), count in tally.items()), total),
        marked(lengths(tally), **conditions(pair, rules, first, second or first)),
    )


def _tally(pair: Start, movers: Movers) -> Tally:
    """Follow every path of answers. Each path to (a, b) stands for a * b pairs of secrets."""
    if (winner := movers[0].ending.settled(*map(size, pair))) is not None:
        return Counter({(0, winner): size(pair[0]) * size(pair[1])})
    steps = reachable([pair], movers)
    turn = 0
    tally: Tally = Counter()
    paths: dict[Any, int] = {(0, *pair): 1}
    with progress("Turns") as advance:
        while paths:
            earlier = paths
            paths = Counter()
            turn = turn + 1
            for (seat, mine, theirs), ways in earlier.items():
                for share, covers, yes, no in steps[seat, mine, theirs]:
                    for faces, after in (covers, yes), (size(mine) - covers, no):
                        if isinstance(after, End):
                            winner = seat if after is End.WON else 1 - seat
                            tally[turn, winner] += share * ways * faces * size(theirs)
                        else:
                            paths[after] += share * ways
            advance(1)
    return +tally


def wins(starts: Sequence[Start], movers: Movers) -> np.ndarray:
    """C at each start."""
    first = movers[0].strategy
    second = movers[1].strategy
    ending = movers[0].ending
    counts_only = all(isinstance(side, int) for pair in starts for side in pair)
    if counts_only and type(first) is Split and type(second) is Split:
        a, b = np.array(starts).T
        return split_wins(a, b, first.questions(a.max()), second.questions(b.max()), ending)
    steps = reachable(starts, movers)
    count: dict[Any, Any] = {}
    for position in sorted(steps, key=lambda p: size(p[1]) + size(p[2])):
        a, b = size(position[1]), size(position[2])
        count[position] = 0
        for share, covers, yes, no in steps[position]:
            count[End.WON], count[End.LOST] = 0, (a - covers) * b  # as the opponent counts them
            count[position] += share * (a * b - count[yes] - count[no])
    return np.array([count.get((0, a, b), size(b) if size(a) == 1 else 0) for a, b in starts])


def split_wins(
    a: np.ndarray, b: np.ndarray, first: np.ndarray, second: np.ndarray, ending: Ending
) -> np.ndarray:
    """C(a, b) for split strategies, given as Split.questions; leading axes broadcast.

    A split strategy ignores the other board until it is down to one, so the two searches are
    independent. The first player wins in a round by isolating the face while the second then
    guesses wrong, or by guessing right after the second has isolated theirs. Of the secrets that
    share an unfinished group of faces, exactly one is guessed right. Such a guess is a last chance,
    so it makes no difference whether a miss is forgiven.
    """
    searches = zip(_search(first, a), _search(second, b), strict=True)
    (hidden_1, _), (hidden_2, groups_2) = next(searches)
    total = np.where(a == 1, b, (b == 1) & ending.guesses) + np.zeros_like(hidden_1 + hidden_2)
    with progress("Rounds") as advance:
        while hidden_1.any() and hidden_2.any():
            (next_1, groups_1), (next_2, next_groups_2) = next(searches)
            total += (hidden_1 - next_1) * hidden_2
            if ending.guesses:
                total += groups_1 * (hidden_2 - next_2) - (hidden_1 - next_1) * groups_2
            hidden_1, hidden_2, groups_2 = next_1, next_2, next_groups_2
            advance(1)
    return total


def _search(questions: np.ndarray, ns: np.ndarray) -> Iterator[np.ndarray]:
    """After 0, 1, 2, ... questions: the faces not yet isolated, and the groups that they form."""
    sizes = np.broadcast_to(np.arange(questions.shape[-1]), questions.shape)
    row_start = np.arange(questions.size).reshape(questions.shape) - sizes
    yes = row_start + questions
    no = row_start + sizes - questions
    state = np.stack([sizes * (sizes > 1), sizes > 1])
    while True:
        yield state[..., ns]
        flat = state.reshape(2, -1)
        state = flat.take(yes, axis=1) + flat.take(no, axis=1)
