import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax

from gamelib import median_game as mg
from gamelib.common import logit
from gamelib.median_game import quantal
from tests import generated, loops
from tests.specimens import RANDOM_PAIR, dice_player


def test_the_reference_value():
    best = mg.best_response(RANDOM_PAIR)
    played = mg.evaluate({"best": best, **RANDOM_PAIR}).win_probabilities["best"]
    assert (best.value, played) == pytest.approx([0.34588459] * 2, abs=5e-9)


@pytest.mark.slow
@given(
    st.builds(mg.Rules, st.integers(3, 5), st.integers(3, 5)), generated.seeds, st.integers(0, 2)
)
def test_best_response_matches_brute_force_and_beats_any_player(rules, seed, seat):
    players, name = generated.trio(seed, rules.numbers), "abc"[seat]
    opponents = {key: player for key, player in players.items() if key != name}
    best = mg.best_response(opponents, rules, seat=seat, name=name)
    assert best.value == pytest.approx(
        loops.median_best_by_brute_force(players, seat, rules.rounds)
    )
    assert mg.evaluate(players | {name: best}, rules).win_probabilities[name] == pytest.approx(
        best.value
    )
    assert mg.evaluate(players, rules).win_probabilities[name] <= best.value + 1e-12


def test_opponents_are_found_by_name_else_by_seat():
    one, other = mg.always_n(2), mg.dodge_when_ahead
    best = mg.best_response({"one": one, "other": other})

    def chance(**opponents):
        return mg.evaluate({**opponents, "me": best}).win_probabilities["me"]

    for value in chance(other=other, one=one), chance(x=one, y=other), chance(x=other, one=one):
        assert value == pytest.approx(best.value)
    assert chance(x=other, y=one) < best.value - 0.01


@pytest.mark.slow
@given(generated.seeds)
def test_exploitability_is_the_largest_gain_over_the_seats(seed):
    inner = generated.player(seed, 4)

    def player(my_score, others, round_number):
        return inner(my_score, dict(enumerate(others.values())), round_number)

    assert mg.exploitability(player, mg.Rules(4, 4)) == pytest.approx(
        brute_gain(player, 4), abs=1e-12
    )


def brute_gain(player, rounds):
    players = dict.fromkeys("abc", player)
    final = loops.median_by_brute_force(players, rounds)
    return max(
        loops.median_best_by_brute_force(players, seat, rounds)
        - sum(p for scores, p in final.items() if loops.in_the_middle(scores) == seat)
        for seat in range(3)
    )


def test_exploitability_of_plain_players():
    assert mg.exploitability(mg.random_player) == pytest.approx(0.34588459 - 0.15550283)
    assert mg.exploitability(mg.always_n(1)) == 0


def test_the_equilibrium():
    sharp = mg.equilibrium()
    assert 0 <= mg.exploitability(sharp) < 1e-9
    assert sharp(0, {"a": 0, "b": 0}, round_number=1) == pytest.approx(
        [0.5, *[0] * 6, 0.5], abs=1e-6
    )
    assert mg.evaluate(dict.fromkeys("abc", sharp)).win_probabilities["NO WINNER"] > 0.9999
    assert round(mg.evaluate({"me": sharp, **RANDOM_PAIR}).win_probabilities["me"], 3) == 0.258


@pytest.mark.parametrize("rules", [(1, 1), (3, 2), (3, 3), (4, 4), (5, 5), (6, 3), (8, 8)])
def test_the_equilibrium_survives_brute_force(rules):
    assert brute_gain(mg.equilibrium(mg.Rules(*rules)), rules[0]) < 1e-5


def test_the_path_matches_fixed_point_iteration():
    payoffs = np.random.default_rng(1).random((3, 4, 4, 4))
    mixes = np.full((3, 4), 0.25)
    for _ in range(200):
        x, y, z = mixes
        worth = [payoffs[0] @ z @ y, x @ (payoffs[1] @ z), y @ np.tensordot(x, payoffs[2], 1)]
        mixes = softmax(3 * np.array(worth), axis=1)
    assert logit.LogitPath(payoffs, np.full(4, 0.25), [0, 1, 2]).follow(3) == pytest.approx(mixes)


@pytest.mark.parametrize(
    ("module", "name", "value"), [(quantal, "PRECISION", 10), (logit, "MAX_STEPS", 3)]
)
def test_an_unconverged_player_is_never_returned(monkeypatch, module, name, value):
    monkeypatch.setattr(module, name, value)
    with pytest.raises(RuntimeError, match=r"no equilibrium for Rules\(rounds=5, numbers=7\)"):
        mg.equilibrium(mg.Rules(5, 7))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: mg.equilibrium(mg.Rules(13)), "rounds .* 1 to 12 for an equilibrium"),
        (lambda: mg.equilibrium(mg.Rules(8, 13)), "numbers .* 1 to 12"),
        (lambda: mg.best_response({"one": mg.edges}), "opponents must have exactly 2"),
        (lambda: mg.best_response({"a": mg.edges, "b": dice_player}), "use simulate"),
        (lambda: mg.best_response(RANDOM_PAIR)(0, {"a": 0, "b": 0}, round_number=9), "1 to 8"),
        (lambda: mg.best_response(RANDOM_PAIR)(2, {"a": 0, "b": 0}, round_number=2), "at most 1"),
        (lambda: mg.exploitability(mg.best_response(RANDOM_PAIR), mg.Rules(7)), "was made for"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_following_the_hints_wins_as_often_as_promised():
    rules, wins = mg.Rules(4, 4), 0
    for seed in range(600):
        match = mg.Match(RANDOM_PAIR, rules, seed)
        promise = match.chance
        while match.game.winner is None:
            match.say(match.hint()[0])
        wins += match.chance
    assert promise == mg.best_response(RANDOM_PAIR, rules).value
    assert abs(wins / 600 - promise) < 4 * (promise / 600) ** 0.5
    with pytest.raises(ValueError, match="over"):
        match.say(1)


def test_a_match_against_dice_claims_no_chance():
    match = mg.Match({"you": dice_player, "b": mg.edges}, seed=1)
    match.say(4)
    assert (match.chance, match.hint(), len(set(match.game.names))) == (None, None, 3)
