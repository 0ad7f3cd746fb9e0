"""A user's functions that the pickles in data/format-5 name. They must stay as they are."""

from gamelib import guess_who as gw


def gambler(mine, theirs):
    return gw.GUESS if theirs == 1 else {gw.GUESS: 1, mine // 2: 9}


def any_question(mine, theirs):
    return dict.fromkeys(mine.questions, 1)


def late(my_score, others, round_number):
    return {3: 1} if round_number > 2 else {1: 1, 5: 1}
