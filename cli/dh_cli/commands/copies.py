"""Commands for a log that has lost lines, or has been played on in two places."""

from collections.abc import Iterator
from pathlib import Path

import click

from dh_cli.commands.arguments import FILE
from dh_cli.commands.upkeep import unused_path
from dh_cli.context import Context
from dh_cli.terminal import output, receipts
from dh_cli.terminal.receipts import INDENT
from dh_cli.terminal.text import columns, paint
from dh_cli.wording.text import clean, cleaned
from dh_events import NotUnderstood, Refused
from dh_events.errors import pasteable
from dh_events.history.records import Standing
from dh_events.language.words import check_choices, split
from dh_events.store import backups
from dh_events.upkeep.merge import Merged, merge
from dh_events.upkeep.restore import Backup, Restored, backups_of, compared, copy_out, restore
from dh_projections.lens import lens_for
from dh_projections.narration.net import net_changes
from dh_projections.narration.words import counted

_LINES_LISTED = 20


@click.command("restore")
@click.argument("backup", type=click.IntRange(1), required=False)
@click.option(
    "--list", "listing", is_flag=True, help="Show this computer's backups of the campaign, with their numbers."
)
@click.option("--accept", is_flag=True, help="Play on with the log as it is. What it lost stays in a backup.")
@click.option("--to", type=FILE, help="Write the backup to this new file, and leave the log alone.")
@click.pass_obj
def restore_log(context: Context, *, backup: int | None, listing: bool, accept: bool, to: Path | None) -> None:
    """Gets back the lines that a log has lost, from this computer's backups. BACKUP is a number from --list."""
    path = context.path()
    if listing + accept + bool(backup or to) > 1:
        raise NotUnderstood("bad_option", "Those do not go together.", "For its options: dhlog help restore")
    if listing:
        _list(context, path)
    elif accept:
        kept = compared(path).accept()
        sentence = f"Play can go on. What the log lost is in {kept}." if kept else "The log has lost nothing."
        output.report({"kept": kept and str(kept)}, [sentence], as_json=context.json)
    elif to:
        chosen = _numbered(path, backup or 1)
        copy_out(chosen, to)
        sentence = f"Wrote {counted(chosen.records, 'record')} into {to}."
        output.report({"path": str(to), "records": chosen.records}, [sentence], as_json=context.json)
    else:
        restored = restore(path, _numbered(path, backup) if backup else None)
        facts = {"path": str(path), "lines": restored.lines if restored else 0}
        output.report(facts, _what_came_back(path, restored), as_json=context.json)


def _list(context: Context, path: Path) -> None:
    found = list(backups_of(path))
    if context.json:
        output.write_json([{"path": str(one.path), "saved": one.saved, "records": one.records} for one in found])
        return
    rows = [
        [str(at), f"{one.saved:%Y-%m-%d %H:%M}", f"{one.records:,}", one.path.name] for at, one in enumerate(found, 1)
    ]
    output.write(
        columns([["Backup", "Saved", "Records", "File"], *rows], header=True) if rows else ["There are none yet."]
    )
    output.write([clean(f"They are kept in {backups.folder_for(path)}")])


def _numbered(path: Path, number: int) -> Backup:
    found = list(backups_of(path))
    if number > len(found):
        raise Refused("no_backup", f"This computer has no backup {number} of {path}.", "See: dhlog restore --list")
    return found[number - 1]


def _what_came_back(path: Path, restored: Restored | None) -> Iterator[str]:
    if restored is None:
        yield f"{path} has every line that this computer has seen in it. For older backups: dhlog restore --list"
        return
    after = ", after the newer ones that it had" if restored.merged else ""
    yield f"Restored {path}. {counted(restored.lines, 'line')} came back{after}."
    if restored.set_aside:
        yield f"What was there is kept as {restored.set_aside}."


@click.command("merge")
@click.argument("other", type=FILE)
@click.option("--to", type=FILE, help="The new file.")
@click.option("--preview", is_flag=True, help="Show what would be added, and write nothing.")
@click.option("--keep", multiple=True, metavar="N", help="Conflicts that happened anyway: numbers, or all.")
@click.option("--drop", multiple=True, metavar="N", help="Conflicts to let lapse: numbers, or all.")
@click.pass_obj
def merge_logs(
    context: Context, *, other: Path, to: Path | None, preview: bool, keep: tuple[str, ...], drop: tuple[str, ...]
) -> None:
    """Joins this log and another copy of it into a new file. Neither is touched."""
    path = context.path()
    to = to or unused_path(path.parent / "merged", path.stem)
    # Read as a line's options are, so that both take the same lists and ranges.
    options = split(" ".join([*(f"--keep {one}" for one in keep), *(f"--drop {one}" for one in drop)]))
    check_choices(options)
    if output.is_interactive() and not preview and not context.json:
        _settle(path, other, options.keep, options.drop)
    merged = merge(path, other, None if preview else to, keep=options.keep, drop=options.drop)
    changes = net_changes(merged.before, merged.timeline.head, lens_for("gm"))
    if context.json:
        facts = {"path": None if preview else str(to), "number": merged.timeline.last, "added": len(merged.added)}
        output.write_json(
            facts | {"preview": preview, "changes": changes, "conflicts": merged.conflicts, "notes": merged.notes}
        )
        return
    output.write(_account(merged, cleaned(changes), other, preview=preview))
    if not preview:
        next_step = f"Wrote {to}. Look it over with `dhlog --log {pasteable(to)} history`, then move it over {path}."
        output.write([clean(next_step)])


def _settle(path: Path, other: Path, keep: list[int | str], drop: list[int | str]) -> None:
    """Asks about each conflict, and adds the answer to these lists."""
    from dh_cli.terminal.lines import settle

    settle(lambda: merge(path, other, None, keep=keep, drop=drop).conflicts, keep, drop)


def _account(merged: Merged, changes: tuple[str, ...], other: Path, *, preview: bool) -> Iterator[str]:
    label = paint("Preview:" if preview else "Merged:", "bold")
    if not merged.added:
        yield f"{label} {clean(other.name)} has no line that this log lacks."
        return
    yield f"{label} {counted(len(merged.added), 'line')} from {clean(other.name)}, after this log's own"
    for record in merged.added[:_LINES_LISTED]:
        action = merged.timeline.actions.get(record.number)
        status = f" ({action.status})" if action and action.status is not Standing.LIVE and not merged.conflicts else ""
        yield clean(f"{INDENT}#{record.number} {record.line[:100]}{status}")
    if len(merged.added) > _LINES_LISTED:
        yield f"{INDENT}and {len(merged.added) - _LINES_LISTED:,} more"
    yield from receipts.packed(changes or ["unchanged"], INDENT + paint("Table now: ", "bold"))
    yield from (INDENT + paint(f"! {clean(note)}", "dim") for note in merged.notes)
    yield from receipts.open_conflicts(cleaned(merged.conflicts))
