"""Conditions that begin and end."""

from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.language.names import quoted
from dh_events.language.speech.clause import Clause, NoReading
from dh_events.language.speech.parts import Part

_UNTIL = {
    "until end? next? long rest": "long rest",
    "until end? next? short? rest": "rest",
    "until|for end|rest? this? scene end?": "scene",
    "until|for end|rest? this? session end?": "session",
    "until WHO? next? get? hit": "hit",
    "until WHO? next? attack": "attack",
    "until WHO? next? roll": "roll",
    "until WHO? next? act|acts|action": "act",
    "until WHO? next? spotlight": "spotlight",
}
_VERBS = {"hide": "hidden", "restrain": "restrained"}


def _take_names(clause: Clause) -> list[str]:
    return [found[0].name for found in clause.take_all("CONDITION condition?")]


def _take_ailment(clause: Clause) -> list[str]:
    """A condition that the rules do not name. These are plain English too, so only `is poisoned` and its like count."""
    found = clause.take("is|become|get|knock AILMENT")
    return [found[-1].key] if found else []


def condition(clause: Clause) -> list[Part]:
    """`Vey is vulnerable`, `Rune hides`, `Tam restrains the ogre until it is hit`."""
    situation = clause.situation
    subject = clause.subject()
    until = next((f" until {end}" for pattern, end in _UNTIL.items() if clause.take(pattern)), "")
    temporary = " temporary" if clause.take("temporary") else ""
    names = _take_names(clause) or _take_ailment(clause)
    verb = None if names else clause.need("hide|restrain")
    names = names or [name for word, name in _VERBS.items() if verb and verb[0].is_(word)]
    source = clause.take("by|from WHO") if "hidden" not in names else None
    is_given = (
        clause.take("make|give|use|add|leave|mark|set|deal|knock|renders") or names == ["restrained"] or not subject
    )
    target = clause.take("to|on? WHO") if is_given else None
    clause.take_all("become|go|get|gain|take|is|condition|stays")
    if verb and verb[0].is_("restrain") and not target:
        raise NoReading
    ids = clause.someone(clause.ids(target.the("WHO")) if target else subject, Kind.PC, Kind.FOE)
    givers = clause.ids(source.the("WHO")) if source else subject if target and not clause.has(",") else ()
    origin = f" from {situation.spelt(givers[0])}" if len(givers) == 1 else ""
    return [Part(f"condition {situation.spelt(*ids)} {quoted(name)}{origin}{temporary}{until}") for name in names]


def condition_ended(clause: Clause) -> list[Part]:
    """`Vey is no longer restrained`, `the ogre clears vulnerable`, `Vey breaks free`."""
    subject = clause.subject()
    names = _take_names(clause)
    if names:
        is_over = clause.take("nolonger", "clear|remove|end|lose|drop|free|out|over|gone|off|regain|un|undo")
        if not is_over:
            clause.need("not")
            is_said_to_be_over = clause.take("anymore")
            if not is_said_to_be_over and not all(_has(clause, id, names) for id in subject):
                raise NoReading
        clause.take("come|go|get")
    elif clause.take(
        "come|step|steps? out hide", "end hide", "unhides|unhide|unhidden|revealed|spotted|seen", "reveals self"
    ):
        names = ["hidden"]
    else:
        clause.need("free|unrestrained")
        names = ["restrained"]
    named = clause.take("from|on|off|for? WHO") if not subject or not _has(clause, subject[0], names) else None
    ids = clause.ids(named.the("WHO")) if named else subject
    if not ids and clause.situation.subject is None:
        holders = tuple(id for id in clause.table.creatures if _has(clause, id, names))
        ids = holders if len(holders) == 1 else ()
    ids = clause.someone(ids, Kind.PC, Kind.FOE)
    return [Part(f"clear {clause.situation.spelt(*ids)} {quoted(name)}") for name in names]


def _has(clause: Clause, id: Id, names: list[str]) -> bool:
    return all(clause.situation.creature(id).has(name) for name in names)
