"""A post as Markdown that Hugo and Jekyll both build, as they come, into the same text.

Hugo drops raw HTML unless it is told not to, so all that Markdown can say is said in Markdown.
"""

import json
import re
from collections.abc import Callable
from copy import copy
from datetime import UTC, datetime
from html import escape
from io import BytesIO
from itertools import count, product
from typing import Any
from urllib.parse import quote, unquote

import yaml
from bs4 import Tag
from dateutil import parser
from markdownify import MarkdownConverter
from PIL import Image

from explorable.export.snippets import snippet
from explorable.post import front_matter, media
from explorable.post.document import CHART, HIDDEN, MARK, Document, parsed
from explorable.post.links import Links

_XHTML = '<html xmlns="http://www.w3.org/1999/xhtml" lang="en"><head/><body>{}</body></html>'
_SPECIAL = re.compile(
    r"[`*\[\]<>|$&~]|\\(?![a-zA-Z])|(?<![^\W_])_|_(?![^\W_])|\{(?=[{%:])|-(?=-)"
    r"|^[#=:]|^[-+](?= )|^\d(?=\d*[.)] )",  # which would start a heading or a list
    re.MULTILINE,
)
_RENAMED = {"url": "canonical_url", "lang": "locale"}  # under which names Hugo's build fails
_LANG = "!binary bGFuZw==: {}  # lang, spelt so that Jekyll reads it and Hugo does not fail on it\n"
_SHORTCODE = re.compile(r"\{\{[<%]|\{%-?\s*endraw")  # which a site would run, even in code
# Jekyll 3 ignores render_with_liquid.
_RAW = "<!-- {{% raw %}} -->\n\n{}\n\n<!-- {{% endraw %}} -->"
_RULES = {"": "---", "left": ":--", "center": ":-:", "right": "--:"}
_BLOCKS = {"details", "summary", "center", "div", "figure"}
_INLINE = {"sub", "sup", "kbd", "mark", "u", "small", "span", "font"}
_OPAQUE = {"iframe", "video", "audio", "object", "svg", "math"}


def page(document: Document, front: dict[str, Any], notice: str, links: Links) -> str:
    document.soup("h1")[0].decompose()  # the site shows the title
    for tag in document.soup.select(HIDDEN):  # unless a script may show it
        if not (tag.decomposed or (tag.find_parent(class_="output") and document.soup.script)):
            tag.decompose()
    head = _head(document, front, is_draft=bool(notice))
    body = _Converter(document, links).convert_soup(document.soup).strip()
    if re.search(r"\{[{%]", body):
        body = _RAW.format(body)
    return "\n\n".join(filter(None, [f"---\n{head}---", notice, body])) + "\n"


def _head(document: Document, given: dict[str, Any], is_draft: bool) -> str:
    front = {"layout": "page", "render_with_liquid": False, **given}
    if (card := front_matter.card_address(front)).startswith(("http:", "https:", "/")):
        front = {"images": [card], **front, "image": card}  # for Hugo, and for Jekyll
    elif card:  # Hugo finds a file called cover, but Jekyll would look at the root of the site
        front.setdefault("cover", {"image": front.pop("image"), "relative": True})
    draft, published = (str(front.get(name)).lower() for name in ("draft", "published"))
    if is_draft or draft in ("true", "yes", "on") or published in ("false", "no", "off"):
        front |= {"draft": True, "published": None}  # Hugo fails on false, and Jekyll takes either
    if front.get("date"):
        moment = parser.parse(front["date"])
        if moment.replace(tzinfo=moment.tzinfo or UTC) > datetime.now(UTC):
            document.note(1, "its date is still to come, and until then Hugo leaves the post out")
    head = ""
    for name, value in front.items():
        as_read, lines = document.typed.get(name, (None, ""))
        if lines and value == as_read and name not in _RENAMED:
            head += lines
        else:
            head += yaml.safe_dump(
                {_RENAMED.get(name, name): value}, allow_unicode=True, width=1_000
            )
    if not (front.get("lang") or "en").startswith("en"):
        head += _LANG.format(json.dumps(front["lang"]))
    return head


def _text(text: str) -> str:
    """Both read a character's number alike, where their backslashes differ."""
    return _SPECIAL.sub(lambda found: f"&#{ord(found[0])};", text)


def _anchor(name: str) -> str:
    """Jekyll takes only plain ids."""
    return "at-" + re.sub(r"[^a-zA-Z0-9-]", lambda found: f"{ord(found[0]):x}", name)


