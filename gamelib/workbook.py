"""The notebooks that ship with the package, and laying them out in a user's folder."""

import json
import os
import secrets
from pathlib import Path

from explorable.export import disk

START = "00_start_here.ipynb"
NAMES = (
    START,
    "01_guess_who.ipynb",
    "02_median_game.ipynb",
    "03_guess_who_solved.ipynb",
    "04_median_game_solved.ipynb",
    "05_guess_who_at_home.ipynb",
    "06_median_game_variations.ipynb",
    "07_write_your_own_post.ipynb",
    "08_your_own_rules.ipynb",
)


def notebooks() -> list[Path]:
    """In a wheel they are in the package. In a checkout they are beside it, or have been moved."""
    package = Path(__file__).parent
    places = package / "notebooks", package.parent / "notebooks"
    place = next(filter(Path.is_dir, places), package)
    return [place / name for name in NAMES if (place / name).exists()]


def lay_out(directory: Path) -> list[Path]:
    """Make notebooks/ and figures/ in a folder, and copy in the notebooks that it lacks."""
    place = directory / "notebooks"
    missing = {p.name: _fresh(p) for p in notebooks() if not os.path.lexists(place / p.name)}
    written = disk.write(missing, place, overwrite=False)
    (directory / "figures").mkdir(exist_ok=True)
    return written


def _fresh(path: Path) -> bytes:
    """With new ids for its cells, so that Restore does not take it for a copy of the user's."""
    book = json.loads(path.read_bytes())
    for cell in book["cells"]:
        cell["id"] = secrets.token_hex(8)
    return json.dumps(book, indent=1).encode()
