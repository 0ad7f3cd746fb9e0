"""The command line: gamelib lab, gamelib post, gamelib figures."""

import argparse
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="gamelib", description="Guess Who and the median game.")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="lay the workbook in DIR and open it in JupyterLab",
        description="Copy the notebooks that DIR lacks into it, and open JupyterLab there.",
        epilog="Other options go to JupyterLab, such as --no-browser or --browser firefox.",
        allow_abbrev=False,
    )
    lab.add_argument("directory", metavar="DIR", nargs="?", default=".", help="default: here")
    lab.add_argument("--port", type=int, help="JupyterLab's port")
    post = commands.add_parser(
        "post",
        help="run a notebook and write it as a post",
        description="Run NOTEBOOK afresh, and write it as a post with sliders for readers.",
    )
    post.add_argument("notebook", metavar="NOTEBOOK", type=Path)
    post.add_argument("directory", metavar="DIR", nargs="?", help="default: figures/ and its name")
    post.add_argument("--to", choices=["html", "md"], default="html", help="default: html")
    post.add_argument("--code", action="store_true", help="add the code, folded")
    post.add_argument("--overwrite", action="store_true", help="replace an existing post")
    post.add_argument("--draft", action="store_true", help="a quick look, with still pictures")
    post.add_argument("--watch", action="store_true", help="write a draft again at every save")
    figures = commands.add_parser("figures", help="redraw every chart of the notebooks into DIR")
    figures.add_argument("directory", metavar="DIR", nargs="?", help="default: figures/gallery")
    return parser


def _lab(directory: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    from gamelib import workbook

    for path in workbook.lay_out(directory):
        print(f"Added {path}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container
        options = ["--allow-root", *options]
    os.chdir(directory)
    page = workbook.START if Path("notebooks", workbook.START).exists() else ""
    start = f"--LabApp.default_url=/lab/tree/notebooks/{page}"
    LabApp.launch_instance([f"--ServerApp.root_dir={Path.cwd()}", start, *options])


def _post(given: argparse.Namespace) -> None:
    from explorable.post import watching
    from explorable.post.writing import Post

    switches = given.code, given.overwrite, given.draft, given.watch
    post = Post(given.notebook, given.directory, given.to, *switches)
    if given.watch:
        watching.watch(post)
    else:
        post.write()


def _figures(directory: str | None) -> None:
    from gamelib import gallery

    paths = gallery.draw(directory)
    print(f"Wrote {len(paths)} files into {paths[0].parent}")


def _joined(words: Sequence[str]) -> list[str]:
    """With --browser firefox as --browser=firefox, so that the value is not taken for DIR."""
    joined: list[str] = []
    for word in words:
        if joined[:1] == ["lab"] and not word.startswith("-") and _takes_value(joined[-1]):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _takes_value(word: str) -> bool:
    if not re.fullmatch(r"--[\w.-]+", word):
        return False
    from jupyter_server.serverapp import flags
    from jupyterlab.labapp import LabApp

    return word[2:] not in {"help", *flags, *LabApp.flags}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    given, rest = parser.parse_known_args(_joined(sys.argv[1:] if arguments is None else arguments))
    if strays := [word for word in rest if given.command != "lab" or not word.startswith("-")]:
        parser.error(f"unrecognized arguments: {' '.join(strays)}")
    try:
        if given.command == "lab":
            port = [] if given.port is None else [f"--port={given.port}"]
            _lab(Path(given.directory).expanduser(), port + rest)
        elif given.command == "post":
            _post(given)
        else:
            _figures(given.directory)
    except OSError as error:
        where = f": {error.filename}" if error.filename else ""
        message = f"gamelib: {error.strerror or error}{where}"
        sys.exit(message.replace("overwrite=True", "--overwrite"))
    except (ValueError, RuntimeError) as error:
        sys.exit(f"gamelib: {error}")
    except KeyboardInterrupt:
        sys.exit("gamelib: interrupted")


if __name__ == "__main__":
    main()
