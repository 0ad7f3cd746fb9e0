"""Best responses, by backward induction over (round, scores).

A player's aim is its own mean payoff, which is its chance of winning unless a draw pays. In each
state, a number's worth is the chance of each outcome of the round, times the value of the state
that follows. Numbers within TIE of the best are played with equal chance.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from explorable.basics import checks as check
from gamelib.median_game.exact import at_most_one, masses
from gamelib.median_game.game import try_out
from gamelib.median_game.players import random_player
from gamelib.median_game.rules import IN_FORCE, OTHERS, STANDARD, Rules, check_rules, check_state
from gamelib.median_game.seats import Player, Players, Seat, check_players, seated
from gamelib.median_game.space import Sides, between, sides, space

TIE = 1e-13


def require_rules(own: Rules, asked: Rules | None) -> None:
    if (asked := asked or IN_FORCE.get()) and asked is not own and asked != own:
        raise ValueError(f"rules must be {own}, which this player was made for, not {asked}")


class Solved:
    """A player that was worked out for one set of rules, as `equilibrium` returns it.

    It refuses any rules but its own, which are its `rules`.
    """

    def __init__(
        self, label: str, rules: Rules, table: np.ndarray, rebuild: Callable[[Rules], "Solved"]
    ) -> None:
        self.rules = rules
        self._label = label
        self._table = table
        self._rebuild = rebuild

    def __call__(
        self,
        my_score: int,
        others: Mapping[str, int],
        round_number: int,
        rules: Rules | None = None,
    ) -> np.ndarray:
        require_rules(self.rules, rules)
        return self._table[self._row(my_score, others, round_number)].copy()

    def lookup_for(self, opponents: Sequence[str], rules: Rules) -> np.ndarray:
        """Its answer at every state, for a seat with these opponents."""
        require_rules(self.rules, rules)
        swapped = self._in_order(dict(zip(opponents, (1, 2), strict=True))) == [2, 1]
        return space(rules.rounds).reordered(self._table, (0, 2, 1) if swapped else (0, 1, 2))

    def _row(self, my_score: int, others: Mapping[str, int], round_number: int) -> int:
        if not isinstance(others, Mapping):
            raise TypeError(f"others must map two names to scores, not {check.shown(others)}")
        state = check_state(self.rules, round_number, [my_score, *self._in_order(others)])
        return space(self.rules.rounds).row(state)

    def _in_order(self, others: Mapping[str, int]) -> list[int]:
        return list(others.values())

    def __repr__(self) -> str:
        return f"<{self._label} for {self.rules}>"


def for_rules(player: Player, rules: Rules) -> Player:
    """A solved player solved again for these rules; any other player as it is."""
    if isinstance(player, Solved) and player.rules != rules:
        return player._rebuild(rules)
    return player


class BestResponse(Solved):
    """The best player against two known opponents, as `best_response` returns it.

    Its methods `worth` and `chances` say what each number is worth at a moment of the game.

    Attributes
    ----------
    value : float
        Its mean payoff against those opponents.
    chance : float
        Its chance of winning, which is the same unless a draw pays.
    """

    def __init__(self, opponents: Players, rules: Rules, seat: int, name: str) -> None:
        names = self._opponents = list(opponents)
        everyone = [*names[:seat], name, *names[seat:]]
        seats = seated({key: opponents.get(key, random_player) for key in everyone}, rules)
        try_out(seats)
        outcomes = _outcomes(rules, [seats[i].lookup() for i in OTHERS[seat]], seat)
        self._worth = _worth(rules, outcomes)
        best = self._worth >= self._worth.max(axis=1, keepdims=True) - TIE
        table = best / best.sum(axis=1, keepdims=True)
        self._chances = _worth(rules.unpaid, outcomes, table) if rules.draw else self._worth
        self.value = float(at_most_one(self._worth[0].max()))
        self.chance = float(at_most_one(self._chances[0] @ table[0]))
        label = f"best response to {names[0]} and {names[1]}"
        super().__init__(label, rules, table, partial(_again, opponents, seat, name))

    def worth(self, my_score: int, others: Mapping[str, int], round_number: int) -> np.ndarray:
        """The mean payoff after saying each number, with best play afterwards."""
        return self._worth[self._row(my_score, others, round_number)].copy()

    def chances(self, my_score: int, others: Mapping[str, int], round_number: int) -> np.ndarray:
        """As `worth`, for the chance of winning."""
        return self._chances[self._row(my_score, others, round_number)].copy()

    def _in_order(self, others: Mapping[str, int]) -> list[int]:
        names = list(others)
        scores = list(others.values())
        swapped = names[:1] == self._opponents[1:] or names[1:] == self._opponents[:1]
        return scores[::-1] if swapped else scores


def _again(opponents: Players, seat: int, name: str, rules: Rules) -> Solved:
    again = {key: for_rules(player, rules) for key, player in opponents.items()}
    return best_response(again, rules, seat=seat, name=name)


def best_response(
    opponents: Players, rules: Rules = STANDARD, *, seat: int = 0, name: str = "best response"
) -> BestResponse:
    """Work out the player with the highest mean payoff against two known opponents.

    In play it recognises them by their names, or else by the order of their seats.

    Parameters
    ----------
    opponents : dict
        The two opponents, by name.
    rules : Rules, optional
        By default, the standard game of 8 rounds and 8 numbers.
    seat : {0, 1, 2}
        Where it sits. This matters only if an opponent tells its rivals apart by seat.
    name : str
        What it is called. This matters only if an opponent tells its rivals apart by name.

    Returns
    -------
    BestResponse
        A player, which also knows its own chance.

    Examples
    --------
    >>> from gamelib import median_game as mg
    >>> round(mg.best_response({"larry": mg.random_player, "moe": mg.random_player}).value, 4)
    0.3459
    """
    opponents = check_players("opponents", opponents, 2)
    rules = check_rules(rules, exact=True)
    seat = check.whole("seat", seat, 0, 2)
    return BestResponse(opponents, rules, seat, check.unused_name(name, opponents))


def _outcomes(rules: Rules, tables: Sequence[np.ndarray], seat: int) -> list[np.ndarray]:
    """By state as `seat` sees it, and by its number: who scores, from its opponents' own tables."""
    game = space(rules.rounds)
    view = (seat, *OTHERS[seat])
    one, other = (
        sides(game.reordered(table, tuple(view.index(j) for j in (i, *OTHERS[i]))))
        for i, table in zip(OTHERS[seat], tables, strict=True)
    )

    def scores(rival: Sides, third: Sides) -> np.ndarray:
        """When my number is below theirs, theirs is above mine: so side i becomes side 2 - i."""
        terms = [
            sides(weight * rival[1] * third[j])[2 - i]
            for (i, j), weight in np.ndenumerate(rules.patterns)
            if weight
        ]
        return sum(terms[1:], terms[0])

    outcomes = [between(one, other, rules), scores(one, other), scores(other, one)]
    return [*outcomes, np.maximum(0, 1 - sum(outcomes))]


