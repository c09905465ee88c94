"""Puts a stored action to `decide`."""

from collections.abc import Callable

from dh_events import events as e
from dh_events.errors import newer
from dh_events.grammar.words import Line, split
from dh_events.history.records import Revision
from dh_events.history.timeline import Timeline
from dh_events.plain_data import TAG, structure, unstructure
from dh_events.rules.draft import Draft, Part
from dh_events.rules.objections import Objection
from dh_events.rules.said import Said
from dh_events.state import Table
from dh_events.state.secrets import hidden_named_in
from dh_events.verbs.catalog import intent_tagged, tag_of
from dh_events.verbs.decide import decide
from dh_events.verbs.verb import Intent

# Finds the action that holds the line with this number, as it now stands.
FindAction = Callable[[int], Revision | None]


def intent_of(said: Said) -> Intent:
    """The intent that a stored line holds as plain data."""
    kind = intent_tagged(said.intent[TAG])
    if kind is None:
        raise newer(f"a line of the kind `{said.intent[TAG]}`")
    return structure(said.intent, kind)


def said_by(line: Line, intent: Intent) -> Said:
    """A line and its reading, as a log keeps them."""
    plain = {TAG: tag_of(type(intent)), **unstructure(intent)}
    return Said(line.text, plain, story=line.story, secret=line.secret, force=line.force, on=line.on)


def decided(
    timeline: Timeline,
    table: Table,
    action: Revision,
    *,
    find: FindAction | None = None,
    throwing: int | None = None,
    intent: Intent | None = None,
) -> Draft:
    """Decides an action against a table. `intent` is its own, where the caller already has it."""
    own = Part(action.number, intent or intent_of(action.said), action.said)
    follow_ups = [Part(number, intent_of(said), said) for number, said, struck in action.follow_ups if not struck]
    tie = broken_tie(action.said, find or timeline.action)
    return decide(table, own, follow_ups, tie=tie, throwing=throwing, former_name=timeline.former_name)


def outcome(action: Revision) -> bool | None:
    """Whether the action's roll succeeded, if it has one and the table said."""
    return next((event.success for event in action.events if isinstance(event, e.DualityRolled | e.D20Rolled)), None)


def broken_tie(said: Said, find: FindAction) -> Objection | None:
    """Why a line that says `on N` can no longer rest on that action."""
    if said.on is None:
        return None
    other = find(said.on)
    if other is None:
        return None
    if not other.took_effect(said.on):
        return Objection("tie", str(said.on), f"It hangs on #{said.on}, which does not stand.", forceable=False)
    if said.on_success and outcome(other) is False:
        return Objection("tie", f"{said.on} miss", f"It hangs on #{said.on}, which is now a miss.", forceable=False)
    return None


def with_its_verb(said: Said) -> str:
    """A stored line. A roll that was typed with no verb gets one, so that no new result makes it ambiguous."""
    is_a_roll = said.intent[TAG] in ("roll", "react", "join")
    has_a_verb = split(said.line).words[0].key in ("roll", "react") if is_a_roll else True
    return said.line if has_a_verb else f"roll {said.line}"


def with_secrecy(said: Said, *, secret: bool) -> Said:
    """A stored line, made secret or not."""
    line = split(said.line)
    line.secret = secret
    return said._replace(line=line.flagged(line.typed(line.words), said.story), secret=secret)


def kept_private(said: Said, *, was: Table, now: Table) -> Said:
    """A line whose words were hidden for naming something, made secret if a correction has taken that thing away."""
    named = hidden_named_in(said.story, was) if was.hidden and not said.is_private else ()
    is_in_view = all(now.name_of(id) == was.name_of(id) and now.name_of(id) for id in named)
    return said if is_in_view or hidden_named_in(said.story, now) else with_secrecy(said, secret=True)
