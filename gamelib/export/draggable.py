"""One HTML file with sliders for readers. matplotlib draws every state, and the page swaps them."""

import gzip
import json
import math
import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Sequence
from html import escape
from itertools import product
from pathlib import Path
from typing import Any
from urllib.parse import quote

from gamelib import _checks as check
from gamelib._progress import progress
from gamelib.export import disk, states
from gamelib.export.pieces import Pieces
from gamelib.export.states import Offer
from gamelib.plots.chart import Chart
from gamelib.plots.steady import steady
from gamelib.question import Question, Setting, reason

MAX_STATES = 10_000
_SVG_STYLE = "stroke-linejoin:round;stroke-linecap:butt"


def _setting(thing: Any) -> Setting:
    if isinstance(thing, Chart):
        return Question(lambda: thing).start()
    setting = getattr(thing, "setting", thing)
    if not isinstance(setting, Setting):
        raise TypeError(f"html needs an explorer or a Chart, not {check.shown(thing)}")
    return setting


def count(offers: Sequence[Offer]) -> str:
    """As in "861 states: 41 of n x 21 of fraction". Too many are refused."""
    total = math.prod(len(offer.values) for offer in offers)
    factors = " x ".join(f"{len(offer.values):,} of {offer.name}" for offer in offers)
    if total > MAX_STATES:
        raise ValueError(
            f"{factors} make {total:,} states, and the limit is {MAX_STATES:,}: offer fewer knobs, "
            f"or fewer values as in sliders={{{offers[0].name!r}: [...]}}"
        )
    return check.counted(total, "state") + f": {factors}" * bool(offers)


def _views(setting: Setting, offers: Sequence[Offer]) -> list[Any]:
    """For each state its chart and readout, or the reason why it has none."""
    grid = list(product(*(offer.values for offer in offers)))
    views: list[Any] = []
    layers: dict[Any, Any] = {}
    with progress(f"Computing {check.counted(len(grid), 'state')}", len(grid)) as advance:
        for values in grid:
            try:
                chart, readout = setting.at(
                    dict(zip([o.name for o in offers], values, strict=True))
                ).view()
            except ValueError as error:
                views.append(reason(error))
            else:  # thousands of tables and equal layers would fill the memory
                marks = [layers.setdefault(layer.key, layer) for layer in chart.picture.marks]
                views.append((chart.with_picture(data=None, marks=marks), readout))
            advance(1)
    return views


def _drawn(views: list[Any], offers: Sequence[Offer], size: str | None, pieces: Pieces) -> dict:
    """Each state's pieces. States that differ only in their sliders share their axes."""
    drags = defaultdict(list)
    for i, stops in enumerate(product(*(range(len(offer.values)) for offer in offers))):
        if not isinstance(views[i], str):
            drags[
                tuple(s for s, o in zip(stops, offers, strict=True) if o.kind != "slider")
            ].append(i)
    drawn = {}
    with progress(f"Drawing for {'phones' if size else 'wide screens'}", len(views)) as advance:
        for drag in drags.values():
            charts = [views[i][0].replace(size=size) if size else views[i][0] for i in drag]
            for i, chart in zip(drag, steady(charts), strict=True):
                drawn[i] = [round(72 * side, 2) for side in chart.look[1].inches], pieces.of(chart)
                advance(1)
    return drawn


def html_bytes(explorer_or_chart: Any, sliders: Any = None) -> bytes:
    """What `html` would write."""
    setting = _setting(explorer_or_chart)
    offers = states.offers(setting, sliders)
    count(offers)
    opening = 0
    for offer in offers:
        opening = opening * len(offer.values) + offer.start
    setting.at({offer.name: offer.values[offer.start] for offer in offers}).view()  # or raises
    views, pieces = _views(setting, offers), Pieces()
    wide, phone = (_drawn(views, offers, size, pieces) for size in (None, "phone"))
    shown = [
        view if isinstance(view, str) else [wide[i], phone[i], view[0].alt_text, list(view[1])]
        for i, view in enumerate(views)
    ]
    store = {
        "definitions": pieces.definitions(),
        "tags": list(pieces.tags),
        "pieces": list(pieces.pieces),
        "states": shown,
        "stops": [offer.labels for offer in offers],
    }
    return _document(views[opening][0], store, shown[opening], offers)


