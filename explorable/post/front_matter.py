"""What a post says about itself: YAML in its first cell, as for Quarto, and its title."""

import re
import time
from datetime import datetime
from itertools import pairwise
from textwrap import dedent
from typing import Any
from urllib.parse import urljoin

import yaml
from bs4 import Tag
from dateutil import parser

from explorable.basics import checks as check
from explorable.post import maths, options
from explorable.post.document import HIDDEN, MARK, Document

_AS_TEXT = "title", "subtitle", "description", "date", "url", "lang"
_UNSEEN = f"details, details *, {HIDDEN}, :is({HIDDEN}) *"
_IN_MARKDOWN = re.compile(r"\s*---[ \t]*\n[a-z][\w-]*:.*?\n(---|\.\.\.)[ \t]*(\n|$)", re.DOTALL)
_MATHS_OR_DOLLAR = re.compile(rf"({maths.BY_PANDOCS_RULE.pattern})|\\?\$")
_FASTPAGES = re.compile(  # a first cell with a title, a summary, and a list of that tool's options
    r"\s*# +(?P<title>.+)\s+(?:> *(?P<description>.+)\s+)?(?P<options>(?:- *\w+ *:.*\s*)+)"
)
_FASTPAGES_OPTION = re.compile(r"(?m)^- *(toc|badges|comments|categories|branch|hide) *:")


def _fastpages(source: str) -> dict[str, str]:
    found = _FASTPAGES.fullmatch(source)
    if not (found and _FASTPAGES_OPTION.search(found["options"])):
        return {}
    return {
        name: re.sub(r'^"(.*)"$', r"\1", (text or "").strip())
        for name, text in found.groupdict().items()
    }


def _yaml(source: str, kind: str) -> str:
    """The front matter with which a first cell opens, if it has any."""
    if kind == "raw" and source.lstrip().startswith("---"):
        return source
    found = _IN_MARKDOWN.match(source) if kind == "markdown" else None
    return found[0] if found else ""


def without_options(source: str, kind: str) -> str:
    """The first cell's text, less any front matter or options for fastpages."""
    if parts := _fastpages(source) if kind == "markdown" else None:
        return f"# {parts['title']}\n\n{parts['description']}"
    return source.removeprefix(_yaml(source, kind))


def read(document: Document) -> dict[str, Any]:
    """Every value is text, or holds text. What it means is for the site to say."""
    if not document.book.cells:
        return {}
    first = document.book.cells[0]
    asked, source = options.read(document, 1)
    is_marked = asked.get("code-fold") or not asked.get("include", True)
    if is_marked and without_options(source, first.cell_type) != source:
        document.stop(1, "its front matter would be published: open the cell, and remove its marks")
    if first.cell_type == "markdown" and (parts := _fastpages(source)):
        given = _parsed(document, re.sub(r"(?m)^- *(\w+) *: *", r"\1: ", parts["options"]))
        kept = {name: given.pop(name) for name in ("author", "categories") if name in given}
        if given:
            document.note(1, f"these options for fastpages are left out: {check.listed(given)}")
        return kept | {"description": parts["description"]}
    front = _parsed(document, _yaml(source, first.cell_type))
    if not (front.get("url") or "https://").startswith(("http://", "https://")):
        document.stop(1, f"url must be the post's whole address, not {front['url']!r}")
    if isinstance(front.get("execute"), dict):
        document.defaults = front.pop("execute")
    if isinstance(image := front.get("image"), dict):  # as for Jekyll
        front |= {"image": image.get("path"), "image-alt": image.get("alt")}
    if authors := front.get("author") or front.pop("authors", None):
        front["author"] = [*map(_name, authors)] if isinstance(authors, list) else _name(authors)
    if front.get("date"):
        front["date"] = _date(document, front["date"])
    return front


def _name(author: object) -> str:
    """Quarto and MyST may give a name in parts, and beside an address."""
    if not isinstance(author, dict):
        return str(author)
    parts = "name", "literal", "given", "dropping-particle", "non-dropping-particle", "family"
    return " ".join(_name(author[part]) for part in parts if part in author)


