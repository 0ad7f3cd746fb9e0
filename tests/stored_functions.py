"""A user's functions that the pickles of formats 5 and 6 name. They must stay as they are."""

from gamelib import guess_who as gw
from gamelib import own_game as og


def gambler(mine, theirs):
    return gw.GUESS if theirs == 1 else {gw.GUESS: 1, mine // 2: 9}


def any_question(mine, theirs):
    return dict.fromkeys(mine.questions, 1)


def late(my_score, others, round_number):
    return {3: 1} if round_number > 2 else {1: 1, 5: 1}


def matchsticks(turn, player=0, sticks=10, *, most=3):
    left = sticks - turn.ask(player, range(1, min(most, sticks) + 1))
    return (1 - player, left) if left else og.Winner(player)


def pile(me, player, sticks):
    return {"Sticks": sticks}


def greedy(me, player, sticks):
    return {max(me.moves): 2, 1: 1}


def pig(turn, player=0, mine=0, theirs=0, total=0):
    if turn.ask(player, ["roll", "hold"] if total else ["roll"]) == "hold":
        return 1 - player, theirs, mine + total, 0
    die = turn.roll(range(1, 7))
    if die == 1:
        return 1 - player, theirs, mine, 0
    return og.Winner(player) if mine + total + die >= 8 else (player, mine, theirs, total + die)


def pennies(turn, mine=0, theirs=0):
    a, b = turn.ask_all({"Heads": 2, "Tails": 1}, {"Heads": 2, "Tails": 1})
    mine, theirs = (mine + a, theirs) if a == b else (mine, theirs + 1)
    return og.Winner(int(theirs >= 2)) if max(mine, theirs) >= 2 else (mine, theirs)


def middle(turn, played=0):
    said = turn.ask_all(*[range(3)] * 3)
    if len(set(said)) == 3:
        return og.Winner(said.index(1))
    return og.Winner(None) if played else 1
