"""Exact values: published ones, and those of the tuned engines."""

import random
from fractions import Fraction
from itertools import product
from string import ascii_uppercase

import pytest
from hypothesis import given

from gamelib import guess_who as gw
from gamelib import median_game as mg
from gamelib import own_game as og
from gamelib import plots
from gamelib.own_game import at_once, parts
from tests import generated, own_games
from tests.own_games import guess_who, matchsticks, median, pennies, pig, yes_again
from tests.specimens import RANDOM_PAIR

RANDOM = og.random_player


@pytest.mark.parametrize(
    ("function", "values"),
    [
        (guess_who, "9/16 55/98 5/9"),
        (yes_again, "13/16 183/196 553/576"),
        pytest.param(own_games.three_answers, "5/8 30/49 61/96", marks=pytest.mark.slow),
    ],
)
def test_house_rules_of_guess_who(function, values):
    solution = og.solve(og.Game(function).starting(mine=24, theirs=24))
    assert [str(solution.value(mine=n, theirs=n)) for n in (4, 14, 24)] == values.split()
    assert solution.label == "perfect play"


@pytest.mark.parametrize(("goal", "value"), [(10, 0.7094243), (20, 0.6155585)])
def test_pig_is_worth_what_openspiel_gives(goal, value):
    game = og.Game(pig).starting(goal=goal)
    solution = og.solve(game)
    assert solution.value() == pytest.approx(value, abs=1e-7)
    assert og.evaluate(game, [solution] * 2).win_probabilities[0] == pytest.approx(value, abs=1e-7)
    assert og.best_response(game, [solution, None]).value(1) == pytest.approx(1 - value, abs=1e-7)


def test_small_parts_reach_the_same_value(monkeypatch):
    monkeypatch.setattr(parts, "_SIZE", 7)
    assert og.solve(og.Game(pig)).value() == pytest.approx(0.7094243, abs=1e-7)


@pytest.mark.parametrize("rules", ["riddler", "lenient", "race"])
def test_guess_who_agrees_with_its_tuned_engine_at_every_position(rules):
    game = og.Game(guess_who).starting(rules=rules)
    solution, tuned = og.solve(game), gw.solve(12, rules)
    for mine, theirs in product(range(1 + (rules == "race"), 13), repeat=2):
        assert solution.value(mine=mine, theirs=theirs) == tuned.value(mine, theirs)
        best = ["guess" if move is gw.GUESS else move for move in tuned.best_moves(mine, theirs)]
        assert list(solution.best_moves(mine=mine, theirs=theirs)) == best

    def third(me, player, mine, theirs):
        return "guess" if 1 in (mine, theirs) else -(-mine // 3)

    ours, theirs = (
        og.evaluate(game, [third] * 2),
        gw.evaluate(12, gw.fraction_split(1 / 3), None, rules),
    )
    assert (ours.win_probabilities[0], ours.mean_turns) == (theirs.probability, theirs.mean_turns)


@pytest.mark.parametrize(
    "rules",
    [
        mg.Rules(4, 4, draw=-0.5),
        mg.Rules(4, 4, "lots"),
        pytest.param(mg.Rules(), marks=pytest.mark.slow),
        pytest.param(mg.Rules(ties="lots"), marks=pytest.mark.slow),
    ],
    ids=repr,
)
def test_the_median_game_agrees_with_its_tuned_engine_at_every_position(rules):
    settings = {"rounds": rules.rounds, "numbers": rules.numbers, "lots": rules.ties == "lots"}
    game = og.Game(median, 3, rules.draw).starting(**settings)
    response = og.best_response(game, [None, RANDOM, RANDOM])
    tuned = mg.best_response(RANDOM_PAIR, rules)
    for played, (mine, *others), value, *_ in response.table().itertuples(index=False):
        worth = tuned.worth(mine, dict(zip(RANDOM_PAIR, others, strict=True)), played + 1)
        assert value == pytest.approx(worth.max(), abs=1e-12)
        best = [n for n, own in enumerate(worth, 1) if own > worth.max() - 1e-13]
        assert list(response.best_moves(played=played, scores=(mine, *others))) == best
    result = og.evaluate(game, [lambda me, *_: 2, RANDOM, RANDOM])
    expected = mg.evaluate({"me": mg.always_n(2), **RANDOM_PAIR}, rules).win_probabilities
    assert [*result.win_probabilities, result.draw_probability] == pytest.approx(list(expected))
    assert sum(result.win_probabilities) + result.draw_probability == Fraction(1)


@pytest.mark.slow
def test_the_median_games_equilibrium_cannot_be_exploited_in_the_tuned_engine():
    solution = og.solve(og.Game(median, 3, draw=0))
    assert (solution.best_moves(), solution.label) == ((1, 8), "one equilibrium")
    assert solution.exploitability < 1e-9

    def seat(i):
        def player(my_score, others, round_number):
            scores = [*others.values()]
            scores.insert(i, my_score)
            values, node = solution.find((round_number - 1, tuple(scores)))
            return [float(share) for share in values.mix(node, i)]

        return player

    assert mg.best_response({"b": seat(1), "c": seat(2)}).value < solution.value() + 1e-5


@pytest.mark.slow
@pytest.mark.parametrize(("numbers", "value"), [(5, 0.4654948), (8, 0.6262808)])
def test_hofstadters_points(numbers, value):
    game = og.Game(median, 3, draw=0).starting(rounds=5, numbers=numbers, points=True)
    assert og.best_response(game, [None, RANDOM, RANDOM]).value() == pytest.approx(value, abs=1e-7)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "draw"), [(2, 0.5), (2, 0), (2, 0.8), (3, 0)])
