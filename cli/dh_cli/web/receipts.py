"""The answer to a line, as a screen shows it."""

from collections.abc import Iterator, Sequence

from dh_cli.pending.buttons import Button
from dh_cli.web.advice import Advice, advice_for, plain_words
from dh_cli.web.calls import Call
from dh_cli.web.screen_templates import TEMPLATES
from dh_cli.wording.text import who_sees
from dh_events import Conflict, Receipt
from dh_events.application.campaign import view_of
from dh_events.application.dialogue import Submission
from dh_events.application.values import notices_of
from dh_events.grammar.advice import notice_in_words
from dh_events.history.records import STEPS, RecordKind
from dh_events.history.timeline import Timeline
from dh_projections import narrate
from dh_projections.audit.plays import play_holding, record_in_words
from dh_projections.lens import lens_for
from dh_projections.narration.narrate import Narration


def receipt_html(call: Call, submission: Submission, receipt: Receipt, conflicts: Sequence[Conflict]) -> str:
    """A receipt, or for a preview the form on which its conflicts are kept or dropped."""
    told, lens = narrate(receipt, call.audience), lens_for(call.audience)

    def in_words(timeline: Timeline) -> tuple[str, dict[int, str]]:
        numbers = [one.number for one in conflicts if one.number <= timeline.last]
        conflicting = {number: record_in_words(timeline, timeline.record(number), lens) for number in numbers}
        return _headline(timeline, receipt, told, call), conflicting

    headline, conflicting = view_of(call.campaign).read(in_words)
    return TEMPLATES.fill(
        "preview" if told.preview and told.outcome != "answered" else "receipt",
        told=told,
        headline=headline,
        audience=who_sees(told.seen_by),
        line=submission.text,
        is_typed=not call.body.get("tapped"),
        conflicts=[(one, conflicting.get(one.number, "the new line")) for one in conflicts],
        chosen={"keep": submission.keep, "drop": submission.drop},
        notes=list(_notes(call, receipt, told)),
    )


def _headline(timeline: Timeline, receipt: Receipt, told: Narration, call: Call) -> str:
    lens = lens_for(call.audience)
    if told.preview or len(receipt.records) != 1 or told.question:
        return told.headline
    record = receipt.record
    if record.kind in STEPS:
        words = record_in_words(timeline, timeline.record(record.targets[0]), lens)
        return f"{'Undone' if record.kind == RecordKind.UNDO else 'Redone'}: {words or f'#{record.targets[0]}'}"
    play = play_holding(timeline, record.number, lens) if record.kind == RecordKind.PLAY else None
    return play.headline if play and play.headline else told.headline


def _notes(call: Call, receipt: Receipt, told: Narration) -> Iterator[Advice]:
    """A receipt's notes, each with a button in place of any line to type."""
    notices = {notice_in_words(notice): notice for notice in notices_of(receipt)}
    for note in told.notes:
        if note in notices:
            text, button = advice_for(notices[note].remedy, view_of(call.campaign).table())
            yield Advice(plain_words(f"{notices[note].message} {text}"), button)
        else:
            yield Advice(plain_words(note))
    for reminder in told.waiting if told.kind == RecordKind.CORRECTION else ():
        yield Advice(f"{reminder.words}.", Button("Add it", reminder.line) if reminder.is_ready else None)
