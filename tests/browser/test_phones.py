"""The games on a phone, and by keyboard."""

import pytest
from playwright.sync_api import expect

from explorable.export.readers_page import html_bytes
from gamelib import explorers
from gamelib import median_game as mg
from gamelib import own_game as og
from gamelib.play import on_screen
from tests import generated, own_games
from tests.browser.test_playing import CLICK, STANDING, opened

pytestmark = pytest.mark.xdist_group("browser")
FORTY = og.Game(own_games.matchsticks).starting(sticks=100, most=40)
GAMES = {
    "classic": explorers.play_board,
    "counted": explorers.play_guess_who,
    "large": lambda: explorers.play_board(generated.board(1, 24, 9, 0.4)),
    "median": explorers.play_median_game,
    "forty": lambda: explorers.play_own_game(FORTY),
}
PLAYED = ".gld-board, .gld-questions, .gld-scores, .gld-numbers, .gld-position, .gld-moves"
SPAN = f"""() => {{
    const parts = document.querySelectorAll("{PLAYED}, .gld-row, .gld-readout");
    const boxes = [...parts].map((part) => part.getBoundingClientRect()).filter((b) => b.height);
    return Math.max(...boxes.map((box) => box.bottom)) - Math.min(...boxes.map((box) => box.top));
}}"""
SMALLEST = """all => Math.min(
    ...all.flatMap((each) => [each.offsetWidth, each.offsetHeight]).filter(Boolean))"""


@pytest.fixture
def phone(visit):
    def phone(game):
        page = visit(html_bytes(game).decode(), 375, has_touch=True, is_mobile=True)
        page.set_viewport_size({"width": 375, "height": 667})
        page.wait_for_selector(".gld-game")
        return page

    return phone


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name != "classic")) for name in GAMES]
)
def test_a_whole_game_is_played_on_one_screen(name, phone):
    page = phone(GAMES[name]())
    hint = page.get_by_role("button", name="Hint")
    assert page.locator(".gld-game button").evaluate_all(SMALLEST) >= 44
    while hint.get_attribute("aria-disabled") == "false":
        hint.tap()
        expect(page.locator(".gld-advice")).to_be_in_viewport(ratio=0.9)
        assert page.evaluate(SPAN) <= 667
        faces = page.locator(STANDING).all()
        for face in faces[: -(-len(faces) // 2) if name == "counted" else 1]:
            face.tap()
        page.locator(":is(.gld-question, .gld-main):not([aria-disabled=true])").first.tap()
    expect(page.locator(".gld-readout > div").first).to_be_in_viewport(ratio=0.9)
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_six_quick_taps_are_six_moves(phone):
    page = phone(explorers.play_median_game())
    four = page.get_by_role("button", name="4")
    four.tap()
    for count in range(2, 7):  # as a browser numbers the clicks of quick taps
        four.dispatch_event("click", {"detail": count})
    expect(page.locator(".gld-readout")).to_contain_text("Round 7 of 8")


def test_a_board_is_one_tab_stop_and_arrows_pass_the_faces_that_are_down(visit):
    page = opened(visit, explorers.play_guess_who())
    for key in "Tab", "Shift+ArrowRight", "ArrowRight", "ArrowRight", "Space", "Tab":
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Ask about these 3")).to_be_focused()
    for key in "Enter", "Shift+Tab", "Home", "ArrowRight", "ArrowRight":
        page.keyboard.press(key)
    expect(page.locator(STANDING)).to_have_count(3)
    expect(page.locator(":focus")).to_have_text("Dana")


def test_the_tally_starts_again_when_the_game_changes(visit):
    game = explorers.play_median_game(rules=mg.Rules(3, 4)).for_readers(
        {"left": ["random", "edges"]}
    )
    page, tally = opened(visit, game), ".gld-tally"
    for left in "edges", "random":
        page.get_by_role("combobox").select_option(left)
        expect(page.locator(tally)).to_be_empty()
        page.evaluate(CLICK, [[0] * 6, [[".gld-main", 0]] * 3])
        best = mg.Match({"a": mg.roster()[left], "b": mg.random_player}, mg.Rules(3, 4)).chance
        expect(page.locator(tally)).to_contain_text(
            f"0 of 1 game. 1 was drawn. Best play wins about {100 * best:.0f} "
        )


def test_a_page_rounds_as_python_does(visit):
    shares = [9 / 16, 7 / 16, 17 / 32, 19 / 32, 5 / 9, 0.1235, 0.5]
    script = on_screen.joined(on_screen.HERE / "words.js")
    code = f"all => {{ {script}; return all.flatMap((p) => [percent(p, 1), percent(p, 2)]) }}"
    assert visit("").evaluate(code, shares) == [f"{p:.{n}%}" for p in shares for n in (1, 2)]
