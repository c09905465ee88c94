"""The one account of what waits for somebody. Receipts, the prompt, the screens and the bot all word this."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from attrs import evolve, frozen

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind, Status, Term
from dh_events.history.records import GM, Revision
from dh_events.history.timeline import Timeline
from dh_events.state import Table
from dh_events.state.offers import may_mark_armor, open_offers, open_reactions
from dh_events.state.tracks import MUTED
from dh_projections.lens import lens_for
from dh_projections.narration.offers import clause_of

# Armor is asked about for so many actions. A typed `armor` reaches further back.
_ACTIONS_FOR_ARMOR = 4


class Awaited(Term):
    """What may be waited for, most pressing first."""

    DEATH_MOVE = "death"
    DAMAGE = "damage"
    VERDICT = "verdict"
    REACTION = "react"
    ARMOR = "armor"
    OFFER = "offer"
    DOWNTIME = "downtime"
    ADVANCEMENT = "advance"
    REVEAL = "reveal"


@frozen
class Wait:
    """One thing that waits. It is about `who`, and `by` may answer it besides the GM.

    One that an action left has that action's `number`, and the `event` that left it, which has been as it is
    `since` that record.
    """

    kind: Awaited
    who: Id
    by: Id | None = None
    number: int = 0
    event: e.Event | None = None
    since: int = 0

    @property
    def id(self) -> str:
        """What it is declined by. A foe that stays hidden is asked about once, however often it attacks."""
        feature = f" {self.event.name}" if isinstance(self.event, e.FeatureOffered) else ""
        return f"{self.kind} {0 if self.kind is Awaited.REVEAL else self.number} {self.who}{feature}"

    @property
    def version(self) -> str:
        """What is kept of a decline, so that it is asked again once a correction changes what was declined."""
        return f"{self.since} {self.id}"

    def can_be_declined_by(self, seat: str) -> bool:
        """A player cannot wave away a reaction roll, since the GM would then never be asked for it."""
        return self.event is not None and (seat == GM or self.kind is not Awaited.REACTION)

    def times_declined(self, declined: Iterable[str]) -> int:
        """How many of these versions are of the same creature's offer of the same feature."""
        return sum(version.split(" ", 3)[3:] == self.id.split(" ", 2)[2:] for version in declined)


def left_by(number: int, events: Iterable[e.Event], table: Table) -> Iterator[Wait]:
    """What these events of an action leave waiting at a table, if nothing has happened since."""
    for event in events:
        match event:
            case e.HitLeftOpen(who, target):
                yield Wait(Awaited.DAMAGE, target, who, number, event)
            case e.DamageTaken(who) if may_mark_armor(event, table):
                yield Wait(Awaited.ARMOR, who, who, number, event)
            case e.ReactionAsked(who):
                yield Wait(Awaited.REACTION, who, who, number, event)
            case e.FeatureOffered() if clause_of(event, table):
                yield Wait(Awaited.OFFER, event.who, event.who, number, event)
            case e.DualityRolled(success=None) | e.D20Rolled(success=None):
                yield Wait(Awaited.VERDICT, event.who, None, number, event)
            case e.Attacked(who, target):
                fighters = (table.creatures[id] for id in (who, target) if id in table.creatures)
                yield from (Wait(Awaited.REVEAL, one.id, None, number, event) for one in fighters if one.secret)


def pending(timeline: Timeline, seat: str = GM) -> list[Wait]:
    """What this seat could answer now, most pressing first. The GM can answer all."""
    table, lens = timeline.head, lens_for("gm" if seat == GM else "players")

    def is_mine(wait: Wait) -> bool:
        by = table.creatures.get(wait.by) if wait.by else None
        is_offer_known = not isinstance(wait.event, e.FeatureOffered) or lens.shows(wait.event, table, table)
        return seat == GM or (
            by is not None and seat in (by.id, by.owner) and lens.sees(wait.who, table) and is_offer_known
        )

    waits = {wait.id: wait for wait in (*_of_recent_actions(timeline), *_of_pcs(table)) if is_mine(wait)}
    return sorted(waits.values(), key=lambda wait: list(Awaited).index(wait.kind))


def _of_recent_actions(timeline: Timeline) -> Iterator[Wait]:
    table, actions = timeline.head, list(timeline.open_before())
    still_open: list[tuple[int, e.Event]] = [*open_offers(actions), *open_reactions(actions), *_latest(actions)]
    for action in actions:
        for wait in left_by(action.number, action.events, table):
            creature = table.creatures.get(wait.who)
            if creature is None or (wait.kind is Awaited.DAMAGE and creature.gone):
                continue
            if isinstance(wait.event, e.FeatureOffered) and creature.value(MUTED + wait.event.name):
                continue
            if wait.kind is Awaited.REVEAL:
                yield wait
            elif wait.kind is Awaited.DAMAGE or (wait.number, wait.event) in still_open:
                yield evolve(wait, since=_unchanged_since(timeline, wait))


def _unchanged_since(timeline: Timeline, wait: Wait) -> int:
    versions = [(wait.number, timeline.versions(wait.number)[0]), *timeline.revised.get(wait.number, ())]
    since = wait.number
    for (_, earlier), (number, _) in pairwise(versions):
        if not (earlier.stands and wait.event in earlier.events):
            since = number
    return since


def _latest(actions: list[Revision]) -> Iterator[tuple[int, e.Event]]:
    """The latest roll, and each creature's latest hit if it has not acted since.

    Nothing earlier is asked about, except a roll on which a countdown hangs.
    """
    moved_on: set[Id] = set()
    has_a_roll = False
    for age, action in enumerate(actions):
        for event in action.events:
            if isinstance(event, e.DamageTaken) and event.who not in moved_on and age < _ACTIONS_FOR_ARMOR:
                moved_on.add(event.who)
                yield action.number, event
            elif isinstance(event, e.DualityRolled | e.D20Rolled) and (not has_a_roll or _is_for_a_countdown(action)):
                has_a_roll = True
                yield action.number, event
        for event in action.events:
            if isinstance(event, e.DeathMoveMade) or (isinstance(event, e.DualityRolled) and not event.reaction):
                moved_on.add(event.who)


def _is_for_a_countdown(action: Revision) -> bool:
    return bool(action.said.intent.get("roll", {}).get("drives"))


def _of_pcs(table: Table) -> Iterator[Wait]:
    # Loaded only now, so that a receipt does not wait for the rules of levels.
    from dh_events.application.level_choices import has_a_choice

    for pc in table.party:
        if pc.status is Status.DOWN:
            yield Wait(Awaited.DEATH_MOVE, pc.id, pc.id)
        elif table.downtime and pc.status is Status.UP and table.moves_left(pc) != 0:
            yield Wait(Awaited.DOWNTIME, pc.id, pc.id)
    for pc in table.of_kind(Kind.PC):
        if not pc.gone and has_a_choice(table, pc):
            yield Wait(Awaited.ADVANCEMENT, pc.id, pc.id)
