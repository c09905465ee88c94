"""The spotlight, GM moves, and features that are used."""

from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.language.groups import standing
from dh_events.language.names import quoted
from dh_events.language.speech.clause import Clause, NoReading
from dh_events.language.speech.parts import Part

_MOVES = "give|go|pass|advance|add|strike|set|shift|shifts|switch|switches|throw|return"
_HOLDER = "WHO|gm|players"


def spotlight(clause: Clause) -> list[Part]:
    """`Spotlight to Tam`, `back to the players`, `the ogre's turn`, `I activate the ogre`."""
    found = clause.need(
        f"i|gm? {_MOVES}? spotlight {_MOVES}? back|over? is? to|on|:|vs? {_HOLDER}",
        f"i|gm? give {_HOLDER} spotlight back?",
        "WHO ,? you get|take|has spotlight",
        "WHO ,? you is up",
        "WHO ,? it? your turn",
        f"{_HOLDER} get|take|has|seize|regain|find|in|is back? in? spotlight back?",
        f"{_HOLDER} spotlight",
        f"i|gm|to? activate {_HOLDER}",
        f"go|pass|give? it? back|over to {_HOLDER}",
        f"it? {_HOLDER} turn",
        f"{_HOLDER} is up next?",
        f"{_HOLDER} go|is next",
        f"{_HOLDER} activate|acts",
        "i|gm seize",
        f"spot {_HOLDER}",
        "my turn",
        "seize|take spotlight back?",
    )
    clause.take("again")
    holders = [item for item in found if item.is_("WHO", "gm", "players") and not item.is_("it")]
    holder = holders[0 if found.get("you") else -1] if holders else None
    if holder is None and not found.get("my", "i") and clause.situation.subject is not None:
        return [Part(f"spotlight {clause.situation.spelt(clause.one(clause.situation.subject))}")]
    if holder is None or holder.is_("gm") or (holder.is_("i", "me") and clause.situation.me is None):
        return [
            Part(f"spotlight {clause.situation.spelt(clause.situation.me)}" if clause.situation.me else "spotlight gm")
        ]
    if holder.is_("players", "PARTY", "you"):
        return [Part("spotlight players")]
    clause.subject_ids = clause.ids(holder)
    return [Part(f"spotlight {clause.situation.spelt(clause.one(clause.subject_ids))}")]


def move(clause: Clause) -> list[Part]:
    """`GM move`, `I make a move`."""
    clause.need("i|gm? make|take gm? move", "gm move")
    return [Part("move")]


def use(clause: Clause) -> list[Part]:
    """`Rune casts Ward`, `the ogre uses Sweep`."""
    clause.take("gm")
    subject = clause.subject() if not (clause.situation.me is None and clause.take("i")) else ()
    if not subject and (owner := clause.take("use|cast WHO 's")):
        subject = clause.ids(owner[1])
    found = clause.need("use|cast|do|make|with? FEATURE feature|spell|ability|card|move?")
    name = found.the("FEATURE").name
    if not subject and (named := clause.take("for|by|from? WHO")):
        subject = clause.ids(named.the("WHO"))
    owners = standing(
        creature for creature in clause.table.creatures.values() if _has_feature(clause, creature.id, name)
    )
    if not subject and clause.situation.subject is None and len(owners) == 1:
        subject = owners
    who = clause.one(subject, Kind.PC, Kind.FOE, Kind.COMPANION)
    if not _has_feature(clause, who, name) and not found.get("use", "cast"):
        raise NoReading
    clause.take("on|at self", "on|at WHO")
    clause.subject_ids = (who,)
    return [Part(f"use {clause.situation.spelt(who)} {quoted(name)}")]


def _has_feature(clause: Clause, who: Id, name: str) -> bool:
    return any(
        feature.name.casefold() == name.casefold() for feature in clause.situation.creature(who).sheet.features or ()
    )
