"""The tables of an Outcome and of a solution, and the plots that draw them."""

import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from gamelib import export, plots
from gamelib import median_game as mg
from gamelib import own_game as og
from tests import own_games
from tests.gamelib.plots.test_layout import faults
from tests.specimens import RANDOM_PAIR

RANDOM = og.random_player


def tosses(turn, *, prize=1, odds=2):
    if turn.chance(Fraction(1, odds)):
        return og.End()
    turn.pay(0, prize, by=1)
    return ()


def test_the_median_games_scores_are_the_tuned_engines():
    def median(turn, played=0):
        said = turn.ask_all(*[range(1, 9)] * 3)
        if len(set(said)) == 3:
            turn.pay(said.index(sorted(said)[1]), 1)
        return played + 1 if played < 7 else og.End()

    game = og.Game(median, players=["me", *RANDOM_PAIR])
    ours = og.evaluate(game, [lambda me, played: 4, RANDOM, RANDOM]).scores()
    tuned = mg.evaluate({"me": mg.always_n(4), **RANDOM_PAIR}).score_distribution
    assert (
        ours[["player", "score"]].to_numpy().tolist()
        == tuned[["player", "score"]].to_numpy().tolist()
    )
    assert list(ours["probability"]) == pytest.approx(list(tuned["probability"]), rel=1e-12)


def test_a_table_with_no_end_stops_when_little_is_left_and_floats_add_up():
    outcome = og.evaluate(og.Game(tosses).starting(prize=0.1))
    scores = outcome.scores().query("player == 0")
    assert list(scores["score"]) == [k / 10 for k in range(30)]
    assert list(scores["probability"]) == list(outcome.lengths()["probability"])
    assert list(scores["probability"]) == [2.0**-k for k in range(1, 31)]
    assert outcome.mean_payoffs == pytest.approx((0.1, -0.1))
    assert (outcome.win_probabilities, outcome.draw_probability) == ((0, 0), 0)
    assert "Player 1 has a mean payoff of -0.1000\nA game lasts 2.00" in repr(outcome)


def test_a_table_of_a_very_long_game_is_refused_at_once():
    outcome = og.evaluate(og.Game(tosses).starting(odds=10**8))
    for table in outcome.scores, outcome.lengths, outcome.visits:
        with pytest.raises(ValueError, match="100,000,000 turns on average, and the limit"):
            table()


def test_names_and_simulated_games_are_in_the_tables_and_an_outcome_can_be_pickled():
    game = og.Game(lambda turn, probability=0: og.Winner(turn.roll([0, 1]), at=7), ["Al", "Bo"])
    outcome = pickle.loads(pickle.dumps(og.simulate(game, games=50, seed=1)))
    assert list(outcome.endings()) == ["winner", "probability", "probability'", "games"]
    assert set(outcome.lengths()["winner"]) == {"Al", "Bo"}
    assert repr(outcome).startswith("Al wins")
    for plot, table in (
        (plots.game_length, outcome.lengths()),
        (plots.score_distribution, outcome.scores()),
    ):
        assert "50 simulated games" in plots.Chart(plot, table).alt_text
    assert pickle.loads(pickle.dumps(og.evaluate(game))).visits()["visits"].tolist() == [1]


def test_a_solution_can_be_pickled_and_goes_on():
    solution = pickle.loads(pickle.dumps(og.solve(og.Game(own_games.matchsticks))))
    assert (solution.value(sticks=12), solution.best_moves(sticks=13)) == (0, (1,))


@pytest.mark.parametrize("size", ["blog", "phone"])
@pytest.mark.parametrize("prize", [-3, Fraction(1, 4), 1_000])
def test_any_scores_are_drawn_where_they_are(prize, size, monkeypatch):
    table = og.evaluate(og.Game(tosses).starting(prize=prize)).scores()
    chart = plots.Chart(plots.score_distribution, table, size=size)
    figure = chart.figure()
    for bars, (_, rows) in zip(figure.axes[0].containers, table.groupby("player"), strict=True):
        rows = rows[abs(rows["score"] / float(prize)) < 14]  # past which under 0.01% is left
        assert [bar.get_height() for bar in bars] == list(rows["probability"])
        assert [bar.get_center()[0] for bar in bars] == pytest.approx(
            list(rows["score"]), abs=abs(prize) * 0.4
        )
    assert f"{float(prize):.3f} for player 0" in chart.alt_text
    assert ("median" in chart.alt_text, faults(figure, monkeypatch)) == (False, [])


