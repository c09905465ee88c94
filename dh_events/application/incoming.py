"""A text as it was sent, and how its sender wants it taken."""

import re
from enum import Enum, auto
from typing import NamedTuple

from dh_events import limits
from dh_events.errors import NotUnderstood
from dh_events.grammar import scripts
from dh_events.grammar.words import THEN, Line, split
from dh_events.verbs.catalog import VERBS
from dh_events.verbs.verb import Intent

# No way of reading a line gets round these.
FINAL = ("too_large", "bad_text", "wrong_dice")


class Manner(Enum):
    """What becomes of a text that is not an exact line which the table takes."""

    # It is refused. A form built it.
    EXACT = auto()
    # It is read as a sentence, and refused unless all of it is sure.
    STRICT = auto()
    # It is kept: as facts, as story or unsorted.
    KEPT = auto()
    # As `KEPT`, but the sender can be asked to settle conflicts, or to get another player's consent.
    IN_DIALOGUE = auto()


class Incoming(NamedTuple):
    """A line split into words. One that came from files, as an import does, already has its intent.

    `fault` is why it could not be split, which need not stop a sentence. With `look_first`, a sentence that turns out
    to be a correction is only previewed.
    """

    line: Line
    intent: Intent | None = None
    fault: NotUnderstood | None = None
    look_first: bool = False
    manner: Manner = Manner.STRICT


def incoming(text: str, manner: Manner = Manner.STRICT) -> Incoming:
    """Splits the text of a line."""
    if scripts.holds_import(text):
        from dh_events.importers import exported

        return Incoming(*exported.read(text), manner=Manner.EXACT)
    is_kept = manner in (Manner.KEPT, Manner.IN_DIALOGUE) and len(text) <= limits.QUOTED_LENGTH
    if is_kept:
        text = re.sub(r"\s*[\r\n]\s*", " ", text.encode(errors="replace").decode()).strip()
    try:
        return Incoming(split(text), manner=manner)
    except NotUnderstood as fault:
        if fault.code in FINAL and not is_kept:
            raise
        # A long paragraph has too many words for an exact line, and is story all the same.
        fault.code = "unknown_word" if fault.code in FINAL else fault.code
        return Incoming(Line(text), fault=fault, manner=manner)


def exact_lines_in(text: str) -> list[str]:
    """The lines that `;;` parts. A story that happens to hold those marks is one line."""
    lines = text.split(THEN)
    are_lines = all(re.split("[ :]", line)[0].casefold() in VERBS for line in lines)
    return lines if are_lines and not text.startswith("unsorted") else [text]
