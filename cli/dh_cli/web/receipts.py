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
from dh_events.application.view import View
from dh_events.grammar.advice import notice_in_words
from dh_events.history.records import STEPS, RecordKind
from dh_projections import narrate
from dh_projections.audit.plays import line_in_words, play_holding
from dh_projections.lens import Audience, lens_for
from dh_projections.narration.narrate import Narration

_CONFLICTS_SHOWN = 30


def receipt_html(call: Call, submission: Submission, receipt: Receipt, conflicts: Sequence[Conflict]) -> str:
    """A receipt, or for a preview the form on which its conflicts are kept or dropped."""
    told, view, last = narrate(receipt, call.audience), view_of(call.campaign), call.campaign.number
    shown = conflicts[:_CONFLICTS_SHOWN]
    return TEMPLATES.fill(
        "preview" if told.preview and told.outcome != "answered" else "receipt",
        told=told,
        headline=_headline(view, receipt, told, call.audience),
        audience=who_sees(told.seen_by),
        line=submission.text,
        is_typed=not call.body.get("tapped"),
        conflicts=[
            (one, line_in_words(view, one.number, "gm") if one.number <= last else "the new line") for one in shown
        ],
        chosen={"keep": submission.keep, "drop": submission.drop},
        notes=list(_notes(call, receipt, told)),
    )


def _headline(view: View, receipt: Receipt, told: Narration, audience: Audience) -> str:
    if told.preview or len(receipt.records) != 1 or told.question:
        return told.headline
    record = receipt.record
    if record.kind in STEPS:
        words = line_in_words(view, record.targets[0], audience)
        return f"{'Undone' if record.kind == RecordKind.UNDO else 'Redone'}: {words or f'#{record.targets[0]}'}"
    if record.kind != RecordKind.PLAY:
        return told.headline
    play = view.read(lambda timeline: play_holding(timeline, record.number, lens_for(audience)))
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
