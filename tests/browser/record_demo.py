"""The README's pictures, from a real JupyterLab: python -m tests.browser.record_demo"""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect

from tests.browser.lab import running_browser, running_lab

MOVES = [
    ("Share asked about", 0.5, 0.9),
    ("Faces on the board, N", 0.11, 0.5),
    ("Share asked about", 0.9, 0.3),
]


def film(tab):
    for label, start, end in MOVES:
        slider = tab.control(label)
        for step in range(1, 11):
            tab.drag(slider, start + (end - start) * step / 10, steps=1)
            tab.ask("0")  # the kernel has now seen the drag
            value = float(tab.number(label).input_value())
            expect(tab.readout).to_contain_text(
                f" {value:g}%" if "Share" in label else f" {value:g} "
            )
            tab.picture()
            shot = Image.open(BytesIO(tab.page.locator(".gl").screenshot())).convert("RGB")
            yield shot.resize((1000, 1000 * shot.height // shot.width), Image.Resampling.HAMMING)


def game(tab):
    """The classic board after one question each."""
    tab.page.set_viewport_size({"width": 1700, "height": 1600})
    tab.run("from gamelib import explorers\nexplorers.play_board(seed=2).set(opponent='optimal')")
    tab.page.locator(".gld-question", has_text="big mouth").click()
    expect(tab.page.locator(".gld-readout")).to_contain_text("A best move")
    tab.page.mouse.move(0, 0)
    tab.page.evaluate("document.activeElement.blur()")
    return tab.page.locator(".gld-game").screenshot(animations="disabled")


if __name__ == "__main__":
    cell = "from gamelib import explorers\nexplorers.split_curves()"
    docs = Path(__file__).parents[2] / "docs"
    with (
        TemporaryDirectory() as folder,
        running_browser() as browser,
        running_lab(Path(folder), browser) as lab,
    ):
        with lab.notebook() as tab:
            tab.run(cell)
            first, *rest = film(tab)
        with lab.notebook() as tab:
            (docs / "game.png").write_bytes(game(tab))
    first.save(docs / "explorer.gif", save_all=True, append_images=rest, duration=200, loop=0)