def _date(document: Document, text: str) -> str:
    """As sites read it. It is read in two ways here, which differ in all that it leaves open."""
    if text in ("today", "now", "last-modified"):  # with its zone, so that it is past everywhere
        seconds = document.path.stat().st_mtime if text == "last-modified" else time.time()
        return datetime.fromtimestamp(int(seconds)).astimezone().isoformat()
    ways = {False: datetime(2000, 1, 1), True: datetime(2004, 3, 3)}
    try:
        (found,) = {
            parser.parse(text, default=rest, dayfirst=swap and not text[:4].isdigit())
            for swap, rest in ways.items()
        }
    except (ValueError, OverflowError):
        document.stop(
            1, f"the date {text!r} does not name one day for sure: write it as 2026-03-06"
        )
    return text if re.match(r"\d{4}-\d\d-\d\d", text) else iso(found)


def iso(moment: datetime) -> str:
    return re.sub("T00:00:00$", "", moment.isoformat())


def _parsed(document: Document, source: str) -> dict[str, Any]:
    source = re.split(r"(?m)^(?:---|\.\.\.)\s*$", source.strip().removeprefix("---"))[0]
    try:
        front = yaml.load(source, yaml.BaseLoader) or {}
    except yaml.YAMLError as error:
        why = " ".join(str(error).split())
        document.stop(1, f"the front matter is not YAML, so quote any text with a colon: {why}")
    if not isinstance(front, dict) or source.lstrip().startswith("{"):
        document.stop(1, "the front matter must be lines such as title: My post")
    for name in front.keys() & _AS_TEXT:
        if not isinstance(front[name], str):
            document.stop(1, f"the front matter's {name} must be text, so put it in quotes")
    lines = ["" if line.startswith("#") else line for line in dedent(source).splitlines(True)]
    keys = [key for key, _ in getattr(yaml.compose(source), "value", ())]
    starts = [*(key.start_mark.line for key in keys), len(lines)]
    for key, (start, end) in zip(keys, pairwise(starts), strict=True):
        document.typed[key.value] = front[key.value], "".join(lines[start:end]).rstrip() + "\n"
    return front


def settle_title(document: Document, front: dict[str, Any]) -> None:
    """The front matter's, or the first top-level heading, or a heading that opens the notebook.

    Without any of those it is the file's name. It becomes the first <h1>.
    """
    heading = document.soup.select_one(f"h1:not({_UNSEEN})")
    opening = document.soup.select_one(f":not({MARK}, {_UNSEEN})")
    if not (heading or front.get("title")) and opening and re.fullmatch(r"h\d", opening.name):
        heading = opening
        heading.name = "h1"
    if front.get("title"):
        given = _line(document, "h1", front["title"])
        if heading and maths.as_text(document, heading) == maths.as_text(document, given):
            given.decompose()
        else:
            heading = given
    heading = heading or _line(document, "h1", document.path.stem)
    front["title"] = maths.as_text(document, heading)
    if heading.find_previous(["details", "h1"]):
        document.soup.insert(0, heading)
    if subtitle := front.pop("subtitle", ""):
        heading.insert_after(_line(document, "p", subtitle, "subtitle"))


def _line(document: Document, name: str, text: str, kind: str = "") -> Tag:
    """Text of the front matter, at the top of the post. It may hold maths, or a price."""
    text = _MATHS_OR_DOLLAR.sub(lambda found: found[1] or r"\$", text)
    tag = document.soup.new_tag(name, attrs={"class": kind} if kind else {}, string=text)
    document.soup.insert(0, tag)
    maths.find(document, tag)
    return tag


def byline(front: dict[str, Any]) -> tuple[str, str]:
    """The authors, and the date."""
    given = front.get("author") or []
    names = given if isinstance(given, list) else [given]
    date = ""
    if front.get("date"):
        day = parser.parse(front["date"])
        is_english = (front.get("lang") or "en").startswith("en")
        date = f"{day.day} {day:%B %Y}" if is_english else f"{day:%Y-%m-%d}"
    return check.listed(names) if names else "", date


def card_address(front: dict[str, Any]) -> str:
    """Of the social card's picture: its whole address, if the post's own is known."""
    url, image = front.get("url") or "", front.get("image") or ""
    folder = url if url.endswith(("/", ".html")) else f"{url}/"
    return urljoin(folder, image) if url and image else image
