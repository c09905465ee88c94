"""The table at a glance."""

from collections.abc import Iterable
from typing import Any, Protocol, TypeVar

from attrs import frozen

from dh_events import Campaign
from dh_events.application.campaign import view_of
from dh_events.history.timeline import Timeline
from dh_events.state import Creature, Table
from dh_projections.lens import Audience, Lens, lens_for, secret_by_now

Thresholds = tuple[int | None, int | None] | None


@frozen
class Feature:
    """`used` counts against `uses`, which is a number or the trait that gives it."""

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
    name: str
    source: str | None
    until: str | None
    modifiers: dict[str, int]


@frozen
class Pc:
    """A companion is given the same way, with its `owner`. Gold is in handfuls."""

    id: str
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
    thresholds: Thresholds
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
    """An environment is given the same way."""

    id: str
    name: str
    conditions: tuple[str, ...]
    defeated: bool
    hp_marked: int | None = None
    hp_max: int | None = None
    stress_marked: int | None = None
    stress_max: int | None = None
    difficulty: int | None = None
    thresholds: Thresholds = None
    tier: int | None = None
    type: str | None = None
    attack: str | None = None
    damage: str | None = None
    minion: int | None = None
    tokens: dict[str, int] | None = None
    effects: tuple[Effect, ...] = ()
    features: tuple[Feature, ...] = ()


@frozen
class Countdown:
    id: str
    name: str
    value: int
    start: int
    kind: str
    loops: bool
    secret: bool
    finished: bool


@frozen
class Thread:
    text: str
    secret: bool


@frozen
class Session:
    number: int
    title: str
    open: bool


@frozen
class Scene:
    """`budget` is the least and most Fear suggested for its tension."""

    title: str
    tension: str | None
    budget: tuple[int, ...] | None
    fear_spent: int


@frozen
class State:
    """`holder` is who has the spotlight, and `move_cost` the Fear that the GM's next move takes."""

    number: int
    fear: int
    spotlight: str
    holder: str | None
    move_cost: int
    session: Session | None
    scene: Scene | None
    resting: str | None
    pcs: dict[str, Pc]
    companions: dict[str, Pc]
    foes: dict[str, Foe]
    environments: dict[str, Foe]
    countdowns: dict[str, Countdown]
    threads: dict[str, Thread]


def state(campaign: Campaign, at: int | None = None, *, as_seen: bool = False, audience: Audience = "gm") -> State:
    """The table now, or after action `at`: as corrected since, or with `as_seen` as it looked then."""

    def secrets(timeline: Timeline) -> frozenset[str]:
        timeline.need(1)
        return secret_by_now(timeline)

    hidden = view_of(campaign).read(secrets) if as_seen and audience == "players" else frozenset()

    def read(timeline: Timeline) -> State:
        if at is None or as_seen:
            return state_of(timeline.head, timeline.last, lens_for(audience)._replace(hidden=hidden))
        return state_of(timeline.table_before(timeline.index_after(at)), at, lens_for(audience, timeline.head))

    if at and not 0 < at <= campaign.number:
        view_of(campaign).read(lambda timeline: timeline.record(at))
    return view_of(campaign).read(read, as_seen=at if as_seen else None)


def state_of(table: Table, number: int, lens: Lens) -> State:
    countdowns = [
        Countdown(id, lens.name(id, table), one.value, one.start, one.kind, one.loop is not None, one.secret, one.done)
        for id, one in table.countdowns.items()
        if lens.sees(id, table)
    ]
    title = lens.text(table.session_title, table.session_secret)
    return State(
        number=number,
        fear=table.fear,
        spotlight="gm" if table.gm_turn else "players",
        holder=lens.name(table.holder, table) if table.holder in table.creatures else None,
        move_cost=table.move_price,
        session=Session(table.session, title, table.session_open) if table.session or table.session_open else None,
        scene=_scene(table, lens),
        resting=table.resting if table.resting != "level" else None,
        pcs=_by_name(_pc(pc, table, lens) for pc in table.of_kind("pc")),
        companions=_by_name(_pc(pet, table, lens) for pet in table.of_kind("companion")),
        foes=_by_name(_foe(foe, table, lens) for foe in table.of_kind("foe")),
        environments=_by_name(_foe(place, table, lens) for place in table.of_kind("environment")),
        countdowns=_by_name(countdowns),
        threads={
            key: Thread(one.text, one.secret) for key, one in table.threads.items() if lens.text(one.text, one.secret)
        },
    )


