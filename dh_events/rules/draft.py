"""An action while it is being decided."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from dh_events.events import Event, Sheet
from dh_events.language.names import quoted
from dh_events.records import Said
from dh_events.rules.switches import SWITCHES
from dh_events.state import Creature, Table, evolve

T = TypeVar("T")


class Part(NamedTuple):
    """One line of an action: its own, or a follow-up."""

    number: int
    intent: Any
    said: Said


class Objection(NamedTuple):
    """Why an action does not fit. It refuses a new line, and makes a conflict of an old one."""

    code: str
    subject: str
    message: str
    hint: str
    forceable: bool = True

    @property
    def key(self) -> str:
        return f"{self.code}:{self.subject}"


class NeedsDice(Exception):
    def __init__(self, purpose: str, sides: Sequence[int]) -> None:
        self.purpose = purpose
        self.sides = sides


class Draft:
    """Objections never stop a decision: it goes on as though forced, which is also what a kept conflict needs."""

    def __init__(
        self,
        table: Table,
        own: Part,
        follow_ups: Sequence[Part] = (),
        throwing: int | None = None,
        former_name: Callable[[str], str | None] = lambda id: None,
    ) -> None:
        self.table = table.copy()
        self.own = self.part = own
        self.follow_ups = follow_ups
        self.throwing = throwing
        self.former_name = former_name
        self.events: list[Event] = []
        self.objections: list[Objection] = []
        self.overruled: list[str] = []
        self.dormant: dict[int, Objection] = {}
        # Advice for the GM. Neither kind is stored; doubts are about dice, and corrections report new ones.
        self.notes: list[str] = []
        self.doubts: list[str] = []

    @property
    def said(self) -> Said:
        return self.part.said

    def new_id(self, index: int = 0) -> str:
        return f"{self.own.number}.{index}"

    def switch(self, name: str) -> str:
        return self.table.switches.get(name, SWITCHES[name].values[0])

    def emit(self, event: Event) -> None:
        evolve(self.table, event)
        self.events.append(event)

    def object(self, code: str, subject: str, message: str, hint: str = "", *, forceable: bool = True) -> None:
        objection = Objection(code, subject, message, hint, forceable)
        if forceable and self.said.force:
            self.overruled.append(code)
        elif all(found.key != objection.key for found in self.objections):
            self.objections.append(objection)

    def needs(self, creature: Creature, what: str, example: str, otherwise: str = "") -> None:
        if self.has(creature):
            edit = f"{'pc' if creature.kind == 'pc' else 'foe'} edit {quoted(creature.name)} {example}"
            hint = f"{otherwise}, or add it: {edit}" if otherwise else f"Add it: {edit}"
            message = f"This needs {creature.name}'s {what}, which the sheet does not give."
            self.object("missing_number", f"{creature.id} {what}", message, hint, forceable=False)

    def each_follow_up(self, kind: type[T]) -> Iterator[T]:
        for part in self.follow_ups:
            if isinstance(part.intent, kind):
                self.part = part
                yield part.intent
        self.part = self.own

    def lie_dormant(self, code: str, message: str, hint: str = "", *, forceable: bool = False) -> bool:
        """Whether the follow-up in hand is set aside, which `force` may prevent."""
        if forceable and self.said.force:
            self.overruled.append(code)
            return False
        self.dormant[self.part.number] = Objection(code, "", message, hint, forceable)
        return True

    def has(self, creature: Creature) -> bool:
        return creature.id in self.table.creatures

    def absent(self, id: str) -> str:
        name = self.former_name(id) or "Something that it names"
        self.object("absent", id, f"{name} is not at the table at this point.", forceable=False)
        return name

    def creature(self, id: str) -> Creature:
        """An absent one gets a blank stand-in, so that the rest of a kept action still happens."""
        return self.table.creatures.get(id) or Creature(id, self.absent(id), "absent", Sheet())

    def present(self, ids: Iterable[str]) -> list[Creature]:
        return [creature for id in ids if self.has(creature := self.creature(id))]

    def able(self, creature: Creature, also: Sequence[str] = ()) -> Creature:
        if creature.status != "up" and creature.status not in also:
            hint = f"First the death move: death {quoted(creature.name)} avoid" if creature.status == "down" else ""
            status = "in a blaze of glory" if creature.status == "blazing" else creature.status
            self.object("down", creature.id, f"{creature.name} is {status}.", hint)
        elif creature.away:
            hint = f"To bring them in: back {quoted(creature.name)}"
            self.object("away", creature.id, f"{creature.name} is away.", hint)
        return creature

    def dice(self, purpose: str, sides: Sequence[int], throw: bool, part: Part | None = None) -> tuple[int, ...] | None:
        """The faces thrown for this purpose. Only the line being entered may ask for new ones."""
        part = part or self.part
        thrown = part.said.thrown.get(purpose)
        if thrown is None:
            if throw and self.throwing == part.number:
                raise NeedsDice(purpose, sides)
            return None
        if [die for die, _ in thrown] != list(sides):
            self.doubts.append(f"The dice thrown for {purpose.split()[0]} stand, though other dice now apply.")
        return tuple(face for _, face in thrown)

    def faces(self, purpose: str, sides: Sequence[int], stated: Sequence[int], example: str) -> tuple[int, ...]:
        """The stated faces, else thrown ones, for a line whose only result is these dice."""
        if stated and len(stated) == len(sides):
            return tuple(stated)
        if stated or (thrown := self.dice(purpose, sides, throw=True)) is None:
            message = f"This needs the {'face of 1 die' if len(sides) == 1 else f'faces of {len(sides)} dice'}."
            self.object("missing_dice", purpose, message, f"Such as: {example}", forceable=False)
            return tuple(stated[: len(sides)]) or (1,) * len(sides)
        return thrown
