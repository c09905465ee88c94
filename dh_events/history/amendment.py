"""`amend N`: with a verb it replaces the line, and otherwise only what it restates."""

from collections.abc import Mapping
from contextlib import suppress

from dh_events.errors import CampaignError, NotUnderstood, Refused
from dh_events.events.ids import Id
from dh_events.events.vocabulary import NoteKind
from dh_events.grammar import names
from dh_events.grammar.phrases import restate
from dh_events.grammar.reader import CREATURES, Reader
from dh_events.grammar.spelling import typed
from dh_events.grammar.words import Line, split
from dh_events.history.corrections import held_line, parse_action
from dh_events.history.proposal import Proposal, Request
from dh_events.history.records import Attached, Revision, Standing
from dh_events.history.reparse import names_the_same, values_in
from dh_events.history.stored_lines import said_by, with_its_verb
from dh_events.plain_data import TAG
from dh_events.verbs.catalog import VERBS, hinting_example
from dh_events.verbs.corrections.grammar import Correction
from dh_events.verbs.verb import FollowUp, Intent


def amend(request: Request, correction: Correction, reader: Reader) -> Proposal:
    """Changes what a line said. `reader` is at the first of the new words."""
    number = correction.ranges[0][0]
    action, part = request.standing_part(number)
    new = held_line(reader)
    if not (new.words or new.force or new.secret or new.on):
        hint = f"Such as: amend {number} hope. For its text: retell {number}: new text"
        reader.fail("missing_word", f"Say what changes in `{part.said.line}`.", hint)

    line, intent = _Amendment(request, action, part).read(new)
    is_own_line = number == action.number
    if isinstance(intent, FollowUp) == is_own_line:
        hint = f"Strike it with `undo {number}`, then: insert after {action.number} {line.typed(line.words)}"
        raise Refused("wrong_kind", "A follow-up and an action cannot replace each other.", hint)

    line, intent = _as_private_as_it_was(request, action, part, line, intent)
    whole_line = line.flagged(line.typed(line.words), line.story)
    said = said_by(line, intent)._replace(line=whole_line, thrown=part.said.thrown, billing=part.said.billing)
    if said.on == part.said.on:
        said = said._replace(on_success=part.said.on_success)
    elif is_own_line:
        said = request.tied(said, action.place)
    if said._replace(line=part.said.line) == part.said and action.status is not Standing.DROPPED:
        raise Refused("no_change", f"#{number} already says that.", f"It is: {part.said.line}")
    amended = action.with_part(part._replace(said=said))
    return request.correct([_with_its_damage(request, action, amended)], "amend", [number], entered=number)


def _with_its_damage(request: Request, old: Revision, new: Revision) -> Revision:
    """Damage that was entered after an attack follows it to another target, as it would in the attack's own line."""
    was, now = (tuple(action.said.intent.get("targets", ())) for action in (old, new))
    if not (old.said.intent[TAG] == new.said.intent[TAG] == "attack" and was != now and len(was) == len(now)):
        return new
    moved = dict(zip((id for id in was if id not in now), (id for id in now if id not in was), strict=True))
    for part in old.follow_ups:
        intent = part.said.intent
        if intent[TAG] == "land" and old.took_effect(part.number):
            line = _Amendment(request, old, part).with_names_changed(moved)
            targets = tuple(moved.get(id, id) for id in intent["targets"])
            said = part.said._replace(line=line, intent={**intent, "targets": targets})
            new = new.with_part(part._replace(said=said))
    return new


def _as_private_as_it_was(
    request: Request, action: Revision, part: Attached, line: Line, intent: Intent
) -> tuple[Line, Intent]:
    """Words that the players could not see stay hidden, though the new line has not the old one's reason."""
    index = request.timeline.index(action.place)
    old, new = part.said, said_by(line, intent)
    if old.intent[TAG] == "prep" and new.intent[TAG] != "prep" and not line.secret:
        prepared = split(line.flagged(f"{line.typed(line.words)} prep", line.story))
        with suppress(CampaignError):
            return prepared, parse_action(request.reader_at(prepared, index))
    hidden = request.timeline.table_before(index).hidden.keys() & request.timeline.head.hidden.keys()
    was_about_the_hidden = not hidden.isdisjoint(values_in(old.intent)) and hidden.isdisjoint(values_in(new.intent))
    if line.story and not new.is_private and (old.is_private or was_about_the_hidden):
        line.secret = True
    return line, intent


