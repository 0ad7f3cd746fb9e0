"""Inside the notebook's kernel: how charts and explorers show themselves while a post is made."""

import os

import ipywidgets as w
from IPython import get_ipython
from IPython.display import display
from IPython.utils.capture import capture_output

from gamelib._context import CARD, DRAFT
from gamelib.export import states
from gamelib.export.readers_page import html_bytes, setting_of
from gamelib.plots.chart import Chart
from gamelib.question import Question, Setting


def set_up() -> None:
    def contents(box: w.Box) -> None:
        """An explorer shows itself. Any other box may hold one."""
        if hasattr(box, "_ipython_display_"):
            box._ipython_display_()
        else:
            display(*box.children)

    formats = get_ipython().display_formatter
    formats.ipython_display_formatter.for_type(w.Box, contents)
    formats.mimebundle_formatter.for_type(Chart, post_output)


def post_output(thing: Setting | Chart) -> tuple[dict[str, str | bytes], dict]:
    """The data and the metadata of its output."""
    setting = setting_of(thing)
    view = setting.view()
    notes = []
    if setting.question.in_play:
        notes.append("a game is shown as a picture")
    if DRAFT in os.environ or setting.question.in_play:
        setting = Question(lambda: view, {}).start()
    with capture_output():  # what the function prints has been shown once already
        data: dict[str, str | bytes] = {
            "text/html": html_bytes(setting).decode(),
            "image/svg+xml": view.chart.image("svg").decode(),
            "text/plain": "\n".join(view.readout),
        }
        if CARD in os.environ:
            data["image/png"] = view.chart.replace(size="social").image()
    about = {"alt": view.chart.alt_text, "live": bool(states.offers(setting)), "notes": notes}
    return data, {"gamelib": about}
