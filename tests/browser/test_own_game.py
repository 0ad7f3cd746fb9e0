"""A game of one's own: the page against the engine, and as people play it."""

import numpy as np
import pytest
from playwright.sync_api import expect

from explorable.export.readers_page import html_bytes
from gamelib import explorers
from gamelib import own_game as og
from gamelib.play import own_game, own_game_host
from tests import own_games
from tests.browser.test_playing import CLICK, HINT, NEW_GAME, figure, opened
from tests.browser.test_readers import NASTY

pytestmark = pytest.mark.xdist_group("browser")
MEDIAN = og.Game(own_games.median, 3, draw=0).starting(rounds=3, numbers=3, lots=True)


def solitaire(turn, total=0, throws=0):
    if not throws:
        turn.say("A free throw.")
        return turn.roll([1, 2, 2]), 1
    turn.say(f"You have {total}.")
    if turn.ask(0, {"Stop": False, "Go on": True}) and total < 6:
        return total + turn.roll({1: 0.25, 3: 0.75}), throws + 1
    return og.Winner(0 if total == 5 else None)


@pytest.fixture
def rolls(monkeypatch):
    """The notebook's rolls, as the page must make them. It rolls once for all of a turn's dice."""
    made, turn = [], []
    usual, play_turn = own_game.roll, own_game.play_turn

    def roll(mix, rng):
        chosen = usual(mix, rng)
        place = [side for side, _ in mix].index(chosen)
        low, share = float(sum(share for _, share in mix[:place])), float(mix[place][1])
        if turn:
            turn[:] = turn[0] + turn[1] * low, turn[1] * share
        elif len(mix) > 1:
            made.append(low + share / 2)
        return chosen

    def played(*given):
        turn[:] = 0, 1
        result = play_turn(*given)
        made.extend([turn[0] + turn[1] / 2] * (turn[1] < 1))
        turn.clear()
        return result

    monkeypatch.setattr(own_game, "roll", roll)
    monkeypatch.setattr(own_game, "play_turn", played)
    return made


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        (og.Game(own_games.yes_again).starting(mine=6, theirs=7), {"seat": 1}),
        (og.Game(own_games.pig), {"opponent": "random"}),
        (og.Game(own_games.pennies).starting(goal=3), {"seat": 1}),
        (MEDIAN, {"seat": 1, "other": "random"}),
        (og.Game(solitaire, 1, draw=0), {}),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_the_page_plays_as_the_engine_does_on_the_same_rolls(game, settings, rolls, visit):
    table = explorers.play_own_game(game, seed=1).set(**settings)
    page, whims = opened(visit, table), np.random.default_rng(1)
    games = 5 + ("of 1 game" in page.locator(".gld-tally").inner_text())  # it may be over at once
    seat, coach = settings.get("seat", 0), table.match._host.coach
    for _ in range(5):
        rolls.clear()
        table.new_game()
        lines = page.evaluate(CLICK, [rolls, [NEW_GAME]])["lines"]
        while now := table.match.scene()["now"]:
            position = dict(zip(game.start, table.match.position, strict=True))
            before = coach.value(seat, **position)
            assert figure(r"([\d.]+)%", lines[0]) == pytest.approx(before, abs=1.1e-4)
            assert page.locator(".gld-value b").all_inner_texts() == [*map(str, position.values())]
            assert page.locator(".gld-moves button").all_inner_texts() == now["labels"]
            rolls.clear()
            table.move(made := int(whims.integers(len(now["labels"]))))
            lines = page.evaluate(CLICK, [rolls, [[".gld-moves button", made]]])["lines"]
            assert ("lowered" in lines[1]) == (made not in now["best"])
            if "% to " in lines[1]:
                after = figure(r"% to \D*([\d.]+)", lines[1])
                assert after == pytest.approx(now["worths"][made], abs=1.1e-4)
            for line, (_, labels, said) in zip(
                lines[1:], table.match.scene()["turns"], strict=True
            ):
                assert all(words in line for words in (*filter(None, labels), *said))
        winner = table.match.position.player
        assert lines[0].startswith({seat: "You won", None: "Nobody won"}.get(winner, "You lost"))
    expect(page.locator(".gld-tally")).to_contain_text(f"of {games} games")


def test_the_authors_text_stays_text_and_keeps_its_spaces(visit):
    def rude(turn, n=0):
        turn.say(NASTY)
        turn.ask(0, {NASTY: 1, "🎲 $x$": 2})
        turn.say(NASTY)
        return n + 1 if n < 2 else og.Winner(0)

    page = opened(
        visit, explorers.play_own_game(og.Game(rude, 1, show=lambda me, n: f"🎲  {NASTY}\n  b"))
    )
    assert page.locator(".gld-text").inner_text() == f"🎲  {NASTY}\n  b"
    assert page.locator(".gld-prompt").inner_text() == NASTY
    assert page.evaluate(CLICK, [[], [[".gld-moves button", 0]]])["lines"][1].count(NASTY) == 2


def test_counters_a_hint_and_a_menu_of_rules(visit):
    game = og.Game(own_games.matchsticks, show=lambda me, player, sticks: {"Sticks": sticks})
    page = opened(visit, explorers.play_own_game({"Ten": game, "Fifty": game.starting(sticks=51)}))
    expect(page.locator(".gld-counters span")).to_have_count(10)
    assert page.evaluate(CLICK, [[], [HINT]])["hint"] == "Hint: it is best to choose 2."
    page.get_by_role("combobox").select_option("Fifty")
    expect(page.locator(".gld-position")).to_have_text("Sticks51")
    expect(page.locator(".gld-counters span")).to_have_count(0)


def test_the_designs_example_is_small():
    assert len(html_bytes(explorers.play_own_game(og.Game(own_games.yes_again)))) < 200_000


def test_a_game_past_a_limit_plays_in_the_notebook_and_says_why_not_in_a_page(monkeypatch):
    monkeypatch.setattr(own_game_host, "MAX_OUTCOMES", 10)
    sticks = og.Game(own_games.matchsticks)
    for table, words in [
        (explorers.play_own_game(sticks), "limit for a page is 10"),
        (explorers.play_own_game(og.Game(own_games.matchsticks, limit=9)), "over 9 outcomes"),
        (explorers.play_own_game(sticks, {"dice": lambda me, *at, rng: 1}), "argument called rng"),
    ]:
        table.move(0)
        assert 6 <= table.match.position[1] <= 8
        with pytest.raises(ValueError, match=words):
            html_bytes(table)


@pytest.mark.slow
def test_it_is_played_in_jupyterlab(tab):
    tab.run(
        """from gamelib import explorers, own_game as og
def sticks(turn, player=0, left=6):
    left -= turn.ask(player, {f"Take {k}": k for k in (1, 2, 3) if k <= left})
    return (1 - player, left) if left else og.Winner(player)
explorers.play_own_game(og.Game(sticks), seed=1)"""
    )
    readout = tab.page.locator(".gld-readout")
    tab.move("Take 2").dblclick()
    expect(readout).to_contain_text("A best move.Your opponent chose")
    tab.page.locator(".gld-moves button").last.click()
    expect(readout).to_contain_text("You won.")
    expect(tab.page.locator(".gld-tally")).to_contain_text("won 1 of 1 game")
    tab.control("Your seat").locator("select").select_option("Second player")
    expect(readout).to_contain_text("with best play: 0.00%")
    expect(tab.page.locator(".gld-tally")).to_be_empty()
