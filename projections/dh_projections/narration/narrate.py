"""A receipt in words."""

from collections.abc import Iterator

from attrs import frozen

from dh_events import Conflict, Receipt
from dh_events import events as e
from dh_events.application.values import comparison_of
from dh_events.history.compare import Comparison, Difference
from dh_events.history.records import Revision, StoredRecord
from dh_events.language.names import listed, quoted
from dh_events.state import Table, fold
from dh_projections.lens import Audience, Lens, lens_for
from dh_projections.narration.effects import effects
from dh_projections.narration.net import net
from dh_projections.narration.telling import tell
from dh_projections.narration.words import track_label
from dh_projections.sessions import Step

_VERBS = {"undo": "Strikes", "redo": "Restores", "amend": "Amends", "insert": "Inserts after", "retell": "Retells"}


@frozen
class Revised:
    """How an action reads before and after. `aimed` marks those that the line named; the rest followed from them."""

    number: int
    aimed: bool
    status: str
    headline: str
    was: str
    now: str


@frozen
class Narration:
    """`changes` are to the table as it stands now. `open` is what the table may enter next."""

    number: int
    kind: str
    headline: str
    story: str
    changes: tuple[str, ...]
    revised: tuple[Revised, ...] = ()
    open: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    preview: bool = False
    repeated: bool = False


def narrate(receipt: Receipt, audience: Audience = "gm") -> Narration:
    """What a line changed and why, what is now open, and what is left to the GM."""
    lens, comparison = lens_for(audience), comparison_of(receipt)
    headline, story, changes = summary(comparison, lens)
    record = comparison.record
    revised = (
        [_revised(record, one, lens) for one in comparison.differences] if record.kind != "play" and lens.gm else []
    )
    conflicted = {conflict.number for conflict in receipt.conflicts}
    shown = [one for one in revised if (one.was or one.now) and one.number not in conflicted]
    shown = [one for one in shown if not one.aimed or record.kind == "correction"]
    notes = (*receipt.notes, *_swallowed(comparison, lens)) if lens.gm else ()
    waiting = tuple(_open(comparison, lens))
    return Narration(
        receipt.number, record.kind, headline or "Recorded", story, changes, tuple(shown), waiting, notes,
        receipt.conflicts if lens.gm else (), receipt.preview, receipt.repeated,
    )  # fmt: skip


def _step(action: Revision, table: Table) -> Step:
    return Step(action, table, fold(table.copy(), action.events))


def summary(comparison: Comparison, lens: Lens) -> tuple[str, str, tuple[str, ...]]:
    record, differences, before, after = comparison
    if record.kind == "play":
        headline, story, changes = tell(Step(record.revisions[0], before, after), lens)
        unmarked = lens.gm and record.revisions[0].said.secret and not headline.endswith("secret)")
        return headline + " (secret)" * unmarked, story, changes
    changes = net(before, after, lens)
    if record.kind == "follow-up":
        step = _step(differences[0].new, differences[0].new_table)
        said = next(one.said for one in step.action.follow_ups if one.number == record.number)
        return _follow_up(record.number, step, lens), lens.text(said.story, said.secret), changes
    if record.kind == "correction":
        return f"{_VERBS[record.verb]} {numbers(record.targets)}", record.reason * lens.gm, changes
    target = record.targets[0]
    versions = [found for one in differences[:1] for found in (one.old, one.new) if found]
    follow_ups = [one.said for version in versions for one in version.follow_ups if one.number == target]
    lines = [said.line for said in follow_ups] or [
        version.said.line for version in versions if version.number == target
    ]
    what = f" ({lines[0]})" if lines and lens.gm else "" if lines else ", a correction"
    return f"{'Undoes' if record.kind == 'undo' else 'Redoes'} #{target}{what}", record.reason * lens.gm, changes


def numbers(targets: tuple[int, ...]) -> str:
    if len(targets) > 4:
        return f"{len(targets)} lines from #{targets[0]} to #{targets[-1]}"
    return listed(f"#{number}" for number in targets)


def _follow_up(number: int, step: Step, lens: Lens) -> str:
    host = step.action.number
    event = next(one for one in step.action.events if isinstance(one, e.FollowedUp) and one.number == number)
    who = lens.name(event.who, step.before)
    hits = [
        phrase.text
        for phrase in effects(step, lens)
        if f"damage to {who}" in phrase.text or f"HP to {who}" in phrase.text
    ]
    if event.kind in ("damage", "reduce", "redirect") and hits:
        return f"{hits[0]}, in #{host}"
    if event.kind in ("armor", "wither", "redirect"):
        what = {"armor": "marks armor against", "wither": f"rolls {event.amount} for", "redirect": "takes"}[event.kind]
        return f"{who} {what} the hit in #{host}"
    return f"#{host} is now {tell(step, lens).headline}"


