"""`amend N`: with a verb it replaces the line, and otherwise only what it restates."""

from dh_events.errors import CampaignError, NotUnderstood, Refused
from dh_events.language import names
from dh_events.language.phrases import Restated
from dh_events.language.reader import CREATURES, Reader
from dh_events.language.words import Line, split
from dh_events.records import Attached, Revision
from dh_events.timeline.corrections import parse_action, reader_at, restated, standing_part
from dh_events.timeline.deciding import said_by
from dh_events.timeline.proposal import Proposal, Request, with_part
from dh_events.verbs.corrections import Correction
from dh_events.verbs.table import VERBS
from dh_events.verbs.verb import FollowUp, Intent


def amend(request: Request, correction: Correction, reader: Reader) -> Proposal:
    number = correction.ranges[0][0]
    action, part = standing_part(request, number)
    new = restated(request, reader)
    if not (new.words or new.force or new.secret or new.on):
        hint = f"Such as: amend {number} hope. For its text: retell {number}: new text"
        reader.fail("missing_word", f"Say what changes in `{part.said.line}`.", hint)
    # The note that `repair` leaves for a lost line has no story or secrecy to pass on.
    lost = part.said.intent.get("kind") == "lost"
    new.story, new.secret = ("", new.secret) if lost else (part.said.story, part.said.secret or new.secret)
    try:
        line, intent = _Amendment(request, action, part).read(new)
    except NotUnderstood as error:
        if error.code != "missing_text" or not request.line.story:
            raise
        # A line that becomes a note or a thread has no other text to take.
        new.story = request.line.story
        line, intent = _Amendment(request, action, part).read(new)
    if isinstance(intent, FollowUp) != (number != action.number):
        hint = f"Strike it with `undo {number}`, then: insert after {action.number} {line.typed(line.words)}"
        raise Refused("wrong_kind", "A follow-up and an action cannot replace each other.", hint)

    said = said_by(line, intent)._replace(
        line=line.flagged(line.typed(line.words), line.story), thrown=part.said.thrown
    )
    if said.on == part.said.on:
        said = said._replace(on_success=part.said.on_success)
    elif number == action.number:
        said = request.tied(said, action.place)
    if said[1:] == part.said[1:] and action.status != "dropped":
        raise Refused("no_change", f"#{number} already says that.", f"It is: {part.said.line}")
    return request.walk([with_part(action, part._replace(said=said))], "amend", [number], entered=number)


class _Amendment:
    def __init__(self, request: Request, action: Revision, part: Attached) -> None:
        self.request = request
        self.action = action
        self.part = part

    def _reader(self, line: Line) -> Reader:
        reader = reader_at(self.request, line, self.request.timeline.index(self.action.place))
        if self.part.number != self.action.number:
            reader.host, reader.earlier = self.action.number, lambda: [self.action]
        return reader

    def read(self, new: Line) -> tuple[Line, Intent]:
        """Some verbs are phrases too (`armor 4`, `level 3`), so what fails as a whole line is tried as a part."""
        if not self._starts_with_verb(new):
            return self._in_part(new)
        try:
            return new, parse_action(self._reader(new))
        except CampaignError as error:
            try:
                return self._in_part(new)
            except CampaignError:
                raise error from None

    def _starts_with_verb(self, new: Line) -> bool:
        key = new.words[0].key if new.words else ""
        if key in ("damage", "armor"):
            creatures = self._reader(new).choices(CREATURES)
            named = new.words[1:] and not new.words[1].key[:1].isdigit()
            return bool(named and (new.words[1].key == "party" or names.matching(new.words[1].text, creatures)))
        if key in ("success", "fail"):
            return bool(self.part.said.intent["t"] == "verdict")
        return key in VERBS

    def _in_part(self, new: Line) -> tuple[Line, Intent]:
        old = split(self.part.said.line)
        self._check_names(old)
        head = self._merged(old, new) if new.words else old.typed(old.words)
        old.force, old.secret, old.on = old.force or new.force, new.secret, new.on or old.on
        line = split(old.flagged(head, new.story))
        try:
            return line, parse_action(self._reader(line))
        except NotUnderstood as error:
            error.line = line.text
            raise

    def _check_names(self, old: Line) -> None:
        """The old words must still mean what they did, though set-up may have been corrected since."""
        reader = self._reader(old)
        try:
            parse_action(reader)
            if all(repr(id) in repr(self.part.said.intent) for id in reader.named):
                return
        except CampaignError:
            pass
        hint = f"Give the whole line, with its verb: amend {self.part.number} {old.typed(old.words)}"
        raise Refused("restate", f"The words of #{self.part.number} no longer read as they did.", hint)

    def _merged(self, old: Line, new: Line) -> str:
        # Joined as words, since as text `rule massive_damage on` and `12` would read as a tie.
        shift = len(old.text)
        moved = [word._replace(start=word.start + shift, end=word.end + shift) for word in new.words]
        both = Line(old.text + new.text, old.words + moved, new.story)
        reader = self._reader(both)
        reader.restated_at = len(old.words)
        try:
            parse_action(reader)
        except Restated as merged:
            return merged.text
        except NotUnderstood as error:
            start, end = error.span or (0, 0)
            error.span = (start - shift, end - shift) if start >= shift else None
            raise
        raise AssertionError("every verb reads its line through `read`")
