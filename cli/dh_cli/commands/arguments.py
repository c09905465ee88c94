"""The types of argument that several commands take."""

from pathlib import Path

import click

FILE = click.Path(dir_okay=False, path_type=Path)
NUMBER = click.IntRange(0, 10**9)
