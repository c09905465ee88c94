"""Who is looking: what they may know, and by what names they know things."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from dh_events import events as e
from dh_events.events.base import Shown, audience_of
from dh_events.events.ids import Id, new_id
from dh_events.events.vocabulary import Cause, Kind, NoteKind
from dh_events.history.records import GM, Attached
from dh_events.history.timeline import Timeline
from dh_events.state import Table
from dh_projections.steps import E, Step, subject_of

Audience = Literal["gm", "players"]

UNSEEN = "an unseen foe"
# The players learn of these even where a hidden foe is behind them, though not of its name.
_FELT_BY_THE_PARTY = (e.D20Rolled, e.Attacked, e.HitLeftOpen, e.FearGained, e.FearSpent)
_ABSENT = "somebody now absent"
# The tags of the intents for which `secret` hides the thing made, and not only the story.
_MAKES_A_SECRET = ("countdown", "npc")


class Lens(NamedTuple):
    """One audience's sight of a campaign. `renamed` holds the latest names, which views of the past use too.

    `secret_ids` and `secret_texts` are secret by now, whatever an earlier table says.
    """

    gm: bool
    renamed: Mapping[Id, str]
    secret_ids: frozenset[Id] = frozenset()
    secret_texts: frozenset[str] = frozenset()
    # The PC whose own player is looking, if it is only one player.
    own: str | None = None

    def shows(self, event: e.Event, before: Table, after: Table) -> bool:
        """Whether the audience may learn of an event, given the tables before and after its action.

        This is the one place that applies the audience which an event declares.
        """
        if self.gm:
            return True
        if self._is_of_a_hidden_foe(event, before, after) or _is_a_ruling(event):
            return False
        match audience_of(type(event)):
            case Shown.TO_ALL:
                return True
            case Shown.TO_GM:
                return False
            case Shown.IF_PARTY:
                subject = subject_of(event)
                return subject is not None and self.sees_numbers(subject, before, after)
            case Shown.UNLESS_SECRET:
                return not self._is_about_a_secret(event, before, after)

    def _is_of_a_hidden_foe(self, event: e.Event, before: Table, after: Table) -> bool:
        if isinstance(event, e.SecrecyChanged):
            return event.secret or event.who in self.secret_ids
        if isinstance(event, _FELT_BY_THE_PARTY):
            return False
        subjects: tuple[Id | None, ...] = (subject_of(event),)
        if isinstance(event, e.MoveMade | e.Noted):
            subjects = event.foes if isinstance(event, e.MoveMade) else event.who
        return bool(subjects) and all(id and self.is_unseen(id, before, after) for id in subjects)

    def is_unseen(self, id: Id, *tables: Table) -> bool:
        """Whether this is a creature that is kept from the audience, at each of these tables that has it."""
        if self.gm:
            return False
        creatures = [table.creatures[id] for table in tables if id in table.creatures]
        return bool(creatures) and (id in self.secret_ids or all(creature.secret for creature in creatures))

    def _is_about_a_secret(self, event: e.Event, before: Table, after: Table) -> bool:
        # These say for themselves, since meeting a secret NPC openly is what reveals them.
        if isinstance(event, e.NpcMet | e.ThreadOpened | e.ItemMoved):
            return event.secret
        if isinstance(event, e.ThreadResolved):
            thread = before.threads.get(str(event.thread))
            return thread is not None and thread.secret
        subject = subject_of(event)
        return subject is None or not self.sees(subject, before, after)

    def shown(self, step: Step, kind: type[E]) -> list[E]:
        """An action's events of one kind that the audience may learn of."""
        return [event for event in step.events_of(kind) if self.shows(event, step.before, step.after)]

    def sees(self, id: Id, *tables: Table) -> bool:
        """Whether the audience may know that this creature, countdown or NPC exists."""
        if self.gm:
            return True
        if id in self.secret_ids or self.is_unseen(id, *tables):
            return False
        for table in tables:
            named = table.countdowns.get(id) or table.npcs.get(id)
            if named and named.secret:
                return False
        return True

    def sees_numbers(self, id: Id, *tables: Table) -> bool:
        """Whether the audience may know this creature's numbers. Players know only the party's."""
        if self.gm:
            return True
        creatures = (table.creatures[id] for table in tables if id in table.creatures)
        return any(creature.kind in (Kind.PC, Kind.COMPANION) for creature in creatures)

    def name(self, id: Id | None, *tables: Table) -> str:
        """What something is called at the first of these tables that has it, unless it was renamed later."""
        if id is None:
            return _ABSENT
        if self.is_unseen(id, *tables):
            return UNSEEN
        latest = self.renamed.get(id)
        for table in tables:
            name = table.name_of(id)
            if name:
                renamed_since = latest != table.renamed.get(id)
                return latest if latest and renamed_since else name
        return latest or _ABSENT

    def seat_name(self, seat: str, table: Table) -> str:
        """Who entered a line: "gm", or the name of a player's PC."""
        return GM if seat == GM else self.name(Id(seat), table)

    def text(self, text: str, secret: bool) -> str:
        """A title or a piece of story, or nothing if it is kept from the audience."""
        if not self.gm and (secret or text in self.secret_texts):
            return ""
        return text

    def story(self, step: Step) -> str:
        """An action's story, with that of its follow-ups."""
        return "; ".join(part.said.story for part in self.told_parts(step))

    def told_parts(self, step: Step) -> list[Attached]:
        """The lines of an action whose words the audience may have. Words about only hidden events give them away."""
        action, before, after = step
        parts = [part for part in action.parts() if part.said.story and action.took_effect(part.number)]
        if self.gm or not parts:
            return parts
        own_events = (event for event in action.events if not _comes_with_a_session(event))
        if not any(self.shows(event, before, after) for event in own_events):
            return []
        ids = {getattr(event, role, None) for event in action.events for role in ("who", "source", "target")}
        hidden = (before.name_of(Id(id)) for id in ids if isinstance(id, str) and self.is_unseen(Id(id), before, after))
        names = [name.rstrip("0123456789").casefold() for name in hidden if name]
        parts = [part for part in parts if not any(name in part.said.story.casefold() for name in names)]
        return [part for part in parts if self.text(part.said.story, part.said.secret or _gives_a_reason(part))]

    def keeping_secrets_of(self, timeline: Timeline) -> "Lens":
        """A lens for the past as it was seen, which must not show players what has been made secret since."""
        return self._replace(secret_ids=_secret_ids(timeline), secret_texts=_secret_texts(timeline))


