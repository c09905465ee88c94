"""Phrases in any order. Every verb reads its line through here, so every verb can be amended in part."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from dh_events.events.vocabulary import Kind
from dh_events.language.reader import Reader, Slot
from dh_events.language.words import Word

Phrase = Callable[[Reader], Slot]
Pattern = Callable[[Reader], Slot | None]

# These beat a creature of the same name, which then needs quotes. Every other keyword gives way to a whole name,
# so that a new keyword never changes what a campaign's lines mean. This set never grows.
_RESERVED_WORDS = """
    hope fear crit success fail hit miss vs adv dis exp help group tag for cost then damage dice d20 phy mag direct from
    armor spill free reaction hp stress token all party marked left max until
"""
RESERVED = frozenset(_RESERVED_WORDS.split())


class Slots(dict[str, Any]):
    """The slots that a line filled, with the words that filled each."""

    def __init__(self) -> None:
        super().__init__()
        self.words: dict[str, list[Word]] = {}

    def many(self, slot: str) -> tuple[Any, ...]:
        return tuple(self.get(slot, ()))

    def flat(self, slot: str) -> tuple[Any, ...]:
        return tuple(dict.fromkeys(item for items in self.get(slot, ()) for item in items))

    def word(self, slot: str) -> Word:
        return self.words[slot][0]


class Grammar(NamedTuple):
    """`mend` says what else an amendment changes: given the old and the restated slots, new text for old ones."""

    keywords: Mapping[str, Phrase] = {}
    patterns: Sequence[Pattern] = ()
    mend: Callable[[Slots, Slots], dict[str, str]] | None = None


class Restated(Exception):
    """Ends the reading of an amendment, with the whole line that it comes to."""

    def __init__(self, text: str) -> None:
        self.text = text


def flag(slot: str, value: object = True, many: bool = False) -> Phrase:
    return lambda line: Slot(slot, value, many)


def number(slot: str, least: int = 0, most: int = 9_999) -> Phrase:
    return lambda line: Slot(slot, line.number("a number", least, most))


def one_word(slot: str, *words: str) -> dict[str, Phrase]:
    return {word: flag(slot, word) for word in words}


def bare_number(slot: str, many: bool = False) -> Pattern:
    return lambda line: None if (n := line.maybe_number()) is None else Slot(slot, n, many)


def targets(*kinds: Kind) -> Pattern:
    """Names, or `party`. Read them back with `found.flat("targets")`."""

    def read(line: Reader) -> Slot | None:
        if "pc" in kinds and line.accept("party"):
            return Slot("targets", [pc.id for pc in line.table.party], True)
        id = line.maybe_name(*kinds)
        return Slot("targets", [id], True) if id else None

    return read


def read(line: Reader, grammar: Grammar = Grammar(), first: Pattern | None = None) -> Slots:
    """Reads to the end of the line. `first` is tried before the keywords, on the first word only."""
    head = line.words[: line.at]
    found = Slots()
    if first and line.word:
        _note(line, found, line.at, first(line))
    _phrases(line, grammar, found)
    if line.restated_at is None:
        return found
    line.restated_at = None
    restated = Slots()
    _phrases(line, grammar, restated, amending=True)
    raise Restated(_merged(line, grammar, head, found, restated))


def _phrases(line: Reader, grammar: Grammar, found: Slots, amending: bool = False) -> None:
    while line.word:
        if amending and line.subject_at is not None and line.accept("by"):
            found.words["subject"] = [line.take() if line.word else line.missing("a name")]
            continue
        if amending and line.accept("target", "targets") and not line.word:
            line.missing("a name")
        start = line.at
        slot = _phrase(line, grammar)
        if slot is None and amending and line.subject_at is not None and line.maybe_name("pc", "foe"):
            found.words["subject"] = [line.words[start]]
        elif slot is None:
            line.unknown()
        _note(line, found, start, slot)
    _phrase(line, grammar)  # at the end nothing matches, which notes all that could come next


def _phrase(line: Reader, grammar: Grammar) -> Slot | None:
    key = line.key
    keyword = grammar.keywords.get(key)
    if keyword is None or (key not in RESERVED and line.whole_name()):
        line.expected.append(grammar.keywords)
        for pattern in grammar.patterns:
            if slot := pattern(line):
                return slot
    if keyword is None:
        return None
    line.take()
    return keyword(line)


def _note(line: Reader, found: Slots, start: int, slot: Slot | None) -> None:
    if slot is None:
        return
    words = line.words[start : line.at]
    if slot.many:
        found.setdefault(slot.name, []).append(slot.value)
    elif slot.name in found:
        both = f"`{line.line.typed(found.words[slot.name])}` and `{line.line.typed(words)}`"
        line.fail("said_twice", f"{both} answer the same question.", "Keep one of them.", words[0])
    else:
        found[slot.name] = slot.value
    found.words.setdefault(slot.name, []).extend(words)


def _merged(line: Reader, grammar: Grammar, head: list[Word], old: Slots, new: Slots) -> str:
    if subject := new.words.pop("subject", None):
        head = [subject[0] if at == line.subject_at else word for at, word in enumerate(head)]
    texts = {slot: line.line.typed(words) for slot, words in old.words.items()}
    if grammar.mend:
        texts |= {slot: text for slot, text in grammar.mend(old, new).items() if slot in texts}
    texts |= {slot: line.line.typed(words) for slot, words in new.words.items()}
    return " ".join(filter(None, [line.line.typed(head), *texts.values()]))


def restate(reader: Reader, at: int, parse: Callable[[Reader], object]) -> str:
    """The whole line that an amendment comes to. The reader holds the old words, and from index `at` the new ones."""
    reader.restated_at = at
    try:
        parse(reader)
    except Restated as merged:
        return merged.text
    raise AssertionError("every verb reads its line through `read`")
