"""The elements and attributes of an SVG that draw. An editor's own records are not among them."""

import re
from collections.abc import Callable, Mapping
from xml.etree import ElementTree

from bs4 import Tag

_SVG = "http://www.w3.org/2000/svg"
_XHTML = "http://www.w3.org/1999/xhtml"
_PREFIXES = {
    "{http://www.w3.org/1999/xlink}": "xlink:",
    "{http://www.w3.org/XML/1998/namespace}": "xml:",
}
_ELEMENTS = re.compile(
    r"""(?ix) svg|g|defs|symbol|use|switch|view|a|style|image|foreignObject
    |path|rect|circle|ellipse|line|polyline|polygon|text|tspan|textPath
    |marker|pattern|clipPath|mask|(linear|radial)Gradient|stop|filter|fe\w+
    |animate(Motion|Transform)?|set|mpath"""
)
_ATTRIBUTES = re.compile(
    r"""(?ix) xmlns(:xlink)?|(xlink:)?href|src|xml:space|(xml:)?lang|id|class|style|type|media
    |[cdfr]?[xy][12]?|z|f?r|d|width|height|points|pathLength|viewBox|preserveAspectRatio|rotate
    |(gradient|pattern)?transform(-origin|-box)?|\w+Units|offset|spreadMethod
    |(fill|stroke|stop|flood|font|text|clip|marker|color|mask|lighting)(-[a-z-]+)?
    |opacity|display|visibility|overflow|filter|direction|unicode-bidi|writing-mode|paint-order
    |(shape|image)-rendering|vector-effect|(letter|word)-spacing|(dominant|alignment)-baseline
    |baseline-shift|textLength|lengthAdjust|startOffset|side|marker(Width|Height)|ref[XY]|orient
    |in2?|result|mode|operator|k[1-4]|values|stdDeviation|edgeMode|radius|scale|[xy]ChannelSelector
    |baseFrequency|numOctaves|seed|stitchTiles|tableValues|slope|intercept|amplitude|exponent|order
    |kernelMatrix|divisor|bias|target[XY]|preserveAlpha|surfaceScale|(diffuse|specular)Constant
    |specularExponent|azimuth|elevation|pointsAt[XYZ]|limitingConeAngle
    |attribute(Name|Type)|begin|dur|end|from|to|by|repeat(Count|Dur)|restart|calcMode|additive
    |accumulate|key(Times|Splines|Points)|path|required(Features|Extensions)|systemLanguage
    |face|size|align|(col|row)span"""
)
_IN_A_PAGE = re.compile(r"title|script|role|(on|aria-|data-).+")  # where an SVG can also respond


def bare(content: bytes, value_for: Callable[[str, str, str], str]) -> bytes:
    """A file's drawing alone. `value_for` gets each element, attribute and value that passes."""
    try:
        root = ElementTree.fromstring(content)
    except ElementTree.ParseError as error:
        raise ValueError(f"cannot be read as an SVG: {error}") from None

    def copied(element: ElementTree.Element) -> ElementTree.Element:
        space, _, name = element.tag.removeprefix("{").rpartition("}")
        twin = ElementTree.Element(name, {"xmlns": space or _SVG} if space != _SVG else {})
        for key, value in _drawing(element.attrib).items():
            twin.set(key, value_for(name, key, value))
        twin.text = value_for(name, "", element.text or "") if name == "style" else element.text
        for child in element:
            if _is_drawn(child.tag):
                twin.append(copied(child))
                twin[-1].tail = child.tail
            elif len(twin):  # the text that follows it stays
                twin[-1].tail = (twin[-1].tail or "") + (child.tail or "")
            else:
                twin.text = (twin.text or "") + (child.tail or "")
        return twin

    drawing = copied(root)
    drawing.attrib |= {"xmlns": _SVG, "xmlns:xlink": "http://www.w3.org/1999/xlink"}
    return ElementTree.tostring(drawing, "utf-8")


def _is_drawn(tag: str) -> bool:
    return tag.startswith(f"{{{_XHTML}}}") or bool(
        _ELEMENTS.fullmatch(tag.removeprefix(f"{{{_SVG}}}"))
    )


def _drawing(attributes: Mapping[str, str]) -> dict[str, str]:
    named = {
        re.sub(r"\{.*\}", lambda space: _PREFIXES.get(space[0], space[0]), key): value
        for key, value in attributes.items()
    }
    return {key: value for key, value in named.items() if _ATTRIBUTES.fullmatch(key)}


def strip(soup: Tag) -> None:
    """The same for each SVG that is written into the page."""
    for tag in soup.select("svg, svg *:not(foreignobject *)"):
        if _ELEMENTS.fullmatch(tag.name) or _IN_A_PAGE.fullmatch(tag.name):
            tag.attrs = {
                key: value
                for key, value in tag.attrs.items()
                if _ATTRIBUTES.fullmatch(key) or _IN_A_PAGE.fullmatch(key)
            }
        else:
            tag.extract()
