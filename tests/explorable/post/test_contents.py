"""A post shows what JupyterLab shows, for notebooks that use none of gamelib."""

import re
from base64 import b64decode
from pathlib import Path

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose
from nbformat.v4 import new_raw_cell as raw
from PIL import Image

from explorable.post import as_html, body, front_matter
from explorable.post.document import Document
from explorable.post.links import Links
from explorable.post.writing import Post
from tests.sites import built, each_builder

pytestmark = pytest.mark.xdist_group("contents")
DOT = b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"
TEX = r"\begin{aligned} a*b*c &= x_1 + f'(x)_2 \\ &= \{d\} \end{aligned}"
AWKWARD = "*a* _b_ <i> [c](d) {{< x >}} {{% y %}} {{ z }} --code \\* | &amp; ~~e~~"
FRONT = "---\ntitle: 'A: b'\nauthor: [Ann, Bo]\ndate: 2026-03-06\nlang: en\ntags: [x]\n"
FRONT += 'description: It\'s "so"\nurl: https://example.org/a\nimage: clear.png\n---'
CELLS = [
    raw(FRONT),
    code("import pandas as pd, ipywidgets as w\nfrom IPython.display import *\nx = 1"),
    prose(f"## What's this?\n\nFirst `{{python}} x`, [up](#What's-this?)[^n].\n\n$${TEX}$$"),
    code(f"x = {AWKWARD!r}\nprint(x)"),
    prose("Then `{python} x`, and `` `{python} 1 / 0` ``.\n\n[^n]: A *note*."),
    code("pd.DataFrame({'n': [8, 8, 24], 'p': [2**-40, 0.5, 1]}).groupby('n').agg(['min', 'max'])"),
    code("with pd.option_context('display.float_format', '{:.1%}'.format):\n"
         "    display(pd.DataFrame({'$p_n$': [5 / 9]}, index=[12]), pd.Series({'me': 0.5}))"),
    code("import time\nprint('\\033[1mBold\\033[0m', flush=True); time.sleep(0.3)\n"
         "for i in range(3): print(f'\\rround {i}', end='', flush=True)"),
    code("w.interact(lambda k=3: print('inside', k));"),
    code("%config InlineBackend.figure_format = 'retina'\nimport matplotlib.pyplot as plt\n"
         "plt.figure(figsize=(3, 2)); plt.bar([1], [2])"),
    code("HTML('<link rel=stylesheet href=https://example.org/a.css><b>Own</b>')"),
    code("print('never')", metadata={"tags": ["skip-execution"]},
         outputs=[nbformat.v4.new_output("stream", text="last week")]),
    code("SVG('<svg width=\"9\" height=\"9\"><circle r=\"4\"/></svg>')"),
    prose("<details><summary>Answer</summary>"),
    code("Markdown('It is **42**.')"),
    prose("</details>\n\nAfter."),
    code("import altair as alt\nalt.Chart(pd.DataFrame({'n': [1]})).mark_bar().encode(x='n')"),
    code("import plotly.graph_objects as go\ngo.Figure(go.Bar(y=[3]))"),
    code("from io import BytesIO; plt.savefig(png := BytesIO()); plt.close()\n"
         "fetching = '<script src=https://example.org/a.js></script>'\n"
         "display({'text/html': fetching, 'image/png': png.getvalue()}, raw=True)"),
    code("#| include: false\nprint('scratch')"),
    code("#| echo: true\n#| output: false\n#| label: mine\nprint(f'{{shown}} {{x}} code')"),
    code("#| fig-cap: A *caption*\n#| fig-alt: A line\nplt.plot([0, 1]);"),
    prose('<img src="clear.png" height="60">\n\n<div class="alert alert-info">A hint.</div>'),
]  # fmt: skip


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """The notebook, saved with a byte order mark, as both kinds of post."""
    folder = tmp_path_factory.mktemp("post")
    path = folder / "mine.ipynb"
    path.write_text(nbformat.writes(nbformat.v4.new_notebook(cells=CELLS)), encoding="utf-8-sig")
    Image.new("LA", (20, 10)).save(folder / "clear.png")
    html, markdown = Post(path, folder / "html"), Post(path, folder / "md", "md")
    notes, _ = html.build(), markdown.build()
    return BeautifulSoup(html.page.read_text(encoding="utf-8"), "html.parser"), notes, markdown.page


@pytest.mark.slow
def test_tables_are_pandas_own(made):
    cells = [[cell.text for cell in table(["th", "td"]) if cell.text] for table in made[0]("table")]
    assert cells[0][:6] == ["p", "min", "max", "n", "8", "9.094947e-13"]
    assert cells[1] == ["pn", "12", "55.6%"]
    assert made[0]("table")[1].select("th msub")