def lens_for(audience: Audience, head: Table | None = None) -> Lens:
    """The lens of an audience. Given the table now, it calls things by their latest names."""
    if audience not in ("gm", "players"):
        raise ValueError(f"audience is 'gm' or 'players', not {audience!r}")
    return Lens(gm=audience == "gm", renamed=head.renamed if head else {})


def _gives_a_reason(part: Attached) -> bool:
    """Whether a line's words are the GM's reason for overruling something, which is a ruling and not story."""
    return part.said.intent["t"] == "set" or part.said.force


def _is_a_ruling(event: e.Event) -> bool:
    return isinstance(event, e.Noted) and event.kind == NoteKind.RULING


def _comes_with_a_session(event: e.Event) -> bool:
    """Whether an action may hold this event only because it happened to open a session."""
    if isinstance(event, e.SessionStarted):
        return event.implicit
    return isinstance(event, e.FearSet | e.TrackChanged) and event.cause in (Cause.START, Cause.REFILL)


def _secret_ids(timeline: Timeline) -> frozenset[Id]:
    ids = {id for id, countdown in timeline.head.countdowns.items() if countdown.secret}
    ids |= {id for id, creature in timeline.head.creatures.items() if creature.secret}
    for action in timeline.between():
        if action.said.secret and action.said.intent["t"] in _MAKES_A_SECRET:
            ids.add(new_id(action.number))
        for event in action.events:
            if isinstance(event, e.CreatureAdded | e.SecrecyChanged) and event.secret:
                ids.add(event.who)
            elif isinstance(event, e.SecrecyChanged):
                ids.discard(event.who)
    return frozenset(ids)


def _secret_texts(timeline: Timeline) -> frozenset[str]:
    """Every story that a revised action has had, if it is now secret."""
    texts: set[str] = set()
    for number in timeline.revised:
        if timeline.actions[number].said.secret:
            texts.update(version.said.story for version in timeline.versions(number))
    return frozenset(texts)
