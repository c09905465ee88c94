"""A player's line that spends something of another's waits until they agree. Every front end asks through this."""

import time
from collections.abc import Callable, Collection
from hashlib import sha256
from typing import NamedTuple

from dh_events.application.campaign import Campaign, scribe_of
from dh_events.application.desk import Ask, Desk, Ending
from dh_events.application.dialogue import Answer, Dialogue, Recorded, Refusal, Submission
from dh_events.application.incoming import Manner
from dh_events.application.values import Receipt
from dh_events.errors import LogError, Refused
from dh_events.history.records import GM


class NeedsConsent(NamedTuple):
    """Nothing was written, and those whom the line needs are asked. `trial` is what it would come to."""

    ask: Ask
    trial: Receipt


class Consent:
    """`in_words` says what a tried line would take of these seats, which only the projections know."""

    def __init__(
        self, campaign: Campaign, dialogue: Dialogue, in_words: Callable[[Receipt, Collection[str]], str]
    ) -> None:
        self._scribe = scribe_of(campaign)
        self._desk = Desk(campaign)
        self._dialogue = dialogue
        self._in_words = in_words

    def submit(self, submission: Submission) -> Answer | NeedsConsent:
        """As the dialogue's `submit`, but a line that only lacks consent becomes a request."""
        answer = self._dialogue.submit(submission)
        if not (isinstance(answer, Refusal) and answer.error.needs_consent and submission.key):
            return answer
        needs = answer.error.needs_consent
        agreed = submission._replace(consenting=needs, manner=Manner.STRICT)
        trial = self._dialogue.try_out(agreed)
        if isinstance(trial, Refusal):
            return trial
        if trial.repeated:
            return self._dialogue.submit(agreed)
        seat, key, line = submission.seat, submission.key, submission.text
        id = sha256(f"{seat} {key}".encode(errors="replace")).hexdigest()[:12]
        with self._scribe.locked():
            for ask in self._desk.papers().asks:
                if ask.id == id or (ask.is_open and (ask.seat, ask.line) == (seat, line)):
                    return NeedsConsent(ask, trial)
            ask = Ask(id, seat, key, line, self._in_words(trial, needs), time.time(), needs)
            self._desk.post(ask)
        return NeedsConsent(ask, trial)

    def agree(self, id: str, seat: str) -> tuple[Ask, Answer | None]:
        """The request as it then stands, and once all have agreed, the answer to its line. The GM agrees for all."""
        with self._scribe.locked():
            ask = self._open_to(seat, id)
            ask = ask._replace(agreed=ask.needs if seat == GM else tuple({*ask.agreed, seat}))
            answer = None if ask.awaited else self._dialogue.submit(agreed_line(ask))
            if isinstance(answer, Recorded):
                ask = ask._replace(ending=Ending.RECORDED)
            elif isinstance(answer, Refusal):
                if isinstance(answer.error, LogError):
                    raise answer.error
                ask = ask._replace(ending=Ending.FAILED, reason=answer.error.message)
            self._desk.post(ask)
        return ask, answer

    def refuse(self, id: str, seat: str) -> Ask:
        """Ends a request with no line recorded."""
        with self._scribe.locked():
            ask = self._open_to(seat, id)._replace(ending=Ending.REFUSED, reason=seat)
            self._desk.post(ask)
        return ask

    def withdraw(self, id: str, seat: str) -> None:
        """Its sender takes a request back. One that has just ended stays, so that they hear how."""
        with self._scribe.locked():
            ask = self._desk.papers().ask(id)
            if ask and ask.is_open:
                self.dismiss(id, seat)

    def dismiss(self, id: str, seat: str) -> None:
        """Its sender has heard how a request ended."""
        ask = self._desk.papers().ask(id)
        if ask and ask.seat == seat:
            self._desk.take_away(id)

    def _open_to(self, seat: str, id: str) -> Ask:
        ask = self._desk.papers().ask(id)
        if ask and seat not in (GM, *ask.needs):
            raise Refused("forbidden", "That request is another seat's.", "Only they or the GM can answer it.")
        if ask is None or not ask.is_open:
            raise Refused("nothing_open", "That request has ended.", "They can ask again.")
        return ask


def agreed_line(ask: Ask) -> Submission:
    """What is submitted once all have agreed."""
    return Submission(ask.line, seat=ask.seat, key=ask.key, consenting=ask.needs, manner=Manner.STRICT)
