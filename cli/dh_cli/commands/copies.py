"""Commands for a log that has lost lines, or has been played on in two places."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import click

from dh_cli.commands.arguments import FILE
from dh_cli.commands.upkeep import unused_path
from dh_cli.context import LOGS, Context, campaigns_in
from dh_cli.terminal import lines, merge_questions, output
from dh_cli.terminal.text import columns
from dh_cli.wording.text import clean
from dh_events import NotUnderstood, Refused, accept_loss
from dh_events.errors import pasteable
from dh_events.grammar.words import Line, check_choices, split
from dh_events.store.backup_folder import BackupFolder
from dh_events.store.moved_logs import missing_from
from dh_events.upkeep.merge import merge
from dh_events.upkeep.restore import Backup, Plan, backups_of, carry_out, copy_out, plan_going_back, plan_restore
from dh_projections.narration.words import counted

Command = TypeVar("Command", bound=Callable[..., None])


def _merge_options(command: Command) -> Command:
    keep = "Conflicts that happened anyway, or twice: numbers, or all."
    drop = "Conflicts to let lapse, or lines typed into both copies that happened once: numbers, or all."
    command = click.option("--drop", multiple=True, metavar="N", help=drop)(command)
    command = click.option("--keep", multiple=True, metavar="N", help=keep)(command)
    return click.option("--preview", is_flag=True, help="Show what would be added, and write nothing.")(command)


def _choices(keep: tuple[str, ...], drop: tuple[str, ...]) -> Line:
    """Read as a line's options are, so that both take the same lists and ranges."""
    options = split(" ".join([*(f"--keep {one}" for one in keep), *(f"--drop {one}" for one in drop)]))
    check_choices(options)
    return options


@click.command("restore")
@click.argument("backup", type=click.IntRange(1), required=False)
@click.option(
    "--list", "listing", is_flag=True, help="Show this computer's backups of the campaign, with their numbers."
)
@click.option("--accept", is_flag=True, help="Play on with the log as it is. What it lost stays in a backup.")
@click.option("--to", type=FILE, help="Write the backup to this new file, and leave the log alone.")
@_merge_options
@click.pass_obj
def restore_log(
    context: Context,
    *,
    backup: int | None,
    listing: bool,
    accept: bool,
    to: Path | None,
    preview: bool,
    keep: tuple[str, ...],
    drop: tuple[str, ...],
) -> None:
    """Gets back the lines that a log has lost, from this computer's backups. BACKUP is a number from --list."""
    path = _log_to_restore(context)
    if listing + accept + bool(to) + bool(preview or keep or drop) > 1 or (backup and (listing or accept)):
        raise NotUnderstood("bad_option", "Those do not go together.", "For its options: dhlog help restore")
    if listing:
        _list(context, path)
    elif accept:
        kept = accept_loss(path)
        sentence = f"Play can go on. What the log lost is in {kept}." if kept else "There is no loss to accept."
        output.report({"kept": kept and str(kept)}, [sentence], as_json=context.json)
    elif to:
        chosen = _numbered(path, backup or 1)
        copy_out(path, chosen, to)
        sentence = f"Wrote backup {backup or 1} into {to}."
        output.report({"path": str(to), "records": chosen.records}, [sentence], as_json=context.json)
    else:
        _restore(context, path, backup, _choices(keep, drop), preview=preview)


def _log_to_restore(context: Context) -> Path:
    """A log that was deleted from ./logs comes before a demo."""
    missing = [] if context.stated_path() or campaigns_in(LOGS) else missing_from(LOGS)
    return missing[0] if len(missing) == 1 else context.path()


