"""The damage pipeline: the stages that every hit goes through, and the two places where a follow-up can step in."""

from collections.abc import Callable, Sequence

from dh_events.rules.draft import Draft
from dh_events.rules.harm.damage import Blow, Damage, Hit, Strike
from dh_events.rules.harm.damage_roll import roll_damage
from dh_events.rules.harm.severity import armor_objection, severity
from dh_events.rules.harm.wounds import land


class AltersHits:
    """A follow-up that steps in before armor: to give a hit its damage, to reduce it, or to move it."""

    __slots__ = ()

    def alter(self, draft: Draft, strike: Strike) -> None:
        """Changes the strike's hits, or lies dormant."""
        raise NotImplementedError


class SoftensHits:
    """A follow-up that steps in last, once each hit's target and severity are settled."""

    __slots__ = ()

    def soften(self, draft: Draft, strike: Strike) -> None:
        """Lowers the Hit Points that a hit will mark, or lies dormant."""
        raise NotImplementedError


def resolve(draft: Draft, strike: Strike, damage: Damage, passives: Callable[[], None] | None = None) -> None:
    """Takes a strike through every stage. `damage` is what the action's own line said of it.

    `passives` are applied once it is settled who is hit.
    Armor comes last, so that no slot is spent on a hit that was reduced or moved.
    """
    if strike.hits or strike.one_roll:
        deal(draft, strike, damage, hits=strike.hits, throw=strike.throws)
    for alteration in draft.each_follow_up(AltersHits):
        alteration.alter(draft, strike)
    if passives:
        passives()
    _spare_needless_armor(draft, strike)
    for softening in draft.each_follow_up(SoftensHits):
        softening.soften(draft, strike)
    land(draft, strike)


def deal(draft: Draft, strike: Strike, damage: Damage, *, hits: Sequence[Hit], throw: bool) -> None:
    """Rolls the damage once, and gives it to each of these hits, with any armor that the same line marks."""
    blow = roll_damage(draft, strike, damage, throw=throw)
    for hit in hits:
        hit.blow = blow
        hit.wither = damage.wither or hit.wither
        hit.armor = max(damage.armor, hit.armor)
        if blow and hit.armor:
            _check_armor(draft, hit, blow)


def _check_armor(draft: Draft, hit: Hit, blow: Blow) -> None:
    objection = armor_objection(hit.target, blow, hit.armor)
    if objection:
        draft.object(
            objection.code, objection.subject, objection.message, objection.remedy, forceable=objection.forceable
        )


def _spare_needless_armor(draft: Draft, strike: Strike) -> None:
    for hit in strike.hits:
        hit.armor = min(hit.armor, severity(draft, hit, hit.blow)) if hit.blow else 0
