"""Why a sentence is read as it is: its names, its phrases and their roles, and what each fact came to."""

from math import exp

from attrs import frozen

from dh_events import limits
from dh_events.application.campaign import Campaign, view_of
from dh_events.application.situations import situation_of
from dh_events.errors import Refused
from dh_events.events.ids import Id
from dh_events.grammar.words import THEN, check_text
from dh_events.history.records import GM
from dh_events.history.timeline import Timeline
from dh_events.speech.reader import explained
from dh_events.speech.referee import Judged
from dh_events.speech.tagger import Phrase
from dh_events.speech.tokens import Anchor


@frozen
class ExplainedFact:
    """Its phrases, each as `kind: word/role word`, and its exact lines or why it has none."""

    phrases: tuple[str, ...]
    result: str
    is_in_doubt: bool


@frozen
class Guess:
    """One way to take the text. `odds` are against the best."""

    odds: float
    facts: tuple[ExplainedFact, ...]


@frozen
class Explanation:
    """A text, the names that were found in it, and the best guesses."""

    text: str
    names: tuple[str, ...]
    guesses: tuple[Guess, ...]


def explanation_of(campaign: Campaign, wanted: int | str) -> Explanation:
    """Explains the sentence that made this line, against the table that it met, or these words against today's."""
    view = view_of(campaign)
    if isinstance(wanted, str):
        check_text(wanted, limits.LINE_LENGTH)
        return view.read(lambda timeline: _explanation(wanted, timeline, GM))
    first = view.read(lambda timeline: timeline.entered_with(timeline.record(wanted))[0])
    if first.verb == "undo" and first.sentence.casefold().startswith("sort"):
        return explanation_of(campaign, first.targets[0])
    if not first.sentence:
        raise Refused("no_sentence", f"#{wanted} was an exact line: {first.line[:200]}", "`help` explains each verb.")
    return view.read(lambda then: _explanation(first.sentence, then, first.seat), as_seen=first.number - 1)


def _explanation(text: str, timeline: Timeline, seat: str) -> Explanation:
    situation = situation_of(timeline, seat)
    found = list(explained(text, situation))
    names = []
    for token in (
        token for tagging, _ in found[:1] for phrase in tagging.phrases for token in phrase.tokens if token.names
    ):
        meanings = [situation.table.name_of(Id(meaning)) or meaning for meaning in token.names[Anchor(token.key)]]
        names.append(f"{text[token.start : token.end]} = {' or '.join(meanings[:4])}")
    guesses = (
        Guess(round(exp(tagging.score), 3), tuple(_fact(one, text) for one in judged)) for tagging, judged in found
    )
    return Explanation(text, tuple(names), tuple(guesses))


def _fact(one: Judged, text: str) -> ExplainedFact:
    doubts = [*(fork.question for fork in one.forks), *([str(one.fault)] if one.fault else [])]
    result = THEN.join(one.lines) or ("story" if one.is_story else "" if doubts else "counted already")
    phrases = tuple(_phrase(phrase, text) for phrase in one.fact.phrases)
    return ExplainedFact(phrases, "  ".join(filter(None, [result, *doubts])), not one.is_sure)


def _phrase(phrase: Phrase, text: str) -> str:
    words = (text[token.start : token.end] + (f"/{token.role}" if token.role else "") for token in phrase.tokens)
    return f"{phrase.kind}: {' '.join(words)}"
