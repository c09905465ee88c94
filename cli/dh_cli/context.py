"""The options that every command takes, and which campaign they mean."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from attrs import Factory, define

from dh_cli.terminal import output
from dh_events import Campaign, LogError, NotUnderstood
from dh_events.language.names import listed
from dh_events.language.words import plain

LOGS = Path("logs")
DEMOS = LOGS / "demo"


@define
class Context:
    log: Path | None = None
    json: bool = False
    verbose: bool = False
    opened: Campaign | None = None
    _warned: set[str] = Factory(set)

    def take_options(self, arguments: Sequence[str]) -> list[str]:
        """They work before or after any command, so they are taken out before anything else reads the words."""
        self.json = "--json" in arguments
        self.verbose = "--verbose" in arguments
        words, rest = [], iter(arguments)
        for word in rest:
            if word == "--log" or word.startswith("--log="):
                path = word[6:] if "=" in word else next(rest, "")
                if not path or path.startswith("--"):
                    raise NotUnderstood("missing_word", "`--log` needs a path.", "Such as: --log logs/bell.dhlog")
                self.log = Path(os.path.expanduser(path))  # noqa: PTH111 - pathlib raises for an unknown user
            elif word not in ("--json", "--verbose"):
                words.append(word)
        return words

    def stated_path(self) -> Path | None:
        return self.log or (Path(os.environ["DHLOG"]) if os.environ.get("DHLOG") else None)

    def found_path(self) -> Path | None:
        """With no campaign of the user's own, the latest demo stands in."""
        if path := self.stated_path():
            return path
        found = sorted(LOGS.glob("*.dhlog"))
        if len(found) > 1:
            message = f"There are several campaigns here: {listed(map(str, found), most=8)}."
            raise NotUnderstood("several_campaigns", message, f"Choose one with --log {found[0]}, or set DHLOG.")
        return max(found or DEMOS.glob("*.dhlog"), key=os.path.getmtime, default=None)

    def path(self) -> Path:
        if path := self.found_path():
            return path
        hint = 'Start one: dhlog new "My Campaign". Or see a sample: dhlog demo'
        raise LogError("no_log", "There is no campaign in ./logs.", hint)

    def new_path(self, name: str) -> Path:
        return self.stated_path() or LOGS / file_name(name)

    @property
    def campaign(self) -> Campaign:
        if self.opened is None:
            self.opened = Campaign(self.path())
        return self.opened

    def pass_on_warnings(self) -> None:
        for warning in self.opened.warnings if self.opened else ():
            if warning not in self._warned:
                self._warned.add(warning)
                output.warn(warning)


def file_name(name: str) -> str:
    return (re.sub(r"\W+", "-", plain(name).replace("'", "")).strip("-")[:50] or "campaign") + ".dhlog"
