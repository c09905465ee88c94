"""Damage with no attack of its own, what softens a hit, and the end of a foe."""

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind, Status, Track
from dh_events.language.speech.clause import Clause, NoReading
from dh_events.language.speech.items import Item
from dh_events.language.speech.parts import Change, Part
from dh_events.language.speech.situation import events_of

_HP_FOR = {"minor": 1, "major": 2, "severe": 3}
_TYPES = "direct? mag|phy? direct?"


def take_damage(clause: Clause, *, after_for: bool = False, bare: bool = False) -> str:
    """Reads an amount of damage and its type, as an exact line says them. Empty if there is none."""
    patterns = [
        "deal|do|for|take? N hp damage",
        f"deal|do|for|take? N {_TYPES} damage",
        f"roll? damage roll? is|:|,|for? N {_TYPES}",
        "deal|do|for|take? N direct|mag|phy",
        "deal|do|for N hp",
        "deal|do|take N",
    ]
    severity = clause.take("deal|do|for|take? SEVERITY damage")
    if severity:
        return f"{_HP_FOR[severity.the('SEVERITY').key]} hp"
    # In `15 dmg 10`, the first number is the roll. In `9 dmg 15 hope` it is the second.
    between = clause.peek("N damage N hope|fear|vs?")
    if between and between[-1].is_("N"):
        patterns.insert(0, "damage N")
    found = clause.take(*patterns, *(["for N"] if after_for else []), *(["N"] if bare else []))
    if found is None:
        return ""
    kinds = [*found, *(item for more in clause.take_all("direct|mag|phy damage?") for item in more)]
    words = [word for word in ("hp", "mag", "phy", "direct") if any(item.is_(word) for item in kinds)]
    return " ".join([str(found.numbers[0]), *words])


def damage(clause: Clause) -> list[Part]:
    """`Vey takes 10 damage`, `Rune deals 7 to the ogre`, and `for 12` after a hit."""
    situation = clause.situation
    waiting = situation.open_hits()
    if "take five" in clause.sentence.text.casefold() and not clause.has("damage"):
        raise NoReading  # a break
    if clause.take_hazard():
        return _from_a_hazard(clause)
    is_dealt = clause.has("deal", "do") or bool(clause.peek("roll N? damage", "roll N for damage"))
    is_an_order = clause.items[0].is_("damage")
    is_taken = not is_dealt and (clause.has("take") or bool(clause.peek("get hit|strike", "is hit|strike")))
    subject = clause.subject() if is_dealt or is_taken or clause.opens_with_a_name() else ()
    clause.take("get|is hit|strike", "take hit")
    armor = clause.take("WHO? mark|use|spend|with armor")
    source = clause.take("from|by WHO attack|strike|hit?")
    aimed = None if is_taken else clause.take("to|on|at|vs|for WHO", *(["WHO"] if is_dealt or is_an_order else []))
    is_bare = bool(waiting) and not subject and all(item.is_("N", "SMALL") for item in clause.unread())
    says_damage = clause.has("damage", "mag", "phy", "direct")
    if says_damage:
        clause.take("roll")
    amount = take_damage(
        clause, after_for=bool(waiting) or is_taken, bare=is_bare or says_damage or bool(aimed and waiting)
    )
    if not amount:
        clause.need("take|deal|do damage")
        clause.ask("How much damage?", blank=_before_damage(clause))
    clause.take_all("take|deal|do|roll|give|damage", "use")
    if aimed and subject and not is_dealt and not waiting:
        raise NoReading
    dealers = subject if is_dealt or (aimed and subject) else ()
    targets = clause.ids(aimed.the("WHO")) if aimed else () if dealers else subject
    if subject and not is_taken and not aimed and any(hit.who in subject for hit in waiting):
        dealers, targets = subject, ()
    if source:
        dealers = clause.ids(source.the("WHO"))
    hits = [hit for hit in waiting if not dealers or hit.who in dealers]
    targets = targets or tuple(hit.target for hit in hits)
    if not targets and (dealers or situation.subject is not None):
        raise NoReading
    targets = clause.someone(targets or clause.unspoken_subject(), Kind.PC, Kind.FOE)
    if len(dealers) > 1 or set(dealers) & set(targets) or (armor and not _is_for(clause, armor.get("WHO"), targets)):
        raise NoReading
    clause.subject_ids = targets if is_taken else subject
    if not hits and _was_just_dealt(clause, targets, amount):
        return clause.already(
            "That damage has just been counted.", again=f"damage {situation.spelt(*targets)} {amount}"
        )
    line = f"damage {situation.spelt(*targets)} {amount}"
    if source and source.get("attack", "strike", "hit") and not hits and all(map(situation.is_foe, dealers)):
        return [Part(f"attack {situation.spelt(*dealers, *targets)} hit damage {amount}{' armor' if armor else ''}")]
    if dealers and not set(targets) <= {hit.target for hit in hits}:
        line += f" from {situation.spelt(*dealers)}"
    return [Part(f"{line} armor" if armor else line)]


