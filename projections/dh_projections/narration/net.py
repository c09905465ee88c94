"""How one table differs from another."""

from collections.abc import Iterator

from dh_events.language.names import listed
from dh_events.state import Creature, Table
from dh_projections.lens import Lens
from dh_projections.narration.words import STATUSES, sheet_phrases, track_label


def net(old: Table, new: Table, lens: Lens) -> tuple[str, ...]:
    return tuple(_differences(old, new, lens))


def _differences(old: Table, new: Table, lens: Lens) -> Iterator[str]:
    if old.fear != new.fear:
        yield f"Fear {old.fear} -> {new.fear}"
    for id, creature in new.creatures.items():
        if id in old.creatures and creature != old.creatures[id]:
            yield from _creature(old.creatures[id], creature, lens.name(id, new), lens.sees_numbers(id, new))
    for id, countdown in new.countdowns.items():
        if (was := old.countdowns.get(id)) and lens.sees(id, old, new):
            if was.value != countdown.value:
                yield f"{lens.name(id, new)} {was.value} -> {countdown.value}"
            if was.done != countdown.done:
                yield f"{lens.name(id, new)} {'has finished' if countdown.done else 'is running again'}"
    for here, there, words in ((new, old, "on the table"), (old, new, "off the table")):
        ids = [id for id in (*here.creatures, *here.countdowns) if not there.name_of(id) and lens.sees(id, here)]
        if ids:
            yield f"{listed((lens.name(id, here) for id in ids), most=6)} {words}"
    if old.gm_turn != new.gm_turn:
        yield "spotlight to the GM" + ", first move free" * new.free_move if new.gm_turn else "spotlight to the players"
    elif old.move_price != new.move_price:
        yield f"the GM's next move {'costs 1 Fear' if new.move_price else 'is free'}"
    if (old.session, old.session_open) != (new.session, new.session_open):
        yield f"session {new.session} is open" if new.session_open else "no session is open"
    yield from (f"{switch} is {value}" for switch, value in new.switches.items() if old.switches.get(switch) != value)
    if lens.gm and len(old.blocks) != len(new.blocks):
        yield f"stat blocks {len(old.blocks)} -> {len(new.blocks)}"


def _creature(old: Creature, new: Creature, name: str, numbers: bool) -> Iterator[str]:
    if old.name != new.name:
        yield f"{old.name} is now called {new.name}"
    for track in dict.fromkeys([*old.tracks, *new.tracks]) if numbers else ():
        if old.value(track) != new.value(track) and (label := track_label(track)):
            yield f"{name} {label} {old.value(track)} -> {new.value(track)}"
    if numbers and old.sheet != new.sheet:
        was, now = sheet_phrases(old.sheet), sheet_phrases(new.sheet)
        yield f"{name}: {', '.join(phrase for phrase in now if phrase not in was) or 'sheet changed'}"
    for condition in dict.fromkeys(found.name for found in (*old.conditions, *new.conditions)):
        if old.has(condition) != new.has(condition):
            yield f"{name} is {'no longer ' * old.has(condition)}{condition.title()}"
    if old.status != new.status:
        yield f"{name} is no longer {old.status}" if new.status == "up" else f"{name} {STATUSES[new.status]}"
    if old.away != new.away:
        yield f"{name} is {'away' if new.away else 'back'}"
