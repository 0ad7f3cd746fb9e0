"""What users stored with format 2 opens whole. Format 1 is in `export/test_files.py`."""

import json
import pickle
import shutil
from pathlib import Path

import pytest

from gamelib import explorers, plots
from gamelib import guess_who as gw
from gamelib import median_game as mg
from tests.specimens import RANDOM_PAIR

STORED = Path(__file__).parent / "data" / "format-2"
THEN = json.loads((STORED / "expected.json").read_text())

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
        assert str(gw.win_probability(9, strategy, gw.optimal)) == THEN["strategies"][name]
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


@pytest.mark.parametrize("name", THEN["alt"])
def test_a_script_redraws_its_chart_with_the_same_words(name, figures):
    shutil.copy(STORED / f"{name}.csv", figures)
    names = {}
    exec((STORED / f"{name}.py").read_text(), names)
    assert names["chart"].alt_text == THEN["alt"][name]
    assert (figures / f"{name} redrawn.png").exists()


@pytest.mark.parametrize("name", THEN["calls"])
def test_a_saved_call_restores_its_explorer(name):
    call, readout = THEN["calls"][name]
    explorer = eval(f"explorers.{name}(){call}", {"explorers": explorers, "plots": plots})
    assert (explorer.call, explorer.readout) == (call, readout)


def test_a_board_file():
    board = gw.read_board(STORED / "my board.csv")
    assert [part.names for part in board.split("glasses")] == [
        ("Gran", "Grandad", "Dad"),
        ("Mum", "Zoë", "Ben"),
    ]
