"""Which words a reading may leave unread. Those become story text, so none may be one that could change the meaning."""

from collections.abc import Sequence

from dh_events.language.speech.cast import Cast
from dh_events.language.speech.items import Item

_MATTERS = ("GAME", "STOP", "VAGUE", "N", "SIGNED", "FACES", "DICE", "FEATURE", "EXP", "CONDITION")
_LONG_WORDS = ("damage", "stress", "advantage", "disadvantage", "difficulty", "success", "armor", "magic")


def is_empty(items: Sequence[Item]) -> bool:
    """Whether these words say nothing at all."""
    return all(item.is_("SMALL") and not item.is_("STOP") and not _is_a_name(item) for item in items)


def _is_a_name(item: Item) -> bool:
    return item.is_("WHO") and not item.is_("it", "her")


def is_story(items: Sequence[Item], cast: Cast) -> bool:
    """Whether these words are story and nothing more: no number, no word of the game, and not only names."""
    if any(item.is_(*_MATTERS) for item in items):
        return False
    if not any(item.is_("STORY", "EVERYDAY", "TEXT", "COUNTDOWN", "PLACE") and not item.is_("WHO") for item in items):
        return False
    return not any(item.is_("STORY") and _is_a_slip(item.key, cast) for item in items)


def _is_a_slip(word: str, cast: Cast) -> bool:
    misspelt = any(word[0] == term[0] and sorted(set(word)) == sorted(set(term)) for term in _LONG_WORDS)
    return misspelt or (word.isalpha() and cast.is_slip_for_a_name(word))


def tells_of_a_blow(items: Sequence[Item]) -> bool:
    """Whether story text has somebody struck, which makes a roll beside it an attack."""
    strikes = [at for at, item in enumerate(items) if item.is_("strike")]
    return bool(strikes) and any(item.is_("WHO") and item.ids for item in items[strikes[0] :])


def stands_apart(items: Sequence[Item]) -> bool:
    """Whether story text is a phrase of its own, and not a stray word that belongs to what came before."""
    first = next(item for item in items if not item.is_("GLUE") or item.is_("with"))
    is_lone_word = sum(not item.is_("SMALL") for item in items) == 1
    if first.is_("and") and is_lone_word and not any(item.key.endswith(("s", "ed")) for item in items):
        return False  # perhaps one more name, misspelt
    return first.is_("LINK", ",", "then", "TEXT") or first.key.endswith(("ing", "ly"))
