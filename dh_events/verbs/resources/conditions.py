"""Conditions and temporary modifiers."""

from dh_events import events as e
from dh_events.language import names
from dh_events.language.phrases import Grammar, Phrase, read, targets
from dh_events.language.reader import CREATURES, Reader, Slot
from dh_events.rules import pools
from dh_events.rules.conditions import end_condition
from dh_events.rules.dice.action_roll import BREATH
from dh_events.rules.draft import Draft
from dh_events.rules.pools import Cost
from dh_events.rules.sheets import TRAITS
from dh_events.verbs.phrases import shared
from dh_events.verbs.verb import Intent, Verb, intent

CONDITIONS = ("vulnerable", "hidden", "restrained")
_DURATIONS = ("hit", "attack", "roll", "act", "spotlight", "scene", "rest", "long", "session")
_MODIFIERS = ("evasion", "difficulty", "thresholds", "roll", "attack", "damage", "armor", "reduce", "proficiency")


@intent("condition")
class AddCondition(Intent):
    targets: tuple[str, ...]
    name: str
    source: str | None = None
    until: str | None = None
    modifiers: tuple[tuple[str, int], ...] = ()
    costs: tuple[Cost, ...] = ()

    def decide(self, draft: Draft) -> None:
        creatures = draft.present(self.targets)
        for payer in draft.present([self.source] if self.source else ()) or creatures[:1]:
            pools.pay_all(draft, payer, self.costs, "feature")
        for creature in creatures:
            if creature.gone:
                draft.able(creature)
            if creature.modifier(f"ward {self.name}"):
                draft.object("warded", creature.id, f"{creature.name} cannot be {self.name.title()} just now.")
            draft.emit(e.ConditionGained(creature.id, self.name, self.source, self.until, self.modifiers))

    def acts_for(self) -> set[str | None]:
        return {*self.targets} | shared.payers(self.source or self.targets[0], self.costs)


@intent("submerge")
class Submerge(Intent):
    targets: tuple[str, ...]
    under: bool

    def decide(self, draft: Draft) -> None:
        for creature in draft.present(self.targets):
            if self.under:
                draft.emit(e.ConditionGained(creature.id, "underwater"))
            else:
                end_condition(draft, creature, lambda found: found.name == "underwater", "cleared")
            breath = 3 if self.under and creature.kind == "pc" else 0
            pools.change(draft, creature, BREATH, breath - creature.value(BREATH), "breath")


def period(line: Reader, *words: str) -> str:
    word = line.keyword(*words)
    return f"long {line.keyword('rest')}" if word == "long" else word


def _modifier(line: Reader) -> Slot:
    word = line.words[line.at - 1].key
    return Slot("modifiers", [(word, line.modifier())], True)


def _guard(line: Reader) -> Slot:
    guard = line.words[line.at - 1].key
    return Slot(
        "modifiers",
        [(f"{guard} {kind}", 1) for kind in shared.TYPES_AND_BOTH[line.keyword(*shared.TYPES_AND_BOTH)]],
        True,
    )


def _severity(line: Reader) -> Slot:
    steps = -line.modifier()
    kinds = shared.TYPES.get(line.accept(*shared.TYPES) or "", ("phy", "mag"))
    return Slot("modifiers", [(f"severity {kind}", steps) for kind in kinds], True)


_KEYWORDS: dict[str, Phrase] = {
    **dict.fromkeys([*_MODIFIERS, *TRAITS, "relentless"], _modifier),
    **shared.COST,
    "resist": _guard,
    "immune": _guard,
    "severity": _severity,
    "ward": lambda line: Slot("modifiers", [(f"ward {line.new_name('condition').casefold()}", 1)], True),
    "until": lambda line: Slot("until", period(line, *_DURATIONS)),
    "temporary": lambda line: Slot("until", "cleared"),
    "from": lambda line: Slot("source", line.name(*CREATURES, "environment")),
}
_TARGETS = targets(*CREATURES)


def _target_or_name(line: Reader) -> Slot | None:
    """The last word before the keywords is the condition, even where it is also part of a creature's name."""
    more = line.at + 1 < len(line.words) and line.next_key not in _KEYWORDS
    if (more or line.word is None) and line.key not in CONDITIONS and (slot := _TARGETS(line)):
        return slot
    line.expected.append(CONDITIONS)
    if line.word is None:
        return None
    if line.at > 2 and line.whole_name():
        return _TARGETS(line)
    near = names.closest(line.key, CONDITIONS) if len(line.key) > 4 else None
    if near and near != line.key and near[:3] == line.key[:3]:
        hint = f"Did you mean `{near}`? For a condition of your own, put it in double quotes."
        line.fail("unknown_word", f"`{line.word.text}` is not a standard condition.", hint, line.word)
    return Slot("name", line.new_name("condition").casefold())


def _first(line: Reader) -> Slot:
    return _TARGETS(line) or Slot("targets", [line.name(*CREATURES)], True)


def _condition(line: Reader) -> AddCondition:
    found = read(line, Grammar(_KEYWORDS, [_target_or_name]), first=_first)
    aimed = shared.some_targets(line, found)
    if "name" not in found:
        line.missing("the condition's name")
    modifiers = found.flat("modifiers")
    return AddCondition(aimed, found["name"], found.get("source"), found.get("until"), modifiers, found.many("costs"))


def _submerge(line: Reader) -> Submerge:
    found = read(line, Grammar(patterns=[_TARGETS]))
    return Submerge(shared.some_targets(line, found), line.words[0].key == "underwater")


CONDITION = Verb(
    "condition",
    _condition,
    "Gives a condition or a temporary modifier. End it with `clear`, or say how long it lasts.",
    (
        "condition rune vulnerable",
        "condition knight restrained from tabby temporary",
        "condition rune dodging evasion +2 until hit  # or attack, roll, act, spotlight, scene, rest, session",
        "condition rune blessed attack +1 damage +2 until rest  # also roll, thresholds, difficulty, reduce, a trait",
        "condition tabby unstoppable severity -1 phy ward restrained armor +1 resist mag until scene",
    ),
)
UNDERWATER = Verb(
    "underwater",
    _submerge,
    "Starts 3 breaths, of which each action roll takes one. `press` on a roll spends the GM's move to take more.",
    ("underwater rune tabby",),
)
SURFACE = Verb("surface", _submerge, "Comes up for air.", ("surface party",))
