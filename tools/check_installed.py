"""Check an installed gamelib from outside the checkout: it opens the workbook, and makes a post."""

import json
import os
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

import gamelib
from explorable.post import running
from gamelib import explorers, export, guess_who, workbook

COMMAND = str(Path(sys.executable).with_name("gamelib"))
CELLS = [
    nbformat.v4.new_markdown_cell("# Mine\n\nSo $a^2$."),
    nbformat.v4.new_code_cell(
        "from gamelib import explorers\nexplorers.split_curves().for_readers({'n': [12, 24]})"
    ),
    nbformat.v4.new_code_cell("explorers.play_board()"),
    nbformat.v4.new_code_cell("explorers.play_median_game()"),
]


def status(url: str) -> tuple[int, bytes]:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(300):
        try:
            with opener.open(url, timeout=10) as reply:
                return reply.status, reply.read()
        except urllib.error.HTTPError as refusal:
            return refusal.code, b""
        except OSError:
            time.sleep(0.2)
    sys.exit("JupyterLab did not start")


def check_lab(folder: Path) -> None:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [COMMAND, "lab", "my blog", f"--port={port}"]
    options = ["--no-browser", "--ip=127.0.0.1", "--log-level=ERROR"]
    home = {"JUPYTER_CONFIG_DIR": str(folder), "JUPYTER_RUNTIME_DIR": str(folder)}
    server = subprocess.Popen(command + options, cwd=folder, env={**os.environ, **home})
    try:
        url = f"http://127.0.0.1:{port}/api/contents/notebooks"
        assert status(url)[0] == 403, "authentication is off"
        token = json.loads(next(folder.glob("jpserver-*.json")).read_text())["token"]
        assert len(json.loads(status(f"{url}?token={token}")[1])["content"]) == len(workbook.NAMES)
        assert (folder / "my blog" / "figures").is_dir()
    finally:
        server.terminate()
        server.wait(60)


def check_post(folder: Path) -> None:
    nbformat.write(nbformat.v4.new_notebook(cells=CELLS), folder / "mine.ipynb")
    said = subprocess.check_output([COMMAND, "post", "mine.ipynb", "post"], cwd=folder, text=True)
    assert len(said.splitlines()) == 1, f"something was left out: {said}"
    page = (folder / "post" / "index.html").read_text(encoding="utf-8")
    assert "<msup>" in page and 'type="range"' in page and page.count("<script>") >= 3


if __name__ == "__main__":
    assert Path(gamelib.__file__).is_relative_to(sys.prefix), "this is the checkout's gamelib"
    assert len(guess_who.post_sweep()) == 630
    assert explorers.split_curves().chart.image().startswith(b"\x89PNG")
    assert len(guess_who.classic_board()) == 24
    assert b"<script>" in export.html(explorers.duel().chart, "duel", overwrite=True).read_bytes()
    with TemporaryDirectory() as temporary:
        check_lab(Path(temporary))
        check_post(Path(temporary))
        running.run(Path(temporary, "my blog", "notebooks", "08_your_own_rules.ipynb"))
    print("the installed workbook runs")
