"""The games in a notebook, driven by the messages that their script sends."""

import threading

import pytest

from explorable.export.readers_page import html_bytes
from gamelib import explorers
from gamelib import guess_who as gw
from gamelib import median_game as mg
from tests import generated
from tests.explorable.widgets.test_explore import as_widgets_do, until  # noqa: F401
from tests.specimens import dice_player


def scene(table):
    return table.screen.game.shown["scene"]


def ask(*faces):
    return {"faces": faces, "guessed": False}


def test_a_move_is_priced_and_outlives_a_change_of_look():
    table = explorers.play_guess_who(seed=1).set(n=4)
    table.move(ask(1, 3))
    assert scene(table)["verdict"] == {
        "before": 9 / 16,
        "cost": 1 / 16,
        "best": {"guesses": [], "asks": [1, 3]},
    }
    table.set(title="Mine")
    assert (table.chart.data["mine"].tolist(), scene(table)["title"]) == ([4, 2], "Mine")
    table.new_game()
    assert "56.25%" in table.readout


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize("rules", ["riddler", "race", "lenient"])
def test_every_answer_is_true_of_the_secret_face_that_is_shown_in_the_end(rules, first):
    table = explorers.play_guess_who(seed=1).set(n=9, rules=rules, first=first)
    for _ in range(4):
        table.new_game()
        while scene(table)["won"] is None:
            mine = scene(table)["standing"][0]
            assert scene(table)["secrets"][0] is None
            guessed = len(mine) < 3 and rules != "race"
            table.move({"faces": mine[-1:] if guessed else mine[1::2], "guessed": guessed})
        for turn in scene(table)["turns"]:
            assert (scene(table)["secrets"][turn["side"]] in turn["faces"]) == turn["answer"]


def test_on_a_board_the_scene_has_the_hint_and_the_secrets():
    table, board = explorers.play_board(seed=1), gw.classic_board()
    assert scene(table)["best"]["asks"] == [board.questions.index("big mouth")]
    table.move({"question": board.questions.index("earrings"), "guessed": False})
    assert [board.names[i] for i in scene(table)["standing"][0]] == list(table.match.boards[0])
    table.move({"faces": scene(table)["standing"][0][-1:], "guessed": True})
    assert [board.names[i] for i in scene(table)["secrets"]] == table.match.game.secrets
    assert "it was" in table.chart.alt_text


def test_opponents_with_dice_and_boards_too_large_still_play():
    moody = explorers.play_guess_who({"moody": lambda mine, theirs, rng: rng.integers(1, mine)})
    moody.move(ask(0, 1))
    assert (len(scene(moody)["turns"]), scene(moody)["knowsOpponent"]) == (2, False)
    median = explorers.play_median_game({"dice": dice_player}).set(left="dice")
    median.move(4)
    assert (len(scene(median)["plays"]), scene(median)["now"]) == (1, None)
    large = explorers.play_board(generated.board(1, 120, 12))
    large.move({"question": 0, "guessed": False})
    assert (len(scene(large)["turns"]), scene(large)["chance"]) == (2, None)


def test_the_median_game_to_its_end():
    table = explorers.play_median_game(seed=1).set(left="always n", n=1, right="edges")
    for _ in range(8):
        table.move(1)
    assert (table.readout, scene(table)["winner"]) == ("Nobody won.", 3)


def test_a_game_outlives_a_control_that_no_seated_player_uses():
    table = explorers.play_median_game(seed=1)
    table.move(4)
    assert table.set(n=2).readout.startswith("Round 2")
    assert b"Round 1 of 8" in html_bytes(table), "readers start a game of their own"
    assert table.set(left="always n").readout.startswith("Round 1")


@pytest.mark.parametrize("change", [{"opponent": "fraction 0.3"}, {"first": False}])
def test_an_abandoned_game_stays_abandoned(change):
    table = explorers.play_guess_who(seed=1)
    opening = table.setting.values
    table.move(ask(0))
    assert table.set(**change).set(**opening).match.verdicts == []


def test_a_click_that_was_meant_for_an_earlier_position_is_dropped():
    table = explorers.play_median_game(seed=1)
    seen = table.screen.game.shown["position"]
    for move in 4, 5, None:
        table._clicked(seen, move)
    assert [said[0] for said in table.match.game.plays] == [4]


@pytest.mark.usefixtures("as_widgets_do")
def test_a_slow_move_shows_work_and_can_be_stopped():
    release = threading.Event()

    def slow(my_score, others, rng):
        release.wait(60)
        return mg.centre(my_score, others)

    table = explorers.play_median_game({"slow": slow}, seed=1).set(left="slow")
    until(lambda: not table.runner._running)
    for stopped in False, True:
        release.clear()
        table.move(4)
        table.move(7)  # which must not take the place of the move that is on its way
        assert "gl-stale" in table.screen.widget._dom_classes
        if stopped:
            table.stop()
        release.set()
        until(lambda: not table.runner._running)
        assert [said[0] for said in table.match.game.plays] == [4]
        assert "gl-stale" not in table.screen.widget._dom_classes


def test_a_failed_move_or_deal_shows_and_leaves_the_game_standing():
    faults = []
    table = explorers.play_guess_who({"mine": lambda mine, theirs: 1 // (not faults)}, seed=1)
    table.move(ask(0, 1, 2))
    before = scene(table)
    faults.append(1)
    for attempt in lambda: table.move(ask(before["standing"][0][0])), table.new_game:
        attempt()
        assert ("ZeroDivision" in table.message, scene(table)) == (True, before)
    table.set(n=6).move(ask(before["standing"][0][0]))
    assert (len(table.match.verdicts), "ZeroDivision" in table.message) == (1, True)
    faults.clear()
    table.new_game()
    assert (table.match.verdicts, table.message, scene(table)["sizes"]) == ([], "", [6, 6])
