"""A note: its front matter, its fenced blocks of YAML or JSON, its tables of foes, and then whatever is written out."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import groupby

from dh_events.importers import values
from dh_events.importers.aliases import field_for
from dh_events.importers.candidate import Candidate, Raw, Report, Unreadable, as_it_is
from dh_events.importers.formats import data, json_yaml, tables, written

# A block may stand in a callout (`>`) or a comment (`%%`).
_OPENING = re.compile(r"(?P<margin>[ \t>]*)(?:%% *)?(?P<fence>```+|~~~+) *(?P<language>[^`~]*)")
_OF_STAT_BLOCKS = re.compile(r"daggerheart(?:-statblock)?|statblock", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(r"[ >]*#+ +(.+)")


def read(text: str, file_name: str) -> Iterator[Candidate]:
    """Everything in a note. A block with no name takes the heading above it, or else the file's name."""
    front, rows = _front_matter(text)
    found = [*_fenced(rows, front, file_name), *_tabled(rows)]
    yield from found
    yield from written.read(rows, {} if found else front, file_name)


def _front_matter(text: str) -> tuple[Raw, list[str]]:
    """The front matter's fields, and the note's rows with those left blank, so that line numbers stay true."""
    match = _FRONT_MATTER.match(text)
    try:
        documents = json_yaml.from_yaml(match[1]) if match else []
    except Unreadable:
        documents = []
    if match is None or not documents or not isinstance(documents[0], Mapping):
        return {}, text.split("\n")
    return documents[0], ("\n" * match[0].count("\n") + text[match.end() :]).split("\n")


def _fenced(rows: list[str], front: Raw, file_name: str) -> Iterator[Candidate]:
    """The blocks within fences. Their rows are blanked, so that nothing reads them again."""
    heading = values.text(next((value for key, value in front.items() if field_for(key) == "name"), file_name))
    numbered = iter(enumerate(rows))
    for start, row in numbered:
        titled, opening = _HEADING.match(row), _OPENING.fullmatch(row)
        heading = values.text(titled[1]) if titled else heading
        if opening is None:
            continue
        stop = next((at for at, inner in numbered if inner.lstrip(" \t>").startswith(opening["fence"])), len(rows))
        body = (inner.removeprefix(opening["margin"]) if inner.strip(" >") else "" for inner in rows[start + 1 : stop])
        found = _in_fence("\n".join(body), opening["language"].strip(), f"the block at line {start + 1}", heading)
        if found:
            rows[start : stop + 1] = [""] * len(rows[start : stop + 1])
        yield from found


def _in_fence(source: str, language: str, label: str, heading: str) -> list[Candidate]:
    is_a_stat_block = bool(_OF_STAT_BLOCKS.fullmatch(language))
    try:
        documents = (json_yaml.from_json if source.lstrip().startswith(("{", "[")) else json_yaml.from_yaml)(source)
    except Unreadable as error:
        is_data = is_a_stat_block or (language.casefold() in ("json", "yaml", "yml") and "ifficulty" in source)
        return [Candidate(label, partial(_raise, error))] if is_data else []
    found = [one for document in documents for one in data.candidates_in(document, label, name=heading)]
    if is_a_stat_block and all(one.is_entry for one in found):
        # Every key of such a block is optional.
        raw = next((document for document in documents if isinstance(document, Mapping)), None)
        return [Candidate(label, as_it_is(raw) if raw else partial(_raise, Unreadable("it", "has no fields")))]
    return [one for one in found if not one.is_entry or language]


def _raise(error: Unreadable, report: Report) -> Raw:
    raise error


def _tabled(rows: list[str]) -> Iterator[Candidate]:
    """The blocks in tables that have a row for each. Those rows are blanked."""
    for has_bars, group in groupby(enumerate(list(rows)), key=lambda numbered: "|" in numbered[1]):
        run = list(group)
        source = "\n".join(row.lstrip(" >") for _, row in run) if has_bars and run[1:] else ""
        found = list(tables.read(source, "|", first_line=run[0][0] + 1))
        for at, _ in run if found else ():
            rows[at] = ""
        yield from found
