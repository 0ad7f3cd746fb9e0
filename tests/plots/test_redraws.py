"""Quick redraws give the picture of a fresh drawing, whatever a knob changes."""

import pandas as pd
import pytest
import seaborn as sns
from matplotlib.axis import Axis
from matplotlib.colors import PowerNorm
from matplotlib.text import Text

from gamelib import plots
from gamelib.plots import Chart
from gamelib.plots._drawing.page import Page
from gamelib.plots._drawing.redraws import Canvas
from tests.pictures import is_exact, redrawn
from tests.specimens import specimens

TABLE = pd.DataFrame({"x": [1, 2, 3], "y": [1, 4, 9]})


def own(data, ax, change=None):
    ax.plot(data["x"], data["y"], label="mine")
    ax.set(xlim=(1, 3), ylim=(1, 10), xlabel="x")
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1))
    if change:
        change(ax)


@pytest.mark.parametrize(
    "charts",
    [
        lambda: [specimens()["overlay"].replace(n=n) for n in (23, 30)],
        lambda: [Chart(own, TABLE.assign(y=y)) for y in (2, 7)],
    ],
    ids=["ours", "a user's"],
)
def test_a_move_lays_nothing_out_and_draws_no_axis(charts, monkeypatch):
    (first, second), canvas, drawn = charts(), Canvas(), []
    redrawn(canvas, first)
    with monkeypatch.context() as patch:
        patch.delattr(Page, "lay_out")
        patch.setattr(Axis, "draw", lambda axis, _: drawn.append(axis.get_visible()))
        redrawn(canvas, second)
    assert set(drawn) == {False}
    assert is_exact(canvas, second)


CHANGES = {
    "log": lambda ax: ax.set_yscale("log"),
    "limits": lambda ax: ax.set_xlim(1, 3.01),
    "grid": lambda ax: ax.grid(False),
    "grid colour": lambda ax: ax.grid(color="red"),
    "grid on top": lambda ax: (ax.set_axisbelow(False), ax.axhspan(2, 8)),
    "background": lambda ax: ax.set_facecolor("pink"),
    "paper": lambda ax: ax.figure.set_facecolor("pink"),
    "label": lambda ax: ax.set_xlabel("y"),
    "label colour": lambda ax: ax.xaxis.label.set_color("red"),
    "tilt": lambda ax: ax.tick_params(labelrotation=40),
    "one tick": lambda ax: ax.get_xticklabels()[2].set_color("red"),
    "one grid line": lambda ax: ax.get_xgridlines()[2].set_linewidth(6),
    "format": lambda ax: ax.yaxis.set_major_formatter("{x:.1f}"),
    "off": lambda ax: ax.axis("off"),
    "spines": lambda ax: ax.spines[:].set_visible(True),
    "title": lambda ax: ax.set_title("Mine"),
    "ticks on top": lambda ax: (ax.xaxis.tick_top(), ax.set_title("Mine")),
    "legend colour": lambda ax: ax.get_legend().legend_handles[0].set_color("red"),
    "legend inside": lambda ax: (ax.axhspan(1, 10, color="pink"), ax.legend()),
    "twin": lambda ax: ax.twinx().plot([1, 3], [5, 0]),
    "inset": lambda ax: ax.figure.add_axes((0.3, 0.2, 0.3, 0.3)).plot([1, 0]),
    "inset outside": lambda ax: ax.inset_axes((1.1, 0, 0.2, 0.5)),
    "heat map": lambda ax: sns.heatmap(TABLE, ax=ax, annot=True),
}


@pytest.mark.parametrize("change", CHANGES)
def test_whatever_a_knob_changes_is_drawn(change):
    canvas, plain, changed = Canvas(), Chart(own, TABLE), Chart(own, TABLE, change=CHANGES[change])
    assert all(is_exact(canvas, chart) for chart in (plain, changed, plain, changed))


def beside(ax, **options):
    ax.legend(**{"loc": "upper left", "bbox_to_anchor": (1, 0.7)} | options)


def cleared(ax):
    figure = ax.figure
    ax.remove()
    return figure


def with_subfigures(ax, height):
    for part in cleared(ax).subfigures(1, 2):
        part.subplots().plot([1, height, 3])


def with_second_axis(ax, times):
    ax.secondary_yaxis("right", functions=(lambda y: y * times, lambda y: y / times))


def with_colour_bar(ax, power):
    ax.figure.colorbar(ax.scatter([1, 2], [2, 3], c=[1, 10], norm=PowerNorm(power)))


def with_key(draw):
    return lambda ax, value: (draw(ax, value), beside(ax))


