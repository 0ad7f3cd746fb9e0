"""Tournaments: every trio from a roster.

Where a trio meets in several seatings (see `meetings`), its matches are averaged, so that every
trio counts the same in the ranking.
"""

from dataclasses import dataclass, fields
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd

from gamelib import _checks as check
from gamelib.median_game.meetings import Meetings, view
from gamelib.median_game.outcome import figures
from gamelib.median_game.rules import NOBODY, STANDARD, Rules, check_rules
from gamelib.median_game.seats import Players, check_players
from gamelib.median_game.simulation import game_count

MAX_PLAYERS = 100
_SEATING = ["trio", "match", "seat", "player", "rival_1", "rival_2"]
_INTERVALS = {"probability": ("low", "high"), "payoff": ("payoff_low", "payoff_high")}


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
        table = _averaged(self.table, ["player"])
        payoffs = table["payoff"].to_numpy().round(12)
        table.insert(0, "rank", 1 + (payoffs > payoffs[:, None]).sum(axis=1))
        return table.sort_values("rank", kind="stable", ignore_index=True)

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """As `ranking`, over the trios that hold one `rival`: player, rival, probability, ..."""
        both = [self.table.assign(rival=self.table[column]) for column in ("rival_1", "rival_2")]
        table = _averaged(pd.concat(both, ignore_index=True), ["player", "rival"])
        place = {name: i for i, name in enumerate(self.ranking["player"])}
        return table.sort_values(["player", "rival"], key=lambda c: c.map(place), ignore_index=True)

    def __repr__(self) -> str:
        return self.ranking.to_string(index=False)


def _averaged(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Sums in numpy, which are several times quicker than `groupby` and let a slider follow."""
    group = np.zeros(len(rows), dtype=int)
    for key in keys:
        group = _within(group, rows[key])
    trio, first = _within(group, rows["trio"]), np.unique(group, return_index=True)[1]
    share = 1 / np.bincount(trio)[trio]  # of its trio's matches
    weight = share / np.bincount(group, share)[group]
    found = {key: rows[key].array[first] for key in keys}
    for mean, ends in _INTERVALS.items():
        values = rows[mean].to_numpy()
        found[mean] = np.bincount(group, weight * values)
        for end, sign in zip(ends, (-1, 1), strict=True):
            if end in rows:
                arms = weight * (rows[end].to_numpy() - values)
                found[end] = found[mean] + sign * np.bincount(group, arms**2) ** 0.5
    simulated = np.bincount(group, rows["method"].to_numpy() == "simulated")
    found["method"] = np.where(simulated, "simulated", "exact")
    found |= {rule.name: rows[rule.name].iloc[0] for rule in fields(Rules) if rule.name in rows}
    return pd.DataFrame({name: found[name] for name in [*keys, *rows] if name in found})


def _within(groups: np.ndarray, labels: pd.Series) -> np.ndarray:
    """Number the pairs of a group and a label, in the order in which they first appear."""
    return pd.factorize(groups * len(labels) + pd.factorize(labels)[0])[0]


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
    results = Meetings(players, rules, games, root).results(list(combinations(players, 3)))
    rows = []
    for match, (trio, seating, chances, played) in enumerate(results, 1):
        for seat in range(3):
            row = dict(zip(_SEATING, (trio, match, seat, *view(seating, seat)), strict=True))
            rows.append(
                row | figures(chances, rules, played, seat) | {"no_winner": chances[NOBODY]}
            )
    table = pd.DataFrame(rows)
    table.insert(table.columns.get_loc("method"), "no_winner", table.pop("no_winner"))
    return Tournament(table.assign(**rules.conditions()))
