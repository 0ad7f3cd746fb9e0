"""Tidy tables about players, ready to plot."""

from collections.abc import Mapping, Sequence

import pandas as pd

from gamelib import _checks as check
from gamelib._dice import RollsDice
from gamelib._progress import progress
from gamelib.median_game.exact import evaluate
from gamelib.median_game.outcome import Outcome
from gamelib.median_game.players import random_player
from gamelib.median_game.rules import NO_WINNER, STANDARD, Rules, check_rules, check_state
from gamelib.median_game.seats import Player, Players, Seat, check_players
from gamelib.median_game.simulation import game_count, simulate

_FIGURES = ["probability", "low", "high", "method", "payoff"]
Rivals = Sequence[int] | Mapping[str, int]


def ladder(
    players: Players,
    opponents: Players,
    rules: Rules = STANDARD,
    games: int = 2_000,
    seed: check.Seed = None,
) -> pd.DataFrame:
    """Each player in the first seat against the same two opponents, best paid first.

    Columns: player, probability, low, high, method, payoff. A row is exact unless someone rolls
    dice; then it is simulated, and low and high are its 95% interval.
    """
    players, opponents = check_players("players", players), check_players("opponents", opponents, 2)
    games, rng = game_count(games), check.generator(seed)
    rows = []
    with progress("Ladder", len(players)) as advance:
        for (name, player), dice in zip(players.items(), rng.spawn(len(players)), strict=True):
            trio = {check.unused_name(name, opponents): player, **opponents}
            try:
                result: Outcome = evaluate(trio, rules)
            except RollsDice:
                result = simulate(trio, games, dice, rules)
            rows.append({"player": name, **result.figures(0)})
            advance(1)
    table = pd.DataFrame(rows, columns=None if rows else ["player", *_FIGURES])
    table = table.sort_values("payoff", ascending=False, kind="stable", ignore_index=True)
    if all(opponent is random_player for opponent in opponents.values()):
        table.attrs["opponent"] = "two random players"
    else:
        table["opponent"] = check.listed(opponents)
    return table.assign(**rules.conditions())


def _rivals(others: Rivals) -> Mapping[str, int]:
    if isinstance(others, Mapping):
        return others
    return {f"rival {i}": score for i, score in enumerate(others, 1)}


def plays(
    players: Players,
    my_score: int = 0,
    others: Rivals = (0, 0),
    round_number: int = 1,
    rules: Rules = STANDARD,
) -> pd.DataFrame:
    """What each player says at one state: player, number, probability, and the state's columns.

    `others` is the two opponents' scores, or a dict of them by name.
    """
    rivals = _rivals(others)
    state = check_state(check_rules(rules), round_number, [my_score, *rivals.values()])
    rows = []
    for name, player in check_players("players", players).items():
        answers = Seat(name, player, list(rivals), rules).answers
        rows += [(name, number, p, *state) for number, p in enumerate(answers[state], 1)]
        answers.recheck([(state, 1)])
    columns = ["player", "number", "probability", "round", "my_score", "rival_1", "rival_2"]
    return pd.DataFrame(rows, columns=columns).assign(**rules.conditions())


def plays_by_score(
    player: Player,
    others: Rivals = (0, 2),
    round_number: int | None = None,
    rules: Rules = STANDARD,
    name: str = "the player",
) -> pd.DataFrame:
    """`plays` for one player at each score it can have in a round, by default the last."""
    rounds = check_rules(rules).rounds
    wanted = rounds if round_number is None else round_number
    at, _, one, other = check_state(rules, wanted, [0, *_rivals(others).values()])
    parts = [plays({name: player}, mine, others, at, rules) for mine in range(at - one - other)]
    return pd.concat(parts, ignore_index=True)


def self_play(player: Player, rules: Rules = STANDARD) -> pd.DataFrame:
    """Three copies of one player: its opening, and the share of games that end with no winner.

    Columns: number, probability, no_winner.
    """
    result = evaluate(dict.fromkeys(("first", "second", "third"), player), rules)
    opening = plays({"first": player}, others={"second": 0, "third": 0}, rules=rules)
    drawn = result.win_probabilities[NO_WINNER]
    return opening[["number", "probability"]].assign(no_winner=drawn, **rules.conditions())
