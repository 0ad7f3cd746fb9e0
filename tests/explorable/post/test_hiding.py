"""What an author marked as hidden is never published in the open, as HTML or as Markdown."""

import random
import re
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose
from nbformat.v4 import new_output
from PIL import ExifTags, Image

from explorable.post import body, fonts, options
from explorable.post.document import Document
from explorable.post.links import Links
from explorable.post.writing import Post
from tests.sites import built, each_builder

pytestmark = pytest.mark.xdist_group("contents")
HIDE = ["%%time\n#| include: false", "# Set up\n#| include: false", "#hide", "#|hide", "# hide"]
HIDE += ["#| tags: [remove-cell]", "#| tags:\n#|   - Remove_Output\n#|   - remove-input"]
WIDGETS = """#| echo: false
import ipywidgets as w
def out(text, **layout):
    with (made := w.Output(layout=layout)): print(text)
    return made
w.VBox([w.Accordion([out("folded")], titles=["<Answer>"]), out("secret", display="none"),
        w.Tab([out("open"), out("folded")], titles=["Fair", "Loaded"]),
        w.Stack([out("secret"), out("open")], selected_index=1)])"""


def photo(kind="JPEG"):
    """It is 4 wide and 2 high, and is to be turned."""
    records = Image.Exif()
    records[ExifTags.Base.Orientation] = 6
    records.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"secret"
    records[ExifTags.Base.ImageDescription] = "secret"
    Image.new("RGB", (4, 2)).save(content := BytesIO(), kind, exif=records)
    assert b"secret" in content.getvalue()
    return content.getvalue()


CELLS = [
    *(code(f"{mark}\nprint('secret')") for mark in HIDE),
    code("#hide_input\nprint('open')  # secret"),
    code("#hide-output\nprint('sec' + 'ret')"),
    code("#collapse-output\nprint('fol' + 'ded\\n\\n{{% x %}}')"),
    code("print('fol' + 'ded')", metadata={"tags": ["hide-output"]}),
    code("#| echo: true\nprint('folded')", metadata={"tags": ["hide-cell"]}),
    code("print('fol' + 'ded')", metadata={"jupyter": {"outputs_hidden": True}}),
    code(WIDGETS),
    prose("#hide\nsecret"),
    prose("folded", metadata={"tags": ["hide-cell"]}),
    prose("open <!-- a\n\nsecret -->"),
    prose("## Part", metadata={"jp-MarkdownHeadingCollapsed": True}),
    prose("### Inside\n\nfolded"),
    prose("## Next\n\nopen ![](photo.jpg) ![](attachment:a.jpg) [photo](photo.jpg)",
          attachments={"a.jpg": {"image/jpeg": b64encode(photo()).decode()}}),
    code("from IPython.display import Image; Image('photo.jpg')"),
]  # fmt: skip


@pytest.fixture(scope="module")
def posts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hiding")
    (folder / "photo.jpg").write_bytes(photo())
    nbformat.write(nbformat.v4.new_notebook(cells=CELLS), folder / "mine.ipynb")
    made = [Post(folder / "mine.ipynb", folder / to, to, code=True) for to in ("html", "md")]
    for post in made:
        post.build()
    return [post.page for post in made]


def in_the_open(page):
    for fold in page.select("details:not([open])"):
        fold.clear()
    return re.findall(r"\b(?:secret|folded|open)\b", page.text)


@pytest.mark.slow
def test_a_page_leaves_out_what_is_hidden_and_folds_what_is_folded(posts):
    page = BeautifulSoup(posts[0].read_text("utf-8"), "html.parser").main
    assert "secret" not in str(page)
    assert page.text.count("folded") == 9
    assert {"<Answer>", "Fair", "Loaded"} < {summary.text for summary in page("summary")}
    addresses = [tag.get("src") or tag["href"] for tag in page.select("img, a[download]")]
    assert [b"secret" in b64decode(each.split(",")[1]) for each in addresses] == [False] * 4
    assert in_the_open(page) == ["open"] * 5


@pytest.mark.slow
@each_builder
def test_a_site_never_opens_a_fold(builder, posts, tmp_path):
    assert not any(b"secret" in file.read_bytes() for file in posts[1].parent.iterdir())
    page = built(builder, posts[1].parent, tmp_path)
    assert page.text.count("folded") == (9 if builder == "jekyll" else 0)
    assert in_the_open(page) == ["open"] * 5


