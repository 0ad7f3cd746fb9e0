"""The notebooks' prose, against the engines.

Each function below checks one notebook's claims, and yields its phrases with the figures computed.
Every percentage and fraction in the prose must lie within such a phrase.
"""

import ast
import json
import random
import re
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, cycle

import numpy as np
import pandas as pd
import pytest

from gamelib import guess_who as gw
from gamelib import median_game as mg
from gamelib import own_game as og
from gamelib import plots, workbook
from gamelib.guess_who.boards.sets import reachable_sets
from gamelib.median_game.published import MEANS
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
    running = gw.convergence(4, ONE, games=100_000, seed=1).set_index("games")
    assert (running["high"] - running["low"]).asof(100) / 2 == pytest.approx(0.1, abs=0.01)
    assert (running["high"] - running["low"]).asof(10_000) / 2 == pytest.approx(0.01, abs=0.001)
    yield f"{len(gw.POST_FRACTIONS)} shares on {len(gw.POST_SIZES)} sizes of board"
    yield f"affects {sum(n > 26 for n in gw.POST_SIZES)} of the 30 lines"
    assert np.ceil(10 * (0.1 + 10 * 0.02)) == 4

    exact, at = gw.sweep(gw.POST_SIZES, gw.POST_FRACTIONS), np.linspace(0.1, 0.5, 41)
    printed, mended = (
        at[plots.loess(sweep["fraction"], sweep["probability"], at).argmax()]
        for sweep in (gw.post_sweep(), exact)
    )
    yield f"both players ask about {mended:.0%} of their faces"
    assert printed < mended
    assert exact.query("fraction == 0.5")["probability"].min() == 0.5

    duel = gw.duel(24)
    always = duel.groupby("first")["best_reply"].all()
    yield f"stays there from {always[~always].index.max() + 0.02:.0%} up to a half"
    assert duel.groupby("second")["probability"].is_monotonic_increasing.all()

    gambler, cautious = defined("01_guess_who.ipynb", "gambler"), gw.fraction_split(0.3)
    chances = {
        most: [float(gw.win_probability(24, gambler(k, most), cautious)) for k in (0, 10, 30, 50)]
        for most in (2, 3, 6, 12, 24)
    }
    assert (np.diff(list(chances.values())) < 0).all(), "every gamble lowers my chance"
    yield f"asks about 30%, a steady halver wins {chances[24][0]:.1%}"
    yield f"one turn in ten drops you to {chances[24][1]:.1%}"
    assert gw.best_response(24, cautious).value() > chances[24][0]


def median_game():
    stooges = dict.fromkeys(["larry", "moe", "curly"], mg.random_player)
    larry, moe, curly = mg.simulate_game(stooges, seed=3).scores
    yield f"Moe piles up {moe} points, and larry gets {larry}. Curly, with {curly},"
    yield f"each has a chance of {wins(mg.random_player):.1%}"
    yield f"lifts its chance from {wins(mg.random_player):.1%}"
    yield f"Its chance falls to {wins(mg.always_n(4)):.1%}"
    mine, theirs, _ = mg.evaluate({"me": mg.always_n(4), **RANDOM_PAIR}).mean_scores
    yield f"averages {mine:g} points while its opponents average {theirs:g}"
    yield "{}, against {} and {}".format(*MEANS["always 4"])
    chances = [wins(defined("02_median_game.ipynb", "stopping_at")(k)) for k in range(5)]
    yield f"Stopping at two wins {chances[2]:.1%}"
    assert max(chances) == chances[2] < mg.best_response(RANDOM_PAIR).value


def guess_who_solved():
    solution = gw.solve(2_000)
    worth = solution.move_values(4, 4)
    yield f"one face wins {worth[1]} of games, and asking about two wins only {worth[2]}"
    assert solution.best_moves(4, 4) == (1, 3), "they dip in the middle"
    yield f"about {min(solution.best_moves(24, 24))} to {max(solution.best_moves(24, 24))} faces"
    values = {n: solution.value(n, n) for n in range(8, 2_001)}
    yield f"between {min(values.values())} and {max(values.values())}"
    assert {round(100 * value) for value in values.values()} == {56}, "six games in a hundred"
    yield f"down to 4, which is worth {solution.value(4, 4)}"
    yield f"down to 3, which is worth {solution.value(3, 3)}"
    assert all(values[2**k] == Fraction(9, 16) for k in range(3, 11))
    assert all(values[3 * 2**k] == Fraction(5, 9) for k in range(2, 10))
    for n in 32, 16, 8, 24, 12, 6:
        assert n // 2 in set(solution.best_moves(n, n)) & set(solution.best_moves(n, n // 2))
    assert values[24] < gw.solve(24, "race").value() < gw.solve(24, "lenient").value()


