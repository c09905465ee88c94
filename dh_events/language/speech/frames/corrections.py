"""Corrections that describe an action, so that nobody hunts for its number."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Track
from dh_events.language.reader import OpenAction
from dh_events.language.speech.clause import Clause, NoReading, Taken
from dh_events.language.speech.frames import harm, results
from dh_events.language.speech.items import Item
from dh_events.language.speech.parts import Part, unclear
from dh_events.language.speech.situation import events_of
from dh_events.language.speech.tagging import TRACKS
from dh_events.plain_data import TAG

_Test = Callable[[OpenAction, Id | None], bool]
_COUNTING_VERBS = ("adjust", "set", "tick", "condition")
_CANDIDATES = 4


def _has(*kinds: type[e.Event], roles: tuple[str, ...] = ("who",)) -> _Test:
    def test(action: OpenAction, who: Id | None) -> bool:
        found = [event for event in action.events if isinstance(event, kinds)]
        return any(who is None or any(getattr(event, role, None) == who for role in roles) for event in found)

    return test


def _moves(track: str) -> _Test:
    """A line that was about this track, and not a roll or a hit that only moved it on the way."""

    def test(action: OpenAction, who: Id | None) -> bool:
        if _has(e.DualityRolled, e.D20Rolled, e.Attacked, e.RestTaken)(action, None):
            return False
        if track == Track.FEAR:
            return _has(e.FearGained, e.FearSpent, e.FearSet)(action, None)
        return any(moved.track == track and who in (None, moved.who) for moved in events_of(action, e.TrackChanged))

    return test


# What an action may be called.
_KINDS: dict[str, _Test] = {
    "attack": _has(e.Attacked),
    "hit": _has(e.Attacked),
    "roll": _has(e.DualityRolled, e.D20Rolled),
    "react": _has(e.DualityRolled, e.D20Rolled),
    "damage": _has(e.DamageTaken, roles=("who", "source")),
    "rest": _has(e.RestTaken, roles=()),
    "tick": _has(e.CountdownTicked, roles=("countdown",)),
    "CONDITION": _has(e.ConditionGained),
    "FEATURE": _has(e.FeatureUsed),
    **{track: _moves(track) for track in (Track.STRESS, Track.HP, Track.HOPE, Track.FEAR, Track.ARMOR, Track.GOLD)},
}
_KIND = "|".join(_KINDS)
_ANY_ACTION = "action|1|line|thing|entry"


def _described(clause: Clause, who: Item | None, kind: Item | None, *, is_last: bool) -> OpenAction:
    """The action that these words describe. Without `last`, it must be the latest, or the scene's only one."""
    is_of_kind = next((test for word, test in _KINDS.items() if kind and kind.is_(word)), _has(e.Event))
    situation = clause.situation
    following = clause.items[clause.items.index(kind) + 1 :][:1] if kind and kind.is_("attack", "hit") else ()
    aimed = clause.take("on|at|vs|to WHO") if following and following[0].is_("on", "at", "vs", "to") else None
    targets = set(clause.ids(aimed[1])) if aimed else set()

    def test(action: OpenAction, id: Id | None) -> bool:
        return is_of_kind(action, id) and targets <= set(_was(action).targets)

    # `The bandit's attack` needs no number, if only one of them has attacked.
    fitting = [id for id in who.ids if any(test(action, id) for action in situation.earlier())] if who else []
    id = fitting[0] if len(fitting) == 1 else clause.ids(who)[0] if who else None
    found = list(islice((action for action in situation.earlier() if test(action, id)), _CANDIDATES))
    if found and id and _is_about_only(found[0], id):
        found = [action for action in found if _is_about_only(action, id)]
    found = found or list(islice((action for action in situation.session() if test(action, id)), _CANDIDATES))
    if not found:
        raise unclear("Nothing in this session fits that.", hint="`history` lists what there is.")
    latest = situation.last
    # A player may undo only the latest, and is not to be shown the GM's lines.
    is_settled = is_last or situation.me or (latest and found[0].number == latest.number)
    if len(found) > 1 and not is_settled:
        raise _Several(found)
    return found[0]


def _is_about_only(action: OpenAction, who: Id) -> bool:
    was = _was(action)
    return was.is_roll or set(was.targets) <= {who}


class _Several(Exception):
    """More than one action fits."""

    def __init__(self, actions: list[OpenAction]) -> None:
        self.actions = actions


def _which(several: _Several, line_for: Callable[[OpenAction], str]) -> Exception:
    return unclear(
        "Which one?", {f"#{action.number} {action.said.line}": line_for(action) for action in several.actions}
    )


