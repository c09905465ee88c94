"""Whole lines to offer in place of an exact line that was refused."""

from collections.abc import Iterator
from itertools import islice

from dh_events.application.incoming import exact_lines_in
from dh_events.errors import Answer, CampaignError
from dh_events.grammar.names import is_a_slip_for
from dh_events.grammar.words import head_and_rest, plain, with_word
from dh_events.speech.situation import Situation

_MOST_TRIED = 6


def suggestions_for(error: CampaignError, text: str, situation: Situation) -> Iterator[Answer]:
    """Those that the table would take."""
    candidates = islice(_candidates(error, text), _MOST_TRIED)
    return (answer for answer in candidates if would_take(answer.line, situation))


def would_take(line: str, situation: Situation) -> bool:
    """Whether an exact line, or several, would be recorded."""
    try:
        for one in exact_lines_in(line):
            situation, _ = situation.after(one)
    except CampaignError:
        return False
    return True


def _candidates(error: CampaignError, text: str) -> Iterator[Answer]:
    if error.question:
        story = head_and_rest(text)[1]
        yield from (Answer(label, line if ":" in line else line + story) for label, line in error.question.answers)
    elif error.forceable:
        yield Answer("Replace it" if error.code == "replaces" else "It happened anyway", with_word(text, "force"))
    elif error.conflicts:
        yield Answer("Keep them", with_word(text, "--keep all"))
        yield Answer("Drop them", with_word(text, "--drop all"))
    elif error.span and error.line in (None, text):
        start, end = error.span
        slips = (near for near in error.near if is_a_slip_for(plain(text[start:end]), plain(near)))
        yield from (Answer(line, line) for line in (text[:start] + near + text[end:] for near in slips))
