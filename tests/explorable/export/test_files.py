"""Names, scripts and CSVs, as they are used after they are saved."""

import datetime
import io
import re
import shutil
import signal
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from PIL import Image

from gamelib import export, plots
from gamelib import guess_who as gw
from gamelib import median_game as mg
from gamelib.plots import Chart, Theme
from tests.specimens import RANDOM_PAIR, specimens

FORMAT_1 = Path(__file__).parents[2] / "data" / "format-1"


def python(script):
    subprocess.run([sys.executable, str(script)], check=True, capture_output=True)


def bars(*chances):
    names = list("abc")[: len(chances)]
    return Chart(plots.ladder, pd.DataFrame({"player": names, "probability": chances}))


@pytest.mark.slow
@pytest.mark.parametrize("script", sorted(FORMAT_1.glob("*.py")), ids=lambda path: path.stem)
def test_a_format_1_script_draws_its_whole_table(script, figures):
    shutil.copy(script.with_suffix(".csv"), figures / "who wins?.csv")
    names = {}
    code = script.read_text(encoding="utf-8")
    exec(re.sub(rf"'{script.stem}(?=\.csv| redrawn)", "'who wins?", code), names)
    saved = pd.read_csv(script.with_suffix(".csv"), converters={"probability": float})
    assert names["chart"].data["probability"].tolist() == saved["probability"].tolist()
    assert names["chart"].data[list(saved)].shape == saved.shape
    with Image.open(figures / "who wins? redrawn.png") as image:
        assert image.size == (1400, 920)


@pytest.mark.slow
def test_old_and_new_scripts_read_the_csv_beside_them_and_overwrite_no_other_chart(figures):
    post, chart = (
        figures.parent / "post 2",
        bars(0.4, 0.1).replace(theme=Theme("ivory"), alt="Mine"),
    )
    for name in "ladder", "random":
        export.save(bars(0.2), name, ["csv"])
        export.save(bars(0.2), f"{name} redrawn")
    before = {path: path.read_bytes() for path in figures.iterdir()}
    *_, script = export.save(chart, "random", ["csv", "py"], post)
    for path in FORMAT_1.glob("ladder.*"):
        shutil.copy(path, post)
    assert script.name == "random.redraw.py"
    assert sys.prefix not in script.read_text()
    python(script)
    python(post / "ladder.py")
    assert (post / "random redrawn.png").read_bytes() == chart.image()
    assert b"chase the middle" in (post / "ladder redrawn.svg").read_bytes()
    assert {path: path.read_bytes() for path in figures.iterdir()} == before


@pytest.mark.parametrize(
    "data",
    [
        pd.DataFrame({"wins": [0.3, 0.2]}, index=["me", "007"]),
        pd.Series({4: 0.56, 14: 0.56, 24: 0.55}),
        pd.DataFrame(
            {"p": [Fraction(9, 16), Fraction(-1)], "day": [datetime.date(2020, 3, 6)] * 2}
        ),
        pd.DataFrame({"n": [1, 2]}, pd.date_range("2020-03-28", periods=2, tz="Europe/London")),
        pd.DataFrame(
            {"size": pd.Categorical(["small", "big"], ["small", "big"]), "ok": [True, False]}
        ),
        specimens()["post"].data.pivot(index="n", columns="fraction", values="probability"),
        specimens()["sizes"].data.groupby(["strategy", "n"]).agg(["min", "max"]),
    ],
)
def test_a_users_plot_is_redrawn_from_the_same_data(data, figures):
    def own(data, ax):
        ax.plot([0, 1])

    names = {"own": own}
    *_, script = export.save(Chart(own, data), "own", ["csv", "py"])
    exec(script.read_text(encoding="utf-8").split("name = export.free_name")[0], names)
    same = pd.testing.assert_series_equal if data.ndim == 1 else pd.testing.assert_frame_equal
    same(names["data"], data, check_freq=False, check_exact=True)


def test_a_table_keeps_an_index_that_means_something():
    assert export.files(pd.Series({4: 0.56, 14: 0.5}, name="p"), "t", "csv") == {
        "t.csv": b",p\r\n4,0.56\r\n14,0.5\r\n"
    }
    sizes = pd.DataFrame({"wins": [10, 20], "losses": [1, 2]}, index=[12, 24])
    assert export.files(sizes, "t", "csv") == {"t.csv": b",wins,losses\r\n12,10,1\r\n24,20,2\r\n"}
    assert "| 24 | 20 | 2 |" in export.markdown_table(sizes)
    assert "| 2 | 1 |" in export.markdown_table(pd.Series([0, 0, 0, 1, 1, 2]).value_counts())
    assert export.files(sizes.reset_index(drop=True), "t", "csv")["t.csv"].startswith(b"wins,")


