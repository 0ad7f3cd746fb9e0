import gc
import weakref

import ipywidgets as w
import pytest
from PIL import Image

from explorable.basics import memory
from explorable.charts.chart import heading
from explorable.charts.page import Page
from explorable.sliders import question
from explorable.widgets import controls
from explorable.widgets.screen import Screen
from gamelib import explorers, export
from gamelib import guess_who as gw
from gamelib import median_game as mg
from gamelib import own_game as og
from gamelib.explorers import lineup
from tests.gamelib.plots.test_layout import faults
from tests.own_games import median
from tests.pictures import passes_for
from tests.specimens import RANDOM_PAIR, dice_player, specimens

ALL = sorted(
    set(explorers.__all__) - {"Explorer", "GameTable", "explore", "publish", "side_by_side"}
)


def opened(name):
    if name != "play_own_game":
        return getattr(explorers, name)()
    game = og.Game(median, players=3, draw=0).starting(rounds=3, numbers=3)
    return explorers.play_own_game({"plain": game, "lots": game.starting(lots=True)})


@pytest.fixture(autouse=True)
def small_forests(monkeypatch):
    train = lineup.trained_on_random
    monkeypatch.setattr(
        lineup, "trained_on_random", lambda _, seed, rules: train(30, seed, rules, 5)
    )
    yield
    lineup._forest.cache_clear()


def spy(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *a, **k: calls.append(a) or original(*a, **k))
    return calls


def live_equals_fresh(explorer):
    return passes_for(explorer.screen._canvas, explorer.chart)


def save(explorer, family="chart"):
    explorer.bar.press(family, saving=True)
    return explorer.bar.runner.text


@pytest.mark.slow
@pytest.mark.parametrize("name", ALL)
def test_both_ends_of_the_first_slider_draw_well_and_save(name, figures, monkeypatch):
    explorer = opened(name)
    for control in [c for c in explorer.controls.values() if hasattr(c, "readout_format")][:1]:
        for end in control.min, control.max:
            control.value = end
            assert explorer.message == ""
            figure = explorer.chart.figure()
            assert faults(figure, monkeypatch) == []
            assert live_equals_fresh(explorer)
    save(explorer)
    of_a_table = set() if name == "play_own_game" else {".csv", ".py"}  # its picture is of words
    assert {path.suffix for path in figures.iterdir()} == {".png", ".svg", ".md", *of_a_table}
    assert next(figures.glob("*.png")).read_bytes() == explorer._repr_mimebundle_()[0]["image/png"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ALL)
def test_no_position_of_any_control_gives_an_error(name, monkeypatch):
    explorer = opened(name)
    if "games" in explorer.controls and "method" in explorer.controls:
        explorer.set(games=20)
    opening = explorer.setting.values
    fewest_texts = 2 if name == "play_own_game" else 6
    menus = []
    for key, control in explorer.controls.items():
        stops = explorer.setting.knob(key).stops()
        is_another_seat = "random" in stops and stops in menus  # whose players have all been drawn
        menus.append(stops)
        if len(stops) > 10 or is_another_seat:
            stops = [stops[0], stops[-1]]
        for control.value in (stop for stop in stops if stop != opening[key] or len(menus) == 1):
            assert explorer.message == "", (key, control.value)
            figure = explorer.chart.figure()
            assert faults(figure, monkeypatch, fewest_texts) == [], (key, control.value)
            assert live_equals_fresh(explorer), (key, control.value)
        explorer.set(**opening)


@pytest.mark.slow
def test_ranges_follow_each_other():
    scores = explorers.score_distribution().set(numbers=3)
    assert (scores.controls["n"].max, scores.chart.data["player"][0]) == (3, "always 3")
    assert (
        scores.set(n=5).message
        == "n must be at most 3, not 5: the other controls leave no room for more"
    )
    with pytest.raises(ValueError, match="at most 3"):
        scores.chart  # noqa: B018
    assert "always 5" in scores.set(numbers=6).chart.alt_text
    assert (scores.message, scores.controls["n"].max) == ("", 6)
    assert scores.set(rounds=20).set(second="equilibrium").controls["rounds"].value == 12
    plays = explorers.play_map().set(round_number=3)
    assert [plays.controls[key].value for key in ("mine", "one", "other")] == [1, 1, 0]
    league = explorers.tournament()
    ticks = [control for key, control in league.controls.items() if key.startswith("with ")]
    league.set(
        **{key: False for key in league.controls if key.startswith("with ")}
        | {"with random": True, "with centre": True, "with edges": True}
    )
    assert all(tick.disabled == tick.value for tick in ticks)


