"""A post's images, linked files and links to other notebooks."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from bs4 import Tag

from explorable.post import media
from explorable.post.document import Document
from explorable.post.inputs import Stamp, stamp

_EMBEDDED = {"src": "[src]", "poster": "[poster]", "data": "object[data]"}
_EMBEDDED |= {"href": "image[href]", "xlink:href": r"image[xlink\:href]"}
_FETCHES = re.compile(r"""@import|url\(\s*['"]?(?!data:|#)[^'"\s)]""")
_ON_THIS_MACHINE = re.compile(
    r"(?i:file:|[a-z]:(/|\\|%5C))|~/|/(home|Users|root|tmp|mnt|Volumes|private|var)/."
)
_PLAYED = {
    "img": "image",
    "iframe": "video or page",
    "video": "video",
    "audio": "sound",
    "source": "video",
}


def own_name(name: str, content: bytes) -> str:
    """A post's files carry a hash of their content, so none can be taken for the author's."""
    stem = re.sub(r"[^a-z0-9]+", "-", Path(name).stem.lower()).strip("-") or "file"
    return f"{stem}-{sha256(content).hexdigest()[:8]}{Path(name).suffix.lower()}"


class File(NamedTuple):
    name: str
    content: bytes
    kind: str


def _cleaned(name: str, content: bytes, kind: str, is_picture: bool) -> File:
    content, now = media.cleaned(content, "image/" if is_picture and "svg" not in kind else kind)
    if now.startswith("image/") and now != media.kind_of(name):
        name = f"{Path(name).stem}.{now.removeprefix('image/').removesuffix('+xml')}"
    return File(name, content, now)


def _clean_data(tag: Tag) -> None:
    """Styles, scripts and any attribute may hold a picture."""
    for name, value in tag.attrs.items():
        if isinstance(value, str) and not (name in _EMBEDDED and tag.css.match(_EMBEDDED[name])):
            tag[name] = media.with_clean_data(value)
    if tag.name in ("script", "style") and tag.string:
        tag.string = type(tag.string)(media.with_clean_data(tag.string))


class Links:
    """`files` collects what goes beside the post, which is in the folder `place`.

    `stamps` has each file that was looked for, as it stood then.
    """

    def __init__(self, document: Document, place: Path, to: str) -> None:
        self.document = document
        self.place = place
        self.to = to
        self.files: dict[str, bytes] = {}
        self.stamps: dict[str, Stamp] = {}

    def beside(self, name: str, content: bytes) -> str:
        name = own_name(name, content)
        self.files[name] = content
        return name

    def read(self, place: Tag | int, address: str, is_picture: bool = False) -> File | None:
        """A local file, as it stands after the run."""
        path = Path(os.path.abspath(self.document.path.parent / unquote(address)))
        self.stamps[str(path)] = stamp(path)
        if not os.path.isfile(path):
            self._refuse_private(place, address)
            return None
        with self._naming(place, path.name):
            return _cleaned(path.name, path.read_bytes(), media.kind_of(path.name), is_picture)

    @contextmanager
    def _naming(self, place: Tag | int, name: str) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            self.document.stop(place, f"{name} {error}")

    def _refuse_private(self, place: Tag | int, address: str) -> None:
        is_found_here = address.startswith("/") and os.path.isfile(unquote(address))
        if is_found_here or _ON_THIS_MACHINE.match(address):
            advice = "put the file beside the notebook, and link to it by its name"
            self.document.stop(place, f"no reader can follow {unquote(address)}: {advice}")

    def resolve(self) -> None:
        soup = self.document.soup
        for tag in soup(True):
            with self._naming(tag, "a file that is written into it"):
                _clean_data(tag)
        for attribute, selector in _EMBEDDED.items():
            for tag in soup.select(selector):
                tag[attribute] = self._embedded(tag, str(tag[attribute]))
        for tag in soup.select("a[href]"):
            self._link(tag, str(tag["href"]))
        if self.to != "html":
            return
        for tag in soup.select("link, [srcset], style, [style]"):
            styles = f"{tag.get('style')} {tag.string if tag.name == 'style' else ''}"
            if tag.name == "link" or tag.has_attr("srcset") or _FETCHES.search(styles):
                self.document.note(tag, f"what a <{tag.name}> would fetch is left out")
            del tag["srcset"]
            if tag.name == "link":
                tag.decompose()

    def _address(self, file: File) -> str:
        if self.to == "md":
            return self.beside(file.name, file.content)
        return media.address_of(file.content, file.kind)

    def _attached(self, tag: Tag, name: str) -> str:
        attached = self.document.book.cells[self.document.number(tag) - 1].get("attachments", {})
        for kind, content in (attached.get(unquote(name)) or attached.get(name, {})).items():
            return f"data:{kind};base64,{content}"
        self.document.stop(tag, f"it has no attachment called {unquote(name)}")

    def _embedded(self, tag: Tag, address: str) -> str:
        is_picture = tag.name in ("img", "image")
        if address.startswith("attachment:"):
            address = self._attached(tag, address.removeprefix("attachment:"))
        if address.startswith("data:"):
            with self._naming(tag, "a picture" if is_picture else "a video or another file"):
                inline = _cleaned("figure", *media.decoded(address), is_picture)
            is_image = inline.kind.startswith("image/")
            return self._address(inline) if is_image else media.address_of(*inline[1:])
        is_local = not re.match(r"[a-z]{2,}:|//", address, re.IGNORECASE)
        path = re.split("[?#]", address)[0]
        if is_local and (file := self.read(tag, path, is_picture)):
            return self._address(file)
        self._refuse_private(tag, address)
        if tag.name in _PLAYED and re.match("https?:|//", address, re.IGNORECASE):
            self.document.note(
                tag, f"readers will fetch the {_PLAYED[tag.name]} {address} from the web"
            )
            return address
        if self.to == "md" and (not is_local or address.startswith("/")):
            return address
        if is_local:
            self.document.stop(tag, f"there is no file {unquote(path)}")
        advice = "save that beside the notebook and link to it there, or use --to md"
        self.document.stop(tag, f"the post would have to fetch {address}: {advice}")

    def _link(self, tag: Tag, address: str) -> None:
        self._refuse_private(tag, address)
        if re.match(r"[a-z][\w+.-]+:|[/#?]|$", address, re.IGNORECASE):
            return
        parts = urlsplit(address)
        name = Path(unquote(parts.path))
        if name.suffix == ".ipynb":
            self._link_to_post(tag, name, parts.fragment)
        elif file := self.read(tag, parts.path):
            tag["href"] = self._address(file)
            tag["download"] = file.name
            self.document.note(tag, f"the linked file {name} is published with the post")
        else:
            self.document.note(tag, f"the link to {name} is kept, though there is no such file")

    def _link_to_post(self, tag: Tag, notebook: Path, fragment: str) -> None:
        anchor = f"#{fragment}" if fragment else ""
        if notebook == Path(self.document.path.name):
            tag["href"] = anchor or "#"
        elif (self.place.absolute().parent / notebook.stem / f"index.{self.to}").is_file():
            page = "index.html" if self.to == "html" else ""
            tag["href"] = f"../{quote(notebook.stem)}/{page}{anchor}"
        else:
            self.document.note(tag, f"{notebook} has no post beside this one, and so no link")
            tag.unwrap()
