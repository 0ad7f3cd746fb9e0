import re
import shutil
import tomllib
from pathlib import Path

import pytest
import yaml

from gamelib import cli, workbook

ROOT = Path(__file__).parents[1]


def test_the_conda_environment_is_in_step_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    *packages, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    wanted = [f"python{project['requires-python']}", "pip", *project["dependencies"]]
    *others, itself = pip["pip"]
    assert sorted(re.sub("-base(?=>)", "", name) for name in packages + others) == sorted(wanted)
    assert itself == "-e ."


def test_laying_out_never_overwrites_the_users_edits(tmp_path):
    first, second, *_ = workbook.lay_out(tmp_path / "my blog")
    assert (tmp_path / "my blog" / "figures").is_dir()
    first.write_text("edited")
    second.unlink()
    assert workbook.lay_out(tmp_path / "my blog") == [second]
    assert first.read_text() == "edited"


def test_a_folder_that_cannot_be_made_gets_a_message(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match=r"could not save into .*file.*Not a directory"):
        cli.main(["lab", str(tmp_path / "file")])


@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        ("--browser firefox", ".", ["--browser=firefox"]),
        ("--no-browser blog --port 9", "blog", ["--port=9", "--no-browser"]),
        ("--ServerApp.ip 127.0.0.1 blog", "blog", ["--ServerApp.ip=127.0.0.1"]),
    ],
)
def test_an_options_value_is_not_taken_for_the_folder(words, folder, options, monkeypatch):
    opened = []
    monkeypatch.setattr(cli, "_lab", lambda *arguments: opened.append(arguments))
    cli.main(["lab", *words.split()])
    assert opened == [(Path(folder), options)]


def test_stray_arguments_are_refused(capsys):
    with pytest.raises(SystemExit):
        cli.main(["lab", "one", "two"])
    assert "unrecognized arguments: two" in capsys.readouterr().err


@pytest.mark.parametrize("gone", workbook.NAMES[:2])
def test_a_checkout_opens_without_one_of_its_notebooks(gone, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    (tmp_path / "notebooks" / gone).unlink()
    monkeypatch.setattr(workbook, "__file__", str(tmp_path / "gamelib" / "workbook.py"))
    monkeypatch.chdir(tmp_path)
    opened = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", opened.extend)
    cli.main(["lab", "."])
    assert any(option.endswith(workbook.START) for option in opened) == (gone != workbook.START)
    assert any("default_url" in option for option in opened)


def test_the_changelog_opens_with_the_packages_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert re.search(r"(?m)^## (.*)", (ROOT / "CHANGELOG.md").read_text("utf-8"))[1] == version
