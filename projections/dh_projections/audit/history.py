"""The undo view: numbered actions, and what was struck or amended and why."""

from collections.abc import Iterator
from datetime import datetime

from attrs import frozen

from dh_events import Campaign, NotUnderstood
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.history.records import Revision, StoredRecord
from dh_events.history.timeline import Timeline
from dh_events.language import names
from dh_events.language.words import plain
from dh_projections.lens import Audience, Lens, lens_for
from dh_projections.narration.telling import KINDS, kind_of, tell
from dh_projections.sessions import Sessions, Step, chosen, steps

_ID_FIELDS = ("who", "target", "source", "countdown", "partner", "foes")


@frozen
class FollowUp:
    """`status` is live, dormant (it no longer fits, and costs nothing) or struck."""

    number: int
    line: str
    status: str


@frozen
class Correction:
    """`was` is the line that it replaced, if it replaced one."""

    number: int
    verb: str
    reason: str
    was: str | None


@frozen
class Row:
    number: int
    session: int
    kind: str
    status: str
    headline: str
    story: str
    changes: tuple[str, ...]
    line: str | None
    secret: bool
    by: str
    time: datetime
    follow_ups: tuple[FollowUp, ...]
    corrections: tuple[Correction, ...]


@frozen
class Next:
    number: int
    line: str


@frozen
class History:
    """`undo` and `redo` are the lines that those words would take next."""

    number: int
    actions: tuple[Row, ...]
    undo: Next | None
    redo: Next | None


def history(
    campaign: Campaign,
    session: Sessions = None,
    *,
    scene: str | None = None,
    creature: str | None = None,
    kind: str | None = None,
    text: str | None = None,
    audience: Audience = "gm",
) -> History:
    """The latest session's actions. A filter searches every session, unless one is given."""
    if kind is not None and kind not in KINDS:
        raise NotUnderstood("unknown_word", f"`{kind}` is not a kind of action.", f"Choose from {', '.join(KINDS)}.")
    filtered = any(given is not None for given in (scene, creature, kind, text))

    def read(timeline: Timeline) -> History:
        lens = lens_for(audience, timeline.head)
        found = chosen(timeline, "all" if filtered and session is None else session)
        ids = None if creature is None else set(ids_named(timeline, creature, lens, every=True))
        rows = []
        for span in found:
            for step in steps(timeline, span.start, span.stop):
                if _concerns(timeline, step, ids) and _in_scene(step, scene, lens):
                    row = row_of(timeline, step, span.number, lens)
                    if row and kind in (None, row.kind) and (text is None or _mentions(row, text)):
                        rows.append(row)
        return _with_steps(timeline, rows, lens)

    return view_of(campaign).read(read)


def recent(campaign: Campaign, count: int, audience: Audience) -> History:
    """The last few actions, whatever their sessions, for a live screen."""

    def read(timeline: Timeline) -> History:
        lens, end = lens_for(audience, timeline.head), len(timeline.order)
        rows = [row_of(timeline, step, step.after.session, lens) for step in steps(timeline, max(end - count, 0), end)]
        return _with_steps(timeline, [row for row in rows if row], lens)

    return view_of(campaign).read(read)


def _with_steps(timeline: Timeline, rows: list[Row], lens: Lens) -> History:
    undo, redo = (timeline.next_undo(), timeline.next_redo()) if lens.gm else (None, None)
    return History(timeline.last, tuple(rows), _next(undo), _next(redo))


def _next(record: StoredRecord | None) -> Next | None:
    return record and Next(record.number, record.line)


def ids_named(timeline: Timeline, name: str, lens: Lens, every: bool = False) -> list[str]:
    """Creatures and countdowns by name, those long gone too. The latest comes last."""
    known = {id: found.name for id, found in timeline.base.creatures.items()}
    known |= {id: found.name for id, found in timeline.base.countdowns.items() if lens.gm or not found.secret}
    for action in timeline.between():
        for event in action.events:
            if isinstance(event, e.CreatureAdded | e.PhaseChanged):
                known[event.who] = event.name
            elif isinstance(event, e.CountdownStarted) and (lens.gm or not event.secret):
                known[event.countdown] = event.name
    choices = [(lens.renamed.get(id, known[id]), id) for id in known]
    found = names.matching(name, choices)
    if not found:
        near = names.closest(name, [name for name, _ in choices])
        hint = f"Did you mean `{near}`?" if near else "`state` shows who is at the table."
        raise NotUnderstood("unknown_name", f"Nothing is called `{name}`.", hint)
    present = {id: name for id, name in found.items() if timeline.head.name_of(id)}
    found = found if every else present or found
    if not every and len(set(found.values())) > 1:
        could_be = names.listed(dict.fromkeys(found.values()), "or", 8)
        raise NotUnderstood("ambiguous_name", f"`{name}` could be {could_be}.", "Say which.")
    return list(found)


