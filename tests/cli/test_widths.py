"""Columns line up in any script, and plain text does not pay for that."""

import subprocess
import sys

import pytest

from dh_cli.terminal.text import columns, paint, width

THAI = "ที่นี่"
FAMILY = "👨\u200d👩\u200d👧"
SLOW_IMPORTS = """
import sys
from dh_cli.main import run
assert run(sys.argv[1:]) == 0
print([name for name in ("click", "jinja2", "structlog", "wcwidth") if name in sys.modules])
"""


@pytest.mark.parametrize(
    ("text", "cells"),
    [("Bríd", 4), ("Bri\u0301d", 4), ("李", 2), (THAI, 2), (FAMILY, 2), (paint("■□ · ◆◇", "red"), 7)],
)
def test_width_counts_cells(text, cells):
    assert width(text) == cells


def test_thai_and_joined_emoji_line_up():
    rows = [["Isra", "1"], [THAI, "2"], [FAMILY, "3"]]

    assert list(columns(rows)) == ["Isra  1", f"{THAI}    2", f"{FAMILY}    3"]


@pytest.mark.parametrize(
    ("words", "imported"),
    [("attack bríd warden 15 hope damage 9: “at last”", []), ("amend 4 set fear 2", []), ("state", ["click"])],
)
def test_a_plain_command_imports_nothing_slow_that_it_can_do_without(table, words, imported):
    table.play("pc add Bríd hp 5", "countdown add Flood 4", "mark isra 2 hp")

    command = [sys.executable, "-X", "utf8", "-c", SLOW_IMPORTS, "--log", table.path, words]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)

    assert done.stdout.splitlines()[-1] == str(imported)
