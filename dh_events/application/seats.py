"""What a player's seat may know and send."""

from attrs import evolve

from dh_events.errors import NotUnderstood, Refused
from dh_events.events import Sheet
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.grammar import names
from dh_events.history.proposal import Request
from dh_events.history.records import GM, STEPS, RecordKind, Revision, StoredRecord
from dh_events.history.timeline import Timeline
from dh_events.plain_data import TAG
from dh_events.state import Table
from dh_events.state.secrets import as_players_know
from dh_events.verbs.corrections.grammar import Correction
from dh_events.verbs.verb import Intent


def forbidden(message: str) -> Refused:
    """The error for a line that only the GM may send."""
    return Refused("forbidden", message, "Ask the GM to enter it.")


def seat_of(table: Table, by: str) -> str:
    """The seat that `by` stands for: gm, or a PC's id or name."""
    if by == GM:
        return GM
    pcs = [(pc.name, pc.id) for pc in table.of_kind(Kind.PC)]
    ids = [id for _, id in pcs if id == by] or list(names.matching(by, pcs))
    if len(ids) != 1:
        raise forbidden("That seat belongs to no PC at the table.")
    return ids[0]


def as_players_know_it(table: Table) -> Table:
    """The table without its secrets. A player's line is read against this, so that no error can name one."""
    table = table.copy()
    table.countdowns = {id: countdown for id, countdown in table.countdowns.items() if not countdown.secret}
    in_view = (creature for creature in table.creatures.values() if not creature.secret)
    table.creatures = {one.id: as_players_know(one, table.hidden.__contains__) for one in in_view}
    table.npcs = {id: npc for id, npc in table.npcs.items() if not npc.secret}
    table.blocks, table.encounters, table.unsorted = {}, {}, {}
    table.items = tuple(item for item in table.items if not item.secret and not table.veils(item.name))
    for foe in table.of_kind(Kind.FOE, Kind.ENVIRONMENT):
        foe.sheet = Sheet()
    return table


def check_line(request: Request) -> None:
    """Refuses a player's line that carries one of the GM's options."""
    line = request.line
    if request.seat != GM and (line.force or line.preview or line.keep or line.drop or line.thrown):
        raise forbidden("Only the GM may use `force` or a line's options.")


def check_intent(request: Request, intent: Intent) -> None:
    """Refuses a player's line that makes somebody else's choice."""
    if request.seat == GM:
        return
    table, pc = request.timeline.head, Id(request.seat)
    own = {pc, *(companion.id for companion in table.of_kind(Kind.COMPANION) if companion.owner == pc)}
    others = intent.acts_for() - own - set(request.line.consenting)
    if others:
        error = forbidden(f"This seat acts only for {table.name_of(pc)}.")
        allies = tuple(ally.id for ally in table.party if ally.id in others)
        is_joint = not intent.acts_for().isdisjoint(own) and len(allies) == len(others)
        error.needs_consent = allies if is_joint else ()
        raise error
    if intent.lacks_its_total():
        raise NotUnderstood("missing_word", "An attack needs its total.", "Say what it came to, such as: 14 with Hope")


def own_last_line(timeline: Timeline, seat: str) -> StoredRecord | None:
    """The line that this player may undo: their last, or once that is undone, the action of theirs that it joined.

    Not one that somebody else has since added to or corrected, though the GM may have said whether it succeeded.
    """
    own = (record for record in reversed(timeline.records) if record.seat == seat)
    record = next((one for one in own if one.kind in (RecordKind.PLAY, RecordKind.FOLLOW_UP)), None)
    if record and record.kind is RecordKind.FOLLOW_UP and not _counts(timeline, record.number):
        action = timeline.action(record.number)
        record = timeline.record(action.number) if action and _is_all_their_own(timeline, action, seat) else None
        return record if record and _counts(timeline, record.number) else None
    if record is None or not _counts(timeline, record.number):
        return None
    later = (one for one in timeline.records_after(record.number) if record.number in one.targets)
    return record if all(one.kind in STEPS or _is_a_verdict(one) for one in later) else None


def own_last_action(timeline: Timeline, seat: str) -> int | None:
    """The action that a player's last line joined, such as an attack with its damage, if all of it is their own."""
    last = own_last_line(timeline, seat)
    action = timeline.action(last.number) if last and last.kind is RecordKind.FOLLOW_UP else None
    return action.number if action and _is_all_their_own(timeline, action, seat) else None


def _counts(timeline: Timeline, number: int) -> bool:
    return any(action.took_effect(number) for action in timeline.open_before())


def _is_a_verdict(record: StoredRecord) -> bool:
    return record.said is not None and record.said.intent[TAG] == "verdict"


def _is_all_their_own(timeline: Timeline, action: Revision, seat: str) -> bool:
    numbers = [*(part.number for part in action.parts()), *(by for by, _ in timeline.revised.get(action.number, ()))]
    return all(record.seat == seat or _is_a_verdict(record) for record in map(timeline.record, numbers))


def own_correction(request: Request, correction: Correction) -> Correction:
    """The correction as its seat may make it. A player's `undo` is aimed at their own last line."""
    if request.seat == GM:
        return correction
    whole = own_last_action(request.timeline, request.seat)
    if correction.verb == "undo" and whole and correction.ranges == (range(whole, whole + 1),):
        return correction
    last = own_last_line(request.timeline, request.seat)
    aimed = (range(request.timeline.entered_with(last)[0].number, last.number + 1),) if last else None
    only_the_last = (range(last.number, last.number + 1),) if last else None
    if correction.verb != "undo" or aimed is None or correction.ranges not in ((), aimed, only_the_last):
        raise forbidden("A player may undo only their own last line, in the same scene.")
    return evolve(correction, ranges=() if last is request.timeline.next_undo() else aimed)
