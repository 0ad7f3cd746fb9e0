"""gamelib post."""

import re
import signal
import subprocess
import sys
import xml.etree.ElementTree as ET
from base64 import b64decode, b64encode
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose
from PIL import Image

from gamelib import cli
from tests.explorable.widgets.test_explore import until

DOT = b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"
SET_UP = """import sys, warnings
import pandas as pd
from gamelib import explorers, export, plots
table = pd.read_csv("mine.csv")
def chart(top=2):
    return plots.Chart(plots.lines, table * top, x="x", y="y", alt=f"Up to {top}"), f"Top: {top}"
"""
CELLS = [
    prose("# My *post*\n\nSo $a^2$, as [before](01.ipynb). ![dot](dot.gif) ![b](attachment:b.gif)"),
    code(SET_UP),
    prose("A note to self", metadata={"tags": ["remove-cell"]}),
    code("explorers.explore(chart, top=(1, 9)).for_readers({'top': [2, 3]})"),
    code("chart(5)[0].replace(theme='dark')  # secret", metadata={"tags": ["remove_input"]}),
    code("pd.DataFrame({'who': ['<b>', 'me'], 'mean': [454.0, 1.125]})"),
    code("warnings.warn('careful'); print('<shown>'); export.save(chart()[0], 'a', 'png');"),
    code("explorers.play_median_game(seed=1)"),
]
CELLS[0].attachments = {"b.gif": {"image/gif": b64encode(DOT).decode()}}


def write(cells, name="mine"):
    Path("mine.csv").write_text("x,y\n0,0\n1,1\n")
    Path("dot.gif").write_bytes(DOT)
    nbformat.write(nbformat.v4.new_notebook(cells=cells), f"{name}.ipynb")
    return f"{name}.ipynb"


@pytest.mark.slow
def test_an_explorer_that_the_post_leaves_out_is_drawn_only_as_it_opens(figures):
    fragile = "explorers.explore(lambda top=1: chart(1 / (2 - top)), top=[1, 2])"
    cells = [
        code(SET_UP),
        code(fragile, metadata={"tags": ["remove-cell"]}),
        code(f"#| output: false\n{fragile}"),
        code("explorers.explore(chart, top=[2, 3])"),
    ]
    cli.main(["post", write(cells)])
    page = BeautifulSoup((figures / "mine" / "index.html").read_text(), "html.parser")
    (shown,) = page.select(".gld")
    assert shown.select_one("input, select")


def test_a_notebook_becomes_one_page(figures):
    before = Path(write(CELLS)).read_bytes()
    cli.main(["post", "mine.ipynb", "--code"])
    page = BeautifulSoup((figures / "mine" / "index.html").read_text(), "html.parser")
    assert (page.title.text, [h1.text for h1 in page("h1")]) == ("My post", ["My post"])
    sliders, still, game = page.select(".gld")
    assert (sliders.input["max"], sliders.select_one(".gld-readout").text) == ("1", "Top: 2")
    assert (still.img["alt"], still.input, game.input) == ("Up to 5", None, None)
    assert "Round 1 of 8" in game.text
    assert ["light-dark" in chart["style"] for chart in (sliders, still)] == [True, False]
    assert [cell.text for cell in page("td")] == ["<b>", "454.000", "me", "1.125"]
    assert page.math.msup
    assert len(page("details")) == 5
    text = " ".join(part.text for part in page.main(recursive=False) if part.name != "details")
    assert "<shown>" in text
    assert not re.search("careful|note to self|Run the cells|ipynb", text)
    assert "secret" not in page.text
    assert [tag["src"][:5] for tag in page.select("[src]")] == ["data:"] * 5
    assert Path("mine.ipynb").read_bytes() == before
    assert sorted(path.name for path in figures.iterdir()) == ["a.png", "mine"]