class _Amendment:
    """Reads new words for one line of an action, against the table as it stood there."""

    def __init__(self, request: Request, action: Revision, part: Attached) -> None:
        self.request = request
        self.action = action
        self.part = part

    def read(self, new: Line) -> tuple[Line, Intent]:
        """The whole line that the amendment comes to, and its reading. It keeps the old story and secrecy."""
        old = self.part.said
        # The note that `repair` leaves for a lost line has nothing to pass on.
        if old.intent.get("kind") == NoteKind.LOST:
            new.story = ""
        else:
            new.story, new.secret = old.story, old.secret or new.secret
        try:
            return self._whole_or_in_part(new)
        except NotUnderstood as error:
            if error.code != "missing_text" or not self.request.line.story:
                raise
        # A line that becomes a note or a thread has no other text to take.
        new.story = self.request.line.story
        return self._whole_or_in_part(new)

    def with_names_changed(self, moved: Mapping[Id, Id]) -> str:
        """The old line, naming others where it named these."""
        text = self.part.said.line
        reader = self._reader(split(text))
        with suppress(CampaignError):
            parse_action(reader)
        done = set()
        for word, id in reversed(reader.naming.items()):
            if id in moved:
                # `damage jagged knife 7` names one foe twice.
                name = "" if id in done else typed(reader.table.name_of(moved[id]) or "")
                text = f"{text[: word.start]}{name}{text[word.end + (not name) :]}"
                done.add(id)
        return text

    def _reader(self, line: Line) -> Reader:
        reader = self.request.reader_at(line, self.request.timeline.index(self.action.place))
        if self.part.number != self.action.number:
            reader.host = self.action.number
            reader.earlier = lambda: [self.action]
        elif self.part.said.on and (cause := self.request.timeline.action(self.part.said.on)):
            # A feature that the other action set off finds its target there.
            reader.earlier = lambda: [cause]
        return reader

    def _whole_or_in_part(self, new: Line) -> tuple[Line, Intent]:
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
        first = new.words[0].key if new.words else ""
        if first in ("success", "fail"):
            return bool(self.part.said.intent[TAG] == "verdict")
        if first not in ("damage", "armor"):
            return first in VERBS
        # These two are verbs only before a name.
        if len(new.words) < 2 or new.words[1].key[:1].isdigit():
            return False
        second = new.words[1]
        return second.key == "party" or bool(names.matching(second.text, self._reader(new).choices(CREATURES)))

    def _in_part(self, new: Line) -> tuple[Line, Intent]:
        old = split(with_its_verb(self.part.said))
        self._check_names(old)
        head = self._merged(old, new) if new.words else old.typed(old.words)
        old.force = old.force or new.force
        old.secret = new.secret
        old.on = new.on or old.on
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
        except CampaignError:
            pass
        else:
            if names_the_same(reader, self.part.said):
                return
        hint = f"Give the whole line, with its verb, after `amend {self.part.number}`. It was: {old.typed(old.words)}"
        raise Refused("restate", f"The words of #{self.part.number} no longer read as they did.", hint)

    def _merged(self, old: Line, new: Line) -> str:
        # Joined as words, since as text `rule massive_damage on` and `12` would read as a tie.
        shift = len(old.text)
        moved = [word._replace(start=word.start + shift, end=word.end + shift) for word in new.words]
        both = Line(old.text + new.text, old.words + moved, new.story)
        reader = self._reader(both)
        try:
            with hinting_example(reader):
                return restate(reader, len(old.words), parse_action)
        except NotUnderstood as error:
            start, end = error.span or (0, 0)
            error.span = (start - shift, end - shift) if start >= shift else None
            raise
