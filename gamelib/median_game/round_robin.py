"""Tournaments: every trio from a roster.

Where a trio meets in several seatings (see `meetings`), its matches are averaged, so that every
trio counts the same in the ranking.
"""

from dataclasses import dataclass, fields
from functools import cached_property
from itertools import combinations
from math import comb

import numpy as np
import pandas as pd

from gamelib import _checks as check
from gamelib._progress import progress
from gamelib.median_game.meetings import Meetings, view
from gamelib.median_game.outcome import figures
from gamelib.median_game.rules import NOBODY, STANDARD, Rules, check_rules
from gamelib.median_game.seats import Players, check_players
from gamelib.median_game.simulation import game_count

MAX_PLAYERS = 100
_SEATING = ["trio", "match", "seat", "player", "rival_1", "rival_2"]


@dataclass(frozen=True, repr=False, eq=False)
class Tournament:
    """`table` has a row per match and player.

    Its `method` is "exact" or "simulated"; `low` and `high` are a simulated chance's 95% interval.
    """

    table: pd.DataFrame

    @cached_property
    def ranking(self) -> pd.DataFrame:
        """Means over each player's trios, by payoff: rank, player, probability, ..., payoff.

        Matches are independent, so the arms of their intervals are added in quadrature.
        """
        table = self._averaged(self.table, ["player"])
        rank = table["payoff"].round(12).rank(method="min", ascending=False).astype(int)
        table.insert(0, "rank", rank)
        return table.sort_values("rank", kind="stable", ignore_index=True)

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """As `ranking`, over the trios that hold one `rival`: player, rival, probability, ..."""
        both = [self.table.assign(rival=self.table[column]) for column in ("rival_1", "rival_2")]
        table = self._averaged(pd.concat(both, ignore_index=True), ["player", "rival"])
        place = {name: i for i, name in enumerate(self.ranking["player"])}
        return table.sort_values(["player", "rival"], key=lambda c: c.map(place), ignore_index=True)

    @staticmethod
    def _averaged(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
        weight = 1 / rows.groupby([*keys, "trio"])["match"].transform("size")
        weight /= rows.groupby(keys)["trio"].transform("nunique")
        intervals = {"probability": ("low", "high"), "payoff": ("payoff_low", "payoff_high")}
        terms = rows[keys].assign(method=rows["method"] == "simulated")
        for mean, arms in intervals.items():
            terms[mean] = weight * rows[mean]
            for arm in filter(rows.__contains__, arms):
                terms[arm] = (weight * (rows[arm] - rows[mean])) ** 2
        sums = terms.groupby(keys, sort=False, as_index=False).sum()
        for mean, (low, high) in intervals.items():
            if low in sums:
                sums[low], sums[high] = (
                    sums[mean] - sums[low] ** 0.5,
                    sums[mean] + sums[high] ** 0.5,
                )
        sums["method"] = np.where(sums["method"] > 0, "simulated", "exact")
        rules = {
            field.name: rows[field.name].iloc[0] for field in fields(Rules) if field.name in rows
        }
        means = [column for column in rows if column in sums and column not in keys]
        return sums[keys + means].assign(**rules)

    def __repr__(self) -> str:
        return self.ranking.to_string(index=False)


def tournament(
    players: Players, rules: Rules = STANDARD, games: int = 1_000, seed: check.Seed = None
) -> Tournament:
    """Play every trio. The result has a tidy `.table`, a `.ranking` and `.pairs`.

    A match is exact unless a player rolls dice or there are over 30 rounds. Then it is simulated
    for `games` games, with a seed of its own.
    """
    players, rules = check_players("players", players), check_rules(rules)
    if len(players) < 3:
        raise ValueError(f"players must have at least 3 names, not {len(players)}: {list(players)}")
    check.whole("the number of players", len(players), 3, MAX_PLAYERS, " in a tournament")
    games, root = game_count(games), int(check.generator(seed).integers(2**63))
    rows: list[dict] = []
    with progress("Trios", comb(len(players), 3)) as advance:
        meetings = Meetings(players, rules, games, root)
        for number, trio in enumerate(combinations(players, 3), 1):
            for seating, chances, played in meetings.results(trio, number):
                match = len(rows) // 3 + 1
                for seat in range(3):
                    row = dict(
                        zip(_SEATING, (number, match, seat, *view(seating, seat)), strict=True)
                    )
                    row |= figures(chances, rules, played, seat)
                    rows.append(row | {"no_winner": chances[NOBODY]})
            advance(1)
    table = pd.DataFrame(rows)
    table.insert(table.columns.get_loc("method"), "no_winner", table.pop("no_winner"))
    return Tournament(table.assign(**rules.conditions()))
