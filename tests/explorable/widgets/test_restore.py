"""Restore offers all that is known for a cell, through saves, renames and copies."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from explorable.widgets import kernel, notes
from gamelib import explorers
from tests.explorable.widgets.test_explore import line

DATA = Path(__file__).parents[2] / "data"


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

    def run(name, make=lambda: explorers.explore(mine, k=(1, 9))):
        monkeypatch.setattr(kernel, "notebook_path", lambda: name)
        monkeypatch.setattr(notes, "_in_this_kernel", {})
        explorer = make()
        explorer._last_time.offer(explorer.setting)
        return explorer

    return run


def save(explorer, name):
    cell = {"id": "cell-1", "outputs": [{"metadata": explorer._settings()}]}
    Path(name).write_text(json.dumps({"cells": [cell]}))
    return explorer


def offered(explorer):
    """The menu, without its times."""
    when = r"(\d\d \w+ \d{4}, \d\d:\d\d|Earlier)(, in |: )"
    return [re.fullmatch(f"{when}(.*)", label)[3] for label in explorer._last_time._menu.options]


def test_a_copy_is_offered_the_last_move_of_the_run_that_it_was_saved_from(run):
    original = save(run("a.ipynb").set(k=2), "a.ipynb")
    shutil.copy("a.ipynb", "b.ipynb")
    original.set(k=3)
    assert offered(run("b.ipynb")) == [".set(k=3)", ".set(k=2)"]
    assert offered(run("a.ipynb")) == [".set(k=3)", ".set(k=2)"]


def test_they_follow_a_notebook_to_another_name_and_machine(run):
    save(run("a.ipynb").set(k=2), "a.ipynb")
    os.rename("a.ipynb", "b.ipynb")
    shutil.rmtree("ipython/gamelib")
    assert offered(run("b.ipynb")) == [".set(k=2)"]


def test_a_notebook_that_replaces_another_is_offered_the_settings_of_both(run):
    save(run("b.ipynb").set(k=5), "b.ipynb")
    save(run("a.ipynb").set(k=2), "a.ipynb").set(k=3)
    os.replace("b.ipynb", "a.ipynb")
    assert offered(run("a.ipynb")) == [".set(k=3)", ".set(k=5)"]


def test_moves_that_were_never_saved_are_offered_run_after_run(run):
    run("a.ipynb").set(k=2)
    run("a.ipynb").set(k=3)
    assert offered(run("a.ipynb")) == [".set(k=3)", ".set(k=2)"]
    assert offered(run("b.ipynb")) == ["a.ipynb: .set(k=3)", "a.ipynb: .set(k=2)"]


def test_clearing_the_output_loses_nothing(run):
    save(run("a.ipynb").set(k=2), "a.ipynb")
    shutil.rmtree("ipython/gamelib")
    run("a.ipynb")
    Path("a.ipynb").write_text(json.dumps({"cells": [{"id": "cell-1", "outputs": []}]}))
    assert offered(run("a.ipynb")) == [".set(k=2)"]


def test_moves_that_missed_the_output_follow_a_rename(run):
    save(run("a.ipynb").set(k=2), "a.ipynb").set(k=3)
    os.rename("a.ipynb", "b.ipynb")
    assert offered(run("b.ipynb")) == [".set(k=3)", ".set(k=2)"]


def test_a_notebook_is_saved_with_nothing_of_any_other(run):
    run("private.ipynb").set(k=2, title="Secret")
    assert not re.search("private|Secret", json.dumps(run("b.ipynb").set(k=3)._settings()))


def test_they_hold_what_was_on_screen_with_the_exports_name(run):
    explorer = run("a.ipynb").set(k=2).set(k=9)
    explorer.bar.name.value = "for my post"
    again = run("a.ipynb")
    again._last_time._press()
    assert (again.call, again.bar.name.value) == (".set(k=2)", "for my post")


def test_another_explorer_in_the_cell_is_offered_none(run):
    run("a.ipynb").set(k=2)
    assert offered(run("a.ipynb", lambda: explorers.explore(lambda k=1: line(k), k=(1, 9)))) == []


def stored(version):
    shutil.copytree(DATA / f"format-{version}/restore", "ipython/gamelib")
    return json.loads((DATA / f"format-{version}/expected.json").read_text())["restore"]


def test_a_note_of_format_3_is_still_offered(run):
    then = stored(3)
    assert offered(run(then["notebook"], explorers.split_curves)) == [then["call"]]
    assert offered(run(then["notebook"], explorers.duel)) == []


def test_notes_of_format_4_are_still_offered(run):
    then = stored(4)
    for name, calls in then["calls"].items():
        named = [f"mine.ipynb: {call}" for call in calls]
        assert offered(run("other.ipynb", getattr(explorers, name))) == named
        assert offered(run(then["notebook"], getattr(explorers, name))) == calls


@pytest.mark.parametrize("version", [5, 6])
@pytest.mark.parametrize("name", ["mine.ipynb", "renamed.ipynb"])
def test_the_output_and_the_note_of_formats_5_and_6_are_offered(run, monkeypatch, name, version):
    then = stored(version)
    monkeypatch.setattr(kernel, "note_made", lambda explorer: then["place"])
    Path("notebooks").mkdir()
    shutil.copy(DATA / f"format-{version}/mine.ipynb", f"notebooks/{name}")
    assert offered(run(f"notebooks/{name}", explorers.split_curves)) == then["calls"]
