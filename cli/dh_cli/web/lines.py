"""The lines that a screen sends, and the hints for one that is being typed."""

from contextlib import suppress

from starlette.responses import JSONResponse, Response

from dh_cli.dialogue import consent_in, dialogue_with
from dh_cli.hints import outlook
from dh_cli.pending.buttons import pad_address
from dh_cli.pending.cues import cues_for
from dh_cli.web.advice import for_a_form
from dh_cli.web.bodies import Body
from dh_cli.web.calls import Call
from dh_cli.web.pads.pad_route import pad_html
from dh_cli.web.placing import by_action
from dh_cli.web.receipts import receipt_html
from dh_cli.web.refusals import error_response
from dh_cli.web.replies import decline_as_asked
from dh_events import LogError, NotUnderstood, Receipt, Refused, limits
from dh_events.application.campaign import view_of
from dh_events.application.completion import completions
from dh_events.application.consent import NeedsConsent
from dh_events.application.dialogue import NeedsChoice, Refusal, Submission
from dh_events.application.incoming import Manner
from dh_events.events import CreatureAdded, HitLeftOpen
from dh_events.events.vocabulary import Kind
from dh_events.grammar.words import check_text
from dh_events.history.records import GM, RecordKind
from dh_projections import narrate


def line(call: Call) -> Response:
    """Submits a line, and answers with its receipt, the form on which to choose, or its refusal."""
    text, key = call.text_and_key()
    if call.shelf.start_if_asked(call.seat, text):
        return JSONResponse({"html": ""})
    submission = Submission(
        text,
        seat=call.seat,
        key=key,
        keep=_numbers(call.body.get("keep", [])),
        drop=_numbers(call.body.get("drop", [])),
        review=bool(call.body.get("ask")),
        confirmed=bool(call.body.get("confirmed")),
        seen=_seen(call.body),
        manner=_manner(call.body),
    )
    previewer = call.host.reader("previews")
    answer = consent_in(call.campaign, previewer).submit(submission)
    if isinstance(answer, NeedsConsent):
        return JSONResponse({"html": ""})
    if isinstance(answer, Refusal):
        return _refused(call, answer)
    if isinstance(answer, NeedsChoice):
        conflicts = dialogue_with(call.campaign, previewer).conflicts_to_show(submission, answer)
        return JSONResponse({"preview": True, "html": receipt_html(call, submission, answer.preview, conflicts)})
    receipt = answer.receipt
    html = receipt_html(call, submission, receipt, receipt.conflicts)
    decline_as_asked(call)
    # The next pad comes with the answer, so that no second request can be lost between them.
    keys = {offer.key: offer.line for offer in narrate(receipt, call.audience).offers}
    return JSONResponse({"preview": receipt.preview, "html": html, "next": _next_pad(call, receipt), "keys": keys})


def _manner(body: Body) -> Manner:
    """What is typed is always kept. What a button or a form sends can be refused, since nothing is lost by that."""
    if body.get("exact"):
        return Manner.EXACT
    return Manner.STRICT if body.get("tapped") else Manner.IN_DIALOGUE


def _refused(call: Call, refusal: Refusal) -> Response:
    error = refusal.error
    if not call.body.get("tapped") or isinstance(error, LogError):
        return error_response(error, call.seat, forced=refusal.forced or "")
    words = for_a_form(error, view_of(call.campaign).table(), is_gm=call.seat == GM)
    return error_response(error, call.seat, forced=refusal.forced or "", **words)


def _numbers(given: object) -> tuple[int, ...]:
    # Not `isinstance`, which would take true and false for numbers.
    if not isinstance(given, list) or not all(type(number) is int for number in given):
        raise NotUnderstood("bad_request", "Expected numbers.", "Reload the page.")
    return tuple(given)


def _seen(body: Body) -> int | None:
    if body.get("seen") is None:
        return None
    (seen,) = _numbers([body["seen"]])
    return seen


def _next_pad(call: Call, receipt: Receipt) -> dict[str, str] | None:
    """The pad to open straight away: a hit's damage, the answers of several targets, or a new PC's gear."""
    if receipt.preview or not receipt.records or receipt.record.kind not in (RecordKind.PLAY, RecordKind.FOLLOW_UP):
        return None
    is_play, action = receipt.record.kind == RecordKind.PLAY, receipt.record.revisions[0].number
    table, address = view_of(call.campaign).table(), ""
    if call.seat == GM and action in by_action(cues_for(call.campaign, GM)):
        address = pad_address("answers", on=action)
    for event in receipt.events if is_play else ():
        if isinstance(event, HitLeftOpen):
            address = pad_address("damage", on=action)
        elif isinstance(event, CreatureAdded) and event.kind == Kind.PC and table.library:
            address = pad_address("gear", who=event.who)
    # A tap that comes again may find that its pad has had its answer.
    with suppress(Refused):
        return {"address": address, "html": pad_html(call, address)} if address else None
    return None


def hint(call: Call) -> Response:
    """What the line in the GM's command bar would do, and what its last word could become."""
    call.require_gm()
    typed, _ = call.text_and_key()
    check_text(typed, limits.LINE_LENGTH)
    taken, text = outlook(call.campaign, typed)
    word, options = completions(call.campaign, typed)
    return JSONResponse({"taken": taken, "outlook": text.replace(" -> ", " → "), "word": word, "options": options})