def _last_events(timeline: Timeline, action: Revision) -> tuple[e.Event, ...]:
    """For a struck action, those that it had when it last stood."""
    versions = [
        *timeline.record(action.number).revisions[:1],
        *(one for _, one in timeline.revised.get(action.number, ())),
    ]
    return action.events or next((one.events for one in reversed(versions) if one.stands), ())


def _concerns(timeline: Timeline, step: Step, ids: set[str] | None) -> bool:
    if ids is None:
        return True
    values = (getattr(event, field, None) for event in _last_events(timeline, step.action) for field in _ID_FIELDS)
    return any(ids.intersection(value if isinstance(value, tuple) else [value]) for value in values)


def _in_scene(step: Step, wanted: str | None, lens: Lens) -> bool:
    scene = step.after.scene
    return wanted is None or bool(scene and plain(wanted) in plain(lens.text(scene.title, scene.secret)))


def _mentions(row: Row, text: str) -> bool:
    said = [row.headline, row.story, row.line or "", *(one.line for one in row.follow_ups)]
    return plain(text) in plain("\n".join([*said, *(one.reason for one in row.corrections)]))


def row_of(timeline: Timeline, step: Step, session: int, lens: Lens) -> Row | None:
    action, record = step.action, timeline.record(step.action.number)
    headline, story, changes = tell(step, lens) if action.stands else (action.said.line * lens.gm, "", ())
    if not headline:
        return None
    counted = {event.number for event in action.events if isinstance(event, e.FollowedUp)}
    follow_ups = [
        FollowUp(number, said.line, "struck" if struck else "live" if number in counted else "dormant")
        for number, said, struck in action.follow_ups * lens.gm
    ]
    return Row(
        action.number, session, kind_of(_last_events(timeline, action)), action.status if lens.gm else "live",
        headline, story, changes, action.said.line if lens.gm else None, action.said.secret and lens.gm,
        "gm" if record.seat == "gm" else lens.name(record.seat, step.before), record.time,
        tuple(follow_ups), tuple(_corrections(timeline, action)) if lens.gm else (),
    )  # fmt: skip


def _corrections(timeline: Timeline, action: Revision) -> Iterator[Correction]:
    """The records that changed what the action says or whether it stands, less those that were stepped back."""
    found: dict[int, Correction] = {}
    undone: dict[int, Correction] = {}
    for number, new in timeline.revised.get(action.number, ()):
        record, old = timeline.record(number), timeline.as_of(action.number, number - 1)
        target = record.targets[0] if record.targets else 0
        if record.kind == "undo" and target in found and target != action.number:
            undone[target] = found.pop(target)
        elif record.kind == "redo":
            found |= {target: undone.pop(target)} if target in undone else {}
            found.pop(-target, None)
        elif record.kind == "undo" and target == action.number:
            found[-target] = Correction(number, "undo", record.reason, None)
        elif record.kind == "correction" and (verb := _verb(record, old, new)):
            lines = {one.said.line for one in new.follow_ups} | {new.said.line}
            was = [said.line for said in (old.said, *(one.said for one in old.follow_ups))] if old else []
            found[number] = Correction(
                number, verb, record.reason, next((one for one in was if one not in lines), None)
            )
    return iter(found.values())


def _verb(record: StoredRecord, old: Revision | None, new: Revision) -> str:
    if old is None or (old.said, old.follow_ups, old.status == "struck") != (
        new.said,
        new.follow_ups,
        new.status == "struck",
    ):
        return record.verb
    if new.number in record.keep or new.number in record.drop:
        return "keep" if new.number in record.keep else "drop"
    return "return" if old.status == "dropped" and new.stands else ""
