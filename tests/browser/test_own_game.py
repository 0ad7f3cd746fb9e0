"""A game of one's own: the page against the engine, and as people play it."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from explorable.export.readers_page import html_bytes
from gamelib import explorers
from gamelib import own_game as og
from gamelib.own_game.playing import PlayedTurn
from gamelib.play import own_game, own_game_host
from tests import own_games
from tests.browser.test_playing import CLICK, HINT, NEW_GAME, opened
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


def table_of_five(turn, played=0):
    said = turn.ask_all(*[range(1, 4)] * 5)
    if said.count(middle := sorted(said)[2]) == 1:
        turn.pay(said.index(middle), middle / 2)
    turn.pay(turn.roll([0, 4]), -1)
    return played + 1 if played < 2 else og.End(at=3)


@pytest.fixture
def rolls(monkeypatch):
    """The notebook's rolls, as the page must make them. It rolls once for all of a turn's luck."""
    made, span = [], []
    fall, play = PlayedTurn._fall, PlayedTurn.play

    def fallen(turn, sides, odds):
        place = fall(turn, range(len(sides)), odds)
        low = sum(share for side, share in odds.sides if side < place)
        span[:] = span[0] + span[1] * low, span[1] * dict(odds.sides)[place]
        return sides[place]

    def played(turn, position):
        span[:] = 0, 1
        result = play(turn, position)
        made.extend([float(span[0] + span[1] / 2)] * (span[1] < 1))
        return result

    monkeypatch.setattr(own_game._WithPerson, "_fall", fallen)
    monkeypatch.setattr(own_game._WithPerson, "play", played)
    return made


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        (og.Game(own_games.yes_again).starting(mine=6, theirs=7), {"seat": 1}),
        (og.Game(own_games.pig), {"opponent": "random"}),
        (og.Game(own_games.pennies).starting(goal=3), {"seat": 1}),
        (MEDIAN, {"seat": 1, "other": "random"}),
        (og.Game(solitaire, 1, draw=0), {}),
        (og.Game(own_games.pig_alone, 1).starting(goal=12), {}),
        (og.Game(own_games.undercut).starting(rounds=3), {"seat": 1, "opponent": "random"}),
        (og.Game(own_games.truel, ["Al", "Bo", "Cy"]), {"seat": 1}),
        (og.Game(table_of_five, 5), {"seat": 3}),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_the_page_plays_as_the_engine_does_on_the_same_rolls(game, settings, rolls, visit):
    table = explorers.play_own_game(game, seed=1).set(**settings)
    page, whims = opened(visit, table), np.random.default_rng(1)
    games = 4 + ("1 game" in page.locator(".gld-tally").inner_text())  # it may be over at once
    seat, coach = settings.get("seat", 0), table.match._host.coach

    def figures(line):
        found = re.findall(r"(-?\d+\.\d+)(%?)", line.replace("\N{MINUS SIGN}", "-"))
        return [float(number) / (100 if unit else 1) for number, unit in found]

    for _ in range(4):
        rolls.clear()
        table.new_game()
        seen = page.evaluate(CLICK, [rolls, [NEW_GAME]])
        while now := (scene := table.match.scene())["now"]:
            position = dict(zip(game.start, table.match.position, strict=True))
            values = scene["scores"][seat] + coach.moves(**position)["value"]
            assert figures(seen["lines"][0]) == [pytest.approx(values.max(), abs=6e-4)]
            assert page.locator(".gld-value b").all_inner_texts() == [*map(str, position.values())]
            assert page.locator(".gld-moves button").all_inner_texts() == now["labels"]
            rolls.clear()
            table.move(made := int(whims.integers(len(now["labels"]))))
            seen, scene = (
                page.evaluate(CLICK, [rolls, [[".gld-moves button", made]]]),
                table.match.scene(),
            )
            assert ("lowered" in seen["lines"][1]) == (made not in now["best"])
            if lowered := re.search(r"from .*\d%? to .*It was", seen["lines"][1]):
                assert figures(lowered[0]) == pytest.approx([values.max(), values[made]], abs=6e-4)
            told = " ".join(seen["lines"][1:])
            for _, labels, said, _ in scene["turns"]:
                assert all(words in told for words in (*filter(None, labels), *said))
            totals = [float(total.replace("\N{MINUS SIGN}", "-")) for total in seen["totals"]]
            assert totals == scene["scores"] * scene["hasPoints"]
        end = table.match.position
        if isinstance(end, og.End):
            assert "final score" in seen["lines"][0]
        else:
            nobody = "It is a draw." if game.players > 1 else "You lost."
            assert seen["lines"][0].startswith(
                {seat: "You won", None: nobody}.get(end.player, "You lost")
            )
        if end.at:
            assert page.locator(".gld-value b").all_inner_texts() == [*map(str, end.at)]
    expect(page.locator(".gld-tally")).to_contain_text(f" {games} games")


def press(page, place=0):
    return page.evaluate(CLICK, [[0.1] * 50, [[".gld-moves button", place]]])["lines"]


@pytest.mark.parametrize(
    ("at", "caption", "sticks"), [(0, "At the end", "0"), (None, "Before your last move", "9")]
)
def test_the_end_is_shown_and_the_buttons_stay_where_they_are(at, caption, sticks, visit):
    def grab(turn, sticks=9):
        turn.say("Take them all, " + "and be quick about it, " * 9)
        turn.ask(0, ["Take", "Grab"])
        return og.Winner(0, at=at)

    table = explorers.play_own_game(og.Game(grab, 1))
    page = opened(visit, table)
    buttons, prompt = page.locator(".gld-moves"), page.locator(".gld-prompt")
    before = buttons.bounding_box()
    assert prompt.inner_text().startswith("Your turn. Take them all")
    assert 0 <= before["y"] - prompt.bounding_box()["y"] - prompt.bounding_box()["height"] < 10
    press(page)
    assert (page.locator(".gld-count").inner_text(), buttons.bounding_box()) == (caption, before)
    expect(page.locator(".gld-value b")).to_have_text(sticks)
    expect(page.locator(".gld-tally")).to_have_text(
        "You have won 1 of 1 game. Best play wins every time."
    )
    table.move(0)
    assert table.chart.alt_text.startswith("A finished game")


def test_a_game_for_points_tells_what_was_paid_and_uses_the_players_names(visit):
    def pitch(turn, ball=0):
        turn.pay(0, turn.ask(0, [1, 4]), by=1)
        return og.End() if ball else 1

    table = explorers.play_own_game(og.Game(pitch, ["Batter", "Pitcher"])).for_readers(["seat"])
    page = opened(visit, table)
    assert page.locator("option").all_inner_texts() == ["Batter", "Pitcher"]
    expect(page.locator(".gld-about")).to_have_text("You are Batter. Pitcher plays perfectly.")
    assert press(page) == [
        "Your mean score, with best play: 5.000",
        "You chose 1. You scored 1. Pitcher lost 1. That lowered your mean score from 8.000 to "
        "5.000. It was best to choose 4.",
    ]
    assert page.locator(".gld-totals > div").all_text_contents() == [
        "You1",
        "Pitcher\N{MINUS SIGN}1",
    ]
    assert press(page, 1)[0] == "The final scores are 5 for you and \N{MINUS SIGN}5 for Pitcher."
    expect(page.locator(".gld-tally")).to_contain_text("Over 1 game, your mean score is 5.000.")


def test_the_latest_of_a_long_run_is_in_view_and_the_tally_counts_draws(visit):
    def long_run(turn, n=0):
        turn.ask(min(n, 1), ["go"])
        turn.say(f"Step {n}.")
        return n + 1 if n < 40 else og.Winner(None)

    page = opened(visit, explorers.play_own_game(og.Game(long_run, draw=0)))
    press(page)
    readout = page.locator(".gld-readout")
    assert readout.evaluate("node => node.scrollHeight == node.clientHeight")
    assert re.findall(r"Step (\d+)", readout.inner_text()) == ["0", "38", "39", "40"]
    expect(page.locator(".gld-tally")).to_have_text(
        "You have won 0 of 1 game. 1 was drawn. Even best play cannot win this game."
    )


def test_a_random_opponent_comes_with_its_reason_and_an_endless_game_is_a_mistake():
    def about(game):
        return explorers.play_own_game(game).match.scene()["about"]

    assert "play at random, because a game in which over three" in about(og.Game(table_of_five, 5))
    assert "Its part tosses keeps growing" in about(og.Game(own_games.counting, limit=5_000))
    for players in 1, 2:
        endless = og.Game(lambda turn, n=0: n + turn.ask(0, [1, 2]), players, limit=5_000)
        with pytest.raises(ValueError, match="Its part n keeps growing"):
            explorers.play_own_game(endless)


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
    assert page.locator(".gld-prompt").inner_text() == f"Your turn. {NASTY}"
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


def test_each_opponents_menu_bears_their_name_unless_readers_can_change_seats(visit):
    table = explorers.play_own_game(og.Game(own_games.truel, ["Al", "Bo", "Cy"])).set(seat=1)
    assert [table.controls[name].description for name in ("opponent", "other")] == ["Al", "Cy"]
    for knobs, label in (["other"], "Cy"), (["other", "seat"], "Other opponent"):
        page = opened(visit, table.for_readers(knobs))
        expect(page.get_by_role("combobox").first).to_have_accessible_name(label)