def test_many_scores_and_lengths_are_gathered_and_none_is_lost():
    outcome = og.evaluate(og.Game(tosses).starting(odds=100))
    for plot, table, whole in (
        (plots.score_distribution, outcome.scores(), 2),
        (plots.game_length, outcome.lengths(), 1),
    ):
        ax = plots.Chart(plot, table).figure().axes[0]
        assert len(ax.patches) <= 200
        assert sum(bar.get_height() for bar in ax.patches) == pytest.approx(whole, abs=0.001)


def test_each_of_eight_winners_and_a_draw_has_its_own_colour(monkeypatch):
    game = og.Game(lambda turn: og.Winner(turn.roll([*range(8), None])), 8, draw=0)
    figure = plots.Chart(plots.game_length, og.evaluate(game).lengths(), size="phone").figure()
    ax = figure.axes[0]
    assert len({bar.get_facecolor() for bar in ax.patches}) == 9
    assert [text.get_text() for text in ax.get_legend().texts][7:9] == [
        "player 7 wins 11.1%",
        "drawn 11.1%",
    ]
    assert faults(figure, monkeypatch) == []


CELLS = pd.DataFrame({"x": [1, 2, 4, 1], "y": ["a", "a", "a", "b"], "move": [3, "guess", 5, None]})


def test_a_grid_has_a_scale_for_numbers_and_a_legend_for_words():
    chart = plots.Chart(plots.grid, CELLS, x="x", y="y", value="move")
    ax, bar = chart.figure().axes
    numbers, words = (image.get_array().filled(np.nan) for image in ax.images)
    np.testing.assert_equal(numbers, [[3, np.nan, np.nan, 5], [np.nan] * 4])
    assert np.argwhere(~np.isnan(words)).tolist() == [[0, 1]]
    assert (ax.get_xlim(), bar.get_ylim()) == ((0.5, 4.5), (3, 5))
    assert [text.get_text() for text in ax.get_legend().texts] == ["guess"]
    assert chart.alt_text.endswith("Move runs from 3 to 5. It is guess in 1 cell.")


def test_a_grid_takes_its_columns_by_place_too():
    ax = plots.grid(CELLS, "x", "y", "move", ax=Figure().add_subplot())
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("X", "Y")


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (pd.concat([CELLS, CELLS[:1].assign(move=9)]), "has several for x = 1 and y = a"),
        (CELLS.drop(columns="move"), "it lacks move"),
        (CELLS.assign(move=None), "must have a value in some row"),
    ],
)
def test_a_table_that_is_no_grid_is_refused(table, words):
    with pytest.raises(ValueError, match=words):
        plots.Chart(plots.grid, table, x="x", y="y", value="move")


def test_their_charts_are_redrawn_from_what_is_exported(figures):
    game = og.Game(own_games.yes_again).starting(mine=4, theirs=4)
    solution, points = og.solve(game), og.simulate(og.Game(tosses), games=20, seed=1)
    cells = {"x": "theirs", "y": "mine", "value": "best_move"}
    for i, chart in enumerate(
        [
            plots.Chart(plots.grid, solution.table().query("player == 0"), **cells),
            plots.Chart(
                plots.game_length,
                og.evaluate(
                    og.Game(own_games.median, 3, 0).starting(rounds=3, numbers=3), [RANDOM] * 3
                ).lengths(),
            ),
            plots.Chart(plots.score_distribution, points.scores()),
        ]
    ):
        png, *_, script = export.save(chart, f"own {i}", ["png", *export.COMPANIONS])
        exec(script.read_text("utf-8"), {})
        assert png.with_stem(f"own {i} redrawn").read_bytes() == png.read_bytes()
