"""Commands that look something up, and change nothing."""

import click

from dh_cli.context import Context
from dh_cli.terminal import output, sheets
from dh_cli.terminal.text import clean, columns
from dh_events.application.campaign import view_of
from dh_events.language import names
from dh_events.language.reader import CREATURES, Reader
from dh_events.language.words import Line, Word, plain
from dh_events.rules import encounter as advice
from dh_events.rules.sheets import tier_of
from dh_events.rules.switches import DEFAULTS, SWITCHES
from dh_events.state import Table


def _table(context: Context) -> Table:
    return view_of(context.campaign).read(lambda timeline: timeline.head)


@click.command()
@click.argument("name", nargs=-1)
@click.option("--tier", type=click.IntRange(1, 4))
@click.option("--type", "role", metavar="TYPE", help="Such as solo, minion, traversal or environment.")
@click.pass_obj
def bestiary(context: Context, name: tuple[str, ...], tier: int | None, role: str | None) -> None:
    """Searches the known stat blocks. One match is shown in full."""
    wanted = plain(" ".join(name))
    blocks = [
        block
        for _, block in sorted(_table(context).blocks.items())
        if wanted in plain(block.name)
        and tier in (None, block.sheet.tier)
        and (role is None or role.casefold() in (block.sheet.type, block.kind))
    ]
    output.show([block for block in blocks if plain(block.name) == wanted] or blocks, sheets.bestiary, context.json)


@click.command()
@click.argument("name", nargs=-1, required=True)
@click.pass_obj
def sheet(context: Context, name: tuple[str, ...]) -> None:
    """The sheet of a PC or a foe in play, with its features."""
    table, text = _table(context), " ".join(name)
    creature = table.creatures[
        Reader(Line(text, [Word(text, "", 0, len(text))]), table).name(*CREATURES, "environment")
    ]
    output.show(creature.sheet, lambda found: sheets.sheet(clean(creature.name), found), context.json)


@click.command()
@click.option("--easier", is_flag=True, help="For an easier or shorter fight.")
@click.option("--harder", is_flag=True, help="For a harder or longer fight.")
@click.option("--damage", is_flag=True, help="If every adversary gets extra damage.")
@click.pass_obj
def encounter(context: Context, /, **chosen: bool) -> None:
    """The Battle Points of the foes at the table, against the party's budget."""
    table = _table(context)
    tier = tier_of(max((pc.sheet.level or 1 for pc in table.party), default=1))
    found = advice.battle_points(table, [word for word, on in chosen.items() if on], tier)
    lines = [f"These foes cost {found.cost} Battle Points, of a budget of {found.budget}."]
    lines += [f"    {points:+} for {reason}" for reason, points in found.adjustments.items()]
    lines += [clean(f"    With no type, {names.listed(found.untyped, most=8)} counted as standard.")] * bool(
        found.untyped
    )
    output.show(found._asdict(), lambda _: lines, context.json)


@click.command("range")
@click.argument("distance", type=click.IntRange(0))
@click.argument("unit", type=click.Choice(["squares", "feet"], case_sensitive=False), default="squares")
@click.pass_obj
def range_band(context: Context, distance: int, unit: str) -> None:
    """The range band of a distance."""
    output.show({"range": advice.range_band(distance, unit)}, lambda found: [found["range"].title()], context.json)


@click.command()
@click.pass_obj
def rules(context: Context) -> None:
    """The house rules, and how each is set. Change one with `rule NAME VALUE`."""
    current = DEFAULTS | (_table(context).switches if context.found_path() else {})
    found = {
        name: {"value": current[name], "values": one.values, "srd": one.srd or one.values[0], "meaning": one.meaning}
        for name, one in SWITCHES.items()
    }
    rows = [[name, clean(current[name]), one.srd or "", one.meaning] for name, one in SWITCHES.items()]
    output.show(found, lambda _: columns([["Rule", "Now", "SRD, if it differs", ""], *rows], header=True), context.json)
