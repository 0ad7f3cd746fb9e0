import inspect

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.colors import same_color
from matplotlib.figure import Figure

from gamelib import guess_who as gw
from gamelib import median_game as mg
from gamelib import plots
from gamelib.common.intervals import wilson
from gamelib.plots import Chart
from tests.specimens import NAMES, RANDOM_PAIR, specimens

SWEEP = gw.sweep(gw.POST_SIZES, gw.POST_FRACTIONS)
X = np.linspace(0, 1, 20)


def axes(chart):
    return chart.figure().axes[0]


def lines(ax, colour):
    return [line for line in ax.lines if same_color(line.get_color(), colour)]


def test_loess_matches_r(request):
    r = pd.read_csv(request.config.rootpath / "tests/data/loess_r.csv")
    ours = plots.loess(SWEEP["fraction"], SWEEP["probability"], r["fraction"])
    assert abs(ours - r["loess"]).max() < 1e-8


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (([], [], [0.5]), "4 distinct"),
        (([1, 2, 3] * 5, [1] * 15, [2]), "4 distinct"),
        ((X, X[1:], [0.5]), "equally long"),
        ((X, X * np.nan, [0.5]), "y must .* finite"),
        ((X, X, [1.1]), "at must lie from 0 to 1"),
        ((X, X, [0.5], 0.01), "span must .* from 0.2 to 1"),
        ((X, X, [0.5], 1.5), "span must .* from 0.2 to 1"),
        ((X, X, [0.5], np.nan), "span must"),
    ],
)
def test_loess_is_guarded(arguments, words):
    with pytest.raises(ValueError, match=words):
        plots.loess(*arguments)


def test_the_posts_chart():
    ax = plots.split_curves(SWEEP)
    pyplot.close(ax.figure)
    teal, (smooth, upright) = lines(ax, "#00AFBB"), lines(ax, "navy")
    assert np.concatenate([line.get_ydata() for line in teal]).tolist() == [*SWEEP["probability"]]
    assert np.all(np.diff([line.get_alpha() for line in teal]) > 0)
    expected = plots.loess(SWEEP["fraction"], SWEEP["probability"], smooth.get_xdata())
    assert smooth.get_ydata() == pytest.approx(expected)
    assert upright.get_xdata() == [0.3, 0.3]
    assert [text.get_text() for text in ax.get_legend().texts] == [
        *(f"{n} faces" for n in (12, 43, 74, 100)),
        "trend",
    ]
    assert "57.5%" in [label.get_text() for label in ax.get_yticklabels()]


def test_a_highlighted_curve_stays_out_of_the_loess():
    extra = gw.sweep([2], gw.POST_FRACTIONS).assign(highlight=True)
    ax = axes(Chart(plots.split_curves, pd.concat([SWEEP.assign(highlight=False), extra]), n=2))
    plain = axes(Chart(plots.split_curves, SWEEP))
    assert np.array_equal(*(lines(a, "navy")[0].get_ydata() for a in (ax, plain)))
    assert lines(ax, "#D55E00")[1].get_xydata().tolist() == [[0.3, 0.5]]


@pytest.mark.parametrize("sweep", [gw.sweep([1, 9], [0.05, 0.9]), gw.sweep([5], [0.3], 3, seed=2)])
def test_the_axes_grow_rather_than_hide_data(sweep):
    ax = axes(Chart(plots.split_curves, sweep))
    assert ax.viewLim.count_contains(sweep[["fraction", "probability"]].to_numpy()) == len(sweep)


def test_score_bars_and_means():
    chart = specimens()["scores"]
    ax = axes(chart)
    heights = [bar.get_height() for bar in ax.patches]
    assert heights == pytest.approx(chart.data["probability"].tolist())
    means = [line.get_xdata()[0] for line in ax.lines if line.get_marker() == "v"]
    assert means == pytest.approx([3, 1.125, 1.125])


