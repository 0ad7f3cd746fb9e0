"""`plots.lines` shows the data as given."""

import numpy as np
import pandas as pd
import pytest

from explorable.charts.chart import heading
from gamelib import guess_who as gw
from gamelib import median_game as mg
from gamelib import plots
from tests.gamelib.plots.test_layout import faults


def chart(x=(1, 2, 3), y=(3, 9, 4), options=None, **more):
    return plots.Chart(
        plots.lines, pd.DataFrame({"x": x, "y": y, **more}), x="x", y="y", **options or {}
    )


def axes(*arguments, **keywords):
    return chart(*arguments, **keywords).figure().axes[0]


def ticks(axis):
    low, high = axis.get_view_interval()
    pairs = zip(axis.get_majorticklocs(), axis.get_ticklabels(), strict=True)
    return {label.get_text(): at for at, label in pairs if low <= at <= high}


def test_times_keep_their_zone():
    ax = axes(pd.date_range("2020-03-06 09:00", periods=3, freq="h", tz="America/New_York"))
    assert ticks(ax.xaxis)["09:00"] == pytest.approx(ax.lines[0].get_xdata()[0], abs=1e-6)


def test_ordered_categories_keep_their_order():
    sizes = pd.Categorical(["big", "small", "medium"], ["small", "medium", "big"], ordered=True)
    ax = axes(sizes)
    assert list(ticks(ax.xaxis)) == ["small", "medium", "big"]
    assert ax.lines[0].get_ydata().tolist() == [9, 4, 3]


def test_durations_are_spaced_by_their_length():
    ax = axes(pd.to_timedelta([1, 2, 10], unit="s"))
    assert (ax.lines[0].get_xdata().tolist(), ax.get_xlabel()) == ([1, 2, 10], "X (seconds)")


def test_short_log_axes_large_percentages_and_years_have_their_ticks():
    assert len(ticks(axes((12, 24, 48), options={"log": True}).xaxis)) >= 3
    assert "200%" in ticks(axes(y=(0.5, 1, 2.2), options={"percent": True}).yaxis)
    assert "2016" in ticks(axes((2015, 2016, 2017)).xaxis)


def test_up_to_six_lines_are_named_at_their_ends(monkeypatch):
    def family(count):
        days = np.repeat(20240101 + np.arange(count), 2)
        return chart([1, 2] * count, [1, 5] * count, {"by": "day"}, day=days).figure()

    six = family(6)
    assert sorted(text.get_text() for text in six.axes[0].texts)[:2] == [
        "day = 20240101",
        "day = 20240102",
    ]
    assert faults(six, monkeypatch) == []
    assert (len(family(7).axes[0].texts), len(family(7).axes)) == (0, 2)


def test_a_highlight_leaves_the_other_lines_their_colours():
    def colours(highlight):
        ax = axes((1, 1, 1), options={"by": "who", "highlight": highlight}, who=list("abc"))
        return [line.get_color() for line in ax.lines]

    assert colours("a") == [plots.Theme().accent, *colours(None)[1:]]
    assert plots.Theme().accent not in colours(None)


@pytest.mark.parametrize(
    ("y", "percent", "low", "high"),
    [
        ((1e-5, 2e-4, 4e-4), True, "0.001%", "0.04%"),
        ((0.5, 0.6, 0.99998), True, "50%", "99.998%"),
        ((-1e-17, 0.2, 0.3), True, "0%", "30%"),
        ((0.25, 2, 12_340.0), False, "0.25", "12,340"),
        ((1000.01, 1000.015, 1000.02), False, "1,000.01", "1,000.02"),
    ],
)
def test_alt_text_gives_true_figures(y, percent, low, high):
    alt = chart(y=y, options={"percent": percent}).alt_text
    assert f"from {low} (at x = 1) up to {high} (at x = 3)" in alt


def test_alt_text_calls_the_x_axis_what_the_picture_calls_it():
    alt = plots.Chart(plots.lines, pd.Series([3, 9], [10, 20]), xlabel="Faces").alt_text
    assert "from 3 (at Faces = 10) up to 9 (at Faces = 20)" in alt


def test_a_users_own_column_named_draw_is_no_rule():
    assert "draw" not in chart(draw=0.5, rounds=3).alt_text
    ours = mg.evolve({"a": mg.centre}, 2, mg.Rules(draw=-0.5))
    assert "a draw costs 0.5" in plots.Chart(plots.lines, ours, x="generation", y="share").alt_text


@pytest.mark.parametrize("name", ["wind", "share", "probability", "chance"])
def test_a_name_does_not_make_percentages(name):
    for values in (0.1, 0.5, 0.3), (12, 44, 30):
        drawn = plots.Chart(
            plots.lines, pd.DataFrame({"x": [1, 2, 3], name: values}), x="x", y=name
        )
        assert "%" not in drawn.alt_text + "".join(ticks(drawn.figure().axes[0].yaxis))


def test_a_name_does_not_make_conditions():
    assert "Conditions" not in chart(opponent="Leeds", rules="race", games=38).alt_text


def test_our_own_tables_keep_their_percentages_and_conditions():
    table = gw.compare([8, 12], {"me": gw.most_even}, gw.optimal, "race")
    alt = plots.Chart(plots.lines, table[table["n"] > 1], x="n", y="probability").alt_text
    assert "% (at n = 8)" in alt
    assert "Conditions: against optimal play; race rules" in alt


def test_a_missing_value_is_a_gap():
    heights = axes((1, 2, 3, 4), (3, None, 4, 5)).lines[0].get_ydata()
    assert np.array_equal(heights, [3, np.nan, 4, 5], equal_nan=True)


def test_a_series_is_drawn_against_its_index():
    series = pd.Series([3, 9], pd.Index([1990, 2000], name="year"), name="goals")
    ax = plots.Chart(plots.lines, series).figure().axes[0]
    assert ax.lines[0].get_xydata().tolist() == [[1990, 3], [2000, 9]]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Year", "Goals")


def test_limits_are_kept():
    ax = axes(options={"xlim": (0, 10), "ylim": (-5, 50)})
    assert (ax.get_xlim(), ax.get_ylim()) == ((0, 10), (-5, 50))
    with pytest.raises(ValueError, match="xlim must be a pair"):
        chart(options={"xlim": ("a", "b")})


def test_a_subtitle_says_what_the_lines_are_only_if_the_table_does():
    table = pd.DataFrame({"a": [1, 2], "b": [2, 1]})
    tables = table, table.rename_axis(columns="rule")
    subtitles = [heading(plots.Chart(plots.lines, each)).subtitle for each in tables]
    assert subtitles == ["", "a line for each rule"]
