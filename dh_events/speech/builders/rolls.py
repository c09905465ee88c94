"""Plain rolls and attacks, reaction rolls and rerolls."""

from collections.abc import Sequence

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind, PledgeKind
from dh_events.speech.builders import results
from dh_events.speech.builders.parties import aimed_at
from dh_events.speech.scope import ANYBODY, PARTY, NotAFact, Scope
from dh_events.state.offers import open_reactions

# Nobody holds more Hope than this, and hardly anybody rolls as little.
_LOW_TOTAL = 4


def spaced(*words: str) -> str:
    """These words with spaces between, less any that are empty."""
    return " ".join(filter(None, words))


def result_words(scope: Scope, who: Id, targets: Sequence[Id]) -> list[str]:
    """A roll against targets, and its damage."""
    fact, is_a_foe = scope.fact, scope.creature(who).kind is not Kind.PC
    pair = next((token.values for token in fact.of("total", "faces") if token.key == "PAIR"), ())
    damage = results.harm(scope, pair[1:] if is_a_foe else ())
    words = [str(pair[0])] if pair and is_a_foe else results.dice(scope, who)
    marks = [scope.creature(id).evasion if is_a_foe else scope.creature(id).difficulty for id in targets]
    outcome = results.outcome(scope, min((mark for mark in marks if mark), default=None))
    if not outcome and not fact.of("total", "crit", "nat", "faces", "hope"):
        outcome = ["success"] if damage or fact.says("hit") else []
    if is_a_foe:
        outcome = [{"success": "hit", "fail": "miss"}.get(word, word) for word in outcome]
    return [*words, *outcome, *results.extras(scope, who), *([f"damage {damage}"] if damage else [])]


def attack_line(scope: Scope, who: Id) -> str:
    """An attack with no feature."""
    attackers = scope.subjects
    targets = aimed_at(scope, who, is_needed=True)
    group = scope.spelt([who]) + (f" x{len(attackers)}" if len(attackers) > 1 else "")
    if scope.creature(who).kind is Kind.PC and any(scope.creature(id).kind in PARTY for id in targets):
        scope.doubt("Is that an attack on an ally?")
    if len({scope.creature(id).block for id in attackers}) > 1 or (
        len(attackers) > 1 and not scope.creature(who).sheet.minion
    ):
        scope.doubt("Do they all attack as one group?")
    return spaced("attack", group, scope.spelt(targets), *result_words(scope, who, targets))


def roll_line(scope: Scope, who: Id) -> str:
    """A roll with no target."""
    fact, name = scope.fact, scope.spelt([who])
    total, side = fact.number("total"), results.side_of(scope)
    is_bare = (
        not fact.says("with", "roll", "get")
        and not fact.of("vs", "win", "lose")
        and not any(one.is_glued for one in fact.of("side"))
    )
    if total is not None and total <= _LOW_TOTAL and is_bare and side in ("hope", "fear"):
        others = {
            f"gained {total} Hope": f"gain {name} {total} hope",
            f"spent {total} Hope": f"spend {name} {total} hope",
        }
        others = others if side == "hope" else {f"the GM gains {total} Fear": f"gain {total} fear"}
        return scope.either(f"Is that {total} a roll?", {**others, "a roll": f"roll {name} {total} {side}"})
    if scope.creature(who).kind is Kind.PC and not side and not results.faces_of(fact):
        rest = spaced(*map(str, [total] if total else []), *results.outcome(scope, None), *results.extras(scope, who))
        ways = {"Hope": f"roll {name} hope", "Fear": f"roll {name} fear", "A reaction roll": f"react {name}"}
        verb, _, side = scope.either("Hope or Fear?", ways).partition(f" {name}")
        return spaced(
            verb, name, *rest.split(" ", 1)[:1] * bool(total), side.strip(), rest.partition(" ")[2] if total else rest
        )
    if scope.creature(who).kind is not Kind.PC and not fact.of("vs"):
        scope.doubt(f"What is {scope.creature(who).name} rolling for?")
    return spaced("roll", name, *results.dice(scope, who), *results.outcome(scope, None), *results.extras(scope, who))


def reaction(scope: Scope) -> list[str]:
    """A reaction roll. A call for one, with no result, changes nothing."""
    if not results.has_dice(scope.fact) and results.verdict_of(scope.fact) is None:
        raise NotAFact
    is_called_for = any(open_reactions(scope.situation.earlier())) or any(
        one.says("reaction", "save") for one in scope.earlier
    )
    if not is_called_for and not scope.fact.says("reaction", "save", "resist", "dodge"):
        scope.doubt("Was that a reaction roll?")
    return reaction_lines(scope, scope.who(ANYBODY))


def reaction_lines(scope: Scope, ids: Sequence[Id]) -> list[str]:
    """A reaction roll for each of them."""
    fact = scope.fact
    scope.subjects = tuple(ids)
    totals = [token.values[0] for token in fact.of("total") if token.values]
    calls = [one.number("vs") for one in (*reversed(scope.earlier), *scope.later) if one.kind in ("react", "roll")]
    shared = next((f"vs {call}" for call in calls if call), "") if not fact.of("vs") else ""
    leaders = [one.who for one in scope.caused if isinstance(one, e.Pledged) and one.kind == PledgeKind.LEAD]
    rolled_first = (
        token for one in scope.earlier if one.kind == "lead" and results.has_dice(one) for token in one.of("who")
    )
    leaders += scope.explicit(list(rolled_first), PARTY)
    ending = [shared, *(f"for {scope.spelt([id])}" for id in leaders)]
    if len(ids) == len(totals) > 1:
        against = f"vs {fact.number('vs')}" if fact.of("vs") else ""
        return [
            spaced("react", scope.spelt([id]), str(total), against, *ending)
            for id, total in zip(ids, totals, strict=True)
        ]
    if len(ids) > 1 and totals:
        scope.doubt("Did each of them roll that?")
    asked = {event.who: event.difficulty for _, event in open_reactions(scope.situation.earlier())}
    return [
        spaced(
            f"react {scope.spelt([id])}",
            *results.dice(scope, id, needs_a_side=False),
            *results.outcome(scope, asked.get(id)),
            *results.extras(scope, id),
            *ending,
        )
        for id in ids
    ]


def reroll(scope: Scope) -> list[str]:
    """A new result for the last roll."""
    who = scope.one(ANYBODY)
    if not results.has_dice(scope.fact):
        scope.lacks("What is the new result?")
    return [spaced("reroll", scope.spelt([who]), *results.dice(scope, who), *results.outcome(scope, None))]
