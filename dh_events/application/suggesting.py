"""Whole lines to offer in place of one that was refused. None is shown until the table has been seen to take it."""

from collections.abc import Callable, Iterator
from itertools import islice

from dh_events.application import seats
from dh_events.errors import Answer, CampaignError, NotUnderstood, Question
from dh_events.history.records import GM
from dh_events.history.timeline import Timeline
from dh_events.language import privacy
from dh_events.language.speech import openers, slips
from dh_events.language.words import Line, with_word
from dh_events.state import Table
from dh_events.verbs.catalog import VERBS

_MOST_TRIED = 12
_MOST_OFFERED = 4
_SHORTEST_PROSE = 3


def add_suggestions(
    error: CampaignError, line: Line, timeline: Timeline, seat: str, would_take: Callable[[str], bool]
) -> None:
    """Fills in an error's `suggestions`, and the question that offers them."""
    if error.question and error.question.answers:
        answers = [answer._replace(line=_with_story(answer.line, line)) for answer in error.question.answers]
        # An answer may lead to a further question, and so stays though it is no suggestion.
        error.question = error.question._replace(answers=tuple(answers))
        error.suggestions = [answer.line for answer in answers if would_take(answer.line)]
        return
    if error.question and error.question.blank:
        return
    table = timeline.head if seat == GM else seats.as_players_know_it(timeline.head)
    candidates = islice(_candidates(error, line, table), _MOST_TRIED)
    answers = list(islice((answer for answer in candidates if would_take(answer.line)), _MOST_OFFERED))
    if error.code == "unknown_word" and not error.near and line.words and line.words[0].key not in VERBS:
        # The exact grammar's example is of a roll, which this was probably not meant to be.
        error.hint = "Is it a slip?" if answers else "`help` has examples of what can be said."
    if not answers and _is_prose(error, line) and would_take(_as_a_note(line)):
        loot = [Answer("Loot", text) for text in openers.as_loot(line.text, table) if would_take(text)]
        answers = [*loot, Answer("Note", _as_a_note(line))]
        if not error.question and line.words[0].key not in VERBS:
            error.message, error.hint, error.span = (
                "No action could be read in that.",
                "It can be kept as a note.",
                None,
            )
    if answers:
        error.suggestions = [answer.line for answer in answers]
        error.question = Question(error.message, tuple(answers))


def _candidates(error: CampaignError, line: Line, table: Table) -> Iterator[Answer]:
    if error.forceable:
        yield Answer("Replace it" if error.code == "replaces" else "It happened anyway", with_word(line.text, "force"))
    elif error.conflicts:
        yield Answer("Keep them", with_word(line.text, "--keep all"))
        yield Answer("Drop them", with_word(line.text, "--drop all"))
    elif isinstance(error, NotUnderstood) and not error.question:
        span = error.span if error.line in (None, line.text) else None
        for mended in slips.mended(line.text, table, span, near=error.near, verbs=VERBS):
            yield Answer(mended, mended)


def _with_story(text: str, line: Line) -> str:
    return text if line.story in text or ":" in text else f"{text}: {line.story}"


def _is_prose(error: CampaignError, line: Line) -> bool:
    """Words that make no action. Not a line that was meant as one, and went wrong."""
    if not isinstance(error, NotUnderstood) or error.code in ("already_counted", "ambiguous_name"):
        return False
    words = line.text.split()
    has_numbers = any(word.key[:1].isdigit() for word in line.words)
    return bool(line.words) and len(words) >= _SHORTEST_PROSE and not (line.words[0].key in VERBS and has_numbers)


def _as_a_note(line: Line) -> str:
    is_secret = line.secret or privacy.in_head(line.text) or privacy.in_story(line.text)
    return f"note{' secret' if is_secret else ''}: {line.text.strip()}"