@pytest.mark.slow
def test_text_is_clean_and_figures_have_their_size(made):
    page = made[0]
    assert [pre.text for pre in page("pre")] == [
        AWKWARD,
        "me   50.0%\ndtype: float64",
        "Bold\nround 2",
        "inside 3",
        "print(f'{{shown}} {{x}} code')\n",
    ]
    figure, drawing, in_place_of_a_script, captioned = page.select("img.paper")
    assert in_place_of_a_script["src"].startswith("data:image/png")
    assert (captioned["alt"], captioned.find_next(class_="caption").em.text) == (
        "A line",
        "caption",
    )
    assert 250 < int(figure["width"]) < 320
    assert b"xmlns" in b64decode(drawing["src"].split(",")[1])
    assert page.select("main link") == []


@pytest.mark.slow
def test_what_is_left_out_is_listed_by_its_cell(made):
    assert [note.split(":")[0] for note in made[1]] == [
        f"cell {n}" for n in (1, 9, 10, 11, 12, 17, 18, 21)
    ]
    assert "front matter: tags" in made[1][0]
    assert "explorers.explore" in made[1][1]
    assert all("as a picture" in note for note in made[1][5:7])


@pytest.mark.slow
def test_expressions_are_evaluated_where_they_stand_and_stay_text(made):
    text = made[0].text
    assert "First 1, up[1]." in text
    assert f"Then {AWKWARD}, and `{{python}} 1 / 0`." in text


@pytest.mark.slow
def test_footnotes_and_details_span_cells(made):
    page = made[0]
    assert page.select_one(page.sup.a["href"]).em.text == "note"
    assert page.details.text.split() == ["Answer", "It", "is", "42."]


@pytest.mark.slow
def test_front_matter_gives_a_byline_and_a_card(made):
    page = made[0]
    assert (page.title.text, page.h1.text) == ("A: b", "A: b")
    assert page.select_one(".byline").text == "Ann and Bo · 6 March 2026"
    assert page.find(property="og:description")["content"] == 'It\'s "so"'
    front = next(yaml.safe_load_all(made[2].read_text(encoding="utf-8").split("\n---\n")[0]))
    assert (front["tags"], front["canonical_url"]) == (["x"], "https://example.org/a")


@pytest.mark.slow
@each_builder
def test_a_site_builds_the_markdown_into_the_same_text(builder, made, tmp_path):
    page = built(builder, made[2].parent, tmp_path)
    assert rf"\[{TEX}\]" in page.text
    assert page.text.count(AWKWARD) == 2
    assert page.find(id=page.a["href"][1:]).name == "h2"
    assert [cell.text for cell in page.table("th")] == ["n", "p min", "p max"]
    assert all((tmp_path / "out/p" / image["src"]).is_file() for image in page("img"))
    assert "{{shown}} {{x}} code" in page.text
    assert "raw" not in page.text.split()
    assert page.blockquote.text.strip() == "A hint."
    framed = (tmp_path / "out/p" / page("img")[-1]["src"]).read_text()
    assert '<rect width="120" height="60" fill="white"/>' in framed
    (cover,) = (tmp_path / "out/p").glob("cover-*.png")
    assert page.find(property="og:image")["content"] == f"https://example.org/a/{cover.name}"


def shown(*sources, folder=Path(".")):
    """The page of some Markdown cells, which need no kernel."""
    book = nbformat.v4.new_notebook(cells=[prose(source) for source in sources])
    document = Document(folder / "mine.ipynb", book)
    front = front_matter.read(document)
    body.build(document, False)
    front_matter.settle_title(document, front)
    Links(document, folder / "figures/mine", "html").resolve()
    return BeautifulSoup(as_html.page(document, front, ""), "html.parser"), document.notes


