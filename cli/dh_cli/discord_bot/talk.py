"""Lines and buttons from Discord, put to the one dialogue."""

import secrets
from collections.abc import Iterator, Sequence
from threading import Lock

from dh_cli.dialogue import consent_in
from dh_cli.discord_bot import receipts
from dh_cli.discord_bot.game import Game, audience_of
from dh_cli.discord_bot.messages import Origin, Press, Reply, TextBox, privately, safe, said, with_code
from dh_cli.discord_bot.notebook import RECAPS
from dh_cli.discord_bot.pending_buttons import CUE, PendingButton, presses, waiting_for, waiting_in_public
from dh_cli.wording.refusals import for_players
from dh_events import CampaignError, Receipt, Refused
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.application.consent import NeedsConsent, agreed_line
from dh_events.application.dialogue import Answer, NeedsChoice, Refusal, Submission
from dh_events.application.incoming import Manner
from dh_events.application.values import asked_in, comparisons_of
from dh_events.grammar.names import listed
from dh_events.history.records import GM, STEPS
from dh_projections import narrate
from dh_projections.narration.narrate import LabelledLine, Narration, offers_for
from dh_projections.narration.requests import standing_in_words

UNDO, HELD, RECAP, AGREE, REFUSE = "undo", "held", "recap", "agree", "refuse"
_REPEATED = "That is already recorded, so I did not count it twice. If this is a new one, send it again."
_MOST_HELD = 500
_MOST_OFFERED = 9
_EXAMPLES = {
    "damage": "The total, such as 9 or 9 mag. Empty throws the dice",
    "react": "The total, such as 14. Empty throws the dice",
    "death": "avoid, risk or blaze",
    "downtime": "Two of: hp, stress, armor, prepare, other. Such as: hp stress",
    "advance": "Two advancements, such as: hp evasion",
}
_EXAMPLE_FOR_A_FEATURE = "Such as: target Rune 15 damage 9. Empty throws any dice"


