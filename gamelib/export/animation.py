"""A run of Charts as an animated GIF. Frames are encoded as they come, so memory stays flat."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from PIL import GifImagePlugin, Image

from gamelib import _checks as check
from gamelib._progress import progress
from gamelib.export import disk, snippets
from gamelib.plots._drawing.holding import Holder
from gamelib.plots._drawing.phrases import sentence
from gamelib.plots._drawing.redraws import Canvas
from gamelib.plots.chart import Chart, captioned, heading, sketch
from gamelib.plots.look import LOOK

MAX_FRAMES = 200
WIDTHS = (1050, 840, 700, 560)  # pixels; the widest that fits max_bytes is used
_CLEAR = 255  # the colour that shows what lies under a frame


def _checked(charts: Iterable[Chart]) -> list[Chart]:
    listed = list(islice(charts, 10 * MAX_FRAMES)) if isinstance(charts, Iterable) else [charts]
    if strays := [chart for chart in listed if not isinstance(chart, Chart)]:
        raise TypeError(f"charts must hold only Charts, not {check.shown(strays[0])}")
    check.whole("the number of charts", len(listed), 2, MAX_FRAMES)
    if len({chart.look[1] for chart in listed}) > 1:
        sizes = sorted({str(chart.size) for chart in listed})
        raise ValueError(f"charts must all have one size, not {sizes}")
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


def _encode(charts: list[Chart], holder: Holder, width: int, delay: int) -> Iterator[bytes]:
    """One palette for all frames: nothing flickers, and only the changes are stored."""
    canvas = Canvas()
    opaque = all(chart.look[0].opaque for chart in charts)

    def drawn(chart: Chart) -> tuple[Image.Image, np.ndarray]:
        """The chart on solid paper, and where it is transparent. A GIF has no half measures."""
        with sketch(chart) as page:
            holder.hold(page)
            full = Image.fromarray(canvas.pixels(page))
        size = width, round(full.height * width / full.width)
        small = full.resize(size, Image.Resampling.HAMMING)
        solid = Image.alpha_composite(Image.new("RGBA", size, chart.look[0].solid), small)
        return solid.convert("RGB"), np.asarray(small)[..., 3] < 24

    picks = np.unique(np.linspace(0, len(charts) - 1, 5).astype(int))
    sample = Image.fromarray(np.vstack([np.asarray(drawn(charts[i])[0]) for i in picks]))
    palette = sample.quantize(_CLEAR, Image.Quantize.MAXCOVERAGE, kmeans=1)
    earlier = None
    with progress("Drawing frames", len(charts)) as advance:
        for number, chart in enumerate(charts, 1):
            picture, clear = drawn(chart)
            codes = np.asarray(picture.quantize(palette=palette, dither=Image.Dither.NONE))
            if earlier is None:
                yield _header(palette, codes, picture.getpixel((0, 0)))
            elif codes.shape != earlier.shape:
                raise ValueError("charts must all have one size, and their plot changes it")
            elif opaque:
                clear = codes == earlier
            frame = Image.fromarray(np.where(clear, _CLEAR, codes).astype(np.uint8))
            timing = {"duration": delay * (6 if number == len(charts) else 1)}
            layering = {"disposal": 1 if opaque else 2, "transparency": _CLEAR}
            yield b"".join(GifImagePlugin.getdata(frame, (0, 0), **timing, **layering))
            earlier = codes
            advance(1)
    yield b";"


def _header(palette: Image.Image, codes: np.ndarray, paper: Any) -> bytes:
    colours = np.zeros((256, 3), dtype=np.uint8)
    chosen = np.reshape(palette.getpalette() or [], (-1, 3))
    colours[: len(chosen)] = chosen
    colours[[codes[0, 0], _CLEAR]] = paper  # exactly, so that the GIF sits flush on its page
    screen = Image.new("P", codes.shape[::-1])
    screen.putpalette(colours.tobytes())
    return b"".join(GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})[0])


def gif_bytes(charts: Iterable[Chart], fps: int = 6, max_bytes: int = 3_000_000) -> bytes:
    """The GIF that `gif` would write."""
    delay = 10 * round(100 / check.whole("fps", fps, 1, 50))
    max_bytes = check.whole("max_bytes", max_bytes, 1)
    frames = _checked(charts)
    holder = Holder(frames)
    for width in dict.fromkeys(min(width, frames[0].look[1].width) for width in WIDTHS):
        content = bytearray()
        for part in _encode(frames, holder, width, delay):
            content += part
            if len(content) >= max_bytes:
                break
        else:
            return bytes(content)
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
    return {f"{name}.gif": gif_bytes(listed, **options), f"{name}.gif.md": snippet}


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
    files = gif_files(charts, name, alt, fps=fps, max_bytes=max_bytes)
    return disk.write(files, place, overwrite)[0]