def test_winners_takes_a_result_its_chances_or_its_winners():
    result = mg.simulate({"a": mg.centre, **RANDOM_PAIR}, games=200, seed=1)
    for data in result, result.win_probabilities, result.winners:
        chart = Chart(plots.winners, data)
        ax = axes(chart)
        names = [label.get_text().replace("nobody", "NO WINNER") for label in ax.get_yticklabels()]
        assert [bar.get_width() for bar in ax.patches] == result.win_probabilities[names].tolist()
        assert chart.data["low"].tolist() == pytest.approx(
            wilson(chart.data["probability"], 200)[0]
        )
        assert ax.get_yticklabels()[-1].get_text() == "nobody"
        assert "200 simulated games" in chart.alt_text


def test_the_position_map_draws_values_and_every_move():
    figure, solution = specimens()["value"].figure(), gw.solve(40)
    assert figure.axes[0].images[0].get_array()[29, 4] == float(solution.value(30, 5))
    tops = [bar.get_height() for bar in figure.axes[1].patches]
    assert tops == [float(chance) for chance in solution.move_values(24, 24).values()]


def test_the_duel_has_my_fraction_on_its_rows():
    grid = axes(specimens()["duel"]).collections[0].get_array()
    assert grid[-1, gw.POST_FRACTIONS.index(0.3)] == 43 / 72


def test_the_users_own_mathtext_and_transparent_figures_are_respected():
    def logarithmic(data, ax):
        ax.semilogy(data["n"])

    labels = axes(Chart(logarithmic, SWEEP)).get_yticklabels()
    figure = Figure(facecolor="none")
    heading = figure.suptitle("$x^2$")
    ax = plots.split_curves(SWEEP, figure.add_subplot(), title=r"$\frac$")
    figure.draw_without_rendering()
    assert all(text.get_parse_math() for text in [heading, *labels])
    assert same_color(ax.get_facecolor(), "white")


def test_alt_text_states_the_finding():
    assert "peaks at 56.8% when both players ask about 0.32" in specimens()["post"].alt_text
    assert "3.000 for always 4" in specimens()["scores"].alt_text


def test_a_chart_keeps_its_own_copy_of_the_data():
    table = SWEEP.copy()
    chart = Chart(plots.split_curves, table)
    table.loc[:, "probability"] = 0.0
    assert chart.data["probability"].equals(SWEEP["probability"])


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        (SWEEP.drop(columns="n"), {}, "lacks n"),
        (SWEEP[:0], {}, "empty"),
        ([1, 2], {}, "must be a DataFrame"),
        (SWEEP.assign(probability=np.nan), {}, "finite"),
        (SWEEP, {"n": 24}, "n must be one of the sizes"),
        (SWEEP, {"fraction": 30}, "fraction must"),
        (SWEEP, {"colour": "red"}, "option of split_curves .*'span', .*not 'colour'"),
        (SWEEP, {"theme": "sepia"}, "'light', 'dark', not 'sepia'"),
        (SWEEP, {"size": (50, 600)}, "pixels must .* 100 to 6,000, not 50"),
        (SWEEP, {"size": "A4"}, "'phone', not 'A4'"),
        (SWEEP.assign(probability=57), {}, "from 0 to 1"),
        (SWEEP, {"title": "x" * 121}, "at most 120 characters"),
    ],
)
def test_bad_input_is_named(data, options, words):
    with pytest.raises((ValueError, TypeError), match=words):
        Chart(plots.split_curves, data, **options)


def test_rescaling_a_ranking_keeps_every_bar_in_view():
    table = pd.DataFrame({"player": ["exact", "sampled"], "probability": [0.4, 0.1]})
    ax = axes(Chart(plots.ranking, table.assign(low=[0.4, 0.09], high=[0.4, 0.11])))
    ax.autoscale()
    assert ax.get_xlim()[0] <= 0 < 0.4 <= ax.get_xlim()[1]