def _still(store: dict[str, Any], drawing: Any) -> str:
    """One state as an image's address, for readers without JavaScript."""
    (width, height), parts = drawing
    body = "".join(store["tags"][tag] for part in parts for tag in store["pieces"][part])
    used = set(re.findall(r"#(@[^\")]+)", body))
    needed = (d for d in store["definitions"] if used.intersection(re.findall(r'id="([^"]+)', d)))
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'style="{_SVG_STYLE}"><defs>{"".join(needed)}</defs>{body}</svg>'
    )
    return "data:image/svg+xml," + quote(svg.replace("@", "i").replace('"', "'"), safe="'=/:;,()<>")


def _text(text: object) -> str:
    """Safe in HTML, and in the Markdown or the template that the file may be pasted into."""
    return re.sub(r"[{}`$\\\n]", lambda found: f"&#{ord(found[0])};", escape(str(text)))


def _control(offer: Offer) -> str:
    if offer.kind == "tick":
        checked = " checked" * bool(offer.start)
        return (
            f'<label class="gld-tick"><input type="checkbox"{checked}>{_text(offer.label)}</label>'
        )
    if offer.kind == "menu":
        options = (
            f"<option{' selected' * (i == offer.start)}>{_text(label)}</option>"
            for i, label in enumerate(offer.labels)
        )
        return (
            f"<label><span>{_text(offer.label)}</span><select>{''.join(options)}</select></label>"
        )
    return (
        f"<label><span>{_text(offer.label)} <b></b></span>"
        f'<input type="range" min="0" max="{len(offer.values) - 1}" value="{offer.start}" '
        f'aria-label="{_text(offer.label)}"></label>'
    )


def _document(chart: Chart, store: dict[str, Any], opening: Any, offers: Sequence[Offer]) -> bytes:
    """With no blank or indented line, which would end it if it were pasted into Markdown."""
    theme, (wide, phone, alt, readout) = chart.look[0], opening
    css, script = (
        Path(__file__).with_name(f"reader.{s}").read_text("utf-8") for s in ("css", "js")
    )
    packed = gzip.compress(json.dumps(store, separators=(",", ":")).encode(), mtime=0)
    look = (
        f"--paper:{theme.paper};--solid:{theme.solid};--ink:{theme.ink};--accent:{theme.accent};"
        f"--width:{chart.shown_width}px;--font:{json.dumps(theme.font)},"
        f"{'monospace' if 'mono' in theme.font.lower() else 'sans-serif'}"
    )
    page = f"""<!doctype html>
        <div class="gld" style="{_text(look)}" data-store="{b64encode(packed).decode()}">
        <meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
        <style>{css}</style>
        <div class="gld-picture"><picture>
        <source media="(max-width: 620px)" srcset="{_still(store, phone)}">
        <img src="{_still(store, wide)}" alt="{_text(alt)}"></picture></div>
        <div class="gld-knobs" hidden>{"".join(map(_control, offers))}</div>
        <div class="gld-readout" aria-live="polite">{"&#10;".join(map(_text, readout))}</div>
        <script>{script}</script>
        </div>"""
    lines = filter(None, map(str.strip, page.splitlines()))
    return "\n".join([*lines, ""]).encode("ascii", "xmlcharrefreplace")


def html(
    explorer_or_chart: Any,
    name: str,
    sliders: Any = None,
    directory: disk.Directory = None,
    overwrite: bool = False,
) -> Path:
    """Write an explorer as one HTML file that needs no kernel, server or network.

    `sliders` is a list of knobs' names, or a dict of names to the values to offer; other knobs stay
    as they stand. By default the main knobs are offered, thinned, and the count is printed.
    """
    filename, place = f"{disk.check_name(name)}.html", disk.check_folder(directory)
    if not overwrite:
        disk.refuse_clashes([place / filename])
    setting = _setting(explorer_or_chart)
    if sliders is None and (offers := states.offers(setting)):
        print(count(offers))
    return disk.write({filename: html_bytes(setting, sliders)}, place, overwrite)[0]
