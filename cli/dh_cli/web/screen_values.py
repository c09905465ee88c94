"""What each of the three live screens shows, besides the table itself."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from dh_cli.pending.buttons import Button
from dh_cli.pending.cues import cues_for
from dh_cli.web import arms
from dh_cli.web.calls import Call
from dh_cli.web.placing import placed
from dh_cli.web.views import creatures_in, foes_in_groups
from dh_events.application.campaign import view_of
from dh_events.application.desk import Desk
from dh_events.application.seats import own_last_action, own_last_line
from dh_events.events.ids import Id
from dh_events.history.records import GM
from dh_events.history.timeline import Timeline
from dh_events.state import Table
from dh_projections.audit.plays import Play, latest_plays, record_in_words
from dh_projections.lens import lens_for
from dh_projections.narration.pending import Awaited, pending
from dh_projections.story.own_notes import own_notes
from dh_projections.table.state import State

_GM_PLAYS = 40
_PLAYERS_PLAYS = 20
# A countdown's firing stays on show for so many actions.
_PLAYS_TO_SHOW_A_FIRING = 3
_AWAITED_IN_PUBLIC = {
    Awaited.DEATH_MOVE: "Death move",
    Awaited.DAMAGE: "Roll damage",
    Awaited.REACTION: "React",
    Awaited.ARMOR: "Armor?",
    Awaited.DOWNTIME: "Downtime",
}
Values = dict[str, Any]


def for_the_gm(call: Call, now: State) -> Values:
    """What waits, in its places, and what Undo and Redo would take."""
    view = view_of(call.campaign)
    names: dict[str, str] = {one.id: one.name for one in creatures_in(now)}
    party = [pc.id for pc in (*now.pcs.values(), *now.companions.values())]
    on_cards, tray = placed(cues_for(call.campaign, GM), names, party)
    return _for_all(call, now, _GM_PLAYS) | {
        "is_the_app": call.host.site.is_the_app,
        "file": call.campaign.path.name,
        "on_cards": on_cards,
        "tray": tray,
        "steps": view.read(lambda timeline: list(_steps(timeline))),
        "acted": _acted(view.table()),
    }


def for_the_table(call: Call, now: State) -> Values:
    """What each PC is being waited on for. Offers are left to their own phone."""

    def awaited(timeline: Timeline) -> dict[str, str]:
        kinds = ((pc.id, wait) for pc in now.pcs.values() for wait in reversed(pending(timeline, pc.id)))
        declined = Desk(call.campaign).papers().declined
        shown = ((id, wait.kind) for id, wait in kinds if wait.version not in declined)
        return {id: _AWAITED_IN_PUBLIC[kind] for id, kind in shown if kind in _AWAITED_IN_PUBLIC}

    return _for_all(call, now, _PLAYERS_PLAYS) | {"awaited": view_of(call.campaign).read(awaited)}


def for_a_player(call: Call, now: State) -> Values:
    """Their whole sheet. Their notes are looked for only while that tab is open."""
    view = view_of(call.campaign)
    table = view.table()
    pc = table.creatures[Id(call.seat)]
    own = next(one for one in now.pcs.values() if one.id == pc.id)
    is_reading_notes = call.query("tab") == "notes"
    return _for_all(call, now, _PLAYERS_PLAYS) | {
        "own": own,
        "cues": cues_for(call.campaign, call.seat),
        "undos": view.read(lambda timeline: list(_own_undos(timeline, call.seat))),
        "weapons": arms.in_hand(pc),
        "spares": [weapon for weapon in arms.in_the_pack(table, pc) if weapon.name in own.items],
        "card_facts": arms.card_facts(table, pc),
        "notes": own_notes(view, call.seat) if is_reading_notes else None,
    }


def _for_all(call: Call, now: State, count: int) -> Values:
    plays = view_of(call.campaign).read(lambda line: latest_plays(line, count, lens_for(call.audience, line.head)))
    return {"plays": plays, "fired": _fired(plays), "groups": foes_in_groups(now)}


def _acted(table: Table) -> dict[str, tuple[int, int]]:
    """For each foe that has had the spotlight in this turn, how often, and how often it may."""
    counts = Counter(id for id in table.spotlighted if table.gm_turn and id in table.creatures)
    return {id: (count, table.creatures[id].sheet.relentless or 1) for id, count in counts.items()}


def _fired(plays: Iterable[Play]) -> list[tuple[int, str]]:
    latest = [play for play in plays if play.row.status != "struck"][:_PLAYS_TO_SHOW_A_FIRING]
    return [(play.row.number, name) for play in latest for name in play.fired]


def _steps(timeline: Timeline) -> Iterator[Button]:
    for word, record in (("undo", timeline.next_undo()), ("redo", timeline.next_redo())):
        if record:
            parts = (record_in_words(timeline, one, lens_for("gm")) for one in timeline.entered_with(record))
            yield Button(f"{word.title()} #{record.number}", word, says="; ".join(parts))


def _own_undos(timeline: Timeline, seat: str) -> Iterator[Button]:
    """What a player may take back: their last line, and the action of their own that it joined."""
    lens, last = lens_for("players"), own_last_line(timeline, seat)
    if last:
        yield Button(f"Undo #{last.number}", f"undo {last.number}", says=record_in_words(timeline, last, lens))
    if last and (whole := own_last_action(timeline, seat)):
        words = record_in_words(timeline, timeline.record(whole), lens)
        yield Button(f"Undo all of #{whole}", f"undo {whole}", says=words)
