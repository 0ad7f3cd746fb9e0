"""Front matter as others write it, and as today's Hugo and Jekyll need it."""

import datetime
import time
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose
from PIL import Image

from explorable.post.writing import Post
from tests.explorable.post.test_contents import shown
from tests.sites import built, each_builder

pytestmark = pytest.mark.xdist_group("contents")
FRENCH = """---
title: Les $n^2$ dés à $5 ou $6
subtitle: Sept gagne
author: [{name: {given: Ann, family: Writer}, email: ann@example.org}]
date: March 6, 2020
lang: fr
image: {path: a.png, alt: Teal}
execute: {echo: true}
---
| a | b |
|:-:|--:|
| 1 | 2 |"""


def write(*cells):
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), "mine.ipynb")
    return Path("mine.ipynb")


def test_it_may_stand_in_markdown_and_what_is_left_out_is_listed():
    page, notes = shown(FRENCH.replace("image: {path: a.png, alt: Teal}", "abstract: Short"))
    assert page.title.text == page.find(property="og:title")["content"] == "Les n^2 dés à $5 ou $6"
    assert [tag.text for tag in page.select("h1 msup, .subtitle, .byline, h2, td")] == [
        *("n2", "Sept gagne", "Ann Writer · 2020-03-06", "1", "2")
    ]
    assert notes == ["cell 1: an HTML post leaves out this front matter: abstract"]


def test_maths_in_a_heading_is_readable_in_the_title():
    page, _ = shown(r"# Why $\frac{\pi^2}{6} < \sqrt{n+1}$ holds")
    assert (page.title.text, bool(page.h1.mfrac)) == ("Why (π^2)/6<√(n+1) holds", True)


@pytest.mark.parametrize("date", ["6 March 2026", "March 6, 2026", "2026/03/06", "'2026-03-06'"])
def test_a_date_in_words(date):
    assert shown(f"---\ndate: {date}\n---")[0].select_one(".byline").text == "6 March 2026"


def test_today():
    before = datetime.datetime.now(datetime.UTC).replace(microsecond=0)
    page, _ = shown("---\ndate: today\n---")
    day = page.find(property="article:published_time")["content"]
    assert before <= datetime.datetime.fromisoformat(day) <= datetime.datetime.now(datetime.UTC)


@pytest.mark.parametrize("date", ["03/06/2026", "March 2026", "6 March", "soon"])
def test_a_date_that_could_be_two_days_is_refused(date):
    with pytest.raises(ValueError, match="does not name one day"):
        shown(f"---\ndate: {date}\n---")


def test_a_video_from_the_web_stays_there_and_is_listed():
    page, notes = shown('<iframe src="https://example.org/embed/a"></iframe>')
    assert "frame-src data: blob: http: https:" in page.select_one("[http-equiv]")["content"]
    assert (page.iframe["src"] in notes[0], len(notes)) == (True, 1)


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    """A French post that was a draft first, and a draft by itself."""
    folder = tmp_path_factory.mktemp("front")
    Image.new("RGB", (2, 2)).save(folder / "a.png")
    cells = [prose(FRENCH), code("x = 7"), code("#| eval: false\nx = 12"), code("print('Is', x)")]
    cells.append(prose("""$P = `{python} f"{5 / 9:.0%}"` > y$"""))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), book := folder / "mine.ipynb")
    for name in "draft", "post":
        Post(book, folder / name, "md", draft=True).build()
    assert any("add url" in note for note in Post(book, folder / "post", "md").build())
    assert [page.name for page in (folder / "post").glob("*.md")] == ["index.md"]
    Post(book, folder / "html").build()
    return folder


@pytest.mark.slow
def test_a_computed_percentage_stays_whole_and_a_cell_that_must_not_run_does_not(folders):
    page = BeautifulSoup((folders / "html/index.html").read_text("utf-8"), "html.parser")
    assert page("math")[-1].text == "P=56%>y"
    assert [pre.text.strip() for pre in page("pre")] == [
        "x = 7",
        "x = 12",
        "print('Is', x)",
        "Is 7",
    ]


