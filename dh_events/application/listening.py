"""Takes whatever is sent: an exact line if it reads as one, and otherwise a sentence. Every front end ends up here."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from dh_events import diagnostics, limits
from dh_events.application.entering import Entry, Sender
from dh_events.application.offering import other_readings
from dh_events.application.values import Receipt
from dh_events.errors import CampaignError, NotUnderstood
from dh_events.history.timeline import Timeline
from dh_events.language import scripts
from dh_events.language.words import Line, split
from dh_events.verbs.verb import Intent

# No way of reading a line gets round these.
_FINAL = ("too_large", "bad_text", "wrong_dice")


class Incoming(NamedTuple):
    """A line split into words. One that came from files, as an import does, already has its intent.

    `fault` is why it could not be split, which need not stop a sentence. With `look_first`, a sentence that turns out
    to be a correction is only previewed. An `exact` line is never tried as a sentence.
    """

    line: Line
    intent: Intent | None = None
    fault: NotUnderstood | None = None
    look_first: bool = False
    exact: bool = False


def incoming(text: str) -> Incoming:
    """Splits the text of a line."""
    if scripts.holds_import(text):
        from dh_events.importers import exported

        return Incoming(*exported.read(text))
    try:
        return Incoming(split(text))
    except NotUnderstood as fault:
        if fault.code in _FINAL:
            raise
        return Incoming(Line(text), fault=fault)


@contextmanager
def pointing_at(text: str, line_number: int | None = None) -> Iterator[None]:
    """Says, in any error raised within, which line it is about."""
    try:
        yield
    except CampaignError as error:
        unfit_to_quote = error.code in ("too_large", "bad_text") and not error.span
        if not unfit_to_quote:
            error.line = error.line or text[: limits.LINE_LENGTH]
        error.line_number = line_number
        raise


def take_script(timeline: Timeline, lines: Sequence[tuple[int, str]], sender: Sender) -> list[Receipt]:
    """Takes each line in turn. They are given with their numbers in the script."""
    receipts: list[Receipt] = []
    for line_number, text in lines:
        diagnostics.progress("Running the script", len(receipts), len(lines))
        with pointing_at(text, line_number):
            receipts.append(take_in(timeline, incoming(text), sender))
    return receipts


def take_in(timeline: Timeline, sent: Incoming, sender: Sender = Sender()) -> Receipt:
    """Decides what was sent, and unless it is a preview adds it to the timeline."""

    def would_take(text: str, then: Timeline = timeline) -> bool:
        try:
            _understood(then, incoming(text), sender.trying)
        except CampaignError:
            return False
        return True

    try:
        entry = _understood(timeline, sent, sender)
    except CampaignError as error:
        if sent.intent is None and not sent.exact and error.code not in _FINAL:
            from dh_events.application.suggesting import add_suggestions

            add_suggestions(error, sent.line, timeline, sender.seat, would_take)
        raise
    offers = tuple(
        offer for offer in other_readings(timeline, entry.comparisons) if would_take(offer.line, entry.after)
    )
    receipt = entry.receipt(preview=sent.line.preview, offers=offers)
    if not receipt.preview:
        entry.commit()
    return receipt


def _understood(timeline: Timeline, sent: Incoming, sender: Sender) -> Entry:
    entry = Entry(timeline, sender)
    try:
        if sent.fault:
            raise sent.fault
        entry.add(sent.line, sent.intent)
    except CampaignError as error:
        if sent.intent or sent.exact or not _may_be_speech(error, sent.line):
            raise
        # Loaded here, so that an exact line does not wait for it.
        from dh_events.application import sentences

        entry = sentences.entry_for(timeline, sent.line, sender, error, look_first=sent.look_first)
    entry.finish_step()
    return entry


def _may_be_speech(error: CampaignError, line: Line) -> bool:
    if error.code == "forbidden":
        # To the exact grammar, a player's `I` is the start of Isra.
        return any(word.key in ("i", "me") for word in line.words)
    if line.story and [word.key for word in line.words[:1]] == ["effect"]:
        # Its text is a rule, which speech would take for a supposition.
        return False
    # And `Tam plus one hope` is a roll that spends a token called `one`.
    is_a_sum = [word.key for word in line.words[1:2]] == ["plus"]
    return (isinstance(error, NotUnderstood) or is_a_sum) and error.code not in _FINAL
