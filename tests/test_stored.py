"""What users stored with formats 2 to 6 opens whole. Format 1 is in `export/test_files.py`."""

import json
import pickle
import re
import shutil
from functools import partial
from pathlib import Path

import nbformat
import pandas as pd
import pytest

from gamelib import cli, explorers, export, plots
from gamelib import guess_who as gw
from gamelib import median_game as mg
from gamelib import own_game as og
from tests import stored_functions
from tests.specimens import RANDOM_PAIR

STORED = Path(__file__).parent / "data" / "format-2"
THEN = json.loads((STORED / "expected.json").read_text())
THIRD = STORED.with_name("format-3")
LATER = json.loads((THIRD / "expected.json").read_text())
FOURTH = STORED.with_name("format-4")
LATEST = json.loads((FOURTH / "expected.json").read_text())

# The forest was pickled by one version of scikit-learn, and later ones remark on that.
pytestmark = pytest.mark.filterwarnings("ignore:Trying to unpickle estimator")


@pytest.fixture
def things():
    return pickle.loads((STORED / "things.pickle").read_bytes())


def test_pickled_players_and_strategies_play_as_they_did(things):
    for name, player in things["players"].items():
        result = mg.evaluate({"me": player, **RANDOM_PAIR}, mg.Rules(4, 5))
        assert result.win_probabilities["me"] == pytest.approx(THEN["players"][name])
    for name, strategy in things["strategies"].items():
        told = partial(strategy, rules=strategy.rules) if hasattr(strategy, "rules") else strategy
        assert str(gw.win_probability(9, told, gw.optimal)) == THEN["strategies"][name]
    assert things["strategies"]["optimal"] is gw.optimal


def test_pickled_solutions_answer_old_questions_and_new(things):
    board, solutions = things["board"], things["on a board"]
    assert {name: str(s.value()) for name, s in solutions.items()} == THEN["on a board"]
    position = board.names[1:6], board.names[::2]
    assert solutions["lenient"].value(*position) == gw.solve(board, "lenient").value(*position)
    assert "8 faces" in repr(board)


def test_pickled_results_read_the_same_and_matches_go_on(things):
    assert [repr(result) for result in things["results"]] == THEN["results"]
    assert "4 rounds" in plots.Chart(plots.score_distribution, things["results"][0]).alt_text
    on_board, by_counts, median = things["matches"]
    assert [str(match.chance) for match in things["matches"]] == THEN["matches"]
    for match in on_board, by_counts:
        assert match.move(match.hint()[0]).cost == 0
    median.say(2)
    assert median.game.plays[-1][0] == 2


def figures_in(text):
    return {float(figure) for figure in re.findall(r"\d+\.?\d*", text)}


@pytest.mark.parametrize(
    ("folder", "name", "alt"),
    [(STORED, *item) for item in THEN["alt"].items()]
    + [(THIRD, *item) for item in LATER["alt"].items()]
    + [(FOURTH, *item) for item in LATEST["alt"].items()],
    ids=lambda value: str(value)[-8:],
)
def test_a_script_redraws_its_chart_with_the_same_figures(folder, name, alt, figures):
    for suffix in "csv", "py":
        shutil.copy(folder / f"{name}.{suffix}", figures)
    names = {}
    exec((folder / f"{name}.py").read_text(), names)
    now = names["chart"].alt_text
    assert re.split("[.?]", now)[0] == re.split("[.?]", alt)[0]
    assert all(any(abs(a - b) < 0.051 for b in figures_in(now)) for a in figures_in(alt))
    assert alt.partition("Conditions: ")[2].rstrip(".") in now
    assert len(names["chart"].data) == len(pd.read_csv(folder / f"{name}.csv"))
    assert (figures / f"{name} redrawn.png").exists()


def test_guard_marks_come_off():
    table = export.read_csv(THIRD / "marks.csv")
    assert table.astype(object).to_numpy().tolist()[::2] == [["=1+1", 0.5], ["007", 9e-13]]
    assert table.iloc[1].isna().all()


