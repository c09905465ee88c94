"""Who is looking: what they may know, and by what names they know things."""

from collections.abc import Container, Mapping
from typing import Literal, NamedTuple

from dh_events import events as e
from dh_events.events.base import Shown, audience_of
from dh_events.events.ids import Id, new_id
from dh_events.events.vocabulary import Cause, Kind, NoteKind
from dh_events.history.records import GM, Attached
from dh_events.history.timeline import Timeline
from dh_events.state import Table
from dh_events.state.creature import Creature
from dh_events.state.secrets import (
    as_players_know,
    hidden_named_in,
    is_secret_condition,
    secret_tracks,
    tracks_of_secret_items,
)
from dh_events.state.tracks import USED
from dh_projections.steps import E, Step, subject_of

Audience = Literal["gm", "players"]

UNSEEN = "an unseen foe"
# The players learn of these even where a hidden foe is behind them, though not of its name.
_FELT_BY_THE_PARTY = (e.D20Rolled, e.Attacked, e.HitLeftOpen, e.FearGained, e.FearSpent)
_ABSENT = "somebody now absent"
_PLAIN_CAUSES = frozenset(Cause) - {Cause.FEATURE, Cause.EXPERIENCE, Cause.GROUP_ATTACK, Cause.PHASE_CHANGE}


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
    # What is hidden now, where that is known. Anything else has been revealed, and its past is told under its name.
    still_hidden: Container[Id] | None = None

    @property
    def audience(self) -> Audience:
        """Whose sight it is."""
        return "gm" if self.gm else "players"

    def shows(self, event: e.Event, before: Table, after: Table) -> bool:
        """Whether the audience may learn of an event, given the tables before and after its action.

        This is the one place that applies the audience which an event declares.
        """
        if self.gm:
            return True
        if self._is_of_a_hidden_foe(event, before, after) or self._names_a_secret(event, before, after):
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
        if isinstance(event, e.CreatureAdded) and event.secret and not event.origin:
            # To the players, it came when it was revealed.
            return True
        if isinstance(event, _FELT_BY_THE_PARTY):
            return False
        subjects: tuple[Id | None, ...] = (subject_of(event),)
        if isinstance(event, e.MoveMade | e.Noted):
            subjects = event.foes if isinstance(event, e.MoveMade) else event.who
        return bool(subjects) and all(id and self.is_unseen(id, before, after) for id in subjects)

    def _names_a_secret(self, event: e.Event, before: Table, after: Table) -> bool:
        """Whether an event is a ruling, or holds the name of a secret feature, condition or token, or of the hidden."""

        def is_hidden(id: Id) -> bool:
            return self.is_unseen(id, before, after)

        subject = subject_of(event)
        creatures = [table.creatures[subject] for table in (before, after) if subject in table.creatures]

        def is_secret(track: str) -> bool:
            on_a_sheet = any(track in secret_tracks(creature.sheet, is_hidden) for creature in creatures)
            return on_a_sheet or track in tracks_of_secret_items(before)

        match event:
            case e.Noted(kind, text=text):
                return kind in (NoteKind.RULING, NoteKind.WRITEUP) or self.names_the_hidden(text, before, after)
            case e.ConditionGained():
                return is_secret_condition(event, is_hidden)
            case e.ConditionEnded(name=name, source=source):
                held = (one for creature in creatures for one in creature.conditions)
                return any(
                    (one.name, one.source) == (name, source) and is_secret_condition(one, is_hidden) for one in held
                )
            case e.FeatureUsed(secret=True):
                return True
            case e.FeatureUsed(name=name):
                return USED + name in tracks_of_secret_items(before)
            case e.FeatureApplied(name=name) | e.FeatureOffered(name=name) | e.DiceRolled(purpose=name):
                return is_secret(USED + name)
            case e.TrackChanged(track=track):
                return is_secret(track)
            case e.SheetChanged(cause=Cause.FEATURE | Cause.TOKEN) if len(creatures) == 2:
                was, now = (as_players_know(creature, is_hidden).sheet for creature in creatures)
                return (was.features or (), was.tokens or ()) == (now.features or (), now.tokens or ())
        return False

    def is_unseen(self, id: Id, *tables: Table) -> bool:
        """Whether this was hidden at each of these tables that knows of it, and has not been revealed since."""
        if self.gm:
            return False
        if id in self.secret_ids:
            return True
        if self.still_hidden is not None and id not in self.still_hidden:
            return False
        is_hidden = [id in table.hidden for table in tables if id in table.hidden or table.name_of(id)]
        return bool(is_hidden) and all(is_hidden)

    def names_the_hidden(self, text: str, before: Table, after: Table) -> bool:
        """Whether words that were written between these tables name something that the audience does not know of."""
        named = () if self.gm else (*hidden_named_in(text, before), *hidden_named_in(text, after))
        return any(self.is_unseen(id, before, after) for id in named)

    def _is_about_a_secret(self, event: e.Event, before: Table, after: Table) -> bool:
        # These say for themselves, since meeting a secret NPC openly is what reveals them.
        if isinstance(event, e.NpcMet):
            return event.secret
        if isinstance(event, e.ItemMoved):
            return not self.text(event.name, event.secret, after)
        if isinstance(event, e.ThreadOpened | e.ThreadResolved):
            thread = event if isinstance(event, e.ThreadOpened) else self.threads(before).get(str(event.thread))
            return event.secret or (thread is not None and not self.text(thread.text, thread.secret, after))
        subject = subject_of(event)
        return subject is None or not self.sees(subject, before, after)

    def threads(self, table: Table) -> dict[str, e.ThreadOpened]:
        """The threads that are open as far as the audience has been told, among which are any secret ones."""
        return table.threads if self.gm else table.threads_as_players_know()

    def shown(self, step: Step, kind: type[E]) -> list[E]:
        """An action's events of one kind that the audience may learn of."""
        return [event for event in step.events_of(kind) if self.shows(event, step.before, step.after)]

    def sees(self, id: Id, *tables: Table) -> bool:
        """Whether the audience may know that this creature, countdown or NPC exists."""
        return not self.is_unseen(id, *tables)

    def has_in_view(self, id: Id, table: Table) -> bool:
        """Whether the audience could see this at that table, whatever has been revealed since."""
        return self.gm or (id not in table.hidden and id not in self.secret_ids)

    def known(self, creature: Creature, table: Table) -> Creature:
        """A creature, less the conditions, tokens and features that the audience does not know of."""
        return creature if self.gm else as_players_know(creature, lambda id: self.is_unseen(id, table))

    def cause(self, cause: str, step: Step) -> str:
        """Why a number moved, or nothing where that may be the name of a feature which the audience did not see."""
        if self.gm or cause in _PLAIN_CAUSES:
            return cause
        return "" if self.has_a_hidden_doer(step) else cause

    def has_a_hidden_doer(self, step: Step) -> bool:
        """Whether something hidden acts in an action, or a feature does that the audience may not learn of."""
        _, before, after = step
        deeds = (
            event for event in step.action.events if isinstance(event, e.FeatureUsed | e.FeatureApplied | e.MoveMade)
        )
        rollers = (roll.who for roll in step.events_of(e.D20Rolled))
        return any(not self.shows(deed, before, after) for deed in deeds) or any(
            self.is_unseen(id, before, after) for id in rollers
        )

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
        unseen_till_now = next((table.hidden[id].name for table in tables if id in table.hidden), None)
        return latest or unseen_till_now or _ABSENT

    def seat_name(self, seat: str, table: Table) -> str:
        """Who entered a line: "gm", or the name of a player's PC."""
        return GM if seat == GM else self.name(Id(seat), table)

    def text(self, text: str, secret: bool, table: Table) -> str:
        """A title, a thread or an item's name as this table holds it, or nothing if it is kept from the audience."""
        if self.gm:
            return text
        is_veiled = any(self.is_unseen(id, table) for id in table.veiled.get(text, ()))
        return "" if secret or is_veiled or text in self.secret_texts else text

    def hides_words(self, step: Step) -> bool:
        """Whether the words of an action's own line are kept from the audience."""
        said = step.action.said
        return not self.gm and (said.secret or self.names_the_hidden(said.story, step.before, step.after))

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
        movers = [id for move in step.events_of(e.MoveMade) for id in move.foes]
        movers += [deed.who for deed in action.events if isinstance(deed, e.FeatureUsed | e.D20Rolled)]
        if movers and all(self.is_unseen(id, before, after) for id in movers) and not step.holds(e.Attacked):
            return []
        return [
            part
            for part in parts
            if not part.said.is_private
            and part.said.story not in self.secret_texts
            and not self.names_the_hidden(part.said.story, before, after)
        ]

    def keeping_secrets_of(self, timeline: Timeline) -> "Lens":
        """A lens for the past as it was seen, which must not show players what has been made secret since."""
        return self._replace(secret_ids=_secret_ids(timeline), secret_texts=_secret_texts(timeline))


