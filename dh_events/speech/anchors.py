"""Finds the table's names in a text, however they are shortened or misspelt, and makes one token of each."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from dh_events.english import singulars
from dh_events.events.vocabulary import Kind
from dh_events.grammar.words import SMALL_WORDS
from dh_events.speech.name_index import LINKS, Name, NameIndex, at_the_table, copy_number, library_of, stems_of
from dh_events.speech.tokens import Anchor, Token, tokens_of, written_out
from dh_events.state.table import Table

_ARTICLES = ("a", "an", "the", "his", "her", "their", "its")

_NEVER_ONLY_A_NAME = frozenset({*SMALL_WORDS, "hope", "fear", "mark", "will", "rest", "gold", "stress", "miss", "may"})

# A number before one of these is an amount, and not a further copy.
_COUNTED = frozenset({"hope", "fear", "h", "f", "stress", "hp", "dmg", "damage", "with", "w", "w/", "hit", "armor"})


class KnownWords(NamedTuple):
    """The stems of all the corpus's words, and of those that it uses to state facts."""

    everyday: Container[str]
    of_facts: Container[str]


class Match(NamedTuple):
    """A name that fits so many tokens. `quality` is 2 for all its words, 1 for some with its last, and otherwise 0."""

    length: int
    quality: int
    name: Name


