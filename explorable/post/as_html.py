"""A post as one HTML page. It fetches only images and videos that its author left on the web."""

from html import escape
from pathlib import Path
from string import Template
from typing import Any

from bs4 import Tag
from bs4.element import PreformattedString
from dateutil import parser

from explorable.basics import checks as check
from explorable.post import fonts, front_matter, maths
from explorable.post.document import CHART, MARK, Document, parsed

_FROM_WEB = {"img": "img", "frame": "iframe", "media": "video, audio, source"}
_USED = "title", "author", "date", "description", "url", "lang", "image", "image-alt"


def page(document: Document, front: dict[str, Any], notice: str) -> str:
    soup = document.soup
    if unused := [name for name in front if name not in _USED]:
        document.note(1, f"an HTML post leaves out this front matter: {check.listed(unused)}")
    author, date = front_matter.byline(front)
    if author or date:
        byline = " · ".join(filter(None, [author, date]))
        (soup.select_one(".subtitle") or soup("h1")[0]).insert_after(
            soup.new_tag("p", attrs={"class": "byline"}, string=byline)
        )
    if notice:
        soup.insert(0, soup.new_tag("p", attrs={"class": "notice"}, string=notice))
    for table in soup.select("table:not(table *)"):
        table.wrap(soup.new_tag("div", attrs={"class": "scrolls"}))
    for code in soup.select("pre > code"):
        _split_lines(code)
    faces = fonts.faces(soup.text, maths.typeset(document))
    for tag in soup(CHART):
        output = document.charts[int(str(tag["number"]))]
        tag.replace_with(PreformattedString(output.data["text/html"]))
    for tag in soup(MARK):
        tag.decompose()
    return Template(Path(__file__).with_name("page.html").read_text("utf-8")).substitute(
        lang=escape(front.get("lang") or "en"),
        title=escape(front["title"]),
        tags=_tags(front, author),
        faces=faces,
        from_web="".join(
            f"; {kind}-src data: blob: http: https:"
            for kind, tags in _FROM_WEB.items()
            if soup.select(f":is({tags})[src*='//']:not([src^=data])")
        ),
        body=str(soup),
    )


def _split_lines(code: Tag) -> None:
    """So that a line which wraps can go on under its own indent."""
    lines = code.decode_contents().splitlines(keepends=True)
    indents = (len(text) - len(text.lstrip(" ")) for text in code.text.splitlines())
    code.clear()
    for line, indent in zip(lines, indents, strict=False):
        code.append(
            parsed(f'<pre><span style="--indent:{indent}ch">{line}</span></pre>')("span")[0]
        )


def _tags(front: dict[str, Any], author: str) -> str:
    """For search engines and social cards."""
    image = front_matter.card_address(front)
    values = {
        "author": author,
        "description": front.get("description"),
        "og:type": "article",
        "og:title": front["title"],
        "og:description": front.get("description"),
        "og:url": front.get("url"),
        "og:image": image,
        "og:image:alt": front.get("image-alt"),
        "article:published_time": front.get("date")
        and front_matter.iso(parser.parse(front["date"])),
        "twitter:card": "summary_large_image" if image else "summary",
    }
    return "\n".join(
        f'<meta {"property" if name.startswith(("og:", "article:")) else "name"}="{name}" '
        f'content="{escape(str(value))}">'
        for name, value in values.items()
        if value
    )
