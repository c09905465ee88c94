"""The answer to a question that was typed at the table. It holds only what the audience may know."""

from collections.abc import Iterator

from dh_events import events as e
from dh_events.application.values import Asked
from dh_events.application.view import View
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind, Track
from dh_events.grammar.words import plain
from dh_events.history.records import GM
from dh_events.speech.questions import Inquiry
from dh_events.state import Table
from dh_events.state.tracks import FEAR_CAP
from dh_projections.audit.ledger import ledger_of
from dh_projections.lens import Audience, Lens, lens_for
from dh_projections.narration.words import counted, gear_in_words, joined
from dh_projections.story.memory import remembered

_MOST_LISTED = 6
_UNKNOWN = "The log does not say."


def answer_to(asked: Asked, audience: Audience) -> list[str]:
    """The answer, and then any details."""
    inquiry, view = asked.inquiry, asked.view
    if inquiry is None or view is None:
        return list(asked.reply) if audience == "gm" or asked.seat != GM else [_UNKNOWN]
    with view.steady():
        lens = lens_for(audience if asked.seat == GM else "players", view.table())
        return list(_answer(inquiry, view, lens._replace(own=asked.seat))) or [_UNKNOWN]


def _answer(inquiry: Inquiry, view: View, lens: Lens) -> Iterator[str]:
    table = view.table()
    who = [id for id in inquiry.who if table.name_of(id) and lens.sees(id, table)]
    match inquiry.topic:
        case "unsorted":
            lines = [line for line in table.unsorted.values() if lens.gm or line.by == lens.own]
            yield f"{counted(len(lines), 'line')} to sort." if lines else "Nothing is unsorted."
            yield from (f"#{line.number} {line.text}" for line in lines)
        case "spotlight":
            holder = table.holder if table.holder in table.creatures and not table.gm_turn else None
            whom = "the GM" if table.gm_turn else lens.name(holder, table) if holder else "the players"
            yield f"The spotlight is with {whom}."
        case "feature":
            yield from _described(inquiry.what, table, lens)
        case "person":
            yield from _remembered(inquiry.what, view, lens)
            yield from (_standing(id, "", table, lens) for id in who)
        case _ if not inquiry.who and inquiry.topic == "number":
            yield f"The GM has {table.fear} Fear, of {FEAR_CAP}."
        case "number":
            yield from (_standing(id, inquiry.what, table, lens) for id in who)
        case "why":
            yield from _why(who[0] if who else None, inquiry, view, lens)


def _standing(id: Id, wanted: str, table: Table, lens: Lens) -> str:
    """One number of a creature or a countdown, or how it stands as a whole."""
    name = lens.name(id, table)
    if id in table.countdowns:
        return f"{name} is at {table.countdowns[id].value}."
    creature = lens.known(table.creatures[id], table)
    facts: dict[str, str] = {}
    if lens.sees_numbers(id, table):
        if creature.kind is Kind.PC:
            facts |= {
                "hope": f"{creature.value(Track.HOPE)} Hope",
                "gold": counted(creature.value(Track.GOLD), "handful") + " of gold",
            }
        for track, label in ((Track.HP, "HP"), (Track.STRESS, "Stress"), (Track.ARMOR, "Armor Slots")):
            marked, slots = creature.value(track), creature.slots(track)
            if slots or marked:
                facts[track] = (
                    f"{marked} of {slots} {label} marked, and {slots - marked} left"
                    if slots and wanted
                    else f"{marked} of {slots} {label} marked"
                    if slots
                    else f"{marked} {label} marked"
                )
        thresholds = creature.thresholds and "/".join(map(str, filter(None, creature.thresholds)))
        numbers = {"evasion": creature.evasion, "difficulty": creature.difficulty, "thresholds": thresholds}
        facts |= {key: f"{key.title()} {value}" for key, value in numbers.items() if value}
    if wanted:
        return f"{name} has {facts[wanted]}." if wanted in facts else _UNKNOWN
    states = [*(["defeated"] if creature.gone else []), *(condition.name.title() for condition in creature.conditions)]
    tracks = [facts[track] for track in (Track.HOPE, Track.HP, Track.STRESS, Track.ARMOR) if track in facts]
    return f"{name}: {', '.join([*(states or ['no conditions']), *tracks])}."


def _why(id: Id | None, inquiry: Inquiry, view: View, lens: Lens) -> Iterator[str]:
    table = view.table()
    is_a_creature = id in table.creatures
    if (inquiry.who and id is None) or (id and is_a_creature and not lens.sees_numbers(id, table)):
        return
    if id and is_a_creature and inquiry.what not in tuple(Track):
        yield _standing(id, inquiry.what, table, lens)
        return
    ledger = ledger_of(view, lens.audience, id=id, track=inquiry.what if is_a_creature else None)
    yield f"{ledger.title} is {ledger.value}."
    for change in ledger.changes[-_MOST_LISTED:]:
        yield joined(" ", f"#{change.number} {change.amount:+} to {change.total}:", change.headline or change.cause)


def _described(name: str, table: Table, lens: Lens) -> Iterator[str]:
    """A feature's own text, or a piece of gear's numbers."""
    sheets = [
        lens.known(one, table).sheet
        for one in table.creatures.values()
        if lens.sees_numbers(one.id, table) and lens.sees(one.id, table)
    ]
    entries = (
        [shelf[name.casefold()] for shelf in table.library.values() if name.casefold() in shelf] if lens.gm else []
    )
    items = [item for item in table.items if item.name == name and lens.text(item.name, item.secret, table)]
    features: list[e.Feature] = [
        one for sheet in sheets for one in sheet.features or () if one.name.casefold() == name.casefold()
    ][:1]
    features = features or [item.feature for item in items if item.feature][:1]
    gear = [one for sheet in sheets for one in sheet.gear or () if one.name == name] + [
        one.gear for one in entries if one.gear
    ]
    yield from (f"{name}: {gear_in_words(one)}" for one in gear[:1])
    for feature in features or [one for entry in entries for one in entry.sheet.features or ()]:
        if feature.text and (lens.gm or feature.public or feature.source):
            yield f"{feature.name}: {feature.text}"


def _remembered(words: str, view: View, lens: Lens) -> Iterator[str]:
    """What has been noted of a person or a place, or else the latest story that names them."""
    lists, wanted = remembered(view, lens.audience), plain(words)
    known = [one for kind in ("people", "places") for one in lists[kind] if wanted in plain(one.name)][:1]
    notes = [note.text for one in known for note in one.notes]
    notes = notes or [one.name for kind in ("clues", "notes") for one in lists[kind] if wanted in plain(one.name)]
    yield from (f"{one.name}, first noted in #{one.number}" for one in known)
    yield from notes[-_MOST_LISTED:]
