"""`Actually that was with Hope`, and the other ways to say what an action should have been."""

from dh_events import events as e
from dh_events.language.reader import OpenAction
from dh_events.language.speech.clause import Clause, NoReading, Taken
from dh_events.language.speech.frames import harm, results
from dh_events.language.speech.frames.describing import (
    KIND,
    KINDS,
    Several,
    Was,
    action_described,
    all_read,
    as_it_was,
    which_of,
)
from dh_events.language.speech.items import Item
from dh_events.language.speech.parts import Part
from dh_events.language.speech.situation import events_of
from dh_events.language.speech.tagging import TRACKS
from dh_events.plain_data import TAG

_COUNTING_VERBS = ("adjust", "set", "tick", "condition")


def amend(clause: Clause) -> list[Part]:
    """`Actually that was with hope`, `make that 15 damage`, `no wait, that was Rune`, `Vey's last roll was a 16`."""
    described = clause.take(
        f"WHO 's last? {KIND} roll? was|should",
        f"set|fix|make WHO last {KIND} to?",
        "set|fix|make WHO roll|attack|damage to?",
        f"that|last {KIND} was|should",
    )
    if not described and clause.peek("WHO 's last? attack|hit on|at|vs WHO was|should"):
        described = Taken([*clause.need("WHO 's last? attack|hit"), *clause.need("was|should")])
    described = described or clause.take(f"set|fix that|last last? {KIND} to?")
    was_sorry = bool(clause.take_all("sorry|no"))
    described = described or _take_what_was_wrong(clause, was_sorry=was_sorry)
    pointed = described or clause.take("make|set that to?", "makeit", "that was|should", "i? mean to? say?")
    if not pointed and (should := clause.peek("should", "difficulty should")) and _opens(clause, should):
        pointed = clause.take("should")
    if not pointed and was_sorry and clause.peek("WHO was"):
        pointed = clause.take("was") if clause.has("attack", "strike") else None
    numbered = None if pointed else clause.take("set|fix action|line|number? N to")
    if pointed and clause.peek("WHO who"):
        clause.take("who roll|attack|make that|it?")
    if not (pointed or was_sorry or numbered) and not clause.peek(
        "N|hope|fear ,? not N|hope|fear", "attack|strike|hit WHO ,? not WHO"
    ):
        raise NoReading
    if pointed and not was_sorry and not described and pointed.get("was") and not _restates(clause):
        raise NoReading
    last = clause.situation.last
    if described:
        try:
            is_last = bool(described.get("last", "that"))
            action = action_described(clause, described.get("WHO"), described.the(*KINDS), is_last=is_last)
        except Several as several:
            phrases = _changes(clause, several.actions[0], described.the(*KINDS), is_pointed=True)
            raise which_of(several, lambda action: f"amend {action.number} {phrases}") from None
    elif numbered:
        action = _with_number(clause, numbered.numbers[0])
    elif last is None:
        raise NoReading
    else:
        action = last
    phrases = _changes(clause, action, described.the(*KINDS) if described else None, is_pointed=bool(pointed))
    return all_read(clause, f"amend {action.number} {phrases}")


def _opens(clause: Clause, found: Taken) -> bool:
    before = [item for item in clause.unread() if item.end <= found[0].start]
    return all(item.is_("SMALL", "difficulty") for item in before)


def _with_number(clause: Clause, number: int) -> OpenAction:
    """In `change 15 to fear`, 15 is an action's number, unless it is also the latest roll's total."""
    last = clause.situation.last
    if last and as_it_was(last).total == number:
        raise NoReading
    action = next((action for action in clause.situation.session() if action.number == number), None)
    if action is None:
        raise NoReading
    return action


def _take_what_was_wrong(clause: Clause, *, was_sorry: bool) -> Taken | None:
    """`The damage was 9` corrects a hit that has its damage. For one that waits, it is the damage."""
    if clause.peek("difficulty was N") and clause.items[-1].is_("N") and not clause.has("WHO"):
        was = clause.need("was")
        return Taken([was[0]._replace(tags=frozenset({"roll", "last"}))])
    found = clause.peek("damage|roll was|should", "set|fix|make damage|roll to?")
    if found is None or found[0] is not clause.opener() or (clause.situation.open_hits() and not was_sorry):
        return None
    clause.mark_read(found)
    return Taken([*found, found[0]._replace(tags=frozenset({"last"}))])


def _restates(clause: Clause) -> bool:
    """`That was a success` gives a verdict on an open roll. It corrects only one that has an outcome."""
    last = clause.situation.last
    rolls = events_of(last, e.DualityRolled) if last else []
    return not (rolls and rolls[0].success is None and clause.has("succeed", "fail", "hit", "miss"))


