"""Ordinary functions that we did not write."""

import functools
import multiprocessing
import pickle
import random
from collections import Counter
from itertools import product

import numpy as np
import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell

from gamelib import guess_who as gw
from gamelib import median_game as mg
from gamelib.common.dice import RollsDice
from tests import loops
from tests.specimens import RANDOM_PAIR, careless, dice_player

EDGES, MIDDLE = [1, 0, 0, 0, 0, 0, 0, 1], [0, 0, 0, 1, 1, 0, 0, 0]


@pytest.fixture(params=["random", "numpy", "private", "rare"])
def coin(request, monkeypatch):
    """Global generators are what users reach for, so here they are seeded and put back."""
    states = random.getstate(), np.random.get_state()  # noqa: NPY002
    random.seed(1)
    np.random.seed(1)  # noqa: NPY002
    private = random.Random(1)
    yield {
        "random": lambda: random.random() < 0.5,
        "numpy": lambda: np.random.random() < 0.5,  # noqa: NPY002
        "private": lambda: private.random() < 0.5,
        "rare": lambda: random.random() < 0.01,
    }[request.param]
    random.setstate(states[0])
    np.random.set_state(states[1])  # noqa: NPY002


def wins(player):
    return mg.evaluate({"me": player, **RANDOM_PAIR}).win_probabilities["me"]


def test_a_coin_on_the_opening_move_alone_is_caught(coin):
    def strategy(mine, theirs):
        return 1 if mine == 200 and coin() else gw.optimal(mine, theirs)

    def player(my_score, others, round_number):
        return EDGES if round_number == 1 and coin() else MIDDLE

    for _ in range(15):
        with pytest.raises(RollsDice):
            gw.win_probability(200, strategy, gw.optimal)
        with pytest.raises(RollsDice):
            wins(player)
    with pytest.raises(RollsDice):
        gw.best_response(200, strategy)
    trio = {"me": player, **RANDOM_PAIR}
    assert set(mg.simulate(trio, 1_000, 1).plays[0, 0]) > {4, 5}
    assert set(mg.tournament(trio, games=5, seed=1).table["method"]) == {"simulated"}


def test_a_coin_at_one_late_state_that_every_game_reaches_is_caught(coin):
    def player(my_score, others):
        return EDGES if (my_score, *others.values()) == (6, 0, 0) and coin() else MIDDLE

    for _ in range(15):
        with pytest.raises(RollsDice):
            mg.evaluate({"me": player, "low": mg.always_n(1), "high": mg.always_n(8)})


def test_a_simulation_does_not_freeze_the_coin():
    private = random.Random(1)

    def strategy(mine, theirs):
        return gw.GUESS if mine == 200 and private.random() < 0.5 else gw.optimal(mine, theirs)

    expected = (1 / 200 + float(gw.win_probability(200, gw.optimal))) / 2
    for seed in range(8):
        assert abs(gw.simulate(200, strategy, gw.optimal, 400, seed).probability - expected) < 0.1


def test_a_function_that_seeds_the_global_generator_is_exact(coin):
    def strategy(mine, theirs):
        random.seed(mine)
        return random.randrange(1, mine)

    assert gw.win_probability(30, strategy) == gw.win_probability(
        30, lambda mine, theirs: random.Random(mine).randrange(1, mine)
    )


@pytest.mark.parametrize("kind", [pd.Series, dict])
def test_labelled_weights_are_read_by_their_labels(kind):
    expected = wins(lambda my_score, others: [0, 0, 1, 5, 5, 1, 0, 0])
    assert round(expected, 3) == 0.088
    for labelled in {4: 5, 5: 5, 3: 1, 6: 1, 2: 0, 7: 0, 1: 0, 8: 0}, {6: 1, 5: 5, 4: 5, 3: 1}:
        assert wins(lambda my_score, others, labelled=labelled: kind(labelled)) == expected
    assert wins(mg.weighted(kind({8: 0, 4: 5, 5: 5, 3: 1, 6: 1}))) == expected
    assert wins(lambda my_score, others: pd.Series([0, 0, 1, 5, 5, 1, 0, 0])) == expected
    with pytest.raises(ValueError, match=r"labelled by different numbers from 1 to 8.*\[9, 4\]"):
        wins(lambda my_score, others: kind({9: 1, 4: 1}))


def careful(my_score, others):
    try:
        return MIDDLE if others.copy().get("random 1", 9) <= my_score else EDGES
    except Exception:
        return [1] * 8