@given(seed=generated.seeds)
def test_nobody_gains_by_switching_in_small_random_games_of_choosing_at_once(players, draw, seed):
    dice = random.Random(seed)
    menus = [range(dice.randint(1, 3)) for _ in range(players)]
    winners = {moves: dice.choices([*range(players), None], k=2) for moves in product(*menus)}
    game = og.Game(lambda turn: og.Winner(turn.roll(winners[turn.ask_all(*menus)])), players, draw)
    solution = og.solve(game)
    table = solution.moves().set_index(["player", "move"])
    mixes = [table["share"][i].to_dict() for i in range(players)]
    for i in range(players):
        worth = dict.fromkeys(menus[i], 0)
        for moves, pair in winners.items():
            share = 1
            for j in set(range(players)) - {i}:
                share *= mixes[j].get(moves[j], 0)
            worth[moves[i]] += share * (pair.count(i) + draw * pair.count(None)) / 2
        assert table["value"][i].to_dict() == pytest.approx(worth)
        assert max(worth.values()) == pytest.approx(solution.value(i), abs=1e-5)


def test_results_are_fractions_unless_they_cannot_be():
    def toss(turn, *, k=1):
        return og.Winner(int(turn.chance(k, 4)))

    def highest(turn):
        a, b = turn.ask_all([1, 2], [1, 2])
        return og.Winner(None if a == b else int(b > a))

    exact = [og.Game(toss), og.Game(highest, draw=0.5), og.Game(highest, draw=0.1)]
    assert [repr(og.solve(game).value()) for game in exact] == [
        repr(Fraction(share)) for share in ("3/4", "1/2", "1/10")
    ]
    for game in og.Game(toss).starting(k=1.0), og.Game(pennies), og.Game(pig).starting(goal=3):
        assert type(og.solve(game).value()) is float
    once = og.solve(og.Game(pennies).starting(goal=1))
    assert (once.value(), once.best_moves(1)) == (pytest.approx(0.5), (2, 1))


def test_an_equilibrium_that_can_be_exploited_is_refused(monkeypatch):
    monkeypatch.setattr(at_once, "PRECISION", 5)
    monkeypatch.setattr(at_once, "_mixes", at_once._mixes.__wrapped__)
    with pytest.raises(ValueError, match=r"exploitability is .* over 1e-05"):
        og.solve(og.Game(median, 3, draw=0).starting(rounds=3, numbers=4))


@pytest.mark.parametrize("can_stay", [False, True])
def test_depth_is_no_limit(can_stay):
    def walk(turn, left=20_000):
        return left - (not can_stay or turn.chance(1, 2)) if left else og.Winner(0)

    turns = og.evaluate(og.Game(walk, 1), [RANDOM]).mean_turns
    assert turns == pytest.approx(20_000 * (1 + can_stay) + 1)


