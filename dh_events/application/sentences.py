"""Enters what a sentence comes to. What is not sure is kept unsorted, or refused where the sender must be told."""

from attrs import evolve

from dh_events import limits
from dh_events.application import sorting
from dh_events.application.entry import Entry, Sender
from dh_events.application.incoming import Incoming, Manner
from dh_events.application.readings import CORRECTIONS, reading_of, rewritten
from dh_events.application.several_lines import enter, in_secret
from dh_events.application.situations import situation_of
from dh_events.application.suggestions import suggestions_for, would_take
from dh_events.application.values import Asked
from dh_events.errors import SAY_IT_AGAIN, Answer, CampaignError, NotUnderstood, Question
from dh_events.events.ids import Id
from dh_events.grammar.names import is_a_slip_for
from dh_events.grammar.privacy import Private
from dh_events.grammar.spelling import typed
from dh_events.grammar.words import SMALL_WORDS, THEN, Line, with_word
from dh_events.history.records import GM
from dh_events.history.timeline import Timeline
from dh_events.speech.doubts import Doubt, Reading
from dh_events.speech.questions import Inquiry
from dh_events.speech.situation import Situation
from dh_events.verbs.catalog import VERBS

_HELP = (
    "Type what happened, in your own words.",
    "Rune rolls 14 with Fear",
    "I hit the knight, 16 with Hope, 9 damage",
    "Rune marks a stress",
    "how much Hope does Rune have?",
    "undo",
)
# These say that a line asks for what is so already. Such a line holds no fact to keep.
_IDLE = ("no_change", "nothing_to_undo", "nothing_to_redo")


def entry_for(
    timeline: Timeline, sent: Incoming, sender: Sender, exact: CampaignError, private: Private | None
) -> Entry:
    """The records that a text makes. `exact` is why it is no exact line."""
    said, text = sent.line, private.text if private else sent.line.text
    if private:
        # It points into the text as it was with its wish for secrecy.
        exact.span = None
    situation = situation_of(timeline, sender.seat, consenting=said.consenting)
    if sent.manner is not Manner.STRICT and (about_the_log := _about_the_log(text)):
        return _entered(about_the_log, timeline, sent, sender, None)
    if sent.manner is not Manner.STRICT and (answer := sorting.answered_by(text, timeline, sender.seat)):
        return sorting.entry_for(timeline, evolve(said, text=answer), sender, sentence=said.text)
    try:
        reading = reading_of(text, exact, timeline, situation)
    except CampaignError as error:
        reading = Reading(doubt=Doubt(error.message, (), refusal=error))
    if sent.manner is Manner.STRICT and _is_an_exact_line_gone_wrong(sent, reading, exact):
        reading = Reading(doubt=Doubt(exact.message, tuple(suggestions_for(exact, text, situation)), refusal=exact))
    if private:
        reading = rewritten(reading, in_secret)
    if sent.manner is Manner.STRICT:
        _refuse_unless_sure(reading, text, situation, is_secret=bool(private))
    try:
        return _entered(reading, timeline, sent, sender, private)
    except CampaignError as error:
        if sent.manner is Manner.STRICT and error.conflicts:
            error.suggestions = [with_word(text, f"--{word} all") for word in ("keep", "drop")]
        if sent.manner is Manner.STRICT or _can_be_settled_now(error, sent):
            raise
        reading = Reading(doubt=Doubt(error.message, ()))
        return _entered(reading, timeline, sent, sender, private)


def _is_an_exact_line_gone_wrong(sent: Incoming, reading: Reading, exact: CampaignError) -> bool:
    """A program that sends a verb is better served by the exact grammar's error than by a guess."""
    words, doubt = sent.line.words, reading.doubt
    if doubt and doubt.refusal:
        return doubt.refusal is exact
    if reading.is_story and len(words) < 3:
        return bool(exact.near)
    start, end = exact.span or (0, 0)
    is_a_slip = any(is_a_slip_for(sent.line.text[start:end].casefold(), word.casefold()) for word in exact.near)
    is_a_slip = is_a_slip and sent.line.text[start:end].casefold() not in SMALL_WORDS
    return bool(words) and words[0].key in VERBS and bool(doubt or is_a_slip)