class Talk:
    """Answers each line and press with a reply. The lines behind a question's buttons are held only in memory."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._consent = consent_in(game.campaign)
        self._held: dict[str, Submission] = {}
        self._holding = Lock()

    def say(self, user: int, text: str, key: str, *, exact: bool = False) -> Reply:
        """Enters a line or a sentence from a caller's seat."""
        return self._submit(
            Submission(
                text,
                seat=self._game.writing_seat_of(user),
                key=key,
                manner=Manner.EXACT if exact else Manner.IN_DIALOGUE,
            )
        )

    def form_for(self, user: int, id: str) -> TextBox | None:
        """The box that this button opens, if it needs more words."""
        button = self._waiting(self._game.writing_seat_of(user), id).button if id.startswith(CUE) else None
        if button is None or button.line:
            return None
        example = _EXAMPLES.get(button.starts.split()[0], _EXAMPLE_FOR_A_FEATURE)
        return TextBox(button.says or button.label, id, button.starts, example)

    def press(self, user: int, id: str, key: str, words: str | None = None) -> Reply:
        """Does what a button says, with the `words` from its box."""
        seat = self._game.writing_seat_of(user)
        kind, _, what = id.partition(":")
        if kind == UNDO:
            return self._submit(Submission(f"undo {what}", seat=seat, key=key, manner=Manner.EXACT))
        if kind == HELD:
            return self._press_held(seat, id)
        if kind in (AGREE, REFUSE):
            return self._agree(seat, what) if kind == AGREE else self._refuse(seat, what)
        # Held still, so that of two quick presses the second finds that nothing waits.
        with view_of(self._game.campaign).steady():
            button = self._waiting(seat, id).button
            if not button.line and words is None:
                # Its box could not be opened in time, and with no words the dice would be thrown.
                raise Refused("busy", "The log was busy.", "Press it again.")
            line = button.line or f"{button.starts} {words}".strip()
            return self._submit(Submission(line, seat=seat, key=key, manner=Manner.EXACT))

    def _waiting(self, seat: str, id: str) -> PendingButton:
        waiting = waiting_for(self._game.reader, seat).get(id)
        if waiting:
            return waiting
        if id in waiting_for(self._game.reader, GM):
            raise Refused("forbidden", "That button is another seat's.", "Only they or the GM can press it.")
        raise Refused("nothing_open", "That is no longer waiting.", "`/state` shows what is.")

    def _hold(self, label: str, submission: Submission) -> Press:
        id = f"{HELD}:{secrets.token_hex(8)}"
        with self._holding:
            self._held = dict([*self._held.items(), (id, submission)][-_MOST_HELD:])
        return Press(label, id, is_main=True)

    def _press_held(self, seat: str, id: str) -> Reply:
        submission = self._held.get(id)
        if submission is None:
            raise Refused("expired", "That button has expired.", "Say the line again.")
        if seat != submission.seat:
            raise Refused("forbidden", "That button is another seat's.", "Only they can press it.")
        return self._submit(submission)

    def _agree(self, seat: str, id: str) -> Reply:
        before = self._buttons_waiting()
        ask, answer = self._consent.agree(id, seat)
        if answer is None:
            return privately(f"Agreed. It still waits for {safe(listed(map(self._game.name_of, ask.awaited)))}.")
        reply = self._reply(agreed_line(ask), answer, before)
        if not reply.public:
            return privately(safe(standing_in_words(ask, view_of(self._game.reader).table())))
        self._consent.dismiss(id, ask.seat)
        # What is private to whoever asked is not for whoever agreed.
        return reply._replace(private=())

    def _refuse(self, seat: str, id: str) -> Reply:
        ask = self._consent.refuse(id, seat)
        self._consent.dismiss(id, ask.seat)
        ending = standing_in_words(ask, view_of(self._game.reader).table())
        public = said([safe(f"{self._game.name_of(ask.seat)}'s request: {ending}.")])
        return Reply(public=public, origin=Origin(self._game.reader.number))

    def _buttons_waiting(self) -> set[str]:
        return {*waiting_in_public(self._game.reader), *waiting_for(self._game.reader, GM)}

    def _submit(self, submission: Submission) -> Reply:
        before = self._buttons_waiting()
        answer = self._consent.submit(submission)
        return self._asking(answer) if isinstance(answer, NeedsConsent) else self._reply(submission, answer, before)

    def _reply(self, submission: Submission, answer: Answer, before: set[str]) -> Reply:
        if isinstance(answer, Refusal):
            return self._refused(submission, answer)
        if isinstance(answer, NeedsChoice):
            return Reply(private=said(_for_the_sender(answer.preview, GM), self._choices(submission, answer)))
        receipt = answer.receipt
        if not receipt.records:
            return self._answered(submission, receipt)
        if receipt.preview:
            return privately(*_for_the_sender(receipt, submission.seat))
        origin = Origin(receipt.number, submission.key, self._game.fingerprints(receipts.lines_told_of(receipt)))
        reply = self._recorded(submission, receipt, before)._replace(origin=origin)
        if receipt.repeated:
            private = said([_REPEATED, *_for_the_sender(receipt, submission.seat)])
            return reply._replace(private=private, is_repeated=True)
        return reply

    def _answered(self, submission: Submission, receipt: Receipt) -> Reply:
        """An answer is private. The GM's bare `sort` also gets the first line's readings."""
        asked, rows = asked_in(receipt), _for_the_sender(receipt, submission.seat)
        wants_to_sort = asked and asked.inquiry and asked.inquiry.topic == "unsorted" and submission.seat == GM
        for line in self._game.reader.unsorted(most=1) if wants_to_sort else ():
            rows.append(f"**#{line.number}** {with_code(line.question)}")
            return Reply(said(rows, self._readings(submission, offers_for(line))))
        return privately(*rows)

    def _readings(self, submission: Submission, offers: Sequence[LabelledLine]) -> list[Press]:
        return [self._hold(offer.label, self._instead(submission, offer.line)) for offer in offers]

    def _recorded(self, submission: Submission, receipt: Receipt, before: set[str]) -> Reply:
        reader, full, shown = self._game.reader, narrate(receipt), receipts.as_told_to_all(receipt)
        is_a_step = receipt.record.kind in STEPS
        in_public = {id: one for id, one in waiting_in_public(reader).items() if id not in before and not is_a_step}
        undo = [] if is_a_step else [Press("Undo", f"{UNDO}:{_numbers(full)}")]
        rows = receipts.in_public(receipt)
        is_hidden = not rows or receipts.hides_words(receipt)
        if submission.seat != GM and not is_hidden:
            # A player's only receipt is then the public one.
            rows += receipts.who_sees(receipt)
        public = said(rows, [*presses(in_public), *undo]) if rows else []
        readings = self._readings(submission, full.offers) if full.question else []
        if submission.seat != GM and readings:
            return Reply(
                said(_for_the_sender(receipt, submission.seat), readings), public, said(_for_the_sender(receipt, GM))
            )
        if submission.seat != GM:
            has_more = (full.story, full.changes, full.open) != (shown.story, shown.changes, shown.open)
            private = said([f"Recorded as #{full.number}.", *receipts.who_sees(receipt)], undo) if is_hidden else []
            return Reply(private, public, said(_for_the_sender(receipt, GM)) if has_more or not public else ())

        known = before | (in_public.keys() if public else set())
        buttons = list(presses({id: one for id, one in waiting_for(reader, GM).items() if id not in known}))
        buttons += readings
        if any(isinstance(one, e.SessionEnded) for one in receipt.events) and not self._game.notebook.get(RECAPS):
            buttons.append(Press("Post the recap", f"{RECAP}:{comparisons_of(receipt)[0].before.session}"))
        return Reply(said(_for_the_sender(receipt, GM), [*buttons, *([] if public else undo)]), public)

    def _instead(self, submission: Submission, line: str) -> Submission:
        """Another line from the same seat. Of the answers to one question, which share a key, only one can count."""
        return Submission(line, seat=submission.seat, key=f"{submission.key}+"[-190:], manner=Manner.STRICT)

    def _choices(self, submission: Submission, choice: NeedsChoice) -> Iterator[Press]:
        if submission.seen is None:
            submission = submission._replace(seen=choice.seen)
        conflicts = choice.preview.conflicts
        if not conflicts:
            yield self._hold("Apply it", submission._replace(confirmed=True))
            return
        settled: dict[str, int | str] = {f"#{conflicts[0].number}": conflicts[0].number}
        if len(conflicts) > 1:
            settled["all"] = "all"
        for label, which in settled.items():
            yield self._hold(f"Keep {label}", submission._replace(keep=(*submission.keep, which)))
            yield self._hold(f"Drop {label}", submission._replace(drop=(*submission.drop, which)))

    def _refused(self, submission: Submission, refusal: Refusal) -> Reply:
        error = refusal.error
        if error.code == "key_reused":
            return privately("That has been answered already.")
        if error.code == "stale" and submission.seen is not None and "--seen" not in submission.text:
            again = self._submit(submission._replace(seen=None, confirmed=False, review=True))
            return again._replace(private=[*said(["The log has moved on, so here it is again."]), *again.private])
        answers = {"It happened anyway": refusal.forced} if refusal.forced else _answers(error)
        buttons = [self._hold(label, self._instead(submission, line)) for label, line in answers.items()]
        error = error if submission.seat == GM else for_players(error)
        return Reply(private=said(receipts.refusal(error, has_buttons=bool(buttons)), buttons))

    def _asking(self, request: NeedsConsent) -> Reply:
        (ask, trial), name_of = request, self._game.name_of
        asks = f"{name_of(ask.seat)} asks {listed(map(name_of, ask.needs))}: {ask.words}"
        answers = [Press("Agree", f"{AGREE}:{ask.id}", is_main=True), Press("Refuse", f"{REFUSE}:{ask.id}")]
        public = said([safe(asks)], answers)
        # Private first, or the channel could read the line as it was typed before it is known to be public.
        private = said(["I have asked them. Nothing is recorded until they agree.", *receipts.who_sees(trial)])
        return Reply(private, public, origin=Origin(self._game.reader.number))


def _for_the_sender(receipt: Receipt, seat: str) -> list[str]:
    return [*receipts.receipt(narrate(receipt, audience_of(seat))), *receipts.who_sees(receipt)]


def _numbers(told: Narration) -> str:
    return str(told.number) if told.first == told.number else f"{told.first}-{told.number}"


def _answers(error: CampaignError) -> dict[str, str]:
    """The lines that could be sent instead, by their labels."""
    if error.forceable:
        return {}
    if error.question and error.question.answers:
        return dict(error.question.answers[:_MOST_OFFERED])
    return {line: line for line in error.suggestions[:_MOST_OFFERED]}