def _restore(context: Context, path: Path, backup: int | None, choices: Line, *, preview: bool) -> None:
    def planned() -> Plan | None:
        if backup:
            return plan_going_back(path, _numbered(path, backup))
        return plan_restore(path, keep=choices.keep, drop=choices.drop)

    asks = output.is_interactive() and not preview and not context.json
    plan = planned()
    while asks and plan and plan.merged and plan.conflicts:
        merge_questions.ask_next(plan.merged, choices.keep, choices.drop)
        plan = planned()
    facts = {"path": str(path), "preview": preview, "lines": len(plan.added) if plan else 0}
    if plan is None:
        sentence = f"{path} has every line that this computer has seen in it. For older backups: dhlog restore --list"
        output.report(facts, [sentence], as_json=context.json)
        return
    if not context.json:
        output.write(merge_questions.restore_account(plan, preview=preview or asks or bool(plan.conflicts)))
    if plan.merged and plan.conflicts and not preview and not context.json:
        # The account has just listed them.
        error = plan.merged.unsettled()
        raise Refused(error.code, error.message, error.hint)
    if asks:
        lines.confirm("Restore it?")
    set_aside = None if preview else carry_out(plan)
    facts |= {
        "added": [record.line for record in plan.added],
        "removed": [record.line for record in plan.removed],
        "conflicts": plan.conflicts,
    }
    output.report(facts, [] if preview else _what_came_back(plan, set_aside), as_json=context.json)


def _list(context: Context, path: Path) -> None:
    found = list(backups_of(path))
    if context.json:
        output.write_json([one._asdict() | {"path": str(one.path)} for one in found])
        return
    rows = [
        [
            str(number),
            f"{one.saved:%Y-%m-%d %H:%M}",
            clean(one.name),
            f"{one.records:,}{' (damaged)' if one.is_damaged else ''}",
            one.path.name,
        ]
        for number, one in enumerate(found, 1)
    ]
    heading = ["Backup", "Saved", "Campaign", "Records", "File"]
    output.write(columns([heading, *rows], header=True) if rows else ["There are none yet."])
    output.write([clean(f"They are kept in {found[0].path.parent if found else BackupFolder.of(path).path}")])


def _numbered(path: Path, number: int) -> Backup:
    found = list(backups_of(path))
    if number > len(found):
        raise Refused("no_backup", f"This computer has no backup {number} of {path}.", "See: dhlog restore --list")
    return found[number - 1]


def _what_came_back(plan: Plan, set_aside: Path | None) -> Iterator[str]:
    after = ", after the newer ones that it had" if plan.merged else ""
    yield f"Restored {plan.path}. {counted(len(plan.added), 'line')} came back{after}."
    if set_aside:
        yield f"What was there is kept as {set_aside}."


@click.command("merge")
@click.argument("other", type=FILE)
@click.option("--to", type=FILE, help="The new file.")
@_merge_options
@click.pass_obj
def merge_logs(
    context: Context, *, other: Path, to: Path | None, preview: bool, keep: tuple[str, ...], drop: tuple[str, ...]
) -> None:
    """Joins this log and another copy of it into a new file. Neither is touched."""
    path = context.path()
    to = to or unused_path(path.parent / "merged", path.stem)
    choices = _choices(keep, drop)
    if output.is_interactive() and not preview and not context.json:
        while (tried := merge(path, other, None, keep=choices.keep, drop=choices.drop)).conflicts:
            merge_questions.ask_next(tried, choices.keep, choices.drop)
    merged = merge(path, other, None if preview else to, keep=choices.keep, drop=choices.drop)
    if context.json:
        facts = {"path": None if preview else str(to), "number": merged.timeline.last, "added": len(merged.added)}
        outcome = {"changes": merge_questions.changes(merged), "conflicts": merged.conflicts, "notes": merged.notes}
        output.write_json(facts | {"preview": preview} | outcome)
        return
    output.write(merge_questions.merge_account(merged, other.name, label="Preview:" if preview else "Merged:"))
    if not preview:
        next_step = f"Wrote {to}. Look it over with `dhlog --log {pasteable(to)} history`, then move it over {path}."
        output.write([clean(next_step)])
