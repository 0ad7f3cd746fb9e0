"""Readers' games against the engines, and as people play them."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from explorable.export.readers_page import html_bytes
from gamelib import explorers
from gamelib import guess_who as gw
from gamelib import median_game as mg
from gamelib.play import guess_who_lookup
from tests import generated
from tests.browser.test_embedding import STRICT
from tests.browser.test_readers import NASTY
from tests.explorable.widgets.test_explore import until
from tests.specimens import dice_player

pytestmark = pytest.mark.xdist_group("browser")
STANDING = ".gld-board button[aria-disabled=false]"
CLASSIC = gw.classic_board()
FAMILY = gw.Board(
    pd.DataFrame(
        {
            "name": [NASTY, "Gran", "Mum", "Dad", "Twin", "Other twin", "Ben"],
            "<b>hat</b>": list("ynnynny"),
            "pet": ["cat", "dog", "cat", "dog", "fish", "fish", "bird"],
        }
    )
)
# Sets the page's next rolls, clicks these things in turn, and returns what then stands.
CLICK = """([rolls, clicks]) => {
    const all = (css) => [...document.querySelectorAll(css)];
    Math.random = () => rolls.shift();
    for (const [css, i] of clicks) all(css).at(i).click();
    const [lines, secrets, totals] = [".gld-readout div", ".gld-secrets b", ".gld-total"]
        .map((css) => all(css).map((node) => node.textContent));
    const left = [".gld-board", ".gld-theirs"].map((css) => all(`${css} > :not(.gld-down)`).length);
    const questions = all(".gld-question[aria-disabled=false]").map((node) => node.innerText);
    const hint = all(".gld-advice")[0].textContent;
    return { hint, lines, secrets, totals, left, questions };
}"""
NEW_GAME, HINT, GUESS = [".gld-button", 1], [".gld-button", 0], [".gld-main", -1]


class Recorded(np.random.Generator):
    """Dice that note each roll of a game as a share of its range."""

    def __init__(self, seed):
        super().__init__(np.random.PCG64(seed))
        self.rolls = []

    def random(self):
        self.rolls.append(super().random())
        return self.rolls[-1]

    def integers(self, high, size=(), dtype=int):
        rolled = [int(high * self.random()) for _ in range(np.prod(size, dtype=int))]
        return np.reshape(rolled, size)[()]

    def taken(self):
        rolls, self.rolls = self.rolls, []
        return rolls


def opened(visit, explorer):
    page = visit("<script>Math.random = () => 0</script>" + html_bytes(explorer).decode())
    page.wait_for_selector(".gld-game")  # or its first deal would take our rolls
    return page


def figure(pattern, text):
    return float(re.search(pattern, text)[1]) / 100


def gambler(mine, theirs, rules):
    return gw.GUESS if mine < 4 and rules != "race" else max(1, mine // 3)


def mixer(mine, theirs, rules):
    ask = mine.questions[-1] if isinstance(mine, gw.Board) else max(1, mine // 3)
    return {ask: 2, gw.most_even(mine, 2): 1, gw.GUESS: int(rules != "race")}


def any_move(match, dice):
    """A move, and the clicks that make it."""
    mine = match.boards[0]
    guessing = match.rules != "race" and dice.random() < 0.25
    if not isinstance(mine, gw.Board):
        faces = 0 if guessing or mine == 1 else int(dice.integers(1, mine))
        taps = [[STANDING, i] for i in range(faces or 1)]
        return faces or gw.GUESS, [*taps, [".gld-main", 0] if faces else GUESS]
    if guessing or not mine.questions:
        i = int(dice.integers(len(mine)))
        return gw.GUESS(mine.names[i]), [[STANDING, i], GUESS]
    i = int(dice.integers(len(mine.questions)))
    return mine.questions[i], [[".gld-question[aria-disabled=false]", i]]


def check_position(seen, match):
    """Returns whether the page gave the exact chance, and not a bound."""
    mine, theirs = match.boards
    chance = figure(r"([\d.]+)%", seen["lines"][0])
    if isinstance(mine, gw.Board):
        splits = {question: [*map(len, mine.split(question))] for question in mine.questions}
        assert seen["questions"] == [f"{q}\n{yes} yes, {no} no" for q, (yes, no) in splits.items()]
        mine, theirs = len(mine), len(theirs)
    assert seen["left"] == [mine, theirs]
    if "at most" in seen["lines"][0]:
        assert (match.rules, chance > match.chance - 6e-5) == ("lenient", True)
        return False
    assert chance == pytest.approx(match.chance, abs=6e-5)
    return True


def check_verdict(line, verdict, before):
    if "at most" in line:
        assert figure(r"most ([\d.]+)", line) > before - verdict.cost - 6e-5
    elif "That lowered" in line:
        assert figure(r"from ([\d.]+)%", line) == pytest.approx(before, abs=6e-5)
        after = figure(r"([\d.]+)%\. It", line)
        assert after == pytest.approx(before - verdict.cost, abs=6e-5)
        asks = [move for move in verdict.best if isinstance(move, int | str)]
        assert str(asks[0]) in line.partition("best to")[2] if asks else "best to guess" in line
    else:
        assert verdict.cost == 0 if "A best move" in line else "cannot value" not in line


def play_both(page, size, opponent, rules, first, games):
    """The same deals, moves and rolls in the page and in a Match. Returns the wins."""
    wins = 0
    for seed in range(games):
        dice, whims = Recorded(seed), np.random.default_rng(seed)
        match = gw.Match(size, opponent, first, dice, rules)
        one, other, *rolls = dice.taken()
        seen = page.evaluate(CLICK, [[*[one, other][:: 1 if first else -1], *rolls], [NEW_GAME]])
        while match.won is None and check_position(seen, match):
            move, clicks = any_move(match, whims)
            before, verdict = match.chance, match.move(move)
            seen = page.evaluate(CLICK, [dice.taken(), clicks])
            check_verdict(seen["lines"][1], verdict, before)
        if match.won is not None:
            wins += match.won
            assert seen["lines"][0].startswith("You won" if match.won else "You lost")
            if isinstance(size, gw.Board):
                assert seen["secrets"] == match.game.secrets[:: 1 if first else -1]
    return wins


def every_case(*everyday):
    cases = [(rules, first) for rules in ("riddler", "race", "lenient") for first in (True, False)]
    marked = (pytest.param(*c, marks=[] if c in everyday else pytest.mark.slow) for c in cases)
    return pytest.mark.parametrize(("rules", "first"), list(marked))


@every_case(("lenient", False))
@pytest.mark.parametrize("opponent", [gambler, mixer])
def test_counted_faces_play_as_the_engine_does(rules, first, opponent, visit):
    table = explorers.play_guess_who({"mine": opponent})
    page = opened(visit, table.set(n=9, theirs=13, rules=rules, first=first))
    sizes = (9, 13) if first else (13, 9)
    wins = play_both(page, sizes, opponent, rules, first, 12)
    best = gw.best_response(13, opponent, rules)
    players = (best, opponent) if first else (opponent, best)
    chance = abs((not first) - gw.win_probability(sizes, *players, rules))
    tally = f"You have won {wins} of 12 games. Best play wins about {round(100 * chance)} games in"
    expect(page.locator(".gld-tally")).to_have_text(f"{tally} 100.")


@pytest.mark.slow
@every_case(("riddler", True))
@pytest.mark.parametrize(
    ("board", "name", "opponent"),
    [
        (CLASSIC, "most even", gw.most_even),
        (generated.board(3, 14, 12, 0.4), "optimal", gw.optimal),
        (FAMILY, "most even", gw.most_even),
        (FAMILY, "mine", mixer),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_real_board_plays_as_the_engine_does(rules, first, board, name, opponent, visit):
    if rules == "race" and board.twins:
        board = board.only([face for face in board if face != "Twin"])
    table = explorers.play_board(board, {"mine": opponent} if name == "mine" else None)
    page = opened(visit, table.set(opponent=name, rules=rules, first=first))
    play_both(page, board, opponent, rules, first, 4 if board is CLASSIC else 15)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "first"), [("riddler", True), ("race", False), ("lenient", False)]
)
def test_so_does_perfect_play_on_the_classic_board(rules, first, visit):
    """A smaller board has both seats under each of the rules."""
    test_a_real_board_plays_as_the_engine_does(rules, first, CLASSIC, "optimal", gw.optimal, visit)


@pytest.mark.slow
def test_each_classic_face_is_drawn_with_its_own_traits_and_no_others(games, visit):
    page = visit(games[0])
    expect(page.locator(STANDING)).to_have_count(24)
    read = "all => all.map(n => [...n.querySelectorAll('[data-trait]')].map(p => p.dataset.trait))"
    table = CLASSIC.table().set_index("name")
    assert [set(traits) for traits in page.locator(STANDING).evaluate_all(read)] == [
        set(row.index[row]) for _, row in table.iterrows()
    ]
    assert page.locator(STANDING).all_inner_texts() == list(CLASSIC.names)
    assert len(games[0]) < 150_000


def test_a_users_names_and_traits_stay_text(visit):
    page = opened(visit, explorers.play_board(FAMILY))
    assert page.locator(STANDING).first.inner_text() == f"{NASTY}\n<b>hat</b>\npet: cat"
    assert page.locator(STANDING).nth(1).inner_text() == "Gran\n<b>hat</b>: no\npet: dog"


def test_a_card_has_both_values_of_a_trait_and_a_name_may_have_an_emoji(visit):
    faces = pd.DataFrame({"name": ["Al 🎉", "Al 🐈", "Bo"], "sex": ["m", "f", "m"]})
    page = opened(visit, explorers.play_board(gw.Board(faces)).set(title="Party 🎉"))
    expect(page.locator(".gld-title")).to_have_text("Party 🎉")
    cards = page.locator(STANDING).all_inner_texts()
    assert cards == ["Al 🎉\nsex: m", "Al 🐈\nsex: f", "Bo\nsex: m"]


@pytest.mark.parametrize(
    "rules", [mg.Rules(), mg.Rules(4, 3, "lots"), mg.Rules(5, 6, draw=-0.5)], ids=repr
)
def test_the_median_game_plays_as_the_engine_does(rules, visit):
    def mine(my_score, others, round_number):
        return [1 + (n * round_number + others["you"]) % 3 for n in range(rules.numbers)]

    rivals = {NASTY: mine, "dodge when ahead": mg.dodge_when_ahead}
    table = explorers.play_median_game({NASTY: mine}, rules)
    page = opened(visit, table.set(left=NASTY, right="dodge when ahead"))
    expect(page.locator("th[scope=row]")).to_have_text(["You", *rivals])
    for seed in range(4):
        page.evaluate(CLICK, [[], [NEW_GAME]])
        match = mg.Match(rivals, rules, dice := Recorded(seed))
        for round_number in range(rules.rounds):
            seen = page.evaluate(CLICK, [[], [HINT]])
            head, hint = seen["lines"][0], seen["hint"]
            worth, best = match.worth(), match.hint()
            assert figure(r"([\d.]+)%", head) == pytest.approx(match.chance, abs=1e-3)
            assert (
                "every number" in hint if len(best) == rules.numbers else f"say {best[0]}" in hint
            )
            match.say(number := 1 + (seed + 3 * round_number) % rules.numbers)
            seen = page.evaluate(CLICK, [dice.taken(), [[".gld-main", number - 1]]])
            assert seen["totals"] == list(map(str, match.game.scores))
            assert ("That lowered" in seen["lines"][2]) == (number not in best)
            if number not in best:
                told = re.findall(r"-?\d+\.\d+", seen["lines"][2].replace("\N{MINUS SIGN}", "-"))
                figures = [float(each) / (1 if rules.draw else 100) for each in (told[0], told[-1])]
                assert figures == pytest.approx([worth.max(), worth[number - 1]], abs=1e-3)
        verdicts = {"you": "You won", mg.NO_WINNER: "Nobody won"}
        winner = match.game.winner
        assert seen["lines"][0].startswith(verdicts.get(winner, f"You lost: {winner}"))


@pytest.fixture(scope="module")
def games():
    counted = explorers.play_guess_who().for_readers({"n": [24, 48]})
    return [
        html_bytes(g).decode()
        for g in (explorers.play_board(), counted, explorers.play_median_game())
    ]


@pytest.mark.slow
def test_touch_a_keyboard_a_double_click_and_a_menu_each_reach_one_game(games, visit):
    content = f"<body style='margin:0'>{games[1]}{''.join(games)}"
    page = visit(content, 375, has_touch=True, is_mobile=True)
    one, board, other, median = (page.locator(".gld").nth(i) for i in range(4))
    one.locator(STANDING).first.tap()
    one.locator(STANDING).nth(1).press("Space")
    one.get_by_role("button", name="Ask").press("Enter")
    expect(one.locator(".gld-readout")).to_contain_text("You asked about 2 faces")
    expect(one.locator(".gld-readout")).to_contain_text("lowered your chance from 55.56% to")
    expect(one.get_by_role("button", name="Ask")).to_be_focused()
    board.get_by_role("button", name="big mouth 10 yes, 14 no").tap()
    expect(board.locator(".gld-readout")).to_contain_text("A best move")
    board.locator(STANDING).first.tap()
    board.get_by_role("button", name="Guess").press("Enter")
    expect(board.locator(".gld-secrets > div")).to_contain_text(
        ["opponent's secret", "Your secret"]
    )
    expect(board.get_by_role("button", name="New game")).to_be_focused()
    expect(other.locator(STANDING)).to_have_count(24)
    other.get_by_role("combobox").select_option("48")
    faces = other.locator(".gld-board svg").evaluate_all("all => all.map(svg => svg.innerHTML)")
    assert len(set(faces)) == len(set(other.locator(STANDING).all_inner_texts())) == 48
    median.get_by_role("button", name="4").dblclick()
    expect(median.locator(".gld-readout")).to_contain_text("Round 2 of 8")
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_without_scripts_the_opening_picture_stands(games, visit):
    page = visit(games[1], java_script_enabled=False)
    expect(page.get_by_role("img", name="24 for you")).to_be_visible()
    assert not any(mark in "".join(games) for mark in ("{{", "{%", " // "))


# Plays a game to its end, asking the last question that it may, and returns the headline.
TO_THE_END = """((game) => {
    const open = (css) => [...game.querySelectorAll(`${css}[aria-disabled=false]`)];
    open(".gld-button").at(-1).click();
    while (open(".gld-button").length > 1) {
        const faces = open(".gld-board button");
        for (const face of faces.slice(0, Math.ceil(faces.length / 2))) face.click();
        const moves = [...open(".gld-question"), ...open(".gld-main")];
        moves[faces.length ? 0 : Math.floor(Math.random() * moves.length)].click();
    }
    return game.querySelector(".gld-readout div").textContent.split(":")[0];
})(document.querySelectorAll(".gld-game")[NUMBER])"""


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["html", "xhtml"])
def test_each_is_won_and_lost_in_every_browser_on_a_strict_site(games, reader, serve, suffix):
    strict = STRICT.replace(">", "/>")
    wrap = f'<html xmlns="http://www.w3.org/1999/xhtml"><head>{strict}</head><body>'
    reader.goto(serve(f"{wrap}{''.join(games)}</body></html>", suffix))
    until(lambda: reader.evaluate("document.querySelectorAll('.gld-game').length") == 3)
    assert 40 < reader.evaluate("document.querySelector('.gld-face svg').clientWidth") < 100
    for number in "012":
        for result in "You won", "You lost":
            script = TO_THE_END.replace("NUMBER", number)
            until(lambda script=script, result=result: reader.evaluate(script) == result)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: explorers.play_guess_who({"a": lambda mine, theirs, rng: 1}), "return weights"),
        (lambda: explorers.play_median_game({"a": dice_player}).set(left="a"), "a page to look up"),
        (lambda: explorers.play_median_game().set(rounds=30), "limit for a page is 300,000"),
        (lambda: explorers.play_board(FAMILY), "over 10 different sets of faces"),
    ],
)
def test_a_game_that_no_table_can_hold_is_refused(make, words, monkeypatch):
    monkeypatch.setattr(guess_who_lookup, "MAX_SETS", 10)
    with pytest.raises(ValueError, match=words):
        html_bytes(make())