PROSE = [
    (r"$$\begin{aligned} a &= b \\ &= d \end{aligned}$$", "mtr", ["a=b", "=d"]),
    (r"\begin{gather} a = b \\ c = d \end{gather}", "mtr", ["a=b", "c=d"]),
    (r"\begin{eqnarray} a &=& b \end{eqnarray}", "mtd", ["a", "=", "b"]),
    (r"\begin{equation} [x] f \end{equation}", "math", ["[x]f"]),
    (r"$\newcommand{\R}{y}$ and $\R$", "mi", ["y"]),
    (r"$\text{if a<b}$ *after*", "mtext, em", ["if a<b", "after"]),
    (r"$\text{if $n$ is odd}$", "mtext, mi", ["if ", "n", " is odd"]),
    (r"See $\eqref{one}$. $$a \label{one}\tag{7}$$", "math a", ["(7)"]),
    (r"$\boxed{5}$ and \\(x\\)", "math", ["5", "x"]),
    ("<center>So $x^2$ wins</center>", "center msup", ["x2"]),
    (r"It costs \\$5, or \$6 and $7.", "main p", ["It costs $5, or $6 and $7."]),
    ("| a | b |\n|-|-|\n| $P(A\\|B)$ | 2\n", "td", ["P(A‖B)", "2"]),
    ("> First.\n1. Second.\n> Third.", "blockquote p, li", ["First.", "Second.", "Third."]),
    ("a<!-- $ note -->b", "main p", ["ab"]),
    ("`[a](b.ipynb)` `$x$`\n\n    $y$ \\$", "code", ["[a](b.ipynb)", "$x$", "$y$ \\$\n"]),
    ("```\n`{python} 1` $a$\n```", "code", ["`{python} 1` $a$\n"]),
    ("See helpers.py", "main a", []),
    ("See www.example.org/a.", "a[href='http://www.example.org/a']", ["www.example.org/a"]),
    (r"$$x = 1 \\ 2y = 3$$", "mtr", ["x=1", "2y=3"]),
    (r"\begin{equation} a \\[2pt] b \end{equation}", "mtr mtr", ["a", "b"]),
    (r"$$a \\ b \tag{1}$$", "mi, mtext", ["a", "b", "(1)"]),
    (r"$$\boxed{a \\ b} \left\{ c \\ d \right.$$", "mtr", ["a", "b", "c", "d"]),
    ("$$a = b \\\n= c$$", "mi", ["a", "b", "c"]),
    (r"$$\sum_{\substack{i<n \\ i \text{ odd}}} i$$", "mtr", ["i<n", "i odd"]),
    (r"$\left(\begin{smallmatrix} a & b \end{smallmatrix}\right)$", "mtd", ["a", "b"]),
    (r"$\pmatrix{a & b \cr c & d}$", "mtr", ["ab", "cd"]),
    (r"\begin{alignat}{2} a &= b \\ c &= d \end{alignat}", "mtr", ["a=b", "c=d"]),
    (r"$\LaTeX$ and $\text{\TeX}$", "math", ["LATEX", "TeX"]),
    (
        r"$\color{#010203}a \color[RGB]{1,3,0}b$",
        "[style*='color:#010'] > mi, mi[style]",
        ["a", "b"],
    ),
    (r"$a {\Large b} c$", "[style*='font-size:144%']", ["b"]),
    (r"$$\begin{aligned}{2}^n &= 4\end{aligned}$$", "msup", ["2n"]),
    (r"$\smash[b]{x} \begin{aligned}[t] a \end{aligned} \cfrac[l]{1}{2}$", "math", ["xa12"]),
    (r"$$\DeclareMathOperator*{\am}{\mathrm{am}} \am_k f$$", "munder", ["amk"]),
    (r"$$\DeclareMathOperator*{\amax}{arg\,max} \amax_k f$$", "munder > :last-child", ["k"]),
    (r"$\DeclareMathOperator{\E}{\mathbf{E}} \E_x y$", "msub > :last-child", ["x"]),
    (r"$\dddot{x}$", "mover", ["x..."]),
    (r"$$\begin{array}{|c|}\hline a \\\hline b \\\hline\end{array}$$", "mtr", ["a", "b"]),
    (r"\begin{align}a&=b&&c\\&=d\tag{1}\end{align}", "mtd:nth-child(6)", ["", "(1)"]),
    (r"$\left< x \right> \big< y$", "mo", ["⟨", "⟩", "⟨"]),
    (r"$$y \tag{2}\label{two}$$ See $\ref{two}$, \ref{two}.", "math a", ["2", "2"]),
    (
        r"$\mathop{\mathrm{am}}\limits_x$ $$\mathop{b}_y \mathop{c}\nolimits_z$$",
        "munder",
        ["amx", "by"],
    ),
    (
        r"$\color{grey}x \color{#888}{y} \textcolor{gray}{z}$",
        "[style*='#808080'] > mi, mi[style]",
        ["x", "z"],
    ),
    (r"$$x \tag{$\pi$}$$", "mtext", ["(π)"]),
    (r"$$\begin{array}{}a&b\end{array}$$", "mtd", ["a", "b"]),
    (r"$$a \\cr \\mbox$$", "mtr", ["a", "cr", "mbox"]),
    (r"$$A \xrightarrow[under]{over} B$$", "mo[stretchy=true]", ["→"]),
    (r"It costs \\$5 or \\$6, or $x$.", "main p", ["It costs $5 or $6, or x."]),
    ("a <!-- a note\n\nthat goes on --> b\n\n<!-- a note with no end", "main p", ["a  b"]),
    (r"$\textcolor{red}{a} \leftarrow \textstyle{b}$", "mi", ["a", "b"]),
]