@pytest.mark.filterwarnings("ignore:.*how its letters are encoded")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    ("separator", "decimal"), [(",", "."), (";", ","), ("\t", "."), (",", ",")]
)
def test_a_csv_that_a_spreadsheet_saved_again_reads_the_same(
    tmp_path, encoding, separator, decimal
):
    table = pd.DataFrame({"who": ["Zoë", "a;b,c"], "p": [0.125, 1e-9], "best": [True, False]})
    text = table.assign(best=["TRUE", "FALSE"]).to_csv(index=False, sep=separator, decimal=decimal)
    (tmp_path / "t.csv").write_bytes(f"{text}{separator * 2}\r\n".encode(encoding))
    assert export.read_csv(tmp_path / "t.csv", text=["who"]).equals(table)


@pytest.mark.parametrize("row", ["1.200;0,125", "1 200;0,125", '"1,200";0.125'])
def test_thousands_are_not_taken_for_decimals(tmp_path, row):
    (tmp_path / "t.csv").write_text(f"n; p\n{row}\n")
    assert export.read_csv(tmp_path / "t.csv").to_dict("list") == {"n": [1200], "p": [0.125]}


def test_a_space_after_every_separator_is_not_text(tmp_path):
    for header, expected in ("n, who", "half"), ("n,who", " half"):
        (tmp_path / "t.csv").write_text(f"{header}\n4, half\n")
        assert export.read_csv(tmp_path / "t.csv", "who")["who"].tolist() == [expected]


@pytest.mark.parametrize("name", ["CON", "nul.v2", "Com1", "who wins?", "a:b"])
def test_names_that_windows_refuses_are_refused(name, figures):
    with pytest.raises(ValueError, match="name must"):
        export.save(bars(0.1), name)


def test_a_typed_suffix_is_not_doubled(figures):
    assert list(export.files(bars(0.1), "chart.png")) == ["chart.png", "chart.svg"]
    assert list(export.files(bars(0.1), "chart.PDF", "png")) == ["chart.png", "chart.pdf"]


def test_a_names_files_all_show_one_chart(figures):
    export.save(bars(0.1), "mix", "png")
    with pytest.raises(FileExistsError, match=r"mix\.png"):
        export.save(bars(0.2), "mix", export.COMPANIONS)
    assert len(export.save(bars(0.1), "mix", export.COMPANIONS)) == 3


def test_a_users_figure_is_saved_uncropped():
    ax = Figure(figsize=(3, 2)).add_subplot()
    ax.plot([1, 2], label="a long label, far outside")
    legend = ax.legend(loc="upper left", bbox_to_anchor=(1.2, 1), edgecolor="red", framealpha=1)
    image = np.asarray(Image.open(io.BytesIO(export.files(ax, "a", "png")["a.png"])))
    red = np.flatnonzero((image[..., :3] == (255, 0, 0)).all(axis=2).any(axis=0))
    assert np.ptp(red) > 1.9 * legend.get_window_extent().width


def test_snippets():
    chart = bars(0.1).replace(alt='Say "hi" {{< x >}}')
    assert export.files(chart, "a", ["pdf", "md"])["a.md"].startswith(b"[Say")
    assert export.markdown(chart, "a", quarto=True) == (
        '![](a.png){fig-alt="Say &#34;hi&#34; &#123;&#123;&#60; x &#62;&#125;&#125;"}\n'
    )


def test_a_markdown_column_has_one_number_of_digits():
    table = pd.DataFrame({"n": [4, 14], "p": [0.5, 0.561224], "q": [0.25, 0.5]})

    def rows(**options):
        return export.markdown_table(table, **options).splitlines()[2:]

    assert rows() == ["| 4 | 0.5000 | 0.25 |", "| 14 | 0.5612 | 0.50 |"]
    assert rows(digits=1)[1] == "| 14 | 0.6 | 0.5 |"
    assert rows(percent="p", digits={"p": 0, "q": 3})[1] == "| 14 | 56% | 0.500 |"


@pytest.mark.slow
def test_a_gif_names_what_it_sweeps_has_alt_text_and_can_be_transparent(figures):
    chart = specimens()["post"].replace(theme=Theme("none"))
    path = export.gif([chart.replace(fraction=f) for f in (0.2, 0.4)], "sweep.gif")
    snippet = (figures / "sweep.gif.md").read_text()
    assert all(part in snippet for part in ("fraction = 0.2", "fraction = 0.4", "](sweep.gif)"))
    with Image.open(path) as gif:
        first, second = (gif.seek(i) or np.asarray(gif.convert("RGBA"))[..., 3] for i in (0, 1))
    assert first[0, 0] == second[0, 0] == 0
    with Image.open(export.gif([chart.replace(fraction=f) for f in (0.4, 0.2)], "back")) as gif:
        alone = np.asarray(gif.convert("RGBA"))[..., 3]
    assert np.array_equal(second, alone), "the first frame's line was not wiped"


