"""The notebooks' prose, against the engines.

Each function below checks one notebook's claims, and yields its phrases with the figures computed.
Every percentage and fraction in the prose must lie within such a phrase.
"""

import json
import random
import re
from fractions import Fraction
from functools import cache
from itertools import combinations, cycle

import numpy as np
import pandas as pd
import pytest

from gamelib import guess_who as gw
from gamelib import median_game as mg
from gamelib import plots, workbook
from gamelib.explorers.lineup import Lineup
from gamelib.median_game.quantal import _gaps
from gamelib.median_game.space import space
from tests.specimens import RANDOM_PAIR

ONE = gw.fixed_split(1)


def wins(player, rules=mg.Rules()):  # noqa: B008
    return mg.evaluate({"me": player, **RANDOM_PAIR}, rules).win_probabilities["me"]


def start():
    yield from ()


def guess_who():
    chance = Fraction(1, 4) * Fraction(3, 4) + Fraction(3, 4) * Fraction(1, 2)
    assert chance == gw.win_probability(4, ONE)
    yield f"1/4 \N{MULTIPLICATION SIGN} 3/4 + 3/4 \N{MULTIPLICATION SIGN} 1/2 = {chance}"
    yield f"{len(gw.POST_FRACTIONS)} fractions on {len(gw.POST_SIZES)} board sizes"
    yield f"affects {sum(n > 26 for n in gw.POST_SIZES)} of the 30 lines"
    assert np.ceil(10 * (0.1 + 10 * 0.02)) == 4
    exact, at = gw.sweep(gw.POST_SIZES, gw.POST_FRACTIONS), np.linspace(0.1, 0.5, 41)
    yield f"all {len(exact)} points"
    peaks = [
        at[plots.loess(sweep["fraction"], sweep["probability"], at).argmax()]
        for sweep in (gw.post_sweep(), exact)
    ]
    assert peaks == pytest.approx([0.30, 0.32])
    assert exact["probability"].min() == 0.5
    assert exact["probability"].max() > gw.with_optimal(exact)["optimal"].max()


def median_game():
    yield f"each has a chance of {wins(mg.random_player):.1%}"
    yield f"Its chance falls to {wins(mg.always_n(4)):.1%}"
    mine, theirs, _ = mg.evaluate({"me": mg.always_n(4), **RANDOM_PAIR}).mean_scores
    yield f"averages {mine:g} points while its opponents average {theirs:g}"


def guess_who_solved():
    solution = gw.solve(2_000)
    yield "wins {}, {} and {} of the time".format(*(solution.value(n, n) for n in (4, 14, 24)))
    yield f"from {min(solution.best_moves(24, 24))} to {max(solution.best_moves(24, 24))} faces"
    values = {n: solution.value(n, n) for n in range(8, 2_001)}
    yield f"between {min(values.values())} and {max(values.values())}"
    yield f"down to 4, which is worth {solution.value(4, 4)}"
    yield f"down to 3, which is worth {solution.value(3, 3)}"
    assert all(values[2**k] == Fraction(9, 16) for k in range(3, 11))
    assert all(values[3 * 2**k] == Fraction(5, 9) for k in range(2, 10))
    for n in [4 * 2**k for k in range(1, 9)] + [3 * 2**k for k in range(1, 10)]:
        assert n // 2 in set(solution.best_moves(n, n)) & set(solution.best_moves(n, n // 2))
    assert all(gw.win_probability(n, gw.optimal) == values[n] for n in range(8, 2_001, 83))

    sizes = range(2, 49)
    assert [(a, b) for a in sizes for b in sizes if gw.GUESS in solution.best_moves(a, b)] == [
        (2, 2)
    ]
    assert solution.best_moves(2, 2) == (gw.GUESS, 1)

    duel = gw.duel(24)
    always = duel.groupby("first")["best_reply"].all()
    yield f"at its best from {always[~always].index.max() + 0.02:.2f} upward"
    loss = 100 * (duel["optimal"] - duel["against_optimal"]).groupby(duel["first"]).first()
    yield f"0.3 gives away {loss[0.3]:.1f} percentage points, and 0.1 gives away {loss[0.1]:.0f}"
    assert duel.query("first == second").set_index("first")["probability"].idxmax() == 0.3


