"""What the pads for preparation need to know."""

import segno

from dh_cli.web.calls import Call
from dh_cli.web.pads.opened import Opened, Values
from dh_cli.web.shared_pages import address_of
from dh_events.application.tokens import TABLE
from dh_events.events import BlockLearned, EncounterPlanned, EntryLearned
from dh_events.events.vocabulary import Kind
from dh_events.grammar.words import plain
from dh_events.rules.encounter import battle_points, foes_in_play, foes_planned
from dh_events.rules.features.mends import in_the_library
from dh_events.rules.switches import DEFAULTS, SWITCHES

_MOST_RESULTS = 40


def search_of_the_library(opened: Opened) -> Values:
    """The entries of one kind that have every word searched for in their name, tier or type."""
    table, wanted = opened.table, plain(opened.asked.get("text", "")).split()
    everything = in_the_library(table)
    kinds = list(dict.fromkeys([Kind.FOE, *(entry.kind for entry in everything)]))
    kind = opened.asked.get("kind", Kind.FOE)
    matches = [entry for entry in everything if entry.kind == kind and _has_words(entry, wanted)]
    matches.sort(key=lambda entry: plain(entry.name))
    return {
        "kinds": kinds,
        "kind": kind,
        "entries": matches[:_MOST_RESULTS],
        "more": len(matches[_MOST_RESULTS:]),
        "download": address_of(opened.call, "library", "all", "gm") if everything else None,
    }


def _has_words(entry: BlockLearned | EntryLearned, words: list[str]) -> bool:
    sheet = entry.sheet
    text = plain(f"{entry.name} {sheet.type or ''} tier {sheet.tier or ''} level {sheet.level or ''}")
    return all(word in text for word in words)


def plans(opened: Opened) -> Values:
    """Each planned encounter with its Battle Points, and those of the foes now in play."""
    table = opened.table
    return {
        "plans": [(plan, battle_points(table, foes_planned(table, plan))) for plan in table.encounters.values()],
        "plan_line": _plan_line,
        "in_play": battle_points(table, foes_in_play(table)),
        "blocks": sorted(block.name for block in table.blocks.values()),
    }


def _plan_line(plan: EncounterPlanned, changed: str = "", by: int = 0) -> str:
    """The line that plans an encounter again, with more or fewer of one foe."""
    counts = {name: count + (by if name == changed else 0) for name, count in plan.foes}
    foes = " ".join(f'"{name}" x{count}' for name, count in counts.items()) if sum(counts.values()) else "none"
    return f'plan "{plan.name}" {foes} force'


def shelved(opened: Opened) -> Values:
    """The campaigns that could be opened."""
    return {"shelved": opened.call.shelf.listed()}


def house_rules(opened: Opened) -> Values:
    """Every house rule, and how it is set."""
    return {"switches": SWITCHES, "settings": DEFAULTS | opened.table.switches}


def links(opened: Opened) -> Values:
    """The link and the QR code for the table's seat and for each PC's."""
    call = opened.call
    seats = [_link(call, TABLE, "the table"), *(_link(call, pc.id, pc.name) for pc in opened.table.of_kind(Kind.PC))]
    return {"seats": seats, "lan": call.host.site.lan}


def _link(call: Call, seat: str, name: str) -> Values:
    link = f"{call.host.site.address}/#{call.host.tokens.token(seat)}"
    code = segno.make(link).svg_data_uri(light="white", scale=6)
    return {"id": seat, "name": name, "link": link, "code": code}