TEXT = st.sampled_from(["4,10", "4_4", "007", "1e3", "nan", "NA", "#N/A", "TRUE", "", " ", "a|b|c"])
TEXT |= st.text("ab1,.;|\t\n '\"=-é", max_size=5)
NUMBERS = st.floats(allow_nan=False, width=64)
CELLS = [TEXT | st.none(), NUMBERS | st.none(), st.booleans()]
CELLS += [st.integers(-(10**12), 10**12)]


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.data(),
    st.integers(1, 4),
    st.lists(TEXT.filter(str.strip), min_size=1, max_size=3, unique=True),
)
def test_any_saved_table_reads_back_the_same(tmp_path_factory, data, rows, names):
    kinds = [data.draw(st.sampled_from(CELLS)) for _ in names]
    cells = [data.draw(st.lists(kind, min_size=rows, max_size=rows)) for kind in kinds]
    table = pd.DataFrame(dict(zip(names, cells, strict=True)))
    (path,) = export.save(table, "t", "csv", tmp_path_factory.getbasetemp(), overwrite=True)
    back = export.read_csv(path)
    assert list(back) == names
    for name, column in zip(names, cells, strict=True):
        assert [None if pd.isna(cell) else cell for cell in back[name]] == column


@pytest.mark.parametrize("part", ["score_distribution", "win_probabilities"])
def test_a_saved_result_keeps_its_rules(part, figures):
    result = mg.evaluate({"me": mg.centre, **RANDOM_PAIR}, mg.Rules(5, draw=-0.5))
    back = export.read_csv(export.save(getattr(result, part), "t", "csv")[0])
    assert (set(back["rounds"]), set(back["draw"])) == ({5}, {-0.5})


def test_a_pair_of_themes_and_a_note_are_redrawn(figures):
    chart = bars(0.1).replace(theme=(Theme("ivory"), "dark"), note="Source: me")
    svg, _, script = export.save(chart, "a", ["svg", "csv", "py"])
    exec(script.read_text(), {})
    assert (figures / "a redrawn.svg").read_bytes() == svg.read_bytes()


def test_a_saved_training_table_and_a_saved_sweep_keep_their_conditions(figures):
    rules = mg.Rules(rounds=5, draw=-0.5)
    table = mg.analyze_game(mg.simulate({"me": mg.centre, **RANDOM_PAIR}, 5, 1, rules))
    back = export.read_csv(export.save(table, "t", "csv")[0])
    assert mg.train_tree_player(back, 1, trees=1).rules == rules
    sweep = export.read_csv(export.save(gw.sweep([9], [0.2, 0.3], 50, 1), "s", "csv")[0])
    assert "50 simulated games" in Chart(plots.split_curves, sweep).alt_text


def test_markdown_keeps_tiny_numbers_and_joins_two_levels_of_header():
    table = pd.DataFrame({"n": [1, 1], "p": [9e-13, 0.5]}).groupby("n").agg(["min", "max"])
    assert export.markdown_table(table).splitlines()[::2] == [
        "| n | p min | p max |",
        "| 1 | 9e-13 | 0.5 |",
    ]


@pytest.mark.parametrize("call", [export.save, export.html])
def test_a_wrong_name_for_the_folder_is_told_the_right_one(call, figures):
    with pytest.raises(ValueError, match=r"'directory'.* not 'folder'"):
        call(bars(0.1), "a", folder="x")


def test_a_ctrl_c_that_lands_in_a_finaliser_still_stops_a_gif(figures, monkeypatch):
    class Finalised:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(sys, "unraisablehook", lambda dropped: None)
    charts = [Chart(lambda data, ax: Finalised() and ax.plot([0, 1]), k) for k in (1, 2)]
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        export.gif(charts, "a")
    assert signal.signal(signal.SIGINT, usual) is signal.default_int_handler
    assert not list(figures.iterdir())


@pytest.mark.parametrize(
    "numbers", [[2**53 + 1, 1], [10**30 + 1, -1], [2**53 + 1, None], [3, None], [10**30 + 1, None]]
)
def test_whole_numbers_come_back_whole_however_large_and_with_gaps(numbers, figures):
    table = pd.DataFrame({"name": ["a", "b"], "count": pd.Series(numbers, dtype=object)})
    back = export.read_csv(export.save(table, "t", "csv")[0])["count"]
    assert [None if pd.isna(n) else (int(n), isinstance(n, float)) for n in back] == [
        None if n is None else (n, False) for n in numbers
    ]


@pytest.mark.parametrize("groups", [["a", "a", None, None], [1, 1, np.nan, np.nan]])
def test_lines_by_a_column_with_gaps_are_redrawn_alike(groups, figures):
    table = pd.DataFrame({"x": [1, 2, 1, 2], "y": [1, 2, 4, 3], "group": groups})
    chart = Chart(plots.lines, table, x="x", y="y", by="group")
    png, _, script = export.save(chart, "a", ["png", "csv", "py"])
    exec(script.read_text(), {})
    assert (figures / "a redrawn.png").read_bytes() == png.read_bytes()