@pytest.mark.parametrize(
    "name",
    [
        "score_distribution",
        "ladder",
        "play_map",
        "tournament",
        "evolution",
        "levels",
        "equilibrium",
        "play_median_game",
    ],
)
def test_every_median_explorer_passes_its_whole_rules_on(name):
    explorer = getattr(explorers, name)(rules=mg.Rules(4, 5, draw=-0.5))
    assert all(part in explorer.chart.alt_text for part in ("4 rounds", "1 to 5", "costs 0.5"))
    assert "by lot" in explorer.set(ties="lots").chart.alt_text
    assert not any(
        word in explorer.chart.alt_text + explorer.readout for word in ("costs", "payoff")
    )


def test_the_split_explorer_opens_on_the_post_and_keeps_its_backdrop(monkeypatch):
    explorer = explorers.split_curves()
    assert tuple(explorer.chart.data.query("not highlight")["n"].unique()) == gw.POST_SIZES
    assert "57.12% (329/576)" in explorer.readout
    assert live_equals_fresh(explorer)
    explorer.controls["n"].value = 10
    explorer.controls["fraction"].value = 0.1 + 0.2
    assert f"({gw.win_probability(10, gw.fraction_split(0.3))})" in explorer.readout
    pages = spy(monkeypatch, Page, "lay_out")
    explorer.screen.draw(explorer.setting, passing=True)
    assert pages == []
    assert live_equals_fresh(explorer)
    explorer.set(sizes=(5, 8), optimal=True, fraction=1 / 3)
    assert explorer.chart.data["n"].unique().tolist() == [5, 6, 7, 8, 10]
    assert "optimal" in explorer.chart.data
    assert (
        f"it is {float(gw.win_probability(10, gw.fraction_split(1 / 3))):.2%}"
        in explorer.chart.alt_text
    )


def test_several_values_draw_once_and_bad_ones_change_nothing(monkeypatch):
    explorer = explorers.split_curves()
    draws = spy(monkeypatch, Screen, "show")
    explorer.set(n=50, fraction=0.4, span=0.5, theme="dark", title="Mine")
    assert len(draws) == 1
    assert (explorer.chart.theme, explorer.chart.options["title"]) == ("dark", "Mine")
    with pytest.raises(ValueError, match="n must be a whole number from 2 to 200, not 500"):
        explorer.set(fraction=0.2, n=500)
    assert explorer.controls["fraction"].value == 0.4


def test_after_an_error_the_chart_is_marked_and_nothing_exports_it(figures):
    explorer = explorers.split_curves()
    explorer.set(method="simulated", games=0)
    assert "games must be a whole number from 1 to 100,000,000, not 0" in explorer.message
    assert "gl-stale" in explorer.screen.widget._dom_classes
    for wanted in (lambda: explorer.chart), lambda: export.html(explorer, "a"):
        with pytest.raises(ValueError, match="games must"):
            wanted()
    assert "games must" in save(explorer)
    assert not list(figures.iterdir())
    explorer.set(games=20, sizes=(5, 6))
    assert explorer.message == ""
    assert "gl-stale" not in explorer.screen.widget._dom_classes
    assert "20 simulated games" in explorer.chart.alt_text


def test_slow_work_is_not_redone_for_unrelated_controls(monkeypatch):
    split = explorers.split_curves().set(method="simulated", games=20, sizes=(5, 6))
    scores = explorers.score_distribution().set(first="forest", method="simulated")
    work = spy(monkeypatch, gw, "sweep"), spy(monkeypatch, mg, "simulate")
    trainings = spy(monkeypatch, lineup, "trained_on_random")
    scores.controls["show"].value = "who wins"
    split.set(fraction=0.41, span=0.5, theme="dark")
    assert work == ([], [])
    scores.set(seed=2, second="edges")
    assert trainings == []