def median_game_solved():
    best, sharp = mg.best_response(RANDOM_PAIR), mg.equilibrium()
    yield f"you can win {best.value:.1%} of your games"
    yield f"a random player's {wins(mg.random_player):.1%}"
    advice = [best(mine, {"random 1": 0, "random 2": 2}, 8) > 0 for mine in (0, 1)]
    assert [(np.flatnonzero(numbers) + 1).tolist() for numbers in advice] == [[4, 5], [1, 8]]

    match = mg.Match(RANDOM_PAIR, seed=4)
    while match.game.winner is None:
        assert match.hint()[0] == (4 if match.game.scores[0] < 2 else 1)
        match.say(match.hint()[0])
    assert (match.game.winner, match.game.scores[0]) == ("you", 2)

    assert mg.best_response(dict.fromkeys("ab", sharp)).value < 1e-4
    ranking = mg.tournament({"best": best, "equilibrium": sharp, **mg.roster()}).ranking
    chances = ranking.set_index("player")["probability"]
    assert list(chances.index[:3]) == ["best", "chase the middle", "equilibrium"]
    assert (len(chances), chances["edges"]) == (8, 0)
    assert chances["best"] - chances["chase the middle"] < 0.01


def guess_who_at_home():
    table = gw.handicap(24, ONE, gw.optimal).query("theirs == 24")
    fairest = table["mine"][(table["probability"] - 0.5).abs().idxmin()]
    fair = gw.evaluate((fairest, 24), ONE, gw.optimal)
    yield f"The child wins {float(gw.win_probability(24, ONE, gw.optimal)):.1%}"
    yield f"{fairest} is as fair as it gets: the child wins {float(fair.probability):.1%}"
    yield f"{float(fair.mean_turns):.2f} turns on average"
    assert fair.turns["turns"].max() == 11

    board = gw.classic_board()
    solution, search = gw.solve(board), gw.search(board)
    openings = solution.openings()
    best, worst = openings.iloc[0], openings.iloc[-1]
    yield f"{len(reachable_sets(board, 10**5)):,} different sets"
    yield f"wins {solution.value()} of games, or {best['probability']:.1%}"
    yield f"Only {best['question']} keeps"
    yield f"{best['yes']} faces say yes"
    yield f"The worst opening, {worst['question']},"
    assert (openings["best"].sum(), worst["probability"] < 0.5) == (1, True)
    assert (openings["yes"] == 5).mean() > 0.5

    assert solution.value(board, 24) == solution.value(24, 24)
    yield f"it is only {float(solution.value(24, 24)):.1%}"
    yield f"wins {float(solution.value(board, 24)):.1%} either way"
    yield f"{float(search.mean_questions):.2f} questions on average"
    yield f"halving would take {(8 * 4 + 16 * 5) / 24:.2f}"
    deepest = search.faces[search.faces["questions"] == search.faces["questions"].max()]
    yield f"{' or '.join(deepest['name'])}, who take {deepest['questions'].max()} questions"

    faces = board.table()
    either = {f"{a} or {b}": faces[a] | faces[b] for a, b in combinations(board.questions, 2)}
    chance = gw.solve(gw.Board(faces.join(pd.DataFrame(either)))).value()
    assert chance == gw.solve(24).value()
    yield f"the first player wins exactly {chance}"


def variations():
    def drawn(fine, player=None):
        rules = mg.Rules(draw=-fine / 100)
        return mg.self_play(player or mg.equilibrium(rules), rules)["no_winner"][0]

    def shares(fine):
        table = mg.evolve(mg.roster(), 300, mg.Rules(draw=-fine / 100))
        return table.groupby("player")["share"].last()

    yield f"5 coins cuts the draws to {drawn(5):.0%}"
    yield f"20 cuts them to {drawn(20):.0%}"
    yield f"still leaves {drawn(100):.0%}"
    yield f"chase the middle takes {shares(0)['chase the middle']:.0%}"
    assert (shares(30).idxmax(), shares(50).idxmax()) == ("chase the middle", "random")
    yield f"100, random takes {shares(100)['random']:.0%}"
    assert drawn(0, mg.chase_the_middle) > drawn(0, mg.random_player)

    grudge = defined("06_median_game_variations.ipynb", "tit_for_tat")
    (row,) = mg.ladder({"grudge": grudge}, RANDOM_PAIR, seed=1).itertuples()
    assert wins(mg.random_player) < row.low < row.high < wins(mg.chase_the_middle)

    trio = {name: mg.roster()[name] for name in ("chase the middle", "dodge when ahead", "random")}
    table = mg.levels(trio).pivot(index="level", columns="player", values="probability")
    assert table[list(trio)].idxmax(axis=1).tolist() == list(trio)
    assert table[list(trio)].idxmin(axis=1)[2] == "chase the middle"
    yield f"Chase the middle wins {table['chase the middle'][1]:.1%} of plain games"
    yield f"By level 3, {table[mg.NO_WINNER][3]:.1%} of games"

    book = "06_median_game_variations.ipynb"
    game = og.Game(defined(book, "points"), 3, draw=0)
    response = og.best_response(game, [None, og.random_player, og.random_player])
    yield f"best play now wins {float(response.value()):.1%}"
    yield f"same size, it wins {mg.best_response(RANDOM_PAIR, mg.Rules(5, 5)).value:.1%}"
    ends = og.evaluate(game, [response, og.random_player, og.random_player]).endings()
    assert ends["probability"][ends["scores"].str[0].isin([2, 3])].sum() > 0.7
    assert og.evaluate(game, [og.solve(game)] * 3).draw_probability > 0.9

    titles = [defined(book, "among_five")(number)[0].options["title"] for number in range(1, 9)]
    assert min(float(re.search(r"([\d.]+)%", title)[1]) for title in titles) > 80
    assert 0.5 < drawn(0, mg.random_player) < 0.55
    undercut = og.Game(defined(book, "undercut"))
    moves = og.solve(undercut).moves().query("player == 0")
    yield "in the proportions {:.0f}, {:.0f}, {:.0f}, {:.0f} and {:.0f}".format(
        *66 * moves["share"]
    )
    assert list(moves["value"]) == pytest.approx([0] * 5, abs=1e-9)
    assert og.best_response(undercut, [None, og.random_player]).value() > 0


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
    yield f"at {even[24]}%, I am fooled in about half"
    yield f"never falls under {int(100 * curves[24].min())}%"
    assert curves[6].min() > 0.5 < curves[96][50]
    assert curves[24][50] > curves[24].min(), "on 24 faces it climbs again"


