"""Parts what is sure in a text from what is not, and finds the readings of that."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice, product
from typing import NamedTuple

from dh_events.errors import Answer, CampaignError
from dh_events.grammar.words import THEN, head_and_rest
from dh_events.speech import story_text
from dh_events.speech.facts import DEEDS, Fact
from dh_events.speech.questions import Inquiry
from dh_events.speech.referee import PAYMENTS, Judged, Referee, Span
from dh_events.speech.tokens import Anchor

READINGS_OFFERED = 3

STORY_VERBS = ("note", "clue", "thread", "npc", "place", "quote")

_HARMLESS = ("fight start", "fight end")


class Doubt(NamedTuple):
    """The part of a text that is not sure. `readings` are the best ways to settle it, each as exact lines.

    `taken` are the spans of the text that were sure, and `refusal` is the table's, where that is the trouble.
    """

    question: str
    readings: tuple[Answer, ...]
    taken: tuple[Span, ...] = ()
    refusal: CampaignError | None = None


class Reading(NamedTuple):
    """What a text comes to: the exact lines `before` any doubt, and those `after` it.

    With no lines and no doubt it is an `inquiry`, or only story, or else was counted already, as its `notes` say.
    """

    before: tuple[str, ...] = ()
    doubt: Doubt | None = None
    after: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    is_story: bool = False
    inquiry: Inquiry | None = None


def _effect(line: str) -> str:
    """A line without its words, which two readings may cut differently and still agree."""
    head = re.sub(r'(?<=^countdown add )(?:"[^"]*"|\S+)| success\b', "", head_and_rest(line)[0])
    return "" if head.split()[0] in STORY_VERBS else head


def effects_of(judged: Sequence[Judged]) -> list[str]:
    """What a reading would do to the table, to compare it with another."""
    return [effect for one in judged for effect in map(_effect, one.lines) if effect and effect not in _HARMLESS]


def _merged(effects: list[str]) -> list[str]:
    """A PC's downtime moves come to the same in one line or in two."""
    return sorted({word for effect in effects if effect.startswith("downtime") for word in effect.split()}) + [
        effect for effect in effects if not effect.startswith("downtime")
    ]


def _numbers_used(judged: Sequence[Judged]) -> int:
    return sum(
        (token.is_number and bool(token.role) and token.word != "one") or token.role == "name"
        for one in judged
        if not one.is_story
        for token in one.fact.tokens
    )


def dispute(best: Sequence[Judged], other: Sequence[Judged]) -> Span | None:
    """Where a second opinion that the table would take first differs from the best."""
    ours, theirs = effects_of(best), effects_of(other)
    if (
        _merged(ours) == _merged(theirs)
        or not all(one.is_sure for one in other)
        or _numbers_used(other) < _numbers_used(best)
    ):
        return None
    differing = [one for one in best if not set(effects_of([one])) <= set(theirs)]
    differing += [one for one in other if not set(effects_of([one])) <= set(ours)]
    return min((one.fact.span for one in differing), default=None)


class Doubtful:
    """Parts what is sure in a text from what is not, and finds the readings of that."""

    def __init__(
        self, text: str, referee: Referee, facts: list[Fact], judged: list[Judged], alternatives: list[list[Fact]]
    ) -> None:
        self._text, self._referee = text, referee
        self._facts, self._judged, self._alternatives = facts, judged, alternatives

    def reading(self, disputed: Span | None, taken: Collection[Span], *, whole: bool) -> Reading:
        """The lines that are sure, about the doubt."""
        judged = self._judged
        if not judged:
            return Reading(is_story=True)
        unsure = [one for one in judged if not one.is_sure or (disputed and _overlaps(one.fact, disputed))] or judged
        first = 0 if whole else judged.index(unsure[0])
        # Story and payments go with the fact that they lead up to, and a deed with what may yet complete it.
        while first and (
            judged[first - 1].is_story or judged[first - 1].fact.kind in PAYMENTS or self._is_open(judged[first - 1])
        ):
            first -= 1
        concerned = {id for one in judged[first:] if one in unsure or one.is_story for id in one.about}
        later = [one for one in judged[first:] if not whole and one not in unsure and _stands_alone(one, concerned)]
        left = [one.fact.span for one in judged[first:] if one not in later]
        sure = self._referee.judge(self._facts, also_skipped=left)
        if not all(one.is_sure for one in sure):
            sure, later = judged[:first], []
        cut = len(sure) - sum(one.fact.span > unsure[0].fact.span for one in later)
        before, after = sure[:cut], sure[cut:]
        spans = tuple(span for one in sure for span in _spans(one.fact))
        cause = unsure[0].fault or next(
            (one.forks[0].question for one in unsure if one.forks), "That has two readings."
        )
        question = cause.message if isinstance(cause, CampaignError) else str(cause)
        readings = tuple(islice(self._readings(spans), READINGS_OFFERED))
        doubt = Doubt(question, readings, (*taken, *spans), cause if isinstance(cause, CampaignError) else None)
        return Reading(tuple(story_text.told(self._text, before)), doubt, tuple(story_text.told(self._text, after)))

    def _is_open(self, one: Judged) -> bool:
        return one.fact.kind in DEEDS and not one.fact.of("damage")

    def _readings(self, taken: Sequence[Span]) -> Iterator[Answer]:
        """Each fork of the best tagging, and then the other taggings. The parts that were taken come first, unseen."""
        offered: list[list[str]] = [[]]
        for facts, picks in chain(
            ((self._facts, picks) for picks in self._picks()), ((facts, {}) for facts in self._alternatives)
        ):
            judged = self._referee.judge(facts, picks)
            rest = [one for one in judged if not any(start <= one.fact.span[0] < end for start, end in taken)]
            if effects_of(rest) not in offered and not any(one.has_no_reading for one in rest):
                offered.append(effects_of(rest))
                forks = [(fork, picks.get(facts.index(one.fact), ())) for one in rest for fork in one.forks[:1]]
                labels = [
                    fork.labels[min([*chosen, 0][0], len(fork.labels) - 1)]
                    for fork, chosen in forks
                    if len(fork.labels) > 1
                ]
                line = THEN.join(story_text.told(self._text, rest))
                if facts is self._facts and any(one.fault for one in rest):
                    labels = ["It happened anyway"]
                yield Answer(labels[0] if len(labels) == 1 and facts is self._facts else line, line)

    def _picks(self) -> Iterator[dict[int, Sequence[int]]]:
        forks = [(self._facts.index(one.fact), fork) for one in self._judged for fork in one.forks][:4]
        ways = product(*(range(min(len(fork.labels), READINGS_OFFERED)) for _, fork in forks))
        for way in sorted(ways, key=sum)[: 2 * READINGS_OFFERED]:
            picks: dict[int, list[int]] = {}
            for (index, _), pick in zip(forks, way, strict=True):
                picks.setdefault(index, []).append(pick)
            yield dict(picks)


def _spans(fact: Fact) -> list[Span]:
    return [(phrase.tokens[0].start, phrase.tokens[-1].end) for phrase in fact.phrases]


def _overlaps(fact: Fact, span: Span) -> bool:
    return any(start < span[1] and span[0] < end for start, end in _spans(fact))


def _stands_alone(one: Judged, concerned: Collection[str]) -> bool:
    """Whether a fact that comes after a doubt names its own creatures, none of whom the doubt is about."""
    names_them = any(token.key in (Anchor.PC, Anchor.FOE) for token in one.fact.of("who"))
    return (
        bool(one.lines)
        and names_them
        and bool(concerned)
        and set(concerned).isdisjoint(one.about)
        and one.fact.kind not in ("armor", "dies")
    )
