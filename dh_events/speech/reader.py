"""Reads one text: what is sure in it, what is not, and the best readings of that."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice, product
from typing import NamedTuple

from dh_events import limits
from dh_events.errors import Answer, CampaignError
from dh_events.events.ids import Id
from dh_events.grammar.spelling import typed
from dh_events.grammar.words import THEN, head_and_rest, with_word
from dh_events.speech import checks, story_text
from dh_events.speech.facts import DEEDS, Fact, facts_of
from dh_events.speech.questions import Inquiry, inquiry_in
from dh_events.speech.referee import PAYMENTS, Judged, Referee, Span
from dh_events.speech.scope import Fork
from dh_events.speech.situation import Situation
from dh_events.speech.tagger import Phrase, Tagging, anchored, taggings
from dh_events.speech.tokens import Anchor, Token

READINGS_OFFERED = 3
# Another tagging is a second opinion if the logarithm of its odds against the best is above this.
_SECOND_OPINION = -1.3
# A fact that is lost in silence costs more than a question, so a line that seems only story gets more of them.
_SECOND_OPINION_OF_STORY = -3
# Where the table refuses the best tagging, one that is this close and that it takes is used instead.
_RESCUE = -1
_MOST_TAGGINGS = 8
_STORY_VERBS = ("note", "clue", "thread", "npc", "place", "quote")
# All that follows one of these openings is its text, whatever that looks like.
_OPENINGS = {
    "note": r"note\b(?: that\b| to self\b)?[\s:,-]+",
    "clue": r"(?:new )?clue\b[\s:,-]+",
    "thread": r"(?:(?:new |open )?thread\b|open question\b)[\s:,-]+",
    "move": r"(?:gm|my|soft|hard) move\s*:\s*",
    "session start": r"(?:new|start(?: the| a new)?) session\s*:\s*",
    "scene": r"(?:new |next )?scene\b[\s:,-]+(?!(?:is )?(?:ends?|over|done|change|starts?)\b)(?=[^\d.]+\.?$)",
}
_PREPARED = re.compile(r"\s*prep\b[\s:,-]+(?!prep\b)(\S.*)", re.IGNORECASE)
_HARMLESS = ("fight start", "fight end")
_QUOTE = re.compile(
    r"\s*(?P<who>[^:,\"“]{1,60}?)(?:\s+(?:says|said)[:,]?|\s*:)\s*(?P<words>[\"“][^\"“”]+[\"”])\W*", re.IGNORECASE
)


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


def read(text: str, situation: Situation, *, taken: Collection[Span] = (), whole: bool = False) -> Reading:
    """Reads a text, but for the spans that are `taken` already. With `whole`, any doubt is about all of it."""
    tokens = anchored(text, situation.table)
    for verb, opening in _OPENINGS.items():
        if opened := re.fullmatch(rf"(?i)\s*{opening}(\S.*)", text):
            return Reading((f"{verb}: {opened[1].removesuffix('.') if verb == 'scene' else opened[1]}",))
    if prepared := _PREPARED.fullmatch(text):
        told = read(prepared[1], situation).before[:1]
        is_of_the_story = told and told[0].split()[0].rstrip(":") in (*_STORY_VERBS, "loot")
        return Reading((with_word(told[0], "prep") if is_of_the_story else f"note prep: {prepared[1]}",))
    if quote := _as_a_quote(text, tokens, situation):
        return Reading((quote,))
    if not tokens or (len(tokens) > limits.WORDS_IN_A_SENTENCE and not checks.sign_of_a_fact(tokens)):
        return Reading(is_story=True)
    if len(tokens) > limits.WORDS_IN_A_SENTENCE:
        return Reading(doubt=Doubt("That is too long to read for facts. Say it in parts.", ()))
    referee = Referee(text, situation, taken)
    others = (_with_story_after_a_colon(tagging, text) for tagging in taggings(tokens))
    facts = facts_of(next(others).phrases)
    inquiry = inquiry_in(facts[0], text, situation) if facts[0].kind == "ask" and len(facts) == 1 else None
    if inquiry:
        return Reading(inquiry=inquiry)
    judged = referee.judge(facts)
    least = _SECOND_OPINION if _effects(judged) else _SECOND_OPINION_OF_STORY
    if unreal := checks.supposition_in(tokens):
        judged = [one._replace(forks=(Fork(unreal, ("Yes",)), *one.forks)) if one.lines else one for one in judged]
    seen: list[Tagging] = []
    disputed: Span | None = None
    for other in islice(others, _MOST_TAGGINGS):
        seen.append(other)
        if other.score < min(least, _RESCUE):
            break
        if other.score > least:
            disputed = disputed or _dispute(judged, referee.judge(facts_of(other.phrases)))
    if any(one.fault for one in judged) and not unreal:
        rescued = (referee.judge(facts_of(other.phrases)) for other in seen if other.score > _RESCUE)
        better = next((other for other in rescued if all(one.is_sure for one in other) and _effects(other)), None)
        judged, disputed = (better, None) if better else (judged, disputed)
    if not disputed and all(one.is_sure for one in judged):
        notes = tuple(note for one in judged for note in one.notes)
        is_story = not any(one.lines for one in judged) and any(one.is_story or not one.notes for one in judged)
        return Reading(tuple(story_text.told(text, judged)), notes=notes, is_story=is_story)
    alternatives = [facts_of(other.phrases) for other in islice(chain(seen, others), _MOST_TAGGINGS)]
    return _Doubtful(text, referee, facts, judged, alternatives).reading(disputed, taken, whole=whole)


def explained(text: str, situation: Situation) -> Iterator[tuple[Tagging, list[Judged]]]:
    """The best taggings of a text, each with what became of its facts."""
    tokens, referee = anchored(text, situation.table), Referee(text, situation)
    for tagging in islice(taggings(tokens[: limits.WORDS_IN_A_SENTENCE]), READINGS_OFFERED) if tokens else ():
        tagging = _with_story_after_a_colon(tagging, text)
        yield tagging, referee.judge(facts_of(tagging.phrases))


def _as_a_quote(text: str, tokens: Sequence[Token], situation: Situation) -> str | None:
    """`Vey says "run"`, where Vey is in the party or has been met."""
    said = _QUOTE.fullmatch(text)
    if said is None:
        return None
    name = [token for token in tokens if token.end <= said.end("who") and not token.is_("the")]
    ids = name[0].names[Anchor(name[0].key)] if len(name) == 1 and name[0].key in (Anchor.PC, Anchor.FOE) else ()
    npcs = [npc.name for npc in situation.table.npcs.values() if npc.name.casefold() == said["who"].casefold()]
    names = [situation.table.name_of(Id(id)) or "" for id in ids] or npcs
    return f"quote {typed(names[0])}: {said['words']}" if len(names) == 1 else None


def _with_story_after_a_colon(tagging: Tagging, text: str) -> Tagging:
    """Once a result has been given, the words after a colon are story, unless they hold numbers too."""
    colon = len(head_and_rest(text)[0])
    tokens = [token for phrase in tagging.phrases for token in phrase.tokens]
    tail = [token for token in tokens if token.start >= colon]
    head = [
        phrase._replace(tokens=tuple(one for one in phrase.tokens if one.start < colon)) for phrase in tagging.phrases
    ]
    head = [phrase for phrase in head if phrase.tokens]
    has_a_result = any(phrase.of("total", "crit", "faces", "hope", "damage", "feature") for phrase in head)
    is_a_move = any(phrase.kind in ("move", "start") for phrase in head)
    if (
        not tail
        or not (has_a_result or is_a_move)
        or checks.sign_of_a_fact(tail)
        or any(one.is_number and one.role for one in tail)
    ):
        return tagging
    return tagging._replace(phrases=(*head, Phrase("story", tuple(tail))))


def _effect(line: str) -> str:
    """A line without its words, which two readings may cut differently and still agree."""
    head = re.sub(r'(?<=^countdown add )(?:"[^"]*"|\S+)| success\b', "", head_and_rest(line)[0])
    return "" if head.split()[0] in _STORY_VERBS else head


def _effects(judged: Sequence[Judged]) -> list[str]:
    return [effect for one in judged for effect in map(_effect, one.lines) if effect and effect not in _HARMLESS]


def _merged(effects: list[str]) -> list[str]:
    """A PC's downtime moves come to the same in one line or in two."""
    return sorted({word for effect in effects if effect.startswith("downtime") for word in effect.split()}) + [
        effect for effect in effects if not effect.startswith("downtime")
    ]