@pytest.mark.parametrize(
    "player",
    [
        careful,
        lambda my_score, others: MIDDLE if type(others) is dict else EDGES,
        lambda my_score, others: MIDDLE if isinstance(others, dict) else EDGES,
        lambda my_score, others: MIDDLE if "random 1" in {**others} else EDGES,
        lambda my_score, others: MIDDLE if pd.Series(others).idxmax() == "random 1" else EDGES,
    ],
)
def test_a_tournament_scores_a_player_as_evaluate_does(player):
    table = mg.tournament({"me": player, **RANDOM_PAIR}, mg.Rules(4)).table
    alone = mg.evaluate({"me": player, **RANDOM_PAIR}, mg.Rules(4)).win_probabilities["me"]
    assert table["probability"][0] == pytest.approx(alone)


def late(my_score, others, round_number=1):
    return MIDDLE if round_number > 5 else EDGES


def wrapped(function):
    @functools.wraps(function)
    def wrapper(*arguments, **keywords):
        return function(*arguments, **keywords)

    return wrapper


def test_bound_keywords_stay_bound_and_wrappers_pass_the_rest_on():
    assert wins(functools.partial(late, round_number=8)) == wins(mg.centre)
    assert wins(wrapped(late)) == wins(wrapped(wrapped(late))) == wins(late) != wins(mg.edges)
    assert wins(lambda me, others, **extra: late(me, others, extra["round_number"])) == wins(late)
    assert wins(wrapped(lambda my_score, others: MIDDLE)) == wins(mg.centre)
    assert wins(functools.wraps(careful)(lambda my_score, others: MIDDLE)) == wins(mg.centre)
    with pytest.raises(RollsDice, match="has an argument called rng"):
        wins(wrapped(dice_player))
    race = gw.solve(24, "race").value()
    assert gw.win_probability(24, wrapped(gw.optimal), rules="race") == race


def test_players_strategies_and_results_pickle():
    trio, board = {"me": mg.always_n(4), **RANDOM_PAIR}, gw.classic_board()
    board = board.only(board.names[:8])
    forest = mg.train_tree_player(mg.analyze_game(mg.simulate(trio, 20, 1)), 1, trees=2)
    players = [mg.weighted(MIDDLE), mg.best_response(RANDOM_PAIR), mg.equilibrium(), forest]
    for player in *players, *mg.roster().values():
        assert wins(pickle.loads(pickle.dumps(player))) == wins(player)
    for thing in (
        *(mg.evaluate(trio), mg.simulate(trio, 5, 1), mg.simulate_game(trio), mg.tournament(trio)),
        *(gw.evaluate(9, gw.optimal), gw.simulate(9, gw.optimal), gw.play(board, gw.most_even)),
        *(gw.fixed_split(2), gw.best_response(9, gw.optimal), gw.solve(9), gw.solve(board)),
        *(gw.search(board), board, gw.GUESS, gw.GUESS("Alex"), mg.Rules(ties="lots")),
    ):
        assert repr(pickle.loads(pickle.dumps(thing))) == repr(thing)
    for match in gw.Match(board, careless, seed=1), mg.Match(RANDOM_PAIR, seed=1):
        assert pickle.loads(pickle.dumps(match)).chance == match.chance


@pytest.mark.slow
def test_a_workers_dice_error_comes_back():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        job = pool.map_async(mg.evaluate, [{"me": dice_player, **RANDOM_PAIR}])
        with pytest.raises(RollsDice, match="player 'me' has an argument called rng"):
            job.get(120)


@pytest.mark.parametrize(
    ("body", "call", "line", "sentence"),
    [
        ("mine // 0", "gw.evaluate(4, mine_own)", "mine // 0", "at mine=4, theirs=4"),
        ("mine", "gw.evaluate(4, mine_own)", "def mine_own", "from 1 to 3, or GUESS, not 4"),
        ("[1]", "mg.evaluate(dict.fromkeys('abc', mine_own))", "def mine_own", "8 long"),
    ],
)
def test_a_notebook_shows_the_users_line_and_one_sentence(body, call, line, sentence, tmp_path):
    shown = []
    shell = InteractiveShell.instance(ipython_dir=str(tmp_path))
    try:
        shell._showtraceback = lambda kind, error, lines: shown.extend("\n".join(lines).split("\n"))
        shell.user_ns.update(gw=gw, mg=mg)
        shell.run_cell(f"def mine_own(mine, theirs):\n    return {body}\n{call}", True)
    finally:
        shell.restore_sys_module_state()
        InteractiveShell.clear_instance()
    assert len(shown) <= 8
    assert all(part in "\n".join(shown) for part in (call, line, sentence))


