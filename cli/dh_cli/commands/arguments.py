"""The types of argument that several commands take."""

import glob
from pathlib import Path

import click

FILE = click.Path(dir_okay=False, path_type=Path)
NUMBER = click.IntRange(0, 10**9)
TO = click.option("--to", type=FILE, help="Write it to this file, whole or not at all.")


def paths_meant(path: Path) -> list[Path]:
    """The path, if it exists, or else all that its `*` and `?` fit. No shell on Windows does that."""
    if path.exists():
        return [path]
    pattern = glob.escape(str(path)).replace("[*]", "*").replace("[?]", "?")
    return sorted(map(Path, glob.glob(pattern)))  # noqa: PTH207 - pathlib takes no absolute pattern
