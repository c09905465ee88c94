from collections.abc import Iterator

from attrs import Factory, define

from dh_events.events import (
    BlockLearned,
    ConditionGained,
    NpcMet,
    SceneStarted,
    Sheet,
    ThreadOpened,
)

FEAR_CAP = 12
HOPE_CAP = 6
MARKED = ("hp", "stress", "armor")


@define
class Creature:
    id: str
    name: str
    kind: str
    sheet: Sheet
    block: str | None = None
    owner: str | None = None
    status: str = "up"
    away: bool = False
    conditions: tuple[ConditionGained, ...] = ()
    held: tuple[tuple[str, int], ...] = ()
    # A track at 0 has no entry, so that equal tables compare equal however they got there.
    tracks: dict[str, int] = Factory(dict)

    def copy(self) -> "Creature":
        return Creature(
            self.id, self.name, self.kind, self.sheet, self.block, self.owner,
            self.status, self.away, self.conditions, self.held, self.tracks.copy(),
        )  # fmt: skip

    def value(self, track: str) -> int:
        return self.tracks.get(track, 0)

    def slots(self, track: str) -> int | None:
        """The most that a track holds, where the sheet says."""
        if track == "hope":
            return HOPE_CAP - self.value("scars")
        slots: int | None = getattr(self.sheet, track) if track in MARKED else None
        return slots

    def prefixed(self, prefix: str) -> dict[str, int]:
        return {track.removeprefix(prefix): n for track, n in sorted(self.tracks.items()) if track.startswith(prefix)}

    def has(self, condition: str) -> bool:
        return any(found.name == condition for found in self.conditions)

    def modifier(self, number: str) -> int:
        # A condition applies once, however many sources it has.
        by_name = {found.name: n for found in self.conditions for key, n in found.modifiers if key == number}
        return sum(by_name.values())

    @property
    def evasion(self) -> int | None:
        return None if self.sheet.evasion is None else self.sheet.evasion + self.modifier("evasion")

    @property
    def difficulty(self) -> int | None:
        return None if self.sheet.difficulty is None else self.sheet.difficulty + self.modifier("difficulty")

    @property
    def thresholds(self) -> tuple[int | None, int | None] | None:
        if self.sheet.thresholds is None:
            return None
        major, severe = (None if n is None else n + self.modifier("thresholds") for n in self.sheet.thresholds)
        return major, severe

    @property
    def gone(self) -> bool:
        return self.status in ("dead", "retired", "defeated")


@define
class Countdown:
    id: str
    name: str
    kind: str
    start: int
    value: int
    loop: int | None
    each: str
    secret: bool
    link: str | None
    dice: str | None
    done: bool = False

    def copy(self) -> "Countdown":
        return Countdown(
            self.id, self.name, self.kind, self.start, self.value,
            self.loop, self.each, self.secret, self.link, self.dice, self.done,
        )  # fmt: skip


@define(slots=False)
class Table:
    """Only creatures and countdowns are changed in place. The other dicts are replaced, so copies share them."""

    switches: dict[str, str]
    creatures: dict[str, Creature] = Factory(dict)
    countdowns: dict[str, Countdown] = Factory(dict)
    fear: int = 0
    fear_started: bool = False
    last_bought: str = ""

    gm_turn: bool = False
    free_move: bool = False
    holder: str | None = None
    ready: bool = False
    spotlighted: tuple[str, ...] = ()
    # Since the last action roll: who reacted, whether they succeeded, their total and whose group action it was for.
    reactions: tuple[tuple[str, bool | None, int | None, str | None], ...] = ()

    session: int = 0
    session_open: bool = False
    session_implicit: bool = False
    session_title: str = ""
    session_secret: bool = False
    scene: SceneStarted | None = None
    scene_spent: int = 0
    resting: str | None = None
    short_rests: int = 0

    blocks: dict[str, BlockLearned] = Factory(dict)
    npcs: dict[str, NpcMet] = Factory(dict)
    threads: dict[str, ThreadOpened] = Factory(dict)
    renamed: dict[str, str] = Factory(dict)

    def copy(self) -> "Table":
        table = object.__new__(Table)
        table.__dict__ = self.__dict__.copy()
        table.creatures = {id: creature.copy() for id, creature in self.creatures.items()}
        table.countdowns = {id: countdown.copy() for id, countdown in self.countdowns.items()}
        return table

    def of_kind(self, *kinds: str) -> Iterator[Creature]:
        return (creature for creature in self.creatures.values() if creature.kind in kinds)

    @property
    def party(self) -> list[Creature]:
        return [pc for pc in self.of_kind("pc") if not pc.away and not pc.gone]

    @property
    def move_price(self) -> int:
        return 0 if self.gm_turn and self.free_move else 1

    def name_of(self, id: str) -> str | None:
        found = self.creatures.get(id) or self.countdowns.get(id) or self.npcs.get(id)
        return found.name if found else None

    def out_of_range(self) -> Iterator[str]:
        """Names each number that no line could have led to."""
        if not 0 <= self.fear <= FEAR_CAP:
            yield f"Fear is {self.fear}"
        for creature in self.creatures.values():
            for track, value in creature.tracks.items():
                slots = creature.slots(track)
                if value < 0 or (slots is not None and value > slots):
                    yield f"{creature.name} has {track} {value}"
        for countdown in self.countdowns.values():
            if countdown.value < 0:
                yield f"{countdown.name} is at {countdown.value}"
