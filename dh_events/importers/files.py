"""Reads files and folders into one import."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from attrs import Factory, define

from dh_events import limits
from dh_events.errors import NotUnderstood
from dh_events.events import BlockLearned
from dh_events.events.sheets import stated
from dh_events.importers import blocks, fields
from dh_events.importers.fields import Unreadable
from dh_events.importers.formats import json_files, notes, pasted, tables
from dh_events.importers.found import Found
from dh_events.language.names import quoted
from dh_events.language.words import Line
from dh_events.verbs.setup.imports import Character, Import

# The first that finds anything reads the file.
READERS = (notes.read, json_files.read, tables.read, pasted.read)
SUFFIXES = (".json", ".csv", ".tsv", ".md", ".txt")
KNOWN = (
    "The known formats are SRD JSON, SRD Markdown, pasted stat block text, CSV of adversaries or of a party, "
    "Obsidian notes (BeastVault, Fantasy Statblocks), DaggerForge JSON, and Foundry actors and characters."
)


@define
class Reading:
    """Where two files give one name, the later wins, unless it lacks numbers that the earlier has."""

    sources: list[str] = Factory(list)
    blocks: dict[str, BlockLearned] = Factory(dict)
    characters: dict[str, Character] = Factory(dict)
    warnings: list[str] = Factory(list)

    def add_path(self, path: Path) -> None:
        self.sources.append(path.resolve().name)
        for file in _files(path):
            try:
                with file.open("rb") as opened:
                    self.add(str(file), opened.read(limits.FILE_BYTES + 1))
            except OSError as error:
                self.warnings.append(f"{file} was not read: {error.strerror}.")

    def add(self, source: str, data: bytes) -> None:
        try:
            found = _found_in(data)
        except Unreadable as error:
            self.warnings.append(f"{source} was not read: {error}.")
            return
        for one in found:
            self._take(source, one)
        if len(self.blocks) + len(self.characters) > limits.BLOCKS:
            raise NotUnderstood(
                "too_large", f"One import holds at most {limits.BLOCKS:,} blocks.", "Import fewer files."
            )

    def _take(self, source: str, found: Found) -> None:
        label, warn = found.label, list[str]()
        try:
            raw = found.read(warn)
            name = next(
                (value for key, value in raw.items() if fields.FIELDS.get(fields.bare_key(key)) == "name"), None
            )
            label = fields.text(name)[:80] or label
            if found.is_pc:
                character = blocks.character(raw, warn)
                self.characters[character.pc.name.casefold()] = character
            else:
                block = blocks.block(raw, warn)
                earlier = self.blocks.get(block.name.casefold(), block)
                keeps_earlier = bool(warn) and len(stated(earlier.sheet)) > len(stated(block.sheet))
                if earlier != block:
                    warn.append(
                        "a fuller one of that name is kept" if keeps_earlier else "it replaces one of that name"
                    )
                self.blocks[block.name.casefold()] = earlier if keeps_earlier else block
        except Unreadable as error:
            self.warnings.append(f"{source}: {label} was not imported: {error}.")
        else:
            self.warnings += [f"{source}: {label}: {'; '.join(warn)}."] * bool(warn)

    def as_line(self) -> tuple[Line, Import]:
        if not self.blocks and not self.characters:
            causes = " ".join(self.warnings[:5]) or f"There are no {', '.join(SUFFIXES)} files there."
            raise NotUnderstood("nothing_to_import", f"Nothing was imported. {causes}", KNOWN)
        names = [quoted(re.sub(r'[:"“”]', "", fields.text(name))[:60]) for name in self.sources[:8]]
        return Line(" ".join(["import", *names])), Import(tuple(self.blocks.values()), tuple(self.characters.values()))


def _files(path: Path) -> Iterable[Path]:
    if not path.is_dir():
        return [path]
    shown = (file for file in path.rglob("*") if not any(part.startswith(".") for part in file.relative_to(path).parts))
    files = list(
        islice((file for file in shown if file.suffix.lower() in SUFFIXES and file.is_file()), limits.FILES + 1)
    )
    if len(files) > limits.FILES:
        raise NotUnderstood("too_large", f"{path} holds more than {limits.FILES:,} files.", "Import a smaller folder.")
    return sorted(files)


def _found_in(data: bytes) -> list[Found]:
    if len(data) > limits.FILE_BYTES:
        raise Unreadable("it", f"is larger than {limits.FILE_BYTES >> 20} MiB")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Unreadable("it", "is not UTF-8 text; save it as UTF-8 (in a spreadsheet, as CSV UTF-8)") from None
    errors = []
    csv_needs = "; a CSV needs rows under a header with Name, and Difficulty, HP or Evasion" * (text[:1] not in "[{#")
    for reader in READERS:
        try:
            if found := list(_limited(reader(text))):
                return found
        except Unreadable as error:
            errors.append(error)
    raise errors[0] if errors else Unreadable("it", f"holds no stat block or character in a known format{csv_needs}")


def _limited(found: Iterator[Found]) -> Iterator[Found]:
    yield from islice(found, limits.BLOCKS)
    if next(found, None):
        raise Unreadable("it", f"holds more than {limits.BLOCKS:,} blocks")
