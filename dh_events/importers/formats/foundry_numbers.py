"""A Foundry VTT character's numbers. An export leaves out Evasion, HP and thresholds, so they are worked out here."""

from dh_events.importers import values
from dh_events.importers.candidate import Raw, Unreadable
from dh_events.importers.formats.foundry_data import at, each, number_at, required_number_at
from dh_events.importers.formats.foundry_formulas import evaluate
from dh_events.rules.sheets import TRAITS, tier_of

# A character's numbers, by the paths that Foundry's effects and formulas use for them.
Numbers = dict[str, int]

LEVEL = "system.levelData.level.current"
PROFICIENCY = "system.proficiency"
EVASION = "system.evasion"
HP = "system.resources.hitPoints.max"
STRESS = "system.resources.stress.max"
ARMOR = "system.armorScore"
MAJOR = "system.damageThresholds.major"
SEVERE = "system.damageThresholds.severe"

_USUAL_STRESS = 6
_RAISED_BY_ADVANCEMENT = {"evasion": EVASION, "hitPoint": HP, "stress": STRESS, "proficiency": PROFICIENCY}


def trait_path(trait: str) -> str:
    """The path of a trait's modifier."""
    return f"system.traits.{trait}.value"


def experience_path(key: str) -> str:
    """The path of the bonus of the Experience that Foundry keeps under this key."""
    return f"system.experiences.{key}.value"


def experiences_of(actor: Raw) -> dict[str, Raw]:
    """A character's Experiences, by Foundry's keys."""
    stored = at(actor, "system.experiences")
    if not isinstance(stored, dict):
        return {}
    return {key: experience for key, experience in stored.items() if isinstance(experience, dict)}


def base_numbers(actor: Raw, pc_class: Raw, armor: Raw | None) -> Numbers:
    """The numbers that a character has from their own sheet, class and armor, before level-ups and effects."""
    level = required_number_at(actor, LEVEL, "level")
    numbers = {LEVEL: level, "tier": tier_of(level)}
    for trait in TRAITS:
        numbers[trait_path(trait)] = required_number_at(actor, trait_path(trait), trait)
    numbers[PROFICIENCY] = number_at(actor, PROFICIENCY) or 1
    numbers[EVASION] = number_at(actor, EVASION) + required_number_at(pc_class, EVASION, "the class's Evasion")
    numbers[HP] = number_at(actor, HP) + required_number_at(pc_class, "system.hitPoints", "the class's HP")
    numbers[STRESS] = number_at(actor, STRESS) or _USUAL_STRESS
    # Systems 1.x and 2.x keep the Armor Score in different places.
    numbers[ARMOR] = number_at(armor, "system.baseScore") + number_at(armor, "system.armor.max")
    if armor:
        numbers[MAJOR] = level + required_number_at(armor, "system.baseThresholds.major", "the armor's Major")
        numbers[SEVERE] = level + required_number_at(armor, "system.baseThresholds.severe", "the armor's Severe")
    else:
        numbers[MAJOR] = level
        numbers[SEVERE] = 2 * level
    for key, experience in experiences_of(actor).items():
        numbers[experience_path(key)] = number_at(experience, "value")
    return numbers


def add_level_ups(numbers: Numbers, actor: Raw, warnings: list[str]) -> None:
    """Adds what the character gained and chose at each new level."""
    level_ups = each(at(actor, "system.levelData.levelups"))
    for level_up in level_ups:
        numbers[PROFICIENCY] += number_at(level_up, "achievements.proficiency")
        for advancement in each(level_up.get("selections")):
            _add_advancement(numbers, advancement)
    if level_ups:
        warnings.append(
            "its level-ups were added, as Foundry does unless automatic levelling is off; check the numbers"
        )


def _add_advancement(numbers: Numbers, advancement: Raw) -> None:
    kind = str(advancement.get("type"))
    if kind in _RAISED_BY_ADVANCEMENT:
        numbers[_RAISED_BY_ADVANCEMENT[kind]] += number_at(advancement, "value") or 1
    # An advancement of traits or of Experiences lists those that it raises.
    chosen = advancement.get("data")
    if isinstance(chosen, list):
        for name in chosen:
            path = f"system.{kind}s.{name}.value"
            if path in numbers:
                numbers[path] += 1


def apply_effects(numbers: Numbers, actor: Raw, items: list[Raw], *, armored: bool, warnings: list[str]) -> None:
    """Applies the character's own effects, and those that these items pass on to their bearer."""
    effects = [(actor, effect) for effect in each(actor.get("effects"))]
    effects += [(item, effect) for item in items for effect in each(item.get("effects")) if effect.get("transfer")]
    changes = [(owner, change) for owner, effect in effects for change in _changes_of(effect)]
    for owner, change in sorted(changes, key=_precedence):
        try:
            if _mode(change) != "armor":
                _apply_change(numbers, change, owner)
            elif _armor_applies(change, armored=armored):
                _apply_armor(numbers, change.get("value"), owner)
        except Unreadable as error:
            warnings.append(f"an effect of {values.text(owner.get('name'))[:80]} was left out, since {error}")


def _changes_of(effect: Raw) -> list[Raw]:
    if effect.get("disabled"):
        return []
    return each(effect.get("changes") or at(effect, "system.changes"))


def _precedence(owned_change: tuple[Raw, Raw]) -> tuple[bool, bool]:
    """Traits come first since formulas read them, and new base thresholds before what adds to them."""
    _, change = owned_change
    is_to_a_trait = "traits" in str(change.get("key"))
    is_armor = change.get("type") == "armor"
    return not is_to_a_trait, not is_armor


def _mode(change: Raw) -> object:
    """How a change combines with the old number: a word in newer exports, and a number in older ones."""
    return change.get("type") or change.get("mode")


def _armor_applies(change: Raw, *, armored: bool) -> bool:
    match at(change, "value.interaction"):
        case "active":
            return armored
        case "inactive":
            # This is how Bare Bones says that it works only while no armor is worn.
            return not armored
    return True


def _apply_armor(numbers: Numbers, granted: object, owner: Raw) -> None:
    numbers[ARMOR] += evaluate(at(granted, "max"), numbers, owner)
    for path, name in ((MAJOR, "major"), (SEVERE, "severe")):
        base = at(granted, f"damageThresholds.{name}")
        if base is not None:
            numbers[path] = evaluate(base, numbers, owner) + numbers[LEVEL]


def _apply_change(numbers: Numbers, change: Raw, owner: Raw) -> None:
    path = str(change.get("key"))
    if path not in numbers:
        return
    amount = evaluate(change.get("value"), numbers, owner)
    match str(_mode(change)):
        case "add" | "2":
            numbers[path] += amount
        case "subtract":
            numbers[path] -= amount
        case "upgrade" | "4":
            numbers[path] = max(numbers[path], amount)
        case "override" | "5":
            numbers[path] = amount
        case _:
            raise Unreadable("its mode", f"{values.shown(_mode(change))} is unknown")
