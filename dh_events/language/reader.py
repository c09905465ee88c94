"""A cursor over a line's words, with which each verb reads its own grammar."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, NoReturn, Protocol

from dh_events import limits
from dh_events.errors import NotUnderstood
from dh_events.events import Event
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.language import names
from dh_events.language.names import Choices
from dh_events.language.words import Line, Word, plain
from dh_events.rules.said import Said
from dh_events.state import Table

NOUNS = {"pc": "PC", "foe": "foe", "companion": "companion", "environment": "environment"}
NOUNS |= {"countdown": "countdown", "npc": "NPC"}
CREATURES = (Kind.PC, Kind.FOE, Kind.COMPANION)

_NUMBER = re.compile(r"[0-9]+")
_SIGNED = re.compile(r"[+-][0-9]+")


class OpenAction(Protocol):
    """An earlier action that a follow-up could still join."""

    @property
    def number(self) -> int: ...
    @property
    def said(self) -> Said: ...
    @property
    def events(self) -> tuple[Event, ...]: ...


class Reader:
    def __init__(self, line: Line, table: Table, earlier: Callable[[], Iterable[OpenAction]] = tuple) -> None:
        self.line = line
        self.words = line.words
        self.at = 0
        self.table = table
        # The actions that a follow-up could still join, latest first; or the one that it is known to belong to.
        self.earlier = earlier
        self.host: int | None = None
        # Names given later than this line's place, by id.
        self.aliases: Mapping[Id, str] = {}
        # All that would have been understood at the cursor: the source of suggestions and of completion.
        self.expected: list[Iterable[str]] = []
        self.named: list[Id] = []
        self.subject_at: int | None = None
        # While amending: the index at which the restated words begin.
        self.restated_at: int | None = None

    @property
    def word(self) -> Word | None:
        stop = self.restated_at if self.restated_at is not None else len(self.words)
        return self.words[self.at] if self.at < stop else None

    @property
    def key(self) -> str:
        return word.key if (word := self.word) else ""

    @property
    def next_key(self) -> str:
        return self.words[self.at + 1].key if self.at + 1 < (self.restated_at or len(self.words)) else ""

    def take(self) -> Word:
        self.at += 1
        self.expected = []
        return self.words[self.at - 1]

    def accept(self, *keywords: str) -> str | None:
        if self.key in keywords:
            return self.take().key
        self.expected.append(keywords)
        return None

    def keyword(self, *keywords: str) -> str:
        return self.accept(*keywords) or self.missing(names.listed((f"`{word}`" for word in keywords), "or"))

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.fullmatch(self.key)
        if found:
            if any(len(digits) > len(str(limits.NUMBER)) for digits in _NUMBER.findall(self.key)):
                self.fail("too_large", f"Numbers go up to {limits.NUMBER:,}.", "Check it for a slip.", self.word)
            self.take()
        return found

    def maybe_number(self) -> int | None:
        return int(found[0]) if (found := self.match(_NUMBER)) else None

    def maybe_signed(self) -> int | None:
        return int(found[0]) if (found := self.match(_SIGNED)) else None

    def number(self, what: str = "a number", least: int = 0, most: int = limits.NUMBER) -> int:
        number = self.maybe_number()
        if number is None:
            self.missing(what)
        if not least <= number <= most:
            self.fail("out_of_range", f"Here {what} runs from {least} to {most}, not {number}.", "Check the number.")
        return number

    def modifier(self) -> int:
        signed = self.maybe_signed()
        return self.number("a modifier such as +2") if signed is None else signed

    def faces(self, sides: int = limits.NUMBER) -> tuple[int, ...]:
        faces = [self.number("a die's face", 1, sides)]
        while self.words[self.at - 1].comma and _NUMBER.fullmatch(self.key):
            faces.append(self.number("a die's face", 1, sides))
        return tuple(faces)

    def choices(self, kinds: Sequence[str]) -> Choices:
        table = self.table
        found = [(creature.name, id) for id, creature in table.creatures.items() if creature.kind in kinds]
        if "countdown" in kinds:
            found += [(countdown.name, id) for id, countdown in table.countdowns.items()]
        if "npc" in kinds:
            found += [(npc.name, id) for id, npc in table.npcs.items()]
        return found + [(self.aliases[id], id) for _, id in found if id in self.aliases]

    def maybe_one_of(self, choices: Choices) -> str | None:
        word = self.word
        key = names.find(word, choices) if word and not word.key.lstrip("+-")[:1].isdigit() else None
        if key is None:
            self.expected.append(names.quoted(name) for name, _ in choices)
        else:
            self.take()
        return key

    def one_of(self, choices: Choices, what: str, hint: str = "") -> str:
        key = self.maybe_one_of(choices)
        if key is None:
            if self.word is None:
                self.missing(f"the name of {'an' if what[0] in 'aeiouNE' else 'a'} {what}")
            known = f"Choose from {names.listed((name for name, _ in choices), 'or', 8)}." if choices else hint
            self.fail("unknown_name", f"No {what} is called `{self.word.text}`.", self.suggestion() or known, self.word)
        return key

    def maybe_name(self, *kinds: Kind) -> Id | None:
        if id := self.maybe_one_of(self.choices(kinds)):
            self.named.append(id)
        return id

    def name(self, *kinds: Kind) -> Id:
        what = names.listed((NOUNS[kind] for kind in kinds if kind != "companion" or len(kinds) == 1), "or")
        self.named.append(self.one_of(self.choices(kinds), what, f"Add one first: {kinds[0]} add NAME"))
        return self.named[-1]

    def subject(self, *kinds: Kind) -> Id:
        """Who acts. `amend N by NAME` replaces this word."""
        self.subject_at = self.at
        return self.name(*kinds)

    def whole_name(self) -> bool:
        kinds = (*CREATURES, "environment", "countdown")
        return any(plain(name) == self.key for name, _ in self.choices(kinds))

    def new_name(self, what: str) -> str:
        word = self.word
        if word is None or not word.text or word.key.lstrip("+-").isdigit():
            self.missing(f"a name for the {what}")
        if len(word.text) > limits.NAME_LENGTH:
            self.fail("too_large", f"A name has at most {limits.NAME_LENGTH} characters.", "Shorten it.", word)
        return self.take().text

    def story(self, example: str) -> None:
        if not self.line.story:
            self.fail("missing_text", "This needs its text, after a colon.", f"Such as: {example}")

    def suggestion(self) -> str:
        near = self.word and names.closest(self.word.text, self.options())
        return f"Did you mean `{near}`?" if near and self.word and near != self.word.text else ""

    def options(self) -> list[str]:
        self.expected = [list(options) for options in self.expected]
        return [option for options in self.expected for option in options]

    def missing(self, what: str) -> NoReturn:
        if word := self.word:
            self.fail("unknown_word", f"Expected {what}, not `{word.text}`.", self.suggestion(), word)
        after = self.words[self.at - 1].text if self.at else ""
        self.fail("missing_word", f"Expected {what} after `{after}`.")

    def unknown(self) -> NoReturn:
        word = self.words[self.at]
        self.fail("unknown_word", f"`{word.text}` has no meaning here.", self.suggestion(), word)

    def fail(self, code: str, message: str, hint: str = "", word: Word | None = None) -> NoReturn:
        word = word or (self.words[self.at - 1] if self.at else None)
        raise NotUnderstood(code, message, hint, span=word.span if word else None)


class Slot(NamedTuple):
    """What a phrase said, and the part of the intent that it fills."""

    name: str
    value: Any
    many: bool = False
