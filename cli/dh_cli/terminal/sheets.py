"""Stat blocks and character sheets, as rows of text."""

from collections.abc import Iterator, Sequence

from dh_cli.terminal.receipts import INDENT, packed
from dh_cli.terminal.text import columns, paint
from dh_cli.wording.text import dotted
from dh_events.events import BlockLearned, Feature, Sheet
from dh_projections.narration.words import sheet_phrases


def in_full(name: str, sheet: Sheet) -> Iterator[str]:
    """A whole sheet: its description, its numbers and its features."""
    yield paint(name, "bold")
    if sheet.description:
        yield INDENT + sheet.description
    if sheet.motives:
        yield f"{INDENT}Wants to: {sheet.motives}"
    yield from packed(sheet_phrases(sheet))
    for feature in sheet.features or ():
        yield INDENT + _feature(feature)


def _feature(feature: Feature) -> str:
    costs = {"Hope": feature.hope, "Stress": feature.stress, "Fear": feature.fear}
    price = ", ".join(f"{amount} {track}" for track, amount in costs.items() if amount)
    limit = f"{feature.uses or feature.uses_from} per {feature.per}" if feature.per else None
    heading = f"{paint(feature.name, 'bold')} ({dotted(feature.kind, price, limit)})"
    return f"{heading}: {feature.text}" if feature.text else heading


def bestiary(blocks: Sequence[BlockLearned]) -> Iterator[str]:
    """One stat block in full, or a row for each of several."""
    if not blocks:
        yield "No stat block matches. To bring some in: dhlog import FILE"
    elif len(blocks) == 1:
        yield from in_full(blocks[0].name, blocks[0].sheet)
    else:
        heads = ["", "Tier", "Type", "Difficulty", "HP", "Attack", "Damage"]
        yield from columns([heads, *map(_block_row, blocks)], right=(1, 3, 4, 5), header=True)


def _block_row(block: BlockLearned) -> list[str]:
    sheet = block.sheet
    values = (sheet.tier, sheet.type, sheet.difficulty, sheet.hp, sheet.attack, sheet.damage)
    return [block.name, *(str(value or "") for value in values)]
