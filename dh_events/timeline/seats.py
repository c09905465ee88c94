"""What a player's seat may send."""

from attrs import evolve

from dh_events.errors import Refused
from dh_events.events import Sheet
from dh_events.language import names
from dh_events.records import Entry
from dh_events.state import Table
from dh_events.timeline.deciding import took_effect
from dh_events.timeline.proposal import Request
from dh_events.timeline.timeline import Timeline
from dh_events.verbs.corrections import Correction
from dh_events.verbs.verb import Intent


def forbidden(message: str) -> Refused:
    return Refused("forbidden", message, "Ask the GM to enter it.")


def seat_of(table: Table, by: str) -> str:
    """`by` is gm, or a PC's id or name."""
    if by == "gm":
        return "gm"
    pcs = [(pc.name, pc.id) for pc in table.of_kind("pc")]
    found = [id for _, id in pcs if id == by] or list(names.matching(by, pcs))
    if len(found) != 1:
        raise forbidden("That seat belongs to no PC at the table.")
    return found[0]


def as_players_know_it(table: Table) -> Table:
    """A player's line is read against this, so that no error or suggestion can name a secret."""
    table = table.copy()
    table.countdowns = {id: countdown for id, countdown in table.countdowns.items() if not countdown.secret}
    table.npcs = {id: npc for id, npc in table.npcs.items() if not npc.secret}
    table.blocks = {}
    for foe in table.of_kind("foe", "environment"):
        foe.sheet = Sheet()
    return table


def check_line(request: Request) -> None:
    line = request.line
    if request.seat != "gm" and (line.force or line.preview or line.keep or line.drop or line.thrown):
        raise forbidden("Only the GM may use `force` or a line's options.")


def check_intent(request: Request, intent: Intent) -> None:
    if request.seat == "gm":
        return
    table = request.timeline.head
    own = {request.seat, *(pet.id for pet in table.of_kind("companion") if pet.owner == request.seat)}
    if not intent.acts_for() <= own:
        raise forbidden(f"This seat acts only for {table.name_of(request.seat)}.")


def own_last_line(timeline: Timeline, seat: str) -> Entry | None:
    """The line that this player may undo. Not one that somebody else has since added to or corrected."""
    entry = next((entry for entry in reversed(timeline.entries) if entry.seat == seat), None)
    if entry is None or entry.kind not in ("play", "follow-up"):
        return None
    action = timeline.actions.get(timeline.hosts.get(entry.number, entry.number))
    later = timeline.entries[entry.number + 1 - timeline.first :]
    if any(entry.number in other.targets and other.kind not in ("undo", "redo") for other in later):
        return None
    is_open = any(found is action for found in timeline.open_before(len(timeline.order)))
    return entry if action and is_open and took_effect(action, entry.number) else None


def own_correction(request: Request, correction: Correction) -> Correction:
    if request.seat == "gm":
        return correction
    last = own_last_line(request.timeline, request.seat)
    aimed = (range(last.number, last.number + 1),) if last else None
    if correction.verb != "undo" or aimed is None or correction.ranges not in ((), aimed):
        raise forbidden("A player may undo only their own last line, in the same scene.")
    return evolve(correction, ranges=() if last is request.timeline.next_undo() else aimed)
