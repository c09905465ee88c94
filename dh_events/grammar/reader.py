"""A cursor over a line's words, with which each verb reads its own grammar.

A method called `maybe_…` or `accept` takes the next word if it fits. The others take it or fail.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, NoReturn, Protocol

from dh_events import limits
from dh_events.errors import NotUnderstood
from dh_events.events import Event
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.grammar import names
from dh_events.grammar.names import Choices, Meaning
from dh_events.grammar.words import Line, Word, plain
from dh_events.rules.said import Said
from dh_events.state import Table

CREATURES = (Kind.PC, Kind.FOE, Kind.COMPANION)

_NUMBER = re.compile(r"[0-9]+")
_SIGNED = re.compile(r"[+-][0-9]+")


def noun_for(kind: Kind) -> str:
    """What a message calls one of this kind."""
    return kind.upper() if kind in (Kind.PC, Kind.NPC) else kind.value


class Slot(NamedTuple):
    """What a phrase said, and the part of the intent that it fills. With `many`, a line may fill it again."""

    name: str
    value: Any
    many: bool = False


class OpenAction(Protocol):
    """An earlier action that a follow-up could still join."""

    @property
    def number(self) -> int: ...
    @property
    def said(self) -> Said: ...
    @property
    def events(self) -> tuple[Event, ...]: ...


class Reader:
    """Reads one line's words against a table. `at` is the index of the next word."""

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
        # Whom the line has named so far, by which words, and the index of the word that says who acts.
        self.named: list[Id] = []
        self.naming: dict[Word, Id] = {}
        self.subject_at: int | None = None
        # Whom it has meant by a group, such as `party`.
        self.grouped: list[Id] = []
        self.has_an_empty_group = False
        # Whom it has left out of one, by the word that says so. One that is given beforehand stands.
        self.left_out: dict[Word, Id] = {}
        # While amending: the index at which the restated words begin, and how to go on and read them.
        self.restated_at: int | None = None
        self.read_restated: Callable[[], str] | None = None

    def _word_at(self, index: int) -> Word | None:
        stop = len(self.words) if self.restated_at is None else self.restated_at
        return self.words[index] if index < stop else None

    @property
    def word(self) -> Word | None:
        """The next word, or None at the end."""
        return self._word_at(self.at)

    @property
    def key(self) -> str:
        """The next word, as keywords are spelt."""
        word = self._word_at(self.at)
        return word.key if word else ""

    @property
    def next_key(self) -> str:
        """The word after the next."""
        word = self._word_at(self.at + 1)
        return word.key if word else ""

    @property
    def last_key(self) -> str:
        """The word just taken, for a phrase that several keywords share."""
        return self.words[self.at - 1].key

    @property
    def verb(self) -> str:
        """The word that starts the line."""
        return self.words[0].key

    def take(self) -> Word:
        """The next word, whatever it is."""
        self.at += 1
        self.expected = []
        return self.words[self.at - 1]

    def accept(self, *keywords: str) -> str | None:
        """One of these keywords, if it is next."""
        if self.key in keywords:
            return self.take().key
        self.expected.append(keywords)
        return None

    def keyword(self, *keywords: str) -> str:
        """One of these keywords."""
        return self.accept(*keywords) or self.missing(names.listed((f"`{word}`" for word in keywords), "or"))

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """The next word, if the whole of it fits the pattern."""
        match = pattern.fullmatch(self.key)
        if match:
            if any(len(digits) > len(str(limits.NUMBER)) for digits in _NUMBER.findall(self.key)):
                self.fail("too_large", f"Numbers go up to {limits.NUMBER:,}.", "Check it for a slip.", word=self.word)
            self.take()
        return match

    def maybe_number(self) -> int | None:
        """A number with no sign."""
        match = self.match(_NUMBER)
        return int(match[0]) if match else None

    def maybe_signed(self) -> int | None:
        """A number with its sign."""
        match = self.match(_SIGNED)
        return int(match[0]) if match else None

    def number(self, what: str = "a number", least: int = 0, most: int = limits.NUMBER) -> int:
        """A number within these bounds. `what` is its name in an error."""
        number = self.maybe_number()
        if number is None:
            self.missing(what)
        if not least <= number <= most:
            self.fail("out_of_range", f"Here {what} runs from {least} to {most}, not {number}.", "Check the number.")
        return number

    def modifier(self) -> int:
        """A number, with or without its sign."""
        signed = self.maybe_signed()
        return self.number("a modifier such as +2") if signed is None else signed

    def faces(self, sides: int = limits.NUMBER) -> tuple[int, ...]:
        """One die's face, or several with commas between them."""
        faces = [self.number("a die's face", 1, sides)]
        while self.words[self.at - 1].comma and _NUMBER.fullmatch(self.key):
            faces.append(self.number("a die's face", 1, sides))
        return tuple(faces)

    def choices(self, kinds: Sequence[Kind]) -> Choices[Id]:
        """The names at the table of these kinds."""
        table = self.table
        choices = [(creature.name, id) for id, creature in table.creatures.items() if creature.kind in kinds]
        if Kind.COUNTDOWN in kinds:
            choices += [(countdown.name, id) for id, countdown in table.countdowns.items()]
        if Kind.NPC in kinds:
            choices += [(npc.name, id) for id, npc in table.npcs.items()]
        return choices + [(self.aliases[id], id) for _, id in choices if id in self.aliases]

    def maybe_one_of(self, choices: Choices[Meaning]) -> Meaning | None:
        """What the next word stands for among these names. A number is never a name."""
        word = self.word
        meaning = None
        if word and not word.key.lstrip("+-")[:1].isdigit():
            meaning = names.find(word, choices)
        if meaning is None:
            self.expected.append(names.quoted(name) for name, _ in choices)
        else:
            self.take()
        return meaning

    def one_of(self, choices: Choices[Meaning], what: str, hint: str = "") -> Meaning:
        """What the next word stands for among these names. `hint` is for when there are none to choose from."""
        meaning = self.maybe_one_of(choices)
        if meaning is not None:
            return meaning
        word = self.word
        if word is None:
            article = "an" if what[0] in "aeiouNE" else "a"
            self.missing(f"the name of {article} {what}")
        if choices:
            hint = f"Choose from {names.listed((name for name, _ in choices), 'or', most=8)}."
        self.fail("unknown_name", f"No {what} is called `{word.text}`.", self.suggestion() or hint, word=word)

    def maybe_name(self, *kinds: Kind) -> Id | None:
        """Something at the table, of one of these kinds."""
        id = self.maybe_one_of(self.choices(kinds))
        if id:
            self._note_named(id)
        return id

    def name(self, *kinds: Kind) -> Id:
        """Something at the table, of one of these kinds."""
        worth_naming = [kind for kind in kinds if kind is not Kind.COMPANION] or kinds
        what = names.listed(map(noun_for, worth_naming), "or")
        id = self.one_of(self.choices(kinds), what, f"Add one first: {kinds[0]} add NAME")
        self._note_named(id)
        return id

    def _note_named(self, id: Id) -> None:
        self.named.append(id)
        self.naming[self.words[self.at - 1]] = id

    def subject(self, *kinds: Kind) -> Id:
        """Who acts. `amend N by NAME` replaces this word."""
        self.subject_at = self.at
        return self.name(*kinds)

    def whole_name(self) -> bool:
        """Whether the next word is the whole of a name at the table."""
        key = self.key
        return any(plain(name) == key for name, _ in self.choices((*CREATURES, Kind.ENVIRONMENT, Kind.COUNTDOWN)))

    def new_name(self, what: str) -> str:
        """A name that the line gives to something, spelt as it was typed."""
        word = self.word
        if word is None or not word.text or word.key.lstrip("+-").isdigit():
            self.missing(f"a name for the {what}")
        if len(word.text) > limits.NAME_LENGTH:
            self.fail("too_large", f"A name has at most {limits.NAME_LENGTH} characters.", "Shorten it.", word=word)
        return self.take().text

    def story(self, example: str) -> None:
        """Fails unless the line has story text."""
        if not self.line.story:
            self.fail("missing_text", "This needs its text, after a colon.", f"Such as: {example}")

    def suggestion(self) -> str:
        """A hint that names the expected word which the next one is nearest to, if any is near."""
        word = self.word
        if word is None:
            return ""
        near = names.closest(word.text, self.options())
        return f"Did you mean `{near}`?" if near and near != word.text else ""

    def options(self) -> list[str]:
        """All that would have been understood at the cursor."""
        self.expected = [list(options) for options in self.expected]
        return [option for options in self.expected for option in options]

    def missing(self, what: str) -> NoReturn:
        """Fails because this should have come next."""
        word = self.word
        if word:
            self.fail("unknown_word", f"Expected {what}, not `{word.text}`.", self.suggestion(), word=word)
        after = self.words[self.at - 1].text if self.at else ""
        self.fail("missing_word", f"Expected {what} after `{after}`.")

    def unknown(self) -> NoReturn:
        """Fails because no phrase starts with the next word."""
        word = self.words[self.at]
        self.fail("unknown_word", f"`{word.text}` has no meaning here.", self.suggestion(), word=word)

    def fail(self, code: str, message: str, hint: str = "", *, word: Word | None = None) -> NoReturn:
        """Fails, pointing at this word or else the last one taken."""
        if word is None and self.at:
            word = self.words[self.at - 1]
        error = NotUnderstood(code, message, hint, span=word.span if word else None)
        if word and word is self.word:
            error.near = tuple(filter(None, [names.closest(word.text, self.options())]))
        raise error
