"""What the table could still add to the actions just played. Live screens offer these as buttons."""

from attrs import frozen

from dh_events import Campaign
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.history.timeline import Timeline
from dh_projections.narration.narrate import may_armor

_RECENT = 12


@frozen
class Waiting:
    """`kind` is damage, armor or verdict. `who` is the target's id, and `by` that of whoever may enter it."""

    kind: str
    number: int
    who: str
    by: str | None


def waiting(campaign: Campaign) -> tuple[Waiting, ...]:
    return view_of(campaign).read(_waiting)


def _waiting(timeline: Timeline) -> tuple[Waiting, ...]:
    found, table = [], timeline.head
    hit, rolled = set[str](), False
    for age, action in enumerate(timeline.open_before(len(timeline.order))):
        for event in action.events:
            match event:
                case e.HitLeftOpen(who, target) if target in table.creatures and not table.creatures[target].gone:
                    found.append(Waiting("damage", action.number, target, who))
                case e.DamageTaken(who) if who not in hit and age < _RECENT:
                    hit.add(who)
                    found += [Waiting("armor", action.number, who, who)] * may_armor(event, table)
                case e.DeathMoveMade(who):
                    hit.add(who)
                case e.DualityRolled() | e.D20Rolled() if not rolled:
                    rolled = True
                    found += [Waiting("verdict", action.number, event.who, None)] * (event.success is None)
    return tuple(found[:_RECENT])
