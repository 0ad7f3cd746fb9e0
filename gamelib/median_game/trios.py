"""Matches between any three players of a roster, for tournaments and evolution.

Seating can matter only to a player that tells its two opponents apart by their order. A trio with
no such player meets once. Any other trio, and any with dice, meets in every seating.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from explorable.basics import checks as check
from explorable.basics.progress import mapped
from gamelib.common.dice import TRIAL_GAMES, RollsDice, has_no_dice
from gamelib.common.keywords import ONLY_BY_NAME
from gamelib.median_game.exact import at_most_one, masses
from gamelib.median_game.game import try_out
from gamelib.median_game.rules import MAX_EXACT_ROUNDS, OTHERS, Rules
from gamelib.median_game.seats import Players, Seat
from gamelib.median_game.simulation import play_many
from gamelib.median_game.space import space

Trio = tuple[str, ...]
MIN_TRIALS = 20  # trial games a trio. A player that is in many trios needs fewer in each
MAX_WORK = 5 * 10**9
MAX_QUESTIONS = 5 * 10**7
MAX_SIMULATED = 2 * 10**8


class Result(NamedTuple):
    trio: int  # its number, from 1
    seating: Trio
    chances: np.ndarray  # of each seat, and of nobody
    games: int | None  # if it was simulated


def view(seating: Trio, seat: int) -> Trio:
    """A seat's own name, then its opponents'."""
    return seating[seat], *(seating[i] for i in OTHERS[seat])


class Trios:
    """`dice` has the players that were found to have dice or a memory."""

    def __init__(self, players: Players, rules: Rules, games: int, seed: check.Seed) -> None:
        self.players = players
        self.rules = rules
        self.games = games
        self._root = int(check.generator(seed).integers(2**63))
        self.dice: set[str] = set()
        self._tables_of: Counter[str] = Counter()
        self._tables: dict[str, np.ndarray] = {}
        if rules.rounds <= MAX_EXACT_ROUNDS:
            self._game = space(rules.rounds)
            self._winners = self._game.winners(rules)

    def results(self, trios: Sequence[Trio]) -> list[Result]:
        """The trios' matches, in order."""
        self._refuse_too_much(trios)
        self._trials = max(MIN_TRIALS, TRIAL_GAMES * len(self.players) // (3 * len(trios)))
        self._tables_of = Counter(first for trio in trios for first, *_ in set(permutations(trio)))
        numbered = list(enumerate(trios, 1))
        played = mapped("Trios", lambda each: self._play(*each), numbered)
        for number, trio in numbered:  # a player may give itself away only in a later trio
            if played[number - 1][0].games is None and self.dice.intersection(trio):
                played[number - 1] = self._play(number, trio)
        return [result for results in played for result in results]

    def _refuse_too_much(self, trios: Sequence[Trio]) -> None:
        rules = self.rules
        own = {name for name, player in self.players.items() if not has_no_dice(player)}
        dice = {name for name in own if {*ONLY_BY_NAME} & {*self._seat(name, "a", "b").wants}}
        is_exact = rules.rounds <= MAX_EXACT_ROUNDS
        exact = [trio for trio in trios if is_exact and dice.isdisjoint(trio)]
        states = len(self._game.states) if is_exact else 0
        seats = sum(name in own for trio in exact for name in trio)
        simulated = 6 * (len(trios) - len(exact)) * self.games * rules.rounds
        for what, work, most in (
            ("trios x states x numbers", len(exact) * states * rules.numbers, MAX_WORK),
            ("questions to players of your own", 2 * seats * states, MAX_QUESTIONS),
            ("simulated rounds", simulated, MAX_SIMULATED),
        ):
            if work > most:
                raise ValueError(
                    f"{len(self.players)} players under {rules} take {work:,} {what}, and the "
                    f"limit on its work is {most:,}: use fewer players, rounds or games"
                )

    def _seat(self, name: str, one: str, other: str) -> Seat:
        """Where both opponents are of one kind, the second is named with a prime."""
        opponents = [one, check.unused_name(other, [one])]
        return Seat(name, self.players[name], opponents, self.rules, self._tables_of[name] or 1)

    def _table(self, name: str, seat: Seat) -> np.ndarray:
        """Our plain players read no names, so one table serves all their matches."""
        if seat.is_trusted and not hasattr(seat.player, "lookup_for"):
            if name not in self._tables:
                self._tables[name] = seat.lookup()
            return self._tables[name]
        return seat.lookup()

    def _tells_apart(self, table: np.ndarray, swapped: np.ndarray) -> bool:
        return not np.array_equal(self._game.reordered(table, (0, 2, 1)), swapped)

    def _play(self, number: int, trio: Trio) -> list[Result]:
        seatings = list(dict.fromkeys(permutations(trio)))
        if self.rules.rounds <= MAX_EXACT_ROUNDS and not self.dice.intersection(trio):
            seats = {seating: self._seat(*seating) for seating in seatings}
            try:
                return self._exact(number, seats)
            except RollsDice as error:
                self.dice |= {key[0] for key, seat in seats.items() if seat.who == error.args[0]}
        return [self._simulated(number, i, seating) for i, seating in enumerate(seatings)]

    def _exact(self, number: int, seats: dict[Trio, Seat]) -> list[Result]:
        seatings = list(seats)
        try_out([seats[view(seatings[0], seat)] for seat in range(3)], self._trials)
        tables = {seating: self._table(seating[0], seats[seating]) for seating in seatings}
        order_matters = any(
            self._tells_apart(table, tables[name, other, one])
            for (name, one, other), table in tables.items()
        )
        results = []
        for seating in seatings if order_matters else seatings[:1]:
            final = masses(self.rules, [tables[view(seating, seat)] for seat in range(3)])[-1]
            results.append(Result(number, seating, at_most_one(final @ self._winners), None))
        return results

    def _simulated(self, number: int, i: int, seating: Trio) -> Result:
        """Seeded by the trio's number and the seating's."""
        seats = [self._seat(*view(seating, seat)) for seat in range(3)]
        rng = np.random.default_rng([self._root, number, i])
        played = play_many("abc", seats, self.games, rng)
        return Result(number, seating, played.win_probabilities.to_numpy(), self.games)
