"""The tables by which a page plays a game. It deals, rolls and looks up, and solves nothing."""

from itertools import accumulate

import numpy as np

from gamelib import guess_who as gw
from gamelib import median_game as mg
from gamelib.explorers.commentary import median_hint, moves_text, scoreboard
from gamelib.guess_who.strategies import describe, size
from gamelib.median_game.space import space

MAX_VALUES = 300_000


def _refuse(rolls_dice: bool, values: int) -> None:
    if rolls_dice:
        raise ValueError("an opponent rolls its own dice, so no table can hold its moves")
    if values > MAX_VALUES:
        raise ValueError(
            f"this game's table would hold {values:,} values, and the limit for readers is "
            f"{MAX_VALUES:,}: choose a smaller game"
        )


def guess_who_table(match: gw.Match) -> dict[str, object]:
    """A position has the opponent's `reply` (0 for a guess), and the `costs` of the reader's moves.

    `ends[guessed][answer][faces left, up to 2]` says whether a move wins or loses.
    """
    first = match.seat == "first"
    mine, theirs = map(size, match.game.start if first else match.game.start[::-1])
    _refuse(not match.knows_opponent, theirs * mine * (mine + 1) // 2)
    coach, ending = match._coach, match.game.ending
    least = 1 if ending.guesses else 2
    positions = {}
    for a in range(least, mine + 1):
        for b in range(least, theirs + 1):
            chance, worth = coach.value(a, b), coach.move_values(a, b)
            costs = (chance - worth.get(k or gw.GUESS, chance) for k in range(a))
            reply = match._opponent.move((b, a))
            positions[f"{a},{b}"] = {
                "reply": 0 if reply is gw.GUESS else reply,
                "chance": f"{float(chance):.2%}",
                "best": moves_text(coach.best_moves(a, b)),
                "costs": [f"{100 * float(cost):.2f}" if cost else "" for cost in costs],
            }
    ends = np.full((2, 2, 3), None)
    for guessed, answer, left in np.ndindex(ends.shape):
        end = ending.end(bool(guessed), bool(answer), left)
        ends[guessed, answer, left] = end and end.value
    expected = coach.value(mine, theirs)
    if not first:
        expected = 1 - gw.win_probability(
            (theirs, mine), match._opponent.strategy, coach, ending.name
        )
    opponent = describe(match._opponent.strategy, ending.name)
    return {
        "about": f"Find the secret face first. Opponent: {opponent}. Rules: {ending.words}.",
        "sizes": [mine, theirs],
        "first": first,
        "guesses": ending.guesses,
        "ends": ends.tolist(),
        "positions": positions,
        "expected": float(expected),
    }


def median_table(match: mg.Match) -> dict[str, object]:
    """A state has each opponent's running total of chances, and the notebook's own words.

    `scorers[lot][a][b][c]` is the seat in the middle of values that stand in this order.
    """
    game, rules, expected = match.game, match.game.rules, match.chance
    everywhere = space(rules.rounds).states
    _refuse(expected is None, 2 * len(everywhere) * rules.numbers)
    states = {}
    for round_number, *scores in everywhere:
        game.plays = [[1, 1, 1]] * (round_number - 1)  # of which only the count matters
        game.scores = scores
        weights = (match._seats[i].ask(game.state(i)) for i in (1, 2))
        states[",".join(map(str, [round_number, *scores]))] = {
            "steps": [[round(step, 9) for step in accumulate(own)] for own in weights],
            "chance": scoreboard(match),
            "hint": median_hint(match),
        }
    about = (
        "Equal numbers and scores go by lot."
        if rules.ties == "lots"
        else "A tie counts for nobody."
    )
    if rules.draw:
        about += f" A game with no winner pays {rules.draw:g}, and a win 1."
    return {
        "about": about,
        "names": game.names,
        "rounds": rules.rounds,
        "numbers": rules.numbers,
        "scorers": rules.scorers(*np.indices((3, 3, 3))).tolist(),
        "states": states,
        "expected": expected,
    }