def test_the_button_numbers_a_name_that_is_taken(figures):
    bar = explorers.publish(specimens()["winners"], "a").bar
    bar.press("chart", saving=True)
    bar.press("chart", saving=True)
    assert bar.runner.text == "Saved figures/a 2 as .png, .svg, .csv, .md, .py"
    assert "(a%202.png)" in (figures / "a 2.md").read_text()
    bar.name.value, bar.formats["png",].value, bar.formats["svg",].value = "b", False, False
    (figures / "b.png").touch()
    bar.press("chart", saving=True)
    assert bar.runner.text == "Saved figures/b 2 as .csv, .md, .py"
    bar.name.value = "../a"
    bar.press("chart", saving=True)
    assert "name must be a plain file name" in bar.runner.text


@pytest.mark.slow
def test_a_sliders_gif_is_under_3_mb(figures):
    explorer = explorers.split_curves()
    charts = explorer.frames("fraction")
    assert [chart.options["fraction"] for chart in charts] == [p / 100 for p in range(10, 51)]
    assert heading(charts[0]).subtitle.endswith("Share asked about: 10%")
    assert export.gif(charts, "sweep").stat().st_size < 3_000_000


def test_the_bar_saves_a_gif_unless_the_slider_does_nothing(figures):
    assert save(explorers.position_map(3), "gif") == "Saved figures/value map as .gif, .gif.md"
    with Image.open(figures / "value map.gif") as gif:
        assert gif.n_frames == 3
    with pytest.raises(ValueError, match="does not change the chart"):
        explorers.size_curves().frames("split")


def test_users_strategies_and_players_join_and_their_names_stay_text():
    sizes = explorers.size_curves({"<b>": gw.optimal}).set(opponent="<b>", mode="fixed split")
    assert sizes.chart.data["strategy"].unique().tolist() == ["fixed split 1", "<b>"]
    assert "&lt;b&gt; wins 55.76%" in sizes.screen.readout.value
    for make in explorers.score_distribution, explorers.ladder, explorers.play_map:
        assert "<b>" in set(make({"<b>": mg.centre}).chart.data["player"])
    assert "<b>" in set(explorers.tournament({"<b>": mg.centre}).chart.data["player"])


@pytest.mark.slow
def test_a_player_with_dice_is_simulated_and_says_so():
    ladder = explorers.ladder({"dice": dice_player})
    assert ladder.chart.data.query("method == 'simulated'")["player"].tolist() == ["dice"]
    assert "has dice or a memory" in explorers.play_map({"dice": dice_player}).readout
    scores = explorers.score_distribution({"dice": dice_player})
    assert scores.controls["method"].value == "simulated"
    assert "use simulate" in scores.set(method="exact").message


def test_solved_players_are_rebuilt_for_new_rules():
    explorer = explorers.score_distribution({"mine": mg.best_response(RANDOM_PAIR)})
    expected = f"{mg.best_response(RANDOM_PAIR, mg.Rules(5, 6)).value:.2%}"
    assert f"mine wins {expected}" in explorer.set(rounds=5, numbers=6).readout
    assert (
        f"best response wins {expected}"
        in explorer.set(first="random", second="best response").readout
    )
    assert "best against random" in explorer.set(third="best response").readout
    assert explorer.set(first="equilibrium", third="forest").message == ""


def test_readouts_tell_of_ties_and_of_the_users_own_player():
    assert "are level with 0.00%" in explorers.ladder().set(rounds=1).readout
    assert "mine has 8.12%" in explorers.ladder({"mine": mg.centre}).readout
    assert "The only move is to guess" in explorers.position_map(4).set(mine=1).readout


@pytest.mark.parametrize(("gain", "bound"), [(2.3e-7, "1e-06"), (3e-17, "1e-12"), (0, "1e-12")])
def test_the_equilibriums_readout_gives_a_true_bound(gain, bound, monkeypatch):
    monkeypatch.setattr(mg, "exploitability", lambda player: gain)
    assert explorers.equilibrium(mg.Rules(3, 3)).readout.endswith(f"gains at most {bound}.")


