"""What a cell asks to hide, fold or show: by its tags, its state in JupyterLab, or its comments.

All of these are put as Quarto's options, with two of our own that name the parts to fold.
"""

import re
from typing import Any

import yaml

from explorable.post.document import Document

_HEAD = re.compile(r"(?:[ \t]*(?:[#%].*)?(?:\n|$))*")  # the comments and magics that open a cell
_OPTION = re.compile(r"(?m)^[ \t]*#(?:\| ?| \|(?= +[\w-]+:| {3}) ?)(.*)\n?")
_FLAG = re.compile(
    r"(?im)^[ \t]*# ?\|? ?((?:hide|collapse)(?:[-_](?:input|output|hide|show))?)\s*$\n?"
)
_LATE = re.compile(r"(?im)^\s*# ?\| *(\w+ *: *false|hide\w*|tags:)|^#hide[\w-]*\s*$|#\| *hide_line")
_SWITCHES = "echo", "output", "include", "eval", "code-fold"
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False, "off": False}
_SHOWS = "asis", "fenced", "show"  # Quarto's other values for a switch, which hide nothing
_LISTS = "fig-cap", "fig-alt", "tags"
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
# The flags of fastpages and nbdev. Any other that starts with collapse folds the code.
_FLAGS: dict[str, dict] = {
    "hide": {"include": False},
    "hide-input": {"echo": False},
    "hide-output": {"output": False},
    "collapse-output": _FOLD_OUTPUT,
}


def read(document: Document, number: int) -> tuple[dict[str, Any], str]:
    """The options that we obey, and the cell's text without them. Any other option is noted."""
    cell = document.book.cells[number - 1]
    asked: dict[str, Any] = {}
    source = cell.source
    if cell.cell_type == "code":
        asked, source = _in_comments(document, number, source)
    elif re.match(r"\s*#(\| ?)?hide\s*(\n|$)", source):
        asked = {"include": False}
    collapsed = cell.metadata.get("jupyter", {})
    if collapsed.get("source_hidden"):
        asked |= _FOLD_CODE
    if collapsed.get("outputs_hidden", cell.metadata.get("collapsed")):
        asked |= _FOLD_OUTPUT
    for tag in *asked.pop("tags", ()), *cell.metadata.get("tags", ()):
        name = str(tag).lower().replace("_", "-")
        if name not in _TAGS and re.match(r"(hide|remove)\b|hidden$", name):
            document.stop(number, f"the tag {tag} is not obeyed: use one of {', '.join(_TAGS)}")
        asked |= _TAGS.get(name, {})
    return asked, source


def _in_comments(document: Document, number: int, source: str) -> tuple[dict[str, Any], str]:
    end = _HEAD.match(source).end()  # type: ignore[union-attr]
    head, code = _FLAG.sub("", source[:end]), source[end:]
    if late := _LATE.search(code) or _FLAG.search(code):
        document.stop(number, f"{late[0].strip()!r} is obeyed only at the top of a cell: move it")
    try:
        given = dict(yaml.load("\n".join(_OPTION.findall(head)), yaml.BaseLoader) or {})
    except (yaml.YAMLError, TypeError, ValueError):
        document.stop(number, "its #| lines must be options such as #| echo: false")
    options: dict[str, Any] = {}
    for name, value in (document.defaults | given).items():
        if name in _SWITCHES and str(value).lower() in _TRUTHS:
            options[name] = _TRUTHS[str(value).lower()]
        elif name in _LISTS:
            options[name] = value if isinstance(value, list) else [value]
        elif _may_hide(name, str(value)):
            advice = "to hide a cell, write #| include: false"
            document.stop(number, f"the option {name}: {value} is not obeyed: {advice}")
        else:
            document.note(
                number if name in given else 1, f"the option {name}: {value} is not obeyed"
            )
    for flag in _FLAG.findall(source[:end]):
        options |= _FLAGS.get(flag.lower().replace("_", "-"), _FOLD_CODE)
    return options, _OPTION.sub("", head) + code


def _may_hide(name: str, value: str) -> bool:
    if name in _SWITCHES:
        return value not in _SHOWS
    return value == "hide" or (name.startswith("class") and "hidden" in value)


def shows_output(document: Document, number: int) -> bool:
    asked, _ = read(document, number)
    return asked.get("include", True) and asked.get("output", True)
