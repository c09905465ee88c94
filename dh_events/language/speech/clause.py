"""One clause of a sentence, from which a frame takes what it understands, in any order."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from dh_events.errors import NotUnderstood
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.language import names
from dh_events.language.groups import standing
from dh_events.language.speech import leftovers
from dh_events.language.speech.cast import Cast
from dh_events.language.speech.items import Item
from dh_events.language.speech.parts import Part, unclear
from dh_events.language.speech.situation import Situation
from dh_events.language.spelling import typed


class NoReading(Exception):
    """The clause is not of the kind that this frame reads."""


class Sentence(NamedTuple):
    """The text as it was typed, and the names that it may hold."""

    text: str
    cast: Cast


class Taken(list[Item]):
    """The items that a pattern matched."""

    def get(self, *tags: str) -> Item | None:
        """The first with one of these tags."""
        return next((item for item in self if item.is_(*tags)), None)

    def the(self, *tags: str) -> Item:
        """As `get`, for one that the pattern is sure to hold."""
        return next(item for item in self if item.is_(*tags))

    @property
    def numbers(self) -> list[int]:
        """Its numbers, in order."""
        return [item.number for item in self if item.is_("N", "SIGNED")]


@cache
def _steps(pattern: str) -> tuple[tuple[frozenset[str], bool], ...]:
    return tuple((frozenset(step.removesuffix("?").split("|")), step.endswith("?")) for step in pattern.split())


class Clause:
    """A run of items, and which of them have been read.

    A pattern is a few steps, such as `for|deal N damage?`. Each takes one item with one of its tags, and `?` makes
    it optional. Steps are next to each other, but for words like `the`.
    """

    def __init__(self, sentence: Sentence, items: Sequence[Item], situation: Situation, tags: frozenset[str]) -> None:
        self.sentence = sentence
        self.items = items
        self.situation = situation
        self.table = situation.table
        self.subject_ids: tuple[Id, ...] | None = None
        self.named: list[Id] = []
        self.question: NotUnderstood | None = None
        self.note = self.again = ""
        # Words that were read, and belong in the story too.
        self.told = ""
        # Whether story may stand between the words that are read, as in `rolls to climb the wall, 14 with hope`.
        self.has_inner_story = False
        self._tags = tags
        self._read = [False] * len(items)

    def has(self, *tags: str) -> bool:
        """Whether an unread item has one of these tags."""
        return not self._tags.isdisjoint(tags) and any(item.is_(*tags) for item in self.unread())

    def unread(self) -> Iterator[Item]:
        """The items that no pattern has taken."""
        return (item for item, is_read in zip(self.items, self._read, strict=True) if not is_read)

    def take(self, *patterns: str) -> Taken | None:
        """Reads the first place that fits the first pattern that fits anywhere."""
        found = self.peek(*patterns)
        if found:
            self.mark_read(found)
        return found

    def need(self, *patterns: str) -> Taken:
        """As `take`, where the frame has no reading without it."""
        found = self.take(*patterns)
        if found is None:
            raise NoReading
        return found

    def take_all(self, *patterns: str) -> list[Taken]:
        """Reads every place that fits."""
        return list(iter(lambda: self.take(*patterns), None))

    def peek(self, *patterns: str) -> Taken | None:
        """What `take` would read."""
        for pattern in patterns:
            steps = _steps(pattern)
            if all(is_optional or not self._tags.isdisjoint(tags) for tags, is_optional in steps):
                for start in range(len(self.items)):
                    found = self._match(steps, start)
                    if found:
                        return found
        return None

    def _match(self, steps: Iterable[tuple[frozenset[str], bool]], at: int) -> Taken | None:
        found, items = Taken(), self.items
        for tags, is_optional in steps:
            ahead = at
            while found and self._is_glue(ahead) and items[ahead].tags.isdisjoint(tags):
                ahead += 1
            if ahead < len(items) and not self._read[ahead] and not items[ahead].tags.isdisjoint(tags):
                found.append(items[ahead])
                at = ahead + 1
            elif not is_optional:
                return None
        return found

    def _is_glue(self, at: int) -> bool:
        return at < len(self.items) and not self._read[at] and "GLUE" in self.items[at].tags

    def mark_read(self, items: Iterable[Item]) -> None:
        """Counts these as read."""
        for item in items:
            self._read[self.items.index(item)] = True

    def opener(self) -> Item | None:
        """The first word that says anything, if it is unread."""
        for item, is_read in zip(self.items, self._read, strict=True):
            if not leftovers.is_empty([item]) or (item.is_("it") and not is_read):
                return None if is_read else item
        return None

    def opens_with_a_name(self) -> bool:
        """Whether its first word is somebody."""
        first = self.opener()
        return bool(first and first.is_("WHO"))

    def subject(self) -> tuple[Id, ...]:
        """Who the clause is about: whom it opens with, else the last clause's subject, else the seat's own PC."""
        first = self.opener()
        if first and first.is_("WHO"):
            self.mark_read([first])
            self.subject_ids = self.ids(first)
        else:
            self.subject_ids = self.unspoken_subject()
        return self.subject_ids

    def unspoken_subject(self) -> tuple[Id, ...]:
        """Who is meant where the clause names nobody."""
        situation = self.situation
        if situation.subject is not None:
            return situation.subject
        return (situation.me,) if situation.me else ()

    def take_hazard(self) -> bool:
        """Reads a subject that is nobody at the table and could not be, such as `the dart trap`."""
        first = self.opener()
        found = self.peek("STORY|EVERYDAY? HAZARD deal|do|hit", "HAZARD deal|do|hit")
        if found is None or found[0] is not first:
            return False
        self.mark_read(found[:-1])
        self.told = self.text_of(found[0], found[-2])
        return True

    def someone(self, ids: tuple[Id, ...], *kinds: Kind) -> tuple[Id, ...]:
        """These, or if there are none, a question about who is meant."""
        if ids:
            return ids
        if self.situation.subject == () or any(item.is_("WHO") and item.ids for item in self.unread()):
            raise NoReading
        choices = standing(self.table.of_kind(*kinds or [Kind.PC]))
        start = self.items[0].start
        return self._ask_who("Who?", choices, start, start)

    def one(self, ids: tuple[Id, ...], *kinds: Kind) -> Id:
        """The one creature that these must be."""
        ids = self.someone(ids, *kinds)
        if len(ids) > 1 or (kinds and self.situation.creature(ids[0]).kind not in kinds):
            raise NoReading
        return ids[0]

    def ids(self, item: Item) -> tuple[Id, ...]:
        """What a name or a pronoun stands for. If that is unclear it asks, and goes on with the first."""
        ids = item.ids or (self._meant_by(item) if item.is_("PRONOUN") else ())
        if item.is_("WHICH") or (item.is_("PRONOUN") and len(ids) > 1 and not item.is_("they", "them")):
            ids = self._ask_who("Which one?", ids, item.start, item.end)
        elif not ids and item.is_("PRONOUN") and not item.is_("i", "me"):
            ids = self._ask_who("Who is that?", standing(self.table.party), item.start, item.end)
        if not ids or (item.is_("WHO") and ids[0] not in self.table.creatures):
            raise NoReading
        self.named += ids
        return ids

    def _meant_by(self, pronoun: Item) -> tuple[Id, ...]:
        situation = self.situation
        if pronoun.is_("i", "me"):
            return (situation.me,) if situation.me else ()
        if pronoun.is_("they", "them") and situation.subject and len(situation.subject) > 1:
            return situation.subject
        known = [id for id in (*self.named, *situation.named) if id in self.table.creatures]
        if not set(known) - set(self.subject_ids or ()):
            known += self._in_the_last_action()
        if self.subject_ids is None and pronoun.is_("him", "her") and situation.subject:
            known = [id for id in known if id not in situation.subject] or known
        if self.subject_ids and pronoun.is_("him", "her", "them", "it") and pronoun is not self.items[0]:
            known = [id for id in known if id not in self.subject_ids]
        helped = [pledge.to for pledge in self.table.pledges if pledge.to in known]
        if helped and not self._tags.isdisjoint({"roll", "with"}) and not pronoun.is_("it"):
            return tuple(dict.fromkeys(helped))
        pcs, others = [id for id in known if situation.is_pc(id)], [id for id in known if not situation.is_pc(id)]
        if pronoun.is_("it"):
            return tuple(dict.fromkeys(others))
        is_a_pcs_choice = not self._tags.isdisjoint({"armor", "hope"}) or {"mark", "stress"} <= self._tags
        if pronoun.is_("she", "her", "you") or is_a_pcs_choice:
            return tuple(dict.fromkeys(pcs or others))
        meant = tuple(dict.fromkeys(known))
        return () if pronoun.is_("they", "them") and pcs and others else meant

    def _in_the_last_action(self) -> list[Id]:
        last = self.situation.last
        ids = [getattr(event, role, None) for event in (last.events if last else ()) for role in ("who", "target")]
        return [id for id in ids if id in self.table.creatures]

    def _ask_who(self, text: str, choices: tuple[Id, ...], start: int, end: int) -> tuple[Id, ...]:
        if not choices:
            raise NoReading
        called = [self.table.name_of(id) or id for id in choices]
        question = f"{text[:-1]}: {names.listed(called, 'or', most=8)}?"
        self.ask(question, {name: self.rewritten(start, end, typed(name)) for name in called[:9]})
        return choices[:1]

    def text_of(self, first: Item, last: Item | None = None) -> str:
        """The words from one item to another, as they were typed."""
        return self.sentence.text[first.start : (last or first).end]

    def rewritten(self, start: int, end: int, words: str) -> str:
        """The whole sentence, with these words in place of some."""
        text = self.sentence.text
        after = text[end:] if text[end : end + 1] in " ,.;:!)'’" else f" {text[end:]}"
        gap = "" if words.startswith(",") else " "
        return f"{text[:start].rstrip()}{gap}{words}{after}".strip(" ")

    def adding(self, words: str) -> str:
        """The whole sentence, with these words after the last that this clause has read."""
        return self.rewritten(self._end_of_reading(), self._end_of_reading(), words)

    def instead(self, words: str) -> str:
        """The whole sentence, with these words in place of all that this clause has read."""
        first = next(item for item in self.items if not item.is_(",", "and", "then"))
        return self.rewritten(first.start, self._end_of_reading(), words)

    def _end_of_reading(self) -> int:
        read = [item for item, is_read in zip(self.items, self._read, strict=True) if is_read]
        return (read or self.items)[-1].end

    def ask(self, text: str, answers: dict[str, str] | None = None, blank: str | None = None) -> None:
        """Notes a question, which is put only if the rest of the clause is understood. The first one stands.

        `blank` is the whole sentence with a tab where a number would answer it.
        """
        if self.question is None:
            before, _, after = (blank or "").rpartition("\t")
            self.question = unclear(text, answers, (before, after) if blank else None)

    def already(self, note: str, again: str = "") -> list[Part]:
        """No lines, for a clause that only says what is so. Alone in a sentence, it is refused with this note.

        `again` is the line that would count it a second time.
        """
        self.note, self.again = note, again
        return []

    def story(self) -> str:
        """The unread words as story text. There is no reading if they might be anything more."""
        runs = [
            (is_read, [item for item, _ in run])
            for is_read, run in groupby(zip(self.items, self._read, strict=True), key=lambda pair: pair[1])
        ]
        told = [self.told] if self.told else []
        for at, (is_read, run) in enumerate(runs):
            if is_read or leftovers.is_empty([item for item in run if not (at and self._is_the_subject_again(item))]):
                continue
            if at == 0 or run[0].is_("'s") or not leftovers.is_story(run, self.sentence.cast):
                raise NoReading
            if not (leftovers.stands_apart(run) if at == len(runs) - 1 else self._may_stand_within(run)):
                raise NoReading
            told.append(story_text(self.sentence.text, run))
        return ", ".join(told)

    def _is_the_subject_again(self, item: Item) -> bool:
        """As in `Tam tends his wounds, he rolled a 1`, where there is nobody else for it to be."""
        subject = set(self.subject_ids or ())
        return item.is_("he", "she", "they", "you") and bool(subject) and set(self.named) <= subject

    def _may_stand_within(self, run: list[Item]) -> bool:
        """Not a further name, and not a clause about somebody else, whose numbers would be taken for this one's."""
        for before, item in zip([None, *run], run, strict=False):
            if item.is_("WHO") and not item.is_("PRONOUN") and before and before.is_(",", "and", "then", "while"):
                return False
        return self.has_inner_story and not (run[0].is_("and") and not leftovers.stands_apart(run))


def story_text(text: str, items: Sequence[Item]) -> str:
    """These words as they were typed, less the joins at either end."""
    kept = list(items)
    while kept[0].is_(",", "and", "then"):
        del kept[0]
    while kept[-1].is_(",", "and", "then", "GLUE", "LINK") and not kept[-1].is_("her", "self") and len(kept) > 1:
        if kept[-1].is_("up", "down", "off", "out", "over", "through", "around", "across", "in", "past"):
            break
        del kept[-1]
    return text[kept[0].start : kept[-1].end]