@pytest.mark.slow
def test_an_explorer_in_a_box_is_kept_and_what_matplotlib_returns_is_not(figures):
    boxed = "import ipywidgets as w; w.VBox([w.Label('hi'), explorers.explore(chart, top=(1, 3))])"
    cells = [SET_UP, boxed, "import matplotlib.pyplot as plt; plt.plot([1, 2])", "plt.title('a')"]
    cli.main(["post", write(list(map(code, cells)))])
    page = BeautifulSoup((figures / "mine" / "index.html").read_text(), "html.parser")
    assert [chart.input["max"] for chart in page.select(".gld")] == ["2"]
    assert (len(page("img", alt="A figure")), page("pre")) == (2, [])


def test_or_markdown_with_its_files(figures):
    cli.main(["post", write(CELLS), "post", "--to", "md"])
    text = Path("post/index.md").read_text()
    assert "\ntitle: My post\n" in text
    linked = set(re.findall(r"(\w+-[0-9a-f]{8}\.\w+)", text))
    assert linked | {"index.md"} == {path.name for path in Path("post").iterdir()}
    assert "![Up to 5](chart-" in text
    assert "| me | 1.125 |" in text
    assert "import" not in text
    page, game = sorted(Path("post").glob("*html"), key=lambda path: "Round 1" in path.read_text())
    assert page.suffix == ".xhtml", "Hugo refuses a bundle that holds an .html file"
    assert ET.parse(game).find(".//{*}script") is not None
    assert ET.parse(page).find(".//{*}input").get("type") == "range"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cell", "words"),
    [
        (code("1 / 0"), "in mine.ipynb, cell 2, '1 / 0', raised ZeroDivisionError"),
        (code("explorers.explore(lambda n=1: chart(1 / n), n=(0, 1))"), "cell 2.*Zero.*at n=0"),
        (prose("`{python} nosuch`"), "cell 2, 'nosuch', raised NameError"),
        (code("import os; os._exit(1)"), "cell 2, .* ended Python"),
        (prose("![a](missing.png)"), "cell 2: there is no file missing.png"),
    ],
)
def test_a_failure_is_named_and_nothing_is_written(cell, words, figures):
    with pytest.raises(SystemExit, match=words):
        cli.main(["post", write([code(SET_UP), cell])])
    assert not list(figures.iterdir())


@pytest.mark.slow
def test_a_post_is_never_replaced_unasked(figures):
    (figures / "mine").mkdir()
    (index := figures / "mine" / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match=r"index\.html exists.*--overwrite"):
        cli.main(["post", write([prose("Words")])])
    assert index.read_text() == "mine"
    cli.main(["post", "mine.ipynb", "--overwrite"])
    assert "<title>mine</title>" in index.read_text()


@pytest.mark.parametrize(
    ("name", "words"), [("no.ipynb", "No such file"), ("mine.csv", "not a note")]
)
def test_what_is_no_notebook_is_named(name, words, figures):
    write([])
    with pytest.raises(SystemExit, match=words):
        cli.main(["post", name])


@pytest.mark.slow
def test_a_posts_files_are_replaced_as_a_set_and_no_other_is_touched(figures):
    place = figures / "mine"
    cli.main(["post", write([prose("![](dot.gif) [data](mine.csv)")]), "--to", "md"])
    (old,) = place.glob("dot-*.gif")
    for name in "figure-1.png", "dot-12345678.gif":
        (place / name).write_text("the author's")
    before = {path.name for path in place.iterdir()}
    cli.main(["post", write([prose("[data](mine.csv)")]), "--to", "md", "--overwrite"])
    assert {path.name for path in place.iterdir()} == before - {old.name}


@pytest.mark.slow
def test_a_cell_saves_and_reads_files_as_it_does_in_jupyterlab(figures):
    (figures / "mine.svg").write_text("<svg>last week</svg>")
    saving = "export.save(chart()[0], 'mine', 'svg', overwrite=True)\n"
    saving += "print('last week' in open('../figures/mine.svg').read())"
    cli.main(["post", write([code(SET_UP), code(saving), prose("![](../figures/mine.svg)")])])
    page = BeautifulSoup((figures / "mine" / "index.html").read_text(), "html.parser")
    assert b"figure_1" in b64decode(page.img["src"].split(",")[1])
    assert [pre.text for pre in page("pre")] == ["False"]


