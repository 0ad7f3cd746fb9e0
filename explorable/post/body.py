"""From the cells of a notebook that has been run to the tree of its post."""

import re
from collections.abc import Iterator
from functools import partial
from html import escape

from bs4 import Comment

from explorable.post import front_matter, maths, options, outputs, svg
from explorable.post.document import CHART, FOLDED, MARK, Document, parsed
from explorable.post.prose import Prose, highlighted, mark

# Quarto's and MyST's ways to hide or fold a part of a text.
_HIDING_TEXT = re.compile(
    r"(:::+ *|\{[^{}]*\.)(content-hidden|content-visible|hidden)\b"
    r"|:::+ *\{([^{}]*collapse=.?true|toggle|dropdown)"
)
_HIDING_TAG = ".content-hidden, .content-visible, [class$='{toggle}'], [class$='{dropdown}']"


def build(document: Document, with_code: bool) -> None:
    prose = Prose(document)
    parts: list[str | int] = []  # HTML, or the number of a text in Markdown
    section = 0  # the rank of a heading that is collapsed in JupyterLab, while we are under it
    for number, (asked, source) in enumerate(options.every(document), 1):
        cell = document.book.cells[number - 1]
        if section and asked["rank"] <= section:
            parts.append("</details>")
            section = 0
        if not asked.get("include", True):
            continue
        parts.append(mark(number))
        if number == 1:
            source = front_matter.without_options(source, cell.cell_type)
        if cell.cell_type == "code":
            parts += _code_cell(document, prose, number, source, asked, with_code)
        elif source.strip() and cell.cell_type == "markdown":
            text = prose.add(number, source, cell.get("answers", ()))
            parts += _folded("Text", number, [text]) if asked.get("code-fold") else [text]
        elif source.strip():
            document.note(number, "a raw cell is left out")
        if section:
            parts.append(mark(number, "folded"))
        elif asked["collapsed"]:
            parts.append("<details><summary>More</summary>")
            section = asked["rank"]
    parts.append("</details>" * bool(section))
    *texts, footnotes = prose.render()
    html = [part if isinstance(part, str) else texts[part] for part in parts]
    document.soup = parsed("\n".join([*html, footnotes]))
    for end in document.soup.select(f"{MARK}[folded]:not({FOLDED})"):
        document.stop(int(str(end["number"])), "its </details> would open the fold around it")
    _fold_footnotes(document)
    _tidy(document)
    maths.find(document, document.soup)


def _folded(label: str, number: int, parts: list[str | int]) -> list[str | int]:
    if all(part == "" for part in parts):
        return []
    return [f"<details><summary>{label}</summary>", *parts, mark(number, "folded"), "</details>"]


def _fold_footnotes(document: Document) -> None:
    """One that is cited only within folds moves into the first of them."""
    soup = document.soup
    for number, note in enumerate(soup.select("li.footnote-item"), 1):
        note["value"] = str(number)
        citations = soup.select(f".footnote-ref > a[href='#{note['id']}']")
        folds = [citation.css.closest("details:not([open])") for citation in citations]
        if all(folds):
            folds[0].append(note.wrap(soup.new_tag("ol", attrs={"class": "footnotes"})))  # type: ignore[union-attr]
        elif note(MARK)[0] in soup.select(f"{MARK}:is({FOLDED})"):  # as its twin is equal
            reason = "a footnote in a fold is cited outside it: move it out, or fold both"
            document.stop(int(str(note(MARK)[0]["number"])), reason)
    for empty in soup.select("section.footnotes:not(:has(li)), hr:has(+ .footnotes:not(:has(li)))"):
        empty.extract()


def _code_cell(
    document: Document, prose: Prose, number: int, source: str, asked: dict, with_code: bool
) -> Iterator[str | int]:
    cell = document.book.cells[number - 1]
    if asked.get("echo", with_code) and source.strip():
        code = f'<pre><code class="language-python">{highlighted(source, "python")}</code></pre>'
        yield from (
            [code]
            if "echo" in asked and not asked.get("code-fold")
            else _folded("Code", number, [code])
        )
    if "skip-execution" in cell.metadata.get("tags", ()):
        document.note(number, "it is tagged skip-execution, and so has no outputs")
    if asked.get("output", True):
        shown = list(_outputs(document, prose, number, asked))
        yield from _folded("Output", number, shown) if asked.get("output-fold") else shown


def _outputs(document: Document, prose: Prose, number: int, asked: dict) -> Iterator[str | int]:
    every = document.book.cells[number - 1].outputs
    wanted = [one for one in every if asked.get("printed", True) or one.get("name") != "stdout"]
    captions, alts = list(asked.get("fig-cap", ())), list(asked.get("fig-alt", ()))
    for part in outputs.shown(document, number, wanted, partial(prose.add, number)):
        if not (isinstance(part, str) and part.startswith(("<p><img", f"<{CHART}"))):
            yield part
            continue
        if alts and outputs.NO_ALT in part:
            part = part.replace(outputs.NO_ALT, f'alt="{escape(str(alts.pop(0)))}"', 1)
        yield part
        if captions:
            yield from ('<div class="caption">', prose.add(number, str(captions.pop(0))), "</div>")
    if captions or alts:
        document.note(number, "a fig-cap or fig-alt is left out, as it has no figure to go with")


def _tidy(document: Document) -> None:
    soup = document.soup
    for comment in soup.find_all(string=lambda text: isinstance(text, Comment)):
        comment.extract()
    svg.strip(soup)
    for tag in soup.select(":is(script, style):not(.output *)"):
        document.note(tag, f"a <{tag.name}> in Markdown is left out, as it is in JupyterLab")
        tag.decompose()
    texts = [text for text in soup(string=_HIDING_TEXT) if not text.find_parent(["code", "pre"])]
    for part in *texts, *soup.select(_HIDING_TAG):
        advice = "move it into a cell of its own, with the tag remove-cell or hide-cell"
        document.stop(
            part, f"a part is hidden in Quarto's or MyST's way, which is not obeyed: {advice}"
        )
    for tag in soup.select("code.language-mermaid"):
        document.note(tag, "a Mermaid diagram is shown as its code")
    for heading in soup.select(":is(h1, h2, h3, h4, h5, h6):not([id])"):
        heading["id"] = heading.text.replace(" ", "-")  # JupyterLab's anchor
