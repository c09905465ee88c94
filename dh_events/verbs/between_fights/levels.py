"""Levelling up, and the advancements that it buys."""

from attrs import frozen

from dh_events import events as e
from dh_events.language.phrases import Grammar, Phrase, flag, read, targets
from dh_events.language.reader import Reader, Slot
from dh_events.rules import pools
from dh_events.rules.draft import Draft
from dh_events.rules.sheets import TRAITS, over, tier_of
from dh_events.state import Creature
from dh_events.verbs.verb import SetUp, Verb, intent

PICKS, NEW_EXPERIENCES, RAISED = "picks", "new experiences", "raised:"
# For each advancement: its slots in a tier, the first tier that has them, and the picks that it costs.
_ADVANCEMENTS = {
    "traits": (3, 2, 1), "hp": (2, 2, 1), "stress": (2, 2, 1), "exp": (1, 2, 1), "card": (1, 2, 1),
    "evasion": (1, 2, 1), "subclass": (1, 3, 1), "proficiency": (1, 3, 2), "multiclass": (1, 3, 2),
}  # fmt: skip
_EXCLUDES = {"subclass": "multiclass", "multiclass": "subclass"}


@intent("level")
class LevelUp(SetUp):
    who: tuple[str, ...]

    def decide(self, draft: Draft) -> None:
        for pc in draft.present(self.who):
            if (pc.sheet.level or 1) < 10:
                self._level(draft, pc, (pc.sheet.level or 1) + 1)
            else:
                draft.object("top_level", pc.id, f"{pc.name} is at level 10, the highest.", forceable=False)

    def _level(self, draft: Draft, pc: Creature, level: int) -> None:
        sheet, new_tier = pc.sheet, tier_of(level) > tier_of(level - 1)
        thresholds = None
        if sheet.thresholds:
            major, severe = sheet.thresholds
            thresholds = (major and major + 1, severe and severe + (2 if sheet.unarmored else 1))
        proficiency = (sheet.proficiency or 1) + 1 if new_tier else None
        draft.emit(e.LevelGained(pc.id, level))
        pools.change_sheet(draft, pc, e.Sheet(level=level, thresholds=thresholds, proficiency=proficiency), "level")
        pools.change(draft, pc, PICKS, 2, "level")
        pools.change(draft, pc, NEW_EXPERIENCES, int(new_tier), "level")
        for trait in TRAITS if new_tier else ():
            pools.empty(draft, pc, RAISED + trait, "level")


@frozen
class Advancement:
    kind: str
    names: tuple[str, ...] = ()


@intent("advance")
class Advance(SetUp):
    who: str
    choices: tuple[Advancement, ...]

    def decide(self, draft: Draft) -> None:
        for pc in draft.present([self.who]):
            draft.emit(e.Advanced(pc.id, tuple(" ".join((choice.kind, *choice.names)) for choice in self.choices)))
            for choice in sorted(self.choices, key=lambda choice: choice.kind != "learn"):
                _claim(draft, pc, choice.kind)
                if changes := _changes(draft, pc, choice):
                    pools.change_sheet(draft, pc, over(pc.sheet, changes), "advancement")

    def acts_for(self) -> set[str | None]:
        return {self.who}


def _claim(draft: Draft, pc: Creature, kind: str) -> None:
    if kind == "learn":
        if not pc.value(NEW_EXPERIENCES):
            draft.object("no_picks", f"{pc.id} learn", f"{pc.name} gains a new Experience only at levels 2, 5 and 8.")
        pools.change(draft, pc, NEW_EXPERIENCES, -1, "advancement")
        return
    slots, first, picks = _ADVANCEMENTS[kind]
    if pc.value(PICKS) < picks:
        message = f"{pc.name} has {pc.value(PICKS)} advancements to choose, and this takes {picks}."
        draft.object("no_picks", pc.id, message, "Each `level up` gives two.")
    pools.change(draft, pc, PICKS, -picks, "advancement")
    tiers = range(first, tier_of(pc.sheet.level or 1) + 1)
    free = [
        t for t in tiers if pc.value(f"slot:{kind} {t}") < slots and not pc.value(f"slot:{_EXCLUDES.get(kind)} {t}")
    ]
    if not free or (kind == "multiclass" and pc.prefixed("slot:multiclass")):
        draft.object("no_slot", f"{pc.id} {kind}", f"{pc.name} has no free `{kind}` slot at this tier or below.")
    for tier in free[:1]:
        pools.change(draft, pc, f"slot:{kind} {tier}", 1, "advancement")
    if kind == "multiclass":
        draft.tell(f"Cards of the new domain may be up to level {-(-(pc.sheet.level or 1) // 2)}.")


