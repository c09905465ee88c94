"""Commands that start a campaign or enter a script."""

from collections.abc import Iterator

import click

from dh_cli.context import LOGS, Context
from dh_cli.terminal import output, receipts
from dh_cli.wording.text import clean, cleaned
from dh_events import Campaign, NotUnderstood, limits
from dh_events.application.campaign import begin
from dh_events.language import scripts
from dh_projections import narrate

_MEBIBYTE = 2**20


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
    if not context.stated_path() and len(list(LOGS.glob("*.dhlog"))) > 1:
        yield f"There are now several campaigns here, so choose with --log {campaign.path}, or set DHLOG."


@click.command()
@click.argument("file")
@click.pass_obj
def run(context: Context, file: str) -> None:
    """Enters a script of lines, whole or not at all. `-` is standard input; `new NAME` may come first."""
    text = _read_script(file)
    script = scripts.numbered(text)
    new_name = scripts.new_name(script[0][1]) if script else None
    if new_name is None:
        entered = context.campaign.run(text)
    else:
        context.opened, entered = begin(context.new_path(new_name), new_name, script[1:])

    narrations = [narrate(receipt) for receipt in entered]
    if context.json:
        output.write_json({"number": context.campaign.number, "receipts": narrations})
        return
    rows: list[str] = []
    if new_name is not None:
        rows += map(clean, _started(context, context.campaign))
    elif not narrations:
        rows.append("The script holds no lines.")
    for told in narrations:
        rows += receipts.receipt(cleaned(told))
    output.write(rows)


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
        raise NotUnderstood("bad_text", f"{file} is not UTF-8 text.", "Save it as UTF-8, then run it again.") from None