def _scene(table: Table, lens: Lens) -> Scene | None:
    if (scene := table.scene) is None:
        return None
    tension, budget = (scene.tension, scene.budget or None) if lens.gm else (None, None)
    return Scene(lens.text(scene.title, scene.secret), tension, budget, table.scene_spent)


class _Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=_Named)


def _by_name(views: Iterable[N]) -> dict[str, N]:
    """A later rename can give two things one name in the past."""
    found: dict[str, N] = {}
    for view in views:
        found[view.name if view.name not in found else f"{view.name} ({len(found) + 1})"] = view
    return found


def _shared(creature: Creature, table: Table, lens: Lens) -> dict[str, Any]:
    sheet = creature.sheet
    effects = (
        Effect(
            one.name, table.name_of(one.source or "") and lens.name(one.source, table), one.until, dict(one.modifiers)
        )
        for one in creature.conditions
    )
    features = (
        Feature(
            one.name, one.kind, one.text if lens.gm else "",
            {track: n for track in ("hope", "stress", "fear") if (n := getattr(one, track))},
            one.uses_from or one.uses, creature.value(f"used:{one.name}"), one.per,
            bool(creature.value(f"vault:{one.name}")),
        )
        for one in sheet.features or ()
    )  # fmt: skip
    return {
        "hp_marked": creature.value("hp"),
        "hp_max": sheet.hp,
        "stress_marked": creature.value("stress"),
        "stress_max": sheet.stress,
        "thresholds": creature.thresholds,
        "tokens": creature.prefixed("token:"),
        "effects": tuple(effects),
        "features": tuple(features),
    }


def _conditions(creature: Creature) -> tuple[str, ...]:
    return tuple(dict.fromkeys(condition.name for condition in creature.conditions))


def _pc(pc: Creature, table: Table, lens: Lens) -> Pc:
    sheet = pc.sheet
    return Pc(
        id=pc.id,
        name=lens.name(pc.id, table),
        level=sheet.level,
        hope=pc.value("hope"),
        hope_max=pc.slots("hope") if pc.kind == "pc" else None,
        armor_marked=pc.value("armor"),
        armor_score=sheet.armor,
        evasion=pc.evasion,
        scars=pc.value("scars"),
        conditions=_conditions(pc),
        down=pc.status != "up",
        status=pc.status,
        away=pc.away,
        proficiency=sheet.proficiency and sheet.proficiency + pc.modifier("proficiency"),
        traits={trait: value + pc.modifier(trait) for trait, value in sheet.traits or ()},
        experiences=dict(sheet.experiences or ()),
        gold=pc.value("gold"),
        coins=pc.value("coins"),
        dice={token: tuple(face for name, face in pc.held if name == token) for token, _ in pc.held},
        breath=pc.value("breath") if pc.has("underwater") else None,
        advancements=pc.value("picks"),
        owner=pc.owner and lens.name(pc.owner, table),
        **_shared(pc, table, lens),
    )


def _foe(foe: Creature, table: Table, lens: Lens) -> Foe:
    sheet, public = foe.sheet, (foe.id, lens.name(foe.id, table), _conditions(foe), foe.gone)
    if not lens.gm:
        return Foe(*public)
    damage = sheet.damage and f"{sheet.damage} {'/'.join(sheet.damage_types or ['phy'])}"
    return Foe(
        *public, difficulty=foe.difficulty, tier=sheet.tier, type=sheet.type, attack=sheet.attack, damage=damage,
        minion=sheet.minion, **_shared(foe, table, lens),
    )  # fmt: skip
