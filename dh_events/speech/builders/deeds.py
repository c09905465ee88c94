"""Rolls, attacks, features, damage and armor, and the teamwork that goes with them."""

from collections.abc import Sequence
from itertools import islice, pairwise

from dh_events import events as e
from dh_events.events.effects import ON_A_HIT, ON_A_ROLL, Does, Trigger, Whom
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind, PledgeKind
from dh_events.grammar.spelling import typed
from dh_events.rules.features.feature_uses import feature_of
from dh_events.rules.sheets import TRAITS
from dh_events.speech.builders import results
from dh_events.speech.builders.past_actions import described_hit
from dh_events.speech.checks import counts_things
from dh_events.speech.scope import ANYBODY, FOES, PARTY, NotAFact, Scope, amount_of
from dh_events.speech.tokens import Anchor, Token
from dh_events.state.offers import hit_awaiting_armor, open_reactions
from dh_events.state.tracks import TOKEN

# Nobody holds more Hope than this, and hardly anybody rolls as little.
_LOW_TOTAL = 4
# A bare number among more words than this is part of a story.
_A_FEW_WORDS = 5


def _line(*words: str) -> str:
    return " ".join(filter(None, words))


def deed(scope: Scope) -> list[str]:
    """A roll, an attack or a feature, with whatever result and damage it has."""
    fact = scope.fact
    has_more = results.has_dice(fact) or bool(fact.of("damage")) or results.verdict_of(fact) is not None
    if fact.kind == "team" and not has_more:
        who = _actor(scope)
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
    who = _actor(scope)
    feature = _feature(scope, who)
    if feature:
        return _with_feature(scope, who, feature)
    is_an_attack = fact.kind == "attack" or fact.of("damage") or (fact.kind == "team" and _in_a_fight(scope))
    if fact.kind == "attack" and fact.says("cast") and scope.creature(who).sheet.features:
        scope.doubt("Which spell is that?")
    paid = _tokens_spent(scope) if any(token.word == "die" for token in fact.tokens) else []
    return [_attack(scope, who) if is_an_attack else _roll(scope, who), *paid]


def _in_a_fight(scope: Scope) -> bool:
    return bool(scope.named(scope.fact.of("whom"), FOES))


def _actor(scope: Scope) -> Id:
    fact = scope.fact
    doers = [token for phrase in fact.phrases if phrase.kind not in ("damage", "payer") for token in phrase.of("who")]
    payers = [token for phrase in fact.phrases if phrase.kind == "payer" for token in phrase.of("who")]
    helped = [token for phrase in fact.phrases if phrase.kind == "help" for token in phrase.of("whom")]
    aimed = [token for phrase in fact.phrases if phrase.kind != "help" for token in phrase.of("whom")]
    kinds: Sequence[Kind] = ANYBODY
    if results.is_a_pcs(fact) or (scope.named(aimed, FOES) and not scope.named(doers, FOES)):
        kinds = (Kind.PC,)
    elif (fact.kind == "attack" and scope.named(aimed, PARTY) and not scope.named(doers, PARTY)) or (
        fact.kind == "attack"
        and fact.of("total")
        and not scope.named(doers, ANYBODY)
        and scope.standing(FOES)
        and not scope.situation.me
    ):
        kinds = FOES
    named = scope.named(payers, kinds) or scope.named(doers, kinds) or scope.named(helped, kinds)
    owners = [one.id for one in scope.table.creatures.values() if not one.gone and _features_of(scope, one.id)]
    experiences = {token.names[Anchor.EXP][0] for token in fact.of("exp") if Anchor.EXP in token.names}
    owners = owners or [
        pc.id for pc in scope.table.party if not experiences.isdisjoint(dict(pc.sheet.experiences or ()))
    ]
    ids: Sequence[Id]
    if named:
        ids = scope.explicit(named[:1] if fact.kind == "team" else named, kinds)
    elif scope.named(doers, ANYBODY):
        scope.lacks("Only a PC rolls with Hope or Fear. Who rolled?")
    elif owners:
        in_line = [id for one in scope.mentions if one.is_in_line for id in one.subjects if id in owners]
        ids = in_line[-1:] or owners
    else:
        ids = _roller_awaited(scope, doers) or scope.referents(doers, kinds)
    is_a_group = fact.kind == "attack" and all(scope.creature(id).kind is Kind.FOE for id in ids)
    scope.subjects = tuple(ids) if len(ids) == 1 or is_a_group else (scope.which("Who was it?", ids),)
    return scope.subjects[0]


