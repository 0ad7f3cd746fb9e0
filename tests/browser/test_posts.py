"""Posts as a browser sets them."""

import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from scipy.ndimage import center_of_mass, label

from tests.explorable.post.test_contents import shown
from tests.explorable.widgets.test_explore import until

pytestmark = pytest.mark.xdist_group("browser")
POSTS = sorted(Path(__file__).parents[2].glob("figures/0*/index.html"))
each_post = pytest.mark.parametrize("path", POSTS, ids=lambda path: path.parent.name)
LIVE = ".gld-picture > :is(svg, .gld-game)"


@pytest.mark.slow
@pytest.mark.parametrize(
    "accent", ["hat", "bar", "dot", "vec", "overline", "widehat", "widetilde", "overrightarrow"]
)
def test_an_accent_stands_clear_of_its_letter_and_over_it(reader, serve, accent):
    page, _ = shown(rf"$$\Huge \{accent}{{o}}$$")
    page.style.append("html:root { color-scheme: light }")
    reader.goto(serve(str(page)))
    until(lambda: reader.evaluate("document.fonts.status") == "loaded")

    def marks():
        ink = np.asarray(Image.open(io.BytesIO(reader.picture("[data-tex]"))).convert("L")) < 160
        parts, count = label(ink, np.ones((3, 3)))
        return count == 2 and (parts == 1, parts == 2)

    above, letter = until(marks)
    rows = [np.flatnonzero(part.any(axis=1)) for part in (above, letter)]
    height = len(rows[1])
    assert 0.08 < (rows[1][0] - rows[0][-1] - 1) / height < 0.7
    assert abs(center_of_mass(above)[1] - center_of_mass(letter)[1]) / height < 0.3


def test_an_image_keeps_its_height_and_has_light_paper_on_a_dark_page(visit, tmp_path):
    Image.new("LA", (200, 100)).save(tmp_path / "clear.png")
    page, _ = shown('<img src="clear.png" height="60">', folder=tmp_path)
    image = visit(str(page), color_scheme="dark").locator("img")
    assert (image.bounding_box()["width"], image.bounding_box()["height"]) == (120, 60)
    expect(image).to_have_css("background-color", "rgb(255, 255, 255)")


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", "dark"])
@each_post
def test_a_published_post_fits_a_phone_asks_for_nothing_and_soon_has_a_control(path, scheme, visit):
    page = visit(path.read_text(encoding="utf-8"), 375, color_scheme=scheme)
    expect(page.locator(LIVE)).to_have_count(page.locator(".gld").count())
    first = page.locator(".gld :is(input, select, button)").first
    assert first.bounding_box()["y"] < 2 * 667, "within two screens of a small phone"
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    paper = page.locator(".gld-sheet").first.evaluate("n => getComputedStyle(n).backgroundColor")
    assert (paper == "rgb(255, 255, 255)") == (scheme == "light")
    assert path.stat().st_size < 1_600_000
    links = page.locator("a[href^='../']").evaluate_all("all => all.map(a => a.href)")
    assert {link.split("/")[-2] for link in links} == {p.parent.name for p in POSTS if p != path}
    assert len(POSTS) == 8


# Moves each control to its other end, and returns the text of the charts that did not change.
MOVE_ALL = """[...document.querySelectorAll(".gld :is(input, select)")].flatMap((control) => {
    const chart = control.closest(".gld");
    const before = chart.querySelector(".gld-picture").innerHTML;
    if (control.type === "range") control.value = control.value === "0" ? control.max : 0;
    else if (control.type === "checkbox") control.checked = !control.checked;
    else control.selectedIndex = (control.selectedIndex + 1) % control.length;
    control.dispatchEvent(new Event("input", { bubbles: true }));
    const isSame = chart.querySelector(".gld-picture").innerHTML === before;
    return isSame || chart.querySelector(".gld-refused") ? [chart.innerText] : [];
})"""


@pytest.mark.slow
@each_post
def test_every_control_of_a_published_post_works_in_every_browser(path, reader, serve):
    reader.goto(serve(path.read_text(encoding="utf-8")))
    live = (
        f"document.querySelectorAll('{LIVE}').length === document.querySelectorAll('.gld').length"
    )
    until(lambda: reader.evaluate(live))
    assert reader.evaluate(MOVE_ALL) == []


def test_code_wraps_on_a_phone_under_its_own_indent(visit):
    page, _ = shown(f"```python\ndef f():\n    return {'long + ' * 20}1\n```")
    page = visit(str(page), 375)
    assert page.locator("pre").evaluate("pre => pre.scrollWidth == pre.clientWidth")
    starts = """line => {
        const [rows, range] = [new Map(), document.createRange()];
        range.selectNodeContents(line);
        range.setStart(line.firstElementChild, 0);
        for (const box of range.getClientRects())
            rows.set(box.top, Math.min(box.left, rows.get(box.top) ?? Infinity));
        return [...rows.values()];
    }"""
    (top,), (first, *rest) = (line.evaluate(starts) for line in page.locator("code > span").all())
    assert top < first < min(rest)
