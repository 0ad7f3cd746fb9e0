"""Type: finding fonts, measuring text, wrapping it by its real width, and maths."""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cache, lru_cache

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from explorable.basics import checks as check

FONT = "DejaVu Sans Mono"  # ships with matplotlib, and is a close relative of the post's Menlo
SMALL, NORMAL = 9.0, 10.5
_WIDE = (
    "\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef"  # a line may break after any of these
)
MATHS = re.compile(r"\\\((.+?)\\\)")
_PIECES = re.compile(rf"\s*(?:[{_WIDE}][\u3001\u3002\u300d\u30fc]*|(?:\\\(.+?\\\)|[^\s{_WIDE}])+)")


def installed(name: object) -> str:
    """The family's name as matplotlib spells it."""
    if not isinstance(name, str):
        raise TypeError(f"font must be the name of a font, not {check.shown(name)}")
    if _closest(name) is None:
        _look_for_new_fonts()
    if found := _closest(name):
        return found
    names = sorted(fontManager.get_font_names())
    alike = check.listed(map(repr, get_close_matches(name, names, 3, 0.2) or names[:3]))
    raise ValueError(f"font must be an installed font, such as {alike}, not {check.shown(name)}")


def _closest(name: str) -> str | None:
    """Letter case does not matter, and "serif", "sans-serif" and "monospace" stand for a font."""
    scores = {n: fontManager.score_family([name], n) for n in sorted(fontManager.get_font_names())}
    best = min(scores, key=scores.__getitem__)
    return best if scores[best] < 1 else None


def _look_for_new_fonts() -> None:
    """matplotlib lists fonts once, and misses any that were installed since."""
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in fontManager.ttflist}:
        with suppress(Exception):  # it cannot read every kind of font
            fontManager.addfont(path)


@cache
def bold(font: str) -> str:
    """The weight for headings, which is normal in a font that has no bold."""
    weights = {entry.weight for entry in fontManager.ttflist if entry.name == font}
    return "bold" if weights & {700, "bold"} else "normal"


def families(text: str, font: str) -> list[str]:
    """The font, and others for the characters that it lacks."""
    others = (_font_with(letter, font) for letter in text if not letter.isascii())
    return list(dict.fromkeys([font, *others]))


def _fallbacks(font: str) -> Iterator[str]:
    yield from (font, "DejaVu Sans")
    _look_for_new_fonts()
    regular = {e.name for e in fontManager.ttflist if (e.style, e.weight) == ("normal", 400)}
    yield from sorted(regular, key=lambda name: ("Sans" not in name, name))


@cache
def _font_with(letter: str, font: str) -> str:
    for name in _fallbacks(font):
        face = font_manager.get_font(font_manager.findfont(FontProperties(family=[name])))
        if "Last Resort" not in name and face.get_char_index(ord(letter)):
            return name
    raise ValueError(f"no installed font has {letter!r}: install one that does, or leave it out")


def drawable(text: str) -> str:
    """With its code in place of a character that no font has. For a picture that only stands in."""

    def letter(own: str) -> str:
        with suppress(ValueError):
            families(own, FONT)
            return own
        return f"[{ord(own):X}]"

    return "".join(map(letter, text))


def _mathtext(text: str) -> str:
    """In matplotlib's notation: maths between dollar signs, and real dollar signs escaped."""
    return MATHS.sub(r"$\1$", text.replace("$", r"\$"))


def typeset(text: Text, maths: bool) -> None:
    r"""Give a Text fonts that have its characters. With `maths`, read what is in \( and \)."""
    content = text.get_text()
    if not content.isascii():
        text.set_fontfamily(families(content, text.get_fontfamily()[0]))
    if maths and MATHS.search(content):
        text.set(text=_mathtext(content), parse_math=True)


@lru_cache(maxsize=4096)
def _width(text: str, font: str, weight: str) -> float:
    face = FontProperties(family=families(text, font), weight=weight, size=100)
    if MATHS.search(text):
        with suppress(ValueError):  # a name may only look like maths
            return text_to_path.get_text_width_height_descent(_mathtext(text), face, True)[0] / 100
    return text_to_path.get_text_width_height_descent(text, face, False)[0] / 100


def width(text: str, font: str, size: float = SMALL, weight: str = "normal") -> float:
    """In points. Of several lines, the widest."""
    return size * max(_width(line, font, weight) for line in text.split("\n"))


def wrap(text: str, points: float, font: str, size: float, weight: str = "normal") -> list[str]:
    """Lines no wider than this. A typed line break is kept."""

    def fits(line: str) -> bool:
        return width(line, font, size, weight) <= points

    lines = []
    for typed in text.strip().splitlines():
        whole = " ".join(typed.split())
        lines.append("")
        for piece in [whole] if fits(whole) else _PIECES.findall(whole):
            for part in [piece] if fits(piece.strip()) else piece:
                if lines[-1] and not fits(lines[-1] + part):
                    lines.append("")
                lines[-1] = (lines[-1] + part).lstrip()
    return lines