def _revised(record: StoredRecord, difference: Difference, lens: Lens) -> Revised:
    old, new, old_table, new_table = difference
    parts = {new.number, *(follow_up.number for follow_up in new.follow_ups)}
    inserted = record.verb == "insert"
    aimed = record.number in parts if inserted else bool(parts & set(record.targets))
    then, now = _step(old or new._replace(events=()), old_table), _step(new, new_table)
    stood = bool(old and old.stands)
    head_then, head_now = (tell(step, lens).headline for step in (then, now))
    did, does = ([phrase.change for phrase in effects(step, lens)] for step in (then, now))
    if not stood or not new.stands:
        headline = head_now if new.stands else head_then if stood else new.said.line
        coming = "added" if old is None else "restored" if old.status == "struck" else "comes back"
        return Revised(new.number, aimed, new.status, headline, "", coming if new.stands else new.status)
    was, now_is = [one for one in did if one not in does], [one for one in does if one not in did]
    if head_then != head_now and head_then not in [phrase.text for phrase in effects(then, lens)]:
        was, now_is = [head_then, *was], [head_now, *now_is]
    if old and old.said.story != new.said.story:
        was, now_is = [f"“{old.said.story}”", *was] if old.said.story else was, [f"“{new.said.story}”", *now_is]
    if aimed and old and not was and not now_is and old.said.line != new.said.line:
        was, now_is = [old.said.line], [new.said.line]
    now_is += ["kept, though it no longer fits"] * (new.number in record.keep)
    now_is += ["fits again"] * bool(old and old.status == "kept" and new.status == "live")
    return Revised(new.number, aimed, new.status, head_now, " · ".join(was), " · ".join(now_is))


def _settings(action: Revision | None) -> dict[tuple[str | None, str], int]:
    """How far each `set` moved its number."""
    return {
        (getattr(event, "who", None) or getattr(event, "countdown", None), getattr(event, "track", "")): event.amount
        for event in (action.events if action else ())
        if isinstance(event, e.FearSet | e.TrackChanged | e.CountdownTicked) and event.cause == "set"
    }


def _swallowed(comparison: Comparison, lens: Lens) -> Iterator[str]:
    for old, new, _, table in comparison.differences if comparison.record.kind == "correction" else ():
        was = _settings(old) if old and old.said == new.said else {}
        for (id, track), amount in _settings(new).items():
            if was.get((id, track), amount) != amount:
                what = " ".join(filter(None, [lens.name(id, table), track_label(track)])) if id else "Fear"
                yield f"#{new.number} sets {what} by hand, and swallows this fix. To let it through: undo {new.number}"


def _open(comparison: Comparison, lens: Lens) -> Iterator[str]:
    record, differences, before, after = comparison
    for old, new, _, table in differences:
        for event in [event for event in new.events if not (old and event in old.events)]:
            if isinstance(event, e.HitLeftOpen):
                line = f"damage {_typed(lens.name(event.target, table))} N"
                if record.kind in ("play", "follow-up"):
                    yield f"The hit waits for its damage: {line}"
                elif record.kind == "correction" and lens.gm:
                    yield f"#{new.number} hits, and has no damage yet: insert after {new.number} {line}"
            elif isinstance(event, e.DamageTaken) and record.kind in ("play", "follow-up") and may_armor(event, after):
                yield f"{lens.name(event.who, table)} may mark armor: armor {_typed(lens.name(event.who, table))}"
    for pc in after.of_kind("pc"):
        was = before.creatures.get(pc.id)
        if pc.status == "down" and (was is None or was.status != "down"):
            yield f"{pc.name} must choose a death move: death {_typed(pc.name)} avoid, risk or blaze"
        if was and pc.value("picks") > was.value("picks"):
            yield f"{pc.name} chooses advancements, such as: advance {_typed(pc.name)} hp stress"


def may_armor(hit: e.DamageTaken, table: Table) -> bool:
    pc = table.creatures.get(hit.who)
    return bool(pc and hit.hp and not hit.armor and not hit.direct and pc.value("armor") < (pc.sheet.armor or 0))


def _typed(name: str) -> str:
    return quoted(name).lower() if quoted(name) == name and name.isascii() else quoted(name)