def test_a_game_that_seldom_ends_is_exact_too():
    def lottery(turn, player=0):
        return og.Winner(player) if turn.chance(1, tickets) else 1 - player

    tickets = 292_201_338
    result = og.evaluate(og.Game(lottery), [RANDOM] * 2)
    assert result.win_probabilities[0] == pytest.approx(tickets / (2 * tickets - 1), rel=1e-14)
    assert result.mean_turns == pytest.approx(tickets, rel=1e-14)


def monkey(turn, done="", *, word=""):
    typed = done + turn.roll(ascii_uppercase)
    while not word.startswith(typed):
        typed = typed[1:]
    return og.Winner(0) if typed == word else typed


@pytest.mark.parametrize("word", ["ABRA", "ABRACAD", "ABRACADA"])
def test_a_monkey_types_a_word_in_the_time_that_its_overlaps_give(word):
    result = og.evaluate(og.Game(monkey, 1).starting(word=word), [RANDOM])
    turns = sum(26**k for k in range(1, len(word) + 1) if word[:k] == word[-k:])
    assert (*result.win_probabilities, result.draw_probability) == (1, 0)
    assert result.mean_turns == pytest.approx(turns, rel=1e-13)


@pytest.mark.parametrize("word", ["ABRACADAB", "ABRACADABRA", "ABRACADABRA" * 3])
def test_a_game_too_long_for_floats_is_refused(word):
    with pytest.raises(ValueError, match="1,000,000,000,000 turns on average"):
        og.evaluate(og.Game(monkey, 1).starting(word=word), [RANDOM])


def test_a_tiny_edge_in_each_of_very_many_turns_is_taken_or_refused():
    def waiting(turn, *, odds=10**9):
        move = turn.ask(0, ["good", "bad"])
        return og.Winner(0 if move == "good" else None) if turn.chance(1, odds) else ()

    game = og.Game(waiting, players=1, draw=0)
    assert og.solve(game).value() == 1
    with pytest.raises(ValueError, match="floats would not get it right"):
        og.solve(game.starting(odds=5 * 10**11))


def test_a_tiny_chance_keeps_its_digits():
    def ruin(turn, money=100):
        money += 1 if turn.chance(18, 37) else -1
        return money if 0 < money < 1000 else og.Winner(0 if money else None)

    odds = Fraction(19, 18)
    (chance,) = og.evaluate(og.Game(ruin, 1, draw=0), [RANDOM]).win_probabilities
    assert chance / float((odds**100 - 1) / (odds**1000 - 1)) == pytest.approx(1, rel=1e-11)


def test_a_simulation_calls_everything_once_a_turn_and_agrees_with_the_exact_result():
    calls = []

    def counted(turn, player=0, sticks=6):
        calls.append("game")
        return matchsticks(turn, player, sticks)

    def noisy(me, player, sticks, rng):
        calls.append("strategy")
        return int(rng.choice(me.moves))

    played = og.simulate(og.Game(counted), [noisy] * 2, 3_000, seed=1)
    assert calls == ["game", "strategy"] * round(3_000 * played.mean_turns)
    assert played == og.simulate(og.Game(counted), [noisy] * 2, 3_000, seed=1)
    exact = og.evaluate(og.Game(counted), [RANDOM] * 2)
    assert played.win_probabilities == pytest.approx(exact.win_probabilities, abs=0.03)
    assert "3,000 simulated games" in repr(played)


def test_the_table_is_tidy_and_is_drawn():
    table = og.solve(og.Game(matchsticks)).table()
    assert list(table) == ["player", "sticks", "value", "value_1", "best_move", "share"]
    mine = table.query("player == 0").set_index("sticks").sort_index()
    assert mine["value"].to_dict() == {n: int(n % 4 > 0) for n in (*range(1, 9), 10)}
    assert mine["best_move"][7] == 3
    assert "alue" in plots.Chart(plots.lines, table, x="sticks", y="value", by="player").alt_text


