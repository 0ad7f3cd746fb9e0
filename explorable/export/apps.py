"""What a readers' file holds of an App: a lookup for each choice of its menus, and one picture."""

from base64 import b64encode
from io import BytesIO
from itertools import product

from PIL import Image

from explorable.basics import checks as check
from explorable.basics.progress import mapped
from explorable.charts.chart import Chart
from explorable.sliders import states
from explorable.sliders.question import App, Setting, reason

MAX_LOOKUPS = 100


def store(app: App, setting: Setting, offers: list[states.Offer]) -> dict:
    check.whole(
        "the number of combinations that the menus offer", states.total(offers), 1, MAX_LOOKUPS
    )
    opening = states.opening(offers)
    title = {"title": setting.look.get("title") or app.title}

    def lookup(values: tuple) -> dict | str:
        chosen = {offer.name: value for offer, value in zip(offers, values, strict=True)}
        with states.naming(chosen):
            try:
                return app.lookup(setting.at(chosen).values) | title
            except ValueError as error:
                if setting.at(chosen).is_at(setting.at(opening).values):
                    raise
                return reason(error)

    lookups = mapped(
        "Working out every move", lookup, list(product(*(offer.values for offer in offers)))
    )
    return {"states": lookups}


def still(chart: Chart) -> str:
    """The address of a small picture, for where scripts are forbidden."""
    picture = Image.open(BytesIO(chart.image())).reduce(2).quantize(32)
    png = BytesIO()
    picture.save(png, "PNG", optimize=True)
    return f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"
