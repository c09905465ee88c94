"""Keeps a small word from being taken for a further name: `mark vey a stress` says nothing of Ash."""

from collections.abc import Callable

from dh_events.errors import CampaignError, NotUnderstood
from dh_events.language.reader import Reader
from dh_events.language.words import SMALL_WORDS, Word

# These say nothing that an exact line needs. Any other may change its sense, so the line is left to speech.
_IDLE = frozenset({"a", "an", "the", "for", "and", "his", "her", "their", "its", "each", "both", "now"})


def drop_mistaken_names(reader: Reader, parse: Callable[[Reader], object]) -> None:
    """Takes such words out of the reader's line. One that the line cannot do without is a name after all."""
    if SMALL_WORDS.isdisjoint(word.key for word in reader.words[1:]):
        return
    for word in _mistaken(reader, reader.words, parse) or ():
        without = [other for other in reader.words if other != word]
        if word.start == reader.words[0].start or _mistaken(reader, without, parse) is None:
            continue
        if word.key not in _IDLE:
            hint = "If it is the start of a name, give more of that name."
            raise NotUnderstood("unknown_word", f"`{word.text}` has no meaning here.", hint, span=word.span)
        reader.words = without


def _mistaken(reader: Reader, words: list[Word], parse: Callable[[Reader], object]) -> list[Word] | None:
    """The small words that these words' reading takes for names, or None if they have no reading."""
    trial = reader.again(words)
    try:
        parse(trial)
    except CampaignError:
        return None
    return trial.mistaken