@pytest.mark.parametrize("source", ["clip.mp4", "data:video/mp4;base64,{}"])
@pytest.mark.parametrize(
    "record",
    [
        b"\xa9xyz\0\x12\x15\xc7+48.85+002.29/",
        b"mdtacom.apple.quicktime.location.ISO6709",
        b"loci\0\0\0\0\0\2K\x85earth",
    ],
)
def test_a_video_that_records_its_place_stops_the_post(source, record, tmp_path):
    def resolved(content):
        (tmp_path / "clip.mp4").write_bytes(content)
        cell = prose(f'<video src="{source.format(b64encode(content).decode())}"></video>')
        document = Document(tmp_path / "a", nbformat.v4.new_notebook(cells=[cell]))
        body.build(document, with_code=False)
        Links(document, tmp_path, "html").resolve()
        return document.soup.video["src"]

    assert resolved(b"ftypmp42").startswith("data:video/mp4")
    with pytest.raises(ValueError, match=r"cell 1: .* records where it was taken"):
        resolved(b"ftypmp42" + record)


def asked(source):
    return options.read(Document(Path("a"), nbformat.v4.new_notebook(cells=[code(source)])), 1)


def test_a_comment_that_only_resembles_an_option_is_code():
    for source in (
        "# |x| is the size of x\nabs(-2)",
        "# hide the axes\nx = 1",
        "x = 1\n#hide the axes",
        "# | a | b |\nx = 1",
    ):
        assert asked(source) == ({}, source)
    assert asked("# Mine\n# | echo: false\nx = 1") == ({"echo": False}, "# Mine\nx = 1")


@pytest.mark.parametrize("late", ["#| include: false", "#hide", "# hide", "key = 1  #| hide_line"])
def test_a_mark_that_is_not_obeyed_stops_the_post(late):
    with pytest.raises(ValueError, match=r"cell 1: .* only at the top of a cell"):
        asked(f"import os\n{late}")


@pytest.mark.parametrize(
    "cell",
    [
        code("#| include: F"),
        code("#| results: hide"),
        code("#| classes: wide content-hidden"),
        code("#| tags: [hide_code]"),
        code("", metadata={"tags": ["hidden"]}),
        prose("secret", metadata={"tags": ["remove"]}),
        prose('<div class="content-hidden">secret</div>'),
        prose("[secret]{.content-hidden}"),
        prose('::: {.callout-tip collapse="true"}\nsecret\n:::'),
        prose(":::{dropdown} The answer\nsecret\n:::"),
        prose("```{toggle}\nsecret\n```"),
    ],
    ids=lambda cell: cell.source,
)
def test_so_does_another_tools_way_to_hide(cell):
    document = Document(Path("a"), nbformat.v4.new_notebook(cells=[prose("# Title"), cell]))
    with pytest.raises(ValueError, match=r"cell 2: .* not obeyed"):
        body.build(document, with_code=True)


def test_what_only_mentions_hiding_is_published():
    cells = [
        code("#| tbl-cap: A hidden cost\n#| output: asis", metadata={"tags": ["remove-stderr"]}),
        prose("Write `::: {.content-hidden}`", metadata={"tags": ["hidden-markov"]}),
    ]
    body.build(document := Document(Path("a"), nbformat.v4.new_notebook(cells=cells)), False)
    assert "Write" in document.soup.text
    assert len(document.notes) == 3


INPUT, OUTPUT = {"input"}, {"output"}
BOTH = INPUT | OUTPUT
# Each mark as a line or as metadata, with the parts that it removes and those that it folds.
MARKS = [
    *((mark, BOTH, set()) for mark in ("#hide", "#|hide", "#hide  # why", "#| include: false")),
    *((mark, INPUT, set()) for mark in ("#hide_input", "#| echo: no", "#| tags: [remove-input]")),
    *((mark, OUTPUT, set()) for mark in ("#hide-output", "#| output: false")),
    *((mark, set(), INPUT) for mark in ("#collapse", "#| code-fold: true")),
    ("#collapse-output", set(), OUTPUT),
    ({"tags": ["remove-cell"]}, BOTH, set()),
    ({"tags": ["remove_output"]}, OUTPUT, set()),
    ({"tags": ["hide-cell"]}, set(), BOTH),
    ({"jupyter": {"source_hidden": True}}, set(), INPUT),
    ("under a removed heading", BOTH, set()),
    ("under a collapsed heading", set(), BOTH),
]