@pytest.mark.slow
def test_a_post_that_appears_during_the_run_is_not_lost(figures):
    (figures / "mine").mkdir()
    meanwhile = code("open('../figures/mine/index.html', 'w').write('mine');")
    with pytest.raises(SystemExit, match=r"index\.html exists"):
        cli.main(["post", write([meanwhile])])
    assert (figures / "mine" / "index.html").read_text() == "mine"


@pytest.mark.slow
def test_a_draft_draws_only_the_opening_and_leaves_the_post_alone(figures):
    (figures / "mine").mkdir()
    (figures / "mine" / "index.html").write_text("finished")
    opening_only = code("explorers.explore(lambda n=1: chart(1 / n), n=(0, 1))")
    for _ in range(2):
        cli.main(["post", write([code(SET_UP), opening_only]), "--draft"])
    page = BeautifulSoup((figures / "mine" / "draft.html").read_text(), "html.parser")
    assert ("This is a draft" in page.text, page.input) == (True, None)
    assert (figures / "mine" / "index.html").read_text() == "finished"


@pytest.mark.slow
def test_the_first_chart_is_the_card_and_an_explorer_prints_once(figures, capsys):
    front = nbformat.v4.new_raw_cell("---\nurl: https://example.org/blog/mine\n---")
    loud = code("explorers.explore(lambda n=1: print('called') or chart(n), n=(1, 3))")
    game = code("explorers.play_guess_who({'dice': lambda mine, theirs, rng: 1})")
    cli.main(["post", write([front, code(SET_UP), game, loud])])
    page = BeautifulSoup((figures / "mine" / "index.html").read_text(), "html.parser")
    (card,) = (figures / "mine").glob("cover-*.png")
    assert page.find(property="og:image")["content"] == f"https://example.org/blog/mine/{card.name}"
    with Image.open(card) as image:
        assert image.size == (1200, 630)
    assert [pre.text for pre in page("pre")] == ["called"]
    assert "cell 3: readers get only a picture of it" in capsys.readouterr().out


@pytest.mark.slow
def test_a_reply_that_arrives_while_an_output_widget_sends_is_not_missed(figures):
    write([code("import ipywidgets as w\nwith w.Output(): display(1)"), code("print('reached')")])
    slowly = """
import time
from nbclient.output_widget import OutputWidget
from gamelib import cli

sync = OutputWidget.sync_state
OutputWidget.sync_state = lambda self: time.sleep(1) or sync(self)
cli.main(["post", "mine.ipynb"])"""
    subprocess.run([sys.executable, "-c", slowly], check=True, timeout=120)
    assert "reached" in (figures / "mine/index.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_ctrl_c_ends_it_cleanly(figures):
    write([code("open('started', 'w'); import time; time.sleep(600)")])
    command = [sys.executable, "-m", "gamelib.cli", "post", "mine.ipynb"]
    # A shell's background job ignores Ctrl-C, and would pass that on.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    signal.signal(signal.SIGINT, usual)
    try:
        until(Path("started").exists)
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=120)[1]
    finally:
        process.kill()
    assert errors.endswith("gamelib: interrupted\n")
    assert "Traceback" not in errors
    assert not list(figures.iterdir())


@pytest.mark.slow
def test_a_kernel_that_is_slow_to_go_idle_reports_no_error(figures, capfd):
    dawdling = """import time
session = get_ipython().kernel.session
def send(stream, kind, *rest, usual=session.send, **options):
    message = usual(stream, kind, *rest, **options)
    time.sleep(0.5 * (kind == "execute_reply"))
    return message
session.send = send
"""
    cli.main(["post", write([code(dawdling)])])
    assert "ERROR" not in capfd.readouterr().err
