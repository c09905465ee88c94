"""History, ledgers, rulings and the beats of a replay, as rows of text."""

from collections.abc import Iterator, Sequence

from dh_cli.terminal.receipts import INDENT, headed, packed, story_after
from dh_cli.terminal.text import columns, paint, tinted
from dh_cli.wording.history import corrected
from dh_events.history.records import GM, Standing
from dh_projections.audit.history import FollowUpStatus, History, Row
from dh_projections.audit.ledger import Change, Ledger
from dh_projections.audit.rulings import Ruling, RulingKind
from dh_projections.narration.words import cause_words
from dh_projections.story.replay import Replay, ReplayBeat
from dh_projections.table.state import State


def history(view: History) -> Iterator[str]:
    """Each action with its follow-ups and corrections, and then what `undo` and `redo` would take."""
    several_sessions = len({action.session for action in view.actions}) > 1
    session = None
    for action in view.actions:
        if several_sessions and action.session != session:
            session = action.session
            yield paint(f"── Session {session} ──", "dim")
        yield from _action(action)
    if not view.actions:
        yield "No action matches." if view.number else "Nothing is recorded yet."

    if view.undo or view.redo:
        yield ""
    if view.undo:
        yield f"`undo` takes #{view.undo.number}: {view.undo.line}"
    if view.redo:
        yield f"`redo` takes #{view.redo.number}: {view.redo.line}"


def _action(action: Row) -> Iterator[str]:
    if action.status in (Standing.STRUCK, Standing.DROPPED):
        yield paint(f"#{action.number} [{action.status}] ", "dim") + paint(action.headline, "dim", "struck")
    else:
        yield headed(f"#{action.number}", _flags(action) + action.headline, action.story)
        yield from packed(action.changes)
    for follow_up in action.follow_ups:
        flag = "" if follow_up.status == FollowUpStatus.LIVE else f" [{follow_up.status}]"
        yield f"{INDENT}+ #{follow_up.number} {follow_up.line}{flag}"
    for correction in action.corrections:
        yield INDENT + paint(f"* {corrected(correction)}", "yellow")


def _flags(action: Row) -> str:
    flags = ""
    if action.status == Standing.KEPT:
        flags += "[kept] "
    if action.secret:
        flags += "[secret] "
    if action.by != GM:
        flags += f"[by {action.by}] "
    return flags


def ledger(view: Ledger, most: int | None) -> Iterator[str]:
    """The last `most` changes to a number, or all of them, and its value now."""
    shown = view.changes[-most:] if most else view.changes
    rows = [["", "Change", "Total", "Why", ""]]
    earlier = len(view.changes) - len(shown)
    if earlier:
        carried = view.changes[earlier - 1].total
        rows.append(["", "", str(carried), f"from {earlier} earlier changes", "--all lists them"])
    rows += [_change_row(change) for change in shown]
    if shown:
        yield from columns(rows, right=(0, 1, 2), header=True)
    yield paint(f"{view.title}: {view.value}", "bold")


def _change_row(change: Change) -> list[str]:
    why = cause_words(change.cause)
    if change.lost:
        overflowed = change.amount >= 0 and change.total != 0
        why += f", {change.lost} lost at the cap" if overflowed else f", {change.lost} short"
    action = change.headline + story_after(change.story)
    return [f"#{change.number}", f"{change.amount:+}", str(change.total), tinted(why), action]


def rulings(view: Sequence[Ruling]) -> Iterator[str]:
    """Each correction, forced line and ruling, with its reason."""
    if not view:
        yield "No rulings yet."
        return
    heads = ["", "Session", "Kind", "Line", "Reason"]
    yield from columns([heads, *map(_ruling_row, view)], right=(0, 1), header=True)


def _ruling_row(ruling: Ruling) -> list[str]:
    kind = ruling.kind if ruling.stands else f"{ruling.kind}, undone"
    # The line of a plain ruling would only repeat its reason.
    text = "" if ruling.kind == RulingKind.RULING else ruling.line
    return [f"#{ruling.number}", str(ruling.session), kind, text, ruling.reason]


def told_beat(beat: ReplayBeat) -> Iterator[str]:
    """What happened in one beat of a replay."""
    yield headed(f"#{beat.number}", beat.headline, beat.story)
    yield from packed(beat.changes)
    if beat.turning_point:
        yield INDENT + paint(f"* Turning point: {beat.turning_point}", "yellow")
    if beat.first_entered:
        yield INDENT + paint(f"Corrected. First entered as: {beat.first_entered}", "dim")
    elif beat.corrected:
        yield INDENT + paint("Corrected", "dim")
    if beat.gm_only:
        yield INDENT + paint("Players do not get this", "dim")


def replay(view: Replay) -> Iterator[str]:
    """Every beat, with the party's numbers after each that could have changed them."""
    title = f"{view.campaign} · {view.title}"
    if view.as_seen:
        title += " · as seen"
    yield paint(title, "bold")
    for beat in view.beats:
        if beat.starts_scene:
            yield ""
        yield from told_beat(beat)
        if beat.kind not in ("setup", "story") and beat.state.pcs:
            yield INDENT + paint(_tally(beat.state), "dim")


def _tally(now: State) -> str:
    pcs = [f"{name} {pc.hope} Hope, {pc.hp_marked}/{pc.hp_max or '?'} HP marked" for name, pc in now.pcs.items()]
    return " | ".join([f"Fear {now.fear}", *pcs])
