"""Corrections by description: `no, 13 damage`, `that was Rune`, `undo Tam's stress`."""

from itertools import islice

from dh_events import events as e
from dh_events.english import words_in
from dh_events.history.records import Revision
from dh_events.speech.builders import results
from dh_events.speech.builders.past_actions import described
from dh_events.speech.scope import ANYBODY, NotAFact, Scope

_OWNING_UP = words_in("""
    actually oops whoops no nope not wait sorry bad correction mistake misread misheard misspoke meant mean should
    make change typo fix edit wrong scratch hang hold forgot instead rather really
""")
_TRACKS = ("stress", "hope", "hp", "armor", "fear")


def _roll_in(action: Revision) -> e.DualityRolled | e.D20Rolled | None:
    return next((event for event in action.events if isinstance(event, e.DualityRolled | e.D20Rolled)), None)


def _numbers_in(action: Revision) -> dict[str, int | None]:
    """What a bare number could replace, with what each now is."""
    roll = _roll_in(action)
    hits = [event.amount for event in action.events if isinstance(event, e.DamageTaken) and event.amount is not None]
    numbers: dict[str, int | None] = {"damage": hits[0]} if hits else {}
    numbers |= {"total": roll.total} if roll and roll.total is not None else {}
    intent = action.said.intent
    if intent["t"] in ("adjust", "tick", "set"):
        numbers["amount"] = (
            intent.get("value") or intent.get("ticks") or intent.get("amounts", [{}])[0].get("amount", 1)
        )
    return numbers


def _moves(action: Revision, track: str) -> bool:
    kinds = (e.FearGained, e.FearSpent, e.FearSet)
    return any(getattr(one, "track", "fear" if isinstance(one, kinds) else "") == track for one in action.events)


def amend(scope: Scope) -> list[str]:
    """Restates part of an action."""
    fact = scope.fact
    amount, wrong = fact.number("amount"), fact.number("wrong")
    types = [
        short
        for word, short in (("physical", "phy"), ("magic", "mag"))
        if any(one.is_(word) and not one.role for one in fact.tokens)
    ]
    changes_the_roll = results.has_dice(fact) or fact.of("win", "lose", "vs")
    if not (changes_the_roll or fact.of("damage", "new", "target") or amount is not None or types):
        raise NotAFact
    tracks = [track for track in _TRACKS if any(token.is_(track) for token in fact.of("track"))]
    side = results.side_of(scope)
    if not any(
        one.says(*_OWNING_UP) or any(token.word in ("was", "were") for token in one.tokens)
        for one in (fact, *scope.earlier[-1:], *scope.later[:1])
    ):
        scope.doubt("Is that a correction?")

    def suits(action: Revision) -> bool:
        roll, numbers = _roll_in(action), _numbers_in(action)
        is_open = any(isinstance(event, e.HitLeftOpen) for event in action.events)
        needs = [
            roll is not None or not changes_the_roll,
            isinstance(roll, e.DualityRolled) or side in ("", "crit"),
            "damage" in numbers or is_open or not (fact.of("damage") or types),
            amount is None or bool(numbers),
            not tracks or ("amount" in numbers and _moves(action, tracks[0])),
            wrong is None or bool(fact.of("crit")) or wrong in (*numbers.values(), roll and roll.difficulty),
            not (
                fact.says("session", "week", "earlier") and getattr(roll, "side", None) == side and not fact.of("total")
            ),
        ]
        return all(needs)

    action = described(scope, suits)
    words = [results.faces_of(fact) or " ".join([*([str(fact.number("total"))] if fact.of("total") else []), side])]
    words += results.outcome(scope, None)
    damage = fact.number("damage")
    if amount is not None:
        fields = [field for field, now in _numbers_in(action).items() if wrong in (None, now)]
        is_damage = scope.one_of("Is that the damage or the total?", fields) == "damage"
        damage = amount if is_damage else damage
        words += [] if is_damage else [str(amount)]
    for role, word in (("new", "by"), ("target", "target")):
        named = scope.explicit(fact.of(role), ANYBODY)
        has_a_doer = _roll_in(action) is not None and _is_on_the_doers_side(scope, action, named)
        words += [f"{word if has_a_doer or role == 'target' else 'target'} {scope.spelt(named)}"] if named else []
    harm = " ".join([*([f"damage {damage}"] if damage is not None else []), *types])
    landed = next(
        (part.number for part in action.follow_ups if part.said.intent["t"] == "land" and not part.struck), None
    )
    own = " ".join(filter(None, [*words, "" if landed else harm])).strip()
    roll = _roll_in(action)
    scope.subjects = (roll.who,) if roll else ()
    return [
        *([f"amend {action.number} {own}"] if own else []),
        *([f"amend {landed} {harm}"] if landed and harm else []),
    ]


def _is_on_the_doers_side(scope: Scope, action: Revision, named: tuple[str, ...]) -> bool:
    roll = _roll_in(action)
    is_a_pcs = isinstance(roll, e.DualityRolled)
    return all((one.kind == "pc") == is_a_pcs for one in scope.table.creatures.values() if one.id in named)


def undo(scope: Scope) -> list[str]:
    """Steps back, or strikes an action that is described."""
    fact = scope.fact
    tracks = [track for track in _TRACKS if any(token.is_(track) for token in fact.of("track"))]
    if fact.number("number"):
        return [f"undo {fact.number('number')}"]
    if fact.number("count"):
        numbers = [action.number for action in islice(scope.situation.past(), fact.number("count"))]
        return [f"undo {' '.join(map(str, numbers))}"]
    kinds = [kind for word, kind in _UNDONE.items() if fact.says(word)]
    if not (tracks or kinds or fact.of("who", "feature")):
        others = [one for one in (*scope.earlier, *scope.later) if one.kind != "story"]
        is_only_an_exclamation = all(
            token.is_("oops", "whoops", "no", "wait", "sorry", ",", ".") for token in fact.tokens
        )
        if (is_only_an_exclamation and (scope.earlier or scope.later)) or any(one.kind == "fix" for one in others):
            raise NotAFact
        if scope.earlier and scope.earlier[-1].kind != "story":
            scope.lacks("Which part is taken back?")
        return ["undo"]

    def suits(action: Revision) -> bool:
        is_by_hand = action.said.intent["t"] in ("adjust", "set")
        has_its_kind = all(any(isinstance(event, kind) for event in action.events) for kind in kinds)
        return has_its_kind and all(is_by_hand and _moves(action, track) for track in tracks)

    return [f"undo {described(scope, suits).number}"]


_UNDONE: dict[str, type[e.Event] | tuple[type[e.Event], ...]] = {
    "roll": (e.DualityRolled, e.D20Rolled),
    "attack": e.Attacked,
    "hit": e.Attacked,
    "damage": e.DamageTaken,
    "tick": e.CountdownTicked,
    "rest": e.RestTaken,
}
