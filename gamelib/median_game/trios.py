"""Matches between any three players of a roster, for tournaments and evolution.

Seating can matter only to a player that tells its two opponents apart by their order. A trio with
no such player meets once. Any other trio, and any with dice, meets in every seating.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import permutations
from typing import NamedTuple

import numpy as np

from gamelib import _checks as check
from gamelib._blame import is_ours
from gamelib._dice import RollsDice
from gamelib._progress import mapped
from gamelib.median_game.exact import at_most_one, masses
from gamelib.median_game.rules import MAX_EXACT_ROUNDS, OTHERS, Rules
from gamelib.median_game.seats import Players, Seat
from gamelib.median_game.simulation import play_many
from gamelib.median_game.space import space

Trio = tuple[str, ...]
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
    """`dice` has the players that were found to roll dice."""

    def __init__(self, players: Players, rules: Rules, games: int, seed: check.Seed) -> None:
        self.players = players
        self.rules = rules
        self.games = games
        self._root = int(check.generator(seed).integers(2**63))
        self.dice: set[str] = set()
        self._tables: dict[str, np.ndarray] = {}
        if rules.rounds <= MAX_EXACT_ROUNDS:
            self._game = space(rules.rounds)
            self._winners = self._game.winners(rules)

    def results(self, trios: Sequence[Trio]) -> list[Result]:
        """The trios' matches, in order."""
        self._refuse_too_much(trios)
        played = mapped("Trios", lambda numbered: self._play(*numbered), list(enumerate(trios, 1)))
        return [result for results in played for result in results]

    def _refuse_too_much(self, trios: Sequence[Trio]) -> None:
        rules = self.rules
        own = {name for name, player in self.players.items() if not is_ours(player)}
        dice = {name for name in own if "rng" in self._seat(name, "one", "other").wants}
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
        return Seat(name, self.players[name], [one, check.unused_name(other, [one])], self.rules)

    def _table(self, name: str, one: str, other: str) -> np.ndarray:
        """Our plain players read no names, so one table serves all their matches."""
        if name in self._tables:
            return self._tables[name]
        seat = self._seat(name, one, other)
        try:
            table = seat.table()
        except RollsDice:
            self.dice.add(name)
            raise
        if is_ours(seat.player) and not hasattr(seat.player, "table_for"):
            self._tables[name] = table
        return table

    def _tells_apart(self, table: np.ndarray, swapped: np.ndarray) -> bool:
        return not np.array_equal(self._game.reordered(table, (0, 2, 1)), swapped)

    def _play(self, number: int, trio: Trio) -> list[Result]:
        seatings = list(dict.fromkeys(permutations(trio)))
        if self.rules.rounds <= MAX_EXACT_ROUNDS and not self.dice.intersection(trio):
            with suppress(RollsDice):
                return self._exact(number, seatings)
        return [self._simulated(number, i, seating) for i, seating in enumerate(seatings)]

    def _exact(self, number: int, seatings: list[Trio]) -> list[Result]:
        tables = {seating: self._table(*seating) for seating in seatings}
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
        played = play_many("abc", seats, self.games, np.random.default_rng([self._root, number, i]))
        return Result(number, seating, played.win_probabilities.to_numpy(), self.games)
