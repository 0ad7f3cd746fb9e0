"""A post's images, linked files and links to other notebooks."""

import mimetypes
import os
import re
from base64 import b64decode, b64encode
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import Tag

from explorable.post.document import Document
from explorable.post.photos import without_records

_EMBEDDED = {"src": "[src]", "poster": "[poster]", "data": "object[data]"}
_FETCHES = re.compile(r"""@import|url\(\s*['"]?(?!data:|#)[^'"\s)]""")
_ON_THIS_MACHINE = re.compile(
    r"(?i:file:|[a-z]:(/|\\|%5C))|~/|/(home|Users|root|tmp|mnt|Volumes|private|var)/."
)
# How Android, iPhones and FFmpeg start the record of where a video was taken.
_VIDEO_PLACE = re.compile(
    rb"(?s)\xa9xyz.{4}[-+]\d\d|mdtacom\.apple\.quicktime\.location\.ISO6709|loci\0{4}.{0,99}earth"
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


class Links:
    """`files` collects what goes beside the post, which is in the folder `place`."""

    def __init__(self, document: Document, place: Path, to: str) -> None:
        self.document = document
        self.place = place
        self.to = to
        self.files: dict[str, bytes] = {}

    def beside(self, name: str, content: bytes) -> str:
        name = own_name(name, content)
        self.files[name] = content
        return name

    def read(self, place: Tag | int, address: str) -> bytes | None:
        """A local file, as it stands after the run."""
        path = Path(os.path.abspath(self.document.path.parent / unquote(address)))
        if not os.path.isfile(path):
            self._refuse_private(place, address)
            return None
        if path.suffix.lower() in (".heic", ".heif"):
            self.document.stop(place, f"{path.name} may record where it was taken: save it as JPEG")
        self._refuse_located_video(place, content := path.read_bytes())
        return without_records(content)

    def _refuse_located_video(self, place: Tag | int, content: bytes) -> None:
        if _VIDEO_PLACE.search(content):
            advice = "export it again without its location"
            self.document.stop(place, f"a video records where it was taken: {advice}")

    def _refuse_private(self, place: Tag | int, address: str) -> None:
        is_found_here = address.startswith("/") and os.path.isfile(unquote(address))
        if is_found_here or _ON_THIS_MACHINE.match(address):
            advice = "put the file beside the notebook, and link to it by its name"
            self.document.stop(place, f"no reader can follow {unquote(address)}: {advice}")

    def resolve(self) -> None:
        soup = self.document.soup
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

    def _address(self, name: str, content: bytes) -> str:
        if self.to == "md":
            return self.beside(name, content)
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        return f"data:{kind};base64,{b64encode(content).decode()}"

    def _embedded(self, tag: Tag, address: str) -> str:
        if inline := re.fullmatch(r"data:(image/[\w+]+);base64,(.*)", address, re.DOTALL):
            return self._image(*inline.groups())
        if address.startswith("attachment:"):
            cell = self.document.book.cells[self.document.number(tag) - 1]
            name = address.removeprefix("attachment:")
            attached = cell.get("attachments", {})
            for kind, content in (attached.get(unquote(name)) or attached.get(name, {})).items():
                return self._image(kind, content)
            self.document.stop(tag, f"it has no attachment called {unquote(name)}")
        if video := re.fullmatch(r"data:video/[^,]+;base64,(.*)", address, re.DOTALL):
            self._refuse_located_video(tag, b64decode(video[1] + "=="))
        if address.startswith("data:"):
            return address
        is_local = not re.match(r"[a-z]{2,}:|//", address, re.IGNORECASE)
        path = re.split("[?#]", address)[0]
        if is_local and (content := self.read(tag, path)) is not None:
            return self._address(unquote(path), content)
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

    def _image(self, kind: str, encoded: str) -> str:
        content = without_records(b64decode(encoded + "=="))
        name = f"figure.{kind.removeprefix('image/').removesuffix('+xml')}"
        return self._address(name, content)

    def _link(self, tag: Tag, address: str) -> None:
        self._refuse_private(tag, address)
        if re.match(r"[a-z][\w+.-]+:|[/#?]|$", address, re.IGNORECASE):
            return
        parts = urlsplit(address)
        name = Path(unquote(parts.path))
        if name.suffix == ".ipynb":
            self._link_to_post(tag, name, parts.fragment)
        elif (content := self.read(tag, parts.path)) is not None:
            tag["href"] = self._address(name.name, content)
            tag["download"] = name.name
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
