"""A stat block as it is printed: SRD Markdown, or text pasted from a PDF or a page."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from dh_events.importers import features, fields, values
from dh_events.importers.candidate import Candidate, Raw, Unreadable

_TYPES = "bruiser|horde|leader|minion|ranged|skulk|social|solo|standard|support|exploration|traversal|event|environment"
# "Tier 1 Solo", perhaps after the block's name.
_TIER_ROW = re.compile(
    rf"(?:(?P<name>[^:.]{{1,90}}?) )?(?:tier ?|t)(?P<tier>[0-9]) (?P<type>(?:{_TYPES})\b[^.]{{0,40}})", re.IGNORECASE
)
_LABELS = (
    "difficulty|thresholds|hp|stress|atk|attack|experiences?|motives (?:&|and) tactics|impulses|potential adversaries"
)
_LABEL = re.compile(rf"\b({_LABELS}) ?: ?", re.IGNORECASE)
# The keys whose text may run on over several rows.
_PROSE_KEYS = ("description", "motivestactics", "motivesandtactics", "impulses", "potentialadversaries")
# "+3 | Claws: Very Close | 1d12+2 phy"
_ATTACK = re.compile(r"(?P<atk>[^|]*)\| ?(?P<weapon>[^|:]*): ?(?P<range>[^|]*)\| ?(?P<damage>[^|]*)")
_SHORT_FEATURE = re.compile(r"[^.:]{1,40}: [^.]{1,38}")
_HP_TRACK = re.compile(r"minor\D*(?P<major>[0-9]+) major\D*(?P<severe>[0-9]+) severe", re.IGNORECASE)
_BOXES = re.compile(r"(?P<track>hp|stress)(?P<boxes>(?: ?\[ ?\])+)", re.IGNORECASE)


class _Heading(NamedTuple):
    """The name, tier and type that open a block, and the indexes of the first and last rows that give them."""

    raw: Raw
    first: int
    last: int


def read(text: str) -> Iterator[Candidate]:
    """The printed stat blocks in a text. Each is known by its row such as `Tier 1 Solo`, and runs up to the next."""
    rows = []
    row_numbers = []
    for number, printed in enumerate(text.splitlines(), 1):
        row = values.text(printed.lstrip(" \t#>"))
        if row.strip("-"):
            rows.append(row)
            row_numbers.append(number)

    headings = list(_headings(rows))
    stops = [heading.first for heading in headings[1:]] + [len(rows)]
    for heading, stop in zip(headings, stops, strict=False):
        body = rows[heading.last + 1 : stop]
        yield Candidate(f"the block at line {row_numbers[heading.last]}", partial(_block, heading.raw, body))


def _headings(rows: list[str]) -> Iterator[_Heading]:
    for index, row in enumerate(rows):
        match = _TIER_ROW.fullmatch(row)
        if not match:
            continue
        raw = match.groupdict()
        if match["name"] or index == 0:
            yield _Heading(raw, first=index, last=index)
        else:
            yield _Heading(raw | {"name": rows[index - 1]}, first=index - 1, last=index)


def _block(heading: Raw, rows: list[str], warnings: list[str]) -> Raw:
    block = _PrintedBlock(heading)
    for row in rows:
        block.take(row)
    return block.raw | {"features": block.features}


class _PrintedBlock:
    """A stat block that is being read, a row at a time."""

    def __init__(self, heading: Raw) -> None:
        self.raw: dict[str, Any] = dict(heading)
        self.features: list[dict[str, str]] = []
        self._last_key = "description"
        self._among_features = False

    def take(self, row: str) -> None:
        """Reads the next row."""
        hp_track = _HP_TRACK.match(row)
        boxes = _BOXES.fullmatch(row)
        feature = self._feature_opened_by(row)
        if row.casefold() in ("features", "hp & stress"):
            self._among_features = True
        elif hp_track:
            # The boxes of this track run between the thresholds, and their count is not the HP.
            self.raw.setdefault("thresholds", f"{hp_track['major']}/{hp_track['severe']}")
        elif boxes:
            self.raw.setdefault(boxes["track"].casefold(), boxes["boxes"].count("["))
        elif feature:
            self.features.append(feature)
            self._among_features = True
        elif not self._among_features and _LABEL.match(row):
            self._take_labelled(row)
        else:
            self._take_unlabelled(row)

    def _feature_opened_by(self, row: str) -> dict[str, str] | None:
        if not self._among_features and "difficulty" not in self.raw:
            return None
        printed = features.PRINTED.fullmatch(row)
        if not printed or "." in printed["name"]:
            return None
        return printed.groupdict()

    def _take_labelled(self, row: str) -> None:
        """Reads a row such as `Difficulty: 14 | Thresholds: 8/15 | HP: 8`."""
        _, *parts = _LABEL.split(row)
        for label, text in zip(parts[::2], parts[1::2], strict=True):
            key = fields.bare_key(label)
            if key in self.raw:
                raise Unreadable(label, "is given twice; each block needs its own `Tier 1 Type` line")
            value = text.strip(" |")
            attack = _ATTACK.fullmatch(value) if key in ("atk", "attack") else None
            if attack:
                self.raw |= attack.groupdict()
            else:
                self.raw[key] = value
            self._last_key = key

    def _take_unlabelled(self, row: str) -> None:
        """Reads a row that most likely carries on from the one before."""
        if self.features:
            self.features[-1]["text"] += f" {row}"
        elif self._last_key in _PROSE_KEYS or self._experiences_run_on():
            self._extend(self._last_key, row)
        elif _SHORT_FEATURE.fullmatch(row):
            self.features.append({"name": row, "text": ""})
        else:
            self._extend("description", row)

    def _experiences_run_on(self) -> bool:
        return self._last_key.startswith("experience") and self.raw[self._last_key].endswith(",")

    def _extend(self, key: str, row: str) -> None:
        self.raw[key] = f"{self.raw.get(key, '')} {row}"