def _framed(tag: Tag, name: str, content: bytes) -> str | None:
    if name.endswith(".svg"):
        paper = r'\g<0><rect x="-50%" y="-50%" width="200%" height="200%" fill="white"/>'
        return re.sub(r"<svg\b[^>]*(?<!/)>", paper, content.decode(), count=1)
    sides = (str(tag.get(side, "")).removesuffix("px") for side in ("width", "height"))
    width, height = (int(side) if side.isdigit() else 0 for side in sides)
    image = Image.open(BytesIO(content))
    is_opaque = image.convert("RGBA").getchannel("A").getextrema() == (255, 255)
    if is_opaque and not (width or height):
        return None
    scale = width / image.width or height / image.height or 1
    size = f'width="{scale * image.width:.0f}" height="{scale * image.height:.0f}"'
    address = media.address_of(content, str(image.get_format_mimetype()))
    parts = f'<rect {size} fill="white"/><image {size} href="{address}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{parts}</svg>'


class _Converter(MarkdownConverter):
    def __init__(self, document: Document, links: Links) -> None:
        super().__init__(heading_style="atx", bullets="-", autolinks=False)
        self.document = document
        self.links = links
        self.headings = {tag["id"] for tag in document.soup.select("h1, h2, h3, h4, h5, h6")}

    def escape(self, text: str, parent_tags: set[str]) -> str:
        return _text(text)

    def get_conv_fn(self, tag_name: str) -> Callable[..., str] | None:
        if tag_name in {*_BLOCKS, *_INLINE, *_OPAQUE, CHART, MARK}:
            return self.convert_html
        return super().get_conv_fn(tag_name)  # type: ignore[misc]

    def convert_html(self, tag: Tag, text: str, parent_tags: set[str]) -> str:
        if tag.name == CHART:
            return f"\n\n{self._chart(tag)}\n\n"
        if tag.has_attr("data-tex"):  # a site would curl its primes, and a comment ends its line
            tex = _text(" ".join(re.sub(r"(?<!\\)%.*(?=\n)", "", tag.text).split()))
            return re.sub(r"""['"]|\.(?=\.)""", lambda found: f"&#{ord(found[0])};", tex)
        if "footnote-ref" in tag.get_attribute_list("class"):
            return f"[^{str(tag('a')[0]['href'])[1:]}]"
        if "alert" in tag.get_attribute_list("class"):
            return self.convert_blockquote(tag, text, parent_tags)  # type: ignore[attr-defined]
        is_output = "output" in tag.get_attribute_list("class")
        is_folded = tag.name == "details" and not tag.has_attr("open")
        is_whole = (
            is_folded
            or tag.name in _OPAQUE
            or (is_output and (tag.script or "paper" in tag["class"]))
        )
        if not is_whole and tag.name in ("div", "span", MARK) and not tag.get("style"):
            return f"\n\n{text}\n\n" if tag.name == "div" else text
        self.document.note(tag, "it needs HTML, which Hugo leaves out unless unsafe = true")
        if is_whole:
            return f"\n\n<div>{self._one_block(tag)}</div>\n\n"
        opening = str(tag).partition(">")[0]
        if tag.name in _INLINE:
            return f"{opening}>{text}</{tag.name}>"
        if tag.name == "summary":
            return f"\n\n{opening}>{text}</summary>\n\n"
        return f'\n\n{opening} markdown="1">\n\n{text.strip()}\n\n</{tag.name}>\n\n'

    def _one_block(self, tag: Tag) -> str:
        """HTML with no empty line. Hugo keeps it or drops it whole, and so never opens a fold."""
        tag = copy(tag)
        for chart in tag(CHART):
            chart.replace_with(parsed(self._chart(chart, as_html=True)))
        for mark in tag(MARK):
            mark.decompose()
        html = re.sub(r"(?s)<pre.*?</pre>", lambda pre: pre[0].replace("\n", "&#10;"), str(tag))
        return re.sub(r"\n\s*\n", "\n", re.sub(r"\{(?=\{[%<]|%-?\s*endraw)", "&#123;", html))

    def _chart(self, tag: Tag, as_html: bool = False) -> str:
        """Where Hugo drops the frame, it shows what is hidden here instead."""
        output = self.document.charts[int(str(tag["number"]))]
        about = output.metadata["explorable"]
        picture = self.links.beside("chart.svg", output.data["image/svg+xml"].encode())
        readout = "  \n".join(map(_text, output.data["text/plain"].splitlines()))
        still = f"![{_text(about['alt'])}]({picture})\n\n{readout}"
        if not about["live"]:
            image = f'<img src="{picture}" alt="{escape(about["alt"])}"/><p>{readout}</p>'
            return image if as_html else still
        # Hugo refuses an .html file beside a post.
        live = self.links.beside("chart.xhtml", _XHTML.format(output.data["text/html"]).encode())
        if as_html:
            return snippet(about["alt"], live)
        link = f"[Open this with its controls]({live})"
        return f'{snippet(about["alt"], live)}\n<div hidden="">\n\n{still}\n\n{link}\n\n</div>'

    def convert_hN(self, n: int, tag: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{'#' * n} {' '.join(text.split())} {{#{_anchor(str(tag['id']))}}}\n\n"

    def convert_a(self, tag: Tag, text: str, parent_tags: set[str]) -> str:
        address, _, anchor = str(tag.get("href", "")).partition("#")
        if "footnote-backref" in tag.get_attribute_list("class") or not (address or anchor):
            return "" if anchor else text
        if address.startswith("../") or (not address and unquote(anchor) in self.headings):
            anchor = anchor and _anchor(unquote(anchor))
        return f"[{text}]({quote(address + (anchor and f'#{anchor}'), safe='%/:?&=#+,;@~')})"

    def convert_img(self, tag: Tag, text: str, parent_tags: set[str]) -> str:
        """Markdown cannot give an image a size or light paper, and an SVG around it can."""
        name = str(tag.get("src", ""))
        if name in self.links.files and (framed := _framed(tag, name, self.links.files[name])):
            name = self.links.beside("figure.svg", framed.encode())
        return f"![{_text(str(tag.get('alt', '')))}]({quote(name, safe='%/:?&=+,;@~')})"

    def convert_input(self, tag: Tag, text: str, parent_tags: set[str]) -> str:
        return "[x]" if tag.has_attr("checked") else "[ ]"

    def convert_code(self, tag: Tag, text: str, parent_tags: set[str]) -> str:
        if _SHORTCODE.search(tag.text):
            return _text(tag.text)
        code = super().convert_code(tag, text, parent_tags)  # type: ignore[misc]
        return code.replace("|", r"\|") if "table" in parent_tags else code

    def convert_pre(self, tag: Tag, text: str, parent_tags: set[str]) -> str:
        code = tag.text.rstrip()
        if _SHORTCODE.search(code):
            lines = (re.sub(r"^ | (?= )|^$", "&#160;", _text(line)) for line in code.split("\n"))
            return "\n\n" + "  \n".join(lines) + "\n\n"
        language = re.findall(r"language-([\w+-]+)", str(tag.code and tag.code.get("class")))
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
        return f"\n\n{fence}{next(iter(language), 'text')}\n{code}\n{fence}\n\n"

    def convert_li(self, tag: Tag, text: str, parent_tags: set[str]) -> str:
        if "footnote-item" in tag.get_attribute_list("class"):
            return f"[^{tag['id']}]: " + text.strip().replace("\n", "\n    ") + "\n\n"
        return super().convert_li(tag, text, parent_tags)  # type: ignore[misc]

    def convert_hr(self, tag: Tag, text: str, parent_tags: set[str]) -> str:
        return "" if "footnotes-sep" in tag.get_attribute_list("class") else "\n\n***\n\n"

    def convert_table(self, tag: Tag, text: str, parent_tags: set[str]) -> str:
        """A cell that spans others is repeated, and several rows of headers become one."""
        cells: dict[tuple[int, int], str] = {}
        rules: dict[int, str] = {}
        usual = "right" if tag.find_parent(class_="output") else ""  # as JupyterLab sets a result
        rows = tag("tr")
        for y, row in enumerate(rows):
            for cell in row(["td", "th"], recursive=False):
                x = next(x for x in count() if (y, x) not in cells)
                spans = (range(int(str(cell.get(span, "1")))) for span in ("rowspan", "colspan"))
                words = self.process_tag(cell, parent_tags | {"table"})  # type: ignore[attr-defined]
                side = re.search(
                    r"""align["':=\s]+(left|center|right)""", str(cell).partition(">")[0]
                )
                rules[x] = _RULES[side[1] if side else usual]
                cells |= {(y + down, x + across): words for down, across in product(*spans)}
        columns = range(1 + max((x for _, x in cells), default=0))
        top = len(tag.select("thead tr"))
        header = [" ".join(cells.get((y, x), "") for y in range(top)).strip() for x in columns]
        body = [[cells.get((y, x), "") for x in columns] for y in range(top, len(rows))]
        lines = (
            f"| {' | '.join(row)} |"
            for row in [header, [rules.get(x, "---") for x in columns], *body]
        )
        caption = self.process_tag(tag.caption, parent_tags) if tag.caption else ""  # type: ignore[attr-defined]
        return f"\n\n{caption.strip()}\n\n" + "\n".join(lines) + "\n\n"

    def convert_td(self, tag: Tag, text: str, parent_tags: set[str]) -> str:
        return " ".join(text.split())

    convert_th = convert_td
