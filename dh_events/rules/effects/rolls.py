"""Clauses that change a roll which has been made."""

from attrs import evolve

from dh_events.events.effects import Does, Trigger
from dh_events.events.vocabulary import Side
from dh_events.rules.dice.attempt import Attempt
from dh_events.rules.draft import Draft
from dh_events.rules.effects import plain
from dh_events.rules.effects.run import Run
from dh_events.rules.effects.use import Use
from dh_events.rules.features.feature_uses import feature_of

_ON_ANOTHERS_ROLL = (Trigger.ATTACKED, Trigger.PC_ROLLS)
_ON_THEIR_OWN = (Trigger.ROLLS, Trigger.HITS, Trigger.MISSES)


def take_up(draft: Draft, attempt: Attempt, use: Use) -> None:
    """Runs a clause that the table has chosen, on a roll that is about to be worked out."""
    owner = draft.table.creatures.get(use.who)
    feature = feature_of(owner, use.name) if owner else None
    if owner is None or feature is None or use.clause >= len(feature.clauses):
        return
    clause = feature.clauses[use.clause]
    if clause.trigger in (_ON_ANOTHERS_ROLL if owner is attempt.roller else _ON_THEIR_OWN):
        draft.lie_dormant("not_theirs", f"{feature.name} does not bear on a roll of {attempt.roller.name}'s.")
        return
    run = Run(draft, owner, feature, clause, use, [attempt.roller])
    run.begin(is_chosen=True)
    for effect in run.effects():
        if not run.is_open(effect):
            continue
        match effect.does:
            case Does.REROLL if effect.what:
                faces = attempt.roll.faces or tuple(face for _, face in attempt.thrower.said.thrown.get("duality", ()))
                turned = tuple(sorted(faces, reverse=effect.what == Side.HOPE))
                attempt.roll = evolve(attempt.roll, faces=turned, side=None if turned else effect.what)
            case Does.REROLL:
                attempt.roll = attempt.roll.rerolled(use.roll)
                attempt.thrower, attempt.throws = draft.part, use.roll.silent
                attempt.bonus = attempt.bonus if use.roll.total is None else 0
            case Does.BONUS:
                attempt.bonus += run.amount(effect)
            case Does.EVADE:
                attempt.evasion[owner.id] = attempt.evasion.get(owner.id, 0) + run.amount(effect)
            case Does.FOIL:
                attempt.foiled.add(owner.id)
            case Does.SPREAD:
                attempt.targets |= dict.fromkeys(use.targets, effect.what == "half")
            case _:
                plain.apply(run, effect)
