"""What a file gives as data about a feature, laid over what was understood of its text.

Data has the better amounts, prices and limits. Only the text says what sets a feature off, and what gates each part.
"""

from typing import NamedTuple

from attrs import evolve

from dh_events.events import Feature
from dh_events.events.effects import WITH_A_ROLL, Clause, Does, Effect, Gate, Trigger
from dh_events.events.vocabulary import FeatureKind
from dh_events.feature_text.feature_reader import is_built_in

# Where a feature's mapping holds one of these.
KEY = "stated effects"
_OF_DAMAGE = (Does.DAMAGE, Does.BOOST, Does.REPLACE)
_BY_HAND = (Trigger.USE, Trigger.TOLD)


class Stated(NamedTuple):
    """A clause for each of a feature's actions, and its `standing` bonuses, which count as those of `source` do.

    `is_counted` says that what the feature always adds is already in its owner's numbers.
    """

    actions: tuple[Clause, ...] = ()
    standing: tuple[tuple[str, int], ...] = ()
    source: str = ""
    is_counted: bool = False

    def over(self, feature: Feature) -> Feature:
        """The feature with this data in it."""
        if is_built_in(feature):
            return feature
        is_replaced = self.is_counted or self.standing
        clauses = [one for one in feature.clauses if not is_replaced or one.trigger != Trigger.ALWAYS or one.needs]
        taken: set[int] = set()
        for action in self.actions:
            index = _likest(action, clauses, taken)
            if index is not None:
                clauses[index] = _merged(action, clauses[index])
                taken.add(index)
            elif any(effect.does != Does.PAY for effect in action.effects):
                taken.add(len(clauses))
                clauses.append(
                    evolve(action, trigger=Trigger.USE if feature.kind == FeatureKind.ACTION else Trigger.TOLD)
                )
        if self.standing:
            bonus = Effect(Does.CONDITION, feature.name.casefold(), modifiers=self.standing)
            clauses.append(Clause((bonus,), Trigger.ALWAYS))
        limited = next((action for action in self.actions if action.uses), None)
        uses, per = (limited.uses, limited.per) if limited else (feature.uses, feature.per)
        return evolve(feature, clauses=tuple(clauses), uses=uses, per=per, source=self.source if self.standing else "")


def _is_like(stated: Effect, read: Effect) -> bool:
    if stated.does in _OF_DAMAGE:
        return read.does in _OF_DAMAGE
    if stated.does in (Does.ATTACK, Does.ROLL):
        return read.does in (Does.ATTACK, Does.ROLL)
    if stated.does in (Does.PAY, Does.MARK, Does.LOSE):
        return read.does in (Does.PAY, Does.MARK, Does.LOSE) and read.what == stated.what
    return read.does == stated.does and (stated.does in (Does.REACT, Does.HALF) or read.what == stated.what)


def _likest(action: Clause, clauses: list[Clause], taken: set[int]) -> int | None:
    """The index of the clause that reads the same words as this action holds, if any does."""
    likeness = {
        index: sum(any(_is_like(stated, read) for read in clause.effects) for stated in action.effects)
        for index, clause in enumerate(clauses)
        if clause.trigger != Trigger.ALWAYS
    }
    best = max(likeness, key=lambda index: (likeness[index], index not in taken), default=None)
    if best is None or likeness[best]:
        return best
    by_hand = [index for index in likeness if index not in taken and clauses[index].trigger in _BY_HAND]
    return by_hand[0] if by_hand else (best if len(likeness) == 1 and not taken else None)


def _merged(action: Clause, clause: Clause) -> Clause:
    effects = list(clause.effects)
    untouched = set(range(len(effects)))
    for stated in action.effects:
        alike = [index for index, read in enumerate(effects) if _is_like(stated, read)]
        if not alike:
            has_a_roll = clause.has(*WITH_A_ROLL) or action.has(*WITH_A_ROLL)
            effects.append(stated if has_a_roll else evolve(stated, gate=Gate.ALWAYS))
        elif len(alike) == 1 and alike[0] in untouched and not clause.options:
            # With two alike, or a choice among them, there is no telling which the data means.
            untouched.discard(alike[0])
            effects[alike[0]] = _with_amounts(effects[alike[0]], stated)
    effects.sort(key=lambda effect: (effect.does != Does.PAY or bool(effect.gate), effect.does not in WITH_A_ROLL))
    uses, per = (action.uses, action.per) if action.uses else (clause.uses, clause.per)
    return evolve(clause, effects=tuple(effects), uses=uses, per=per)


def _with_amounts(read: Effect, stated: Effect) -> Effect:
    if read.times or read.amount == "all":
        return read
    what = stated.what if stated.does == read.does and stated.does in (Does.DAMAGE, Does.REACT) else ""
    return evolve(read, amount=stated.amount or read.amount, what=what or read.what)
