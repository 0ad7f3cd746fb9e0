"""A code cell's outputs as HTML, each in the form that JupyterLab would choose."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from html import escape
from itertools import groupby

from nbformat import NotebookNode, from_dict

from explorable.post.document import CHART, Document, parsed

_IMAGES = "image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp"
_USUAL_ALT = "A figure"
NO_ALT = f'alt="{_USUAL_ALT}"'
_WIDGET, _WIDGETS = (f"application/vnd.jupyter.widget-{part}+json" for part in ("view", "state"))
_LOADS_SCRIPT = re.compile(
    r"""<script[^>]* src=["']?(https?:)?//|createElement\(["']script"""
    r"""|\brequire(js)?\(\[|\bimport\b.*["']https?:"""
)
_AS_PICTURE = 'show it as a picture, as with alt.renderers.enable("png") or fig.show("png")'
_COLOUR_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_OWN_COLOURS = re.compile(r"(?:background|color)[\w-]*\s*[:=]|<svg")
# What a call to matplotlib, or to export.save, happens to return.
_BY_PRODUCT = re.compile(
    r"<(matplotlib|mpl_toolkits|seaborn)\.|<Axes|<\w+Container|<Figure size|\bText\(|\wPath\("
)


def shown(
    document: Document, number: int, every: Sequence[NotebookNode], prose: Callable[[str], int]
) -> Iterator[str | int]:
    """HTML, or what `prose` returns for Markdown."""
    outputs = [output for output in every if output.get("name") != "stderr"]
    if len(outputs) < len(every):
        document.note(number, "its warnings are left out")
    widgets = document.book.metadata.get("widgets", {}).get(_WIDGETS, {}).get("state", {})
    for is_printed, run in groupby(outputs, lambda output: output.output_type == "stream"):
        if is_printed:
            yield _text("".join(output.text for output in run))
            continue
        for output in run:
            model = widgets.get(output.get("data", {}).get(_WIDGET, {}).get("model_id"), {})
            if model.get("model_name") == "OutputModel":  # such as the one in `interact`
                yield from shown(document, number, from_dict(model["state"]["outputs"]), prose)
            else:
                yield _one(document, number, output, prose)


def _one(
    document: Document, number: int, output: NotebookNode, prose: Callable[[str], int]
) -> str | int:
    if output.output_type == "error":  # which its tag expects
        return _text(f"{output.ename}: {output.evalue}")
    data = output.data
    if markup := output.metadata.get("explorable_markup"):
        return markup
    if about := output.metadata.get("explorable"):
        for note in about["notes"]:
            document.note(number, note)
        document.charts.append(output)
        return f'<{CHART} number="{len(document.charts) - 1}"></{CHART}>'
    if _WIDGET in data:
        advice = "for controls that readers can move, use explorers.explore"
        document.note(number, f"its widgets are left out: {advice}")
        return ""
    needs_script = _LOADS_SCRIPT.search(
        "".join(map(str, parsed(data.get("text/html", ""))("script")))
    )
    if "text/html" in data and not needs_script:
        paper = " paper" if _OWN_COLOURS.search(data["text/html"]) else ""
        return f'<div class="output{paper}">{parsed(data["text/html"])}</div>'
    if "text/markdown" in data:
        return prose(data["text/markdown"])
    if "text/latex" in data:
        return f"<p>{escape(data['text/latex'])}</p>"
    for kind in _IMAGES:
        if kind in data:
            return _image(kind, data[kind], output.metadata.get(kind, {}))
    text = data.get("text/plain", "")
    if others := data.keys() - {"text/plain"}:
        what = "that fetches a script" if needs_script else f"of the type {min(others)}"
        document.note(number, f"an output {what} is left out: {_AS_PICTURE}")
        return ""
    if output.output_type == "execute_result" and _BY_PRODUCT.search(text):
        document.note(number, "what its last line returns is left out: end the line with ;")
        return ""
    return _text(text)


def _image(kind: str, content: str, about: dict) -> str:
    if "svg" in kind:
        if "xmlns=" not in content:  # an image file needs it, and markup in a page does not
            content = content.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
        content = b64encode(content.encode()).decode()
    attributes = {"alt": _USUAL_ALT} | {
        k: about[k] for k in ("alt", "width", "height") if k in about
    }
    written = " ".join(f'{name}="{escape(str(value))}"' for name, value in attributes.items())
    return (
        f'<p><img class="paper" {written} src="data:{kind};base64,{"".join(content.split())}"></p>'
    )


def _text(text: str) -> str:
    """As a terminal leaves it: what follows a carriage return overwrites the start of its line."""
    lines = re.sub(r"[^\n]?\x08", "", _COLOUR_CODE.sub("", text)).split("\n")
    text = "\n".join(reduce(lambda old, new: new + old[len(new) :], a.split("\r")) for a in lines)
    return f"<pre>{escape(text.rstrip())}</pre>" if text.strip() else ""