def _worth(rules: Rules, outcomes: list[np.ndarray], table: np.ndarray | None = None) -> np.ndarray:
    """Each number's mean payoff at each state, with best play afterwards or this table's."""
    game = space(rules.rounds)
    worth = np.empty_like(outcomes[0])
    value = game.winners(rules) @ rules.payoffs[:, 0]
    for span in reversed(game.rounds):
        following = value[game.after[:, : span.stop - span.start]]
        worth[span] = sum(p[span] * v[:, None] for p, v in zip(outcomes, following, strict=True))
        value = (
            worth[span].max(axis=1) if table is None else (worth[span] * table[span]).sum(axis=1)
        )
    return worth


def try_against_random(seat: Seat) -> None:
    """Trial games for a player whose opponents are not known."""
    stranger = Seat("random", random_player, ["one", "other"], seat.rules)
    try_out([seat, stranger, stranger])


def exploitability(player: Player, rules: Rules | None = None) -> float:
    """How much a player could gain by switching, when all three seats play alike.

    Parameters
    ----------
    player : function
        The player that fills all three seats.
    rules : Rules, optional
        By default, the rules that the player was made for, or else the standard game.

    Returns
    -------
    float
        The mean payoff that a best response gains, in the seat where it gains most. It is 0 for an
        equilibrium.
    """
    rules = check_rules(rules or getattr(player, "rules", STANDARD), exact=True)
    own_seat = Seat(getattr(player, "__name__", ""), player, ["copy 1", "copy 2"], rules)
    try_against_random(own_seat)
    table = own_seat.lookup()
    own = masses(rules, [table] * 3)[-1] @ space(rules.rounds).winners(rules) @ rules.payoffs
    best = (_worth(rules, _outcomes(rules, [table] * 2, seat))[0].max() for seat in range(3))
    return max(0.0, *(float(most - paid) for most, paid in zip(best, own, strict=True)))
