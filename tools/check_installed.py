"""Check an installed gamelib from outside the checkout: `gamelib lab` lays out and serves."""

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

import gamelib
from gamelib import explorers, export, guess_who, workbook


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


def check(folder: Path) -> None:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [str(Path(sys.executable).with_name("gamelib")), "lab", "my blog", f"--port={port}"]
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


if __name__ == "__main__":
    assert Path(gamelib.__file__).is_relative_to(sys.prefix), "this is the checkout's gamelib"
    assert len(guess_who.post_sweep()) == 630
    assert explorers.split_curves().chart.image().startswith(b"\x89PNG")
    assert len(guess_who.classic_board()) == 24
    assert b"<script>" in export.html(explorers.duel().chart, "duel", overwrite=True).read_bytes()
    with TemporaryDirectory() as temporary:
        check(Path(temporary))
    print("the installed workbook runs")