SETTINGS = {
    "legend's place": (lambda ax, v: beside(ax, loc=v), "upper left", "lower left"),
    "legend's frame": (lambda ax, v: beside(ax, frameon=v, edgecolor="red"), False, True),
    "legend's type": (lambda ax, v: beside(ax, fontsize=v), 9, 16),
    "legend's handles": (lambda ax, v: beside(ax, handlelength=v), 1, 4),
    "dashes": (with_key(lambda ax, v: ax.lines[0].set_dashes(v)), (1, 1), (6, 2)),
    "marker": (with_key(lambda ax, v: ax.scatter(2, 3, 90, marker=v, label="s")), "o", "s"),
    "caps": (with_key(lambda ax, v: ax.errorbar(2, 3, 1, capsize=v, label="s")), 0, 6),
    "figure's legend": (
        lambda ax, v: ax.figure.legend(loc=f"outside right {v}"),
        "upper",
        "lower",
    ),
    "shared title": (lambda ax, v: ax.figure.suptitle(f"N = {v}"), 1, 2),
    "title's size": (lambda ax, v: ax.set_title("Mine", size=v), 10, 30),
    "label's side": (lambda ax, v: ax.set_xlabel("x", loc=v), "left", "right"),
    "label's gap": (lambda ax, v: ax.set_xlabel("x", labelpad=v), 4, 30),
    "ticks' side": (lambda ax, v: ax.set_xticks([1, 2], ["one", "two"], ha=v), "left", "right"),
    "one grid line": (lambda ax, v: ax.get_xgridlines()[2].set_linewidth(v), 1, 12),
    "axis's place": (lambda ax, v: ax.spines["bottom"].set_position(("data", v)), 1, 5),
    "hatching": (lambda ax, v: ax.patch.set(hatch=v, edgecolor="black"), "", "//"),
    "frame": (lambda ax, v: ax.set(facecolor="grey", frame_on=v), True, False),
    "shape": (lambda ax, v: ax.set_box_aspect(v), 0.5, 1),
    "note past the edge": (lambda ax, v: ax.text(v, 9, "a long remark"), 2, 2.95),
    "colour scale": (with_colour_bar, 0.4, 2),
    "second axis": (with_second_axis, 1, 10_000),
    "inset outside": (lambda ax, v: ax.inset_axes((v, 0, 0.2, 0.5)), 1.1, 1.4),
    "subfigures": (with_subfigures, 1, 2),
    "3D": (lambda ax, v: cleared(ax).add_subplot(projection="3d", azim=v), 20, 70),
}


@pytest.mark.parametrize("setting", SETTINGS)
def test_each_value_of_a_setting_is_drawn(setting):
    change, *values = SETTINGS[setting]
    first, second = (Chart(own, TABLE, change=lambda ax, v=v: change(ax, v)) for v in values)
    canvas = Canvas()
    assert all(is_exact(canvas, chart) for chart in (first, first, second, second))


def test_a_label_that_moves_inside_the_axes_needs_no_new_layout(monkeypatch):
    first, second = (
        Chart(own, TABLE, change=lambda ax, x=x: ax.annotate(f"at {x}", (x, 5))) for x in (1.5, 2)
    )
    canvas = Canvas()
    redrawn(canvas, first)
    with monkeypatch.context() as patch:
        patch.delattr(Page, "lay_out")
        redrawn(canvas, second)
    assert is_exact(canvas, second)


def test_a_heading_a_legends_digits_and_a_theme_are_followed():
    def chart(name, **look):
        return Chart(
            plots.levels, TABLE.assign(level=TABLE["x"], probability=0.2, player=name), **look
        )

    canvas = Canvas()
    for moved in chart("n3"), chart("n8"), chart("n8", title="Other"), chart("n8", theme="dark"):
        assert is_exact(canvas, moved)


def test_words_that_stay_are_not_drawn_again(monkeypatch):
    canvas, drawn, draw = Canvas(), [], Text.draw

    def noting(text, renderer):
        drawn.append(text.get_visible() and text.get_text())
        draw(text, renderer)

    *before, last = (Chart(own, TABLE, title="Stays", subtitle=f"n = {n}") for n in range(3))
    for chart in before:
        redrawn(canvas, chart)
    with monkeypatch.context() as patch:
        patch.setattr(Text, "draw", noting)
        redrawn(canvas, last)
    assert set(filter(None, drawn)) == {"n = 2"}
    assert is_exact(canvas, last)


def test_a_legend_is_not_taken_for_its_twin_on_another_panel():
    def two(data, ax, names):
        figure = ax.figure
        ax.remove()
        for panel, name in zip(figure.subplots(1, 2), names, strict=True):
            panel.plot(data["x"], data["y"], label=name)
            panel.legend(loc="lower left", bbox_to_anchor=(0, 1))

    canvas = Canvas()
    for names in "12", "13", "41", "51":
        assert is_exact(canvas, Chart(two, TABLE, names=names))


def test_a_change_of_resolution_reaches_every_transform():
    """matplotlib lists them by id. On an unpickled page, a new one can take an old one's place."""
    page = Chart(own, TABLE).figure()
    followers = {key: follower() for key, follower in page.dpi_scale_trans._parents.copy().items()}
    assert followers
    assert all(key == id(follower) for key, follower in followers.items() if follower is not None)
