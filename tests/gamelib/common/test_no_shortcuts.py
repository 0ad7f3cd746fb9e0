"""What the user wrote is what runs: no table, and no rules of ours, stand in for it."""

import functools
import random
from fractions import Fraction
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

from explorable.export.readers_page import html_bytes
from gamelib import explorers
from gamelib import guess_who as gw
from gamelib import median_game as mg
from gamelib import own_game as og
from gamelib.common.dice import RollsDice
from gamelib.guess_who import best_play, match, moves
from tests import generated
from tests.specimens import RANDOM_PAIR, dice_player
from tests.stored_functions import any_question, gambler, late


def test_a_player_that_learns_is_called_once_a_round_in_one_game_after_another():
    rounds = []

    def learner(my_score, others, round_number):
        rounds.append(round_number)
        return {1: 1} if len(rounds) <= 8 * 500 else {4: 1}

    played = mg.simulate({"me": learner, **RANDOM_PAIR}, 600, seed=1)
    assert rounds == [*range(1, 9)] * 600
    assert played.plays[:, 0].tolist() == [[1] * 500 + [4] * 100] * 8


def test_a_strategy_that_learns_gets_the_mean_of_its_two_chances():
    games = count()

    def learner(mine, theirs):
        is_novice = mine == 24 and next(games) < 500
        return gw.GUESS if is_novice else gw.optimal(mine, theirs)

    estimate = gw.simulate(24, learner, gw.optimal, 10_000, seed=1)
    assert next(games) == 10_000
    assert estimate.low < 0.05 / 24 + 0.95 * 5 / 9 < estimate.high


def test_our_own_players_are_looked_up_beside_a_users(monkeypatch):
    asked = []
    usual = gw.Split.__call__
    monkeypatch.setattr(gw.Split, "__call__", lambda *given: asked.append(given) or usual(*given))
    gw.simulate(24, gambler, gw.fixed_split(3), 500, seed=1)
    assert 0 < len(asked) == len(set(asked))


def test_a_long_tournament_really_plays_a_users_player():
    calls = count()
    players = {"me": lambda my_score, others: [next(calls) + 1] * 8, **RANDOM_PAIR}
    mg.tournament(players, mg.Rules(31), games=3, seed=1)
    assert next(calls) == 6 * 3 * 31


def test_too_much_work_on_a_board_is_refused_and_can_still_be_played(monkeypatch):
    monkeypatch.setattr(moves, "MAX_WORK", 2_000)
    monkeypatch.setattr(best_play, "MAX_WORK", 2_000)
    monkeypatch.setattr(match, "COACH_WORK", 1_000)
    board = generated.board(1, 24, 9, 0.4)
    for exact in gw.win_probability, gw.evaluate, gw.best_response:
        with pytest.raises(ValueError, match=r"over 2,000 moves .* use simulate"):
            exact(board, any_question)
    assert gw.simulate(board, any_question, games=50, seed=1).games == 50
    game = gw.Match(board, any_question, seed=1)
    assert (game.knows_opponent, game.chance) == (False, gw.solve(board).value())


def test_a_page_waits_for_the_coach_that_the_notebook_did_without(monkeypatch):
    board = generated.board(1, 6, 4)
    usual = html_bytes(explorers.play_board(board, {"any": any_question}))
    monkeypatch.setattr(match, "COACH_WORK", 1)
    game = explorers.play_board(board, {"any": any_question})
    assert "perfect opponent" in game.readout
    assert html_bytes(game).split(b"data-store")[1][:999] == usual.split(b"data-store")[1][:999]


@pytest.mark.parametrize("seed", range(12))
def test_a_slip_of_one_in_a_thousand_is_caught(seed):
    dice = random.Random(seed)

    def strategy(mine, theirs):
        return gw.GUESS if dice.random() < 0.001 else mine // 2

    def player(my_score, others):
        return {1: 1} if dice.random() < 0.001 else {4: 1}

    with pytest.raises(RollsDice):
        gw.win_probability(4, strategy, gw.optimal)
    with pytest.raises(RollsDice):
        mg.evaluate({"me": player, **RANDOM_PAIR}, mg.Rules(2))
    table = mg.tournament({"me": player, **RANDOM_PAIR}, mg.Rules(2), games=2).table
    assert set(table["method"]) == {"simulated"}


@pytest.mark.parametrize("rules", ["riddler", "lenient", "race"])
def test_our_strategy_inside_a_users_plays_by_the_rules_of_the_game(rules):
    def chance(**told):
        def strategy(mine, theirs):
            return {gw.optimal(mine, theirs, **told): 9, 1: 1}

        return gw.win_probability(24, strategy, gw.optimal, rules)

    assert chance() == chance(rules=rules)
    assert gw.optimal(2, 2) == 1, "and outside a game by the Riddler's again"