@pytest.mark.slow
@each_builder
def test_a_site_builds_a_french_post(builder, folders, tmp_path):
    page = built(builder, folders / "post", tmp_path)
    assert all(words in page.text for words in ("Sept gagne", "Is 7", r"56\% > y"))
    assert ["center" in str(page("td")[0]), "right" in str(page("td")[1])] == [True, True]
    assert page.find(property="og:title")["content"] == "Les n^2 dés à $5 ou $6"
    assert page.find(property="article:published_time")["content"].startswith("2020-03-06")
    for card in page(property="og:image"):
        assert (tmp_path / "out" / card["content"].removeprefix("https://example.org/")).is_file()
    assert builder != "jekyll" or page.html["lang"] == "fr"


@pytest.mark.slow
@each_builder
def test_a_site_builds_with_a_draft_in_it_and_does_not_publish_that(builder, folders, tmp_path):
    built(builder, folders / "draft", tmp_path)
    assert not any(
        "Sept gagne" in page.read_text("utf-8") for page in tmp_path.glob("out/**/*.html")
    )


@pytest.mark.slow
def test_a_card_that_cannot_work_is_listed(figures):
    Path("a.svg").write_text("<svg/>")
    notes = Post(write(prose("---\nimage: a.svg\n---"))).build()
    assert ["add url" in notes[0], "SVG" in notes[1]] == [True, True]


@pytest.mark.slow
@pytest.mark.parametrize("source", ["\nx = 1\ny = x / 0\nz = 2", "%%time\nx = 1\ny = x / 0"])
def test_a_failed_cell_is_quoted_by_the_line_that_failed(source, figures):
    with pytest.raises(RuntimeError, match="cell 1, 'y = x / 0', raised ZeroDivisionError"):
        Post(write(code(source))).build()


TYPED = """title: "1,2,3"
date: 2020-03-06 23:30:00 -0800
comments: no
version: 1.10
tags: [a, "2", on]
summary: >
  Two
  lines
"""
SHOWING = {
    "hugo": "{{.Title}}|{{.Date}}|{{jsonify .Params.comments}}|{{jsonify .Params.version}}|"
    "{{jsonify .Params.tags}}|{{.Summary}}",
    "jekyll": "{{page.title|jsonify}}|{{page.date}}|{{page.comments|jsonify}}|"
    "{{page.version|jsonify}}|{{page.tags|jsonify}}|{{page.summary}}",
}


def test_the_authors_own_lines_are_written_out(written):
    front = f"---\n{TYPED}# a remark\n---"
    assert f"\n{TYPED}---\n" in written([prose(front)], "md")[1]["index.md"]
    page = BeautifulSoup(written([prose(front)], "html")[1]["index.html"], "html.parser")
    moment = page.find(property="article:published_time")["content"]
    assert (page.title.text, moment) == ("1,2,3", "2020-03-06T23:30:00-08:00")


@pytest.mark.slow
@each_builder
def test_a_site_reads_it_as_it_reads_the_authors_own(builder, written, figures, tmp_path):
    written([prose(f"---\n{TYPED}---")], "md")
    (figures / "own").mkdir()
    (figures / "own/index.md").write_text(f"---\nlayout: page\n{TYPED}---\n")
    template = SHOWING[builder.split()[-1]]
    ours, own = (built(builder, figures / n, tmp_path / n, template).text for n in ("mine", "own"))
    assert (ours, "1,2,3" in own) == (own, True)


@pytest.mark.slow
@each_builder
def test_a_site_publishes_today_in_any_zone_and_not_what_is_held_back(
    builder, written, figures, tmp_path, monkeypatch
):
    site = figures / "site"
    fields = ["date: today", "published: no", "draft: yes", "published: off\ndraft: false"]
    with monkeypatch.context() as far_east:
        far_east.setenv("TZ", "Etc/GMT-14")
        time.tzset()
        for i, field in enumerate(fields):
            written([prose(f"---\n{field}\n---\nWords")], "md", directory=site / f"n{i}")
    time.tzset()
    monkeypatch.setenv("TZ", "Etc/GMT+12")
    built(builder, site, tmp_path)
    assert [page.parent.name for page in tmp_path.glob("out/p/n*/index.html")] == ["n0"]


def test_a_date_that_is_still_to_come_is_listed(written):
    notes, _ = written([prose("---\ndate: 2999-01-03\n---")], "md")
    assert notes == ["cell 1: its date is still to come, and until then Hugo leaves the post out"]
