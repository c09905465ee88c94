"""Words for the table as it stands, and for those at it."""

from collections.abc import Iterator

from dh_cli.wording.text import dotted
from dh_events.events.vocabulary import CountdownKind, Holder, Until
from dh_projections.narration.words import counted, titled
from dh_projections.table.creatures import FeatureView
from dh_projections.table.state import CountdownView, Foe, Pc, Session, State

# A handful of gold and no coins, which is not worth a remark.
_STARTING_PURSE = (1, 0)


def spotlight(now: State) -> str:
    """Who has the spotlight, and what a GM move would cost."""
    holder = f" ({now.holder})" if now.holder else ""
    if now.spotlight != Holder.GM:
        return f"the players{holder}, a GM move costs 1 Fear"
    if now.move_cost == 0:
        return f"the GM{holder}, next move free"
    return f"the GM{holder}, next move 1 Fear"


def whereabouts(now: State) -> str:
    """The session, the scene, and any fight or rest that is under way."""
    scene = now.scene.title if now.scene else None
    rest = f"{now.resting} rest" if now.resting else None
    return dotted(_session_title(now.session), scene, "in a fight" if now.fighting else None, rest)


def _session_title(session: Session | None) -> str:
    if session is None:
        return "No session yet"
    title = f"Session {session.number}"
    if session.title:
        title += f": {session.title}"
    if not session.open:
        title += " (ended)"
    return title


def scene_spend(now: State) -> str:
    """The Fear spent in this scene, against what its tension suggests. Empty where it has no tension."""
    scene = now.scene
    if scene is None or not scene.budget:
        return ""
    least, most = scene.budget
    return f"{scene.fear_spent} Fear spent this scene, of {least} to {most} for {scene.tension} tension"


def thresholds(creature: Pc | Foe) -> str:
    """A creature's damage thresholds, such as `7/13`, or a minion's number."""
    if isinstance(creature, Foe) and creature.minion:
        return f"minion {creature.minion}"
    return "/".join(str(threshold or "–") for threshold in creature.thresholds or ())


def purse(pc: Pc) -> str:
    """A PC's gold, in the game's units."""
    amounts = {"chest": pc.gold // 100, "bag": pc.gold // 10 % 10, "handful": pc.gold % 10, "coin": pc.coins}
    held = [counted(amount, unit) for unit, amount in amounts.items() if amount]
    if not held:
        return "no gold"
    return f"{' '.join(held)} of gold"


def remarks(creature: Pc | Foe, *, with_level: bool = True) -> list[str]:
    """All that is unusual about a creature."""
    if isinstance(creature, Foe):
        return list(_foe_remarks(creature))
    return list(_pc_remarks(creature, with_level=with_level))


def _foe_remarks(foe: Foe) -> Iterator[str]:
    if foe.defeated:
        yield "defeated"
    if foe.secret:
        yield "secret"
    yield from _conditions(foe)
    for name, count in (foe.tokens or {}).items():
        yield f"{name} {count}"


def _pc_remarks(pc: Pc, *, with_level: bool) -> Iterator[str]:
    if pc.down:
        yield pc.status
    if pc.away:
        yield "away"
    yield from _conditions(pc)
    if pc.breath is not None:
        yield f"breath {pc.breath}"
    yield from _tokens(pc)
    if with_level and pc.level and pc.level > 1:
        yield f"level {pc.level}"
    if not pc.owner and (pc.gold, pc.coins) != _STARTING_PURSE:
        yield purse(pc)
    if pc.scars:
        yield counted(pc.scars, "scar")
    if with_level and pc.advancements:
        yield f"{counted(pc.advancements, 'advancement')} to choose"
    yield from _features_used(pc)


def _conditions(creature: Pc | Foe) -> Iterator[str]:
    endings = {effect.name: effect.until for effect in creature.effects if effect.until not in (None, Until.CLEARED)}
    for name in creature.conditions:
        if name in endings:
            yield f"{titled(name)} until {endings[name]}"
        else:
            yield titled(name)


def _tokens(pc: Pc) -> Iterator[str]:
    for name, count in pc.tokens.items():
        if name in pc.dice:
            yield f"{name} {count} ({', '.join(map(str, pc.dice[name]))})"
        else:
            yield f"{name} {count}"


def _features_used(pc: Pc) -> Iterator[str]:
    for feature in pc.features:
        if not feature.used:
            continue
        if feature.uses == 1:
            yield f"{feature.name} used"
        else:
            yield f"{feature.name} used ×{feature.used}"


def countdown_remarks(countdown: CountdownView) -> list[str]:
    """All that is unusual about a countdown."""
    words = []
    if countdown.kind != CountdownKind.STANDARD:
        words.append(countdown.kind)
    if countdown.loops:
        words.append("looping")
    if countdown.secret:
        words.append("secret")
    if countdown.finished:
        words.append("finished")
    return words


def feature_remarks(feature: FeatureView) -> str:
    """A feature's kind, price and uses, and whether it is in the vault."""
    price = ", ".join(f"{amount} {track.title()}" for track, amount in feature.cost.items())
    limit = f"{feature.uses} per {feature.per}" if feature.per else None
    used = f"used ×{feature.used}" if feature.used else None
    return dotted(feature.kind, price, limit, used, "in the vault" if feature.in_vault else None)