def _roller_awaited(scope: Scope, pronouns: Sequence[Token]) -> list[Id]:
    """Whoever has just been promised help, or has started a Tag Team, where the line says nothing else."""
    if any(mention.is_in_line for mention in scope.mentions) or not results.has_dice(scope.fact) or scope.situation.me:
        return []
    return [one.who if one.kind == PledgeKind.TAG_TEAM else one.to for one in scope.table.pledges][-1:]


def _features_of(scope: Scope, who: Id) -> list[e.Feature]:
    names = [
        name
        for token in scope.fact.of("feature")
        for anchor in (Anchor.FEATURE, Anchor.PART)
        for name in token.names.get(anchor, ())
    ]
    return [feature for name in dict.fromkeys(names) if (feature := feature_of(scope.creature(who), name))]


def _feature(scope: Scope, who: Id) -> e.Feature | None:
    tokens, owner = scope.fact.of("feature"), scope.creature(who)
    features = {feature.name: feature for feature in _features_of(scope, who)}
    has_numbers = results.has_dice(scope.fact) or bool(scope.fact.of("damage"))
    if not features:
        if tokens and not has_numbers:
            raise NotAFact
        if any(token.key in (Anchor.FEATURE, Anchor.CARD) for token in tokens):
            scope.doubt(f"{owner.name} has no feature called {scope.words(tokens)}.")
        return None
    if all(token.key == Anchor.PART for token in tokens) and not has_numbers and not scope.fact.of("whom"):
        scope.doubt(f"Did {owner.name} use {next(iter(features))}?")
    # A grimoire is named for the spell that it holds.
    spells = [name for name, feature in features.items() if feature.source in features]
    return features[scope.one_of("Which feature?", spells or features)]


def _aimed_at(scope: Scope, who: Id, *, is_needed: bool) -> tuple[Id, ...]:
    fact = scope.fact
    tokens = [one for phrase in fact.phrases if phrase.kind != "help" for one in phrase.of("whom")]
    victims = [
        one for phrase in fact.phrases if phrase.kind == "damage" and phrase.says("take") for one in phrase.of("who")
    ]
    others: Sequence[Kind] = FOES if scope.creature(who).kind is Kind.PC else PARTY
    if any(token.is_("himself", "herself", "self", "themselves", "itself") for token in tokens):
        return (who,)
    scope.objects = tuple(
        id for id in scope.explicit(tokens, ANYBODY) or scope.explicit(victims, others) if id != who or not is_needed
    )
    if not scope.objects and (
        is_needed or any(not token.is_("her") or token is fact.phrases[0].tokens[-1] for token in tokens)
    ):
        scope.objects = scope.referents(tokens, others if is_needed else ANYBODY, prefer_object=True)
    return scope.objects


def _result(scope: Scope, who: Id, targets: Sequence[Id]) -> list[str]:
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


def _attack(scope: Scope, who: Id) -> str:
    attackers = scope.subjects
    targets = _aimed_at(scope, who, is_needed=True)
    group = scope.spelt([who]) + (f" x{len(attackers)}" if len(attackers) > 1 else "")
    if scope.creature(who).kind is Kind.PC and any(scope.creature(id).kind in PARTY for id in targets):
        scope.doubt("Is that an attack on an ally?")
    if len({scope.creature(id).block for id in attackers}) > 1 or (
        len(attackers) > 1 and not scope.creature(who).sheet.minion
    ):
        scope.doubt("Do they all attack as one group?")
    return _line("attack", group, scope.spelt(targets), *_result(scope, who, targets))


