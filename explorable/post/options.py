"""What a cell asks to hide, fold or show: by its tags, its state in JupyterLab, or its comments.

Every kind of cell is read in the same way. All marks are put as Quarto's options, with two of our
own that name the parts to fold. An option passes only if we obey it or know that it hides nothing.
"""

import re
from typing import Any

import yaml
from markdown_it import MarkdownIt

from explorable.post.document import Document
from explorable.post.prose import without_code

NO_HEADING = 7
_HEAD = re.compile(r"(?:[ \t]*(?:[#%].*)?(?:\n|$))*")  # the comments and magics that open a cell
_OPTION = re.compile(r"(?m)^[ \t]*#(?:\| ?| \|(?= +[\w-]+:| {3}) ?)(.*)\n?")
_FLAG = re.compile(r"(?im)^[ \t]*# ?\|? ?((?:hide|collapse)(?:[-_]\w+)?)[ \t]*(?:#.*)?$\n?")
# What looks like a mark, once those that we obey have been taken out.
_STRAY = re.compile(
    r"(?im)(^|\s)#\| *[\w-]+|^\s*# \| *[\w-]+ *:|^\s*# (hide|collapse)\S*\s*(#|$)"
    r"|(^|\s)#(hide|collapse|remove)([-_]\w+|\s*(#|$))|\A\s*#hide\b"
)
_SWITCHES = "echo", "output", "include", "eval", "code-fold"
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False, "off": False}
_LISTS = "fig-cap", "fig-alt", "tags"
_HARMLESS = re.compile(
    r"(label|title|(fig|tbl|lst|out|layout|code|cap)(-[\w-]+)?|column|panel|warning|message|error"
    r"|cache|freeze|daemon|enabled): .*|output: asis|echo: fenced"
)
_HIDING_NAME = re.compile(r"(?i)hide|remove|private|secret|hidden$|heading_collapsed$")
_FOLD_CODE, _FOLD_OUTPUT = {"code-fold": True}, {"output-fold": True}
_TAGS: dict[str, dict] = {
    "remove-cell": {"include": False},
    "remove-input": {"echo": False},
    "remove-output": {"output": False},
    "remove-stdout": {"printed": False},
    "remove-stderr": {},
    "hide-cell": _FOLD_CODE | _FOLD_OUTPUT,
    "hide-input": _FOLD_CODE,
    "hide-output": _FOLD_OUTPUT,
}
_RUNNERS_TAGS = "skip-execution", "raises-exception"
_FLAGS: dict[str, dict] = {  # of fastpages and nbdev
    "hide": {"include": False},
    "hide-input": {"echo": False},
    "hide-output": {"output": False},
    "collapse-output": _FOLD_OUTPUT,
    **dict.fromkeys(["collapse", "collapse-input", "collapse-hide", "collapse-show"], _FOLD_CODE),
}


def every(document: Document) -> list[tuple[dict[str, Any], str]]:
    """What `read` gives for each cell. A collapsed heading that is removed takes its cells along.

    The option `rank` is that of the cell's highest heading, and `collapsed` says if it is.
    """
    markdown = MarkdownIt()
    cells = []
    removed = 0  # the rank of such a heading, while we are under it
    for number, cell in enumerate(document.book.cells, 1):
        asked, source = read(document, number)
        tokens = markdown.parse(source if cell.cell_type == "markdown" else "")
        ranks = [int(token.tag[1]) for token in tokens if token.type == "heading_open"]
        asked["rank"] = min(ranks, default=NO_HEADING)
        asked["collapsed"] = bool(ranks and cell.metadata.get("jp-MarkdownHeadingCollapsed"))
        if removed and asked["rank"] > removed:
            asked["include"] = False
            document.note(number, "it is left out with the collapsed heading above it")
        else:
            removed = asked["rank"] if asked["collapsed"] and not asked.get("include", True) else 0
        cells.append((asked, source))
    return cells


def read(document: Document, number: int) -> tuple[dict[str, Any], str]:
    """The options that we obey, and the cell's text without them."""
    cell = document.book.cells[number - 1]
    asked, source = _in_comments(document, number)
    collapsed = cell.metadata.get("jupyter", {})
    if collapsed.get("source_hidden"):
        asked |= _FOLD_CODE
    if cell.cell_type == "code" and collapsed.get("outputs_hidden", cell.metadata.get("collapsed")):
        asked |= _FOLD_OUTPUT
    tags = [tag for tag in cell.metadata.get("tags", ()) if tag not in _RUNNERS_TAGS]
    tags += [key for key, value in cell.metadata.items() if value and _HIDING_NAME.search(key)]
    for tag in *asked.pop("tags", ()), *tags:
        if (name := str(tag).lower().replace("_", "-")) in _TAGS:
            asked |= _TAGS[name]
        elif _HIDING_NAME.search(str(tag)):
            document.stop(number, f"the tag {tag} is not obeyed: use one of {', '.join(_TAGS)}")
        else:
            document.note(number, f"the tag {tag} is not obeyed")
    if cell.cell_type != "code":  # whose text is both its input and its output
        if not (asked.get("echo", True) and asked.get("output", True)):
            asked["include"] = False
        if asked.get("output-fold"):
            asked |= _FOLD_CODE
    return asked, source


def _in_comments(document: Document, number: int) -> tuple[dict[str, Any], str]:
    cell = document.book.cells[number - 1]
    is_code = cell.cell_type == "code"
    end = _HEAD.match(cell.source).end()  # type: ignore[union-attr]
    head = _FLAG.sub("", cell.source[:end])
    rest = _OPTION.sub("", head) + cell.source[end:]
    if stray := _STRAY.search(rest if is_code else without_code(rest)):
        advice = "is obeyed only at the top of a cell, on a line of its own"
        document.stop(number, f"a mark such as {stray[0].strip()!r} {advice}")
    try:
        given = dict(yaml.load("\n".join(_OPTION.findall(head)), yaml.BaseLoader) or {})
    except (yaml.YAMLError, TypeError, ValueError):
        document.stop(number, "its #| lines must be options such as #| echo: false")
    options: dict[str, Any] = {}
    for name, value in (document.defaults | given if is_code else given).items():
        place = number if name in given else 1
        if name in _SWITCHES and str(value).lower() in _TRUTHS:
            options[name] = _TRUTHS[str(value).lower()]
        elif name in _LISTS:
            options[name] = value if isinstance(value, list) else [value]
        elif _HARMLESS.match(f"{name}: {value}") and value != "hide":
            document.note(place, f"the option {name}: {value} is not obeyed")
        else:
            advice = "delete it, or to hide a cell write #| include: false"
            document.stop(place, f"the option {name}: {value} is not obeyed: {advice}")
    for flag in _FLAG.findall(cell.source[:end]):
        name = flag.lower().replace("_", "-")
        if name not in _FLAGS or not (is_code or flag.islower()):  # which may be a heading
            advice = "to hide a cell write #hide, and for a heading write more words"
            document.stop(number, f"the mark #{flag} is not obeyed: {advice}")
        options |= _FLAGS[name]
    return options, rest
