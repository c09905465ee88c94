"""What an action's events mean to a feature that waits for something."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dh_events import events as e
from dh_events.events.effects import Clause, Trigger
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind, RestKind, Side, Status
from dh_events.rules.draft import Draft
from dh_events.state import Creature


class Occasion(NamedTuple):
    """Something that befell `owner`, with `other` on the other side of it.

    `words` are all that is true of it. `hp` is what a hit marked, and `severity` what it would have without armor.
    """

    trigger: Trigger
    owner: Creature
    other: Creature | None = None
    words: frozenset[str] = frozenset()
    hp: int = 0
    severity: int = 0

    def fits(self, feature: e.Feature, clause: Clause, *, before_armor: bool = False) -> bool:
        """Whether this is what a clause waits for. A weapon's feature waits only for attacks with that weapon."""
        if clause.trigger != self.trigger:
            return False
        hp = self.severity if before_armor else self.hp
        wanted = set(clause.only)
        is_a_weapon = any(piece.name == feature.source and piece.damage for piece in self.owner.sheet.gear or ())
        if is_a_weapon and self.trigger in (Trigger.HITS, Trigger.MISSES) and "primary" not in wanted:
            wanted.add(f"with:{feature.source}")
        words = self.words | {f"while:{condition.name}" for condition in self.owner.conditions}
        words |= {f"under:{condition.name}" for condition in (self.other.conditions if self.other else ())}
        words |= {"pc"} if self.other and self.other.kind is Kind.PC else set()
        return wanted <= words and clause.least <= hp and (clause.most is None or 0 < hp <= clause.most)


def allies_of(draft: Draft, creature: Creature) -> list[Creature]:
    """The others on a creature's side."""
    return [
        other for other in draft.table.creatures.values() if other is not creature and _side(other) == _side(creature)
    ]


def _side(creature: Creature) -> bool:
    return creature.kind in (Kind.PC, Kind.COMPANION) or bool(creature.sheet.ally)


def of_a_hit(
    draft: Draft, target: Creature, source: Creature | None, types: Sequence[str], *, hp: int, severity: int
) -> Iterator[Occasion]:
    """What one hit is to its target, to whoever dealt it, and to their allies."""
    words = frozenset({*types, "damage"})
    if source and any(isinstance(event, e.Attacked) and event.who == source.id for event in draft.events):
        words |= _attack_words(draft)
    if severity:
        yield Occasion(Trigger.HURT, target, source, words, hp, severity)
        for ally in allies_of(draft, target):
            yield Occasion(Trigger.ALLY_HURT, ally, target, words, hp, severity)
        for ally in (target, *allies_of(draft, target)):
            yield Occasion(Trigger.PARTY_HURT, ally, target, words, hp, severity)
    if source:
        yield Occasion(Trigger.HITS, source, target, words, hp, severity)
        for ally in allies_of(draft, source):
            yield Occasion(Trigger.ALLY_HITS, ally, target, words, hp, severity)


def _attack_words(draft: Draft) -> frozenset[str]:
    rolled = next((event for event in draft.events if isinstance(event, e.DualityRolled | e.D20Rolled)), None)
    return frozenset({"attack", *draft.attack_words, *(_roll_words(rolled) if rolled else ())})


def _roll_words(rolled: e.DualityRolled | e.D20Rolled) -> frozenset[str]:
    words = set() if rolled.success is None else {"success" if rolled.success else "failure"}
    if isinstance(rolled, e.D20Rolled):
        return frozenset(words | ({"crit"} if rolled.critical else set()))
    words |= {word for word in (rolled.side, rolled.trait) if word}
    return frozenset(words | ({Side.HOPE} if rolled.side == Side.CRIT else set()))


def occasions_of(draft: Draft, event: e.Event) -> Iterator[Occasion]:
    """All that one event may set off."""
    creatures = draft.table.creatures

    def at_the_table(id: Id | None) -> Creature | None:
        return creatures.get(id) if id else None

    who = at_the_table(getattr(event, "who", None))
    match event:
        case e.Attacked(hit=hit) if who and hit is not None and event.target in creatures:
            target, words = creatures[event.target], _attack_words(draft) - {"success", "failure"}
            yield Occasion(Trigger.HITS if hit else Trigger.MISSES, who, target, words)
            yield Occasion(Trigger.ATTACKED, target, who, words | {"success" if hit else "failure"})
        case e.DamageTaken(spilled=False) if who:
            counts_as = event.hp if draft.switch("severity_triggers") == "after_armor" else event.severity
            source = at_the_table(event.source)
            for occasion in of_a_hit(draft, who, source, event.types, hp=counts_as, severity=event.severity):
                yield occasion._replace(words=occasion.words | {"armor" if event.armor else "no armor"})
            if event.armor:
                yield Occasion(Trigger.MARKS_ARMOR, who, source, frozenset(event.types), event.hp, event.hp)
        case e.StatusChanged(status=Status.DOWN | Status.DEFEATED) if who:
            sources = [hit.source for hit in draft.events if isinstance(hit, e.DamageTaken) and hit.who == who.id]
            victor = at_the_table(sources[-1]) if sources else None
            yield Occasion(Trigger.FALLS, who, victor)
            yield from (Occasion(Trigger.ALLY_FALLS, ally, who) for ally in allies_of(draft, who))
            yield from [Occasion(Trigger.DEFEATS, victor, who)] if victor else ()
        case e.DualityRolled(reaction=False) if who:
            yield Occasion(Trigger.ROLLS, who, words=_roll_words(event) | draft.attack_words)
            others = (creature for creature in creatures.values() if creature is not who)
            yield from (Occasion(Trigger.PC_ROLLS, creature, who, _roll_words(event)) for creature in others)
        case _:
            yield from _of_the_table(draft, event)


def _of_the_table(draft: Draft, event: e.Event) -> Iterator[Occasion]:
    creatures = draft.table.creatures
    match event:
        case e.MoveMade(foes, continued=False):
            yield from (Occasion(Trigger.SPOTLIGHT, creatures[id]) for id in foes if id in creatures)
        case e.SessionStarted():
            yield from (Occasion(Trigger.SESSION, creature) for creature in creatures.values())
        case e.RestTaken(kind) if kind != RestKind.NONE:
            words = frozenset({"short" if kind == RestKind.SHORT else "long"})
            yield from (
                Occasion(Trigger.REST, pc, words=words)
                for pc in (*draft.table.party, *draft.table.of_kind(Kind.ENVIRONMENT))
            )
        case e.CountdownFired(id):
            words = frozenset({f"feature:{draft.table.name_of(id)}"})
            yield from (Occasion(Trigger.COUNTDOWN, creature, words=words) for creature in creatures.values())
