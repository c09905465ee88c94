"""Reads the corpus, and expands its patterns at random into tagged lines. `corpus/README.md` has the notation."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dh_events.english import stem
from dh_events.speech.tagger import Phrase
from dh_events.speech.tokens import Anchor, Token, respelt, tokens_of

CORPUS = Path(__file__).parent.parent / "corpus"
_PIECE = re.compile(r"\{\w+:|[()\[\]|}]|<[\w.]+>|@[\w.]+~?|\\?[^\s()\[\]|{}<]+|\\[()]")
_NUMBER = re.compile(r"([+-]?)#(\d+)-(\d+)")
_STAND_INS = {"NAME": "zzz", "PAIR": "7/14", "DICE": "2d6", "NTH": "second", "XN": "x2", "QUOTE": '"a b c d e f"'}
_SHARE_OF_TYPED_LINES = 0.4
_JOINTS = {
    "tidy": [",", ",", ", and", "and", ".", ", so", "and then", ", then", ", but", ":", "-"],
    "terse": [",", ",", ",", "", "", ".", "-", "+", "and", ";", ">", ":"],
    "spoken": ["", "", "", "and", "and", "and", "so", "and then", "um", "and uh", "but"],
}


class Choice(NamedTuple):
    """One of several sequences. With a `role`, that is the role of all its tokens."""

    options: list[list["Choice | str"]]
    role: str = ""


def _parsed(pieces: Iterator[str], role: str = "") -> Choice:
    options: list[list[Choice | str]] = [[]]
    for piece in pieces:
        if piece in ")]}":
            break
        if piece == "|":
            options.append([])
        elif piece in "([" or piece.startswith("{"):
            inner = _parsed(pieces, piece[1:-1])
            options[-1].append(Choice([[inner], []]) if piece == "[" else inner)
        else:
            options[-1].append(piece.removeprefix("\\"))
    return Choice(options, role)


def _pattern(text: str) -> Choice:
    return _parsed(iter(re.findall(r"\\[()]|" + _PIECE.pattern, text)))


def _tagged(row: str) -> list[Phrase]:
    """A line such as `attack: PC/who stab the FOE/whom | roll: 14/total hope/side`."""
    phrases = (part.split(": ", 1) for part in row.split(" | "))
    return [
        Phrase(
            kind,
            tuple(
                _token(*word.rpartition("/")[::2]) if "/" in word[1:] else _token(word, "") for word in words.split()
            ),
        )
        for kind, words in phrases
    ]


def _token(key: str, role: str) -> Token:
    if re.fullmatch(r"[+-]?[0-9]+", key):
        return Token(key, f"{key[0] * (not key.isdigit())}N", values=(int(key),), role=role)
    is_plural = key[:-1].isupper() and key.endswith("s")
    return Token(key, stem(key) if key.islower() else key[:-1] if is_plural else key, role=role, is_plural=is_plural)


class Corpus:
    """`lists` are the named lists of words, `sections` the patterns of each kind, and `families` each kind's family."""

    def __init__(self, folder: Path = CORPUS) -> None:
        self.lists: dict[str, Choice] = {}
        self.sections: dict[str, list[Choice]] = {}
        self.families: dict[str, str] = {}
        self.needs: dict[str, list[str]] = {}
        rows = (
            row for file in sorted(folder.glob("nights/*.txt")) for row in file.read_text(encoding="utf-8").splitlines()
        )
        self.typed_lines = [_tagged(row) for row in rows if not row.startswith("# ")]
        for file in sorted(folder.glob("*.txt")):
            section: list[Choice] = []
            for row in re.sub(r"\n +", " ", file.read_text(encoding="utf-8")).splitlines():
                if heading := re.fullmatch(r"## ([\w.]+)(?: in (\w+))?", row):
                    section = self.sections.setdefault(heading[1], [])
                    self.families |= {heading[1]: heading[2]} if heading[2] else {}
                elif row.startswith("needs "):
                    self.needs[[*self.sections][-1]] = [
                        word if word.isupper() else stem(word) for word in row.split()[1:]
                    ]
                elif named := re.fullmatch(r"<([\w.]+)>(~?) = (.*)", row):
                    self.lists[named[1] + named[2]] = _pattern(named[3])
                elif row.strip() and not row.startswith("# "):
                    weight, pattern = re.fullmatch(r"(?:(\d+)\* )?(.*)", row).groups("1")  # type: ignore[union-attr]
                    section += [_pattern(pattern)] * int(weight)

    def words_of(self, pattern: Choice | str, *, through_lists: bool) -> Iterator[str]:
        """The key of every word that a pattern could give."""
        if isinstance(pattern, Choice):
            for piece in (piece for option in pattern.options for piece in option):
                yield from self.words_of(piece, through_lists=through_lists)
        elif pattern.startswith("<"):
            if through_lists and not pattern[1].isupper() and not pattern.endswith(".rare>"):
                yield from self.words_of(self.lists[pattern[1:-1]], through_lists=True)
        elif not (pattern.startswith("@") or pattern.removesuffix("s").isupper() or "#" in pattern):
            yield from (token.key for token in (*tokens_of(pattern), *respelt(tokens_of(pattern))))


