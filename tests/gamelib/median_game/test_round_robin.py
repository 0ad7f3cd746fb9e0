from itertools import combinations, permutations

import numpy as np
import pytest

from gamelib import median_game as mg
from gamelib.median_game.seats import Seat
from tests.specimens import RANDOM_PAIR, dice_player


def watches_the_first(my_score, others):
    return (mg.centre if my_score <= next(iter(others.values())) else mg.edges)(my_score, others)


def watches_random(my_score, others):
    return (mg.centre if my_score <= others.get("random", 1) else mg.edges)(my_score, others)


def copies_others(my_score, others):
    return watches_random(my_score, others.copy())


def prints_others(my_score, others):
    return (mg.centre if "random" in f"{others}" else mg.edges)(my_score, others)


@pytest.mark.slow
def test_the_ranking_is_the_mean_over_all_seatings_of_all_trios():
    players = {
        "random": mg.random_player,
        "chase": mg.chase_the_middle,
        "by seat": watches_the_first,
        "by name": watches_random,
        "by copy": copies_others,
        "by text": prints_others,
    }
    result, chances = mg.tournament(players), {name: [] for name in players}
    for seating in permutations(players, 3):
        wins = mg.evaluate({name: players[name] for name in seating}).win_probabilities
        for name in seating:
            chances[name].append((wins[name], seating))
    assert result.ranking["probability"].is_monotonic_decreasing
    for row in result.ranking.itertuples():
        assert row.probability == pytest.approx(np.mean([p for p, _ in chances[row.player]]))
    for row in result.pairs.itertuples():
        shared = [p for p, seating in chances[row.player] if row.rival in seating]
        assert row.probability == pytest.approx(np.mean(shared))
    matches = result.table.groupby("trio")["match"].nunique().tolist()
    assert matches == [6 if "by seat" in trio else 1 for trio in combinations(players, 3)]


def test_only_matches_with_dice_are_simulated_and_each_has_its_own_seed():
    players = {"dice": dice_player, "chase": mg.chase_the_middle, **RANDOM_PAIR}
    result = mg.tournament(players, games=60, seed=1)
    table = result.table
    with_dice = table[["player", "rival_1", "rival_2"]].eq("dice").any(axis=1)
    assert (table["method"] == "simulated").equals(with_dice)
    assert (table["low"] < table["high"]).equals(with_dice)
    assert table.query("player == 'dice' and seat == 0")["probability"].nunique() > 2
    assert table.equals(mg.tournament(players, games=60, seed=1).table)
    exact = mg.tournament(players | {"dice": mg.random_player}).ranking.set_index("player")
    for row in result.ranking.itertuples():
        assert abs(row.probability - exact["probability"][row.player]) < row.high - row.low < 0.1


def test_long_games_are_simulated():
    result = mg.tournament({"me": mg.centre, **RANDOM_PAIR}, mg.Rules(31), games=5, seed=1)
    assert set(result.table["method"]) == {"simulated"}


def test_too_few_players():
    with pytest.raises(ValueError, match="at least 3 names, not 2"):
        mg.tournament(RANDOM_PAIR)


def test_the_ladder_sorts_and_marks_its_rows():
    players = {"random 1": mg.always_n(4), "dice": dice_player}
    table = mg.ladder(players, RANDOM_PAIR, games=500, seed=1)
    assert table[["player", "method"]].to_numpy().tolist() == [
        ["dice", "simulated"],
        ["random 1", "exact"],
    ]
    assert table["probability"][1] == pytest.approx(0.08117416)


@pytest.mark.parametrize("second", [mg.random_player, mg.chase_the_middle])
def test_a_best_response_knows_its_opponents_in_any_seat(second):
    rivals = {"first": mg.random_player, "second": second}
    best = mg.best_response(rivals)
    ranking = mg.tournament({"best": best, **dict(reversed(rivals.items()))}).ranking
    assert ranking.set_index("player")["probability"]["best"] == pytest.approx(best.value)


@pytest.mark.parametrize("rules", [mg.Rules(1), mg.Rules(2, 3), mg.Rules(12, 9)])
def test_a_plain_player_reads_only_its_standing(rules):
    for player in *mg.roster(rules).values(), mg.weighted(range(rules.numbers)):
        seat = Seat("plain", player, ["one", "other"], rules)
        assert np.array_equal(seat.lookup(), seat.ask_everywhere())


@pytest.mark.slow
@pytest.mark.parametrize("rules", [mg.Rules(), mg.Rules(14, 8, "lots")])
def test_matches_worked_out_in_batches_are_those_played_alone(rules):
    players = {**mg.roster(rules), "by seat": watches_the_first}
    for _, match in mg.tournament(players, rules).table.groupby("match"):
        alone = mg.evaluate({name: players[name] for name in match["player"]}, rules)
        assert match["probability"].tolist() == pytest.approx(alone.win_probabilities[:3].tolist())
