"""Phrases in any order. Every verb reads its line through here, so every verb can be amended in part."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from dh_events import limits
from dh_events.events.vocabulary import Kind
from dh_events.grammar import groups
from dh_events.grammar.reader import Reader, Slot
from dh_events.grammar.words import Word

# Reads what follows a keyword.
Phrase = Callable[[Reader], Slot]
# Reads a phrase that has no keyword, such as a number or a name, if one is next.
Pattern = Callable[[Reader], Slot | None]


class Slots(dict[str, Any]):
    """The slots that a line filled, with the words that filled each."""

    def __init__(self) -> None:
        super().__init__()
        self.words: dict[str, list[Word]] = {}

    def many(self, slot: str) -> tuple[Any, ...]:
        """The values of a slot that may be filled more than once."""
        return tuple(self.get(slot, ()))

    def flat(self, slot: str) -> tuple[Any, ...]:
        """As `many`, where each value is a list. Their items are joined, without repeats."""
        return tuple(dict.fromkeys(item for items in self.many(slot) for item in items))

    def word(self, slot: str) -> Word:
        """The first word that filled a slot, for an error to point at."""
        return self.words[slot][0]


class Grammar(NamedTuple):
    """The phrases that a verb takes.

    `mend` says what else an amendment changes: given the old and the restated slots, new text for old ones.
    """

    keywords: Mapping[str, Phrase] = {}
    patterns: Sequence[Pattern] = ()
    mend: Callable[[Slots, Slots], dict[str, str]] | None = None


def flag(slot: str, value: object = True, many: bool = False) -> Phrase:
    """A keyword that says all there is to say."""
    return lambda reader: Slot(slot, value, many)


def number(slot: str, least: int = 0, most: int = limits.NUMBER) -> Phrase:
    """A keyword and its number."""
    return lambda reader: Slot(slot, reader.number("a number", least, most))


def one_word(slot: str, *words: str) -> dict[str, Phrase]:
    """Keywords that each fill the slot with themselves."""
    return {word: flag(slot, word) for word in words}


def bare_number(slot: str, many: bool = False) -> Pattern:
    """A number with no keyword."""

    def read_number(reader: Reader) -> Slot | None:
        value = reader.maybe_number()
        return None if value is None else Slot(slot, value, many)

    return read_number


def targets(*kinds: Kind) -> Pattern:
    """Names, or a group such as `party`. Read them back with `slots.flat("targets")`."""

    def read_target(reader: Reader) -> Slot | None:
        if Kind.PC in kinds and reader.accept("party"):
            return Slot("targets", groups.party(reader), many=True)
        id = reader.maybe_name(*kinds)
        if id is None and Kind.FOE in kinds and reader.accept("every"):
            return Slot("targets", groups.every(reader), many=True)
        return Slot("targets", [id], many=True) if id else None

    return read_target


def read(reader: Reader, grammar: Grammar = Grammar(), first: Pattern | None = None) -> Slots:
    """Reads to the end of the line. `first` is tried before the keywords, on the first word only."""
    head = reader.words[: reader.at]
    slots = Slots()
    if first and reader.word:
        _fill(reader, slots, reader.at, first(reader))
    while reader.word:
        _fill(reader, slots, reader.at, _phrase(reader, grammar) or reader.unknown())
    # At the end nothing matches, which notes all that could come next.
    _phrase(reader, grammar)
    if reader.restated_at is not None:
        reader.read_restated = partial(_read_restated, reader, grammar, head, slots)
    return slots


def _phrase(reader: Reader, grammar: Grammar) -> Slot | None:
    """A keyword beats a name that is spelt like it, since a name can be put in quotes and a keyword cannot."""
    keyword = grammar.keywords.get(reader.key)
    if keyword:
        reader.take()
        return keyword(reader)
    reader.expected.append(grammar.keywords)
    return next(filter(None, (pattern(reader) for pattern in grammar.patterns)), None)


def _fill(reader: Reader, slots: Slots, start: int, slot: Slot | None) -> None:
    """Fills a slot from the words that were read since `start`."""
    if slot is None:
        return
    words = reader.words[start : reader.at]
    if slot.many:
        slots.setdefault(slot.name, []).append(slot.value)
    elif slot.name in slots:
        both = f"`{reader.line.typed(slots.words[slot.name])}` and `{reader.line.typed(words)}`"
        reader.fail("said_twice", f"{both} answer the same question.", "Keep one of them.", word=words[0])
    else:
        slots[slot.name] = slot.value
    slots.words.setdefault(slot.name, []).extend(words)


def restate(reader: Reader, at: int, parse: Callable[[Reader], object]) -> str:
    """The whole line that an amendment comes to. The reader holds the old words, and from index `at` the new ones."""
    reader.restated_at = at
    parse(reader)
    reader.restated_at = None
    if reader.read_restated is None:
        reader.fail("unknown_word", "That line cannot be changed in part.", "Give the whole line, with its verb.")
    return reader.read_restated()


def _read_restated(reader: Reader, grammar: Grammar, head: list[Word], old: Slots) -> str:
    """Reads the new words by the old line's grammar, and puts each phrase in place of the one that it restates."""
    head = list(head)
    new = Slots()
    subject_at = reader.subject_at
    while reader.word:
        if subject_at is not None and reader.accept("by"):
            head[subject_at] = reader.take() if reader.word else reader.missing("a name")
            continue
        if reader.accept("target", "targets") and not reader.word:
            reader.missing("a name")
        start = reader.at
        slot = _phrase(reader, grammar)
        if slot:
            _fill(reader, new, start, slot)
        elif subject_at is not None and reader.maybe_name(Kind.PC, Kind.FOE):
            head[subject_at] = reader.words[start]
        else:
            reader.unknown()

    typed = reader.line.typed
    texts = {slot: typed(words) for slot, words in old.words.items()}
    if grammar.mend:
        texts |= {slot: text for slot, text in grammar.mend(old, new).items() if slot in texts}
    texts |= {slot: typed(words) for slot, words in new.words.items()}
    return " ".join(text for text in (typed(head), *texts.values()) if text)
