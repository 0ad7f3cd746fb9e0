"""From TeX to MathML, with what math-core leaves undone. And from MathML to plain text."""

import re
import unicodedata
from collections.abc import Sequence
from html import escape

from bs4 import Tag
from math_core import LatexToMathML

from explorable.post import tex
from explorable.post.document import parsed

_WITH_LIMITS = {"msub": "munder", "msup": "mover", "msubsup": "munderover"}
_ACCENTS = {"\u20db": "...", "\u20dc": "...."}  # which have no width, and so would be clipped
_JOINS = {"msup": "^", "mover": "^", "msub": "_", "munder": "_", "mfrac": "/"}
_JOINS |= {"msubsup": "_^", "munderover": "_^"}


def converted(formulas: Sequence[tuple[str, bool]]) -> list[str]:
    """Each formula is its TeX, and whether it is displayed. They share macros and labels."""
    spelt = [(tex.spelt(*formula), formula[1]) for formula in formulas]

    def with_red(red: int) -> list[str]:
        converter = LatexToMathML(
            macros=tex.MACROS, global_group=True, fancy_error=False, allow_unreliable_rendering=True
        )
        return converter.convert_all([(t.replace("{RED,", f"{{{red},"), d) for t, d in spelt])

    # A colour of ours is one that changes with RED. It comes out as #0X..., which no author's can.
    pairs = (zip(*both, strict=True) for both in zip(with_red(1), with_red(2), strict=True))
    marked = ("".join(a if a == b else "X" for a, b in letters) for letters in pairs)
    return [_marked(_mended(mathml)) for mathml in marked]


def _mended(mathml: str) -> str:
    math = parsed(mathml)
    for link in math.select("[style='color:#0X0300;'] a"):  # \ref
        link.string = link.text[1:-1] if link.text != "(??)" else link.text
    for operator in math.select("mpadded:first-child:has(> [style='color:#0X0301;'])"):  # \limits
        scripts = operator.find_parent()
        assert scripts
        scripts.name = _WITH_LIMITS.get(scripts.name, scripts.name)
    for marker in math.select("[style^='color:#0X03']"):
        del marker["style"]
    for table in math("mtable"):
        _mend_rows(table)
    return str(math)


def _mend_rows(table: Tag) -> None:
    *rows, last = table("mtr", recursive=False) or [table]
    if rows and not last.select("mtd *") and "border-top" in str(last):  # a closing \hline
        table["style"] = f"{table.get('style', '')}border-bottom: 0.05em solid;"
        last.decompose()
    elif "width: 100%" in table.get("style", ""):  # type: ignore[operator]
        every = [row("mtd", recursive=False) for row in (*rows, last)]
        for cells in every:  # the last cell has the \tag, and belongs at the margin
            cells[-1].insert_before(parsed("<mtd></mtd>" * (max(map(len, every)) - len(cells))))


def _marked(mathml: str) -> str:
    """With its sizes, and with the marks that page.html sets: primes, arrows and rules."""
    mathml = re.sub(r"color:#0X02(\w\w)", lambda size: f"font-size:{int(size[1], 16)}%", mathml)
    mathml = re.sub(r"(?<=[>(])tex((?:[\da-f]{2})+)(?=\)?<)", _tag, mathml)
    mathml = re.sub("[\u20db\u20dc]", lambda dots: _ACCENTS[dots[0]], mathml)
    mathml = mathml.replace(">\u20d7<", ' class="arrow">\u2192<')
    mathml = mathml.replace('<mo stretchy="true">\u0332</mo>', '<mspace class="rule"></mspace>')
    mathml = re.sub("<mo(?=>[\u2190-\u2194]</mo></mover>)", '<mo stretchy="true"', mathml)
    mathml = re.sub(
        "(?<=<munderover>|.{5}<mover>)<mo(?=>[\u2190-\u21d4]</mo>)", '<mo stretchy="true"', mathml
    )
    return re.sub("<mo(?=[^>]*>[\u2032-\u2034])", '<mo class="prime"', mathml)


def _tag(found: re.Match[str]) -> str:
    r"""math-core takes only plain letters in a \tag, so maths in one travels in hexadecimal."""
    return escape(readable(bytes.fromhex(found[1]).decode()))


def readable(formula: str) -> str:
    """TeX as plain text, such as π^2/6."""

    def text(tag: Tag) -> str:
        children = tag(True, recursive=False)
        parts = [text(child) for child in children]
        if tag.name in ("msqrt", "mroot"):
            root = parts.pop() if tag.name == "mroot" else ""
            return f"{root}√{_grouped(''.join(parts))}"
        if tag.name not in _JOINS or tag.has_attr("accent"):
            return "".join(parts) if children else tag.text
        signs = "", *_JOINS[tag.name]
        return "".join(sign + _grouped(part) for sign, part in zip(signs, parts, strict=True))

    plain = text(parsed(converted([(formula, False)])[0])).replace("\u2061", " ")
    return " ".join(unicodedata.normalize("NFC", plain).split())


def _grouped(text: str) -> str:
    return text if re.fullmatch(r".|[\d.]+|\(.*\)|[a-z]{3,}", text) else f"({text})"
