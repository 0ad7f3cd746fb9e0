"""A picture keeps its pixels, colours and timing, and nothing else.

Its file is a row of parts, and we copy only those that are listed here. So nothing is encoded
again, unless the picture must be turned upright or is of a kind whose parts we do not know.
"""

import re
from collections.abc import Iterator
from io import BytesIO

from PIL import ExifTags, Image, ImageOps, ImageSequence

KINDS = ("PNG", "JPEG", "GIF", "WEBP", "AVIF", "BMP", "ICO")
_PNG = re.compile(rb"IHDR|PLTE|IDAT|IEND|tRNS|gAMA|cHRM|sRGB|iCCP|cICP|acTL|fcTL|fdAT")
_WEBP = re.compile(rb"VP8[ LX]|ALPH|ANIM|ANMF|ICCP")
_GIF = re.compile(rb",|!\xf9|!\xff\x0b(NETSCAPE2\.0|ICCRGBG1012)")  # frames, times, loops, colours
_JPEG = re.compile(rb"(?s)\xff([\xc0-\xdf]|\xe0\0\x10JFIF|\xe2..ICC_PROFILE|\xee\0\x0eAdobe)")
_JPEG_MARKER = re.compile(rb"\xff[^\0\xd0-\xd7\xff]")


def _png(content: bytes) -> Iterator[bytes]:
    yield content[: (start := 8)]
    while (name := content[start + 4 : start + 8]) not in (b"IEND", b""):
        end = start + 12 + int.from_bytes(content[start : start + 4])
        if _PNG.match(name):
            yield content[start:end]
        start = end
    yield b"\0\0\0\0IEND\xaeB`\x82"


def _jpeg(content: bytes) -> Iterator[bytes]:
    yield content[: (end := 2)]
    while (marker := _JPEG_MARKER.search(content, end)) and marker[0] != b"\xff\xd9":
        start = marker.start()
        end = start + 2 + int.from_bytes(content[start + 2 : start + 4])
        if marker[0] == b"\xff\xda" and (following := _JPEG_MARKER.search(content, end)):
            end = following.start()  # the pixels follow this part, and run to the next
        if _JPEG.match(content, start):
            yield content[start:end]
    yield b"\xff\xd9"


def _gif(content: bytes) -> Iterator[bytes]:
    def palette(flags: int) -> int:
        return 6 << (flags & 7) if flags & 128 else 0

    yield content[: (end := 13 + palette(content[10]))]
    while content[end : end + 1] in (b",", b"!"):
        start = end
        end += 11 + palette(content[end + 9]) if content.startswith(b",", end) else 2
        while content[end]:
            end += 1 + content[end]
        end += 1
        if _GIF.match(content, start):
            yield content[start:end]
    yield b";"


def _webp(content: bytes) -> Iterator[bytes]:
    body, start = bytearray(b"WEBP"), 12
    while start < 8 + int.from_bytes(content[4:8], "little"):
        size = int.from_bytes(content[start + 4 : start + 8], "little")
        end = start + 8 + size + size % 2
        if _WEBP.match(content, start):
            body += content[start:end]
        start = end
    if body.startswith(b"WEBPVP8X"):
        body[12] &= ~0b1100  # the flags that promise EXIF and XMP
    yield b"RIFF" + len(body).to_bytes(4, "little") + body


_PARTS = {"png": _png, "jpeg": _jpeg, "gif": _gif, "webp": _webp}


def bare(content: bytes) -> tuple[bytes, str]:
    """The picture alone, and its kind. This raises ValueError if it cannot be read whole."""
    try:
        picture = Image.open(BytesIO(content), formats=KINDS)
        picture.load()
        kind = str(picture.format).lower().replace("mpo", "jpeg")
        if kind not in _PARTS or picture.getexif().get(ExifTags.Base.Orientation, 1) != 1:
            kind = "jpeg" if kind == "jpeg" else "png"
            content = _upright(picture, kind)
        return b"".join(_PARTS[kind](content)), kind
    except (OSError, SyntaxError, IndexError, Image.DecompressionBombError):
        raise ValueError("cannot be read: save it again as PNG or JPEG") from None


def _upright(picture: Image.Image, kind: str) -> bytes:
    made = BytesIO()
    colours = picture.info.get("icc_profile")
    if kind == "jpeg":
        ImageOps.exif_transpose(picture).save(made, kind, quality=95, icc_profile=colours)
    else:
        frames = [ImageOps.exif_transpose(frame) for frame in ImageSequence.Iterator(picture)]
        times = [frame.info.get("duration", 0) for frame in frames]
        frames[0].save(made, kind, append_images=frames[1:], duration=times, icc_profile=colours)
    return made.getvalue()
