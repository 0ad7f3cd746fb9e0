"""A picture keeps its pixels, colours and timing, and nothing else, wherever it came from."""

import re
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose
from nbformat.v4 import new_output
from PIL import Image, ImageCms, ImageSequence, PngImagePlugin

from explorable.post import media
from tests.explorable.post.test_hiding import photo

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
NOISE = np.random.default_rng(0).integers(0, 256, (3, 16, 16, 3), np.uint8)
DATA = f"data:image/jpeg;base64,{b64encode(photo()).decode()}"
SVG = f"""<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
 xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" viewBox="0 0 4 4" content="secret"
 inkscape:export-filename="/secret/a.png"><!-- secret --><metadata>secret</metadata>
<inkscape:page name="secret"/><text>One<desc>secret</desc> two</text>
<image xlink:href="{DATA}"/></svg>"""


def frames(content):
    picture = Image.open(BytesIO(content))
    every = ImageSequence.Iterator(picture)
    found = [(frame.convert("RGBA").tobytes(), frame.info.get("duration")) for frame in every]
    return found if found[1:] and picture.format != "MPO" else found[0][0]


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("JPEG", {"progressive": True}),
        ("MPO", {}),
        *((kind, {}) for kind in ("PNG", "GIF", "WEBP", "AVIF", "BMP")),
        ("WEBP", {"lossless": True}),
        *((kind, {"duration": [50, 400, 1_000]}) for kind in ("PNG", "GIF", "WEBP", "AVIF")),
    ],
)
def test_every_pixel_and_the_time_of_each_frame_stay_and_no_record_does(kind, options):
    first, *rest = map(Image.fromarray, NOISE)
    records, exif = PngImagePlugin.PngInfo(), Image.Exif()
    records.add_text("exif:GPSLatitude", "secret")
    exif[270] = "secret"
    options |= {"pnginfo": records, "exif": exif, "xmp": b"secret", "comment": "secret"}
    if "duration" in options or kind == "MPO":
        options |= {"save_all": True, "append_images": rest}
    first.save(saved := BytesIO(), kind, icc_profile=PROFILE, **options)
    content = saved.getvalue() + b"secret" * (kind != "AVIF")
    bare, _ = media.cleaned(content, "application/octet-stream")
    assert b"secret" not in bare
    assert frames(bare) == frames(content)
    assert kind in ("GIF", "BMP") or Image.open(BytesIO(bare)).info["icc_profile"] == PROFILE


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_loses_its_place_and_stays_upright(kind):
    bare, _ = media.cleaned(photo(kind), "image/")
    assert (Image.open(BytesIO(bare)).size, b"secret" in bare) == ((2, 4), False)


def unpacked(text):
    """The text, and all that is written into it in base64, however deeply."""
    inner = (
        b64decode(each + "==").decode("latin-1") for each in re.findall(r";base64,([\w+/]+)", text)
    )
    return text + "".join(map(unpacked, inner))


def output(kind, content):
    return code("", outputs=[new_output("display_data", {kind: content})])


WAYS = {
    "a file": prose("![](a.svg)"),
    "a link": prose("[it](a.svg) [it](a.dat)"),
    "a card": prose("---\nimage: a.dat\n---\n![](a.dat)"),
    "written in": prose(f"<div>{SVG}</div>"),
    "beside a drawing": prose('<svg><image href="a.dat"/></svg>'),
    "an attachment": prose(
        "![](attachment:a)", attachments={"a": {"image/svg+xml": b64encode(SVG.encode()).decode()}}
    ),
    "a poster": prose(f'<video poster="{DATA}"></video>'),
    "an output": output("image/svg+xml", SVG),
    "HTML": output("text/html", f'<p style="background: url({DATA})">{SVG}</p>'),
    "a script": output("text/html", f'<script>frame = "{DATA[:99]}\\\n{DATA[99:]}"</script>'),
}


@pytest.mark.parametrize("to", ["html", "md"])
@pytest.mark.parametrize("way", WAYS)
def test_it_takes_that_path_wherever_it_came_from(way, to, written):
    Path("a.svg").write_text(SVG)
    Path("a.dat").write_bytes(photo())
    everything = unpacked("".join(written([WAYS[way]], to)[1].values()))
    assert ("secret" in everything, "JFIF" in everything) == (False, True)


def test_an_svg_keeps_its_drawing():
    bare = media.cleaned(SVG.encode(), "image/svg+xml")[0].decode()
    assert all(part in bare for part in ('viewBox="0 0 4 4"', ">One two<", 'xlink:href="data:'))


@pytest.mark.parametrize("to", ["html", "md"])
@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.jpg", photo()[:-12], "cannot be read"),
        ("a.heic", b"\0\0\0\x18ftypheic", "cannot be read"),
        ("a.dng", photo("TIFF"), "cannot be read"),
        ("a.svg", b"<svg", "cannot be read as an SVG"),
        ("a.svg", SVG.replace(DATA, "file:///secret/a.jpg").encode(), "points to a file"),
    ],
    ids=range(5),
)
def test_one_that_cannot_be_read_stops_the_post(name, content, words, to, written):
    Path(name).write_bytes(content)
    attached = {name: {media.kind_of(name): b64encode(content).decode()}}
    for source in f"![]({name})", f"[it]({name})", f"![](attachment:{name})":
        with pytest.raises(ValueError, match=f"cell 2: .*{words}"):
            written([prose("First"), prose(source, attachments=attached)], to)