def test_any_position_can_be_asked_about_and_player_is_never_guessed():
    solution = og.solve(og.Game(matchsticks))
    assert (solution.value(sticks=40), solution.best_moves(sticks=41)) == (0, (1,))
    assert (solution.value(1), solution.value(player=1), solution.value(0, player=1)) == (0, 0, 0)
    assert solution.value(1, player=1) == 1
    with pytest.raises(ValueError, match=r"value\(1, \.\.\.\) or value\(0, player=1"):
        solution.value(player=1, sticks=5)


def test_player_says_whose_moves_where_it_is_no_part_of_the_position():
    def duel(turn):
        mine, theirs = turn.ask_all(["sword", "spoon"], ["shield", "hat"])
        return og.Winner(int(turn.chance((mine == "spoon") + (theirs == "shield"), 2)))

    solution = og.solve(og.Game(duel))
    assert (solution.best_moves(), solution.best_moves(player=1)) == (("sword",), ("shield",))
    with pytest.raises(ValueError, match="cannot be 'score', since there is none"):
        solution.best_moves(score=1)


def test_published_games_for_points():
    assert og.solve(og.Game(own_games.freeze, 1)).value() == Fraction(989065, 52488)
    alone = og.solve(og.Game(own_games.pig_alone, 1))
    assert alone.value() == pytest.approx(-12.5452324, abs=1e-7)
    undercut = og.solve(og.Game(own_games.undercut))
    assert (undercut.value(), undercut.label) == (0, "perfect play")
    assert list(66 * undercut.moves()["share"]) == pytest.approx([10, 26, 13, 16, 1] * 2)


def test_the_worst_shot_of_three_shoots_at_the_air():
    solution = og.solve(og.Game(own_games.truel, 3))
    assert (solution.value(), solution.best_moves()) == (pytest.approx(99 / 260), ("air",))


def test_two_who_choose_at_once_may_come_back_to_a_position():
    solution = og.solve(og.Game(own_games.rock_counts_twice))
    assert (solution.value(), solution.label) == (pytest.approx(0.5), "perfect play")
    assert list(solution.moves()["share"]) == pytest.approx([0.2482, 0.5035, 0.2482] * 2, abs=1e-4)
    assert solution.table().loc[0, ["best_move", "share"]].tolist() == [
        1,
        pytest.approx(0.5035, abs=1e-4),
    ]


def test_a_stall_that_does_no_harm_is_solved():
    def idle_pig(turn, player=0, mine=0, theirs=0, total=0):
        if turn.ask(player, ["roll", "hold"]) == "hold":
            return 1 - player, theirs, mine + total, 0
        if (die := turn.roll(range(1, 7))) == 1:
            return 1 - player, theirs, mine, 0
        return (
            og.Winner(player) if mine + total + die >= 10 else (player, mine, theirs, total + die)
        )

    def ice(turn, place=0j):
        there = place + 1j ** (turn.ask(0, range(4)) + turn.roll([-1, 0, 1]))
        there = complex(min(3, max(0, round(there.real))), min(3, max(0, round(there.imag))))
        is_hole = there in (1 + 1j, 3 + 1j, 3 + 2j, 3j)
        return og.Winner(0) if there == 3 + 3j else og.Winner(None) if is_hole else there

    assert og.solve(og.Game(idle_pig)).value() == pytest.approx(0.7094243, abs=1e-7)
    assert og.solve(og.Game(ice, 1, draw=0)).value() == pytest.approx(14 / 17)
    rock = og.best_response(og.Game(own_games.rock_counts_twice), [None, lambda me, *_: 0])
    assert rock.value() == 1


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("loser", [0, 1])
def test_a_tiny_value_keeps_its_digits_whoever_has_it(players, loser):
    """The gambler is player 0. As the loser, they hope to go broke."""

    def roulette(turn, cash=50):
        bet = turn.ask(0, range(1, min(cash, 550 - cash, 2) + 1))
        cash += bet if turn.chance(18, 38) else -bet
        if 0 < cash < 550:
            return cash
        return og.Winner([0, 1 if players > 1 else None][bool(cash) == loser])

    game, odds = og.Game(roulette, players, draw=0), 20 / 18
    solution, steps = og.solve(game), 1 if loser else 2
    expected = (odds ** (50 / steps) - 1) / (odds ** (550 / steps) - 1)
    if loser < players:
        assert solution.value(loser) == pytest.approx(expected, rel=1e-9, abs=0)
        assert solution.best_moves() == (steps,)
    else:
        assert solution.value() == pytest.approx(1, abs=1e-11)


