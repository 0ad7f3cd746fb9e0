"""The notebooks that ship with the package, and laying them out in a user's folder."""

import os
from pathlib import Path

from gamelib.export import disk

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
)


def notebooks() -> list[Path]:
    """They are inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent
    for place in package / "notebooks", package.parent / "notebooks":
        if (place / START).exists():
            return [place / name for name in NAMES]
    raise FileNotFoundError(f"the notebooks are missing from {package}: install gamelib again")


def lay_out(directory: Path) -> list[Path]:
    """Make notebooks/ and figures/ in a folder, and copy in the notebooks that it lacks."""
    place = directory / "notebooks"
    missing = {p.name: p.read_bytes() for p in notebooks() if not os.path.lexists(place / p.name)}
    written = disk.write(missing, place, overwrite=False)
    (directory / "figures").mkdir(exist_ok=True)
    return written
