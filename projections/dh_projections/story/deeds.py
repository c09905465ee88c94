"""Who each line of an action was about, and how its roll went. Its words have no say in either."""

from collections.abc import Iterator
from typing import NamedTuple

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.vocabulary import FollowUpKind, Kind
from dh_events.history.records import Attached
from dh_projections.narration.lead_event import leading
from dh_projections.steps import Step

Roll = e.DualityRolled | e.D20Rolled
# The fields in which an intent names whom it is about. The first that it has is the first name in its line.
_SUBJECT_FIELDS = ("companion", "who", "foe", "targets", "to", "holder")
_ABOUT_THE_ROLL = (FollowUpKind.REROLL, FollowUpKind.BONUS, FollowUpKind.SUCCESS, FollowUpKind.FAIL)
_WITH_A_ROLL = (FollowUpKind.REACTION, FollowUpKind.GROUP)


class Deed(NamedTuple):
    """What one line did. `success` is None where there was no roll, or nobody said. `targets` are an attack's."""

    subjects: tuple[Id, ...]
    roll: Roll | None = None
    success: bool | None = None
    targets: tuple[Id, ...] = ()


def deed_of(step: Step, part: Attached | None = None) -> Deed:
    """The deed of one of an action's lines, or else of its own."""
    lead = leading(step.action.events)
    if part is None or part.number == step.number:
        return _rolled(step, lead) if isinstance(lead, Roll) else Deed(_named_by(step, step.action.said.intent))
    events = step.action.events
    follow_up = next(event for event in step.events_of(e.FollowedUp) if event.number == part.number)
    if follow_up.kind in _ABOUT_THE_ROLL and isinstance(lead, Roll):
        return _rolled(step, lead)
    roll = next((event for event in events[events.index(follow_up) :] if isinstance(event, Roll)), None)
    if follow_up.kind in _WITH_A_ROLL and roll:
        return Deed((roll.who,), roll, roll.success)
    return Deed(_named_by(step, part.said.intent))


def _rolled(step: Step, roll: Roll) -> Deed:
    attacks = [attack for attack in step.events_of(e.Attacked) if not roll.reaction]
    subjects: tuple[Id, ...] = (roll.who,)
    if isinstance(roll, e.DualityRolled) and roll.partner:
        subjects += (roll.partner,)
    elif isinstance(roll, e.D20Rolled) and roll.attackers > 1:
        subjects += tuple(foe for move in step.events_of(e.MoveMade) for foe in move.foes if foe != roll.who)
    elif step.action.said.intent.get("companion"):
        subjects = (step.action.said.intent["companion"],)
    hit = tuple(attack.target for attack in attacks if attack.hit)
    if hit:
        return Deed(subjects, roll, True, hit)
    is_a_miss = attacks and all(attack.hit is False for attack in attacks)
    return Deed(subjects, roll, False if is_a_miss else roll.success, tuple(attack.target for attack in attacks))


def _named_by(step: Step, intent: object) -> tuple[Id, ...]:
    stated = intent.get("use", intent) if isinstance(intent, dict) else {}
    for field in _SUBJECT_FIELDS:
        value = stated.get(field)
        ids = tuple(id for id in (value if isinstance(value, tuple) else (value,)) if _is_known(id, step))
        if ids:
            return ids
    arrivals = (added.who for added in step.events_of(e.CreatureAdded) if added.kind != Kind.ENVIRONMENT)
    return tuple(arrivals)


def _is_known(id: Id, step: Step) -> bool:
    return bool(id and (step.before.name_of(id) or step.after.name_of(id)))


def is_pc(id: Id | None, step: Step) -> bool:
    """Whether this is one of the PCs."""
    return is_a(Kind.PC, id, step)


def is_a(kind: Kind, id: Id | None, step: Step) -> bool:
    """Whether this is a creature of that kind, before the step or after it."""
    creature = (step.before.creatures.get(id) or step.after.creatures.get(id)) if id else None
    return creature is not None and creature.kind is kind


def shieldings(step: Step) -> Iterator[tuple[Id, Id]]:
    """Each PC who took a hit that was meant for another, with that other."""
    hurt = {hit.who for hit in step.events_of(e.DamageTaken)} | {hit.target for hit in step.events_of(e.HitLeftOpen)}
    aimed_at = [attack.target for attack in step.events_of(e.Attacked) if attack.hit]
    if step.action.said.intent["t"] == "damage":
        aimed_at += step.action.said.intent["targets"]
    spared = [id for id in aimed_at if id not in hurt and not is_a(Kind.FOE, id, step)]
    shields = sorted(id for id in hurt if id not in aimed_at and is_pc(id, step))
    yield from zip(shields, spared, strict=False)