def _numbers_used(judged: Sequence[Judged]) -> int:
    return sum(
        token.is_number and bool(token.role) and token.word != "one"
        for one in judged
        if not one.is_story
        for token in one.fact.tokens
    )


def _dispute(best: Sequence[Judged], other: Sequence[Judged]) -> Span | None:
    """Where a second opinion that the table would take first differs from the best."""
    ours, theirs = _effects(best), _effects(other)
    if (
        _merged(ours) == _merged(theirs)
        or not all(one.is_sure for one in other)
        or _numbers_used(other) < _numbers_used(best)
    ):
        return None
    differing = [one for one in best if not set(_effects([one])) <= set(theirs)]
    differing += [one for one in other if not set(_effects([one])) <= set(ours)]
    return min((one.fact.span for one in differing), default=None)


class _Doubtful:
    """Parts what is sure in a text from what is not, and finds the readings of that."""

    def __init__(
        self, text: str, referee: Referee, facts: list[Fact], judged: list[Judged], alternatives: list[list[Fact]]
    ) -> None:
        self._text, self._referee = text, referee
        self._facts, self._judged, self._alternatives = facts, judged, alternatives

    def reading(self, disputed: Span | None, taken: Collection[Span], *, whole: bool) -> Reading:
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
        before, after = sure[: len(sure) - len(later)], sure[len(sure) - len(later) :]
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
            if _effects(rest) not in offered and not any(one.has_no_reading for one in rest):
                offered.append(_effects(rest))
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
