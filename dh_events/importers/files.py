"""Files and folders, read into one import."""

import re
from itertools import islice
from pathlib import Path

from attrs import Factory, define

from dh_events import limits
from dh_events.errors import NotUnderstood
from dh_events.events import BlockLearned, EntryLearned
from dh_events.events.sheets import stated
from dh_events.importers import blocks, characters, entries, fields, values
from dh_events.importers.candidate import Candidate, Raw, Unreadable
from dh_events.importers.formats import json_files, notes, pasted, tables
from dh_events.language.names import quoted
from dh_events.language.words import Line
from dh_events.verbs.setup.imports import Character, Import

KNOWN = (
    "The known formats are SRD JSON, SRD Markdown, pasted stat block text, CSV of adversaries or of a party, "
    "Obsidian notes (BeastVault, Fantasy Statblocks), DaggerForge JSON, Foundry actors and "
    "characters, and SRD JSON of classes, cards, gear and items."
)
# The first that finds anything reads the file.
_FORMATS = (notes.read, json_files.read, tables.read, pasted.read)
_SUFFIXES = (".json", ".csv", ".tsv", ".md", ".txt")
_MOST_CAUSES_SHOWN = 5
_MOST_SOURCES_NAMED = 8


@define
class Reading:
    """All that has been read for one import so far. Blocks and characters are kept by name, without case.

    Where two files give one name, the later wins, unless it lacks numbers that the earlier has.
    """

    sources: list[str] = Factory(list)
    blocks: dict[str, BlockLearned] = Factory(dict)
    characters: dict[str, Character] = Factory(dict)
    entries: dict[tuple[str, str], EntryLearned] = Factory(dict)
    warnings: list[str] = Factory(list)

    def add_path(self, path: Path) -> None:
        """Reads a file, or every file of a known kind in a folder."""
        self.sources.append(path.resolve().name)
        for file in _files_at(path):
            try:
                with file.open("rb") as opened:
                    self.add(str(file), opened.read(limits.FILE_BYTES + 1))
            except OSError as error:
                self.warnings.append(f"{file} was not read: {error.strerror}.")

    def add(self, source: str, data: bytes) -> None:
        """Reads one file's bytes. Whatever cannot be read becomes a warning, which calls the file `source`."""
        try:
            candidates = _candidates_in(_decoded(data))
        except Unreadable as error:
            self.warnings.append(f"{source} was not read: {error}.")
            return
        for candidate in candidates:
            self._take(source, candidate)
        if len(self.blocks) + len(self.characters) + len(self.entries) > limits.BLOCKS:
            message = f"One import holds at most {limits.BLOCKS:,} blocks."
            raise NotUnderstood("too_large", message, "Import fewer files.")

    def as_line(self) -> tuple[Line, Import]:
        """The line to record, and the import of everything that was read."""
        if not (self.blocks or self.characters or self.entries):
            causes = " ".join(self.warnings[:_MOST_CAUSES_SHOWN]) or f"There are no {', '.join(_SUFFIXES)} files there."
            raise NotUnderstood("nothing_to_import", f"Nothing was imported. {causes}", KNOWN)
        names = [_as_word(source) for source in self.sources[:_MOST_SOURCES_NAMED]]
        line = Line(" ".join(["import", *names]))
        return line, Import(tuple(self.blocks.values()), tuple(self.characters.values()), tuple(self.entries.values()))

    def _take(self, source: str, candidate: Candidate) -> None:
        label = candidate.label
        warnings: list[str] = []
        try:
            raw = candidate.read(warnings)
            label = _name_in(raw) or label
            if candidate.is_pc:
                character = characters.read(raw, warnings)
                self.characters[character.pc.name.casefold()] = character
            elif candidate.is_entry and (kind := entries.kind_of(raw, Path(source).stem)):
                entry = entries.read(raw, kind, warnings)
                self.entries[kind, entry.name.casefold()] = entry
            else:
                self._keep_block(blocks.read(raw, warnings), warnings)
        except Unreadable as error:
            self.warnings.append(f"{source}: {label} was not imported: {error}.")
            return
        if warnings:
            self.warnings.append(f"{source}: {label}: {'; '.join(warnings)}.")

    def _keep_block(self, block: BlockLearned, warnings: list[str]) -> None:
        key = block.name.casefold()
        earlier = self.blocks.get(key)
        if earlier is None or earlier == block:
            self.blocks[key] = block
        elif warnings and len(stated(earlier.sheet)) > len(stated(block.sheet)):
            warnings.append("a fuller one of that name is kept")
        else:
            warnings.append("it replaces one of that name")
            self.blocks[key] = block


def _name_in(raw: Raw) -> str:
    """What a warning can call a block, even one whose name is not fit to import."""
    for key, value in raw.items():
        if fields.field_for(key) == "name":
            return values.text(value)[: limits.NAME_LENGTH]
    return ""


def _as_word(file_name: str) -> str:
    """A file's name as one word of a line, where a colon or a quote would mean something."""
    return quoted(re.sub(r'[:"“”]', "", values.text(file_name))[:60])


def _files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    importable = (file for file in path.rglob("*") if _is_importable(file, path))
    files = list(islice(importable, limits.FILES + 1))
    if len(files) > limits.FILES:
        raise NotUnderstood("too_large", f"{path} holds more than {limits.FILES:,} files.", "Import a smaller folder.")
    return sorted(files)


def _is_importable(file: Path, folder: Path) -> bool:
    is_hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
    return not is_hidden and file.suffix.lower() in _SUFFIXES and file.is_file()


def _decoded(data: bytes) -> str:
    if len(data) > limits.FILE_BYTES:
        raise Unreadable("it", f"is larger than {limits.FILE_BYTES >> 20} MiB")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Unreadable("it", "is not UTF-8 text; save it as UTF-8 (in a spreadsheet, as CSV UTF-8)") from None


def _candidates_in(text: str) -> list[Candidate]:
    errors = []
    for read_format in _FORMATS:
        try:
            candidates = list(islice(read_format(text), limits.BLOCKS + 1))
        except Unreadable as error:
            errors.append(error)
            continue
        if len(candidates) > limits.BLOCKS:
            errors.append(Unreadable("it", f"holds more than {limits.BLOCKS:,} blocks"))
        elif candidates:
            return candidates
    if errors:
        raise errors[0]

    cause = "holds no stat block or character in a known format"
    if text and not text.startswith(("[", "{", "#")):
        cause += "; a CSV needs rows under a header with Name, and Difficulty, HP or Evasion"
    raise Unreadable("it", cause)
