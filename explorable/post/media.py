"""The one way by which a file gets into a post, wherever it came from."""

import mimetypes
import re
from base64 import b64encode
from contextlib import suppress
from io import BytesIO
from urllib.request import urlopen

from PIL import Image

from explorable.post import pictures, svg

# A data: address within other text, such as a style sheet or a script.
_WITHIN = re.compile(
    r"data:[\w/+.-]*(;[\w=-]+)*;base64,([\w+/=%]|\\?\r?\n\s*)+"
    r"|data:image/svg\+xml[\w=;-]*,(?s:.*?)(</svg>|(?i:%3C(/|%2F)svg%3E))(?!\s*(<|%3C))"
)
_ELSEWHERE = re.compile(r"""url\(\s*['"]?(?!data:|#|https?:)([^'"\s)]+)""")
# How Android, iPhones and FFmpeg start the record of where a video was taken.
_VIDEO_PLACE = re.compile(
    rb"(?s)\xa9xyz.{4}[-+]\d\d|mdtacom\.apple\.quicktime\.location\.ISO6709|loci\0{4}.{0,99}earth"
)


def kind_of(name: str) -> str:
    return mimetypes.guess_type(name)[0] or "application/octet-stream"


def cleaned(content: bytes, kind: str) -> tuple[bytes, str]:
    """The file as it may be published, and its MIME type. A ValueError says why it may not be."""
    with suppress(OSError, Image.DecompressionBombError):  # a picture may have any name
        Image.open(BytesIO(content), formats=[*pictures.KINDS, "TIFF"])
        kind = "image/"
    if kind == "image/svg+xml":
        return svg.bare(content, _in_svg), kind
    if kind.startswith("image/"):
        content, kind = pictures.bare(content)
        return content, f"image/{kind}"
    if kind == "text/html":
        return with_clean_data(content.decode("latin-1")).encode("latin-1"), kind
    if _VIDEO_PLACE.search(content):
        raise ValueError("records where it was taken: export it again without its location")
    return content, kind


def address_of(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def decoded(address: str) -> tuple[bytes, str]:
    """What a data: address holds, and its MIME type."""
    assert address.startswith("data:")
    padding = "==" * (";base64," in address)
    with urlopen(re.sub(r"\\?\r?\n", "", address).replace("#", "%23") + padding) as data:
        return data.read(), data.headers.get_content_type()


def with_clean_data(text: str) -> str:
    """The text, with every file that is written into it cleaned."""
    return _WITHIN.sub(lambda found: address_of(*cleaned(*decoded(found[0]))), text)


def _in_svg(element: str, attribute: str, value: str) -> str:
    is_address = attribute.endswith(("href", "src"))
    if is_address and value.startswith("data:"):
        return address_of(*cleaned(*decoded(value)))
    if (is_address and not re.match("#|https?:|mailto:|$", value)) or _ELSEWHERE.search(value):
        raise ValueError(f"has a <{element}> that points to a file: embed that in it")
    return with_clean_data(value)
