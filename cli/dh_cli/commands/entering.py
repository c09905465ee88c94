"""Commands that write: new, run and import."""

import sys
from pathlib import Path

import click

from dh_cli.context import LOGS, Context
from dh_cli.terminal import output, receipts
from dh_cli.terminal.text import clean, cleaned
from dh_events import Campaign, NotUnderstood, limits
from dh_events.application.campaign import begin, scribe_of
from dh_events.application.entering import Incoming
from dh_events.language import scripts
from dh_events.language.names import listed, quoted
from dh_projections import narrate, to_json
from dh_projections.narration.words import counted, sheet_phrases


def _started(context: Context, campaign: Campaign) -> list[str]:
    several = not context.stated_path() and len(list(LOGS.glob("*.dhlog"))) > 1
    choose = f"There are now several campaigns here, so choose with --log {campaign.path}, or set DHLOG."
    return [clean(line) for line in [f"Started {campaign.name}, in {campaign.path}.", *[choose] * several]]


@click.command()
@click.argument("name", nargs=-1, required=True)
@click.pass_obj
def new(context: Context, name: tuple[str, ...]) -> None:
    """Starts a campaign, in ./logs unless --log says where."""
    campaign = Campaign.create(context.new_path(" ".join(name)), " ".join(name))
    if context.json:
        output.write_json({"number": 0, "name": campaign.name, "path": str(campaign.path)})
    else:
        output.write([*_started(context, campaign), "Next: dhlog pc add Rune evasion 12 hp 5 thresholds 6/12 armor 3"])


def _read_script(file: str) -> str:
    try:
        with click.open_file(file, "rb") as opened:
            data: bytes = opened.read(limits.COMMIT_BYTES + 1)
        if len(data) > limits.COMMIT_BYTES:
            raise NotUnderstood("too_large", f"A script is at most {limits.COMMIT_BYTES >> 20} MiB.", "Split it up.")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise NotUnderstood("no_file", f"Cannot read {file}: {error.strerror}.", "Check the path.") from None
    except UnicodeDecodeError:
        raise NotUnderstood("bad_text", f"{file} is not UTF-8 text.", "Save it as UTF-8, then run it again.") from None


@click.command()
@click.argument("file")
@click.pass_obj
def run(context: Context, file: str) -> None:
    """Enters a script of lines, whole or not at all. `-` is standard input; `new NAME` may come first."""
    text = _read_script(file)
    lines = scripts.numbered(text)
    name = scripts.new_name(lines[0][1]) if lines else None
    if name is None:
        done = context.campaign.run(text)
    else:
        context.opened, done = begin(context.new_path(name), name, lines[1:])
    told = [narrate(receipt) for receipt in done]
    if context.json:
        output.write_json({"number": context.campaign.number, "receipts": told})
        return
    opening = _started(context, context.campaign) if name is not None else ["The script holds no lines."] * (not told)
    output.write([*opening, *(line for one in told for line in receipts.receipt(cleaned(one)))])


@click.command("import")
@click.argument("files", nargs=-1)
@click.option("--preview", is_flag=True, help="Show what would be read, and write nothing.")
@click.pass_obj
def import_files(context: Context, files: tuple[str, ...], preview: bool) -> None:
    """Reads stat blocks and characters from files or folders. `-` is pasted text on standard input."""
    from dh_events.importers.files import KNOWN, Reading

    if not files and sys.stdin.isatty():
        raise NotUnderstood("missing_word", "Name a file or a folder, or `-` to paste text.", KNOWN)
    campaign, reading = context.campaign, Reading()
    for file in files or ["-"]:
        if file == "-":
            reading.add("The pasted text", sys.stdin.buffer.read(limits.FILE_BYTES + 1))
        else:
            reading.add_path(Path(file))
    line, intent = reading.as_line()
    line.preview = preview
    told = narrate(scribe_of(campaign).enter(Incoming(line, intent)))
    pcs = [(one.pc.name, one.pc.sheet) for one in intent.characters]
    blocks = [(block.name, block.sheet) for block in intent.blocks]
    if context.json:
        details = {
            "imported": len(pcs + blocks),
            "names": [name for name, _ in pcs + blocks],
            "warnings": reading.warnings,
        }
        output.write_json(to_json(told) | details)
        return
    what = listed([counted(len(some), noun) for some, noun in ((blocks, "stat block"), (pcs, "PC")) if some])
    shown = [
        receipts.headed(
            "Preview:" if preview else f"#{told.number}", f"{'Would import' if preview else 'Imported'} {what}", ""
        )
    ]
    for name, sheet in cleaned(pcs + blocks * (preview or len(blocks) <= 8)):
        shown += receipts.packed(sheet_phrases(sheet), f"    {name}: ")
    if blocks and not preview:
        verb = intent.blocks[0].kind
        shown.append(clean(f"    > To find one: dhlog bestiary. To use one: dhlog {verb} add {quoted(blocks[0][0])}"))
    output.write([*shown, *(f"    ! {clean(warning)}" for warning in reading.warnings)])
