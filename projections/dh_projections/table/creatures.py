"""PCs and foes, as an audience sees them."""

from attrs import frozen

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.vocabulary import DamageType, Kind, Status, Track
from dh_events.state import Creature, Table, Thresholds
from dh_events.state.tracks import TOKEN, USED, VAULT
from dh_projections.lens import Lens


@frozen
class Feature:
    """A creature's feature. `used` counts against `uses`, which is a number or the trait that gives it."""

    name: str
    kind: str
    text: str
    cost: dict[str, int]
    uses: int | str | None
    used: int
    per: str | None
    in_vault: bool


@frozen
class Effect:
    """A condition from one source, with what ends it and what it adds to the creature's numbers."""

    name: str
    source: str | None
    until: str | None
    modifiers: dict[str, int]


@frozen
class Pc:
    """A PC, or a companion with its `owner`. Gold is in handfuls."""

    id: Id
    name: str
    level: int | None
    hope: int
    hope_max: int | None
    hp_marked: int
    hp_max: int | None
    stress_marked: int
    stress_max: int | None
    armor_marked: int
    armor_score: int | None
    evasion: int | None
    thresholds: Thresholds | None
    scars: int
    conditions: tuple[str, ...]
    down: bool
    status: str
    away: bool
    proficiency: int | None
    traits: dict[str, int]
    experiences: dict[str, int]
    gold: int
    coins: int
    tokens: dict[str, int]
    dice: dict[str, tuple[int, ...]]
    breath: int | None
    advancements: int
    effects: tuple[Effect, ...]
    features: tuple[Feature, ...]
    owner: str | None


@frozen
class Foe:
    """A foe or an environment. Players get only the fields that have no default."""

    id: Id
    name: str
    conditions: tuple[str, ...]
    defeated: bool
    hp_marked: int | None = None
    hp_max: int | None = None
    stress_marked: int | None = None
    stress_max: int | None = None
    difficulty: int | None = None
    thresholds: Thresholds | None = None
    tier: int | None = None
    type: str | None = None
    attack: str | None = None
    damage: str | None = None
    minion: int | None = None
    tokens: dict[str, int] | None = None
    effects: tuple[Effect, ...] = ()
    features: tuple[Feature, ...] = ()


def pc_view(pc: Creature, table: Table, lens: Lens) -> Pc:
    """A PC or a companion, as it stands at this table."""
    sheet = pc.sheet
    proficiency = sheet.proficiency
    if proficiency:
        proficiency += pc.modifier("proficiency")
    return Pc(
        id=pc.id,
        name=lens.name(pc.id, table),
        level=sheet.level,
        hope=pc.value(Track.HOPE),
        hope_max=pc.slots(Track.HOPE) if pc.kind == Kind.PC else None,
        hp_marked=pc.value(Track.HP),
        hp_max=sheet.hp,
        stress_marked=pc.value(Track.STRESS),
        stress_max=sheet.stress,
        armor_marked=pc.value(Track.ARMOR),
        armor_score=sheet.armor,
        evasion=pc.evasion,
        thresholds=pc.thresholds,
        scars=pc.value(Track.SCARS),
        conditions=_conditions(pc),
        down=pc.status != Status.UP,
        status=pc.status,
        away=pc.away,
        proficiency=proficiency,
        traits={trait: value + pc.modifier(trait) for trait, value in sheet.traits or ()},
        experiences=dict(sheet.experiences or ()),
        gold=pc.value(Track.GOLD),
        coins=pc.value(Track.COINS),
        tokens=pc.prefixed(TOKEN),
        dice=_held_dice(pc),
        breath=pc.value(Track.BREATH) if pc.has("underwater") else None,
        advancements=pc.value(Track.PICKS),
        effects=_effects(pc, table, lens),
        features=_features(pc, lens),
        owner=lens.name(pc.owner, table) if pc.owner else None,
    )


def foe_view(foe: Creature, table: Table, lens: Lens) -> Foe:
    """A foe or an environment, as it stands at this table. Its numbers are only for the GM."""
    name = lens.name(foe.id, table)
    if not lens.gm:
        return Foe(id=foe.id, name=name, conditions=_conditions(foe), defeated=foe.gone)
    sheet = foe.sheet
    damage = sheet.damage
    if damage:
        damage += " " + "/".join(sheet.damage_types or [DamageType.PHYSICAL])
    return Foe(
        id=foe.id,
        name=name,
        conditions=_conditions(foe),
        defeated=foe.gone,
        hp_marked=foe.value(Track.HP),
        hp_max=sheet.hp,
        stress_marked=foe.value(Track.STRESS),
        stress_max=sheet.stress,
        difficulty=foe.difficulty,
        thresholds=foe.thresholds,
        tier=sheet.tier,
        type=sheet.type,
        attack=sheet.attack,
        damage=damage,
        minion=sheet.minion,
        tokens=foe.prefixed(TOKEN),
        effects=_effects(foe, table, lens),
        features=_features(foe, lens),
    )


def _conditions(creature: Creature) -> tuple[str, ...]:
    return tuple(dict.fromkeys(condition.name for condition in creature.conditions))


def _held_dice(creature: Creature) -> dict[str, tuple[int, ...]]:
    faces: dict[str, tuple[int, ...]] = {}
    for token, face in creature.held:
        faces[token] = (*faces.get(token, ()), face)
    return faces


def _effects(creature: Creature, table: Table, lens: Lens) -> tuple[Effect, ...]:
    return tuple(_effect(condition, table, lens) for condition in creature.conditions)


def _effect(condition: e.ConditionGained, table: Table, lens: Lens) -> Effect:
    source = None
    if condition.source and table.name_of(condition.source):
        source = lens.name(condition.source, table)
    return Effect(name=condition.name, source=source, until=condition.until, modifiers=dict(condition.modifiers))


def _features(creature: Creature, lens: Lens) -> tuple[Feature, ...]:
    return tuple(_feature(feature, creature, lens) for feature in creature.sheet.features or ())


def _feature(feature: e.Feature, creature: Creature, lens: Lens) -> Feature:
    prices = {Track.HOPE: feature.hope, Track.STRESS: feature.stress, Track.FEAR: feature.fear}
    return Feature(
        name=feature.name,
        kind=feature.kind,
        text=feature.text if lens.gm else "",
        cost={track.value: price for track, price in prices.items() if price},
        uses=feature.uses_from or feature.uses,
        used=creature.value(USED + feature.name),
        per=feature.per,
        in_vault=bool(creature.value(VAULT + feature.name)),
    )