def _changes(draft: Draft, pc: Creature, choice: Advancement) -> e.Sheet | None:
    sheet, kind = pc.sheet, choice.kind
    if kind == "learn":
        return e.Sheet(experiences=((choice.names[0], 2),))
    if kind in ("traits", "exp"):
        known = {name.casefold(): n for name, n in (sheet.traits if kind == "traits" else sheet.experiences) or ()}
        for name in choice.names:
            if name.casefold() not in known:
                draft.needs(pc, name.title(), f"{name} +0" if kind == "traits" else f'exp "{name}" +2')
            if kind == "traits" and pc.value(RAISED + name):
                draft.object("raised", f"{pc.id} {name}", f"{pc.name}'s {name.title()} is already marked as raised.")
            pools.change(draft, pc, RAISED + name, int(kind == "traits"), "advancement")
        raised = tuple((name, known.get(name.casefold(), 0) + 1) for name in choice.names)
        return e.Sheet(traits=raised) if kind == "traits" else e.Sheet(experiences=raised)
    if kind not in ("hp", "stress", "evasion", "proficiency"):
        return None
    value = getattr(sheet, kind)
    if value is None:
        draft.needs(pc, pools.TRACK_NAMES.get(kind, kind.title()), f"{kind} 6")
        return None
    if kind in ("hp", "stress") and value >= 12:
        draft.object("full", f"{pc.id} {kind}", f"{pc.name} already has 12 {pools.track_name(kind)} slots.")
    return e.Sheet(**{kind: value + 1})


def _level(line: Reader) -> LevelUp:
    line.keyword("up")
    named = read(line, Grammar(patterns=[targets("pc")])).flat("targets")
    return LevelUp(named or tuple(pc.id for pc in line.table.of_kind("pc") if not pc.gone))


def _pair(line: Reader) -> Slot:
    kind = line.words[line.at - 1].key
    if kind == "traits":
        pair = line.keyword(*TRAITS), line.keyword(*TRAITS)
    else:
        known = [(name, name) for name, _ in line.table.creatures[line.named[0]].sheet.experiences or ()]
        hint = "A new one is learned on a line of its own first."
        pair = line.one_of(known, "Experience", hint), line.one_of(known, "Experience", hint)
    if pair[0] == pair[1]:
        line.fail("said_twice", "This raises two different ones.", "Name another.")
    return Slot("choices", Advancement(kind, pair), True)


_KEYWORDS: dict[str, Phrase] = {
    **{kind: flag("choices", Advancement(kind), many=True) for kind in _ADVANCEMENTS},
    "traits": _pair,
    "exp": _pair,
    "learn": lambda line: Slot("choices", Advancement("learn", (line.new_name("Experience"),)), True),
}


def _advance(line: Reader) -> Advance:
    who = line.subject("pc")
    return Advance(who, read(line, Grammar(_KEYWORDS)).many("choices") or line.missing("an advancement"))


LEVEL = Verb(
    "level",
    _level,
    "The party gains a level, with its thresholds and Proficiency. Then each PC chooses with `advance`.",
    ("level up", "level up rune"),
)
ADVANCE = Verb(
    "advance",
    _advance,
    "Takes advancements: traits, hp, stress, exp, card, evasion, subclass, proficiency or multiclass.",
    (
        "advance rune hp evasion learn Sailor  # `learn` names the new Experience",
        "advance tabby traits agility strength card",
    ),
)
