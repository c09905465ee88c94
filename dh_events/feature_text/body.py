"""Reads the body of a sentence from left to right: each phrase, and who its subject is."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from attrs import evolve

from dh_events.events.effects import Does, Effect, Gate, Whom
from dh_events.feature_text.grammar import RANGE, WHERE, WHICH_ONES, WHO, ends_of, pattern
from dh_events.feature_text.phrases import PHRASES, Build, MatchedPhrase, Unread
from dh_events.feature_text.sentences import MENTIONS, changes_a_number

_HELPERS = (
    r"(?P<helpers>(?: (?:must|can|may|also|then|each|both|to|immediately"
    r"|automatically|instantly|temporarily|instead))*)"
)
_LAST_SUBJECT = pattern(rf"(?<!\w)(?P<forced>\b(?:forc|caus|allow|let|mak|hav)\w* )?\b(?P<who>{WHO}){_HELPERS} $")
_FIRST_SUBJECT = pattern(rf"^[, ]*(?:(?:and|but|or|then|as) )*(?P<who>{WHO})")
_UNTIL = pattern(r",? (?:until|for the rest of) .*?(?=, giving |$)")
# Left unread beside an effect, any of these could turn its meaning round.
_QUALIFIERS = pattern(
    r"\b(?:instead|unless|for (?:each|every)|equal to|half|double|twice|per|can't"
    r"|cannot|doesn't|don't|not|no|if|when|whenever"
    r"|while|every time|each time|next|who (?!appears?|enter|aren't flying)|that "
    r"(?:fail|mark|subseq|pass)\w*|following)\b"
)
_WHICH_TARGET = re.compile(rf"(?<=target){WHICH_ONES}")
# Neither the feature's owner nor its target.
_STRANGERS = re.compile(r"^(?:Other|[Aa]ll) (?!PCs)[A-Z]\w+(?: [A-Z]\w+)?s\b")
_ASIDES = pattern(
    rf"(?<!\w)(?:\((?:such as|for example|prioritizing)[^)]*\)|{RANGE}|(?:and )?"
    r"(?:aren't|is not|are not) (?:moved|knocked back)"
    rf"|{WHERE}|\binstead of (?:\w+ range|moving|against SELF or SELF's allies)|from the following (?:list|options)"
    r"|\bwho appears?\b|when they land|when this spell is cast|before SELF's next rest|\bbut isn't \w+)"
)


class Body(NamedTuple):
    """A sentence's effects. `gate` is the one that it leaves open, and `rest` the words after its last phrase."""

    effects: list[Effect]
    gate: str
    is_optional: bool
    has_range: bool
    rest: str


class Evadable(Unread):
    """Its effect can be avoided in some way that only the table can see."""


def read(words: str, *, gate: str, subject: Whom | None, whom: Callable[[str], Whom], feature: str) -> Body:
    """Raises `Unread` unless all that it leaves over is harmless."""
    words = MENTIONS.sub("", words)
    if gate == Gate.UNABLE:
        words = words.replace(" instead", "")
    until = _UNTIL.search(words)
    ends = ends_in(words)
    if until:
        words = words[: until.start()] + words[until.end() :]
    is_temporary = bool(until) or "temporar" in words

    effects: list[Effect] = []
    gaps, at, is_optional = [], 0, False
    for start, end, match, build in _phrases_in(words):
        gap, at = words[at:start], end
        if effects and effects[-1].does == Does.REACT and re.match(r"[ ,]*or\b", gap):
            gate, gap = Gate.FAILED, ""
        if _STRANGERS.search(gap):
            raise Unread
        subject, is_choice = _subject_in(gap, subject, whom)
        is_choice = is_choice or bool(re.match(r" to\b", words[at:]))
        is_optional |= bool(re.search(r"\b(?:can|may)\b", gap))
        new = [
            evolve(effect, gate=effect.gate or gate)
            for effect in build(MatchedPhrase(match, subject, is_choice, whom, feature))
        ]
        if subject is Whom.PARTY and re.search(r"\bboth\b", gap):
            new = [evolve(effect, whom=each) for effect in new for each in (Whom.SELF, Whom.OTHER)]
        if new and effects and re.fullmatch(r",? or (?:to )?", gap):
            effects[-1], new = _as_options(effects[-1], new)
        elif new and effects and re.search(r"\bor\b", _ASIDES.sub("", gap)) and effects[-1].does != Does.PAY:
            raise Unread
        if effects and gap.strip() == "and can" and subject not in (None, Whom.SELF):
            raise Unread
        effects += new
        gaps.append(gap)
        if any(effect.does in (Does.ATTACK, Does.ROLL) for effect in new):
            gate = Gate.SUCCESS
    rest = words[at:]
    if effects and effects[-1].does == Does.REACT and re.match(r"[ ,]*or\b", rest):
        gate = Gate.FAILED
    left = _ASIDES.sub("", _WHICH_TARGET.sub("", " ".join([*gaps, rest])))
    is_evadable = (
        effects and re.match(r",? or ", rest) and effects[-1].does not in (Does.REACT, Does.CONDITION, Does.PAY)
    )
    if changes_a_number(left) or (effects and _QUALIFIERS.search(left)):
        raise Unread
    if is_evadable:
        raise Evadable
    lasting = [_lasting(effect, ends, is_temporary=is_temporary) for effect in effects]
    return Body(lasting, gate, is_optional, has_range="range" in words, rest=rest.strip(" ,"))


def ends_in(words: str) -> tuple[str, ...]:
    """What a sentence says will end its effect."""
    until = _UNTIL.search(words)
    return ends_of(until[0]) if until else ()


def _phrases_in(words: str) -> Iterator[tuple[int, int, re.Match[str], Build]]:
    """Each phrase in turn, with where it starts and ends. Where two start together, the longer is taken."""
    spaced = f" {words}"
    found = [(match, build) for phrase, build in PHRASES if (match := phrase.search(spaced))]
    while found:
        first, build = min(found, key=lambda pair: (pair[0].start(), -pair[0].end()))
        at = first.end() - 1
        yield first.start(), at, first, build
        matches = ((match if match.start() >= at else match.re.search(spaced, at), build) for match, build in found)
        found = [(match, build) for match, build in matches if match]


def _subject_in(gap: str, before: Whom | None, whom: Callable[[str], Whom]) -> tuple[Whom | None, bool]:
    """Who does what follows these words, and whether they choose to."""
    last = _LAST_SUBJECT.search(gap)
    if last and (last["forced"] or " to" not in last["helpers"]):
        subject = Whom.PARTY if "both" in last["helpers"] else whom(last["who"])
        return subject, bool(re.search("can|may", last["helpers"]))
    first = _FIRST_SUBJECT.match(gap)
    if first:
        return whom(first["who"]), bool(re.search(r"\b(?:can|may)\b", gap))
    return before, False


def _as_options(first: Effect, second: list[Effect]) -> tuple[Effect, list[Effect]]:
    if first.does == Does.PAY or first.does == Does.REACT:
        raise Unread
    labels = [effect.what.removeprefix("token:") or effect.does for effect in (first, second[0])]
    return evolve(first, option=first.option or labels[0]), [
        evolve(one, option=one.option or labels[1]) for one in second
    ]


def _lasting(effect: Effect, ends: tuple[str, ...], *, is_temporary: bool) -> Effect:
    if effect.does != Does.CONDITION or effect.until:
        return effect
    return evolve(effect, until=ends or (("cleared",) if is_temporary else ()))
