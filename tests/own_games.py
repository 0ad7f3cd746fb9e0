"""Games as their authors would write them."""

from gamelib import own_game as og


def matchsticks(turn, player=0, sticks=10, *, most=3):
    left = sticks - turn.ask(player, range(1, min(most, sticks) + 1))
    return (1 - player, left) if left else og.Winner(player)


def yes_again(turn, player=0, mine=24, theirs=24):
    move = turn.ask(player, ["guess", *range(1, mine)])
    if move == "guess":
        return og.Winner(player if turn.chance(1, mine) else 1 - player)
    if turn.chance(move, mine):
        turn.say("Yes, which earns another turn.")
        return player, move, theirs
    turn.say("No.")
    return 1 - player, theirs, mine - move


def three_answers(turn, player=0, mine=24, theirs=24):
    splits = [(a, b, mine - a - b) for a in range(mine) for b in range(max(a, 1), mine)]
    move = turn.ask(player, ["guess", *(s for s in splits if s[1] <= s[2])])
    if move == "guess":
        return og.Winner(player if turn.chance(1, mine) else 1 - player)
    return 1 - player, theirs, turn.roll({part: part * move.count(part) for part in move})


def guess_who(turn, player=0, mine=12, theirs=12, *, rules="riddler"):
    move = turn.ask(player, [*["guess"] * (rules != "race"), *range(1, mine)])
    if move == "guess":
        if turn.chance(1, mine):
            return og.Winner(player)
        return og.Winner(1 - player) if rules == "riddler" else (1 - player, theirs, mine - 1)
    left = move if turn.chance(move, mine) else mine - move
    return og.Winner(player) if rules == "race" and left == 1 else (1 - player, theirs, left)


def pig(turn, player=0, mine=0, theirs=0, total=0, *, goal=10):
    if turn.ask(player, ["roll", "hold"] if total else ["roll"]) == "hold":
        return 1 - player, theirs, mine + total, 0
    die = turn.roll(range(1, 7))
    turn.say(f"The die shows {die}.")
    if die == 1:
        return 1 - player, theirs, mine, 0
    if mine + total + die >= goal:
        return og.Winner(player)
    return player, mine, theirs, total + die


def middle(turn, values, lots):
    if lots and len(set(values)) < 3:
        order = turn.roll(["012", "021", "102", "120", "201", "210"])
        values = list(zip(values, order, strict=True))
    return values.index(sorted(values)[1]) if len(set(values)) == 3 else None


def median(turn, played=0, scores=(0, 0, 0), *, rounds=8, numbers=8, lots=False, points=False):
    said = turn.ask_all(*[range(1, numbers + 1)] * 3)
    if (scorer := middle(turn, said, lots)) is not None:
        gain = said[scorer] if points else 1
        scores = tuple(score + gain * (i == scorer) for i, score in enumerate(scores))
    return (played + 1, scores) if played + 1 < rounds else og.Winner(middle(turn, scores, lots))


def pennies(turn, mine=0, theirs=0, *, goal=2):
    """Matching on heads counts twice."""
    a, b = turn.ask_all({"Heads": 2, "Tails": 1}, {"Heads": 2, "Tails": 1})
    mine, theirs = (mine + a, theirs) if a == b else (mine, theirs + 1)
    return og.Winner(int(theirs >= goal)) if max(mine, theirs) >= goal else (mine, theirs)


def freeze(turn, dice=(), free=4):
    if not dice:
        return tuple(sorted(turn.roll(range(1, 7)) for _ in range(free))), free
    kept = turn.ask(0, range(1, free + 1))
    turn.pay(0, sum(dice[-kept:]))
    return ((), free - kept) if kept < free else og.End()


def undercut(turn, played=0, *, rounds=1):
    a, b = turn.ask_all(range(1, 6), range(1, 6))
    scores = (a + b, 0) if a == b - 1 else (0, a + b) if b == a - 1 else (a, b)
    turn.pay(0, scores[0] - scores[1], by=1)
    return played + 1 if played + 1 < rounds else og.End(at=rounds)


def pig_alone(turn, score=0, total=0, *, goal=100):
    if turn.ask(0, ["roll", "hold"]) == "hold":
        turn.pay(0, -1)
        return score + total, 0
    die = turn.roll(range(1, 7))
    if die > 1 and score + total + die < goal:
        return score, total + die
    turn.pay(0, -1)
    return (score, 0) if die == 1 else og.End()


def truel(turn, player=0, alive=(0, 1, 2)):
    target = turn.ask(player, [*(i for i in alive if i != player), "air"])
    if target != "air" and turn.chance((3, 5, 10)[player], 10):
        alive = tuple(i for i in alive if i != target)
    following = min(alive, key=lambda i: (i - player - 1) % 3)
    return (following, alive) if alive[1:] else og.Winner(player, at=(player, alive))


def rock_counts_twice(turn, mine=0, theirs=0):
    a, b = turn.ask_all(range(3), range(3))  # rock, paper and scissors
    mine += ((a - b) % 3 == 1) * (1 + (a == 0))
    theirs += ((b - a) % 3 == 1) * (1 + (b == 0))
    return og.Winner(int(theirs > 2)) if max(mine, theirs) > 2 else (mine, theirs)


# Games with no last position.


def counting(turn, player=0, tosses=0):
    return og.Winner(player) if turn.chance(1, 2) else (1 - player, tosses + 1)


def doubling(turn, player=0, pot=1):
    return og.Winner(player) if turn.chance(1, 2) else (1 - player, 2 * pot)


def remembering(turn, tosses=()):
    return og.Winner(len(tosses) % 2) if turn.chance(1, 2) else (*tosses, "T")


def wandering(turn, player=0, place=0):
    return 1 - player, place + turn.ask(player, [1, 2]) * turn.roll(range(1, 7))