def _was_just_dealt(clause: Clause, targets: tuple[Id, ...], amount: str) -> bool:
    """Whether `Vey takes 10` only repeats the attack that has just done that."""
    last = clause.situation.last
    if last is None or not events_of(last, e.Attacked) or any(item.is_("more", "from") for item in clause.items):
        return False
    dealt = {hit.who for hit in events_of(last, e.DamageTaken) if str(hit.amount) == amount.partition(" ")[0]}
    return set(targets) <= dealt


def _from_a_hazard(clause: Clause) -> list[Part]:
    """`The trap deals 4 damage to Vey`, or after a hit, `the flames do 6`."""
    clause.take("hit")
    aimed = clause.take("to|on? WHO")
    targets = clause.ids(aimed.the("WHO")) if aimed else tuple(hit.target for hit in clause.situation.open_hits())
    amount = take_damage(clause, after_for=True, bare=True)
    clause.take_all("deal|do")
    if not targets or not amount:
        raise NoReading
    return [Part(f"damage {clause.situation.spelt(*targets)} {amount}")]


def _before_damage(clause: Clause) -> str:
    start = next(item.start for item in clause.items if item.is_("damage"))
    return clause.rewritten(start, start, "\t")


def _is_for(clause: Clause, named: Item | None, targets: tuple[Id, ...]) -> bool:
    is_named_right = named is None or named.is_("PRONOUN") or named.ids == targets
    return is_named_right and len(targets) == 1 and clause.situation.is_pc(targets[0])


def just_hit(clause: Clause) -> tuple[Id, ...]:
    """The PCs who have just taken a hit that armor could still soften."""
    hits = clause.situation.fresh_hits()
    in_play = clause.table.creatures
    return tuple(dict.fromkeys(hit.who for hit in hits if hit.who in in_play and clause.situation.is_pc(hit.who)))


def armor(clause: Clause) -> list[Part]:
    """`Vey marks armor`, or only `armor`, just after a hit. With no hit, it is a mark like any other."""
    hit = just_hit(clause)
    if not hit:
        raise NoReading
    ids = clause.subject()
    found = clause.need("soak it|that|damage|hit? with|use N? armor", "mark|use|spend|pay|take? N? armor up|it|that?")
    named = None if ids else clause.take("for|on WHO", "WHO")
    ids = clause.ids(named.the("WHO")) if named else ids or hit
    if not set(ids) <= set(hit) or (len(ids) > 1 and not clause.subject_ids and not named):
        raise NoReading
    clause.take("to|and reduce|soak|take it|that|damage|hit? down?", "on|for|vs that|it|hit", "to|and soak")
    clause.take("damage|hit")
    count = f" {found.numbers[0]}" if found.numbers not in ([], [1]) else ""
    slots = found.numbers[0] if found.numbers else 1
    return [Part(f"armor {clause.situation.spelt(id)}{count}", (Change(id, Track.ARMOR, slots),)) for id in ids]


