"""Lines that were typed into both copies of a campaign. Only the GM knows whether such a thing happened twice."""

from collections import defaultdict
from typing import NamedTuple

from dh_events.errors import Conflict
from dh_events.events import SessionStarted
from dh_events.history.merge_numbers import Renumbering
from dh_events.history.records import STEPS, Revision, StoredRecord
from dh_events.history.stored_lines import intent_of
from dh_events.history.timeline import Timeline
from dh_events.history.walk import Chosen
from dh_events.plain_data import TAG
from dh_events.rules.said import Said
from dh_events.verbs.story.notes import Note


class Repeat(NamedTuple):
    """A `line` of the other copy, with its `number` in the merged log, that this copy has as well, as `ours`."""

    number: int
    line: str
    ours: int

    def as_conflict(self) -> Conflict:
        """The question, for somebody who answers with `keep` or `drop`."""
        reason = f"This copy has it too, as #{self.ours}. Drop it if it happened once; keep it if it happened twice."
        return Conflict(self.number, self.line, (reason,))


class Repeats:
    """Pairs each line that only they have with one that only we have. `unsettled` are those that nobody chose about."""

    def __init__(self, ours: Timeline, theirs: Timeline, here: Renumbering, *, keep: Chosen, drop: Chosen) -> None:
        self.unsettled: list[Repeat] = []
        self._ours, self._theirs, self._here = ours, theirs, here
        self._keep, self._drop = keep, drop
        shared = {record.fingerprint for record in theirs.records}
        # Our lines that have no pair yet, by the tag of their intent.
        self._unpaired: dict[str, list[tuple[int, Said]]] = defaultdict(list)
        for record in ours.records:
            found = record.fingerprint not in shared and _standing_line(ours, record)
            if found:
                self._unpaired[found[0].intent[TAG]].append((record.number, found[0]))

    def same_as(self, record: StoredRecord) -> int | None:
        """The number of our line that stands in for this record of theirs, if the GM says that it happened once."""
        number = self._here.number(record.number)
        if number <= self._ours.last:
            # An earlier merge may have left only a note. Their later lines still need ours to refer to.
            return self._pair(record) if _became_a_note(record, self._ours.record(number)) else None
        ours = self._pair(record)
        if ours is None or number in self._keep:
            return None
        if number in self._drop or "all" in self._drop:
            return ours
        if "all" not in self._keep:
            self.unsettled.append(Repeat(number, record.line, ours))
        return None

    def _pair(self, record: StoredRecord) -> int | None:
        found = _standing_line(self._theirs, record)
        if found is None:
            return None
        said, action = found
        candidates = self._unpaired[said.intent[TAG]]
        if not candidates:
            return None
        theirs = self._here.meaning(said)
        starts_a_session = any(isinstance(event, SessionStarted) and not event.implicit for event in action.events)
        for index, (number, ours) in enumerate(candidates):
            # One session may have been given two titles. Other lines with different words are different lines.
            words_agree = ours.story == theirs.story or not (ours.story and theirs.story) or starts_a_session
            if words_agree and _same_meaning(ours, theirs):
                del candidates[index]
                return number
        return None


def _same_meaning(one: Said, other: Said) -> bool:
    if one.intent[TAG] == "rest":
        # Each laptop's GM may have rolled for Fear.
        return bool(one.intent["kind"] == other.intent["kind"])
    return intent_of(one) == intent_of(other) and one.on == other.on


def _standing_line(timeline: Timeline, record: StoredRecord) -> tuple[Said, Revision] | None:
    """The line that a record added, as it now reads, and its action. None if it added none, or that does not count."""
    action = None if record.kind in STEPS else timeline.action(record.number)
    part = action.part(record.number) if action and action.took_effect(record.number) else None
    return (part.said, action) if part and action else None


def _became_a_note(theirs: StoredRecord, here: StoredRecord) -> bool:
    return here.line != theirs.line and here.said is not None and isinstance(intent_of(here.said), Note)