@pytest.mark.parametrize("draw", [0.8, 0.9, 1])
def test_nobody_wins_less_than_nothing(draw):
    assert "Each player wins 0.0%." in explorers.equilibrium(mg.Rules(draw=draw)).readout


def test_a_drag_back_asks_the_users_player_again():
    weights = [1, 1, 1, 1, 1, 1, 1, 1]
    players = {"mine": lambda my_score, others: weights}
    explorer = explorers.score_distribution(players)
    before = explorer.readout
    weights[3] = 50
    explorer.set(draw=0.5).set(draw=0)
    assert explorer.readout == explorers.score_distribution(players).readout != before


@pytest.mark.slow
@pytest.mark.parametrize("how", ["refresh", "set", "a cell"])
@pytest.mark.parametrize(
    "name", ["size_curves", "handicap", "score_distribution", "play_map", "tournament"]
)
def test_a_users_function_is_asked_again(name, how, monkeypatch):
    def strategy(mine, theirs):
        return gw.GUESS if theirs == 1 else min(k, mine - 1)

    def player(my_score, others):
        return [k, 1, 1]

    def make():
        if name in ("size_curves", "handicap"):
            return getattr(explorers, name)({"mine": strategy})
        return getattr(explorers, name)({"mine": player}, mg.Rules(3, 3))

    k = 1
    explorer = make()
    before, k = explorer.chart.data, 5
    key = next(iter(explorer.controls))
    value = explorer.controls[key].value
    other = explorer.setting.knob(key).stops()[-1]
    if how == "refresh":
        explorer.refresh()
    elif how == "set":
        explorer.set(**{key: other}).set(**{key: value})
    else:
        for module in memory, question:
            monkeypatch.setattr(module, "cells_run", lambda: 99)
        explorer._looks.controls["title"].value = "Mine"
    assert explorer.chart.data.equals(make().chart.data)
    assert not explorer.chart.data.equals(before)


@pytest.mark.slow
def test_old_simulations_are_let_go(monkeypatch):
    alive, simulate = weakref.WeakSet(), mg.simulate

    def watched(*arguments):
        alive.add(result := simulate(*arguments))
        return result

    monkeypatch.setattr(mg, "simulate", watched)
    explorer = explorers.score_distribution()
    for seed in range(6):
        explorer.set(method="simulated", games=100, seed=seed)
    gc.collect()
    assert 1 <= len(alive) <= 2  # the latest, and perhaps one in a thread that is just ending


def test_rules_past_an_explorers_limit_are_refused_and_never_lowered():
    with pytest.raises(ValueError, match=r"rounds must be at most 30.*not 40"):
        explorers.levels(rules=mg.Rules(rounds=40))
    league = explorers.tournament(rules=mg.Rules(13, 3))
    assert "13 rounds" in league.chart.alt_text
    assert not league.controls["with equilibrium"].value


def test_an_explorer_that_cannot_simulate_does_not_advise_it():
    sizes = explorers.handicap({"fine": gw.optimal, "dice": lambda mine, theirs, rng: 1}, n=4)
    assert sizes.set(first="dice").message.endswith("no exact answer")
    nested = explorers.levels({"a": mg.edges, "b": mg.edges, "c": mg.edges, "dice": dice_player})
    assert nested.set(first="dice").message.endswith("no exact answer")


def test_the_gif_starts_on_a_slider_that_is_enabled():
    sizes = explorers.size_curves()
    (tabs,) = (part for part in controls.family(sizes) if isinstance(part, w.ToggleButtons))
    assert sizes.bar.slider.value == "fraction"
    sizes.set(mode="fixed split")
    tabs.value = "Export"
    assert sizes.bar.slider.value == "split"
    assert "of split" in sizes.bar._states.value
    assert sizes.set(mode="fraction").bar.slider.value == "fraction"


def test_the_tournaments_ticks_have_the_names_in_its_chart():
    league = explorers.tournament(rules=mg.Rules(3, 3))
    assert league.controls["with best response"].description in set(league.chart.data["player"])
