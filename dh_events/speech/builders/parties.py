"""Who does a deed, with which feature, and to whom."""

from collections.abc import Sequence

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind, PledgeKind
from dh_events.rules.features.feature_uses import feature_of
from dh_events.speech.builders import results
from dh_events.speech.scope import ANYBODY, FOES, PARTY, NotAFact, Scope
from dh_events.speech.tokens import Anchor, Token


def doer_of(scope: Scope) -> Id:
    """Who does the deed."""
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


def feature_named(scope: Scope, who: Id) -> e.Feature | None:
    """The feature of theirs that the fact names."""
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


def aimed_at(scope: Scope, who: Id, *, is_needed: bool) -> tuple[Id, ...]:
    """Whom the deed is aimed at."""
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
