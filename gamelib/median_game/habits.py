"""What players say, as tidy tables."""

from collections.abc import Mapping, Sequence

import pandas as pd

from gamelib.common.marks import marked
from gamelib.median_game.exact import evaluate
from gamelib.median_game.rules import NO_WINNER, STANDARD, Rules, check_rules, check_state
from gamelib.median_game.seats import Player, Players, Seat, check_players
from gamelib.median_game.solver import try_against_random

Rivals = Sequence[int] | Mapping[str, int]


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
    """What each of several players says at one moment of a game.

    Parameters
    ----------
    players : dict
        The players, by name.
    my_score : int
        The player's own score.
    others : pair or dict
        The two opponents' scores, in order or by name.
    round_number : int
        The round, from 1.
    rules : Rules, optional
        By default, the standard game of 8 rounds and 8 numbers.

    Returns
    -------
    DataFrame
        The columns are player, number and probability, and then the round and the scores.
    """
    rivals = _rivals(others)
    state = check_state(check_rules(rules), round_number, [my_score, *rivals.values()])
    rows = []
    for name, player in check_players("players", players).items():
        seat = Seat(name, player, list(rivals), rules)
        try_against_random(seat)
        rows += [(name, number, p, *state) for number, p in enumerate(seat.answers[state], 1)]
        seat.answers.confirm()
    columns = ["player", "number", "probability", "round", "my_score", "rival_1", "rival_2"]
    return marked(pd.DataFrame(rows, columns=columns), **rules.conditions())


def plays_by_score(
    player: Player,
    others: Rivals = (0, 2),
    round_number: int | None = None,
    rules: Rules = STANDARD,
    name: str = "the player",
) -> pd.DataFrame:
    """What one player says in one round, at each score that it could have.

    Parameters
    ----------
    player : function
        A player.
    others : pair or dict
        The two opponents' scores, in order or by name.
    round_number : int, optional
        The round, from 1. By default it is the last.
    rules : Rules, optional
        By default, the standard game of 8 rounds and 8 numbers.
    name : str
        What to call the player in the table.

    Returns
    -------
    DataFrame
        The same columns as `plays`.
    """
    rounds = check_rules(rules).rounds
    wanted = rounds if round_number is None else round_number
    at, _, one, other = check_state(rules, wanted, [0, *_rivals(others).values()])
    parts = [plays({name: player}, mine, others, at, rules) for mine in range(at - one - other)]
    return pd.concat(parts, ignore_index=True)


def self_play(player: Player, rules: Rules = STANDARD) -> pd.DataFrame:
    """How a player opens, and how often three copies of it have no winner.

    Parameters
    ----------
    player : function
        A player.
    rules : Rules, optional
        By default, the standard game of 8 rounds and 8 numbers.

    Returns
    -------
    DataFrame
        The columns are number, probability (of opening with it) and no_winner.
    """
    result = evaluate(dict.fromkeys(("first", "second", "third"), player), rules)
    opening = plays({"first": player}, others={"second": 0, "third": 0}, rules=rules)
    drawn = result.win_probabilities[NO_WINNER]
    return opening[["number", "probability"]].assign(no_winner=drawn, **rules.conditions())
