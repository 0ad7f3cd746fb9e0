"""The time and bytes of the published posts: python -m tests.benchmarks.posts"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from gamelib import workbook

if __name__ == "__main__":
    for number, options in (1, []), (2, []), (7, ["--code"]):
        notebook = workbook.notebooks()[number]
        with TemporaryDirectory() as folder:
            start = perf_counter()
            command = [sys.executable, "-m", "gamelib.cli", "post", notebook, folder, *options]
            subprocess.run(command, check=True, capture_output=True)
            size = Path(folder, "index.html").stat().st_size
        print(f"{notebook.stem} as a post: {perf_counter() - start:.0f} s, {size / 1000:.0f} kB")