def test_our_player_inside_a_users_plays_by_the_rules_of_the_game():
    def wins(player):
        return mg.evaluate({"me": player, **RANDOM_PAIR}, mg.Rules(4, 5)).win_probabilities["me"]

    assert wins(lambda me, others: {mg.edges(me, others).size: 1}) == wins(mg.always_n(5))
    sharp = mg.equilibrium(mg.Rules(4, 5, "lots"))
    with pytest.raises(ValueError, match="which this player was made for"):
        wins(lambda me, others, round_number: sharp(me, others, round_number))


@pytest.mark.parametrize("board", [24, generated.board(2, 5, 7)])
@pytest.mark.parametrize("call", [gw.win_probability, gw.simulate, gw.best_response, gw.play])
def test_a_solution_refuses_other_rules(board, call):
    solution = gw.solve(board)
    for strategy in solution, lambda mine, theirs: solution(mine, theirs):
        with pytest.raises(ValueError, match="for the riddler rules, and cannot play under"):
            call(board, strategy, rules="race" if board == 24 else "lenient")


def test_a_subclass_gets_one_answer_or_is_refused():
    class Rash(gw.Split):
        def __call__(self, mine, theirs):
            return gw.GUESS

    rash = Rash(Fraction(1, 2), 1)
    assert gw.win_probability(24, rash, gw.fixed_split(1)) == Fraction(1, 24)
    assert gw.best_response(24, rash).value() == Fraction(23, 24)
    assert gw.best_response(generated.board(2, 5, 7), rash).value() == Fraction(4, 5)
    for base, method in (mg.Rules, "scorer"), (mg.Rules, "chances"), (gw.Board, "split"):
        with pytest.raises(TypeError, match=f"Mine may not replace {method}.*own_game"):
            type("Mine", (base,), {method: print})
    assert type("Named", (mg.Rules,), {"nickname": "short"})(4).rounds == 4


@pytest.mark.parametrize("name", ["history", "rng", "round_number", "rules"])
def test_a_wrapper_that_would_lose_an_argument_is_refused(name):
    player = eval(f"lambda my_score, others, {name}=None: [1] * 8")
    wrapper = functools.wraps(player)(lambda *given: player(*given))
    with pytest.raises(TypeError, match=f"takes {name}, and cannot pass that on"):
        mg.evaluate({"me": wrapper, **RANDOM_PAIR})


def test_the_median_game_opens_on_the_users_players():
    rules = mg.Rules(4, 5)
    both = explorers.play_median_game({"larry": late, "moe": mg.edges}, rules)
    assert both.match.game.names == ["you", "larry", "moe"]
    assert explorers.play_median_game({"larry": late}, rules).match.game.names[2] == "random"


def test_a_game_too_long_to_solve_has_no_coach():
    game = explorers.play_median_game(rules=mg.Rules(40), seed=1)
    game.move(4)
    assert (game.readout, game.match.chance, game.match.hint()) == ("Round 2 of 40.", None, None)
    assert gw.Match(5_000, gw.fixed_split(9), seed=1).move(9).cost is None
    assert not gw.Match(201, gambler, seed=1).knows_opponent


def test_a_readout_says_when_it_was_simulated():
    own = {"dice": dice_player}
    assert explorers.score_distribution(own).readout.startswith("Of 10,000 simulated games")
    assert explorers.score_distribution().readout.startswith("Of all games")
    first, second = explorers.ladder(own, mg.Rules(3)).readout.splitlines()[:2]
    assert ("simulated" in first, "% (simulated)" in second) == (False, True)


@pytest.mark.parametrize("made", ["np.random.default_rng(1)", "random.Random(1)"])
@pytest.mark.parametrize("draw", ["rng.random()", "helper()", "kit.rng.random()"])
def test_a_generator_among_a_functions_globals_is_watched_in_every_engine(made, draw):
    """It all but never changes an answer, so only its own state gives it away."""
    names = {"np": np, "random": random, "og": og, "gw": gw, "SimpleNamespace": SimpleNamespace}
    source = f"""
rng = {made}
kit = SimpleNamespace(rng=rng)
helper = lambda: rng.random()
strategy = lambda mine, theirs: 1 if mine > 1 and {draw} > 1e-12 else gw.GUESS
player = lambda my_score, others: {{1 + ({draw} < 1e-12): 1}}
game = lambda turn: og.Winner(int({draw} < 1e-12))"""
    exec(source, names)
    for exact in (
        lambda: gw.win_probability(4, names["strategy"]),
        lambda: mg.evaluate({"me": names["player"], **RANDOM_PAIR}, mg.Rules(2)),
        lambda: og.solve(og.Game(names["game"])),
    ):
        with pytest.raises(RollsDice, match="draws on a global random generator"):
            exact()
