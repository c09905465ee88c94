"""Splits a line into words, story text and the options that any line may carry."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from attrs import Factory, define

from dh_events import limits
from dh_events.english import ONE_TO_TEN
from dh_events.errors import NotUnderstood

_WORD = re.compile(
    r"""
    (?P<colon>:)
    | @?["“”](?P<quoted>[^"“”]*)["“”]
    | (?P<open>["“”])
    | (?P<bare>(?:
        [^\s"“”:,]
        | (?<=\d)\s+(?=/|[+−-]\s)          # the first space in `5 / 6` or `2d8 + 2`
        | (?<=/)\s+(?=\d)                   # the second in `5 / 6`
        | (?<=[+−-])(?<!\w[+−-])\s+(?=\d)  # the one in `+ 2`
      )+)
      (?P<comma>\s*,)?
    """,
    re.VERBOSE,
)
_HEAD = re.compile(r"""(?:[^:"“”]|["“”][^"“”]*["“”])*:""")
_LOOKALIKES = str.maketrans({"’": "'", "−": "-", "–": "-", "ø": "o", "ł": "l", "đ": "d"})
_NUMBERS = re.compile(r"#?([0-9]{1,9})(?:[-–]#?([0-9]{1,9}))?")
OPTIONS = ("--preview", "--keep", "--drop", "--thrown", "--seen")
_OPTION = re.compile(
    r"\s--(?:preview\b|(?:keep|drop|seen|thrown)[=\s]\s*(?:all|[#0-9]+(?:(?:-|,\s*)[#0-9]+)*))", re.IGNORECASE
)
# What goes between exact lines that are entered together.
THEN = " ;; "

# Words that hold a sentence together. None is ever taken for the start of a name.
_SMALL_WORDS = """
    a an the to for of on in at by from and or is as it its his her their all each both now then more
"""
SMALL_WORDS = frozenset([*_SMALL_WORDS.split(), *ONE_TO_TEN, "i", "me", "he", "she", "we", "they", "so"])


class Word(NamedTuple):
    """One word of a line. `key` is the word as keywords are spelt, or empty for one that can only be a name."""

    text: str
    key: str
    start: int
    end: int
    comma: bool = False

    @property
    def span(self) -> tuple[int, int]:
        """Where it starts and ends in the line."""
        return self.start, self.end


@define
class Line:
    """A line's text, split into the words that a verb reads, its story, and the flags and options of any line."""

    text: str
    words: list[Word] = Factory(list)
    story: str = ""
    force: bool = False
    secret: bool = False
    # Its words are for everybody, though one of them looks like a wish to hide them.
    public: bool = False
    on: int | None = None
    preview: bool = False
    keep: list[int | str] = Factory(list)
    drop: list[int | str] = Factory(list)
    thrown: list[int] = Factory(list)
    seen: int | None = None
    # The other players' seats that have agreed to it. No word of a line can say this.
    consenting: tuple[str, ...] = ()

    def typed(self, words: list[Word]) -> str:
        """These words as they were typed, quotes and commas included."""
        return " ".join(self._typed(word) for word in words)

    def _typed(self, word: Word) -> str:
        text = self.text[word.start : word.end]
        return f"{text}," if word.comma else text

    def add_force(self) -> None:
        """Makes this a line that says `force`."""
        self.text, self.force = with_word(self.text, "force"), True

    def flagged(self, head: str, story: str = "") -> str:
        """A whole line made of this head and this line's `force`, `secret` and `on`."""
        if self.on is not None:
            head += f" on {self.on}"
        if self.force:
            head += " force"
        if self.secret:
            head += " secret"
        return f"{head}: {story}" if story else head


def plain(text: str) -> str:
    """Text as names are compared: case and accents do not matter."""
    if text.isascii():
        return text.lower()
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return bare.casefold().translate(_LOOKALIKES)


def action_numbers(word: Word) -> range | None:
    """The numbers of one action or of a range, as in `12` or `#12-17`."""
    match = _NUMBERS.fullmatch(word.key)
    return range(int(match[1]), int(match[2] or match[1]) + 1) if match else None


def action_number(word: Word) -> int | None:
    """The number of one action, as in `12` or `#12`."""
    numbers = action_numbers(word)
    return numbers[0] if numbers and len(numbers) == 1 else None


def split(text: str, longest: int = limits.LINE_LENGTH) -> Line:
    """The line that this text makes. `with` is never a word of it."""
    check_text(text, longest)
    line = Line(text)
    words = list(_scan(line))
    if len(words) > limits.WORDS_IN_A_LINE:
        raise NotUnderstood("too_large", f"A line has at most {limits.WORDS_IN_A_LINE} words.", "Split it up.")
    words.reverse()
    while words:
        word = words.pop()
        tied_to = action_number(words[-1]) if word.key == "on" and words else None
        if word.key == "force":
            line.force = True
        elif word.key == "secret":
            line.secret = True
        elif word.key == "public" and not words and (line.story or line.text.lower().startswith("retell")):
            line.public = True
        elif tied_to is not None:
            if line.on is not None:
                raise NotUnderstood("said_twice", "`on` is said twice.", "A line ties to one action.", span=word.span)
            line.on = tied_to
            words.pop()
        elif word.key.startswith("--") and word.key.strip("-"):
            _option(line, word, words)
        elif word.key != "with":
            line.words.append(word)
    return line


def head_and_rest(text: str) -> tuple[str, str]:
    """A line's text up to its first colon outside quotes, and from that colon on."""
    match = _HEAD.match(text)
    return (text[: match.end() - 1], text[match.end() - 1 :]) if match else (text, "")


def with_word(text: str, word: str) -> str:
    """A line or a sentence with one more flag or option, which goes before any colon."""
    head, rest = head_and_rest(text)
    return f"{head.rstrip(' .!')} {word}{rest}"


def without_options(text: str) -> str:
    """A text less `--preview` and its kin, which `split` has read already."""
    head, rest = head_and_rest(text)
    return _OPTION.sub("", head) + rest


def check_text(text: str, longest: int) -> None:
    """Refuses text that is too long, is more than one line, or cannot be stored."""
    if len(text) > longest:
        raise NotUnderstood("too_large", f"That is over the limit of {longest:,} characters.", "Shorten it.")
    match = re.search("[\n\r\ud800-\udfff]", text)
    if match:
        if match[0] in "\n\r":
            raise NotUnderstood("bad_text", "That is more than one line.", "Send one at a time, or use `run`.")
        raise NotUnderstood("bad_text", "That is not valid UTF-8 text.", "Check your terminal's encoding.")


def _scan(line: Line) -> Iterator[Word]:
    for match in _WORD.finditer(line.text):
        if match["colon"]:
            line.story = line.text[match.end() :].strip()
            return
        if match["open"]:
            raise NotUnderstood("open_quote", "This quote is never closed.", 'End the name with ".', span=match.span())
        if match["quoted"] is not None:
            yield Word(" ".join(match["quoted"].split()), "", *match.span())
        else:
            text = "".join(match["bare"].split())
            key = "" if text.startswith("@") else plain(text)
            yield Word(text.removeprefix("@"), key, *match.span("bare"), comma=bool(match["comma"]))


def _option(line: Line, word: Word, rest: list[Word]) -> None:
    """Reads an option, taking its values off the end of `rest`, which holds the later words in reverse."""
    name, _, joined = word.key.partition("=")
    if name not in OPTIONS or (name == "--preview" and joined):
        hint = "A line takes --preview, --keep N and --drop N."
        raise NotUnderstood("unknown_word", f"`{word.text}` is not an option of a line.", hint, span=word.span)
    if name == "--preview":
        line.preview = True
        return
    given = [word]
    if joined:
        given = [word._replace(key=joined)]
    elif rest:
        given = [rest.pop()]
    while given[-1].comma and rest:
        given.append(rest.pop())
    for value in given:
        numbers = action_numbers(value)
        settled = line.keep if name == "--keep" else line.drop
        if value.key == "all" and name in ("--keep", "--drop"):
            settled.append("all")
        elif not numbers or len(numbers) > limits.NUMBER:
            raise NotUnderstood("missing_word", f"`{name}` needs a number.", f"Such as: {name} 12", span=value.span)
        elif name == "--seen":
            line.seen = numbers[0]
        elif name == "--thrown":
            line.thrown.extend(numbers)
        else:
            settled.extend(numbers)


def check_choices(line: Line) -> None:
    """Refuses a line that would both keep and drop one conflict."""
    both = set(line.keep) & set(line.drop)
    if both:
        raise NotUnderstood("two_readings", f"`--keep` and `--drop` both name {both.pop()}.", "Choose one.")
