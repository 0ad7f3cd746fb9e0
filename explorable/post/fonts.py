"""The page brings its own fonts, cut down to its letters: the charts' family, and one for maths."""

from io import BytesIO
from pathlib import Path
from typing import Any

import matplotlib
from fontTools import subset

from explorable.post import media

_TEXT = {
    "DejaVuSans": "font-family:Prose",
    "DejaVuSans-Bold": "font-family:Prose;font-weight:bold",
    "DejaVuSans-Oblique": "font-family:Prose;font-style:italic",
    "DejaVuSansMono": "font-family:'DejaVu Sans Mono'",
    "DejaVuSansMono-Bold": "font-family:'DejaVu Sans Mono';font-weight:bold",
}
_MATHS = Path(__file__).with_name("STIXTwoMath.woff")  # by whose tables roots and brackets stretch
_ASCII = set(range(32, 127))
# What a browser draws for maths unasked: a root, and italics for Latin letters and for Greek.
_IMPLIED = {0x221A, 0x210E, *range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C)}


def faces(text: str, mathml: str) -> str:
    """CSS for a page with this text and this maths."""
    folder = Path(matplotlib.get_data_path(), "fonts", "ttf")
    letters = {*map(ord, text), *_ASCII}
    rules = [_face(folder / f"{name}.ttf", face, letters) for name, face in _TEXT.items()]
    if mathml:
        rules.append(_face(_MATHS, "font-family:Maths", {*map(ord, mathml), *_IMPLIED}))
    return "\n".join(rules)


def _face(path: Path, face: str, letters: set[int]) -> str:
    options = subset.Options(flavor="woff", hinting=False, layout_features=["kern"])
    options.drop_tables += ["FFTM"]
    content = BytesIO()
    with subset.load_font(path, options) as font:
        subsetter = subset.Subsetter(options)
        subsetter.populate(unicodes=letters)
        subsetter.subset(font)
        if path == _MATHS:
            _join_arrows(font)
        subset.save_font(font, content, options)
    address = media.address_of(content.getvalue(), "font/woff")
    return f"@font-face{{{face};src:url({address})}}"


def _join_arrows(font: Any) -> None:
    """The head of a right arrow lacks the overlap without which Chromium stretches nothing."""
    variants = font["MATH"].table.MathVariants
    for glyph in variants.HorizGlyphConstruction or ():
        for part in glyph.GlyphAssembly.PartRecords[1:] if glyph.GlyphAssembly else ():
            part.StartConnectorLength = max(part.StartConnectorLength, variants.MinConnectorOverlap)
