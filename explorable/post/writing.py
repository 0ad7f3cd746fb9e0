"""Making a post from start to end, and replacing its earlier files as a set."""

import re
from base64 import b64decode
from pathlib import Path
from typing import Any

from explorable.export import disk
from explorable.post import as_html, as_markdown, body, front_matter, running
from explorable.post.document import CHART, Document
from explorable.post.inputs import Stamp
from explorable.post.links import Links, own_name
from explorable.post.results import Results

_DRAFT = "This is a draft"
NOTICE = f"{_DRAFT}: it has still pictures, and no controls."
PREVIEW = f"{_DRAFT}: to publish it, make the post again, without watching."
NOT_RUN = "The cells were not run again, so their results are those of the last run."
_OWN_FILE = re.compile(r"([a-z0-9-]{1,200})-[0-9a-f]{8}(\.\w+)?")


class Post:
    """A notebook's post, which can be built again and again. `page` is where it goes.

    A `preview` is a draft that may reuse the last run's results. A finished post never does.
    """

    def __init__(
        self,
        notebook: Path,
        directory: disk.Directory = None,
        to: str = "html",
        code: bool = False,
        overwrite: bool = False,
        draft: bool = False,
        preview: bool = False,
    ) -> None:
        self.notebook = notebook
        self._to = to
        self._code = code
        self._overwrite = overwrite
        self._notice = NOTICE if draft else PREVIEW if preview else ""
        self._preview = preview
        place = disk.folder() / notebook.stem if directory is None else disk.folder(directory)
        self.page = place / f"{'draft' if self._notice else 'index'}.{to}"
        self.results = Results(with_controls=not draft)
        self.linked: dict[str, Stamp] = {}
        disk.check_folder(place, [] if self._may_replace() else [self.page.name])

    def write(self) -> None:
        """Build it, and say how that went."""
        print(f"Wrote {self.page}", *self.build(), sep="\n  ", flush=True)

    def build(self) -> list[str]:
        """Write it as the notebook now stands. Returns notes on what it leaves out."""
        document = Document(self.notebook, running.read(self.notebook))
        front = front_matter.read(document)
        wants_card = bool(front.get("url")) and not front.get("image")
        is_fresh = self.results.fill(document, wants_card, may_reuse=self._preview)
        body.build(document, self._code)
        front_matter.settle_title(document, front)
        links = Links(document, self.page.parent, self._to)
        self.linked = links.stamps
        links.resolve()
        _add_card(document, front, links)
        notice = self._notice if is_fresh else f"{self._notice} {NOT_RUN}"
        if self._to == "html":
            text = as_html.page(document, front, notice)
        else:
            text = as_markdown.page(document, front, notice, links)
        files = {name: content for name, content in links.files.items() if name in text}
        _replace(self.page, text, files, self._may_replace())
        return document.notes if is_fresh else [NOT_RUN, *document.notes]

    def _may_replace(self) -> bool:
        return self._overwrite or bool(self._notice and f"{_DRAFT}: " in _read(self.page))


def _add_card(document: Document, front: dict[str, Any], links: Links) -> None:
    """Sites fetch a card by its address, so it lies beside the page, even one in HTML."""
    image = str(front.get("image") or "")
    in_view = document.soup.select(f"{CHART}:not(details *)")
    charts = [document.charts[int(str(tag["number"]))] for tag in in_view]
    cards = [output.data["image/png"] for output in charts if "image/png" in output.data]
    if image and (file := links.read(1, image, is_picture=True)):
        front["image"] = links.beside(f"cover{Path(file.name).suffix}", file.content)
    elif image and not re.match("https?:|/", image):
        document.stop(1, f"there is no file {image}")
    elif cards:
        front["image"] = links.beside("cover.png", b64decode(cards[0]))
    elif front.get("url") and not image:
        document.note(1, "its social card has no picture: show a Chart, or name an image")
    if front.get("image") and not front_matter.card_address(front).startswith("http"):
        document.note(1, "add url to the front matter: a social card needs it to find its picture")
    if image.lower().endswith(".svg"):
        document.note(1, "social sites do not show an SVG on a card: name a PNG or a JPEG")


def _read(page: Path) -> str:
    return page.read_text(encoding="utf-8", errors="replace") if page.is_file() else ""


def _replace(page: Path, text: str, files: dict[str, bytes], overwrite: bool) -> None:
    """A file is the post's own if its earlier page names it, and its name has its own hash."""
    place = page.parent
    earlier = _read(page)
    there = {path.name: path for path in place.glob("*") if path.is_file()}
    changed = [name for name in files if name in there and there[name].read_bytes() != files[name]]
    if changed:
        raise FileExistsError(f"{place / changed[0]} has been edited: move it, or delete it")
    new = {name: content for name, content in files.items() if name not in there}
    disk.write({**new, page.name: text.encode()}, place, overwrite)
    for draft in (place / "draft.html", place / "draft.md") if page.stem == "index" else ():
        if f"{_DRAFT}: " in _read(draft):
            earlier += _read(draft)
            draft.unlink()  # or it would be uploaded with the post, and may hold what has been cut
    pages = "".join(_read(place / f"{a}.{b}") for a in ("index", "draft") for b in ("html", "md"))
    for name, path in there.items():
        found = _OWN_FILE.fullmatch(name)
        is_stale = found and name in earlier and name not in pages
        if found and is_stale and name == own_name(found[1] + path.suffix, path.read_bytes()):
            path.unlink()
