"""Commands that look something up, and change nothing."""

import click

from dh_cli.context import Context
from dh_cli.terminal import output, sheets
from dh_cli.terminal.receipts import INDENT
from dh_cli.terminal.text import columns
from dh_cli.wording.text import clean
from dh_events.application.campaign import view_of
from dh_events.events.vocabulary import Kind
from dh_events.grammar.names import listed
from dh_events.grammar.reader import CREATURES, Reader
from dh_events.grammar.words import Line, Word, plain
from dh_events.rules.encounter import battle_points, foes_in_play, foes_planned, range_band
from dh_events.rules.switches import DEFAULTS, SWITCHES
from dh_events.state import Creature, Table
from dh_projections.narration.words import item_in_words, plan_in_words


def _table(context: Context) -> Table:
    return view_of(context.campaign).table()


@click.command()
@click.argument("name", nargs=-1)
@click.option("--tier", type=click.IntRange(1, 4))
@click.option("--type", "role", metavar="TYPE", help="Such as solo, minion, traversal or environment.")
@click.pass_obj
def bestiary(context: Context, *, name: tuple[str, ...], tier: int | None, role: str | None) -> None:
    """Searches the known stat blocks. One match is shown in full."""
    wanted = plain(" ".join(name))
    blocks = [block for _, block in sorted(_table(context).blocks.items()) if wanted in plain(block.name)]
    if tier is not None:
        blocks = [block for block in blocks if block.sheet.tier == tier]
    if role is not None:
        blocks = [block for block in blocks if role.casefold() in (block.sheet.type, block.kind)]
    exact = [block for block in blocks if plain(block.name) == wanted]
    output.show(exact or blocks, sheets.bestiary, as_json=context.json)


@click.command("sheet")
@click.argument("name", nargs=-1, required=True)
@click.pass_obj
def show_sheet(context: Context, name: tuple[str, ...]) -> None:
    """The sheet of a PC or a foe in play, with its features."""
    table = _table(context)
    creature = _creature_called(table, " ".join(name))
    output.show(creature.sheet, lambda sheet: sheets.in_full(clean(creature.name), sheet), as_json=context.json)
    carried = [item_in_words(item.name, item.amount) for item in table.items if item.who == creature.id]
    if carried and not context.json:
        output.write([clean(f"{INDENT}Carries: {', '.join(carried)}")])


def _creature_called(table: Table, text: str) -> Creature:
    """Reads the text as one name in a line, so that it may be shortened in the same ways."""
    line = Line(text, [Word(text, key="", start=0, end=len(text))])
    return table.creatures[Reader(line, table).name(*CREATURES, Kind.ENVIRONMENT)]


@click.command()
@click.option("--easier", is_flag=True, help="For an easier or shorter fight.")
@click.option("--harder", is_flag=True, help="For a harder or longer fight.")
@click.option("--damage", is_flag=True, help="If every adversary gets extra damage.")
@click.pass_obj
def encounter(context: Context, /, **flags: bool) -> None:
    """The Battle Points of the foes at the table and of each plan, against the party's budget."""
    table = _table(context)
    chosen = [flag for flag, given in flags.items() if given]
    fight = battle_points(table, foes_in_play(table), chosen)

    sentences = [f"These foes cost {fight.cost} Battle Points, of a budget of {fight.budget}."]
    for reason, points in fight.adjustments.items():
        sentences.append(f"{INDENT}{points:+} for {reason}")
    if fight.untyped:
        sentences.append(f"{INDENT}With no type, {listed(fight.untyped, most=8)} counted as standard.")
    plans = {}
    for plan in table.encounters.values():
        priced = battle_points(table, foes_planned(table, plan), chosen)
        plans[plan.name] = {"foes": dict(plan.foes), **priced._asdict()}
        sentences.append(f"{plan.name}: {priced.cost} of {priced.budget} ({plan_in_words(plan)})")
    output.report(fight._asdict() | {"plans": plans}, sentences, as_json=context.json)


@click.command("range")
@click.argument("distance", type=click.IntRange(0))
@click.argument("unit", type=click.Choice(["squares", "feet"], case_sensitive=False), default="squares")
@click.pass_obj
def show_range(context: Context, distance: int, unit: str) -> None:
    """The range band of a distance."""
    band = range_band(distance, unit)
    output.report({"range": band}, [band.title()], as_json=context.json)


@click.command()
@click.pass_obj
def rules(context: Context) -> None:
    """The house rules, and how each is set. Change one with `rule NAME VALUE`."""
    settings = dict(DEFAULTS)
    if context.path_if_any():
        settings |= _table(context).switches
    if context.json:
        output.write_json({name: _rule_facts(name, settings[name]) for name in SWITCHES})
        return
    rows = [[name, clean(settings[name]), switch.srd or "", switch.meaning] for name, switch in SWITCHES.items()]
    output.write(columns([["Rule", "Now", "SRD, if it differs", ""], *rows], header=True))


def _rule_facts(name: str, value: str) -> dict[str, object]:
    switch = SWITCHES[name]
    return {"value": value, "values": switch.values, "srd": switch.srd or switch.values[0], "meaning": switch.meaning}
