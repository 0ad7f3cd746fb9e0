"""Arbitrary strategies and players, each fixed by a seed."""

import random

import numpy as np
import pandas as pd
from hypothesis import strategies as st

from gamelib import guess_who as gw

seeds = st.integers(0, 10**6)


def strategy(seed):
    def move(mine, theirs):
        dice = random.Random(f"{seed} {mine} {theirs}")
        return gw.GUESS if dice.random() < 0.1 else dice.randrange(1, mine)

    return move


def player(seed, numbers):
    """Sensitive to the round, and to the order and the names of its opponents."""

    def weights(my_score, others, round_number):
        dice = random.Random(f"{seed} {my_score} {list(others.items())} {round_number}")
        raw = [dice.choice([0, 1, 5]) for _ in range(numbers)]
        raw[dice.randrange(numbers)] += 1
        return raw

    return weights


def trio(seed, numbers):
    return {name: player(f"{seed}{name}", numbers) for name in "abc"}


def legal_strategy(seed, rules):
    """For counts or boards. It reads both sides, and guesses now and then where it may."""

    def move(mine, theirs):
        dice = random.Random(f"{seed} {mine!r:.9} {theirs!r:.9} {hash(mine)} {hash(theirs)}")
        on_board = isinstance(mine, gw.Board)
        if rules != "race" and dice.random() < 0.2:
            return gw.GUESS(dice.choice(mine.names)) if on_board else gw.GUESS
        return dice.choice(mine.questions if on_board else range(1, mine))

    return move


def board(seed, faces, traits, share=0.3):
    """Small ones often have twins."""
    answers = np.random.default_rng(seed).random((faces, traits)) < share
    answers[:2, 0] = True, False
    return gw.Board(pd.DataFrame(answers, columns=[f"trait {i}" for i in range(traits)]))


boards = st.builds(board, seeds, st.integers(2, 8), st.integers(1, 7))
endings = st.sampled_from(["riddler", "race", "lenient"])
