"""Stat blocks and character sheets."""

from collections.abc import Iterator, Sequence

from dh_cli.terminal.receipts import packed
from dh_cli.terminal.text import columns, dotted, paint
from dh_events.events import BlockLearned, Feature, Sheet
from dh_projections.narration.words import sheet_phrases


def price(feature: Feature) -> str:
    return ", ".join(f"{n} {track.title()}" for track in ("hope", "stress", "fear") if (n := getattr(feature, track)))


def sheet(name: str, numbers: Sheet) -> Iterator[str]:
    yield paint(name, "bold")
    yield from (
        f"    {text}" for text in (numbers.description, numbers.motives and f"Wants to: {numbers.motives}") if text
    )
    yield from packed(sheet_phrases(numbers))
    for feature in numbers.features or ():
        label = dotted(
            feature.kind, price(feature), feature.per and f"{feature.uses or feature.uses_from} per {feature.per}"
        )
        yield f"    {paint(feature.name, 'bold')} ({label}){': ' * bool(feature.text)}{feature.text}"


def bestiary(blocks: Sequence[BlockLearned]) -> Iterator[str]:
    if len(blocks) == 1:
        yield from sheet(blocks[0].name, blocks[0].sheet)
    elif blocks:
        fields = ("tier", "type", "difficulty", "hp", "attack", "damage")
        rows = [[block.name, *(str(getattr(block.sheet, field) or "") for field in fields)] for block in blocks]
        yield from columns(
            [["", "Tier", "Type", "Difficulty", "HP", "Attack", "Damage"], *rows], [1, 3, 4, 5], header=True
        )
    else:
        yield "No stat block matches. To bring some in: dhlog import FILE"
