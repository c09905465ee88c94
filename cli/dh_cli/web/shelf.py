"""The campaigns in a server's folder, of which it serves one at a time."""

import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import NamedTuple

from dh_cli.context import DEMOS, campaigns_in, file_name, unused
from dh_cli.sample import play_the_sample
from dh_cli.web.host import Host, Site
from dh_events import Campaign, CampaignError, LogError, Refused
from dh_events.application.tokens import Tokens
from dh_events.errors import failure
from dh_events.grammar import scripts
from dh_events.history.records import GM
from dh_events.store import copies, files
from dh_events.store.backup_folder import BackupFolder
from dh_events.store.log import Log


class Shelved(NamedTuple):
    """A campaign's name, and its `file` within the folder."""

    name: str
    file: str
    played: datetime
    is_served: bool


class Shelf:
    """A browser chooses among the files that are listed, and never names a path. A first campaign goes to `first`."""

    def __init__(self, site: Site, folder: Path, opened: Campaign | None = None, first: Path | None = None) -> None:
        self.host = Host(site, Tokens(opened))
        self._folder = folder
        self._first = first
        self._earlier: list[Tokens] = []
        self._handed_on = ""
        self.changing = Lock()

    def listed(self) -> list[Shelved]:
        """The campaigns, with the one last played first."""
        served = self.host.campaign.path if self.host.has_campaign else None
        found = []
        for file, path in self._paths().items():
            with suppress(OSError):
                found.append(
                    Shelved(_name_of(path), file, datetime.fromtimestamp(path.stat().st_mtime), path == served)
                )
        return sorted(found, key=lambda one: one.played, reverse=True)

    def _paths(self) -> dict[str, Path]:
        paths = [*campaigns_in(self._folder), *campaigns_in(self._folder / DEMOS.name)]
        return {path.relative_to(self._folder).as_posix(): path for path in paths}

    def path_of(self, file: str) -> Path:
        """Where one of those is."""
        if file not in self._paths():
            raise Refused("not_found", "That campaign is no longer here.", "Look at the list again.")
        return self._paths()[file]

    def open(self, file: str) -> None:
        """Serves one of those."""
        self._serve(Campaign.open(self.path_of(file)))

    def start(self, name: str) -> None:
        """Starts a campaign, and serves it. A tap whose answer was lost may come again."""
        if self._has_just_started(name):
            return
        first = None if self.host.has_campaign else self._first
        campaign = Campaign.create(first or unused(self._folder / file_name(name)), name)
        if self.host.has_campaign:
            self._serve(campaign)
        else:
            self.host.tokens.attach(campaign)

    def start_if_asked(self, seat: str, text: str) -> bool:
        """Starts the campaign, if there is none and this is the GM's `new` line. Answers whether it did."""
        name = scripts.new_name(text.strip()) if seat == GM else None
        with self.changing:
            if name is None or (self.host.has_campaign and not self._has_just_started(name)):
                return False
            self.start(name)
        return True

    def _has_just_started(self, name: str) -> bool:
        campaign = self.host.tokens.campaign
        return campaign is not None and campaign.number == 0 and campaign.name == " ".join(name.split())

    def open_the_sample(self) -> None:
        """Serves the invented sample, which is played if it is not here yet."""
        path = self._folder / DEMOS.name / "drowned-bell.dhlog"
        self._serve(Campaign.open(path) if path.exists() else play_the_sample(path)[0])

    def take_in(self, data: bytes) -> None:
        """Serves a log that a browser has sent. A copy that has only gone further takes the place of the one here."""
        name, id = _identity_of(data)
        try:
            for path in (path for path in self._paths().values() if copies.id_of(path) == id):
                with Log(path).locked():
                    ours = path.read_bytes()
                    if data.startswith(ours) and data != ours:
                        files.write_whole(path, data, mode=files.mode_like(path), replace=True)
                if data.startswith(ours) or ours.startswith(data):
                    return self._serve(Campaign.open(path))
            path = unused(self._folder / file_name(name))
            self._folder.mkdir(parents=True, exist_ok=True)
            files.write_whole(path, data)
        except OSError as error:
            raise failure("write", self._folder, error) from None
        self._serve(Campaign.open(path))

    def remove(self, file: str) -> None:
        """Deletes a campaign with all that is kept beside it. Only the app does this, where no other way exists."""
        path = self.path_of(file)
        if self.host.has_campaign and self.host.campaign.path == path:
            self.host = Host(self.host.site, Tokens())
        shutil.rmtree(BackupFolder.of(path).path, ignore_errors=True)
        for kept in (one for one in path.parent.iterdir() if one == path or one.name.startswith(f"{path.name}.")):
            shutil.rmtree(kept) if kept.is_dir() else kept.unlink()

    def _serve(self, campaign: Campaign) -> None:
        """Each campaign has tokens of its own, so that no tap meant for one can land in another."""
        tokens = Tokens(campaign)
        self._earlier = [*self._predecessors(), self.host.tokens]
        self._handed_on = tokens.token(GM)
        self.host = Host(self.host.site, tokens)

    def was_the_gms(self, token: str) -> bool:
        """Whether this is the GM's token to a campaign that was served earlier."""
        return any(tokens.seat_of(token) == GM for tokens in self._predecessors())

    def _predecessors(self) -> list[Tokens]:
        """Revoking the GM's token ends those that would have led to it."""
        return self._earlier if self.host.tokens.seat_of(self._handed_on) == GM else []


def _name_of(path: Path) -> str:
    try:
        return Log(path).header.name
    except CampaignError:
        return path.stem


def _identity_of(data: bytes) -> tuple[str, str]:
    """The name and the id of the campaign in these bytes, every frame of which is verified."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "That file")
        path.write_bytes(data)
        try:
            log = Log(path)
            log.read_to_the_end()
        except LogError as error:
            hint = "Choose a .dhlog file." if error.code == "not_a_log" else error.hint
            raise Refused(error.code, error.message.replace(str(path), path.name), hint) from None
    return log.header.name, log.header.id
