"""What the pads for a fight need to know."""

from dh_cli.web.pads.opened import Opened, Values, gone
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.events.effects import Clause, Does, Trigger, Whom
from dh_events.events.vocabulary import Kind, Track
from dh_events.history.records import GM
from dh_events.history.timeline import Timeline
from dh_events.rules import items
from dh_events.rules.boundaries import TENSIONS
from dh_events.rules.features.feature_uses import feature_of
from dh_projections.lens import lens_for
from dh_projections.table.creatures import feature_view


def tensions(opened: Opened) -> Values:
    """The tensions that a scene may have."""
    return {"tensions": list(TENSIONS)}


def hits_to_answer(opened: Opened) -> Values:
    """Those whom an attack has hit, and who still wait for its damage."""
    number, seat, table = opened.number("on"), opened.call.seat, opened.table
    action = view_of(opened.call.campaign).read(lambda timeline: timeline.actions.get(number))
    events = action.events if action else ()
    hits = [event for event in events if isinstance(event, e.HitLeftOpen) and seat in (GM, event.who)]
    targets = [table.creatures[hit.target] for hit in hits if hit.target in table.creatures]
    names = [target.name for target in targets if seat == GM or not target.secret]
    if not names:
        raise gone()
    pair = [
        id for roll in events if isinstance(roll, e.DualityRolled) and roll.partner for id in (roll.who, roll.partner)
    ]
    attacker = table.creatures.get(hits[0].who)
    is_standard = attacker and not any(isinstance(event, e.FeatureUsed) for event in events)
    dice = attacker.sheet.damage if attacker and is_standard else None
    return {"on": number, "targets": names, "pair": [table.name_of(id) for id in pair], "dice": dice}


def hits_on_allies(opened: Opened) -> Values:
    """The other PCs whom the latest hit fell on, for whom this one could step in."""

    def hurt(timeline: Timeline) -> list[str]:
        for action in timeline.open_before():
            ids = [event.who for event in action.events if isinstance(event, e.DamageTaken)]
            ids += [event.target for event in action.events if isinstance(event, e.HitLeftOpen)]
            if ids:
                is_hit_too = opened.asked["who"] in ids
                return [pc.name for pc in timeline.head.party if pc.id in ids and not is_hit_too]
        return []

    return {"hurt": view_of(opened.call.campaign).read(hurt)}


def band_of_minions(opened: Opened) -> Values:
    """How many minions could join this foe's attack."""
    block = opened.creature.block if opened.creature else None
    band = [foe for foe in opened.table.of_kind(Kind.FOE) if foe.sheet.minion and foe.block == block and not foe.gone]
    return {"band": len(band)}


def feature_to_use(opened: Opened) -> Values:
    """A feature or an item, and what its part calls for: targets, a roll, damage, dice, a choice or a count."""
    owner, name, table = opened.creature, opened.asked.get("feature", ""), opened.table
    assert owner
    item = items.within_reach(table, owner).get(name)
    lens = lens_for(opened.call.audience)._replace(own=opened.call.seat)
    is_known = item and lens.text(item.name, item.secret, table)
    feature = feature_of(lens.known(owner, table), name) or (
        (item.feature or e.Feature(name)) if item and is_known else None
    )
    if feature is None:
        raise gone()
    clauses = feature.clauses or (Clause(),)
    by_hand = [at for at, clause in enumerate(clauses, 1) if clause.trigger in (Trigger.USE, Trigger.TOLD)]
    part = min(max(opened.number("part"), 1), len(clauses)) if "part" in opened.asked else next(iter(by_hand), 1)
    clause = clauses[part - 1]
    effects = clause.effects
    return {
        "feature": feature_view(feature, owner, lens),
        "part": part if len(clauses) > 1 else None,
        "options": clause.options,
        "attacks": clause.has(Does.ATTACK),
        "rolls": clause.has(Does.ATTACK, Does.ROLL) or any(one.does == Does.REROLL and not one.what for one in effects),
        "damages": clause.has(Does.DAMAGE, Does.ATTACK),
        "aims": bool(item) or not effects or any(one.whom != Whom.SELF or one.does in _AIMED for one in effects),
        "dice": [one.amount for one in effects if "d" in one.amount and one.does != Does.DAMAGE],
        "counts": any(one.times in ("spent", "stated") for one in effects),
        "vaults": any(one.does == Does.VAULT and one.what for one in effects),
        "summons": any(one.does == Does.SUMMON and not one.what for one in effects),
    }


_AIMED = (Does.ATTACK, Does.ROLL, Does.SPREAD, Does.SHIELD)


def splits(opened: Opened) -> Values:
    """Once the dice of a Risk It All are known, each way to share the Hope die between HP and Stress."""
    pc = opened.creature
    if pc is None or "hope" not in opened.asked:
        return {"dice": None, "splits": []}
    hope, fear = opened.number("hope"), opened.number("fear")
    most_hp = min(hope, pc.value(Track.HP)) if hope > fear else 0
    shares = [(hp, min(hope - hp, pc.value(Track.STRESS))) for hp in range(most_hp, 0, -1)]
    # Of those that clear the same Stress, only the one with the most HP is worth having.
    return {
        "dice": (hope, fear),
        "splits": sorted({stress: (hp, stress) for hp, stress in shares[::-1]}.values())[::-1],
    }