def median_game_solved():
    yield f"leaves {len({(state[0], _gaps(state[1:])) for state in space(8).states})} states"
    rivals = dict.fromkeys("ab", mg.equilibrium())
    assert mg.best_response(rivals).worth(1, {"a": 0, "b": 0}, 2).max() < 1e-4
    lineup = Lineup(None, None)
    players = {lineup.label(name, 4): lineup.player(name, 4, mg.Rules()) for name in lineup.names}
    ladder = mg.ladder(players, RANDOM_PAIR).set_index("player")["probability"]
    yield f"more than {ladder['best response']:.1%} of its games"
    yield f"a random player's {ladder['random']:.1%}"
    yield f"players it wins {ladder['equilibrium']:.1%}"
    assert 0.19 < ladder["forest"] < 0.225
    covered = (ladder["forest"] - ladder["random"]) / (ladder["best response"] - ladder["random"])
    assert covered == pytest.approx(0.25, abs=0.07)
    ranking = mg.tournament(players).ranking
    assert ranking["player"][:2].tolist() == ["best response", "chase the middle"]
    assert ranking.iloc[-1][["player", "probability"]].tolist() == ["edges", 0]
    plays = mg.plays(players, 1, (1, 2), 6).set_index(["player", "number"])["probability"]
    assert plays["best response"][[4, 5]].sum() == 1
    assert plays["equilibrium"][[1, 8]].sum() > 0.999


def guess_who_at_home():
    def fairest(rules):
        table = gw.handicap(24, ONE, gw.optimal, rules).query("theirs == 24")
        return table["mine"][(table["probability"] - 0.5).abs().idxmin()]

    fair = gw.evaluate((fairest("riddler"), 24), ONE, gw.optimal)
    yield f"The child wins {float(gw.win_probability(24, ONE, gw.optimal)):.1%}"
    chance, longest = float(fair.probability), fair.turns["turns"].max()
    yield f"{fairest('riddler')} is as fair as it gets: the child wins {chance:.1%}"
    yield f"{fairest('race')} faces in a race, and still {fairest('lenient')} under lenient"
    yield f"{float(fair.mean_turns):.2f} turns on average, and never more than {longest}"
    board = gw.classic_board()
    solution, search = gw.solve(board), gw.search(board)
    openings = solution.openings()
    best, worst = openings.iloc[0], openings.iloc[-1]
    yield f"wins {solution.value()}, or {best['probability']:.1%}"
    yield f"{best['question']}, which splits the board {best['yes']} to {best['no']}"
    yield f"The worst opening, {worst['question']},"
    assert (openings["best"].sum(), worst["probability"] < 0.5) == (1, True)
    assert (openings["yes"] == 5).mean() > 0.5
    assert solution.value(board, 24) == solution.value(24, 24)
    yield f"the first player wins {float(solution.value(board, 24)):.1%} whether"
    yield f"anything wins {float(solution.value(24, board)):.1%} against it"
    yield f"{float(search.mean_questions):.2f} questions on average"
    yield f"halving would take {(8 * 4 + 16 * 5) / 24:.2f}"
    deepest = search.faces[search.faces["questions"] == search.faces["questions"].max()]
    yield f"{' or '.join(deepest['name'])}, who take {deepest['questions'].max()} questions"
    yield f"won {gw.solve(24).value()} of games on 24 faces"
    faces = board.table()
    either = {f"{a} or {b}": faces[a] | faces[b] for a, b in combinations(board.questions, 2)}
    with_or = gw.Board(faces.join(pd.DataFrame(either)))
    chance = gw.solve(with_or).value()
    assert chance == gw.solve(24).value()
    yield f"those {len(with_or.questions)} questions the first player wins exactly {chance}"