def _changes(clause: Clause, action: OpenAction, kind: Item | None, *, is_pointed: bool) -> str:
    """The exact phrases that the rest of the clause puts into an action."""
    was = as_it_was(action)
    wrong = clause.take("not|instead with|on|for? N|WHO|hope|fear|TRACK damage|TRACK?")
    clause.take("instead")
    old = wrong.the("N", "WHO", "TRACK") if wrong else None
    phrases = _other_creature(clause, was, old, is_pointed=is_pointed)
    if was.is_roll:
        phrases += _other_result(clause, was, old, kind)
    elif events_of(action, e.DamageTaken):
        phrases.append(harm.take_damage(clause, after_for=True, bare=True))
        phrases += [word for word in ("mag", "phy", "direct") if clause.take(f"{word} damage?")]
    else:
        phrases += _other_amount(clause, action)
    if not any(phrases):
        raise NoReading
    return " ".join(filter(None, phrases))


def _other_creature(clause: Clause, was: Was, old: Item | None, *, is_pointed: bool) -> list[str]:
    situation, phrases = clause.situation, []
    named = [item for item in clause.unread() if item.is_("WHO") and not item.is_("PRONOUN")]
    if was.is_roll and (again := clause.peek("she|he|they roll|get")):
        clause.mark_read(again[:1])
    if clause.peek("WHO help", "help from WHO"):
        return []
    for item in named:
        clause.mark_read([item])
        ids = clause.ids(item)
        if ids in ((was.actor,), was.targets):
            continue
        replaced = old.ids if old and old.is_("WHO") else ()
        if not is_pointed and not replaced and clause.has("VERB", "N", "is"):
            raise NoReading  # perhaps something new
        if (
            was.actor
            and len(ids) == 1
            and situation.is_foe(ids[0]) == situation.is_foe(was.actor)
            and replaced in ((), (was.actor,))
        ):
            phrases.append(f"by {situation.spelt(*ids)}")
        elif was.targets and set(replaced) <= set(was.targets) and (replaced or len(was.targets) == 1):
            kept = [id for id in was.targets if replaced and id not in replaced]
            phrases.append(f"target {situation.spelt(*kept, *ids)}")
        else:
            raise NoReading
    return phrases


def _other_result(clause: Clause, was: Was, old: Item | None, kind: Item | None) -> list[str]:
    assert was.actor
    result = results.take_extras(clause, was.actor)
    if clause.take("difficulty"):
        result.difficulty = clause.need("N").numbers[0]
    damage = harm.take_damage(clause, after_for=True, bare=bool(kind and kind.is_("damage"))) if was.targets else ""
    is_total = bool(clause.take_all("roll|get") or (kind and kind.is_("roll")))
    missed, hit = clause.take("miss"), clause.take("hit|attack")
    results.take_outcome(clause, result)
    if missed or (hit and hit[0].is_("hit") and not damage and result.total is None and not _hit_already(clause, was)):
        result.success = not missed
    if result.total is not None and was.damage is not None and not (is_total or damage or result.side):
        wrong_number = old.number if old and old.is_("N") else None
        if was.total is None or (wrong_number == was.damage != was.total):
            damage, result.total = str(result.total), None
        elif wrong_number != was.total or was.total == was.damage:
            answers = {
                "Damage": clause.instead(f"make that {result.total} damage"),
                "The roll": clause.instead(f"that roll was {result.total}"),
            }
            clause.ask(f"Is {result.total} the damage or the roll?", answers)
    types = [word for word in ("mag", "phy", "direct") if clause.take(f"{word} damage?")]
    return [result.phrases(), f"damage {damage}" if damage else "", *types]


def _hit_already(clause: Clause, was: Was) -> bool:
    return was.damage is not None or bool(clause.situation.open_hits())


def _other_amount(clause: Clause, action: OpenAction) -> list[str]:
    """A new count, or a new track, for a line that marked, cleared, gained or spent."""
    if action.said.intent[TAG] not in _COUNTING_VERBS:
        raise NoReading
    verb = action.said.line.split()[0].casefold()
    said = clause.take("mark|take|clear|heal|gain|get|spend|lose|tick")
    same = {"take": "mark", "heal": "clear", "get": "gain"}
    if said and not any(said[0].is_(word) for word in (verb, *(word for word, exact in same.items() if exact == verb))):
        raise NoReading
    clause.take("i|gm")
    count, track = clause.take("N"), clause.take("TRACK")
    if track and said and not count:
        raise NoReading  # `actually Vey marks an hp` may be something new
    words = [str(count.numbers[0])] if count else []
    words += [name for name in TRACKS if track and track[0].is_(name)]
    return words + [found[0].name for found in clause.take_all("CONDITION")]