def undo(clause: Clause) -> list[Part]:
    """`Oops`, `undo that`, `undo Rune's stress`."""
    was_sorry = clause.take_all("sorry|no")
    if clause.take("redo that? last? action|1?"):
        return [Part("redo")]
    if clause.take("nevermind", "go back", "that not? doesnt happen") or (
        not clause.has("undo", "remove")
        and any(found[0].key in ("oops", "whoops", "oop", "woops") for found in was_sorry)
    ):
        clause.take("undo that?")
        return _all_read(clause, "undo")
    several = clause.take("undo last N action|actions|line|lines|things|entries?")
    if several and several.numbers[0] > 1:
        latest = [str(action.number) for action in islice(clause.situation.session(), several.numbers[0])]
        return _all_read(clause, f"undo {' '.join(reversed(latest))}")
    if several:
        return _all_read(clause, "undo")
    numbered = clause.take("undo action|line|number? N")
    if numbered:
        return _all_read(clause, f"undo {numbered.numbers[0]}")
    verb = clause.need("undo", "remove last")
    is_last = bool(verb.get("last")) | bool(clause.take_all("that|last"))
    following = (item for item in clause.unread() if item.start > verb[0].start)
    if all(item.is_(",", "and", "then") for item in islice(following, 1)):
        return _all_read(clause, "undo")
    clause.take("my")
    clause.take(_ANY_ACTION)
    who, kind = clause.take("WHO|COUNTDOWN"), clause.take(f"short|long? {_KIND} roll|mark|gain|spend|tick|condition?")
    if who and kind and kind[0].start < who[0].start:
        clause.take("mark|take|gain|get|spend|make|roll|clear|lose|deal")
    if not who and not kind:
        return _all_read(clause, "undo")
    try:
        action = _described(clause, who[0] if who else None, kind.the(*_KINDS) if kind else None, is_last=is_last)
    except _Several as several:
        _all_read(clause, "")
        raise _which(several, lambda action: f"undo {action.number}") from None
    subject = who[0] if who else None
    others = {moved.who for moved in events_of(action, e.TrackChanged)} - set(subject.ids if subject else ())
    if subject and kind and kind.get("TRACK") and others:
        clause.ask(
            f"#{action.number} is not only {clause.text_of(subject)}'s.", {"Undo it all": f"undo {action.number}"}
        )
    return _all_read(clause, f"undo {action.number}")


def _all_read(clause: Clause, line: str) -> list[Part]:
    """A correction takes a reason only after a comma, so that no word of a description is passed over."""
    unread = [item for item in clause.unread() if not item.is_("GLUE")]
    if unread and not unread[0].is_(",") and any(not item.is_("SMALL") for item in unread):
        raise NoReading
    return [Part(line)]


class _Was(NamedTuple):
    """What an action said, as far as a correction may need it."""

    actor: Id | None
    targets: tuple[Id, ...]
    total: int | None
    damage: int | None
    is_roll: bool


def _was(action: OpenAction) -> _Was:
    rolls = [event for event in action.events if isinstance(event, e.DualityRolled | e.D20Rolled)]
    attacks, hits = events_of(action, e.Attacked), events_of(action, e.DamageTaken)
    actor = rolls[0].who if rolls else attacks[0].who if attacks else None
    targets = [attack.target for attack in attacks] or [hit.who for hit in hits]
    if actor is None and not targets:
        targets = [event.who for event in action.events if isinstance(event, e.TrackChanged | e.ConditionGained)]
    total, damage = rolls[0].total if rolls else None, hits[0].amount if hits else None
    return _Was(actor, tuple(dict.fromkeys(targets)), total, damage, is_roll=actor is not None)


def amend(clause: Clause) -> list[Part]:
    """`Actually that was with hope`, `make that 15 damage`, `no wait, that was Rune`, `Vey's last roll was a 16`."""
    described = clause.take(
        f"WHO 's last? {_KIND} roll? was|should",
        f"set|fix|make WHO last {_KIND} to?",
        "set|fix|make WHO roll|attack|damage to?",
        f"that|last {_KIND} was|should",
    )
    if not described and clause.peek("WHO 's last? attack|hit on|at|vs WHO was|should"):
        described = Taken([*clause.need("WHO 's last? attack|hit"), *clause.need("was|should")])
    described = described or clause.take(f"set|fix that|last last? {_KIND} to?")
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
            action = _described(clause, described.get("WHO"), described.the(*_KINDS), is_last=is_last)
        except _Several as several:
            phrases = _changes(clause, several.actions[0], described.the(*_KINDS), is_pointed=True)
            raise _which(several, lambda action: f"amend {action.number} {phrases}") from None
    elif numbered:
        action = _with_number(clause, numbered.numbers[0])
    elif last is None:
        raise NoReading
    else:
        action = last
    phrases = _changes(clause, action, described.the(*_KINDS) if described else None, is_pointed=bool(pointed))
    return _all_read(clause, f"amend {action.number} {phrases}")


def _opens(clause: Clause, found: Taken) -> bool:
    before = [item for item in clause.unread() if item.end <= found[0].start]
    return all(item.is_("SMALL", "difficulty") for item in before)


def _with_number(clause: Clause, number: int) -> OpenAction:
    """In `change 15 to fear`, 15 is an action's number, unless it is also the latest roll's total."""
    last = clause.situation.last
    if last and _was(last).total == number:
        raise NoReading
    action = next((action for action in clause.situation.session() if action.number == number), None)
    if action is None:
        raise NoReading
    return action


def _take_what_was_wrong(clause: Clause, *, was_sorry: bool) -> Taken | None:
    """`The damage was 9` corrects a hit that has its damage. For one that waits, it is the damage."""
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
    was = _was(action)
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


def _other_creature(clause: Clause, was: _Was, old: Item | None, *, is_pointed: bool) -> list[str]:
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


def _other_result(clause: Clause, was: _Was, old: Item | None, kind: Item | None) -> list[str]:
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


def _hit_already(clause: Clause, was: _Was) -> bool:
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
