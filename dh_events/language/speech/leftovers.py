"""Which words a reading may leave unread. Those become story text, so none may be one that could change the meaning."""

from collections.abc import Sequence
from itertools import pairwise

from dh_events.language.speech.cast import Cast
from dh_events.language.speech.items import Item

_MATTERS = ("GAME", "STOP", "VAGUE", "N", "SIGNED", "FACES", "DICE", "FEATURE", "EXP", "CONDITION")
_WEAPONS = ("arrow", "bolt", "blade", "sword", "axe", "dagger", "fireball", "spear", "mace", "bow", "crossbow")
_LONG_WORDS = ("damage", "stress", "advantage", "disadvantage", "difficulty", "success", "armor", "magic")
LOOTS = ("loot", "loots", "looted", "pockets", "pocketed")


def is_empty(items: Sequence[Item]) -> bool:
    """Whether these words say nothing at all."""
    return all(item.is_("SMALL") and not item.is_("STOP") and not _is_a_name(item) for item in items)


def _is_a_name(item: Item) -> bool:
    return item.is_("WHO") and not item.is_("it", "her")


def is_story(items: Sequence[Item], cast: Cast) -> bool:
    """Whether these words are story and nothing more: no number, no word of the game, and not only names."""
    if any(item.is_(*_MATTERS) and not _is_plain_english(items, at) for at, item in enumerate(items)):
        return False
    if not any(item.is_("STORY", "EVERYDAY", "TEXT", "COUNTDOWN", "PLACE") and not item.is_("WHO") for item in items):
        return False
    if _may_change_the_table(items):
        return False
    return not any(item.is_("STORY") and _is_a_slip(item.key, cast) for item in items)


def is_a_clause_of_story(items: Sequence[Item], cast: Cast) -> bool:
    """As `is_story`, for words that stand by themselves. One alone is likelier an abbreviation that we do not know."""
    words = [item for item in items if not item.is_("SMALL")]
    is_a_phrase = items[0].is_("LINK") and not items[0].is_("and", "then")
    is_too_short = len(words) == 1 and not words[0].key.endswith(("s", "ed", "ing", "ly")) and not words[0].is_("TEXT")
    return is_story(items, cast) and not tells_of_a_blow(items) and not (is_too_short and not is_a_phrase)


def _is_plain_english(items: Sequence[Item], at: int) -> bool:
    """Whether a word of the game has none of its sense here: `loses its footing`, `thunder rolls`, `some tea`."""
    item = items[at]
    following = next((word for word in items[at + 1 :] if not word.is_("own", "a", "the")), None)
    is_before_story = following is not None and following.is_("STORY", "potion", "HAZARD", "far", "long", "close")
    if item.is_("LOOSE"):
        return is_before_story
    if not item.is_("VERB") or item.is_("STOP", "N", "FEATURE", "CONDITION"):
        return False
    if item.is_("lose", "gain", "spend", "clear", "heal", "regain", "cast", "deal"):
        return is_before_story
    has_its_own_subject = at > 0 and items[at - 1].is_("STORY") and not any(word.is_("WHO") for word in items)
    return has_its_own_subject and item.is_("roll", "die", "tick", "fail", "mark")


def _may_change_the_table(items: Sequence[Item]) -> bool:
    """Whether everyday words tell of something that a line should record, as `while Bandit3 runs off` does."""
    words = [item for item in items if not item.is_("GLUE") or item.is_("is")]
    return any(
        (first.is_("WHO") and second.is_("flee", "leave", "hide", "arrive") and not second.is_("come", "comes", "came"))
        or (first.is_("WHO") and second.is_("run") and second is words[-1])
        or (first.is_("WHO", "and", "then") and second.is_("prepare") and second is words[-1])
        or (first.is_("and", "then", ",") and second.is_(*LOOTS))
        or (first.is_("short", "long") and second.is_("rest"))
        or (first.is_("scene", "session", "fight") and second.is_("end", "start"))
        or (first.is_("end", "start", "new") and second.is_("scene", "session"))
        or (first.is_("is", "and", ",", "become") and second.is_("AILMENT"))
        for first, second in pairwise(words)
    )


def _is_a_slip(word: str, cast: Cast) -> bool:
    misspelt = any(word[0] == term[0] and sorted(set(word)) == sorted(set(term)) for term in _LONG_WORDS)
    return misspelt or (len(word) == 1 and word.isalpha()) or (word.isalpha() and cast.is_slip_for_a_name(word))


def tells_of_a_blow(items: Sequence[Item]) -> bool:
    """Whether story text has somebody struck, which makes a roll beside it an attack."""
    strikes = [at for at, item in enumerate(items) if item.is_("strike", *_WEAPONS)]
    return bool(strikes) and any(item.is_("WHO") and item.ids for item in items[strikes[0] :])


def stands_apart(items: Sequence[Item]) -> bool:
    """Whether story text is a phrase of its own, and not a stray word that belongs to what came before."""
    first = next(item for item in items if not item.is_("GLUE") or item.is_("with"))
    is_lone_word = sum(not item.is_("SMALL") for item in items) == 1
    if first.is_("and") and is_lone_word and not any(item.key.endswith(("s", "ed")) for item in items):
        return False  # perhaps one more name, misspelt
    return first.is_("LINK", ",", "then", "TEXT") or first.key.endswith(("ing", "ly"))
