"""A Foundry VTT item's actions, which hold its price, its limit, its roll and its damage as data."""

import re
from collections.abc import Iterator
from contextlib import suppress

from attrs import evolve

from dh_events.events.effects import Clause, Does, Effect, Gate, Whom
from dh_events.events.vocabulary import Period, Track
from dh_events.importers import values
from dh_events.importers.candidate import Raw, Report, Unreadable
from dh_events.importers.formats.foundry_data import at, each, number_at
from dh_events.importers.formats.foundry_formulas import evaluate
from dh_events.rules.effects.validation import check_clause
from dh_events.rules.sheets import TRAITS

_PERIODS = {"scene": Period.SCENE, "shortRest": Period.REST, "longRest": Period.LONG_REST, "session": Period.SESSION}
_TRACKS = {"hitPoints": Track.HP, "stress": Track.STRESS, "armor": Track.ARMOR, "hope": Track.HOPE, "fear": Track.FEAR}
_HELD = (Track.HOPE, Track.FEAR)


def clauses_of(item: Raw, numbers: dict[str, int], report: Report, *, is_pc: bool) -> Iterator[Clause]:
    """A clause for each action that can be run. `numbers` are the owner's, for a limit that is a formula."""
    for action in each(at(item, "system.actions")):
        clause = Clause()
        with report.only_costing("features"):
            clause = _with_limit(action, item, numbers)
        # Where the data holds a formula that we cannot run, the text is read instead.
        with suppress(Unreadable, ValueError):
            whole = evolve(clause, effects=tuple(_effects(action, item, is_pc=is_pc)))
            check_clause(whole)
            clause = whole
        yield clause


def _with_limit(action: Raw, item: Raw, numbers: dict[str, int]) -> Clause:
    most, recovery = at(action, "uses.max"), at(action, "uses.recovery")
    if not most:
        return Clause()
    if str(recovery) not in _PERIODS:
        raise Unreadable(f"the limit of {values.shown(item.get('name'))}", "never comes back")
    uses = values.number(evaluate(most, numbers, item), "a feature's uses")
    return Clause(uses=uses or None, per=_PERIODS[recovery] if uses else None)


def _effects(action: Raw, item: Raw, *, is_pc: bool) -> Iterator[Effect]:
    for cost in each(action.get("cost")):
        if str(cost.get("key")) in _TRACKS and not cost.get("scalable"):
            yield Effect(Does.PAY, _TRACKS[cost["key"]], str(number_at(cost, "value") or 1))
    rolls = list(_rolls(action, is_pc=is_pc))
    yield from rolls
    gate = Gate.ALWAYS
    if rolls:
        gate = Gate.FAILED if rolls[-1].does == Does.REACT else Gate.SUCCESS
    whom = Whom.SELF if at(action, "target.type") == "self" else Whom.OTHER
    for part in _parts(action):
        effect = _of_part(action, part, is_pc=is_pc)
        yield evolve(effect, whom=Whom.SELF if effect.what == Track.FEAR else whom, gate=gate)
        if effect.does == Does.DAMAGE and gate is Gate.FAILED and at(action, "save.damageMod") == "half":
            yield Effect(Does.HALF, whom=whom, gate=Gate.SAVED)
    given = [applied.get("_id") for applied in each(action.get("effects"))]
    for applied in each(item.get("effects")):
        statuses = applied.get("statuses") if applied.get("_id") in given else None
        for status in statuses if isinstance(statuses, list) else ():
            yield Effect(Does.CONDITION, values.name(status).casefold(), whom=whom, gate=gate)


def _rolls(action: Raw, *, is_pc: bool) -> Iterator[Effect]:
    kind, trait = at(action, "roll.type"), str(at(action, "roll.trait"))
    difficulty = str(number_at(action, "roll.difficulty") or "")
    if kind in ("attack", "spellcast", "trait"):
        what = "spellcast" if kind == "spellcast" else (trait if is_pc and trait in TRAITS else "")
        is_an_attack = kind == "attack" or (not difficulty and any(_parts(action)))
        yield Effect(Does.ATTACK, what) if is_an_attack else Effect(Does.ROLL, what, difficulty)
    if at(action, "save.trait") in TRAITS:
        yield Effect(
            Does.REACT, action["save"]["trait"], str(number_at(action, "save.difficulty") or ""), whom=Whom.OTHER
        )


def _parts(action: Raw) -> list[Raw]:
    damage = action.get("damage")
    return [*each([at(damage, "main")]), *each(at(damage, "parts")), *each(at(damage, "resources"))]


def _of_part(action: Raw, part: Raw, *, is_pc: bool) -> Effect:
    track = _TRACKS.get(str(part.get("applyTo") or "hitPoints"))
    amount = values.dice(formula_of(part.get("value"), is_pc=is_pc), "its amount")
    if track is None:
        raise Unreadable("its part", "is for no track")
    if action.get("type") == "healing":
        return Effect(Does.GAIN if track in _HELD else Does.CLEAR, track, amount)
    if track != Track.HP:
        return Effect(Does.LOSE if track in _HELD else Does.MARK, track, amount)
    types = [kind for kind in ("phy", "mag") if kind in values.text(part.get("type"))]
    is_direct = at(action, "damage.direct") or part.get("direct")
    return Effect(Does.DAMAGE, " ".join([*types, *(["direct"] if is_direct else [])]), amount)


def formula_of(roll: object, *, is_pc: bool) -> str:
    """The dice of one part of some damage. A PC's dice with no count are thrown once for each point of Proficiency."""
    if at(roll, "custom.enabled"):
        return re.sub(r"^\(?@prof\)?(?=d)", "", values.text(at(roll, "custom.formula")))
    formula, multiplier = values.text(at(roll, "dice")), at(roll, "multiplier")
    if is_pc and multiplier not in ("prof", "flat", None):
        raise Unreadable("damage", f"counts its dice by {values.shown(multiplier)}")
    if not (is_pc and multiplier == "prof"):
        formula = f"{values.number(at(roll, 'flatMultiplier'), 'damage dice') or ''}{formula}"
    bonus = values.number(at(roll, "bonus"), "damage bonus", least=-99)
    return f"{formula}{bonus:+}" if bonus else formula
