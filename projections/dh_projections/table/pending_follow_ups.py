"""What the table could still add to the actions just played. Live screens offer these as buttons."""

from collections.abc import Iterator

from attrs import frozen

from dh_events import Campaign
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Term
from dh_events.history.timeline import Timeline
from dh_events.state.offers import ARMOR_REACH, may_mark_armor

_MOST = 12


class Awaited(Term):
    """What an action may be waiting for."""

    DAMAGE = "damage"
    ARMOR = "armor"
    VERDICT = "verdict"


@frozen
class PendingFollowUp:
    """A follow-up that the action with this number could take. `who` it is about, and `by` whom it may be entered."""

    kind: Awaited
    number: int
    who: Id
    by: Id | None


def waiting(campaign: Campaign) -> tuple[PendingFollowUp, ...]:
    """The follow-ups that recent actions could take, latest first."""
    return view_of(campaign).read(lambda timeline: tuple(_waiting(timeline))[:_MOST])


def _waiting(timeline: Timeline) -> Iterator[PendingFollowUp]:
    table = timeline.head
    # Only a creature's latest hit takes armor, and only the latest roll a verdict.
    past_armor: set[Id] = set()
    past_verdict = False
    for age, action in enumerate(timeline.open_before()):
        for event in action.events:
            match event:
                case e.HitLeftOpen(who, target) if target in table.creatures and not table.creatures[target].gone:
                    yield PendingFollowUp(kind=Awaited.DAMAGE, number=action.number, who=target, by=who)
                case e.DamageTaken(who) if who not in past_armor and age < ARMOR_REACH:
                    past_armor.add(who)
                    if may_mark_armor(event, table):
                        yield PendingFollowUp(kind=Awaited.ARMOR, number=action.number, who=who, by=who)
                case e.DeathMoveMade(who):
                    past_armor.add(who)
                case e.DualityRolled() | e.D20Rolled() if not past_verdict:
                    past_verdict = True
                    if event.success is None:
                        yield PendingFollowUp(kind=Awaited.VERDICT, number=action.number, who=event.who, by=None)
