"""Guess Who on real boards, done plainly over frozensets. It shares no code with the engines."""

import itertools
from collections import Counter
from fractions import Fraction
from functools import cache

from gamelib.guess_who import GUESS


def traits_of(board):
    table = board.table().set_index("name")
    return {question: frozenset(table.index[table[question]]) for question in table}


def recursion(board, rules, opponent=None):
    """worth(mine, theirs): each move's chance, by a memoised recursion over sets of names."""
    traits = traits_of(board)

    def after(mine, theirs, move, reply):
        if isinstance(move, str):
            parts = mine & traits[move], mine - traits[move]
            return 1 - sum(Fraction(len(part), len(mine)) * reply(theirs, part) for part in parts)
        if rules != "lenient" or len(mine) == 1:
            return Fraction(1, len(mine))
        name = min(mine, key=board.names.index) if move is GUESS else move.name
        return 1 - Fraction(len(mine) - 1, len(mine)) * reply(theirs, mine - {name})

    def worth(mine, theirs):
        moves = [question for question, yes in traits.items() if mine & yes and mine - yes]
        if rules == "riddler" or len(mine) == 1:
            moves.append(GUESS)
        elif rules == "lenient":
            moves += map(GUESS, mine)
        return {move: after(mine, theirs, move, follow if opponent else value) for move in moves}

    @cache
    def value(mine, theirs):
        lost = rules == "race" and len(theirs) == 1 < len(mine)
        return Fraction(0) if lost else max(worth(mine, theirs).values())

    @cache
    def follow(mine, theirs):
        if rules == "race" and len(theirs) == 1:
            return Fraction(0)
        left = board.only(mine)
        move = opponent(left, board.only(theirs)) if left.questions else GUESS
        return after(mine, theirs, move, value)

    return worth


def every_deal(starts, strategies, rules, board=None):
    """Pairs of secrets by (turns, winner's seat). Without a board, faces are numbers."""
    tally, traits = Counter(), board and traits_of(board)
    for secrets in itertools.product(*starts):
        left = [list(faces) for faces in starts]
        if rules == "race" and 1 in map(len, left):
            tally[0, int(len(left[0]) > 1)] += 1
            continue
        for turn in itertools.count(1):
            seat = (turn - 1) % 2
            mine, secret = left[seat], secrets[seat]
            seen = [board.only(f) if board else len(f) for f in (mine, left[1 - seat])]
            move = strategies[seat](*seen) if (seen[0].questions if board else mine[1:]) else GUESS
            guessed = not isinstance(move, int | str)
            if guessed:
                asked = [mine[0] if move is GUESS else move.name]
            else:
                asked = traits[move] if board else mine[-move:]
            left[seat] = [face for face in mine if (face in asked) == (secret in asked)]
            if secret in asked if guessed else rules == "race" and len(left[seat]) == 1:
                tally[turn, seat] += 1
                break
            if guessed and rules == "riddler":
                tally[turn, 1 - seat] += 1
                break
    return tally


def fewest_questions(board):
    traits = traits_of(board).values()

    @cache
    def total(faces):
        splits = [(faces & yes, faces - yes) for yes in traits if faces & yes and faces - yes]
        return min((len(faces) + total(a) + total(b) for a, b in splits), default=0)

    return Fraction(total(frozenset(board)), len(board))
