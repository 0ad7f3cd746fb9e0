"""A post's formulas beside those that JupyterLab's own MathJax sets."""

import io
import unicodedata

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image
from playwright.sync_api import expect

from gamelib import workbook
from tests.explorable.post.test_contents import PROSE, TEX, shown
from tests.explorable.widgets.test_explore import until

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
PRICES = r"It costs \\$5 or \\$6, or $x$."


def letters(formulas):
    """MathJax puts an equation's number before its row, and we put it after."""
    for formula in formulas:
        for row in formula("mlabeledtr"):
            row.append(row.mtd.extract())
    text = unicodedata.normalize("NFKC", "".join(formula.text for formula in formulas))
    return "".join(filter(str.isalnum, text))


def test_every_letter_and_digit_that_mathjax_sets_is_ours_in_the_same_order(lab):
    books = [nbformat.read(path, 4) for path in workbook.notebooks()]
    sources = [cell.source for book in books for cell in book.cells if cell.cell_type == "markdown"]
    sources += [f"$${TEX}$$", *(source for source, *_ in PROSE), PRICES]
    ours = {source: shown(source)[0] for source in sources if "$" in source or "\\begin" in source}
    # JupyterLab takes two prices for a formula unless they are written as the manual says.
    ours = {source: page for source, page in ours.items() if page("math")}
    cells = [nbformat.v4.new_markdown_cell(source) for source in ours]
    book = nbformat.v4.new_notebook(cells=cells, metadata=KERNEL)
    nbformat.write(book, lab.folder / "notebooks/formulas.ipynb")
    with lab.notebook("formulas.ipynb") as tab:
        rendered = tab.page.locator(".jp-RenderedMarkdown")
        expect(rendered.filter(has=tab.page.locator("mjx-assistive-mml"))).to_have_count(len(ours))
        theirs = [BeautifulSoup(cell.inner_html(), "html.parser") for cell in rendered.all()]
    pairs = [pair for pair in zip(ours, theirs, strict=True) if not pair[1].merror]
    assert len(pairs) > 30
    assert {source: letters(ours[source]("math")) for source, _ in pairs} == {
        source: letters(cell.select("mjx-assistive-mml")) for source, cell in pairs
    }
    assert theirs[[*ours].index(PRICES)].text.startswith("It costs $5 or $6, or")


@pytest.mark.parametrize("command", ["xrightarrow", "xleftarrow"])
def test_an_arrow_is_as_long_as_its_label(command, reader, serve):
    page, _ = shown(rf"$$\{command}{{\phantom{{\text{{a label that is long}}}}}}$$")
    page.style.append("html:root { color-scheme: light }")
    reader.goto(serve(str(page)))

    def is_long():
        ink = np.asarray(Image.open(io.BytesIO(reader.picture("[data-tex]"))).convert("L")) < 200
        return ink.any(axis=0).sum() > 80

    until(is_long)
