"""A word of a sentence, once it is known what it may stand for.

Tags in small letters are the words of the lexicon, and the word's own spelling. These roles are in capitals:

    N  a number        SIGNED  such as +2      FACES  such as 8/3      DICE  such as d8+1     TEXT  in quotes
    WHO  creatures     WHICH  one of several   PRONOUN  she, it        COUNTDOWN, PLACE       BLOCK  a known stat block
    FEATURE, ITEM, EXP, TOKEN, CONDITION, TRAITTRACK  HP, Hope and so on                      STORY  any other word
"""

from typing import NamedTuple

from dh_events.events.ids import Id


class Item(NamedTuple):
    """One word or phrase, and where it is in the sentence. `ids` or `name` is what it names at the table.

    `group` is the exact line's words for them, where they were said as a group.
    """

    tags: frozenset[str]
    key: str
    start: int
    end: int
    ids: tuple[Id, ...] = ()
    name: str = ""
    group: str = ""

    @property
    def number(self) -> int:
        """The value of a number, signed or not."""
        return int(self.key)

    def is_(self, *tags: str) -> bool:
        """Whether it has any of these tags."""
        return not self.tags.isdisjoint(tags)