def _roll(scope: Scope, who: Id) -> str:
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
        rest = _line(*map(str, [total] if total else []), *results.outcome(scope, None), *results.extras(scope, who))
        ways = {"Hope": f"roll {name} hope", "Fear": f"roll {name} fear", "A reaction roll": f"react {name}"}
        verb, _, side = scope.either("Hope or Fear?", ways).partition(f" {name}")
        return _line(
            verb, name, *rest.split(" ", 1)[:1] * bool(total), side.strip(), rest.partition(" ")[2] if total else rest
        )
    if scope.creature(who).kind is not Kind.PC and not fact.of("vs"):
        scope.doubt(f"What is {scope.creature(who).name} rolling for?")
    return _line("roll", name, *results.dice(scope, who), *results.outcome(scope, None), *results.extras(scope, who))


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
    is_called_for = is_called_for or any(not results.is_a_pcs(one) and not one.of("crit") for one in others)
    is_led = any(one.kind == PledgeKind.LEAD and one.who not in named for one in scope.table.pledges)
    if (named and (is_called_for or is_led or set(named) <= set(asked))) or (not named and len(asked) == 1 and total):
        return _reactions(scope, named or asked)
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
    waiting = _open_hits(scope)
    if total is not None and waiting and set(named) <= {waiting[0].who} and not fact.of("damage", "vs"):
        return [f"damage {scope.spelt(hit.target for hit in waiting)} {total}"]
    has_no_roller = not named and not fact.of("who", "vs", "win", "lose", "damage") and not fact.says("roll", *TRAITS)
    if has_no_roller and sum(len(one.tokens) for one in (fact, *scope.earlier, *scope.later)) > _A_FEW_WORDS:
        raise NotAFact
    if total is None and named and not fact.of("nat", "damage"):
        if scope.earlier or scope.later or len(fact.tokens) > _A_FEW_WORDS + len(named):
            raise NotAFact
        scope.doubt("Was that a reaction roll?")
        return _reactions(scope, named)
    return []


def _open_hits(scope: Scope) -> list[e.HitLeftOpen]:
    """Those of the latest attack, if it still waits for its damage."""
    for action in scope.situation.earlier():
        hits = [event for event in action.events if isinstance(event, e.HitLeftOpen)]
        if hits or any(isinstance(event, e.DualityRolled | e.D20Rolled) for event in action.events):
            return [hit for hit in hits if hit.target in scope.table.creatures]
    return []


