"""The `lsqlib` command."""

import argparse
import sys
from pathlib import Path

DEFAULT_FOLDER = "my-lessons"


def main() -> None:
    parser = argparse.ArgumentParser(prog="lsqlib", description="A course on least squares.")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        allow_abbrev=False,
        usage="lsqlib lab [FOLDER] [JupyterLab options]",
        help="open the lessons in JupyterLab",
        description="Copy the lessons that FOLDER lacks into it, and open JupyterLab there.",
    )
    lab.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help="./" + DEFAULT_FOLDER)

    # Everything from the first option on is JupyterLab's, so `--port 9000` names no folder.
    words = sys.argv[1:]
    passed_on = (i for i, w in enumerate(words) if w.startswith("-") and w not in ("-h", "--help"))
    cut = next(passed_on, len(words)) if words[:1] == ["lab"] else len(words)
    arguments = parser.parse_args(words[:cut])
    try:
        from lsqlib.lab import open_lab

        open_lab(arguments.folder or Path(DEFAULT_FOLDER), words[cut:])
    except OSError as error:
        sys.exit(f"lsqlib: {error}")