WITH_OWN_HELPERS = "position_map", "handicap", "duel", "play_map", "pairings", "decision_tree"
WITH_OWN_HELPERS += "lines", "grid"


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
def test_a_plot_can_be_pasted_under_the_imports_in_the_docs(name, request):
    chart, cell = specimens()[name], {}
    page = (request.config.rootpath / "docs/charts.md").read_text(encoding="utf-8")
    imports = page.split("## Changing one of ours")[1].split("```pycon")[1].split("```")[0]
    imports = imports.replace(">>> ", "")
    if chart.plot.__name__ in WITH_OWN_HELPERS:
        imports += f"from {inspect.unwrap(chart.plot).__module__} import *\n"
    exec(imports + inspect.getsource(chart.plot), cell)
    pasted = Chart(cell[chart.plot.__name__], chart.data, **chart.options)
    assert pasted.plot is not chart.plot
    assert (pasted.image(), pasted.alt_text) == (chart.image(), chart.alt_text)


@pytest.mark.parametrize("name", ["value", "handicap", "duel"])
def test_a_map_of_a_winning_chance_turns_colour_at_one_half(name):
    ax = axes(specimens()[name])
    shading = (ax.images or ax.collections)[0]
    (red, _, blue, _), (other_red, _, other_blue, _) = shading.to_rgba(np.array([0.47, 0.53]))
    assert red > blue
    assert other_red < other_blue


def test_a_finished_game_shows_the_secret_faces_and_a_lot():
    match = gw.Match(gw.classic_board(), gw.most_even, seed=1)
    assert "secret" not in match.faces()
    while match.won is None:
        match.move(match.hint()[0])
    secrets = match.faces().query("secret")
    assert secrets["standing"].tolist() == [True, True]
    assert all(
        f"it was {name}" in Chart(plots.name_tiles, match.faces()).alt_text
        for name in secrets["name"]
    )
    level = mg.simulate_game(dict.fromkeys("abc", mg.edges), 1, mg.Rules(1, ties="lots"))
    assert f"The winner is {level.winner}, by lot" in Chart(plots.game_rounds, level).alt_text


def test_a_fine_is_not_stated_where_no_game_is_drawn():
    result = mg.evaluate({"a": mg.centre, **RANDOM_PAIR}, mg.Rules(ties="lots", draw=-0.5))
    assert "draw" not in Chart(plots.winners, result).alt_text


def test_the_equilibriums_bars_share_one_axis():
    chart = specimens()["self play"]
    (ax,) = chart.figure().axes
    heights = [bar.get_height() for bar in ax.patches]
    assert heights == [*chart.data["probability"], chart.data["no_winner"][0]]


def test_a_users_plot_states_a_finding_and_the_tables_conditions():
    def mine(data, ax):
        ax.plot(data["fraction"], data["probability"])
        plots.describe(ax, "Mine", finding="It rises", data=data)

    chart = Chart(mine, gw.sweep([9], [0.2, 0.3], rules="lenient"))
    assert chart.alt_text.startswith("Mine. It rises. Conditions: lenient rules")


def test_size_curves_say_whom_each_strategy_plays():
    for opponent, words in (None, "against itself"), (gw.optimal, "against optimal play"):
        chart = Chart(plots.size_curves, gw.compare([4, 9], {"a": gw.most_even}, opponent))
        assert words in chart.alt_text
        assert words in " ".join(text.get_text() for text in chart.figure().texts).lower()


@pytest.mark.parametrize("size", ["blog", "phone"])
def test_long_questions_that_start_alike_stay_apart_among_the_openings(size):
    hobbies = {"what they like to do on Sundays": ["swim", "read", "cook"] * 2}
    board = gw.Board(pd.DataFrame({"name": list("ABCDEF"), **hobbies, "hat": list("ynnnyy")}))
    ax = axes(Chart(plots.openings, gw.solve(board).openings(), size=size))
    labels = " ".join(label.get_text() for label in ax.get_yticklabels())
    assert all(f"{hobby} (2)" in labels for hobby in ("swim", "read", "cook"))
