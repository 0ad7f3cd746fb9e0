"""One HTML file with sliders for readers. matplotlib draws every state, and the page swaps them.

The file is one line, with no doctype, and is well-formed XML too. So it can stand alone, or be
pasted into HTML, Markdown or a template.
"""

import gzip
import json
import re
from base64 import b64encode
from html import escape
from pathlib import Path
from urllib.parse import quote

from gamelib import _checks as check
from gamelib._memory import forget
from gamelib.export import disk, states
from gamelib.export.every_state import draw_all
from gamelib.export.pieces import Pieces
from gamelib.plots.chart import Chart
from gamelib.plots.theme import check_themes
from gamelib.question import Question, Setting, Sliders

_NO_SCRIPT = "The sliders need JavaScript. In JupyterLab, press Trust HTML above."


def html(
    explorer_or_chart: object,
    name: str,
    sliders: Sliders = None,
    directory: disk.Directory = None,
    overwrite: bool = False,
    **look: object,
) -> Path:
    """Write an explorer as one HTML file that needs no kernel, server or network.

    `sliders` is a list of knobs' names, or a dict of names to the values to offer; other knobs stay
    as they stand. By default readers get those of `.for_readers`, or else the main ones. `look`
    changes the title, subtitle, note, alt, theme or size. Returns the path.
    """
    filename = f"{disk.check_name(name)}.html"
    place = disk.check_folder(directory, [] if overwrite else [filename])
    content = html_bytes(explorer_or_chart, sliders, **look)
    return disk.write({filename: content}, place, overwrite)[0]


def html_bytes(explorer_or_chart: object, sliders: Sliders = None, **look: object) -> bytes:
    """What `html` would write."""
    setting = setting_of(explorer_or_chart)
    keys = setting.question.look_keys
    setting = setting.at({keys[check.choice("a look", k, keys)]: v for k, v in look.items()})
    offers = states.limited(states.offers(setting, sliders))
    start = {offer.name: offer.values[offer.start] for offer in offers}
    forget()
    with states.naming(start):
        chart = setting.at(start).chart()
    pieces = Pieces()
    opening = 0
    for offer in offers:
        opening = opening * len(offer.values) + offer.start
    shown: list = [None] * states.total(offers)
    for number, state in draw_all(setting, offers):
        shown[number] = state
        if not isinstance(state, str):
            shown[number] = pieces.add(state.wide), pieces.add(state.phone), *state[2:]
            if number == opening:
                wide, phone, alt, readout = state
    store = {"definitions": list(pieces.definitions), "pieces": list(pieces.numbers)}
    store |= {"states": shown, "stops": [offer.labels for offer in offers]}
    packed = gzip.compress(json.dumps(store, separators=(",", ":")).encode(), mtime=0)
    lines = "".join(f"<div>{_text(line)}</div>" for line in readout)
    page = f"""<div class="gld" style="{_text(_style(chart))}"
        data-store="{b64encode(packed).decode()}">
        <meta charset="utf-8"/><meta name="viewport" content="width=device-width, initial-scale=1"/>
        <style>{_asset("reader.css")}</style>
        <div class="gld-sheet"><div class="gld-picture"><picture>
        <source media="(max-width: 620px)" srcset="{_address(phone.svg())}"/>
        <img src="{_address(wide.svg())}" alt="{_text(alt)}"/></picture></div>
        <div class="gld-knobs" hidden="">{"".join(map(_control, offers))}</div>
        <div class="gld-readout" aria-live="polite">{lines}</div>
        <div class="gld-note">{_NO_SCRIPT if offers else ""}</div></div>
        <script>/*<![CDATA[*/{_asset("reader.js")}/*]]>*/</script>
        </div>"""
    return (re.sub(r"\n\s*", " ", page) + "\n").encode("ascii", "xmlcharrefreplace")


def setting_of(thing: object) -> Setting:
    if isinstance(thing, Chart):
        return Question(lambda: thing, {}).start()
    setting = getattr(thing, "setting", thing)
    if not isinstance(setting, Setting):
        raise TypeError(f"html needs an explorer or a Chart, not {check.shown(thing)}")
    return setting


def _asset(name: str) -> str:
    """Without the comments that run to the end of a line, as all lines become one."""
    return re.sub(r"(?m)^\s*//.*$", "", Path(__file__).with_name(name).read_text("utf-8"))


def _address(svg: str) -> str:
    return "data:image/svg+xml," + quote(svg.replace('"', "'"), safe="'=/:;,()")


def _text(text: object) -> str:
    """Safe in HTML, and in the Markdown or the template that the file may be pasted into."""
    return re.sub(r"[{}`$\\\n]", lambda found: f"&#{ord(found[0])};", escape(str(text)))


def _style(chart: Chart) -> str:
    themes = check_themes(chart.theme)
    font = chart.look[0].font
    style = f"--width:{chart.shown_width}px;--font:{json.dumps(font)},"
    style += "monospace;" if "mono" in font.lower() else "sans-serif;"
    for role in "paper", "solid", "ink", "accent":
        colours = ",".join(getattr(theme, role) for theme in themes)
        style += f"--{role}:light-dark({colours});" if len(themes) > 1 else f"--{role}:{colours};"
    return style


def _control(offer: states.Offer) -> str:
    label = _text(offer.label)
    if offer.kind == "tick":
        checked = ' checked=""' if offer.start else ""
        return f'<label class="gld-tick"><input type="checkbox"{checked}/>{label}</label>'
    if offer.kind == "menu":
        options = [f"<option>{_text(text)}</option>" for text in offer.labels]
        options[offer.start] = options[offer.start].replace(">", ' selected="">', 1)
        return f"<label><span>{label}</span><select>{''.join(options)}</select></label>"
    return (
        f'<label><span>{label} <b></b></span><input type="range" min="0" '
        f'max="{len(offer.values) - 1}" value="{offer.start}" aria-label="{label}"/></label>'
    )
