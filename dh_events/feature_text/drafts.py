"""A clause while its sentences are still being read."""

import re
from typing import NamedTuple

from attrs import Factory, define, evolve

from dh_events.events.effects import Clause, Does, Effect, Gate, Trigger
from dh_events.feature_text.grammar import amount_of
from dh_events.feature_text.heads import Head
from dh_events.feature_text.phrases import Unread

_ROLLS = (Does.ATTACK, Does.ROLL, Does.REACT)
_PERIODS = {"short rest": "rest", "day": "long rest"}


@define
class ClauseDraft:
    """A clause that may still gain sentences. One that is `closed` met a sentence that could not be read."""

    head: Head
    effects: list[Effect] = Factory(list)
    sentences: list[str] = Factory(list)
    gate: str = Gate.ALWAYS
    limit: re.Match[str] | None = None
    is_optional: bool = False
    is_closed: bool = False

    def clause(self) -> Clause:
        """The clause as it stands."""
        trigger, only, least, most, needs, _, _ = self.head
        clause = Clause(tuple(self.effects), trigger, only, least, most, needs, self.is_optional)
        if self.limit is None:
            return clause
        times, per = self.limit["times"].casefold().split()[0], self.limit["per"].casefold()
        uses = {"once": 1, "twice": 2}.get(times) or int(amount_of(times))
        return evolve(clause, uses=uses, per=_PERIODS.get(per, per), on_success=bool(self.limit["on_success"]))

    @property
    def last_roll(self) -> str | None:
        """The kind of the latest roll that it calls for."""
        return next((effect.does for effect in reversed(self.effects) if effect.does in _ROLLS), None)


def stands_alone(words: str, latest: ClauseDraft, *, is_pc: bool) -> bool:
    """Whether a sentence is a use of its own, though it follows others in its paragraph."""
    if latest.head.trigger in (Trigger.REST, Trigger.SESSION) and not latest.head.needs:
        return bool(latest.effects)
    if (
        latest.head.trigger not in (Trigger.USE, Trigger.COUNTDOWN)
        and latest.effects
        and re.match("SELF can spend", words)
    ):
        return True
    is_paid_for = latest.effects and all(effect.does == Does.PAY for effect in latest.effects)
    if is_pc and is_paid_for and re.match(r"Make an? \w+ Roll", words):
        return "as an attack" not in latest.sentences[-1]
    has_an_outcome = any(effect.gate and effect.does != Does.PAY for effect in latest.effects)
    return bool(
        re.match(r"(?:Spend|Mark) another\b", words) or (has_an_outcome and re.match("(?i)(?:Spend|Mark) ", words))
    )


class LacksItsRoll(Unread):
    """It follows from a roll that is none of the feature's own."""


class Opening(NamedTuple):
    """All that came before a sentence's body."""

    words: str
    head: Head | None = None
    limit: re.Match[str] | None = None
    gate: str | None = None
    is_subject: bool = False
    result: re.Match[str] | None = None
    during: str = ""
