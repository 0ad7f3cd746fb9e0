"""A notebook as a post: one HTML page, or Markdown with its files beside it."""

import json
import mimetypes
import os
import re
from base64 import b64decode, b64encode
from collections.abc import Iterator
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import unquote

import ipywidgets as w
import pandas as pd
from bs4 import BeautifulSoup
from IPython.core.formatters import DisplayFormatter
from IPython.display import display
from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbconvert.preprocessors import TagRemovePreprocessor
from nbformat import NotebookNode

from gamelib.export import disk, running
from gamelib.export.csv_files import flat
from gamelib.export.readers_page import post_output
from gamelib.export.snippets import as_text, markdown_table, snippet
from gamelib.plots.chart import Chart

MAX_ROWS = 60  # a longer table is left to pandas, which shows its two ends
_SET_UP = "__import__('gamelib.export.post').export.post.set_up(get_ipython().display_formatter)"
_IMAGE = re.compile(r"""(!\[[^\]]*\]\(|<img [^>]*src=["'])([^)"'\s]+)""")
_NOTEBOOK_LINK = re.compile(r"\[([^\]]*)\]\((?!\w+:)[^)]*\.ipynb(#[^)]*)?\)")
_ARTIST = re.compile(r"[\[(]?(<matplotlib\.|<Axes|Text\()")  # what a call to matplotlib returns
_XHTML = '<html xmlns="http://www.w3.org/1999/xhtml" lang="en"><head/><body>{}</body></html>'


def write(
    notebook: Path, directory: disk.Directory, to: str, code: bool, overwrite: bool
) -> list[Path]:
    """Run the notebook and write its post. The first path is that of index.html or index.md."""
    running.read(notebook)  # so that a wrong path is named before anything else
    directory = disk.folder() / notebook.stem if directory is None else directory
    index = f"index.{to}"
    place = disk.check_folder(directory, [] if overwrite else [index])
    book = running.run(notebook, {-1: _SET_UP}, as_post=True)
    tags = {
        f"remove_{part}_tags": {f"remove-{word}", f"remove_{word}"}
        for part, word in (("cell", "cell"), ("input", "input"), ("all_outputs", "output"))
    }
    book, _ = TagRemovePreprocessor(**tags).preprocess(book, {})
    post = (_Page if to == "html" else _Markdown)(notebook)
    blocks = [block for cell in book.cells for block in post.blocks(cell, code)]
    return disk.write({index: post.whole(blocks).encode(), **post.files}, place, overwrite)


def set_up(formats: DisplayFormatter) -> None:
    """Called in the notebook's kernel, so that charts and tables show as a post needs them."""

    def table(frame: pd.DataFrame | pd.Series) -> str | None:
        if not frame.size or len(frame) > MAX_ROWS:
            return None
        digits = {  # what the author has rounded keeps its decimals
            name: places
            for name, column in flat(frame).select_dtypes(float).items()
            for places in range(6, -1, -1)
            if column.round(places).equals(column)
        }
        return markdown_table(frame, digits=digits)

    def contents(box: w.Box) -> None:
        """An explorer shows itself. Any other box may hold one."""
        if hasattr(box, "_ipython_display_"):
            box._ipython_display_()
        else:
            display(*box.children)

    formats.ipython_display_formatter.for_type(w.Box, contents)
    formats.mimebundle_formatter.for_type(Chart, post_output)
    for kind in pd.DataFrame, pd.Series:
        formats.formatters["text/markdown"].for_type(kind, table)


