"""Restore's notes follow a notebook through renames and copies."""

import json
import os
import shutil
from pathlib import Path

import pytest

from gamelib import explorers
from gamelib.explorers._widgets import kernel, notes
from tests.explorers.test_explore import line

FORMAT_3 = Path(__file__).parents[1] / "data" / "format-3"


def mine(k=1):
    if k == 9:
        raise ValueError("not 9")
    return line(k)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a cell in a new kernel of the notebook of this name, as if from a browser."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.setattr(kernel, "note_made", lambda explorer: "cell-1 0")
    monkeypatch.setattr(kernel, "in_callback", lambda: True)
    Path("a.ipynb").touch()

    def run(name, make=lambda: explorers.explore(mine, k=(1, 9))):
        monkeypatch.setattr(notes, "_PATH", name)
        monkeypatch.setattr(notes, "_FILE", notes._identity(name))
        explorer = make()
        explorer._last_time.offer(explorer.setting)
        return explorer

    return run


def offered(explorer):
    return list(explorer._last_time._menu.options)


def test_a_rename_takes_them_along_and_leaves_a_fresh_notebook_none(run):
    run("a.ipynb").set(k=2)
    os.rename("a.ipynb", "b.ipynb")
    Path("a.ipynb").touch()
    for _ in range(2):
        assert (offered(run("a.ipynb")), offered(run("b.ipynb"))) == ([], [".set(k=2)"])


def test_a_notebook_that_was_renamed_before_its_first_cell_ran(run):
    run("Untitled.ipynb").set(k=2)
    assert offered(run("a.ipynb")) == [".set(k=2)"]


def test_a_copy_starts_with_them_and_then_has_its_own(run):
    run("a.ipynb").set(k=2)
    shutil.copy("a.ipynb", "b.ipynb")
    run("b.ipynb").set(k=3)
    assert offered(run("a.ipynb")) == [".set(k=2)"]
    assert offered(run("b.ipynb")) == [".set(k=3)", ".set(k=2)"]


def test_a_file_that_is_written_anew_in_its_place_keeps_them(run):
    run("a.ipynb").set(k=2)
    Path("new").touch()
    os.replace("new", "a.ipynb")
    assert offered(run("a.ipynb")) == [".set(k=2)"]


def test_they_hold_what_was_on_screen_with_the_exports_name(run):
    explorer = run("a.ipynb").set(k=2).set(k=9)
    explorer.bar.name.value = "for my post"
    again = run("a.ipynb")
    again._last_time._press()
    assert (again.call, again.bar.name.value) == (".set(k=2)", "for my post")


def test_another_explorer_in_the_cell_is_offered_none(run):
    run("a.ipynb").set(k=2)
    assert offered(run("a.ipynb", lambda: explorers.explore(lambda k=1: line(k), k=(1, 9)))) == []


def test_a_note_of_format_3_is_still_offered(run):
    then = json.loads((FORMAT_3 / "expected.json").read_text())["restore"]
    shutil.copytree(FORMAT_3 / "restore", "ipython/gamelib")
    assert offered(run(then["notebook"], explorers.split_curves)) == [then["call"]]
    assert offered(run(then["notebook"], explorers.duel)) == []