class Writer:
    """Writes lines from a corpus, each in one style of punctuation."""

    def __init__(self, corpus: Corpus, seed: int) -> None:
        self._corpus = corpus
        self._chance = random.Random(seed)
        self._style = "tidy"
        self._alike: dict[tuple[str, bool], list[Phrase]] = defaultdict(list)
        for line in corpus.typed_lines:
            for at, phrase in enumerate(line):
                self._alike[phrase.kind, at > 0].append(phrase)

    def line(self) -> list[Phrase]:
        """One line, of one or two of the patterns under `## line`."""
        chance = self._chance
        self._style = chance.choice(list(_JOINTS))
        if self._corpus.typed_lines and chance.random() < _SHARE_OF_TYPED_LINES:
            return self._typed_line()
        count = 1 + (chance.random() < 0.22)
        patterns = [chance.choice(self._corpus.sections["line"]) for _ in range(count)]
        sections = [token.word for pattern in patterns for token in self._expanded(pattern, "", follows=False)]
        phrases = [self._phrase(section, is_first=not at) for at, section in enumerate(sections)]
        if self._style == "tidy" and phrases and chance.random() < 0.7:
            phrases[-1] = phrases[-1]._replace(tokens=(*phrases[-1].tokens, *tokens_of(".")))
        return [phrase for phrase in phrases if phrase.tokens]

    def _typed_line(self) -> list[Phrase]:
        """A line from a night, which may lose its punctuation or have a phrase swapped for another of its kind."""
        chance = self._chance
        phrases = list(chance.choice(self._corpus.typed_lines))
        at = chance.randrange(len(phrases))
        if len(phrases) > 1 and chance.random() < 0.5:
            phrases[at] = chance.choice(self._alike[phrases[at].kind, at > 0])
        if chance.random() < 0.2:
            phrases = [
                one._replace(tokens=tuple(token for token in one.tokens if token.key not in ",.")) for one in phrases
            ]
        return [phrase for phrase in phrases if phrase.tokens]

    def _phrase(self, section: str, *, is_first: bool) -> Phrase:
        chance, name = self._chance, section.removesuffix("~")
        tokens = list(self._expanded(chance.choice(self._corpus.sections[name]), "", follows=section != name))
        if self._style == "spoken":
            tokens = [token for token in tokens if token.key[0].isalpha() or token.is_number or token.key == "'s"]
        if self._style == "terse" and chance.random() < 0.7:
            tokens = [token for token in tokens if token.role or token.key not in ("the", "be", "his", "her")]
        opening = "" if is_first else chance.choice(_JOINTS[self._style])
        has_a_filler = chance.random() < (0.3 if self._style == "spoken" else 0.06) / (1 if is_first else 3)
        filler = self._expanded(self._corpus.lists["filler"], "", follows=False) if has_a_filler else ()
        return Phrase(name.partition(".")[0], tuple(respelt([*tokens_of(opening), *filler]) + tokens) if tokens else ())

    def _expanded(self, pattern: Choice, role: str, *, follows: bool) -> Iterator[Token]:
        words: list[str] = []
        for piece in (*self._chance.choice(pattern.options), Choice([[]])):
            if isinstance(piece, str) and not re.match(r"[<@]|[+-]?#|[A-Z]{2}", piece):
                words.append(piece)
                continue
            for token in respelt(tokens_of(" ".join(words))):
                token.role = pattern.role or role
                yield token
            words = []
            if piece != Choice([[]]):
                yield from self._piece(piece, pattern.role or role, follows=follows)

    def _piece(self, piece: Choice | str, role: str, *, follows: bool) -> Iterator[Token]:
        if isinstance(piece, Choice):
            yield from self._expanded(piece, role, follows=follows)
        elif piece.startswith("<"):
            name = piece[1:-1]
            pattern = self._corpus.lists.get(f"{name}~" if follows else name) or self._corpus.lists[name]
            yield from self._expanded(pattern, role, follows=follows)
        elif piece.startswith("@"):
            yield Token(piece[1:], "")
        elif number := _NUMBER.fullmatch(piece):
            value = self._chance.randint(int(number[2]), int(number[3]))
            yield Token(str(value), f"{number[1]}N", values=(value,), role=role)
        elif piece in _STAND_INS:
            [token] = tokens_of(_STAND_INS[piece])
            token.role = role
            yield token
        else:
            yield Token("", Anchor(piece.removesuffix("s")), role=role, is_plural=piece.endswith("s"))
