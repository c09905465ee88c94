"""A deed is a roll, an attack or a feature, or else the bare number that one of those waits for."""

from dh_events import events as e
from dh_events.events.vocabulary import PledgeKind
from dh_events.rules.sheets import TRAITS
from dh_events.speech.builders import results
from dh_events.speech.builders.features import feature_lines, tokens_spent
from dh_events.speech.builders.harm import damage, open_hits
from dh_events.speech.builders.parties import doer_of, feature_named
from dh_events.speech.builders.rolls import attack_line, reaction_lines, roll_line
from dh_events.speech.scope import ANYBODY, FOES, PARTY, NotAFact, Scope
from dh_events.state.offers import open_reactions

# A bare number among more words than this is part of a story.
_A_FEW_WORDS = 5


def deed(scope: Scope) -> list[str]:
    """A roll, an attack or a feature, with whatever result and damage it has."""
    fact = scope.fact
    has_more = results.has_dice(fact) or bool(fact.of("damage")) or results.verdict_of(fact) is not None
    if fact.kind == "team" and not has_more:
        who = doer_of(scope)
        return [
            f"team {scope.spelt([who])} {scope.spelt(set(scope.explicit(fact.of('helper', 'who'), PARTY)) - {who})}"
        ]
    if (
        not has_more
        and not fact.of("feature")
        and not (fact.says("hit") and not fact.says("try") and scope.named(fact.of("who"), FOES))
    ):
        raise NotAFact
    if fact.kind == "roll" and not fact.of("side", "crit", "hope", "faces") and (lines := _without_a_side(scope)):
        return lines
    if fact.kind == "roll" and [token.key for token in fact.tokens if token.word[0].isalnum()] == ["fear", "N"]:
        return [f"set fear {fact.tokens[-1].values[0] if fact.tokens[-1].values else fact.number('total')}"]
    if (
        fact.of("damage")
        and not results.has_dice(fact)
        and not fact.of("who", "feature")
        and fact.of("whom")
        and not scope.earlier
    ):
        return damage(scope)
    who = doer_of(scope)
    feature = feature_named(scope, who)
    if feature:
        return feature_lines(scope, who, feature)
    is_an_attack = (
        fact.kind == "attack"
        or fact.says("attack")
        or fact.of("damage")
        or (fact.kind == "team" and _in_a_fight(scope))
    )
    if fact.kind == "attack" and fact.says("cast") and scope.creature(who).sheet.features:
        scope.doubt("Which spell is that?")
    paid = tokens_spent(scope) if any(token.word == "die" for token in fact.tokens) else []
    return [attack_line(scope, who) if is_an_attack else roll_line(scope, who), *paid]


def _in_a_fight(scope: Scope) -> bool:
    return bool(scope.named(scope.fact.of("whom"), FOES))


def _without_a_side(scope: Scope) -> list[str]:
    """`Kesh 18`, `that fails` or `11`, where the table is waiting for just that."""
    fact, situation = scope.fact, scope.situation
    total, named = fact.number("total"), scope.explicit(fact.of("who"), ANYBODY)
    asked = [event.who for _, event in open_reactions(situation.earlier())]
    spoken_of = scope.mentions[-1].subjects if scope.mentions and scope.mentions[-1].is_in_line else ()
    has_a_lead = any(one.kind == PledgeKind.LEAD for one in scope.table.pledges)
    named = named or (spoken_of if total and (has_a_lead or set(spoken_of) <= set(asked)) else ())
    is_called_for = any(one.kind in ("react", "lead") or one.says("reaction", "save", "dodge") for one in scope.earlier)
    others = [one for one in (*scope.earlier, *scope.later) if one.kind == "roll" and one.of("who") and one.of("total")]
    is_called_for = is_called_for or any(
        not results.is_a_pcs(one)
        and not one.of("crit")
        and not (one.says("roll") and not any(each.of("vs") for each in (fact, *others)))
        for one in others
    )
    is_led = any(one.kind == PledgeKind.LEAD and one.who not in named for one in scope.table.pledges)
    if (named and (is_called_for or is_led or set(named) <= set(asked))) or (not named and len(asked) == 1 and total):
        return reaction_lines(scope, named or asked)
    if total is None and not named and not fact.of("damage", "nat"):
        rolled = next(
            (
                one
                for action in situation.earlier()
                for one in action.events
                if isinstance(one, e.DualityRolled | e.D20Rolled)
            ),
            None,
        )
        verdict = results.verdict_of(fact)
        if (
            rolled is None
            or any(one.kind != "story" for one in scope.earlier)
            or (rolled.success is not None and scope.earlier)
        ):
            raise NotAFact
        return [] if rolled.success == verdict else ["success" if verdict else "fail"]
    waiting = open_hits(scope)
    if total is not None and waiting and set(named) <= {waiting[0].who} and not fact.of("damage", "vs"):
        return [f"damage {scope.spelt(hit.target for hit in waiting)} {total}"]
    has_no_roller = not named and not fact.of("who", "vs", "win", "lose", "damage") and not fact.says("roll", *TRAITS)
    if has_no_roller and sum(len(one.tokens) for one in (fact, *scope.earlier, *scope.later)) > _A_FEW_WORDS:
        raise NotAFact
    if total is None and named and not fact.of("nat", "damage"):
        if scope.earlier or scope.later or len(fact.tokens) > _A_FEW_WORDS + len(named):
            raise NotAFact
        scope.doubt("Was that a reaction roll?")
        return reaction_lines(scope, named)
    return []