@pytest.mark.parametrize(
    "roll",
    [
        lambda seed: np.random.default_rng(seed).random(),
        lambda seed: np.random.RandomState(seed).random(),
        lambda seed: random.Random(seed).random(),
        lambda seed: pd.Series([0.1, 0.2]).sample(random_state=seed).item(),
    ],
)
def test_a_fresh_generator_with_a_seed_is_no_dice(roll):
    def strategy(mine, theirs):
        return 1 if roll(mine) < 1e-9 else gw.optimal(mine, theirs)

    assert gw.win_probability(24, strategy) == gw.solve(24).value()


def test_a_function_is_never_called_to_find_out_what_it_takes():
    seen = set()

    def player(my_score, others, **extra):
        seen.update(extra)
        return MIDDLE

    wins(player)
    assert seen == {"round_number", "rules"}


class ClassDice:
    dice = random.Random(1)

    def __call__(self, my_score, others):
        return EDGES if my_score == 1 and type(self).dice.random() < 0.2 else MIDDLE


def unseeded(my_score, others):
    return EDGES if my_score == 1 and np.random.RandomState().random() < 0.2 else MIDDLE


@pytest.mark.parametrize("player", [ClassDice(), unseeded])
def test_dice_are_found_wherever_they_are_kept(player):
    with pytest.raises(RollsDice, match="two different answers"):
        wins(player)


class HasLed:
    """Says the edges once it has ever led."""

    led = False

    def __call__(self, my_score, others, round_number):
        self.led = round_number > 1 and (self.led or my_score > max(others.values()))
        return EDGES if self.led else MIDDLE


def has_led(my_score, others, history):
    led = any(past.my_score > max(past.their_scores.values()) for past in history)
    return EDGES if led else MIDDLE


class JustScored:
    before = 0

    def __call__(self, my_score, others, round_number):
        scored = round_number > 1 and my_score > self.before
        self.before = my_score
        return EDGES if scored else MIDDLE


def just_scored(my_score, others, history):
    return EDGES if history and history[-1].scored else MIDDLE


def with_one_bit_of_memory(remember):
    """The exact chance against two random players, of one who says the edges while a bit is set."""
    chances = {((0, 0, 0), False): 1.0}
    for _ in range(8):
        earlier, chances = chances, Counter()
        for (scores, bit), chance in earlier.items():
            for said in product((1, 8) if bit else (4, 5), range(1, 9), range(1, 9)):
                scorer = loops.in_the_middle(said)
                after = tuple(score + (seat == scorer) for seat, score in enumerate(scores))
                chances[after, remember(bit, scorer, after)] += chance / 128
    return sum(p for (scores, _), p in chances.items() if loops.in_the_middle(scores) == 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hidden", "honest", "remember", "truth"),
    [
        (HasLed(), has_led, lambda bit, _, scores: bit or scores[0] > max(scores[1:]), 0.182),
        (JustScored(), just_scored, lambda bit, scorer, _: scorer == 0, 0.163),
    ],
)
def test_a_player_with_a_memory_is_played_in_earnest(hidden, honest, remember, truth):
    assert with_one_bit_of_memory(remember) == pytest.approx(truth, abs=0.002)
    for player, why in (hidden, "dice or a memory"), (honest, "an argument called history"):
        with pytest.raises(RollsDice, match=why):
            wins(player)
        played = mg.simulate({"me": player, **RANDOM_PAIR}, 2_000, seed=1)
        assert played.win_probabilities["me"] == pytest.approx(truth, abs=0.03)
        table = mg.tournament({"me": player, **RANDOM_PAIR}, games=5, seed=1).table
        assert set(table["method"]) == {"simulated"}


def test_history_holds_the_earlier_rounds_as_the_player_saw_them():
    seen = []

    def diarist(my_score, others, history):
        seen.append(history)
        return np.eye(8)[3]

    mg.simulate_game({"low": mg.always_n(1), "me": diarist, "high": mg.always_n(8)})
    assert [len(history) for history in seen] == list(range(8))
    assert seen[2][-1] == (4, {"low": 1, "high": 8}, True, 2, {"low": 0, "high": 0})


def test_a_guess_who_strategy_with_a_memory_is_refused_and_played_in_earnest():
    asked = []

    def stubborn(mine, theirs):
        """Guesses at its third turn."""
        asked[:] = [] if mine == 24 else [*asked, mine]
        return gw.GUESS if len(asked) == 2 else max(1, mine // 3)

    with pytest.raises(RollsDice, match="dice or a memory"):
        gw.win_probability(24, stubborn, gw.most_even)
    played = gw.simulate(24, stubborn, gw.most_even, 3_000, seed=1)
    assert played.probability == pytest.approx(4 / 24, abs=0.025)
