"""Splits a line into words, story text and the options that any line may carry."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from attrs import Factory, define

from dh_events import limits
from dh_events.errors import NotUnderstood

_WORD = re.compile(
    r"""
    (?P<colon>:)
    | @?["“”](?P<quoted>[^"“”]*)["“”]
    | (?P<open>["“”])
    | (?P<bare>(?: [^\s"“”:,] | (?<=\d)\s+(?=/|[+−-]\s) | (?<=/)\s+(?=\d) | (?<=[+−-])(?<!\w[+−-])\s+(?=\d) )+)
      (?P<comma>\s*,)?
    """,
    re.VERBOSE,
)
_NUMBERS = re.compile(r"#?([0-9]{1,9})(?:[-–]#?([0-9]{1,9}))?")
OPTIONS = ("--preview", "--keep", "--drop", "--thrown", "--seen")


class Word(NamedTuple):
    """`key` is the word as keywords are spelt, or empty for one that can only be a name."""

    text: str
    key: str
    start: int
    end: int
    comma: bool = False

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


@define
class Line:
    text: str
    words: list[Word] = Factory(list)
    story: str = ""
    force: bool = False
    secret: bool = False
    on: int | None = None
    preview: bool = False
    keep: list[int | str] = Factory(list)
    drop: list[int | str] = Factory(list)
    thrown: list[int] = Factory(list)
    seen: int | None = None

    def typed(self, words: list[Word]) -> str:
        return " ".join(self.text[word.start : word.end] + "," * word.comma for word in words)

    def flagged(self, head: str, story: str = "") -> str:
        """A whole line made of this head and this line's `force`, `secret` and `on`."""
        head += f" on {self.on}" * (self.on is not None) + " force" * self.force + " secret" * self.secret
        return f"{head}: {story}" if story else head


def plain(text: str) -> str:
    """Text as names are compared: case and accents do not matter."""
    if text.isascii():
        return text.lower()
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return bare.casefold().translate(_LOOKALIKES)


_LOOKALIKES = str.maketrans({"’": "'", "−": "-", "–": "-", "ø": "o", "ł": "l", "đ": "d"})


def action_numbers(word: Word) -> range | None:
    found = _NUMBERS.fullmatch(word.key)
    return range(int(found[1]), int(found[2] or found[1]) + 1) if found else None


def split(text: str, longest: int = limits.LINE_LENGTH) -> Line:
    check_text(text, longest)
    line = Line(text)
    words = list(_scan(line))
    if len(words) > limits.WORDS_IN_A_LINE:
        raise NotUnderstood("too_large", f"A line has at most {limits.WORDS_IN_A_LINE} words.", "Split it up.")
    words.reverse()
    while words:
        word = words.pop()
        if word.key in ("force", "secret"):
            setattr(line, word.key, True)
        elif word.key == "on" and words and (numbers := action_numbers(words[-1])) and len(numbers) == 1:
            if line.on is not None:
                raise NotUnderstood("said_twice", "`on` is said twice.", "A line ties to one action.", span=word.span)
            line.on = numbers[0]
            words.pop()
        elif word.key.startswith("--"):
            _option(line, word, words)
        elif word.key != "with":
            line.words.append(word)
    return line


def check_text(text: str, longest: int) -> None:
    if len(text) > longest:
        raise NotUnderstood("too_large", f"That is over the limit of {longest:,} characters.", "Shorten it.")
    if found := re.search("[\n\r\ud800-\udfff]", text):
        if found[0] in "\n\r":
            raise NotUnderstood("bad_text", "That is more than one line.", "Send one at a time, or use `run`.")
        raise NotUnderstood("bad_text", "That is not valid UTF-8 text.", "Check your terminal's encoding.")


def _scan(line: Line) -> Iterator[Word]:
    for found in _WORD.finditer(line.text):
        if found["colon"]:
            line.story = line.text[found.end() :].strip()
            return
        if found["open"]:
            raise NotUnderstood("open_quote", "This quote is never closed.", 'End the name with ".', span=found.span())
        if found["quoted"] is not None:
            yield Word(" ".join(found["quoted"].split()), "", *found.span())
        else:
            text = "".join(found["bare"].split())
            named = text.startswith("@")
            yield Word(text.removeprefix("@"), "" if named else plain(text), *found.span("bare"), bool(found["comma"]))


def _option(line: Line, word: Word, rest: list[Word]) -> None:
    name, _, joined = word.key.partition("=")
    if name not in OPTIONS or (name == "--preview" and joined):
        hint = "A line takes --preview, --keep N and --drop N."
        raise NotUnderstood("unknown_word", f"`{word.text}` is not an option of a line.", hint, span=word.span)
    if name == "--preview":
        line.preview = True
        return
    given = [word._replace(key=joined)] if joined else [rest.pop()] if rest else [word]
    while given[-1].comma and rest:
        given.append(rest.pop())
    for value in given:
        numbers = action_numbers(value)
        if value.key == "all" and name in ("--keep", "--drop"):
            getattr(line, name[2:]).append("all")
        elif not numbers or len(numbers) > limits.NUMBER:
            raise NotUnderstood("missing_word", f"`{name}` needs a number.", f"Such as: {name} 12", span=value.span)
        elif name == "--seen":
            line.seen = numbers[0]
        else:
            getattr(line, name[2:]).extend(numbers)
