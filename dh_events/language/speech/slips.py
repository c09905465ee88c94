"""Mends a slip of the fingers: one word at a time, to something that is a letter or two away."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from dh_events.language.names import is_a_slip_for
from dh_events.language.speech.cast import Cast
from dh_events.language.speech.lexicon import PHRASES
from dh_events.language.speech.tagging import items_of
from dh_events.state import Table

_GAME_WORDS = [
    phrase[0]
    for phrase, tags in PHRASES.items()
    if len(phrase) == 1 and not tags.isdisjoint({"GAME", "TRAIT", "take", "get", "rest", "mag", "phy"})
]
_MOST_MENDED = 3


def mended(
    text: str, table: Table, fault: tuple[int, int] | None, *, near: Sequence[str], verbs: Iterable[str]
) -> Iterator[str]:
    """What the text may have been meant to be. `near` is what the exact grammar would have taken at the `fault`."""
    cast = Cast(table)
    known = [*cast.spellings(), *verbs, *_GAME_WORDS]
    head = text.partition(":")[0]
    unknown = [item for item in items_of(head, cast) if item.is_("STORY") and item.key.isalpha()]
    options = {
        (item.start, item.end): [word for word in dict.fromkeys(known) if is_a_slip_for(item.key, word)]
        for item in unknown[: _MOST_MENDED * 2]
    }
    if fault and near:
        options[fault] = [*near, *options.get(fault, ())]
    options = {span: words for span, words in options.items() if words}
    tried = [_replaced(text, {span: word}) for span, words in options.items() for word in words[:4]]
    spans = sorted(options)
    if 1 < len(spans) <= _MOST_MENDED and all(first[1] <= second[0] for first, second in pairwise(spans)):
        tried.append(_replaced(text, {span: words[0] for span, words in options.items()}))
    distinct: dict[str, str] = {}
    for line in tried:
        distinct.setdefault(line.casefold(), line)
    yield from distinct.values()


def _replaced(text: str, words: dict[tuple[int, int], str]) -> str:
    for (start, end), word in sorted(words.items(), reverse=True):
        text = text[:start] + word + text[end:]
    return text
