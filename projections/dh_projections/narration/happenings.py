"""Words for an event that does not move a number."""

from attrs import evolve

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Cause, DamageType, DeathChoice, FollowUpKind, Holder, PledgeKind
from dh_events.grammar.names import listed
from dh_events.state.tracks import MUTED, VAULT
from dh_projections.narration.lead_event import feature_of_roll
from dh_projections.narration.narrator import Narrator
from dh_projections.narration.rolls import reaction_in_words
from dh_projections.narration.words import (
    STATUSES,
    attendance,
    item_in_words,
    modifier_in_words,
    new_sheet_phrases,
    sheet_change,
    sheet_phrases,
    spotlight_to_gm,
    under,
    until_in_words,
    with_details,
)

# What dice are called, by their purpose, where that is not "damage dice" or the like.
_DICE: dict[str, str] = {
    DeathChoice.AVOID: "Hope die",
    DeathChoice.RISK: "Hope and Fear dice",
    "wither": "Fear die",
    "rest": "rolled",
}
_DAMAGE: dict[tuple[str, ...], str] = {
    (DamageType.MAGIC,): "magic damage",
    (DamageType.PHYSICAL, DamageType.MAGIC): "physical and magic damage",
}
_PLEDGES: dict[str, str] = {PledgeKind.HELP: "help", PledgeKind.TAG_TEAM: "Tag Team", PledgeKind.LEAD: "group action"}
_SEVERITIES = {1: "Minor", 2: "Major", 3: "Severe"}
# The source of the condition that comes of marking every Stress slot.
_FULL_STRESS = Id("stress")
# The condition of a foe that a feature has spotlighted.
_CALLED = "spotlighted"


def happening(event: e.Event, narrator: Narrator) -> str:
    """The words for an event that the audience may learn of, or nothing if it needs none."""
    if isinstance(narrator.lead, e.WeaponsSwapped):
        return ""
    words = _of_features(event, narrator) or _of_rolls(event, narrator)
    return words or _of_creatures(event, narrator) or _of_the_table(event, narrator)


def _of_features(event: e.Event, narrator: Narrator) -> str:
    if event is narrator.lead:
        return ""
    match event:
        case e.FeatureUsed(who, feature) if feature_of_roll(narrator.step.action.events) is not event:
            return f"{narrator.name(who)} uses {feature}"
        case e.FeatureApplied(who, feature):
            return f"{narrator.name(who)}'s {feature}"
        case e.DualityRolled(who) | e.D20Rolled(who) if narrator.lens.sees(who, narrator.table):
            return reaction_in_words(event, narrator)
        case e.CreatureAdded(who) if not isinstance(narrator.lead, e.CreatureAdded | e.BlockLearned):
            return f"{narrator.name(who)} enters play"
        case e.CountdownStarted(id, start=start) if not isinstance(narrator.lead, e.CountdownStarted):
            return f"countdown {narrator.name(id)} starts at {start}"
        case e.ItemMoved():
            return _item_moved(event, narrator)
    return ""


def _item_moved(moved: e.ItemMoved, narrator: Narrator) -> str:
    """One that changes hands is two events, and one phrase."""
    both = [item for item in narrator.shown(e.ItemMoved) if item.name == moved.name]
    holder, *takers = (narrator.name(item.who) if item.who else "the party" for item in both)
    item = item_in_words(moved.name, abs(moved.amount))
    if takers == [holder]:
        return f"{holder}: {moved.name} is changed" if moved is both[0] else ""
    if takers and both[0].amount < 0:
        return f"{holder} gives {item} to {takers[0]}" if moved is both[0] else ""
    return f"{holder} {'gains' if moved.amount > 0 else 'parts with'} {item}"


