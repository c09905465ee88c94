"""Reads the text of a feature that a line declares. Whatever the line itself states beats the text."""

from attrs import evolve

from dh_events.events import Feature
from dh_events.events.effects import Does, Effect, Gate
from dh_events.events.vocabulary import FeatureKind, Track
from dh_events.feature_text.feature_reader import understood


def with_clauses(feature: Feature, text: str, owner: str, *, is_pc: bool, states_kind: bool) -> Feature:
    """The feature with its clauses. A stated price takes the place of the first clause's own."""
    prices = {Track.HOPE: feature.hope, Track.STRESS: feature.stress, Track.FEAR: feature.fear}
    price = tuple(Effect(Does.PAY, track, str(amount)) for track, amount in prices.items() if amount)
    # With no kind, price or limit given, text that only says how things are is a passive.
    kind = feature.kind if states_kind or price or feature.per else FeatureKind.PASSIVE
    is_used = bool(price or feature.per) and kind == FeatureKind.ACTION
    read = understood(evolve(feature, kind=kind), owner, is_pc=is_pc, text=text, is_used=is_used)
    clauses = list(read.clauses)
    if price and clauses:
        first = clauses[0]
        others = tuple(effect for effect in first.effects if (effect.does, effect.gate) != (Does.PAY, Gate.ALWAYS))
        clauses[0] = evolve(first, effects=(*price, *others), optional=first.optional or first.trigger != "use")
    return evolve(feature, clauses=tuple(clauses), unread=read.unread)
