"""What a phrase is: some words, and the effects that they stand for."""

import re
from collections.abc import Callable, Sequence

from attrs import evolve, frozen

from dh_events.events.effects import Does, Effect, Whom
from dh_events.feature_text import grammar
from dh_events.feature_text.grammar import (
    count_of,
)


class Unread(Exception):
    """The words fit a phrase, but not in a way that has one sure meaning."""


@frozen
class MatchedPhrase:
    """A phrase's match, and what the sentence around it says.

    `subject` is who does it, or None for an order to the owner. `whom` gives who some other words stand for.
    """

    match: re.Match[str]
    subject: Whom | None
    is_choice: bool
    whom: Callable[[str], Whom]
    feature: str

    def __getitem__(self, group: str) -> str:
        return self.match.groupdict().get(group) or ""

    @property
    def touched(self) -> Whom:
        """The phrase's own object, or else its subject."""
        return self.whom(self["who"]) if self["who"] else self.subject or Whom.SELF


Build = Callable[[MatchedPhrase], Sequence[Effect]]
PHRASES: list[tuple[re.Pattern[str], Build]] = []


def phrase(*patterns: str) -> Callable[[Build], Build]:
    """Declares the words for a function's effects. A match takes in the gap before them, which is quicker to find."""

    def declare(build: Build) -> Build:
        PHRASES.extend((grammar.pattern(rf"[^\w'](?:{words})(?![\w'])"), build) for words in patterns)
        return build

    return declare


def always(words: str, does: Does, **fields: str) -> None:
    """Declares words that stand for one effect, whatever is around them."""
    phrase(words)(lambda said: [Effect(does, **fields)])  # type: ignore[arg-type]


def counted(effect: Effect, said: MatchedPhrase) -> Effect:
    """An effect, multiplied by whatever count its phrase names."""
    if said["spent"]:
        return evolve(effect, times="spent")
    if said["held"]:
        return evolve(effect, times="tokens")
    if not said["count"]:
        return effect
    factor, times = count_of(said["count"])
    least: tuple[tuple[str, int], ...] = (("least", 1),) if "minimum" in said["count"] else ()
    least += (("highest", 1),) if "highest" in said["count"] else ()
    amount = effect.amount if factor == 1 else str(factor)
    return evolve(effect, amount=amount, times=times, modifiers=effect.modifiers + least)


FOR_EACH = (
    r"(?:(?P<spent> for (?:each|every) (?:token|Stress|Hope) (?:spent|marked))|(?P<held> for each token on this card))?"
)


def modifier(number: str, amount: int, said: MatchedPhrase) -> Effect:
    """A condition that has yet to get its name."""
    return Effect(Does.CONDITION, whom=said.touched, modifiers=((number, amount),))
