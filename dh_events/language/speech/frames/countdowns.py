"""Countdowns that start, tick and end."""

from dh_events.events.ids import Id
from dh_events.language.speech.clause import Clause, NoReading
from dh_events.language.speech.frames.naming import take_new_name
from dh_events.language.speech.parts import Part

_KINDS = {"progress": "progress", "consequence": "consequence", "long term": "long-term", "standard": ""}
_STEPS = "step|steps|tick|segment|segments|notch|notches|times|time"


def _take_countdown(clause: Clause) -> Id:
    named = clause.take("countdown? COUNTDOWN countdown?")
    if named:
        return clause.ids(named.the("COUNTDOWN"))[0]
    word = clause.need("countdown")[0]
    running = tuple(id for id, countdown in clause.table.countdowns.items() if not countdown.done)
    return clause.ids(word._replace(ids=running, tags=frozenset({"WHICH"} if len(running) > 1 else ())))[0]


def tick(clause: Clause) -> list[Part]:
    """`Ritual -2`, `advance the ritual countdown`, `the ritual is at 3`."""
    clause.take("i|gm")
    name = clause.situation.spelt(_take_countdown(clause))
    moved = clause.take_all("tick|advance|reduce|drop|down|fall|lose|forward|mark|remove|knock")
    is_set = clause.take("set")
    clause.take("go")
    stands_at = clause.take("to|at N left?", "is|:|has N left?", "N left", *(["N"] if is_set else []))
    if stands_at:
        clause.take("hit|reaches")
        return [Part(f"set {name} {stands_at.numbers[0]}")]
    signed = clause.take("SIGNED")
    if signed and signed.numbers[0] > 0:
        steps = signed.numbers[0]
        answers = {"Tick it down": clause.instead(f"tick {name} {steps}")}
        clause.ask(f"Is that {steps} nearer the end?", answers)
    if not signed and not moved:
        raise NoReading
    counted = signed or clause.take(f"by? N {_STEPS}?")
    steps = abs(counted.numbers[0]) if counted else 2 if clause.take("twice") else 1
    if (
        not counted
        and not clause.take("once", f"a {_STEPS}", "again")
        and any(found[0].is_("remove") for found in moved)
    ):
        return [Part(f"remove {name}")]
    return [Part(f"tick {name}" if steps == 1 else f"tick {name} {steps}")]


def countdown_ended(clause: Clause) -> list[Part]:
    """`Cancel the ritual countdown`."""
    clause.need("undo|end|clear")
    if not clause.has("countdown") or clause.has("last") or clause.items[0].key == "undo":
        raise NoReading
    return [Part(f"remove {clause.situation.spelt(_take_countdown(clause))}")]


def new_countdown(clause: Clause) -> list[Part]:
    """`New countdown Alarm at 6`, `start a 4-step consequence countdown called The Flood`."""
    clause.take("i|gm")
    clause.need("countdown")
    if clause.has("WHO", "COUNTDOWN") and not clause.has("start", "add", "new", "make", "set", "called"):
        raise NoReading
    clause.take_all("start|add|new|make|set up?")
    clause.take("on table|board")
    words = [kind for said, kind in _KINDS.items() if clause.take(said)]
    words += ["loop"] if clause.take("loop|loops|looping") else []
    words += ["secret"] if clause.take("secret|hidden") else []
    start = clause.take(f"at|from|of|with|to|for? N|SIGNED {_STEPS}?")
    name = take_new_name(clause)
    if start is None:
        clause.ask("What does it start at?", blank=clause.adding("at \t"))
    return [Part(" ".join(filter(None, ["countdown add", name, str(abs(start.numbers[0])) if start else "", *words])))]