@pytest.mark.parametrize(("source", "selector", "texts"), PROSE)
@pytest.mark.slow
def test_prose_and_maths(source, selector, texts):
    page, _ = shown(source)
    assert [tag.text.replace("\xa0", " ") for tag in page.select(selector)] == texts
    assert "note" not in str(page.main)


def test_a_macro_outlasts_its_cell_and_an_open_tag_does_not():
    page, _ = shown(r"<center>$\newcommand{\E}{z}$", r"$\E$")
    assert (page.mi.text, page.center.mi) == ("z", None)
    assert "font-family:Maths" in page.style.text


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (r"$\nosuch$", r"cell 2: the formula .*nosuch"),
        (r"$\eqref{none}$", r"cell 2: an \\eqref names no equation"),
        ("![](gone.png)", "cell 2: there is no file gone.png"),
        (r"$\llap{a}$", r"cell 2: .*Unknown command .\\llap"),
        ("<embed src=https://example.org/a.pdf>", "cell 2: the post would have to fetch"),
        ("[data](/home/me/data.csv)", "cell 2: no reader can follow /home/me/data.csv"),
        ("[data](file:///data.csv)", "cell 2: no reader can follow file:"),
        (r"[data](C:\Users\me\data.csv)", "cell 2: no reader can follow C:"),
        (f"[data]({Path(__file__).as_posix()})", "cell 2: no reader can follow"),
        ("![](/Users/me/a.png)", "cell 2: no reader can follow /Users"),
        ("::: {.content-hidden}\nSecret\n:::", "cell 2: a part is hidden in Quarto's"),
        ('A [secret]{.content-visible when-format="pdf"}', "cell 2: a part is hidden in Quarto's"),
        ("a[^1]\n\n[^1]: ![](attachment:b.png)", "cell 2: it has no attachment"),
    ],
)
def test_what_cannot_be_shown_names_its_cell(source, words):
    with pytest.raises(ValueError, match=words):
        shown("First", source, "Last")


@pytest.mark.parametrize(
    ("opening", "title"),
    [
        ("By me\n\n# Title", "Title"),
        ("## Two coins", "Two coins"),
        ("Some words first.", "mine"),
        ('# "Two coins"\n> "In short"\n\n- toc: true\n- categories: [games]', "Two coins"),
    ],
)
def test_the_title(opening, title):
    page, _ = shown(opening, "## Method")
    assert [tag.text for tag in page.select("title, h1, h2")] == [title, title, "Method"]
    assert page("li") == []


def test_an_image_on_the_web_stays_there_and_is_listed():
    page, notes = shown("![](https://example.org/a.png)")
    assert page.img["src"] == "https://example.org/a.png"
    assert "img-src data: blob: http: https:" in page.select_one("[http-equiv]")["content"]
    assert notes == ["cell 1: readers will fetch the image https://example.org/a.png from the web"]


def test_images_files_and_links_to_other_posts(tmp_path):
    for name in "Screenshot (1).gif", "my board.gif":
        (tmp_path / name).write_bytes(DOT)
    (tmp_path / "data.csv").write_text("a,b")
    (tmp_path / "figures/other").mkdir(parents=True)
    (tmp_path / "figures/other/index.html").touch()
    images = "![](Screenshot%20(1).gif) ![](<my board.gif>) ![][1]\n\n[1]: my%20board.gif"
    links = "## A b\n[d][1] [o](other.ipynb#C) [n](none.ipynb)\n\n[1]: data.csv"
    page, notes = shown(images, links, folder=tmp_path)
    assert [b64decode(image["src"].split(",")[1]) for image in page("img")] == [DOT] * 3
    data, other = page("a")
    assert (data["download"], b64decode(data["href"].split(",")[1])) == ("data.csv", b"a,b")
    assert (other["href"], page.h2["id"]) == ("../other/index.html#C", "A-b")
    assert re.fullmatch(r"cell 2: none\.ipynb has no post.*", notes[0])
    assert notes[1:] == ["cell 2: the linked file data.csv is published with the post"]


@pytest.mark.parametrize("to", ["html", "md"])
@pytest.mark.parametrize(
    ("source", "is_listed"),
    [
        ("Tickets cost $5 and $3", True),
        ("| Bet | Pays |\n|-|-|\n| red | $35 |\n| corner | $8 |", True),
        ("5$ or 3$", True),
        (r"$2^n$, $ x $ and \\$5", False),
    ],
)
def test_a_likely_price_is_listed_with_its_cure(source, is_listed, to, written):
    notes, _ = written([prose(source)], to)
    assert [r"If it is a price, write each $ as \\$" in note for note in notes] == [
        True
    ] * is_listed