class _Markdown:
    """Each part of a notebook as Markdown. `files` collects what goes beside it."""

    def __init__(self, notebook: Path) -> None:
        self.notebook = notebook
        self.title = ""
        self.files: dict[str, bytes] = {}

    def blocks(self, cell: NotebookNode, code: bool) -> Iterator[str]:
        if cell.cell_type == "markdown":
            yield self.prose(self._source(cell))
        elif cell.cell_type == "code":
            hidden = cell.metadata.get("transient", {}).get("remove_source")
            if code and cell.source.strip() and not hidden:
                listing = self.prose(_fenced(cell.source, "python"))
                yield f'<details markdown="1"><summary>Code</summary>\n\n{listing}\n\n</details>'
            yield from filter(None, map(self._output, cell.outputs))

    def whole(self, blocks: list[str]) -> str:
        title = json.dumps(self.plain_title(), ensure_ascii=False)
        front = f"---\ntitle: {title}\nlayout: page\nrender_with_liquid: false\n---"
        return "\n\n".join(filter(None, [front, *map(str.strip, blocks)])) + "\n"

    def plain_title(self) -> str:
        return (
            BeautifulSoup(_html(f"# {self.title}"), "html.parser").text.strip()
            or self.notebook.stem
        )

    def prose(self, markdown: str) -> str:
        return markdown

    def address(self, content: bytes, kind: str) -> str:
        name = f"figure-{len(self.files) + 1}{mimetypes.guess_extension(kind)}"
        self.files[name] = content
        return name

    def chart(self, data: NotebookNode, alt: str, sliders: bool) -> str:
        """Hugo drops raw HTML unless told not to, and then shows what is hidden here instead."""
        picture = self.address(data["image/svg+xml"].encode(), "image/svg+xml")
        still = snippet(alt, picture) + "\n" + as_text(data["text/plain"])
        if not sliders:
            return still
        page = picture.replace(".svg", ".xhtml")  # Hugo refuses an .html file beside a post
        self.files[page] = _XHTML.format(data["text/html"]).encode()
        link = f"[Open this chart with its sliders]({page})"
        return f'{snippet(alt, page)}\n<div hidden="">\n\n{still}\n\n{link}\n\n</div>'

    def _source(self, cell: NotebookNode) -> str:
        """The first heading becomes the title. Links to other notebooks would lead nowhere."""

        def image(found: re.Match[str]) -> str:
            name = unquote(found[2]).removeprefix("attachment:")
            for kind, content in cell.get("attachments", {}).get(name, {}).items():
                return found[1] + self.address(b64decode(content), kind)
            file = self.notebook.parent / name
            kind = mimetypes.guess_type(name)[0]
            if kind and os.path.isfile(file):
                return found[1] + self.address(file.read_bytes(), kind)
            return found[0]

        source = _IMAGE.sub(image, _NOTEBOOK_LINK.sub(r"\1", cell.source))
        if not self.title and (heading := re.match(r"\s*#+ +(.*)", source)):
            self.title = heading[1].strip()
            source = source[heading.end() :]
        return source

    def _output(self, output: NotebookNode) -> str | None:
        """Warnings, errors and widgets are left out. A finished progress bar has no text."""
        data = output.get("data", {})
        if about := output.get("metadata", {}).get("gamelib"):
            return self.chart(data, **about)
        if any("widget" in kind for kind in data) or _ARTIST.match(data.get("text/plain", "")):
            return None
        for kind in "text/markdown", "text/latex":
            if kind in data:
                return self.prose(data[kind])
        for kind in "image/svg+xml", "image/png", "image/jpeg", "image/gif":
            if kind in data:
                content = data[kind].encode() if "svg" in kind else b64decode(data[kind])
                return self.prose(f"![A figure]({self.address(content, kind)})")
        text = output.text if output.get("name") == "stdout" else data.get("text/plain", "")
        return data.get("text/html") or (self.prose(_fenced(text)) if text.strip() else None)


class _Page(_Markdown):
    """The same as HTML, with everything inside it."""

    def whole(self, blocks: list[str]) -> str:
        heading = self.prose(f"# {self.title or self.notebook.stem}")
        page = Template(Path(__file__).with_name("post.html").read_text("utf-8")).substitute(
            title=escape(self.plain_title()),
            body="\n".join([heading, *blocks]),
        )
        if tag := BeautifulSoup(page, "html.parser").select_one("[src]:not([src^='data:'])"):
            raise ValueError(
                f"the post would have to fetch {tag['src']}: save that beside the notebook and "
                "link to it there, or use --to md"
            )
        return page

    def prose(self, markdown: str) -> str:
        return _html(markdown)

    def address(self, content: bytes, kind: str) -> str:
        return f"data:{kind};base64,{b64encode(content).decode()}"

    def chart(self, data: NotebookNode, alt: str, sliders: bool) -> str:
        return data["text/html"]


class _Renderer(IPythonRenderer):
    """Maths as MathML, which browsers set without any script."""

    def inline_math(self, body: str) -> str:
        return convert(body)

    def block_math(self, body: str) -> str:
        return convert(body, display="block")

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(f"\\begin{{{name}}}{body}\\end{{{name}}}")


def _html(markdown: str) -> str:
    renderer = _Renderer(escape=False, exclude_anchor_links=True)
    return MarkdownWithMath(renderer=renderer).render(markdown)


def _fenced(text: str, language: str = "text") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"