def own_rules():
    again, three, last = (
        og.Game(defined("08_your_own_rules.ipynb", name), draw=0.5)
        for name in ("yes_again", "three_answers", "last_turn")
    )
    for solution in map(og.solve, (again, three)):
        yield f"wins {solution.value()} of games, or {float(solution.value()):.1%}"
    assert og.solve(again).best_moves() == (23,)
    yield f"plain rules it was {float(gw.solve(24).value()):.1%}"
    plain, *limited = (og.solve(again.starting(most=most)).value() for most in range(24))
    assert plain == gw.solve(24).value() < min(limited)
    fair = og.solve(last)
    for _, mine, theirs, *_, move, _ in fair.table().query("player == 0").itertuples(index=False):
        assert (move == "guess") == (1 in (mine, theirs))
        assert move == "guess" or mine // 2 in fair.best_moves(mine=mine, theirs=theirs)
    (share,) = {fair.value(mine=n, theirs=n) for n in range(2, 25)}
    yield f"along the line of {float(share):.0%}"
    yield f"exactly {share} on every one"
    yield f"draw {float(og.evaluate(last, [fair] * 2).draw_probability):.1%} of their games"
    assert gw.solve(24).value(24, 16) == share


def sources(name, kind):
    book = json.loads((workbook.notebooks()[0].parent / name).read_text(encoding="utf-8"))
    return ["".join(cell["source"]) for cell in book["cells"] if cell["cell_type"] == kind]


def defined(name, function):
    """One of a notebook's functions, among its others and its constants."""
    cell = ast.parse("\n".join(sources(name, "code")))
    cell.body = [
        part
        for part in cell.body
        if isinstance(part, ast.FunctionDef) or re.match(r"[A-Z]+ = ", ast.unparse(part))
    ]
    names = {"gw": gw, "mg": mg, "og": og, "pd": pd, "plots": plots, "cache": cache}
    names["combinations_with_replacement"] = combinations_with_replacement
    exec(compile(cell, name, "exec"), names)
    return names[function]


CLAIMS = start, guess_who, median_game, guess_who_solved, median_game_solved
CLAIMS += guess_who_at_home, variations, own_post, own_rules


@pytest.mark.slow
@pytest.mark.parametrize(("name", "claims"), list(zip(workbook.NAMES, CLAIMS, strict=True)))
def test_the_prose_says_what_the_engines_say(name, claims):
    prose = " ".join(" ".join(sources(name, "markdown")).replace("*", "").split())
    prose = re.sub(r"`\{python\}.*?`", "", prose)  # which is computed
    prose = unchecked = re.sub(r"\]\(.*?\)", "]", prose)
    for phrase in claims():
        assert phrase in prose
        unchecked = unchecked.replace(phrase, "")
    assert re.findall(r".{0,30}(?:\d%|\d/\d)", unchecked) == []


def test_the_gambling_charts_title_follows_an_edit_to_the_strategy():
    gambling = defined("01_guess_who.ipynb", "gambling")
    titles = []
    for gambler in (
        defined("01_guess_who.ipynb", "gambler"),
        lambda k, _: gw.fixed_split(1 + k // 5),
    ):
        gambling.__globals__.update(gambler=gambler)
        titles.append(gambling(24)[0].options["title"])
    assert titles == ["Every gamble lowers my chance", "What gambling does to my chance"]
