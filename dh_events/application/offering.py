"""Where an exact line may not say what was meant, the correction that would say the other thing."""

from collections.abc import Iterator, Sequence

from dh_events import events as e
from dh_events.errors import Answer
from dh_events.events.effects import Does, Trigger, Whom
from dh_events.events.vocabulary import Track
from dh_events.history.compare import Comparison
from dh_events.history.records import GM, RecordKind, Revision
from dh_events.history.timeline import Timeline
from dh_events.language.spelling import typed
from dh_events.plain_data import TAG
from dh_events.rules.features.using import feature_of
from dh_events.state import Table

# Nobody holds more Hope than this, and hardly anybody rolls less.
_LOW_TOTAL = 6


def other_readings(timeline: Timeline, comparisons: Sequence[Comparison]) -> Iterator[Answer]:
    """The offers for a line of play that is about to join this timeline. They are yet to be tried."""
    record, _, table, _ = comparisons[0]
    if len(comparisons) > 1 or record.kind is not RecordKind.PLAY:
        return
    action = record.revisions[0]
    verb = action.said.intent[TAG]
    if verb in ("roll", "attack") and record.seat == GM:
        yield from _for_a_roll(action, table)
    elif verb == "use" and table.switches.get("features") != "off":
        yield from _for_a_feature(action, table)
    elif verb == "import" and table.switches.get("features", "ask") == "ask":
        yield Answer("Features' effects are only offered. To have the certain ones just happen", "rule features auto")
    elif verb == "adjust":
        yield from _for_armor(action, timeline)


def _for_a_roll(action: Revision, table: Table) -> Iterator[Answer]:
    roll = next((event for event in action.events if isinstance(event, e.DualityRolled)), None)
    if roll is None:
        return
    roller, said = table.creatures[roll.who], action.said.intent.get("roll", {})
    amend, name = f"amend {action.number}", typed(roller.name)
    if action.said.intent[TAG] == "attack":
        trait = roller.sheet.weapon_trait
        is_bare = said.get("faces") and said.keys().isdisjoint({"trait", "modifier"})
        if trait and is_bare and dict(roller.sheet.traits or ()).get(trait):
            yield Answer(f"No trait was added. To add {trait.title()}", f"{amend} {trait}")
    elif action.said.line.casefold().startswith("roll "):
        return
    elif said.keys() == {"helpers"}:
        ally = typed(table.creatures[said["helpers"][0]["who"]].name)
        yield Answer(f"That was a roll. If {roller.name} only helps", f"{amend} assist {name} {ally}")
    elif said.keys() == {"total", "side"} and said["total"] <= _LOW_TOTAL and " with " not in action.said.line.lower():
        what = f"{name} {roll.total} hope" if said["side"] == "hope" else f"{roll.total} fear"
        yield Answer("That was a roll. If it was gained", f"{amend} gain {what}")
        yield Answer("If it was spent", f"{amend} spend {what}")


def _for_a_feature(action: Revision, table: Table) -> Iterator[Answer]:
    owner, name = table.creatures[action.said.intent["who"]], action.said.intent["name"]
    feature = feature_of(owner, name)
    clause = next((clause for clause in feature.clauses if clause.trigger == Trigger.USE), None) if feature else None
    if clause and any(effect.does != Does.PAY for effect in clause.effects):
        is_aimed = clause.has(Does.ATTACK) or any(effect.whom in (Whom.OTHER, Whom.CHOSEN) for effect in clause.effects)
        label = "Only its price was paid. For its effects too" + (", add `target NAME` to" if is_aimed else "")
        yield Answer(label, f"amend {action.number} apply {typed(owner.name)} {typed(name)}")


def _for_armor(action: Revision, timeline: Timeline) -> Iterator[Answer]:
    marks = [event for event in action.events if isinstance(event, e.TrackChanged)]
    if len(marks) != 1 or marks[0].track != Track.ARMOR or marks[0].amount != 1:
        return
    who = marks[0].who
    for earlier in timeline.open_before():
        hits = [event for event in earlier.events if isinstance(event, e.DamageTaken) and event.who == who]
        if hits:
            name = typed(timeline.head.creatures[who].name)
            yield Answer(
                f"The hit in #{earlier.number} is as it was. To soften it", f"undo {action.number}, {name} marks armor"
            )
            return