def _of_rolls(event: e.Event, narrator: Narrator) -> str:
    match event:
        case e.DualityRolled():
            return _duality_dice(event)
        case e.D20Rolled(thrown=True) if narrator.lens.gm:
            return f"threw {_faces(event.faces)} on the d20"
        case e.DiceRolled() if event is not narrator.lead:
            return _other_dice(event, narrator)
        case e.DamageTaken(spilled=False):
            return _damage(event, narrator)
        case e.PledgeEnded(who, kind, lapsed=True):
            return f"{narrator.name(who)}'s {_PLEDGES[kind]} lapses"
        case e.PledgeEnded(who, PledgeKind.HELP):
            return f"helped by {narrator.name(who)}"
        case e.FollowedUp(kind=FollowUpKind.REROLL):
            return "rerolled"
        case e.FollowedUp(kind=FollowUpKind.BONUS):
            return f"bonus {event.amount or 0:+}"
        case e.FollowedUp(kind=FollowUpKind.GROUP):
            return f"{narrator.name(event.who)} adds {event.amount or 0:+}"
        case e.FollowedUp(kind=FollowUpKind.REDIRECT):
            return f"{narrator.name(event.who)} takes the hit"
    return ""


def _of_creatures(event: e.Event, narrator: Narrator) -> str:
    match event:
        case e.StatusChanged(who, status):
            return f"{narrator.name(who)} {STATUSES[status]}"
        case e.ConditionGained():
            return _condition_gained(event, narrator)
        case e.ConditionEnded():
            return _condition_ended(event, narrator)
        case e.PhaseChanged(who, new_name) if event is not narrator.lead:
            name = narrator.name(who)
            return f"{name} changes phase" if new_name == name else f"{name} changes phase, into {new_name}"
        case e.CreatureAdded() if event is narrator.lead:
            return _new_sheet(event, narrator)
        case e.SheetChanged():
            return _sheet_changed(event, narrator)
        case e.TrackChanged(who, track, amount) if track.startswith(MUTED) and narrator.sees_numbers(who):
            how = "is muted" if amount > 0 else "will be offered again"
            return f"{narrator.name(who)}'s {track.removeprefix(MUTED)} {how}"
        case e.TrackChanged(who, track, amount) if track.startswith(VAULT) and who in narrator.table.creatures:
            place = "vault" if amount > 0 else "loadout"
            return f"{narrator.name(who)} moves {track.removeprefix(VAULT)} to the {place}"
        case e.AttendanceChanged(who, away):
            return attendance(narrator.name(who), away)
    return ""


def _of_the_table(event: e.Event, narrator: Narrator) -> str:
    match event:
        case e.CountdownFired(id):
            return f"{narrator.name(id)} fires"
        case e.CountdownCancelled(id):
            return f"{narrator.name(id)} is cancelled"
        case e.SpotlightSwung(Holder.GM, cause):
            return spotlight_to_gm(free_move=cause != Cause.SEIZED)
        case e.SpotlightSwung(_, cause, who) if cause == Cause.PASSED or not narrator.step.after.gm_turn:
            return f"spotlight to {narrator.name(who)}" if who else "spotlight to the players"
        case e.SessionStarted(number, implicit=True):
            return f"session {number} opens"
        case e.Renamed(_, name, was):
            return f"{was} is now called {name}"
        case e.Removed(who):
            return f"{narrator.name(who)} leaves the table"
        case e.RuleSwitched(switch, value):
            return f"{switch} is now {value}"
        case e.Overruled():
            return "forced"
    return ""


def _faces(faces: tuple[int, ...]) -> str:
    return ", ".join(str(face) for face in faces)


def _duality_dice(roll: e.DualityRolled) -> str:
    if not roll.faces or roll.total is None:
        return ""
    opening = "threw" if roll.thrown else "dice"
    text = f"{opening} {roll.faces[0]}/{roll.faces[1]}"
    added = roll.total - sum(roll.faces)
    return f"{text} {added:+}" if added else text


def _other_dice(roll: e.DiceRolled, narrator: Narrator) -> str:
    if roll.purpose == "objective" or (roll.who and not narrator.sees_numbers(roll.who)):
        return ""
    noun = "die" if len(roll.faces) == 1 else "dice"
    dice = _DICE.get(roll.purpose, f"{roll.purpose} {noun}")
    return f"{dice} {_faces(roll.faces)}"