def test_tiny_stakes_count_where_players_choose_at_once():
    def raffle(turn):
        a, b = turn.ask_all([1, 2], [1, 2])
        return og.Winner(turn.roll({0: a, 1: b, None: 10**7 - a - b}))

    def table(turn, *, rows=()):
        i, j = turn.ask_all(range(len(rows)), range(len(rows[0])))
        return og.Winner(0 if turn.chance(rows[i][j]) else 1)

    solution = og.solve(og.Game(raffle, draw=0))
    assert (solution.value(), solution.best_moves()) == (Fraction(2, 10**7), (2,))
    tiny, half = Fraction(1, 10**10), Fraction(1, 2)
    for rows, value in [
        (((3 * tiny, 0, 1), (0, tiny, 1)), 7.5e-11),
        (((3 * tiny, 0, 1), (0, tiny, 0)), 7.5e-11),
        (((half + 3 * tiny**2, half), (half, half + tiny**2)), 0.5),
    ]:
        solution = og.solve(og.Game(table).starting(rows=rows))
        assert solution.value() == pytest.approx(value, rel=1e-9, abs=0)
        assert list(solution.moves()["share"][:2]) == pytest.approx([0.25, 0.75])


def test_odd_man_out_and_goofspiel_have_an_equilibrium():
    def odd_man_out(turn, *, again=False):
        shown = turn.ask_all(*[["H", "T"]] * 3)
        alone = [i for i in range(3) if shown.count(shown[i]) == 1]
        return og.Winner(*alone) if alone else () if again else og.Winner(None)

    def goofspiel(turn, hands=((1, 2, 3, 4),) * 3, up=0, lead=0):
        if not up:
            return (
                (hands, turn.roll(hands[2]), lead)
                if hands[2]
                else og.Winner(int(lead < 0) if lead else None)
            )
        a, b = turn.ask_all(*hands[:2])
        left = (
            tuple(c for c in hand if c != own) for hand, own in zip(hands, (a, b, up), strict=True)
        )
        return tuple(left), 0, lead + up * ((a > b) - (a < b))

    game = og.Game(odd_man_out, 3, draw=0)
    assert og.solve(game).value() == pytest.approx(1 / 4)
    assert og.solve(game.starting(again=True)).value() == pytest.approx(1 / 3)
    solution = og.solve(og.Game(goofspiel, draw=0))
    assert (solution.label, solution.exploitability < 1e-5) == ("one equilibrium", True)


def test_two_are_opposed_if_their_payoffs_always_add_up_to_the_same():
    def sharing(turn, left=3, *, bonus=0):
        taken = turn.ask(left % 2, range(1, left + 1))
        turn.pay(left % 2, taken + bonus)
        return left - taken or og.End()

    game = og.Game(sharing)
    labels = [og.solve(each).label for each in (game, game.starting(bonus=1))]
    assert labels == ["perfect play", "one equilibrium"]


def test_a_new_position_is_added_to_what_is_solved():
    asked = []

    def counted(turn, player=0, sticks=300):
        asked.append(sticks)
        return matchsticks(turn, player, sticks)

    solution = og.solve(og.Game(counted))
    solution.value(sticks=301)
    asked.clear()
    asked += [0] * 200  # too long a list to be watched for changes
    assert [solution.value(sticks=n) for n in range(302, 310)] == [
        n % 4 > 0 for n in range(302, 310)
    ]
    assert (min(asked[200:]), len(solution.table())) == (301, 598)


def test_whole_numbers_stay_whole_in_the_table():
    table = og.solve(og.Game(own_games.freeze, 1).starting(free=2)).table()
    assert (str(table["best_move"].dtype), table["best_move"].isna().sum()) == ("Int64", 2)
    assert str(table["free"].dtype) == "int64"
