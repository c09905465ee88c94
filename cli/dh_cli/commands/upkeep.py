"""Commands that work on a log as a whole."""

from itertools import count, groupby
from pathlib import Path

import click

from dh_cli.commands.invoke import FILE, NUMBER
from dh_cli.context import Context, file_name
from dh_cli.terminal import output
from dh_cli.terminal.text import clean
from dh_events.language.names import listed
from dh_events.upkeep import check as checking
from dh_events.upkeep import export as exporting
from dh_events.upkeep import fork as forking
from dh_events.upkeep import repair as repairing
from dh_projections.narration.words import counted

_TO = click.option("--to", type=FILE, help="The new file.")


def _unused(folder: Path, name: str) -> Path:
    """In a folder of its own, so that the original stays the only campaign in ./logs."""
    paths = (folder / file_name(name if n == 1 else f"{name[:40]} {n}") for n in count(1))
    return next(path for path in paths if not path.exists())


@click.command()
@click.option("--format", type=click.Choice(["script", "jsonl"], case_sensitive=False), default="script")
@click.pass_obj
def export(context: Context, format: str) -> None:
    """Prints the whole log, secrets too: a script that `run` rebuilds, or JSON Lines."""
    if context.json or format == "jsonl":
        output.write(list(exporting.json_lines(context.campaign)))
    else:
        output.write_exactly(exporting.script(context.campaign))


@click.command()
@click.argument("name", required=False)
@click.option("--at", type=NUMBER, metavar="N", help="From after action N, as corrected since.")
@click.option("--as-seen", is_flag=True, help="With --at: as it looked then, before later corrections.")
@_TO
@click.pass_obj
def fork(context: Context, name: str | None, at: int | None, as_seen: bool, to: Path | None) -> None:
    """Branches a new campaign from any point, to try a what-if or play a fight again."""
    campaign = context.campaign
    name = name or f"{campaign.name[:70]} (fork)"
    forked = forking.fork(campaign, to or _unused(campaign.path.parent / "forks", name), name, at, as_seen)
    lines = [f"Forked {campaign.name} into {forked.path}.", f"To play it: dhlog --log {forked.path} play"]
    output.show(
        {"number": forked.number, "name": name, "path": str(forked.path)}, lambda _: map(clean, lines), context.json
    )


@click.command()
@click.pass_obj
def check(context: Context) -> int:
    """Verifies every frame, that every number stays in range, and the snapshot. It changes nothing."""
    found = checking.check(context.path())
    verdict = "`dhlog repair` saves what it can into a new file." if found.problems else "All is well."
    summary = f"{counted(found.records, 'record')} in {found.bytes:,} bytes; snapshot: {found.snapshot}."
    lines = [summary, *found.problems, *found.notes, verdict]
    output.show({"ok": not found.problems, **found._asdict()}, lambda _: map(clean, lines), context.json)
    return 3 if found.problems else 0


def _runs(numbers: list[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return listed(f"#{run[0]}" + f" to #{run[-1]}" * (len(run) > 1) for run in runs)


@click.command()
@_TO
@click.pass_obj
def repair(context: Context, to: Path | None) -> None:
    """Salvages a damaged log into a new file, and says what is missing. The original is not touched."""
    path = context.path()
    to = to or _unused(path.parent / "repaired", path.stem)
    found = repairing.repair(path, to)
    missing = [
        f"Missing: {_runs(found.lost)}. A note holds each place; put a line back with `amend N LINE`."
        * bool(found.lost),
        f"These needed a missing line, and are now notes of what was typed: {_runs(found.unfit)}." * bool(found.unfit),
        f"The last {found.trailing_bytes} bytes cannot be read, so any line after #{found.records} is missing."
        * bool(found.trailing_bytes),
        "The header is missing, so the campaign is named after its file." * found.header_lost,
    ]
    lines = [
        f"Saved {counted(found.records, 'record')} into {to}.",
        *(list(filter(None, missing)) or ["Nothing is missing."]),
    ]
    lines.append(f"Look it over with `dhlog --log {to} history`, then move it over {path}.")
    output.show({"path": str(to), **found._asdict()}, lambda _: map(clean, lines), context.json)
