"""The invented sample campaign."""

from importlib.resources import files
from pathlib import Path

from dh_events import Campaign, Receipt
from dh_events.application.campaign import begin
from dh_events.grammar import scripts


def sample() -> str:
    """Its script."""
    return files("dh_cli").joinpath("sample.dh").read_text(encoding="utf-8")


def play_the_sample(path: Path) -> tuple[Campaign, list[Receipt]]:
    """Plays it into a new log."""
    (_, new_line), *script = scripts.numbered(sample())
    return begin(path, scripts.new_name(new_line) or "", script)
