"""Damage, and what softens it."""

from itertools import islice

from dh_events import events as e
from dh_events.speech.builders import results
from dh_events.speech.builders.features import tokens_spent
from dh_events.speech.builders.past_actions import described_hit
from dh_events.speech.builders.rolls import spaced
from dh_events.speech.checks import counts_things
from dh_events.speech.scope import ANYBODY, PARTY, NotAFact, Scope, amount_of
from dh_events.state.offers import hit_awaiting_armor


def open_hits(scope: Scope) -> list[e.HitLeftOpen]:
    """Those of the latest attack, if it still waits for its damage."""
    for action in scope.situation.earlier():
        hits = [event for event in action.events if isinstance(event, e.HitLeftOpen)]
        if hits or any(isinstance(event, e.DualityRolled | e.D20Rolled) for event in action.events):
            return [hit for hit in hits if hit.target in scope.table.creatures]
    return []


def damage(scope: Scope) -> list[str]:
    """Damage that completes an attack, or that comes with none."""
    fact, waiting = scope.fact, open_hits(scope)
    amount = results.harm(scope) or (f"{fact.number('amount')} hp" if fact.number("amount") else "")
    severities = [
        hp for hp, word in enumerate(("minor", "major", "severe"), 1) if fact.says(word) and fact.says("damage")
    ]
    amount = amount or "".join(f"{hp} hp" for hp in severities[:1] if not scope.caused)
    if not amount and not any(token.is_number for token in fact.tokens):
        raise NotAFact
    if not amount:
        scope.lacks("How much damage?")
    is_of_harm = fact.says("damage", "physical", "magic", "direct", "hp", "take", "suffer", "eat", "deal", "hit")
    is_aimed = bool(waiting or scope.named(fact.of("who", "whom"), ANYBODY))
    if not fact.says("damage") and (
        not (is_of_harm or is_aimed) or all(counts_things(token, fact) for token in fact.of("damage"))
    ):
        raise NotAFact
    tokens = fact.of("whom") or fact.of("who")
    targets = scope.explicit(tokens, ANYBODY)
    is_said_to_be_hurt = fact.says("take", "suffer", "get") or (bool(fact.of("whom")) and fact.says("to", "on"))
    if waiting and (not targets or (set(targets) == {waiting[0].who} and not is_said_to_be_hurt)):
        scope.subjects, scope.objects = (waiting[0].who,), tuple(hit.target for hit in waiting)
        return [f"damage {scope.spelt(scope.objects)} {amount}"]
    if tokens and not waiting and any(token.word == "hits" and token.start > tokens[-1].start for token in fact.tokens):
        scope.lacks("Who is hit?")
    if (
        targets
        and not fact.says("damage", "physical", "magic")
        and all(not token.word.isdigit() for token in fact.of("damage"))
        and len(targets) > 2
    ):
        scope.doubt("Is that damage?")
    if any(
        one.kind == "story" and one.tokens[-1].is_("to", "next", "beside") for one in scope.earlier[-1:]
    ) or fact.says("next"):
        scope.doubt("Who takes it?")
    scope.subjects = targets = targets or scope.referents(tokens, ANYBODY, prefer_object=True)
    last = next(iter(scope.situation.earlier()), None)
    lately = [*scope.caused, *(last.events if last and not scope.caused else ())]
    dealt = {hit.who for hit in lately if isinstance(hit, e.DamageTaken) and hit.amount == fact.number("damage")}
    if dealt >= set(targets) and not fact.says("another", "more", "again"):
        if not scope.caused:
            scope.doubt("That damage has just been dealt. Is this a second hit?")
        else:
            return []
    sources = scope.explicit(fact.of("by"), ANYBODY)[:1] if not waiting else ()
    return [spaced("damage", scope.spelt(targets), amount, *(f"from {scope.spelt([id])}" for id in sources))]


def armor(scope: Scope) -> list[str]:
    """Armor against a hit: the one that waits for it, or one that is described."""
    fact, table = scope.fact, scope.table
    hurt = {pc.id: hit_awaiting_armor(scope.situation.earlier(), pc.id, table) for pc in table.party}
    latest = [id for id, number in hurt.items() if number and number == max(one or 0 for one in hurt.values())]
    slots = next((amount for token in fact.of("amount") if (amount := amount_of(token))), 1)
    ids = scope.explicit(fact.of("who"), PARTY)
    if fact.says("should", "meant", "forgot") or fact.of("feature", "by"):
        who, number = described_hit(scope, ids)
        return [f"insert after {number} armor {scope.spelt([who])}"]
    if not latest and not fact.says("mark", "spend", "use", "slot", "burn", "tick", "N", "-N") and len(fact.tokens) > 3:
        raise NotAFact
    if not ids and latest and (len(latest) == 1 or fact.says("both", "they", "all", "each")):
        ids = tuple(latest)
    if len(ids) > 1 and fact.says("everyone", "all") and latest:
        ids = tuple(id for id in ids if hurt.get(id))
    scope.subjects = ids = ids or scope.who(PARTY, prefer_object=True)
    count = f" {slots}" if slots > 1 else ""
    return [
        f"armor {scope.spelt([id])}{count}" if hurt.get(id) else f"mark {scope.spelt([id])} {slots} armor" for id in ids
    ]


def reduce(scope: Scope) -> list[str]:
    """The last hit is softened, unless a feature in the same line has done that."""
    fact = scope.fact
    if any(isinstance(event, e.FeatureUsed | e.FollowedUp) for event in scope.caused) or any(
        one.of("feature") for one in scope.later
    ):
        return []
    hits = (
        event.who for action in scope.situation.earlier() for event in action.events if isinstance(event, e.DamageTaken)
    )
    hurt = list(islice(hits, 1)) or scope.explicit(fact.of("who"), ANYBODY) or scope.lacks("Whose damage?")
    by = "severity" if fact.says("threshold", "severity") else abs(fact.number("amount") or scope.lacks("By how much?"))
    return [f"reduce {scope.spelt(hurt[:1])} {by}", *tokens_spent(scope)]


def redirect(scope: Scope) -> list[str]:
    """Somebody takes another's hit, unless a feature in the same line does that."""
    who = scope.one(PARTY)
    return (
        []
        if any(one.of("feature") for one in (*scope.earlier[-1:], *scope.later[:2]))
        else [f"redirect {scope.spelt([who])}"]
    )
