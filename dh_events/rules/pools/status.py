"""What a full track does to a creature: it falls, becomes Vulnerable, or changes phase."""

from dh_events.events import ConditionGained, PhaseChanged, StatusChanged, TrackChanged
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Cause, Kind, Status, Track
from dh_events.remedies import Fix, Remedy
from dh_events.rules.conditions import Condition, end_condition
from dh_events.rules.draft import Draft
from dh_events.rules.pools.kinds import WITHER
from dh_events.state import Creature

# Stands where a creature's id would, as the source of the Vulnerable that full Stress brings. It is stored.
FULL_STRESS = Id("stress")


def set_status(draft: Draft, creature: Creature, status: Status) -> None:
    """Gives a creature this status, unless it has it already."""
    if not draft.has(creature) or creature.status == status:
        return
    draft.emit(StatusChanged(creature.id, status))
    if status == Status.DEAD and creature.value(WITHER):
        draft.tell(f"{creature.name} died holding Wither tokens, and cannot be brought back.")


def out_of_hp(creature: Creature) -> bool:
    """Whether its last Hit Point is marked."""
    return creature.value(Track.HP) == creature.slots(Track.HP)


def fall(draft: Draft, creature: Creature) -> None:
    """Brings down a creature whose last Hit Point was just marked. One with another phase takes that on instead."""
    if creature.status is not Status.UP:
        return
    if creature.sheet.phase:
        change_phase(draft, creature, creature.sheet.phase)
    elif creature.kind is Kind.PC:
        set_status(draft, creature, Status.DOWN)
    else:
        set_status(draft, creature, Status.DEFEATED)


def revive(draft: Draft, creature: Creature, cause: str) -> None:
    """Stands up a creature that just cleared HP. One that is gone for good needs `force`, or for a foe, `set`."""
    foe_set_by_hand = cause == Cause.SET and creature.kind is Kind.FOE
    if not creature.gone or draft.said.force or foe_set_by_hand:
        set_status(draft, creature, Status.UP)


def strain(draft: Draft, creature: Creature) -> None:
    """Keeps a creature Vulnerable while all its Stress is marked. A companion drops out instead."""
    full = bool(creature.sheet.stress) and creature.value(Track.STRESS) == creature.slots(Track.STRESS)
    strained = any(condition.source == FULL_STRESS for condition in creature.conditions)
    if creature.kind is Kind.COMPANION:
        set_status(draft, creature, Status.DOWN if full else Status.UP)
    elif full and not strained:
        draft.emit(ConditionGained(creature.id, Condition.VULNERABLE, source=FULL_STRESS))
    elif strained and not full:
        end_condition(draft, creature, lambda condition: condition.source == FULL_STRESS, cause="Stress cleared")


def change_phase(draft: Draft, foe: Creature, block_name: str) -> None:
    """Starts a foe afresh on another stat block, whose name it takes unless a creature has that already."""
    block = draft.table.blocks.get(block_name.casefold())
    if block is None:
        message = f"There is no stat block called {block_name}."
        draft.object("absent", block_name, message, Remedy(Fix.PREPARE_BLOCK, block_name), forceable=False)
        return
    for track, value in list(foe.tracks.items()):
        draft.emit(TrackChanged(foe.id, track, -value, cause=Cause.PHASE_CHANGE))
    end_condition(draft, foe, lambda condition: True, cause=Cause.PHASE_CHANGE)
    taken = {creature.name for creature in draft.table.creatures.values()}
    name = foe.name if block.name in taken else block.name
    draft.emit(PhaseChanged(foe.id, name, block.sheet))
    set_status(draft, foe, Status.UP)
