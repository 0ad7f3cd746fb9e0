"""Finding TeX in a post's text, as MathJax does in JupyterLab, and setting it as MathML."""

import re
from copy import copy

from bs4 import NavigableString, Tag
from bs4.element import PreformattedString
from math_core import LatexError

from explorable.basics import checks as check
from explorable.post import mathml, tex
from explorable.post.document import Document

# A formula ends with its paragraph. `slash` is what stands before the bracket in \( and \[.
_ON = r"(?:(?!\n\s*\n).)+?"
_TEXT = tex.TEXT.replace("{", "{{").replace("}", "}}")  # which may hold dollars
TEX = (
    rf"\\\\?\$|\$\$(?P<display>{_ON})\$\$|{{slash}}\[(?P<bracketed>{_ON}){{slash}}\]"
    rf"|\$(?P<inline>(?>{_TEXT}|\\.|(?!\n\s*\n)[^$\\`])+)\$|{{slash}}\((?P<round>{_ON}){{slash}}\)"
    rf"|(?P<environment>\\begin\{{{{(?P<name>[a-z]+\*?)\}}}}{_ON}\\end\{{{{(?P=name)\}}}})"
    r"|(?P<reference>\\(?:eq)?ref\{{[^}}]+\}})"
)
BY_PANDOCS_RULE = re.compile(r"\$\S(?:[^$]*[^$\s])?\$(?!\d)")  # which tells maths from prices
_PRICES = re.compile(r"\$\d|(?<=\d)\$")
_IN_TEXT = re.compile(TEX.format(slash=r"\\\\?"), re.DOTALL)
_IGNORED = "pre, code, script, style, textarea, svg, math, .tex2jax_ignore, .mathjax_ignore"


def find(document: Document, soup: Tag) -> None:
    """Put each formula in a <span data-tex>, whose text is the TeX between brackets."""
    ignored = {id(text) for tag in soup.select(_IGNORED) for text in tag.find_all(string=True)}
    for text in soup.find_all(string=_IN_TEXT):
        if id(text) in ignored or type(text) is not NavigableString:
            continue
        parts: list[str | Tag] = []
        end = 0
        for found in _IN_TEXT.finditer(text):
            parts.append(text[end : found.start()])
            end = found.end()
            display = found["display"] or found["bracketed"] or found["environment"]
            formula = display or found["inline"] or found["round"] or found["reference"]
            if formula:
                span = document.soup.new_tag(
                    "span", attrs={"data-tex": "display" if display else "inline"}
                )
                if re.search(r"\d ?%", formula):
                    document.note(text, r"a % in a formula hides all that follows it: write \%")
                start = found.start()
                if (
                    found["inline"]
                    and _PRICES.match(text, start)
                    and not BY_PANDOCS_RULE.match(text, start)
                ):
                    advice = r"is set as maths. If it is a price, write each $ as \\$"
                    document.note(text, f"{check.shown(found[0])} {advice}")
                span.string = rf"\[{formula}\]" if display else rf"\({formula}\)"
            parts.append(span if formula else "$")
        text.replace_with(*parts, text[end:])


def as_text(document: Document, tag: Tag) -> str:
    """Its words, with any formulas made readable."""
    plain = copy(tag)
    for span in plain.select("span[data-tex]"):
        try:
            span.string = mathml.readable(span.text[2:-2])
        except LatexError as error:
            document.stop(tag, f"the formula {check.shown(span.text[2:-2])} cannot be set: {error}")
    return " ".join(plain.text.split())


def typeset(document: Document) -> str:
    """Turn those into MathML, which needs no script. Returns all of it."""
    spans = document.soup.select("span[data-tex]")
    formulas = [(span.text[2:-2], span["data-tex"] == "display") for span in spans]
    try:
        results = mathml.converted(formulas)
    except LatexError as error:
        number, _, why = str(error).removeprefix("input").split(":", 2)
        span = spans[int(number)]
        document.stop(span, f"the formula {check.shown(span.text[2:-2])} cannot be set:{why}")
    for span, result in zip(spans, results, strict=True):
        if ">(??)</a>" in result:
            document.stop(span, r"an \eqref names no equation that has that \label and a \tag")
        span.string = PreformattedString(result)
    return "".join(results)