class Finder:
    """Marks the anchors of one text."""

    def __init__(self, text: str, table: Table, known: KnownWords) -> None:
        self._text, self._table, self._known = text, table, known
        self._tokens = tokens_of(text)
        self._indexes = NameIndex(at_the_table(table)), library_of(table)
        self._forms = [self._forms_of(at) for at in range(len(self._tokens))]
        found = [list(self._matches(at)) for at in range(len(self._tokens))]
        self._named = {one.name.meaning for some in found for one in some if one.name.anchor in (Anchor.PC, Anchor.FOE)}
        self._found = [[one for one in some if self._counts(one, at)] for at, some in enumerate(found)]

    def tokens(self) -> list[Token]:
        """The text's tokens, with one for each name."""
        marked, at = [], 0
        while at < len(self._tokens):
            token, length = self._anchor_at(at)
            marked.append(token)
            at += length
        return marked

    def _is_numbered(self, at: int) -> bool:
        return any(token.key == "N" and token.is_glued for token in self._tokens[at + 1 : at + 2])

    def _forms_of(self, at: int) -> set[str]:
        """The words of names that the token at this index could be."""
        token = self._tokens[at]
        if token.values or not token.word.isalpha():
            return {token.word}
        forms = {token.key, token.word, *({"potion", "and", "your"} & set(written_out(token)))}
        is_named = any(token.key in index.by_stem for index in self._indexes[:1])
        if not is_named and not written_out(token) and (token.key not in self._known.everyday or self._is_numbered(at)):
            forms |= {*singulars(token.word), *self._indexes[0].near(token, is_loose=True)}
            forms |= (
                self._indexes[1].near(token, is_loose=False) if token.key not in self._indexes[1].by_stem else set()
            )
        elif not is_named and token.key not in self._known.of_facts and token.word not in SMALL_WORDS:
            forms |= self._pet_names(at)
        # Dictation writes `night` for `knight`.
        return forms | ({f"k{token.key}"} if token.key == "night" else set())

    def _pet_names(self, at: int) -> set[str]:
        """An ordinary word may be the start of a PC's name, as `pip` is of Pipkin, unless it has an article."""
        word = self._tokens[at].word
        if len(word) < 3 or (at and self._tokens[at - 1].word in _ARTICLES):
            return set()
        names = self._indexes[0].by_stem.items()
        return {
            stem for stem, named in names if stem.startswith(word) and any(one.anchor is Anchor.PC for one in named)
        }

    def _matches(self, at: int) -> Iterator[Match]:
        names = {name for index in self._indexes for form in self._forms[at] for name in index.by_stem.get(form, ())}
        for name in sorted(names):
            fitted, end, next_at, rest = 0, at, at, list(name.stems)
            while next_at < len(self._tokens) and rest:
                place = next((place for place, stem in enumerate(rest) if stem in self._forms[next_at]), None)
                if place is None and self._tokens[next_at].word not in LINKS:
                    break
                next_at += 1
                if place is not None:
                    fitted, end, rest = fitted + 1, next_at, rest[place + 1 :]
            is_its_head = not rest or (name.stems[0] in self._forms[at] and " of " in self._name_of(name))
            yield Match(end - at, 2 if fitted == len(name.stems) else int(is_its_head), name)
        pair = "".join(token.word for token in self._tokens[at : at + 2])
        for index in self._indexes if at + 1 < len(self._tokens) and pair.isalpha() else ():
            split_up = (name for name in index.by_stem.get(stems_of(pair)[0], ()) if len(name.stems) == 1)
            yield from (Match(2, 2, name) for name in split_up)

    def _name_of(self, name: Name) -> str:
        creature = self._table.creatures.get(name.meaning)  # type: ignore[call-overload]
        return str(creature.name if creature else name.meaning)

    def _counts(self, match: Match, at: int) -> bool:
        """Whether a match is a name here, and not an ordinary word that happens to be in one."""
        token, name = self._tokens[at], match.name
        words = self._tokens[at : at + match.length]
        is_common = all(word.key in self._known.of_facts or word.word in SMALL_WORDS or word.values for word in words)
        is_whole, is_long = match.quality == 2, match.length > 1
        is_spelt_so = token.key in name.stems or token.word in name.stems
        match name.anchor:
            case Anchor.PC:
                return not is_common or (is_whole and is_long) or self._stands_as_a_name(at, name)
            case Anchor.FOE:
                has_a_number = any(one.key == "N" and one.values[0] < 10 for one in self._tokens[at + 1 : at + 2])
                is_a_copy = self._is_numbered(at) or (
                    has_a_number and token.word in self._name_of(name).casefold().split()
                )
                return not is_common or (match.quality > 0 and not token.values) or is_a_copy
            case Anchor.FEATURE if is_whole:
                is_anybodys = name.owner in self._named or not self._named or not is_common
                return (
                    (is_long and is_anybodys)
                    or name.owner in self._named
                    or (is_spelt_so and token.key not in self._known.everyday)
                )
            case Anchor.FEATURE:
                ends_it = match.quality > 0 and at > 0 and self._tokens[at - 1].word in ("of", "o")
                return (ends_it or not is_common) and name.owner in self._named
            case Anchor.EXP | Anchor.CLOCK:
                return (is_whole and not token.values) or not is_common
            case Anchor.ITEM:
                return (
                    (match.quality > 0 and token.key not in ("gold", "armor"))
                    or is_long
                    or token.key not in self._known.everyday
                )
            case Anchor.BLOCK if self._table.blocks[name.meaning.casefold()].kind != Kind.FOE and not (
                is_whole or is_long
            ):
                return False
            case Anchor.BLOCK if match.quality and at and self._tokens[at - 1].key == "N" and token.word.endswith("s"):
                return is_spelt_so
            case Anchor.BLOCK:
                return (
                    (is_long and not is_common)
                    or (match.quality > 0 and (is_spelt_so or is_long) and not is_common)
                    or is_whole
                )
            case Anchor.CARD:
                return is_whole and (
                    is_long
                    or (
                        is_spelt_so
                        and token.key not in self._known.of_facts
                        and self._text[token.start].isupper()
                        and at > 0
                    )
                    or (is_spelt_so and token.key not in self._known.everyday)
                )
        return is_whole and (is_spelt_so or is_long)

    def _stands_as_a_name(self, at: int, name: Name) -> bool:
        """For a PC called Hope, Mark or Six."""
        token = self._tokens[at]
        if token.word not in self._name_of(name).casefold().split():
            return False
        before = self._tokens[at - 1] if at else None
        if before is None or before.key in (",", ".", "and"):
            return True
        if token.word not in _NEVER_ONLY_A_NAME and not token.values:
            return before.word not in _ARTICLES
        is_an_amount = before.is_number or before.word in ("a", "an", "with", "w", "w/", "more", "another")
        return self._text[token.start].isupper() and not is_an_amount

    def _anchor_at(self, at: int) -> tuple[Token, int]:
        first = self._tokens[at]
        matches = self._found[at] or self._by_initials(at)
        if not matches:
            return first, 1
        length = max(match.length for match in matches)
        names: dict[Anchor, tuple[str, ...]] = {}
        qualities = {}
        for anchor in Anchor:
            fitting = [one for one in matches if one.length == length and _anchor_of(one) is anchor]
            if fitting:
                qualities[anchor] = max(one.quality for one in fitting)
                best = [one for one in fitting if one.quality == qualities[anchor] or anchor is Anchor.FOE]
                best.sort(key=lambda one: -one.quality)
                names[anchor] = tuple(dict.fromkeys(one.name.meaning for one in best))
        # A whole name comes before part of one, unless that part is somebody at the table.
        key = min(names, key=lambda anchor: qualities[anchor] < 2 and anchor not in (Anchor.PC, Anchor.FOE))
        words = self._tokens[at : at + length]
        token = Token(" ".join(word.word for word in words), key, first.start, words[-1].end, names=names)
        token.is_plural = self._is_plural(words, names[key][0])
        if Anchor.FOE in names:
            foes = {one.name.meaning: one.quality for one in matches if one.name.anchor is Anchor.FOE}
            length += self._choose_copies(token, {id: foes[id] for id in names[Anchor.FOE]}, at + length)
        return token, length

    def _is_plural(self, words: list[Token], meaning: str) -> bool:
        name = self._name_of(Name(Anchor.FOE, meaning, ())).casefold()
        return any(
            word.word.endswith(("s", "men")) and not re.search(rf"\b{word.word}(?![a-z])", name) for word in words
        )

    def _by_initials(self, at: int) -> list[Match]:
        """`z2` for Rotted Zombie2, `dw` for a Dire Wolf, and `V` at the start of a clause for Vesna."""
        token, before = self._tokens[at], self._tokens[at - 1] if at else None
        word = token.word
        if len(word) > 3 or not word.isalpha() or token.values or (token.is_glued and before and before.is_number):
            return []
        names = {name for some in self._indexes[0].by_stem.values() for name in some}
        is_numbered = self._is_numbered(at)
        if word == "d" and is_numbered and re.search(r"(?i)\b(rest|fear)\b.*d4|d4.*\bfear|d20", self._text):
            return []
        is_free = token.key not in self._known.everyday and (len(word) == 1 or not written_out(token))

        def fits(name: Name) -> bool:
            initials = "".join(stem[0] for stem in name.stems)
            if name.anchor is Anchor.FOE and is_numbered:
                return initials.endswith(word) or name.stems[-1].startswith(word)
            if name.anchor is Anchor.PC:
                is_a_capital = len(word) == 1 and word not in "ai" and self._text[token.start].isupper()
                return (is_free or is_a_capital) and name.stems[0].startswith(word)
            is_theirs = name.anchor is Anchor.FEATURE and name.owner in self._named
            return is_free and len(word) > 1 and (name.anchor is Anchor.FOE or is_theirs) and initials == word

        return [Match(1, 2 if name.anchor is Anchor.FEATURE else 1, name) for name in sorted(names) if fits(name)]

    def _choose_copies(self, token: Token, foes: dict[str, int], at: int) -> int:
        """Narrows a foe's anchor to the copies numbered from this index on, and says how many tokens that took."""
        names = {id: self._name_of(Name(Anchor.FOE, id, ())) for id in foes}
        are_several = len(foes) > 1
        numbers = {id: copy_number(name) for id, name in names.items() if are_several or name[-1].isdigit()}
        numbers = {id: number for id, number in numbers.items() if names[id][-1].isdigit()} | {
            id: 1 for id in numbers if f"{names[id]}2" in names.values()
        }
        chosen, end = self._numbers_from(at, set(numbers.values()), is_plural=token.is_plural)
        fitting = {id: quality for id, quality in foes.items() if not chosen or numbers.get(id) in chosen}
        standing = {id: one for id, one in fitting.items() if not self._table.creatures[id].gone}  # type: ignore[index]
        best = max((standing or fitting).values())
        token.names[Anchor.FOE] = tuple(id for id, quality in fitting.items() if quality == best)
        if chosen:
            token.end, token.is_whole = self._tokens[end - 1].end, len(token.names[Anchor.FOE]) == len(chosen)
        return end - at

    def _numbers_from(self, at: int, copies: set[int], *, is_plural: bool) -> tuple[list[int], int]:
        """`2`, `1 and 3`, `1, 2 + 4`, `1-4`: those numbers, and the index after them."""
        chosen: list[int] = []
        end = next_at = at + any(token.word in ("number", "no") for token in self._tokens[at : at + 1])
        joint = ""
        while next_at < len(self._tokens):
            token, after = self._tokens[next_at], self._tokens[next_at + 1 : next_at + 2]
            numbers = [abs(value) for value in token.values] if token.key in ("N", "+N", "PAIR") else []
            if numbers and set(numbers) <= copies - set(chosen) and (chosen or token.key != "+N"):
                is_counted = bool(after) and after[0].word in _COUNTED and after[0].word not in ("hit", "with", "w")
                is_a_list = joint in ("and", "+", "-", "through", "to", "/") or token.key == "+N" or is_plural
                if chosen and (is_counted or not (is_a_list or self._list_goes_on(next_at, copies))):
                    break
                is_a_range = joint in ("-", "through", "to") and numbers[0] > chosen[-1] if chosen else False
                chosen += range(chosen[-1] + 1, numbers[0] + 1) if is_a_range else numbers
                end, joint = next_at + 1, ""
            elif chosen and token.key in (",", "and", "+", "-", "through", "to", "/") and joint in ("", ","):
                joint = token.key
            else:
                break
            next_at += 1
        return [number for number in chosen if number in copies], end if chosen else at

    def _list_goes_on(self, at: int, copies: set[int]) -> bool:
        later = [token for token in self._tokens[at + 1 : at + 4] if token.key not in (",", "and")][:1]
        return bool(later) and later[0].key == "N" and later[0].values[0] in copies


def _anchor_of(match: Match) -> Anchor:
    is_a_part = match.name.anchor is Anchor.FEATURE and match.quality < 2 and match.length == 1
    return Anchor.PART if is_a_part else match.name.anchor
