"""Brings a journal's folder up to date, and never overwrites what somebody has edited there."""

import json
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from dh_cli.commands.save_to_file import save
from dh_events import Refused
from dh_events.errors import failure

# What was last written, so that an edit can be told from an old copy of our own.
_MANIFEST = ".dh-journal.json"


class Updated(NamedTuple):
    """Paths within the folder. An `edited` file was kept, and its new text put `beside` it. `stale` ones are edited
    files that the journal no longer has.
    """

    written: list[str]
    removed: list[str]
    edited: list[str]
    beside: list[str]
    stale: list[str]


def update(folder: Path, files: dict[str, str], *, whose: str, overwrite: bool) -> Updated:
    """Writes these files. `whose` names the campaign and the audience, which must be the folder's own."""
    try:
        return _update(folder, files, _last_written(folder, whose), whose=whose, overwrite=overwrite)
    except OSError as error:
        raise failure("write", folder, error) from None


def _update(folder: Path, files: dict[str, str], known: dict[str, str], *, whose: str, overwrite: bool) -> Updated:
    updated = Updated([], [], [], [], [])
    hashes: dict[str, str] = {}

    def is_ours(name: str) -> bool:
        return _hash_of(folder / name) in (None, known.get(name))

    def write(name: str, text: str) -> None:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        save(folder / name, text)
        hashes[name] = _hash(text.encode())

    for name, text in files.items():
        new = hashes[name] = _hash(text.encode())
        if _hash_of(folder / name) == new:
            continue
        if overwrite or is_ours(name):
            write(name, text)
            updated.written.append(name)
            continue
        updated.edited.append(name)
        hashes[name] = known.get(name, "")
        stem, _, suffix = name.rpartition(".")
        copy = f"{stem} (new).{suffix}"
        if new != known.get(name) and is_ours(copy):
            write(copy, text)
            updated.beside.append(copy)

    for name in sorted(known.keys() - hashes.keys()):
        if not is_ours(name):
            updated.stale.append(name)
            hashes[name] = known[name]
        elif (folder / name).exists():
            (folder / name).unlink()
            updated.removed.append(name)
    save(folder / _MANIFEST, json.dumps({"whose": whose, "files": hashes}, indent=1))
    return updated


def _last_written(folder: Path, whose: str) -> dict[str, str]:
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        was, files = manifest["whose"], dict(manifest["files"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}
    if was != whose:
        message = f"{folder} holds a journal for another campaign, format or audience."
        raise Refused(
            "exists", message, "Choose another folder, so that the GM's secrets and the players' notes stay apart."
        )
    return {name: hash for name, hash in files.items() if (folder / name).resolve().is_relative_to(folder.resolve())}


def _hash_of(path: Path) -> str | None:
    return _hash(path.read_bytes()) if path.exists() else None


def _hash(data: bytes) -> str:
    # Git and some editors change line endings, which is no edit.
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()
