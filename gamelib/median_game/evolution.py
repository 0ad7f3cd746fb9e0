"""Which players survive: exact population dynamics.

All players start with equal shares. Each generation multiplies a share by exp(its mean payoff
against two players drawn from the population, its own kind included, over the three seats), and
then rescales.
"""

from itertools import combinations_with_replacement, pairwise

import numpy as np
import pandas as pd

from gamelib import _checks as check
from gamelib.median_game.meetings import Meetings, view
from gamelib.median_game.rules import NOBODY, STANDARD, Rules, check_rules
from gamelib.median_game.seats import Players, check_players
from gamelib.median_game.simulation import game_count

MAX_PLAYERS = 50
MAX_GENERATIONS = 100_000
_KEPT = 8
_played: dict[bytes, np.ndarray] = {}


def evolve(
    players: Players,
    generations: int = 300,
    rules: Rules = STANDARD,
    games: int = 1_000,
    seed: check.Seed = None,
) -> pd.DataFrame:
    """Each player's share of the population: generation (from 0), player, share.

    Matches with a player that rolls dice are simulated for `games` games. The column `method` then
    says "simulated", and `dice` marks those players. Matches are kept, so another `draw` replays
    none unless it changes how someone plays.
    """
    players, rules = check_players("players", players), check_rules(rules, exact=True)
    check.whole("the number of players", len(players), 1, MAX_PLAYERS, " for evolution")
    generations = check.whole("generations", generations, 0, MAX_GENERATIONS)
    root = int(check.generator(seed).integers(2**63))
    meetings = Meetings(players, rules, game_count(games), root)
    payoffs = _chances(meetings) @ rules.payoffs[[0, NOBODY], 0]
    shares = np.full((generations + 1, len(players)), 1 / len(players))
    for earlier, later in pairwise(shares):
        grown = earlier * np.exp(payoffs @ earlier @ earlier)
        later[:] = grown / grown.sum()
    table = pd.DataFrame(
        {
            "generation": np.repeat(np.arange(generations + 1), len(players)),
            "player": list(players) * (generations + 1),
            "share": shares.ravel(),
        }
    )
    if meetings.dice:
        table = table.assign(method="simulated", dice=table["player"].isin(meetings.dice))
    return table.assign(**rules.conditions())


def _chances(meetings: Meetings) -> np.ndarray:
    """[i, j, k, 2]: against j and k, the chance that i wins and the chance that nobody does."""
    key = meetings.fingerprint()
    if (chances := _played.pop(key, None)) is None:
        chances = _play(meetings)
    _played[key] = chances
    for old in list(_played)[:-_KEPT]:
        _played.pop(old, None)
    return chances


def _play(meetings: Meetings) -> np.ndarray:
    place = {name: i for i, name in enumerate(meetings.players)}
    totals = np.zeros((len(place),) * 3 + (3,))  # the two chances, and the seats counted
    for result in meetings.results(list(combinations_with_replacement(place, 3))):
        for seat in range(3):
            i, j, k = (place[name] for name in view(result.seating, seat))
            totals[i, j, k] += result.chances[seat], result.chances[NOBODY], 1
    totals = totals + totals.transpose(0, 2, 1, 3)
    return totals[..., :2] / totals[..., 2:]
