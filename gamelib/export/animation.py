"""A run of Charts as an animated GIF."""

from collections.abc import Iterable
from functools import partial
from io import BytesIO
from itertools import islice
from pathlib import Path

import numpy as np
from PIL import Image

from gamelib import _checks as check
from gamelib._progress import mapped, noting_interrupts
from gamelib.export import disk, snippets
from gamelib.plots._drawing.holding import widest
from gamelib.plots._drawing.phrases import sentence
from gamelib.plots.chart import Chart, captioned, heading, image, own_ranges
from gamelib.plots.look import LOOK

MAX_FRAMES = 200
WIDTHS = (1050, 840, 700, 560)  # pixels; the widest that fits max_bytes is used
_CLEAR = 255  # the colour that shows the page behind


def _checked(charts: Iterable[Chart]) -> list[Chart]:
    listed = list(islice(charts, 10 * MAX_FRAMES)) if isinstance(charts, Iterable) else [charts]
    if strays := [chart for chart in listed if not isinstance(chart, Chart)]:
        raise TypeError(f"charts must hold only Charts, not {check.shown(strays[0])}")
    check.whole("the number of charts", len(listed), 2, MAX_FRAMES)
    return _captioned(listed)


def _captioned(charts: list[Chart]) -> list[Chart]:
    """Frames that all have one heading get a line that names the options in which they differ."""
    if len({heading(chart)[:2] for chart in charts}) > 1:
        return charts
    names = [name for name in charts[0].options if name not in LOOK]
    swept = [name for name in names if len({repr(c.options.get(name)) for c in charts}) > 1]

    def caption(chart: Chart) -> str:
        values = ((name, chart.options.get(name)) for name in swept)
        return ", ".join(f"{k} = {f'{v:.6g}' if isinstance(v, float) else v}" for k, v in values)

    return [captioned(chart, caption(chart)[:80]) for chart in charts]


def _frame(png: bytes, width: int, paper: str) -> Image.Image:
    """A GIF has 256 colours, and no half transparency, so soft edges are set on the paper."""
    picture = Image.open(BytesIO(png)).convert("RGBA")
    picture.thumbnail((width, picture.height), Image.Resampling.HAMMING)
    solid = Image.alpha_composite(Image.new("RGBA", picture.size, paper), picture).convert("RGB")
    frame = solid.quantize(_CLEAR, Image.Quantize.MAXCOVERAGE, kmeans=1)
    palette = np.resize(np.array(frame.getpalette(), np.uint8), (256, 3))
    palette[np.asarray(frame)[0, 0]] = np.asarray(solid)[0, 0]  # so it sits flush on its page
    frame.putpalette(palette.tobytes())
    clear = np.asarray(picture)[..., 3] < 24
    if clear.any():
        frame.paste(_CLEAR, Image.fromarray(clear))
        frame.info["transparency"] = _CLEAR
    return frame


def _animated(charts: list[Chart], fps: int = 6, max_bytes: int = 3_000_000) -> bytes:
    delay = 10 * round(100 / check.whole("fps", fps, 1, 50))
    max_bytes = check.whole("max_bytes", max_bytes, 1)
    shared = widest(mapped("Fitting the axes", own_ranges, charts))
    pngs = mapped("Drawing frames", lambda chart: image(chart, "png", shared=shared), charts)
    sizes = {Image.open(BytesIO(png)).size for png in pngs}
    if len(sizes) > 1:
        raise ValueError(f"charts must all have one size, not {sorted(sizes)}")
    for width in WIDTHS:
        frames = partial(_frame, width=width, paper=charts[0].look[0].solid)
        first, *rest = mapped("Making the GIF", frames, pngs)
        content = BytesIO()
        timing = {"duration": [*[delay] * len(rest), 6 * delay], "loop": 0}
        disposal = 2 if "transparency" in first.info else 1
        first.save(content, "GIF", save_all=True, append_images=rest, disposal=disposal, **timing)
        if content.tell() < max_bytes:
            return content.getvalue()
    raise ValueError(
        f"max_bytes is {max_bytes:,}, but this GIF needs more even at {width} px wide: "
        "use fewer frames or allow more"
    )


def gif_files(
    charts: Iterable[Chart], name: str, alt: str | None = None, **options: int
) -> dict[str, bytes]:
    """What `gif` would write, by file name."""
    name = disk.check_name(name)
    listed = _checked(charts)
    first = listed[0]
    last = listed[-1]
    title = sentence(heading(first).title)
    ends = (chart.alt_text.removeprefix(title).strip() for chart in (first, last))
    told = "{} An animation of {} frames. At the start: {} At the end: {}"
    alt = sentence(alt or first.alt or told.format(title, len(listed), *ends))
    snippet = snippets.snippet(alt, f"{name}.gif").encode()
    return {f"{name}.gif": _animated(listed, **options), f"{name}.gif.md": snippet}


def gif(
    charts: Iterable[Chart],
    name: str,
    directory: disk.Directory = None,
    overwrite: bool = False,
    *,
    fps: int = 6,
    max_bytes: int = 3_000_000,
    alt: str | None = None,
) -> Path:
    """Write charts, such as an explorer's `.frames("fraction")`, as a looping GIF.

    Its Markdown, with alt text, goes beside it as name.gif.md. Returns the GIF's path.
    """
    filenames = [f"{disk.check_name(name)}.{suffix}" for suffix in ("gif", "gif.md")]
    place = disk.check_folder(directory, [] if overwrite else filenames)
    with noting_interrupts():  # so that no Ctrl-C is lost between its stages
        files = gif_files(charts, name, alt, fps=fps, max_bytes=max_bytes)
    return disk.write(files, place, overwrite)[0]