def _with_feature(scope: Scope, who: Id, feature: e.Feature) -> list[str]:
    fact, use = scope.fact, f"use {scope.spelt([who])} {typed(feature.name)}"
    has_dice = results.has_dice(fact) or results.verdict_of(fact) is not None
    if scope.creature(who).has(feature.name.casefold()) and fact.says("out", "end", "leave", "drop"):
        return [f"clear {scope.spelt([who])} {typed(feature.name)}"]
    if fact.says("spend", "burn", "use") and any(
        token.word == "die" for one in (fact, *scope.later[:1]) for token in one.tokens[:6]
    ):
        spent = _tokens_spent(scope)
        if (
            spent
            and not any(one.kind in ("reduce", "bonus") for one in scope.later)
            and not any(token.is_number for token in fact.tokens)
        ):
            return spent
    if feature.name.endswith(" Dice"):
        return _class_dice(scope, who, feature.name.split()[0].casefold())
    makes_a_roll = any(clause.has(Does.ATTACK, Does.ROLL, *ON_A_ROLL) for clause in feature.clauses)
    is_used = any(clause.trigger in (Trigger.USE, Trigger.TOLD) for clause in feature.clauses)
    if results.is_only_a_price(fact) and not (makes_a_roll and fact.of("damage")):
        has_dice = False
    if (
        has_dice
        and feature.clauses
        and not makes_a_roll
        and not any(one.has(Does.DAMAGE) for one in feature.clauses if is_used)
    ):
        is_an_attack = (
            fact.of("damage") or scope.named(fact.of("whom"), FOES) or scope.creature(who).kind is not Kind.PC
        )
        own = _attack(scope, who) if is_an_attack else _roll(scope, who)
        has_a_price = any(clause.has(Does.PAY) for clause in feature.clauses)
        return [use, own] if is_used else [own, use] if has_a_price else [own]
    if any(event == e.FeatureApplied(who, feature.name) for event in scope.caused):
        return []
    attacks = any(clause.has(Does.ATTACK) for clause in feature.clauses[:1])
    targets = _aimed_at(scope, who, is_needed=attacks and (has_dice or bool(fact.of("damage"))))
    caught = [token for one in scope.later[:1] if one.kind == "story" for token in scope.named(one.tokens, ANYBODY)]
    touches_others = any(
        effect.whom in (Whom.OTHER, Whom.CHOSEN) for one in feature.clauses[:1] for effect in one.effects
    )
    if caught and not targets and (touches_others or scope.creature(who).kind is not Kind.PC):
        targets = scope.either("Whom does it catch?", {"Those named": scope.explicit(caught, ANYBODY), "Nobody": ()})
    changes_a_hit = not attacks and any(clause.has(*ON_A_HIT) for clause in feature.clauses[:1])
    is_for_all = not targets and any(
        one.of("who", "whom") and one.says("everyone", "all", "party") for one in scope.later[:1]
    )
    words = [
        f"target {scope.spelt(targets)}" if targets and not changes_a_hit else "target party" if is_for_all else ""
    ]
    if has_dice or (attacks and fact.of("damage")):
        words += _result(scope, who, targets)
    elif fact.of("damage"):
        words.append(f"damage {results.harm(scope)}")
    elif targets and any(clause.has(Does.ATTACK, Does.ROLL) for clause in feature.clauses[:1]):
        scope.doubt(f"What was the roll for {feature.name}? With none, the dice are thrown.")
    words += [str(token.values[0]) for token in fact.of("die") if token.values]
    price = next(
        (
            left.values[0]
            for left, right in pairwise(fact.tokens)
            if left.key == "N" and left.role in ("", "total") and not has_dice and right.is_("hope")
        ),
        0,
    )
    if price and any(effect.times == "spent" for clause in feature.clauses for effect in clause.effects):
        words.append(f"cost {price} hope")
    options = next((clause.options for clause in feature.clauses if clause.options), ())
    said = [option for option in options if any(one.says(option) for one in (fact, *scope.later[:2]))]
    words += [f"choose {_as_an_option(scope.one_of('For which?', said or options))}"] if options else []
    return [_line(use, *words)]


def _class_dice(scope: Scope, who: Id, name: str) -> list[str]:
    """Dice that are kept on a sheet: their faces as they are rolled, or one that is spent."""
    faces = [str(token.values[0]) for token in scope.fact.tokens if token.key == "N"]
    if any(one.kind in ("reduce", "bonus") for one in scope.later[:1]):
        return []
    if scope.fact.says("spend", "burn", "use") or not faces:
        scope.lacks("What is the die spent on?")
    return [f"gain {scope.spelt([who])} {len(faces)} token {name} dice {','.join(faces)}"]


def _as_an_option(option: str) -> str:
    return option if option.isalnum() else typed(option)


