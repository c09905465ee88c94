"""The name that a sentence gives to something new."""

from dh_events.language.speech.clause import Clause, NoReading
from dh_events.language.spelling import typed

_LONGEST_NAME = 4


def take_new_name(clause: Clause) -> str:
    """Reads the one run of words that is left, as typed. Call it when all else has been taken."""
    called = clause.take("called")
    words = [item for item in clause.unread() if not called or item.start > called[0].start]
    keeps_its_article = ("The",) if called else ()
    while (
        words
        and words[0].is_("SMALL")
        and not words[0].is_("WHO")
        and clause.text_of(words[0]) not in keeps_its_article
    ):
        del words[0]
    while words and words[-1].is_("SMALL") and not words[-1].is_("WHO"):
        del words[-1]
    if (
        not words
        or len(words) > _LONGEST_NAME
        or any(item.is_(",", "STOP", "N", "SIGNED", "FACES", "DICE") for item in words)
    ):
        raise NoReading
    first = clause.items.index(words[0])
    if list(clause.items[first : first + len(words)]) != words:
        raise NoReading
    if (
        clause.text_of(words[0]).istitle()
        and clause.text_of(words[-1]).islower()
        and any(item.is_("LINK") for item in words)
    ):
        raise NoReading  # `Betrayal on the table`
    clause.mark_read(words)
    return typed(" ".join(clause.text_of(words[0], words[-1]).strip('@"“”').split()))
