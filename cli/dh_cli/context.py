"""The options that every command takes, and which campaign they mean."""

import os
import re
from collections.abc import Sequence
from itertools import chain, count
from pathlib import Path

from dh_events import Campaign, CampaignError, LogError, NotUnderstood
from dh_events.application.campaign import scribe_of
from dh_events.errors import pasteable
from dh_events.grammar.names import listed
from dh_events.grammar.words import plain
from dh_events.store import copies, files
from dh_events.store.moved_logs import missing_from

LOGS = Path("logs")
DEMOS = LOGS / "demo"
_STEM_LENGTH = 50


class Context:
    """One run of `dhlog`: its shared options, and its campaign once that has been opened."""

    def __init__(self) -> None:
        self.log: Path | None = None
        self.json = False
        self.verbose = False
        self.opened: Campaign | None = None
        self._warned: set[str] = set()

    def take_options(self, arguments: Sequence[str]) -> list[str]:
        """The arguments without the shared options, which work before or after any command."""
        self.json = "--json" in arguments
        self.verbose = "--verbose" in arguments
        words = []
        remaining = iter(arguments)
        for word in remaining:
            if word == "--log":
                self.log = _log_path(next(remaining, ""))
            elif word.startswith("--log="):
                self.log = _log_path(word.removeprefix("--log="))
            elif word not in ("--json", "--verbose"):
                words.append(word)
        return words

    def stated_path(self) -> Path | None:
        """The log that `--log` or DHLOG names."""
        if self.log:
            return self.log
        from_environment = os.environ.get("DHLOG")
        return Path(from_environment) if from_environment else None

    @property
    def names_a_campaign(self) -> bool:
        """Whether `--log` or DHLOG names a file that exists."""
        stated = self.stated_path()
        return stated is not None and stated.exists()

    def path_if_any(self) -> Path | None:
        """The log that is meant: the one stated, or the only one in ./logs, or else the latest demo."""
        stated = self.stated_path()
        if stated:
            return stated
        logs = campaigns_in(LOGS)
        if len(logs) > 1:
            raise _several_campaigns(logs)
        if logs:
            return logs[0]
        return max(DEMOS.glob("*.dhlog"), key=os.path.getmtime, default=None)

    def path(self) -> Path:
        """The log that is meant, for a command that cannot do without one."""
        path = self.path_if_any()
        if path is None:
            for missing in missing_from(LOGS):
                hint = f"If it was moved, name it with --log. To put it back: dhlog --log {pasteable(missing)} restore"
                raise LogError("no_log", f"There is no campaign in ./logs, where {missing.name} used to be.", hint)
            hint = 'Start one: dhlog new "My Campaign". Or see a sample: dhlog demo'
            raise LogError("no_log", "There is no campaign in ./logs.", hint)
        return path

    def new_path(self, name: str) -> Path:
        """Where a new campaign of this name goes."""
        return self.stated_path() or LOGS / file_name(name)

    @property
    def campaign(self) -> Campaign:
        """The campaign that is meant, opened when it is first asked for."""
        if self.opened is None:
            self.opened = Campaign(self.path())
        return self.opened

    def take_warnings(self) -> list[str]:
        """The campaign's warnings that the user has not yet heard. Each is given out once."""
        if self.opened is None:
            return []
        scribe = scribe_of(self.opened)
        warnings = dict.fromkeys([*scribe.warnings, *copies.warnings(scribe.log)])
        unheard = [warning for warning in warnings if warning not in self._warned | scribe.logged]
        self._warned.update(unheard)
        return unheard

    def has_heard(self, error: CampaignError) -> None:
        """Keeps an error from being repeated as a warning."""
        self._warned.add(str(error))


def campaigns_in(folder: Path) -> list[Path]:
    """The logs in a folder, less the conflicted copies that a synced folder has made of them."""
    logs = [folder / name for name in files.names_in(folder) if name.endswith(".dhlog") and not name.startswith(".")]
    return [log for log in logs if not any(_is_conflicted_copy(log, other) for other in logs)]


def _is_conflicted_copy(copy: Path, log: Path) -> bool:
    is_named_so = log.stem in copy.stem and copies.is_conflicted(copy, log)
    return is_named_so and copies.id_of(copy) in (copies.id_of(log), None)


def _several_campaigns(logs: list[Path]) -> NotUnderstood:
    message = f"There are several campaigns here: {listed(map(str, logs), most=8)}."
    hint = f"Choose one with --log {pasteable(min(logs, key=lambda log: len(log.name)))}, or set DHLOG."
    return NotUnderstood("several_campaigns", message, hint)


def _log_path(text: str) -> Path:
    if not text or text.startswith("--"):
        raise NotUnderstood("missing_word", "`--log` needs a path.", "Such as: --log logs/bell.dhlog")
    return Path(os.path.expanduser(text))  # noqa: PTH111 - pathlib raises for an unknown user


def file_name(name: str) -> str:
    """The file name for a campaign. Nothing in it could lead to another folder."""
    stem = re.sub(r"\W+", "-", plain(name).replace("'", "")).strip("-")
    return f"{unreserved(stem[:_STEM_LENGTH] or 'campaign')}.dhlog"


def unused(path: Path) -> Path:
    """This path or, if it is taken, the first that is not with a number after its stem."""
    numbered = (path.with_stem(f"{path.stem}-{copy}") for copy in count(2))
    return next(one for one in chain([path], numbered) if not one.exists())


def unreserved(stem: str) -> str:
    """A file's stem, changed if Windows keeps it for a device. Every system does this, since folders are shared."""
    return f"{stem}-1" if re.fullmatch(r"con|prn|aux|nul|(?:com|lpt)[0-9¹²³]", stem, re.IGNORECASE) else stem
