"""Takes whatever is sent: an exact line if it reads as one, and otherwise a sentence. Every front end ends up here."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from attrs import evolve

from dh_events import diagnostics, limits
from dh_events.application.entering import Entry, Sender
from dh_events.application.values import Receipt
from dh_events.errors import CampaignError, NotUnderstood, Question
from dh_events.history.records import RecordKind
from dh_events.history.timeline import Timeline
from dh_events.language import privacy, scripts
from dh_events.language.words import Line, split, with_word
from dh_events.verbs.verb import Intent

# No way of reading a line gets round these.
_FINAL = ("too_large", "bad_text", "wrong_dice")
_FEATURES_ARE_ON = "Features take effect by themselves from here on. To enter effects yourself: rule features off"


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

    def would_take(text: str) -> bool:
        try:
            _understood(timeline, incoming(text), sender.trying)
        except CampaignError:
            return False
        return True

    try:
        entry = _with_features_on(timeline, sent, sender) or _understood(timeline, sent, sender)
    except CampaignError as error:
        if sent.intent is None and not sent.exact and error.code not in _FINAL:
            from dh_events.application.suggesting import add_suggestions

            add_suggestions(error, sent.line, timeline, sender.seat, would_take)
        raise
    receipt = entry.receipt(preview=sent.line.preview)
    if not receipt.preview:
        entry.commit()
    return receipt


def _with_features_on(timeline: Timeline, sent: Incoming, sender: Sender) -> Entry | None:
    """In a log that has no setting for `features`, the next line of play comes after one that turns them on."""
    if "features" in timeline.head.switches or sent.line.seen not in (None, timeline.last):
        return None
    with suppress(CampaignError):
        first = _understood(timeline, sent, sender.trying).comparisons[0]
        if first.record.kind is not RecordKind.PLAY or "features" in first.after.switches:
            return None
    setting = Entry(timeline, Sender(sources=sender.sources))
    setting.add(split(f"rule features auto: {_FEATURES_ARE_ON}"))
    entry = _understood(setting.after, sent._replace(line=evolve(sent.line, seen=None)), sender)
    entry.comes_after = setting
    entry.notes.insert(0, f"#{setting.after.last} is new. {_FEATURES_ARE_ON}")
    return entry


def _understood(timeline: Timeline, sent: Incoming, sender: Sender) -> Entry:
    line = sent.line
    if sent.intent is None:
        spelt_out = privacy.with_prep_spelt_out(line.text)
        line = line if spelt_out == line.text else _reworded(line, spelt_out)
    is_settled = sent.intent or sent.exact or line.secret or line.public or _holds_no_story(line)
    private = None if is_settled else privacy.in_story(line.text)
    try:
        if sent.fault:
            raise sent.fault
        entry = _exactly(timeline, sent, sender, _hidden(line, private))
    except CampaignError as error:
        if sent.intent or sent.exact or not _may_be_speech(error, line):
            raise
        private = privacy.in_head(private.text if private else line.text) or private
        entry = _loosely(timeline, sent, sender, private, error)
    if private and private.marker.casefold() != "secret":
        entry.notes.append(f"Kept secret, for its `{private.marker}`. To show it: retell {entry.after.last} public")
    entry.finish_step()
    return entry


def _holds_no_story(line: Line) -> bool:
    """The text of these is a reason, which is the GM's anyway, or the words of a rule."""
    return bool(line.words) and line.words[0].key in ("undo", "redo", "amend", "effect", "feature", "card", "ruling")


def _reworded(line: Line, text: str) -> Line:
    """The line that this text makes, with the options that the sender chose."""
    options = {"preview": line.preview, "keep": line.keep, "drop": line.drop, "seen": line.seen}
    return evolve(split(text), **options, consenting=line.consenting)  # type: ignore[arg-type]


def _hidden(line: Line, private: privacy.Private | None) -> Line:
    return _reworded(line, with_word(private.text, "secret")) if private else line


def _exactly(timeline: Timeline, sent: Incoming, sender: Sender, line: Line) -> Entry:
    entry = Entry(timeline, sender, sentence="" if line is sent.line else sent.line.text)
    entry.add(line, sent.intent)
    return entry


def _loosely(
    timeline: Timeline, sent: Incoming, sender: Sender, private: privacy.Private | None, error: CampaignError
) -> Entry:
    """A line that the exact grammar refused: read again without its wish for secrecy, or else as a sentence."""
    if private:
        with suppress(NotUnderstood):
            return _exactly(timeline, sent, sender, _hidden(sent.line, private))
    # Loaded here, so that an exact line does not wait for it.
    from dh_events.application import sentences

    try:
        return sentences.entry_for(timeline, sent.line, sender, error, look_first=sent.look_first, private=private)
    except NotUnderstood as unclear:
        if private and unclear.question:
            unclear.question = _answered_in_secret(unclear.question)
        raise


def _answered_in_secret(question: Question) -> Question:
    answers = tuple(answer._replace(line=with_word(answer.line, "secret")) for answer in question.answers)
    blank = question.blank and (f"secret, {question.blank[0]}", question.blank[1])
    return question._replace(answers=answers, blank=blank)


def _may_be_speech(error: CampaignError, line: Line) -> bool:
    if error.question:
        return False
    if error.code == "forbidden":
        # To the exact grammar, a player's `I` is the start of Isra.
        return any(word.key in ("i", "me") for word in line.words)
    if line.story and [word.key for word in line.words[:1]] == ["effect"]:
        # Its text is a rule, which speech would take for a supposition.
        return False
    # And `Tam plus one hope` is a roll that spends a token called `one`.
    is_a_sum = [word.key for word in line.words[1:2]] == ["plus"]
    return (isinstance(error, NotUnderstood) or is_a_sum) and error.code not in _FINAL