def reduce(clause: Clause) -> list[Part]:
    """`Rune reduces the damage by 3`."""
    ids = clause.subject()
    found = clause.need(
        "reduce WHO? that? damage|hit|that by N",
        "reduce that by N",
        "soak|reduce N damage?",
        "take|knock N off that? damage|hit|that",
    )
    hit = just_hit(clause)
    named = found.get("WHO")
    ids = clause.ids(named) if named and not named.is_("it") else ids if set(ids) & set(hit) else hit
    if not hit:
        raise NoReading
    return [Part(f"reduce {clause.situation.spelt(clause.one(ids))} {found.numbers[0]}")]


def redirect(clause: Clause) -> list[Part]:
    """`Tam takes the hit instead`."""
    ordered = clause.take("redirect that|it|hit|attack|damage? hit|attack|damage? to WHO")
    if ordered:
        return [Part(f"redirect {clause.situation.spelt(clause.one(clause.ids(ordered[-1]), Kind.PC))}")]
    who = clause.one(clause.subject(), Kind.PC)
    if not clause.take_all("shield it|that|hit|attack?", "take it|that instead", "take it|that for"):
        raise NoReading
    clause.take("and|to take it|that")
    spared = clause.take("instead|not|for WHO", "in? front WHO", "in? WHO place", "WHO")
    if spared and spared.the("WHO").is_("PRONOUN"):
        spared = clause.take("WHO")
    clause.take("instead")
    line = f"redirect {clause.situation.spelt(who)}"
    if spared and not spared.the("WHO").is_("PRONOUN"):
        line += f" from {clause.situation.spelt(clause.one(clause.ids(spared.the('WHO'))))}"
    return [Part(line)]


def defeat(clause: Clause) -> list[Part]:
    """`Bandit 2 dies`, `the ogre is defeated`, `Tam kills the ogre`."""
    subject = clause.subject()
    clause.take("all")
    killed = clause.take(
        "kill WHO off?", "take|drop|strike WHO down|out", "take|strike down|out WHO", "drop|end WHO off?"
    )
    if killed:
        clause.take("off")
        ids = clause.ids(killed.the("WHO"))
    else:
        if clause.peek("fall over"):
            raise NoReading  # perhaps only off its feet
        clause.need("die", "get? kill", "go|is|fall|drop down", "fall|drop die?", "is out|over", "down")
        killer = clause.take("by WHO")
        ids = clause.someone(subject, Kind.FOE)
        if killer:
            clause.ids(killer.the("WHO"))
    situation = clause.situation
    if not all(situation.is_foe(id) for id in ids):
        raise NoReading
    standing = [id for id in ids if situation.creature(id).status is not Status.DEFEATED]
    if not standing:
        return clause.already(f"{situation.creature(ids[0]).name} is already defeated.")
    return [Part(f"mark {situation.spelt(*standing)} all hp")]


def departure(clause: Clause) -> list[Part]:
    """`Bandit1 runs away`, `remove the ogre from the fight`."""
    removed = clause.take("remove|undo WHO", "take WHO off table|board|field")
    ids = clause.ids(removed.the("WHO")) if removed else clause.subject()
    if not removed:
        clause.need("all? flee|leave|gone|run away?")
    clause.take("from? fight|scene|table|board|play|field")
    if not ids or not all(clause.situation.is_foe(id) for id in ids) or (removed and removed[0].key.startswith("und")):
        raise NoReading
    return [Part(f"remove {clause.situation.spelt(*ids)}")]


def fall(clause: Clause) -> list[Part]:
    """`Vey falls a close distance, rolls 7`."""
    who = clause.one(clause.subject())
    clause.need("fall")
    distance = clause.need("very close range|distance?", "close|far range|distance?")
    face = clause.need("roll|get N")
    words = " ".join(item.key for item in distance if item.is_("very", "close", "far"))
    return [Part(f"fall {clause.situation.spelt(who)} {words} {face.numbers[0]}")]