def _about_the_log(text: str) -> Reading | None:
    match text.casefold().rstrip("?!. ").split():
        case [] | ["help"]:
            return Reading(notes=_HELP)
        case ["help", verb] if verb in VERBS:
            return Reading(notes=(VERBS[verb].summary, *VERBS[verb].examples))
        case [key] if len(key) == 1 and key.isalpha():
            return Reading(notes=("Nothing is on offer under that key.",))
        case ["sort" | "unsorted"]:
            return Reading(inquiry=Inquiry("unsorted"))
    return None


def _can_be_settled_now(error: CampaignError, sent: Incoming) -> bool:
    is_for_a_dialogue = bool(error.conflicts or error.needs_consent)
    return error.code == "stale" or (is_for_a_dialogue and sent.manner is Manner.IN_DIALOGUE)


def _entered(reading: Reading, timeline: Timeline, sent: Incoming, sender: Sender, private: Private | None) -> Entry:
    said, doubt = sent.line, reading.doubt
    words, flag = (private.text, " secret") if private else (said.text, "")
    entry = Entry(timeline, sender, sentence=said.text)
    if doubt and doubt.refusal:
        if _can_be_settled_now(doubt.refusal, sent):
            raise doubt.refusal
        if _holds_no_fact(said, doubt.refusal):
            entry.asked = Asked(reply=(str(doubt.refusal),))
            return entry
    if reading.inquiry or not (reading.before or doubt or reading.is_story):
        entry.asked = Asked(reading.inquiry, reading.notes or ("That is counted already.",))
        return entry
    said.preview |= sent.look_first and not doubt and any(line.startswith(CORRECTIONS) for line in reading.before)
    if len(words) > limits.QUOTED_LENGTH:
        raise NotUnderstood(
            "too_large", f"That is over the limit of {limits.QUOTED_LENGTH:,} characters.", "Shorten it."
        )
    enter(entry, [f"note{flag}: {words.strip()}"] if reading.is_story else reading.before, said)
    if doubt:
        speaker = "" if sender.seat == GM else f" {typed(timeline.head.name_of(Id(sender.seat)) or '')}"
        taken = "".join(f" {start}-{end}" for start, end in doubt.taken)
        enter(entry, [f"unsorted{speaker}{taken}{flag}: {words.strip()}"], said)
        number = entry.after.last
        enter(entry, reading.after, said)
        entry.unsorted = sorting.to_sort(
            entry.after, number, sender.seat, doubt if doubt.readings and not doubt.taken else None
        )
    entry.notes += reading.notes
    return entry


def _holds_no_fact(said: Line, error: CampaignError) -> bool:
    is_only_aimed = (
        bool(said.words) and said.words[0].key in ("undo", "redo", "pin", "omit", "unpin") and not said.story
    )
    return (
        error.code in _IDLE or not said.text.strip() or (is_only_aimed and len(said.words) < 3 and not error.conflicts)
    )


def _refuse_unless_sure(reading: Reading, text: str, situation: Situation, *, is_secret: bool) -> None:
    doubt = reading.doubt
    if reading.before and not doubt:
        return
    if doubt:
        error = doubt.refusal or NotUnderstood("unclear", doubt.question, SAY_IT_AGAIN)
        whole = ((*reading.before, line, *reading.after) for _, line in doubt.readings)
        answers = [Answer(answer.label, THEN.join(lines)) for answer, lines in zip(doubt.readings, whole, strict=True)]
        answers = [answer for answer in answers if would_take(answer.line, situation)]
    elif reading.inquiry:
        error, answers = NotUnderstood("unclear", "That is a question.", "`say` answers it."), []
    elif reading.is_story:
        error = NotUnderstood("unknown_word", "No action could be read in that.", "It can be kept as a note.")
        answers = [Answer("Note", f"note{' secret' * is_secret}: {text.strip()}")] * (
            0 < len(text.strip()) <= limits.QUOTED_LENGTH
        )
    else:
        message = " ".join(reading.notes) or "That is counted already."
        error, answers = NotUnderstood("already_counted", message, "Nothing more is needed."), []
    if answers:
        error.suggestions = [answer.line for answer in answers]
        error.question = Question(error.message, tuple(answers))
    raise error