def _damage(hit: e.DamageTaken, narrator: Narrator) -> str:
    name = narrator.name(hit.who)
    if not narrator.sees_numbers(hit.who):
        return f"{name} is wounded" if hit.amount is None else f"{hit.amount} damage to {name}"
    if hit.amount is None:
        return f"{hit.severity} HP to {name}"

    damage = _DAMAGE.get(hit.types, "damage")
    if hit.direct:
        damage = f"direct {damage}"
    target = narrator.table.creatures.get(hit.who)
    details = []
    if hit.dealt != hit.amount:
        details.append(f"{'cut' if (hit.dealt or 0) < (hit.amount or 0) else 'raised'} to {hit.dealt}")
    if hit.severity and not (target and target.sheet.minion):
        details.append(_SEVERITIES.get(hit.severity, "Massive"))
    if hit.armor:
        details.append("softened by armor")
    return with_details(f"{hit.amount} {damage} to {name}", details)


def _condition_gained(condition: e.ConditionGained, narrator: Narrator) -> str:
    text = f"{narrator.name(condition.who)} is {under(condition.name)}"
    if condition.name == _CALLED:
        return f"{narrator.name(condition.who)} is spotlighted, and its next move is free"
    text += until_in_words((condition.until, *condition.or_until))
    if not narrator.sees_numbers(condition.who):
        return text
    details = [modifier_in_words(*modifier) for modifier in condition.modifiers]
    if condition.source == _FULL_STRESS:
        details.append("all Stress marked")
    return with_details(text, details)


def _condition_ended(ended: e.ConditionEnded, narrator: Narrator) -> str:
    if ended.name == _CALLED:
        return ""
    creature = narrator.table.creatures.get(ended.who)
    conditions = narrator.lens.known(creature, narrator.table).conditions if creature else ()
    sources = [condition.source for condition in conditions if condition.name == ended.name]
    how = "still" if len(sources) > 1 else "no longer"
    return f"{narrator.name(ended.who)} is {how} {under(ended.name)}"


def _new_sheet(added: e.CreatureAdded, narrator: Narrator) -> str:
    """The sheet of the creatures that an action adds, if they all have the same one."""
    if not narrator.lens.sees_numbers(added.who, narrator.step.after):
        return ""
    if any(other.sheet != added.sheet for other in narrator.shown(e.CreatureAdded)):
        return ""
    return ", ".join(sheet_phrases(narrator.step.after.creatures.get(added.who, added).sheet))


def _sheet_changed(change: e.SheetChanged, narrator: Narrator) -> str:
    """The bonuses that an action settles are told with the sheet, or the edit, that brought them."""
    is_new = isinstance(narrator.lead, e.CreatureAdded) and change.who not in narrator.step.before.creatures
    if change.cause == Cause.BOOKKEEPING or (is_new and change.cause == Cause.BONUSES):
        return ""
    edits = _edits(change, narrator)
    return (
        ""
        if change.cause in (Cause.BONUSES, Cause.FORM) and not edits
        else sheet_change(narrator.name(change.who), edits)
    )


def _edits(change: e.SheetChanged, narrator: Narrator) -> list[str]:
    creature = narrator.table.creatures.get(change.who)
    old = creature.sheet if creature else e.Sheet()
    if creature and not narrator.lens.gm:
        old = narrator.lens.known(creature, narrator.table).sheet
        changed = narrator.lens.known(evolve(creature, sheet=change.sheet), narrator.table).sheet
        change = evolve(change, sheet=changed)
    if change.cause == Cause.FEATURE:
        return _feature_edits(old.features or (), change.sheet.features or ())
    if change.cause == Cause.TOKEN:
        old_tokens = old.tokens or ()
        return [f"{token.name} tokens set up" for token in change.sheet.tokens or () if token not in old_tokens]
    gained = (
        _feature_edits(old.features or (), change.sheet.features)
        if change.sheet.features is not None and change.cause != "import"
        else []
    )
    return new_sheet_phrases(old, change.sheet) + gained


def _feature_edits(old: tuple[e.Feature, ...], new: tuple[e.Feature, ...]) -> list[str]:
    had, kept = {feature.name for feature in old}, {feature.name for feature in new}
    gained = [feature.name for feature in new if feature.name not in had]
    changed = [f"{feature.name} is changed" for feature in new if feature.name in had and feature not in old]
    lost = [f"no longer has {feature.name}" for feature in old if feature.name not in kept]
    return [f"has {listed(gained)}"] * bool(gained) + changed + lost