def lens_for(audience: Audience, head: Table | None = None) -> Lens:
    """The lens of an audience. Given the table now, it knows their latest names and what has been revealed."""
    if audience not in ("gm", "players"):
        raise ValueError(f"audience is 'gm' or 'players', not {audience!r}")
    return Lens(
        gm=audience == "gm",
        renamed=head.renamed if head else {},
        still_hidden={*head.hidden, *head.with_a_past} if head else None,
    )


def _comes_with_a_session(event: e.Event) -> bool:
    """Whether an action may hold this event only because it happened to open a session."""
    if isinstance(event, e.SessionStarted):
        return event.implicit
    return isinstance(event, e.FearSet | e.TrackChanged) and event.cause in (Cause.START, Cause.REFILL)


def _secret_ids(timeline: Timeline) -> frozenset[Id]:
    """What is hidden now, and what was made by a line that has been made secret and struck."""
    struck = (action for action in timeline.between() if action.said.secret and not action.stands)
    return frozenset({*timeline.head.hidden, *(new_id(action.number) for action in struck)})


def _secret_texts(timeline: Timeline) -> frozenset[str]:
    """Every story that a revised action has had, if it is now secret."""
    texts: set[str] = set()
    for number in timeline.revised:
        if timeline.actions[number].said.secret:
            texts.update(version.said.story for version in timeline.versions(number))
    return frozenset(texts)
