"""gamelib post --watch."""

import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose
from PIL import Image

from explorable.post import watching
from explorable.post.writing import Post

COUNTING = "open('runs', 'a').write('x'); import helper; n = int(open('data').read()) * helper.K"


def save(*cells):
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), "draft")
    Path("draft").replace("mine.ipynb")


@pytest.fixture(autouse=True)
def inputs(figures):
    Path("data").write_text("2")
    Path("helper.py").write_text("K = 1")


@pytest.mark.slow
def test_cells_run_again_only_if_a_result_could_be_stale():
    def built(*cells):
        save(code(COUNTING), *cells)
        post.build()
        return len(Path("runs").read_text()), post.page.read_text().split("\n\n", 2)[2].split()

    post = Post(Path("mine.ipynb"), to="md", preview=True)
    assert built(prose("Is `{python} n`")) == (1, ["Is", "2"])
    assert built(prose("New"), prose("Was `{python} n`")) == (1, ["New", "Was", "2"])
    assert built(prose("Is `{python} n + 1`")) == (2, ["Is", "3"])
    Path("data").write_text("10")
    assert built(prose("Now `{python} n + 1`")) == (3, ["Now", "11"])
    Path("helper.py").write_text("K = 10")
    assert built(prose("Then `{python} n + 1`")) == (4, ["Then", "101"])
    assert [path.name for path in post.page.parent.iterdir()] == ["draft.md"]
    post.page.write_text("mine")
    with pytest.raises(FileExistsError):
        post.build()


@pytest.mark.slow
@pytest.mark.parametrize("options", [["--overwrite"], ["--draft"]])
def test_it_builds_on_each_save_outlives_a_failure_and_ends_cleanly(options, figures):
    save(code(COUNTING), prose("Frist"))
    command = [sys.executable, "-m", "gamelib.cli", "post", "mine.ipynb", "--watch", *options]
    # A shell's background job ignores Ctrl-C, and would pass that on.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    signal.signal(signal.SIGINT, usual)

    def said():
        return next(line for line in process.stdout if line.startswith(("Wrote", "The page")))

    with process:
        try:
            page = Path(said().split(" ", 1)[1].strip())
            save(code(COUNTING), prose("First"))
            assert said().startswith("Wrote")
            assert ("<p>First" in page.read_text("utf-8"), Path("runs").read_text()) == (True, "x")
            assert "cells were not run" in next(process.stdout)
            assert (page.name, "cells were not run" in page.read_text("utf-8")) == (
                "draft.html",
                True,
            )
            Path("helper.py").write_text("K = oops")
            assert "NameError" in said()
            Path("helper.py").write_text("K = 2")
            assert said().startswith("Wrote")
            Path("data").write_text("30")
            assert said().startswith("Wrote")
            assert "cells were not run" not in page.read_text("utf-8")
            save(code(COUNTING), code("1 / 0"))
            assert "cell 2, '1 / 0', raised ZeroDivisionError" in said()
            assert "<p>First" in page.read_text("utf-8")
            save(prose("Mended"))
            assert said().startswith("Wrote")
            process.send_signal(signal.SIGINT)
            assert (process.stdout.read(), process.wait(60)) == ("Stopped watching.\n", 0)
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ("if n == 2: open('data', 'w').write('30')", "30"),  # as if saved in an editor
        ("open('data', 'w').write(str(10 * n))", "20"),  # the cells' own doing, in every run
    ],
)
@pytest.mark.slow
def test_data_that_changes_during_a_build_starts_one_more(change, shown, monkeypatch):
    save(code(COUNTING), code(f"{change}\nprint('It is', n)"))
    waits = [None] * 5 + [KeyboardInterrupt]
    monkeypatch.setattr(watching, "time", Mock(sleep=Mock(side_effect=waits)))
    watching.watch(post := Post(Path("mine.ipynb"), to="md", preview=True))
    assert Path("runs").read_text() == "xx"
    assert f"It is {shown}\n" in post.page.read_text()


@pytest.mark.slow
def test_a_finished_post_always_comes_from_a_fresh_run():
    save(code("import glob; print('Files:', len(glob.glob('*.txt')))"))
    post = Post(Path("mine.ipynb"), to="md", overwrite=True)
    post.build()
    Path("new.txt").touch()
    post.build()
    assert "Files: 1" in post.page.read_text()


@pytest.mark.slow
def test_a_picture_that_is_added_or_edited_is_shown_with_no_run(monkeypatch):
    save(code(COUNTING), prose("![](a.png)"))
    post, seen, sides = Post(Path("mine.ipynb"), to="md", preview=True), [], [3, 2, None, None]

    def wait(seconds):
        for path in post.page.parent.glob("*.png"):
            with Image.open(path) as picture:
                seen.append(picture.width)
        if not sides:
            raise KeyboardInterrupt
        if side := sides.pop():
            Image.new("RGB", (side, side)).save("a.png")

    monkeypatch.setattr(watching, "time", Mock(sleep=wait))
    watching.watch(post)
    assert (seen, Path("runs").read_text()) == ([2, 3], "x")


@pytest.mark.slow
def test_a_file_that_the_cells_no_longer_read_is_no_longer_watched():
    post = Post(Path("mine.ipynb"), to="md", preview=True)
    for source, is_watched in (COUNTING, True), ("1", False):
        save(code(source))
        post.build()
        assert (str(Path("data").absolute()) in post.results.inputs) == is_watched
