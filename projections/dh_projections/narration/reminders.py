"""What a record leaves open, each with the line that would settle it."""

from collections.abc import Iterator, Sequence

from dh_events import events as e
from dh_events.events.vocabulary import Kind, Status, Track
from dh_events.history.compare import Comparison, Difference
from dh_events.history.records import RecordKind
from dh_events.state import Creature, Table
from dh_events.state.offers import may_mark_armor
from dh_projections.lens import Lens
from dh_projections.narration.offers import asked_in_words, clause_of, easily_typed, line_for, offer_in_words


def reminders(parts: Sequence[Comparison], lens: Lens) -> Iterator[str]:
    """What the table may enter after a sentence's records: damage, armor, a feature, a death move or advancements."""
    before, after = parts[0].before, parts[-1].after
    # A later part may have settled what an earlier one left open.
    latest = {change.new.number: change.new.events for part in parts for change in part.differences}
    for record, differences, _, _ in parts:
        for difference in differences:
            standing = latest[difference.new.number]
            events = list(_new_events(difference, lens))
            if standing is not difference.new.events:
                events = [event for event in events if event in standing]
            if record.kind in (RecordKind.PLAY, RecordKind.FOLLOW_UP):
                yield from _for_hits_just_made(events, difference, after, lens)
            elif record.kind is RecordKind.CORRECTION and lens.gm:
                yield from _for_past_hits(events, difference, lens)
    yield from _for_pcs(before, after)
    if lens.gm and parts[0].record.kind is RecordKind.PLAY:
        for foe in unseen_fighters([event for events in latest.values() for event in events], after):
            yield f"The players still cannot see {foe.name}: reveal {easily_typed(foe.name)}"


def unseen_fighters(events: Sequence[e.Event], table: Table) -> list[Creature]:
    """The hidden foes that attack or are attacked in these events."""
    fighters = {id for event in events if isinstance(event, e.Attacked) for id in (event.who, event.target)}
    return [creature for creature in table.creatures.values() if creature.secret and creature.id in fighters]


def _new_events(difference: Difference, lens: Lens) -> Iterator[e.Event]:
    """The events that an action did not have before, and that the audience may learn of."""
    old, new, old_table, new_table = difference
    old_events = old.events if old else ()
    return (event for event in new.events if event not in old_events and lens.shows(event, old_table, new_table))


def _for_hits_just_made(events: list[e.Event], difference: Difference, after: Table, lens: Lens) -> Iterator[str]:
    open_hits = [event for event in difference.new.events if isinstance(event, e.HitLeftOpen)]
    is_one_roll = len(open_hits) > 1 and any(isinstance(event, e.FeatureUsed) for event in difference.new.events)
    if is_one_roll and any(hit in events for hit in open_hits):
        targets = " ".join(easily_typed(lens.name(hit.target, difference.new_table)) for hit in open_hits)
        yield f"One damage roll serves for them all: damage {targets} N"
    for event in events:
        if isinstance(event, e.HitLeftOpen) and not is_one_roll:
            target = lens.name(event.target, difference.new_table)
            yield f"The hit waits for its damage: damage {easily_typed(target)} N"
        elif isinstance(event, e.DamageTaken) and may_mark_armor(event, after):
            target = lens.name(event.who, difference.new_table)
            yield f"{target} may mark armor: armor {easily_typed(target)}"
        elif isinstance(event, e.ReactionAsked):
            yield asked_in_words(event, after, lens)
        elif isinstance(event, e.FeatureOffered):
            yield from filter(None, [offer_in_words(event, after, lens)])


def _for_past_hits(events: list[e.Event], difference: Difference, lens: Lens) -> Iterator[str]:
    number = difference.new.number
    for event in events:
        if isinstance(event, e.HitLeftOpen):
            target = lens.name(event.target, difference.new_table)
            yield f"#{number} hits, and has no damage yet: insert after {number} damage {easily_typed(target)} N"
        elif isinstance(event, e.ReactionAsked):
            name = lens.name(event.who, difference.new_table)
            yield f"#{number} waits for {name}'s reaction: insert after {number} react {easily_typed(name)} N"
        elif isinstance(event, e.FeatureOffered) and clause_of(event, difference.new_table):
            line = line_for(event, difference.new_table)
            yield f"#{number} now sets off {event.name}: insert after {number} {line}"


def _for_pcs(before: Table, after: Table) -> Iterator[str]:
    for pc in (pc for pc in after.of_kind(Kind.PC) if not pc.secret):
        was = before.creatures.get(pc.id)
        if pc.status == Status.DOWN and (was is None or was.status != Status.DOWN):
            yield f"{pc.name} must choose a death move: death {easily_typed(pc.name)} avoid, risk or blaze"
        if was and pc.value(Track.PICKS) > was.value(Track.PICKS):
            yield f"{pc.name} chooses advancements, such as: advance {easily_typed(pc.name)} hp stress"