def with_secrets(kind, secret):
    """A cell with another secret in each of its parts."""
    if kind == "code":
        said = {"text/markdown": f"### {secret('output')}[^o]\n\n[^o]: {secret('output')}"}
        outputs = [
            new_output("stream", text=secret("output")),
            new_output("display_data", said),
            new_output("display_data", {"text/html": f"<h1>{secret('output')}</h1>"}),
        ]
        return code(f"x = '{secret('input')}'  # {secret('input')}", outputs=outputs)
    parts = [secret("input") for _ in range(5)]
    text = "{}[^a] [a](https://example.org/{})\n\n### {}\n\n<h1>{}</h1>\n\n[^a]: {}".format(*parts)
    return prose(text) if kind == "markdown" else nbformat.v4.new_raw_cell(text)


@pytest.mark.parametrize("to", ["html", "md"])
@pytest.mark.parametrize("kind", ["code", "markdown", "raw"])
def test_no_secret_gets_past_any_mark_on_any_kind_of_cell(kind, to, written, monkeypatch):
    monkeypatch.setattr(fonts, "faces", lambda *_: "")
    dice, secrets = random.Random(1), {}

    def secret(part):
        secrets[word := f"s{dice.getrandbits(48):x}"] = part
        return word

    for mark, removed, folded in MARKS:
        secrets.clear()
        cells = [with_secrets(kind, secret), prose("## Next\n\nIn the open")]
        if isinstance(mark, dict):
            cells[0].metadata |= mark
        elif mark.startswith("under"):
            heading = {"jp-MarkdownHeadingCollapsed": True, "tags": ["remove-cell"] * bool(removed)}
            cells.insert(0, prose("## Part", metadata=heading))
        else:
            cells[0].source = f"{mark}\n{cells[0].source}"
        if kind != "code":
            removed, folded = removed and BOTH, folded and BOTH
        everything = "".join(written(cells, to)[1].values())
        in_view = re.sub(r"(?s)<details>.*</details>", "", everything)
        assert "In the open" in in_view
        for word, part in secrets.items():
            assert (word in everything) == (part not in removed and kind != "raw"), (mark, part)
            assert word not in in_view or part not in folded, (mark, part)


@pytest.mark.parametrize("to", ["html", "md"])
@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ([prose("Words\n\n#hide_input\nsecret")], "only at the top of a cell"),
        ([code("#hide my login\nx = 1")], "on a line of its own"),
        ([code("key = 1  #hide")], "on a line of its own"),
        ([code("#hide_all")], "the mark #hide_all is not obeyed"),
        ([code("#| private: true")], "the option private: true is not obeyed"),
        ([code("x = 1", metadata={"hideCode": True})], "hideCode is not obeyed"),
        ([prose("# Hide\n\nWords")], "for a heading write more words"),
        ([prose("#collapse\n[^a]: secret"), prose("Why?[^a]")], "a footnote in a fold is cited"),
        ([prose("#collapse\n</details>\n\nsecret")], "would open the fold"),
        ([prose("---\ntitle: secret\n---", metadata={"tags": ["remove-cell"]})], "front matter"),
    ],
)
def test_what_cannot_be_obeyed_stops_the_post(cells, words, to, written):
    with pytest.raises(ValueError, match=f"cell 1: .*{words}"):
        written(cells, to)


def test_a_tag_that_is_not_obeyed_is_listed(written):
    notes, _ = written([code("#| tags: [skip-execution]\nx = 1")], "html")
    assert notes == ["cell 1: the tag skip-execution is not obeyed"]


def test_no_fold_stands_above_the_title(written):
    page = written([code("import os"), prose("# Title")], "html")[1]["index.html"]
    assert page.index("<h1") < page.index("<details")


@pytest.mark.parametrize("to", ["html", "md"])
def test_a_finished_post_deletes_our_drafts_of_both_kinds(to, written):
    for kind in "html", "md":
        written([prose("secret")], kind, draft=True)
    assert list(written([prose("Words")], to)[1]) == [f"index.{to}"]
