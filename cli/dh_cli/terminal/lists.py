"""History, ledgers, rulings and the beats of a replay."""

from collections.abc import Iterator, Sequence

from dh_cli.terminal.receipts import INDENT, headed, packed
from dh_cli.terminal.text import columns, paint, tinted
from dh_projections.audit.history import Correction, History, Row
from dh_projections.audit.ledger import Ledger
from dh_projections.audit.rulings import Ruling
from dh_projections.narration.words import cause_words
from dh_projections.story.replay import Beat, Replay

_DONE = {
    "undo": "struck", "redo": "restored", "amend": "amended", "insert": "inserted", "retell": "retold", "keep": "kept",
    "drop": "dropped", "return": "brought back",
}  # fmt: skip


def corrected(correction: Correction) -> str:
    was = f" (was: {correction.was})" if correction.was else ""
    return f"{_DONE[correction.verb]} by #{correction.number}{': ' * bool(correction.reason)}{correction.reason}{was}"


def history(view: History) -> Iterator[str]:
    session, several = None, len({row.session for row in view.actions}) > 1
    for row in view.actions:
        if several and row.session != session:
            session = row.session
            yield paint(f"── Session {session} ──", "dim")
        yield from _row(row)
    if not view.actions:
        yield "No action matches." if view.number else "Nothing is recorded yet."
    steps = [
        f"`{word}` takes #{next.number}: {next.line}"
        for word, next in (("undo", view.undo), ("redo", view.redo))
        if next
    ]
    yield from ["", *steps] * bool(steps)


def _row(row: Row) -> Iterator[str]:
    if row.status in ("struck", "dropped"):
        yield paint(f"#{row.number} [{row.status}] ", "dim") + paint(row.headline, "dim", "struck")
    else:
        flags = ["kept"] * (row.status == "kept") + ["secret"] * row.secret + [f"by {row.by}"] * (row.by != "gm")
        yield headed(f"#{row.number}", "".join(f"[{flag}] " for flag in flags) + row.headline, row.story)
        yield from packed(row.changes)
    for follow_up in row.follow_ups:
        yield f"{INDENT}+ #{follow_up.number} {follow_up.line}" + f" [{follow_up.status}]" * (
            follow_up.status != "live"
        )
    yield from (INDENT + paint(f"* {corrected(correction)}", "yellow") for correction in row.corrections)


def ledger(view: Ledger, most: int | None) -> Iterator[str]:
    shown = view.changes[-most:] if most else view.changes
    rows = [["", "Change", "Total", "Why", ""]]
    if earlier := len(view.changes) - len(shown):
        rows.append(
            ["", "", str(view.changes[earlier - 1].total), f"from {earlier} earlier changes", "--all lists them"]
        )
    for one in shown:
        lost = f", {one.lost} {'lost at the cap' if one.amount >= 0 and one.total else 'short'}" * bool(one.lost)
        told = one.headline + (paint(f" — {one.story}", "cyan") if one.story else "")
        rows.append([f"#{one.number}", f"{one.amount:+}", str(one.total), tinted(cause_words(one.cause) + lost), told])
    yield from columns(rows, right=[0, 1, 2], header=True) if shown else ()
    yield paint(f"{view.title}: {view.value}", "bold")


def rulings(found: Sequence[Ruling]) -> Iterator[str]:
    rows = [
        [
            f"#{one.number}",
            str(one.session),
            one.kind + ", undone" * (not one.stands),
            one.line * (one.kind != "ruling"),
            one.reason,
        ]
        for one in found
    ]
    yield from (
        columns([["", "Session", "Kind", "Line", "Reason"], *rows], [0, 1], True) if rows else ["No rulings yet."]
    )


def beat(one: Beat) -> Iterator[str]:
    yield headed(f"#{one.number}", one.headline, one.story)
    yield from packed(one.changes)
    if one.turning_point:
        yield INDENT + paint(f"* Turning point: {one.turning_point}", "yellow")


def replay(view: Replay) -> Iterator[str]:
    yield paint(f"{view.campaign} · {view.title}" + " · as seen" * view.as_seen, "bold")
    for one in view.beats:
        yield from [""] * one.starts_scene
        yield from beat(one)
        if one.kind not in ("setup", "story") and one.state.pcs:
            pcs = (
                f"{name} {pc.hope} Hope, {pc.hp_marked}/{pc.hp_max or '?'} HP marked"
                for name, pc in one.state.pcs.items()
            )
            yield INDENT + paint(" | ".join([f"Fear {one.state.fear}", *pcs]), "dim")