def test_format_3_pickles_keep_their_conditions():
    things = pickle.loads((THIRD / "things.pickle").read_bytes())
    assert {name: repr(things[name]) for name in LATER["things"]} == LATER["things"]
    assert mg.train_tree_player(things["training"], 1, trees=1).rules == mg.Rules(5, 6, draw=-0.5)
    assert "50 simulated games" in plots.Chart(plots.split_curves, things["sweep"]).alt_text
    assert things["match"].move(4).cost == 0


@pytest.mark.parametrize("name", THEN["calls"])
def test_a_saved_call_restores_its_explorer(name):
    call, readout = THEN["calls"][name]
    explorer = eval(f"explorers.{name}(){call}", {"explorers": explorers, "plots": plots})
    assert explorer.call == call
    assert figures_in(readout) - {0.3} <= figures_in(explorer.readout)  # which now reads 30%


@pytest.mark.filterwarnings("ignore:.*how its letters are encoded")
def test_a_board_file():
    board = gw.read_board(STORED / "my board.csv")
    assert [part.names for part in board.split("glasses")] == [
        ("Gran", "Grandad", "Dad"),
        ("Mum", "Zoë", "Ben"),
    ]


def test_format_4_pickles_answer_and_go_on():
    things = pickle.loads((FOURTH / "things.pickle").read_bytes())
    response, match = things["response"], things["match"]
    assert {"response": str(response.value()), "match": str(match.chance)} == LATEST["chances"]
    assert response.value(response.start[0].names[:3], response.start[1].names[1:]) > 0
    assert match.move(match.hint()[0]).cost == 0
    things["median"].say(2)
    assert "no exact answer" in str(things["error"])


@pytest.mark.slow
def test_a_published_post_is_replaced_whole(figures):
    place = shutil.copytree(FOURTH / "post", figures / "mine")
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("New words")])
    nbformat.write(book, "mine.ipynb")
    cli.main(["post", "mine.ipynb", "--to", "md", "--overwrite"])
    assert [path.name for path in place.iterdir()] == ["index.md"]
    assert "New words" in (place / "index.md").read_text()


def test_format_5_pickles_of_a_mixed_strategy_answer_and_go_on():
    fifth = STORED.with_name("format-5")
    then = json.loads((fifth / "expected.json").read_text())
    things = pickle.loads((fifth / "things.pickle").read_bytes())
    assert {name: repr(things[name]) for name in then["reprs"]} == then["reprs"]
    chances = {name: things[name].value() for name in ("response", "on a board")}
    chances |= {name: things[name].chance for name in ("match", "median")}
    assert {name: str(chance) for name, chance in chances.items()} == then["chances"]
    assert things["match"].move(things["match"].hint()[0]).cost == 0
    things["median"].say(2)
    assert len(things["median"].game.plays) == 2


def test_format_6_pickles_of_a_game_of_ones_own_answer_and_go_on():
    sixth = STORED.with_name("format-6")
    then = json.loads((sixth / "expected.json").read_text())
    things = pickle.loads((sixth / "things.pickle").read_bytes())
    assert {name: repr(thing) for name, thing in things.items()} == then["reprs"]
    for name, value in then["values"].items():
        solution = things[name]
        moves = solution.best_moves(1, player=1) if name == "response" else solution.best_moves()
        assert (str(solution.value()), list(moves)) == (value, then["moves"][name])
        assert len(solution.table()) == then["positions"][name]
    game, solution = things["game"], things["no loops"]
    assert [solution.value(sticks=n) for n in (14, 15, 16, 17)] == [1, 1, 0, 1]
    assert og.evaluate(game, [solution, stored_functions.greedy]).win_probabilities == (1, 0)
    pig = og.Game(stored_functions.pig)
    played = og.evaluate(pig, [things["loops"]] * 2).win_probabilities[0]
    assert played == pytest.approx(things["loops"].value())
    assert (
        og.simulate(game, [stored_functions.greedy, og.random_player], 200, 1)
        == things["simulated"]
    )
    assert things["exact"].mean_payoffs == things["exact"].win_probabilities
    with pytest.raises(ValueError, match="stored without its tables"):
        things["exact"].lengths()
    assert things["winner"] == og.Winner(1)
    assert "Sticks: 11" in explorers.play_own_game(game).chart.alt_text
