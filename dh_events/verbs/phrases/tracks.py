"""The phrases that name tracks and their owners, shared by `set` and the verbs that adjust them."""

from collections.abc import Sequence
from typing import NamedTuple

from dh_events.events.vocabulary import Kind, Track
from dh_events.grammar.phrases import Phrase, Slots, flag, targets
from dh_events.grammar.reader import CREATURES, Reader, Slot
from dh_events.rules.pools import track_name
from dh_events.rules.pools.money import COINS_IN, MONEY
from dh_events.state.tracks import TOKEN
from dh_events.verbs.phrases import shared

OWNERS = targets(*CREATURES, Kind.ENVIRONMENT)
_ONLY_FOR_PCS = {Track.HOPE, Track.ARMOR, Track.SCARS, MONEY}


class Unit(NamedTuple):
    """A track as a line names it. One of it is worth `size`: a bag is 100 coins."""

    track: str
    size: int = 1


def _token(reader: Reader) -> Slot:
    return Slot("tracks", Unit(TOKEN + shared.token_name(reader)), many=True)


def _money(reader: Reader) -> Slot:
    unit = reader.last_key.removesuffix("s")
    if unit not in ("coin", "gold"):
        reader.accept("of")
        reader.accept("gold")
    return Slot("tracks", Unit(MONEY, COINS_IN[unit]), many=True)


KEYWORDS: dict[str, Phrase] = {
    **{word: flag("tracks", Unit(track), many=True) for word, track in shared.TRACKS.items()},
    **dict.fromkeys(["coin", "coins", "gold", "handful", "handfuls", "bag", "bags", "chest", "chests"], _money),
    **dict.fromkeys(["scar", "scars"], flag("tracks", Unit(Track.SCARS), many=True)),
    **dict.fromkeys(["token", "tokens"], _token),
}


def first_owner(reader: Reader) -> Slot | None:
    """A PC called Hope is the owner in `gain hope 1 hope`, but `gain fear` is always the pool."""
    return OWNERS(reader) if reader.key != "fear" and reader.whole_name() else None


def check_owners(reader: Reader, slots: Slots, tracks: Sequence[str]) -> None:
    """Fails unless the line names creatures that have these tracks, or for Fear alone, nobody."""
    owners = slots.flat("targets")
    only_fear = set(tracks) == {Track.FEAR} and "conditions" not in slots
    if only_fear and owners:
        reader.fail("wrong_track", "Fear is the GM's pool, and takes no name.", word=slots.word("targets"))
    if not only_fear and not owners:
        reader.missing("a name, or `party`")
    for_pcs = _ONLY_FOR_PCS.intersection(tracks)
    for id in owners:
        creature = reader.table.creatures.get(id)
        if for_pcs and creature and creature.kind is not Kind.PC:
            message = f"Only PCs have {track_name(min(for_pcs))}, and {creature.name} is not one."
            reader.fail("wrong_track", message, "Check the name.", word=slots.word("targets"))
