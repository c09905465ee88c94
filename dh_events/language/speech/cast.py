"""The names at a table, in every way that a sentence may give them."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.language.groups import standing
from dh_events.language.speech.lexicon import PHRASES, Phrase
from dh_events.language.speech.tokens import tokens_of
from dh_events.rules.conditions import STANDARD_CONDITIONS
from dh_events.state import Creature, Table

_SHORTEST_START = 3
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth".split()  # noqa: SIM905
_ORDINAL_FIGURES = "1st 2nd 3rd 4th 5th 6th 7th 8th 9th".split()  # noqa: SIM905
_SHORT_CONDITIONS = ("vul", "vuln", "vulner", "restr", "hidd")
_ROLES = {Kind.PC: "WHO", Kind.FOE: "WHO", Kind.COMPANION: "WHO", Kind.ENVIRONMENT: "PLACE"}


class Named(NamedTuple):
    """What some words name. Only a whole name is `strong`, and beats a word of the lexicon."""

    tags: frozenset[str]
    ids: tuple[Id, ...] = ()
    name: str = ""
    strong: bool = False


@lru_cache(maxsize=4096)
def phrase_of(name: str) -> Phrase:
    """A name as the tokens of a sentence would spell it."""
    return tuple(token.key for token in tokens_of(name))


def _plurals(stem: Phrase) -> list[Phrase]:
    *first, last = stem
    forms = [
        f"{last}s",
        f"{last}es",
        f"{last[:-1]}ies",
        f"{last.removesuffix('e')[:-1]}ves",
        last.replace("man", "men"),
    ]
    return [(*first, form) for form in forms if form != last]


class Cast:
    """Looks up the names of creatures, countdowns, features and conditions."""

    def __init__(self, table: Table, text: str = "") -> None:
        self.table = table
        self.names: dict[Phrase, Named] = {}
        self._words: dict[str, dict[Id, str]] = defaultdict(dict)
        self._numbered: dict[Phrase, dict[int, Creature]] = defaultdict(dict)
        things = [(creature.name, id, _ROLES[creature.kind]) for id, creature in table.creatures.items()]
        things += [(countdown.name, id, "COUNTDOWN") for id, countdown in table.countdowns.items()]
        self._add_sheets()
        for name, id, role in things:
            self._note_words(phrase_of(name), id, role)
        for stem, members in self._numbered.items():
            self._add_numbered(stem, members)
        self._add_blocks(text)
        for name, id, role in things:
            self._add_whole(phrase_of(name), id, role)
        self.longest = max(map(len, self.names), default=1)

    def _add_sheets(self) -> None:
        for name in STANDARD_CONDITIONS:
            self._add_term(name, "CONDITION")
        for item in self.table.items:
            phrase = phrase_of(item.name)
            for way in (way for way in (phrase, phrase[-1:]) if way and (way not in PHRASES or way == ("potion",))):
                # An item's name may as well be story.
                self.names[way] = Named(frozenset({"ITEM", "STORY"}), name=item.name if way == phrase else way[0])
        for creature in self.table.creatures.values():
            if creature.gone:
                continue
            sheet = creature.sheet
            for tag, names in (
                ("CONDITION", [condition.name for condition in creature.conditions]),
                ("TOKEN", [token.name for token in sheet.tokens or ()]),
                ("EXP", [name for name, _ in sheet.experiences or ()]),
                ("FEATURE", [feature.name for feature in sheet.features or ()]),
            ):
                for name in names:
                    self._add_term(name, tag)

    def _add_term(self, name: str, tag: str) -> None:
        phrase = phrase_of(name)
        known = self.names.get(phrase, Named(frozenset()))
        self.names[phrase] = Named(known.tags | {tag}, name=name)
        if tag == "FEATURE" and len(phrase) == 1:
            # `The ogre sweeps.`
            for ending in ("s", "es", "ed"):
                self.names.setdefault((phrase[0] + ending,), Named(frozenset({tag}), name=name))

    def _note_words(self, phrase: Phrase, id: Id, role: str) -> None:
        if role == "WHO" and len(phrase) > 1 and phrase[-1].isdecimal():
            stem = phrase[:-1]
            for short in {stem, stem[:1], stem[-1:]}:
                self._numbered[short][int(phrase[-1])] = self.table.creatures[id]
        for word in phrase:
            if word.isalpha():
                self._words[word][id] = role

    def _add_numbered(self, stem: Phrase, members: dict[int, Creature]) -> None:
        """Bandit2 is also `the second bandit`, `bandit number 2` and `b2`, and one of `the bandits`."""
        alike = [
            creature
            for creature in self.table.creatures.values()
            if f" {' '.join(stem)} " in f" {' '.join(phrase_of(creature.name))} "
        ]
        for plural in (*_plurals(stem), ("every", *stem), ("each", *stem)):
            self.names[plural] = Named(frozenset({"WHO", "PLURAL"}), standing(alike), " ".join(stem))
        for number in members:
            ids = tuple(creature.id for creature in alike if phrase_of(creature.name)[-1] == str(number))
            ways = [(*stem, str(number)), (*stem, "number", str(number)), (*stem, "no", str(number))]
            if 1 <= number <= len(_ORDINALS):
                ways += [(_ORDINALS[number - 1], *stem), (_ORDINAL_FIGURES[number - 1], *stem)]
            for way in ways:
                self.names[way] = self._one_of(ids, "WHO")._replace(name=" ".join(stem))

    def _add_blocks(self, text: str) -> None:
        """Only those that the text may name, since a library holds hundreds."""
        said = text.casefold()
        for key, block in self.table.blocks.items():
            phrase = phrase_of(block.name) if key.partition(" ")[0][:-3] in said or not key.isascii() else ()
            if block.kind == Kind.FOE and phrase:
                for way in (phrase, *_plurals(phrase)):
                    known = self.names.get(way) or self.part(way) or Named(frozenset())
                    self.names[way] = known._replace(tags=known.tags | {"BLOCK"}, name=block.name)

    def _add_whole(self, phrase: Phrase, id: Id, role: str) -> None:
        known = self.names.get(phrase, Named(frozenset()))
        ids = (*known.ids, id) if known.strong else (id,)
        tags = known.tags & {"BLOCK", "FEATURE"} | self._one_of(ids, role).tags
        self.names[phrase] = Named(tags, ids, known.name, strong=True)

    def _one_of(self, ids: tuple[Id, ...], role: str) -> Named:
        return Named(frozenset({role, "WHICH"} if len(ids) > 1 else {role}), ids)

    def part(self, phrase: Phrase) -> Named | None:
        """What one word of a name stands for, or the start of one. A word of the lexicon is never taken for either."""
        word = phrase[-1]
        if phrase in PHRASES or not word.isalpha():
            return None
        found = self._words.get(word)
        if not found and len(word) >= _SHORTEST_START:
            found = {
                id: role for whole, ids in self._words.items() if whole.startswith(word) for id, role in ids.items()
            }
        if not found:
            return self._condition_starting(word)
        creatures = [self.table.creatures[id] for id, role in found.items() if role == "WHO"]
        if len(creatures) < len(found):
            return self._one_of(tuple(found), "WHO" if creatures else next(iter(found.values())))
        return self._one_of(standing(creatures) or tuple(found), "WHO")

    def _condition_starting(self, word: str) -> Named | None:
        known = (named for phrase, named in self.names.items() if phrase[:1] and phrase[0].startswith(word))
        return (
            next((named for named in known if "CONDITION" in named.tags), None) if word in _SHORT_CONDITIONS else None
        )

    def numbered(self, start: str, number: str) -> Named | None:
        """What the start of a name and a number stand for, as `b2` and `ban 2` do."""
        stems = [stem for stem in self._numbered if stem[0].startswith(start) and (*stem, number) in self.names]
        ids = tuple(dict.fromkeys(id for stem in stems for id in self.names[(*stem, number)].ids))
        return self._one_of(ids, "WHO")._replace(name=" ".join(stems[0])) if ids else None

    def spellings(self) -> list[str]:
        """Every word of every name."""
        return [
            *self._words,
            *(phrase[0] for phrase, named in self.names.items() if len(phrase) == 1 and named.name and not named.ids),
        ]

    def is_slip_for_a_name(self, word: str) -> bool:
        """Whether a word is a name with one letter wrong, lost, added or out of place."""
        wanted = _with_a_letter_less(word)
        names = [*self._words, *(phrase[0] for phrase in self.names if len(phrase) == 1)]
        return any(
            sorted(name) == sorted(word) or (len(name) >= 5 and wanted & _with_a_letter_less(name))
            for name in names
            if name[0] == word[0] and not word.startswith(name)
        )


def _with_a_letter_less(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}
