"""Inside the notebook's kernel: how charts and explorers show themselves while a post is made."""

import os
from copy import copy
from html import escape

import ipywidgets as w
from IPython import get_ipython
from IPython.display import display
from IPython.utils.capture import capture_output

from explorable.basics.context import CARD
from explorable.charts.chart import Chart
from explorable.export.readers_page import page, setting_of
from explorable.post import inputs
from explorable.sliders import states
from explorable.sliders.question import Question, Setting, reason

_first_offers: dict[str, states.Offer | None] = {}  # of users' own widgets, by their ids
_wants_states = True


def set_up() -> None:
    def contents(box: w.Box) -> None:
        """An explorer shows itself. Any other box may hold one."""
        if hasattr(box, "_ipython_display_"):
            box._ipython_display_()
            return
        for i, child in enumerate(box.children):
            is_chosen = getattr(box, "selected_index", i) == i
            if isinstance(box, w.Accordion | w.Tab):
                title = escape(box.titles[i] or f"Part {i + 1}")
                _markup(f"<details{' open' * is_chosen}><summary>{title}</summary>")
                display(child)
                _markup("</details>")
            elif (
                is_chosen and child.layout.display != "none" and child.layout.visibility != "hidden"
            ):
                display(child)

    inputs.listen()
    formats = get_ipython().display_formatter
    formats.ipython_display_formatter.for_type(w.Box, contents)
    formats.mimebundle_formatter.for_type(Chart, post_output)
    formats.formatters["image/png"].for_type(Chart, lambda chart: None)  # which no post shows


def _markup(html: str) -> None:
    display({"text/plain": ""}, metadata={"explorable_markup": html}, raw=True)


def want_states(wanted: bool) -> None:
    """Whether the next cell's explorers are drawn in every state, which is the slow part."""
    global _wants_states
    _wants_states = wanted


def post_output(thing: Setting | Chart) -> tuple[dict[str, str | bytes], dict]:
    """The data and the metadata of its output."""
    setting = _for_any_page(setting_of(thing))
    notes: list[str] = []
    html = ""
    offers: list[states.Offer] = []
    with capture_output():  # what the function prints has been shown once already
        view = setting.view()
        try:
            if _wants_states:
                offers = _in_step(setting, notes)
                html = page(setting, offers)
        except ValueError as error:
            if not setting.question.app:
                raise
            notes.append(f"readers get only a picture of it, because {reason(error)}")
        is_live = bool(html and (offers or setting.question.app))
        data: dict[str, str | bytes] = {
            "text/html": html or page(Question(lambda: view, {}).start(), []),
            "image/svg+xml": view.chart.image("svg").decode(),
            "text/plain": "\n".join(view.readout),
        }
        if CARD in os.environ and not setting.question.app:
            data["image/png"] = view.chart.replace(size="social").image()
    return data, {"explorable": {"alt": view.chart.alt_text, "live": is_live, "notes": notes}}


def _for_any_page(setting: Setting) -> Setting:
    """Charts that were given no theme follow the page. What a cell saves of them stays light."""
    question = copy(setting.question)
    question.usual_theme = "light", "dark"
    return Setting(question, setting.values, setting.look)


def _in_step(setting: Setting, notes: list[str]) -> list[states.Offer]:
    """What readers get. A widget that an earlier explorer has too gets its stops and its link."""
    question = setting.question
    offers = {offer.name: offer for offer in states.offers(setting)}
    for name, knob in question.knobs.items():
        if not knob.widget:
            continue
        own = offers.get(name)
        linked = own and own._replace(link=f"control-{len(_first_offers)}")
        first = _first_offers.setdefault(knob.widget, linked)
        if first and own and (question.for_readers is None or own.labels == first.labels):
            offers[name] = states.offers(setting, {name: first.values})[0]._replace(link=first.link)
        elif first or own:
            notes.append(f"{knob.label} moves by itself: give its charts the same .for_readers")
    for name, offer in offers.items():
        if not setting.is_at({name: offer.values[offer.start]}):
            start = offer.labels[offer.start]
            notes.append(f"{offer.label} opens on {start}, since readers are not offered its value")
    return list(offers.values())
