"""The lines that a screen sends, and the hints for one that is being typed."""

from collections.abc import Sequence

from starlette.responses import JSONResponse, Response

from dh_cli.dialogue import dialogue_with
from dh_cli.hints import outlook
from dh_cli.web.bodies import Body
from dh_cli.web.calls import Call
from dh_cli.web.refusals import error_response
from dh_cli.web.templating import TEMPLATES
from dh_events import Conflict, NotUnderstood, Receipt, limits
from dh_events.application.completing import completions
from dh_events.application.dialogue import NeedsChoice, Refusal, Submission
from dh_events.errors import SAY_IT_AGAIN
from dh_events.events import HitLeftOpen
from dh_events.history.records import RecordKind
from dh_events.language.words import check_text
from dh_projections import narrate
from dh_projections.narration.narrate import Narration


def line(call: Call) -> Response:
    """Submits a line, and answers with its receipt, the form on which to choose, or its refusal."""
    text, key = call.text_and_key()
    if call.host.start_if_asked(call.seat, text):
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
    )
    dialogue = dialogue_with(call.campaign)
    answer = dialogue.submit(submission)

    if isinstance(answer, Refusal):
        return error_response(answer.error, call.seat, forced=answer.forced or "", **_question(answer))
    if isinstance(answer, NeedsChoice):
        conflicts = dialogue.conflicts_to_show(submission, answer)
        html = _receipt_html(submission, narrate(answer.preview, call.audience), conflicts)
        return JSONResponse({"preview": True, "html": html})
    told = narrate(answer.receipt, call.audience)
    html = _receipt_html(submission, told, told.conflicts)
    return JSONResponse({"preview": told.preview, "html": html, "next": _next_pad(answer.receipt, told)})


def _question(refusal: Refusal) -> dict[str, object]:
    """The answers that a screen offers as buttons, and takes as one key or word."""
    question = refusal.error.question
    if question is None or refusal.error.forceable:
        return {}
    keyed = zip(question.keys, question.answers, strict=True)
    hint = refusal.error.hint
    if hint == SAY_IT_AGAIN:
        hint = "Type the number." if question.blank else ""
    answers = [{"key": key, **answer._asdict()} for key, answer in keyed]
    return {"answers": answers, "blank": question.blank, "hint": hint}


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


def _receipt_html(submission: Submission, told: Narration, conflicts: Sequence[Conflict]) -> str:
    chosen = {"keep": submission.keep, "drop": submission.drop}
    return TEMPLATES.fill("receipt", told=told, line=submission.text, conflicts=conflicts, chosen=chosen)


def _next_pad(receipt: Receipt, told: Narration) -> str | None:
    """The pad to open straight away: that for the damage, after an attack that hit one target."""
    hits = [event for event in receipt.events if isinstance(event, HitLeftOpen)]
    if told.kind != RecordKind.PLAY or len(hits) != 1:
        return None
    return f"damage?who={hits[0].target}&on={receipt.number}"


def hint(call: Call) -> Response:
    """What the line in the GM's command bar would do, and what its last word could become."""
    call.require_gm()
    typed, _ = call.text_and_key()
    check_text(typed, limits.LINE_LENGTH)
    taken, text = outlook(call.campaign, typed)
    word, options = completions(call.campaign, typed)
    return JSONResponse({"taken": taken, "outlook": text.replace(" -> ", " → "), "word": word, "options": options})
