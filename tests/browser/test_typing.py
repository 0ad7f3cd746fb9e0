"""What is typed is what is drawn, and a game appears on a slow machine."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_lab import FRACTION, IMPORTS, SPLIT, N

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]


def enter(tab, label, text):
    """Key by key, since a number box drops some keys."""
    tab.number(label).select_text()
    tab.number(label).press_sequentially(text)
    tab.number(label).press("Enter")


def test_a_typed_value_is_kept_or_refused_in_words(tab):
    tab.run(SPLIT)
    for typed in "37.5", "20", "37.5", "37.5":
        enter(tab, FRACTION, typed)
        expect(tab.readout).to_contain_text(f"asking about {typed}%")
    for label, typed, kept, wanted in (
        (N, "12.7", "24", "a whole number from 2 to 200"),
        (FRACTION, "0.3", "37.5", "a number from 10% to 50%"),
    ):
        enter(tab, label, typed)
        expect(tab.control(label).locator("..")).to_contain_text(f"cannot be used. Type {wanted}")
        expect(tab.number(label)).to_have_value(kept)
    expect(tab.readout).to_contain_text("24 faces, asking about 37.5%, the first player wins 56.60")
    expect(tab.page.locator(".gl-call")).to_have_text(".set(n=24, fraction=0.375)")


def test_the_browser_leaves_the_codes_value_alone(tab):
    own = "lambda n=24: (plots.Chart(lambda data, ax: ax.plot(data), [0, n]), n)"
    tab.run(f"{SPLIT}.set(fraction=0.375)", f"own = explorers.explore({own}, n=(10, 100, 10))\nown")
    expect(tab.number("n")).to_have_value("24")
    expect(tab.number(FRACTION)).to_have_value("37.5")
    assert tab.ask("[shown.call, own.call, own._last_time._notes._now]") == [
        ".set(n=24, fraction=0.375)",
        ".set(n=24)",
        [],
    ]
    tab.control("n").locator(".noUi-handle").press("ArrowRight")
    expect(tab.number("n")).to_have_value("30")


def test_notebook_01_takes_a_habit_between_its_stops(lab):
    with lab.notebook("01_guess_who.ipynb") as tab:
        enter(tab, "My opponent asks about", "33")
        chart = tab.page.locator(".gl").filter(has_text="My opponent asks about")
        expect(chart.locator(".gl-call")).to_have_text(".set(theirs=0.33)")
        expect(chart.locator(".gl-error")).to_have_count(0)
        assert tab.errors() == []


@pytest.mark.parametrize(
    ("game", "move"),
    [
        ("play_guess_who(seed=1)", ".gld-board button"),
        ("play_board(seed=1)", ".gld-question"),
        ("play_median_game(seed=1)", ".gld-numbers button"),
        (
            "play_own_game(og.Game(lambda turn: og.Winner(turn.ask(0, [0, 1]))))",
            ".gld-moves button",
        ),
    ],
)
def test_a_game_appears_and_can_be_played_on_a_slow_machine(tab, game, move):
    """Its script is also held back for longer than anywidget waits."""
    hold = """
from gamelib.play import on_screen
on_screen.joined = lambda *paths, joined=on_screen.joined: (
    "await new Promise(go => setTimeout(go, 2500));" + joined(*paths)
)
shown = explorers.{}
on_screen.joined = on_screen.joined.__kwdefaults__["joined"]
shown"""
    chromium = tab.page.context.new_cdp_session(tab.page)
    chromium.send("Emulation.setCPUThrottlingRate", {"rate": 5})
    try:
        tab.run(IMPORTS + hold.format(game))
        readout = tab.page.locator(".gld-readout")
        expect(readout).to_contain_text("best play")
        before = readout.text_content()
        tab.page.locator(move).first.click()
        if "guess_who" in game:
            tab.page.locator(".gld-main").first.click()
        expect(readout).not_to_have_text(before)
    finally:
        chromium.send("Emulation.setCPUThrottlingRate", {"rate": 1})