def reaction(scope: Scope) -> list[str]:
    """A reaction roll. A call for one, with no result, changes nothing."""
    if not results.has_dice(scope.fact) and results.verdict_of(scope.fact) is None:
        raise NotAFact
    is_called_for = any(open_reactions(scope.situation.earlier())) or any(
        one.says("reaction", "save") for one in scope.earlier
    )
    if not is_called_for and not scope.fact.says("reaction", "save", "resist", "dodge"):
        scope.doubt("Was that a reaction roll?")
    return _reactions(scope, scope.who(ANYBODY))


def _reactions(scope: Scope, ids: Sequence[Id]) -> list[str]:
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
            _line("react", scope.spelt([id]), str(total), against, *ending)
            for id, total in zip(ids, totals, strict=True)
        ]
    if len(ids) > 1 and totals:
        scope.doubt("Did each of them roll that?")
    asked = {event.who: event.difficulty for _, event in open_reactions(scope.situation.earlier())}
    return [
        _line(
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
    return [_line("reroll", scope.spelt([who]), *results.dice(scope, who), *results.outcome(scope, None))]


def damage(scope: Scope) -> list[str]:
    """Damage that completes an attack, or that comes with none."""
    fact, waiting = scope.fact, _open_hits(scope)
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
    if waiting and (not targets or (set(targets) == {waiting[0].who} and not fact.says("take"))):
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
    return [_line("damage", scope.spelt(targets), amount, *(f"from {scope.spelt([id])}" for id in sources))]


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
    hurt = scope.explicit(fact.of("who"), ANYBODY) or list(islice(hits, 1)) or scope.lacks("Whose damage?")
    by = "severity" if fact.says("threshold", "severity") else abs(fact.number("amount") or scope.lacks("By how much?"))
    return [f"reduce {scope.spelt(hurt[:1])} {by}", *_tokens_spent(scope)]


def bonus(scope: Scope) -> list[str]:
    """Something is added to the last roll."""
    amount = scope.fact.number("amount") or scope.lacks("How much is added?")
    return [f"bonus {scope.spelt([scope.one(ANYBODY)])} {amount:+}", *_tokens_spent(scope)]


def _tokens_spent(scope: Scope) -> list[str]:
    """The class die that pays for a bonus or a reduction, as a Prayer Die does."""
    words = {word for fact in (*scope.earlier[-1:], scope.fact) for token in fact.tokens for word in token.word.split()}
    held = ((pc.id, word) for pc in scope.table.party for word in sorted(words) if pc.value(TOKEN + word))
    return [f"spend {scope.spelt([id])} 1 token {word}" for id, word in islice(held, 1)]


def redirect(scope: Scope) -> list[str]:
    """Somebody takes another's hit, unless a feature in the same line does that."""
    who = scope.one(PARTY)
    return (
        []
        if any(one.of("feature") for one in (*scope.earlier[-1:], *scope.later[:2]))
        else [f"redirect {scope.spelt([who])}"]
    )


def assist(scope: Scope) -> list[str]:
    """Help for a roll that is yet to be made."""
    fact = scope.fact
    scope.subjects = helpers = scope.referents(fact.of("helper"), PARTY)
    ally = scope.referents(fact.of("whom"), PARTY)[0]
    scope.subjects = (ally,)
    die = fact.number("die")
    return [_line("assist", scope.spelt([helper]), scope.spelt([ally]), str(die or "")) for helper in helpers]


def experience_alone(scope: Scope) -> list[str]:
    """An Experience is paid for with its roll, so here there is only a Hope to record, if one is said to be spent."""
    if not scope.fact.says("hope"):
        raise NotAFact
    return [
        scope.either(
            "Is that paid for with the roll?", {"Spend it now": f"spend {scope.spelt([scope.one(PARTY)])} 1 hope"}
        )
    ]


def lead(scope: Scope) -> list[str]:
    """The start of a group action."""
    difficulty = scope.fact.number("vs")
    if results.has_dice(scope.fact):
        return [_roll(scope, scope.one(PARTY))]
    return [_line("lead", scope.spelt([scope.one(PARTY)]), f"vs {difficulty}" if difficulty else "")]
