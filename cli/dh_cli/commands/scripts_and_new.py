"""Commands that start a campaign or enter a script."""

import re
from collections.abc import Iterator
from pathlib import Path

import click

from dh_cli.commands.arguments import paths_meant
from dh_cli.context import LOGS, Context, campaigns_in
from dh_cli.terminal import output, receipts
from dh_cli.wording.text import clean, cleaned
from dh_events import Campaign, NotUnderstood, limits
from dh_events.application.campaign import begin
from dh_events.application.dispatch import pointing_at
from dh_events.errors import pasteable
from dh_events.grammar import scripts
from dh_events.history.stored_lines import said_by
from dh_projections import narrate

_MEBIBYTE = 2**20
_IMPORT = re.compile(r"\s*import\s+(\S.*)", re.IGNORECASE)


@click.command()
@click.argument("name", nargs=-1, required=True)
@click.pass_obj
def new(context: Context, name: tuple[str, ...]) -> None:
    """Starts a campaign, in ./logs unless --log says where."""
    title = " ".join(name)
    campaign = Campaign.create(context.new_path(title), title)
    facts = {"number": 0, "name": campaign.name, "path": str(campaign.path)}
    sentences = [
        *_started(context, campaign),
        "Next: dhlog add a PC called Rune, evasion 12, 5 HP, thresholds 6/12, 3 armor",
    ]
    output.report(facts, sentences, as_json=context.json)


def _started(context: Context, campaign: Campaign) -> Iterator[str]:
    yield f"Started {campaign.name}, in {campaign.path}."
    if not context.stated_path() and len(campaigns_in(LOGS)) > 1:
        yield f"There are now several campaigns here, so choose with --log {pasteable(campaign.path)}, or set DHLOG."


@click.command()
@click.argument("file")
@click.pass_obj
def run(context: Context, file: str) -> None:
    """Enters a script of lines, whole or not at all. `-` is standard input; `new NAME` may come first."""
    text, warnings = _with_imports_read(_read_script(file), Path(file).parent)
    script = scripts.numbered(text)
    new_name = scripts.new_name(script[0][1]) if script else None
    if new_name is None:
        entered = context.campaign.run(text)
    else:
        context.opened, entered = begin(context.new_path(new_name), new_name, script[1:])

    narrations = [narrate(receipt) for receipt in entered]
    if context.json:
        output.write_json({"number": context.campaign.number, "receipts": narrations, "warnings": warnings})
        return
    rows: list[str] = []
    if new_name is not None:
        rows += map(clean, _started(context, context.campaign))
    elif not narrations:
        rows.append("The script holds no lines.")
    for told in narrations:
        rows += receipts.receipt(cleaned(told))
    output.write(rows)
    output.warn(*warnings)


def _with_imports_read(script: str, folder: Path) -> tuple[str, list[str]]:
    """The script with each `import FILE` as the line that holds what was read, and the readers' warnings."""
    rows, warnings = re.split(r"\r\n|\r|\n", script), []
    for index, row in enumerate(rows):
        named = _IMPORT.fullmatch(row)
        if named and not scripts.holds_import(row):
            from dh_events.importers import exported
            from dh_events.importers.files import ImportBatch

            reading = ImportBatch()
            with pointing_at(row, index + 1):
                for word in re.findall(r'"[^"]*"|\S+', named[1].removesuffix(" force")):
                    # A path is tried beside the script first, and then from where the command was run.
                    beside, here = folder / word.strip('"'), Path(word.strip('"'))
                    paths = paths_meant(beside) or paths_meant(here)
                    if not paths:
                        raise NotUnderstood("no_file", f"There is no {beside}.", "A path with spaces needs quotes.")
                    for path in paths:
                        reading.add_path(path)
                line, intent = reading.as_line()
            if named[1].endswith(" force"):
                line.add_force()
            rows[index] = exported.write(line.text, said_by(line, intent).intent)
            warnings += reading.warnings
    return "\n".join(rows), warnings


def _read_script(file: str) -> str:
    try:
        with click.open_file(file, "rb") as opened:
            data: bytes = opened.read(limits.COMMIT_BYTES + 1)
    except OSError as error:
        raise NotUnderstood("no_file", f"Cannot read {file}: {error.strerror}.", "Check the path.") from None
    if len(data) > limits.COMMIT_BYTES:
        raise NotUnderstood("too_large", f"A script is at most {limits.COMMIT_BYTES // _MEBIBYTE} MiB.", "Split it up.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        hint = "Save it as UTF-8, then run it again. PowerShell's `>` writes UTF-16, so export with --to FILE."
        raise NotUnderstood("bad_text", f"{file} is not UTF-8 text.", hint) from None