def variations():
    def drawn(draw):
        rules = mg.Rules(draw=draw)
        return mg.self_play(mg.equilibrium(rules), rules)["no_winner"][0]

    def shares(draw):
        return mg.evolve(mg.roster(), 300, mg.Rules(draw=draw)).groupby("player")["share"].last()

    stubborn = mg.always_n(4)
    thrifty = defined("06_median_game_variations.ipynb", "thrifty")
    field = {"thrifty": thrifty, **mg.roster()}
    ends = mg.evolve(field, 300, mg.Rules(draw=-0.5)).groupby("player")["share"].last()
    assert ends["thrifty"] < 0.05 < ends["chase the middle"], "the prose says: hardly"
    yield f"now wins {wins(stubborn, mg.Rules(ties='lots')):.1%}, up from {wins(stubborn):.1%}"
    yield f"0.05 cuts the draws from all games to {drawn(-0.05):.0%}"
    yield f"0.2 cuts them to {drawn(-0.2):.0%}"
    yield f"still leaves {drawn(-1):.0%}"
    assert min(drawn(0.1), drawn(1)) > 0.999
    trio = {name: mg.roster()[name] for name in ("chase the middle", "dodge when ahead", "random")}
    table = mg.levels(trio).pivot(index="level", columns="player", values="probability")[list(trio)]
    assert table.idxmax(axis=1).tolist() == list(trio)
    assert table.idxmin(axis=1)[:2].tolist() == ["random", "chase the middle"]
    yield f"Chase the middle wins {table['chase the middle'][1]:.1%} of plain games"
    yield f"it comes last, with {table['chase the middle'][2]:.1%}"
    yield f"chase the middle holds {shares(0)['chase the middle']:.0%}"
    assert shares(-0.5).idxmax() == "random"
    half, whole = shares(-0.5)["random"], shares(-1)["random"]
    yield f"random holds {half:.0%}, and with a fine of 1 it holds {whole:.0%}"


def careless_game(n, slip, dice):
    """One real game. Returns whether the first player won, and whether they were fooled."""
    boards, secrets = [list(range(n)), list(range(n))], [dice.randrange(n), dice.randrange(n)]
    for seat in cycle((0, 1)):
        mine, secret = boards[seat], secrets[seat]
        ask = gw.optimal(len(mine), len(boards[1 - seat]))
        if ask is gw.GUESS:
            return (mine[0] == secret) == (seat == 0), secrets[0] not in boards[0]
        yes = (secret in mine[:ask]) != (seat == 0 and dice.random() < slip)
        boards[seat] = mine[:ask] if yes else mine[ask:]


def own_post():
    my_turn, dice = defined("07_write_your_own_post.ipynb", "my_turn"), random.Random(1)
    curves = {n: np.array([my_turn(n, n, p / 100) for p in range(51)]) for n in (6, 24, 96)}
    yield f"wins {gw.win_probability(24, gw.optimal)} of games"
    even = {n: (curves[n] <= 0.5).argmax() for n in [24]}
    won, fooled = np.mean([careless_game(24, even[24] / 100, dice) for _ in range(40_000)], axis=0)
    assert won == pytest.approx(curves[24][even[24]], abs=0.01)
    assert fooled == pytest.approx(0.5, abs=0.05)
    yield f"At {even[24]}%, I am fooled in about half"
    yield f"never falls under {int(100 * curves[24].min())}%"
    assert curves[6].min() > 0.5 < curves[96][50]


def sources(name, kind):
    book = json.loads((workbook.notebooks()[0].parent / name).read_text(encoding="utf-8"))
    return ["".join(cell["source"]) for cell in book["cells"] if cell["cell_type"] == kind]


def defined(name, function):
    names = {"gw": gw, "mg": mg, "cache": cache}
    exec(
        next(c for c in sources(name, "code") if f"def {function}" in c).split("\nexplorers")[0],
        names,
    )
    return names[function]


CLAIMS = start, guess_who, median_game, guess_who_solved, median_game_solved
CLAIMS += guess_who_at_home, variations, own_post


@pytest.mark.parametrize(("name", "claims"), list(zip(workbook.NAMES, CLAIMS, strict=True)))
def test_the_prose_says_what_the_engines_say(name, claims):
    prose = " ".join(" ".join(sources(name, "markdown")).replace("*", "").split())
    prose = re.sub(r"`\{python\}.*?`", "", prose)  # which is computed
    prose = unchecked = re.sub(r"\]\(.*?\)", "]", prose)
    for phrase in claims():
        assert phrase in prose
        unchecked = unchecked.replace(phrase, "")
    assert re.findall(r".{0,30}(?:\d%|\d/\d)", unchecked) == []
