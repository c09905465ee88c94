"""Every verb. This table drives parsing, help, completion and the reference."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import import_module

from dh_events.errors import NotUnderstood
from dh_events.events.vocabulary import Kind
from dh_events.grammar import names
from dh_events.grammar.reader import Reader
from dh_events.grammar.words import Word
from dh_events.verbs.verb import INTENTS, TAGS, Intent, Verb

# For each topic of the reference, its modules and the verbs in each.
_TOPICS = {
    "Setting up": {
        "setup.pcs": "pc companion",
        "setup.foes": "foe environment",
        "setup.encounters": "plan deploy hide reveal",
        "setup.imports": "import",
        "setup.declarations": "feature card token",
        "setup.housekeeping": "rename remove away back rule",
        "setup.sessions": "session scene",
        "setup.fights": "fight",
    },
    "Rolls and attacks": {
        "rolls.rolls": "roll react",
        "rolls.teamwork": "assist team lead",
        "rolls.attacks": "attack",
        "rolls.damage": "damage",
        "rolls.falls": "fall",
        "rolls.fate": "fate objective",
    },
    "Follow-ups": {
        "follow_ups.hits": "armor reduce redirect wither",
        "follow_ups.rolls": "reroll bonus success fail",
    },
    "Resources": {
        "resources.adjustments": "spend gain lose mark clear",
        "resources.overrides": "set",
        "resources.conditions": "condition underwater surface",
        "resources.countdowns": "countdown tick",
    },
    "The spotlight": {"spotlight.moves": "move spotlight phase"},
    "Features, gear and items": {
        "features.use_verb": "use",
        "features.effect_verb": "effect",
        "features.offers": "mute unmute",
        "features.gear": "equip unequip swap",
        "features.items": "give discard",
    },
    "Between fights": {
        "between_fights.death": "death",
        "between_fights.rests": "rest",
        "between_fights.downtime": "downtime",
        "between_fights.levels": "level advance",
        "between_fights.cards": "vault recall",
    },
    "Story": {
        "story.notes": "note quote clue npc place loot thread resolve ruling",
        "story.afterwards": "join writeup",
    },
    "Unsorted lines": {"story.unsorted": "unsorted sort"},
    "Corrections": {"corrections.grammar": "undo redo amend insert retell pin omit unpin"},
}
_MODULES = {word: module for topic in _TOPICS.values() for module, words in topic.items() for word in words.split()}


@cache
def _verbs_in(module: str) -> dict[str, Verb]:
    values = vars(import_module(f"dh_events.verbs.{module}")).values()
    return {verb.word: verb for verb in values if isinstance(verb, Verb)}


class _Verbs(Mapping[str, Verb]):
    """The verbs by word. Each module loads when it is first needed, since a one-line command needs only one."""

    def __getitem__(self, word: str) -> Verb:
        return _verbs_in(_MODULES[word])[word]

    def __contains__(self, word: object) -> bool:
        return word in _MODULES

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


VERBS = _Verbs()


def topics() -> dict[str, list[Verb]]:
    """The verbs, as the reference groups them."""
    return {name: [VERBS[word] for word in " ".join(topic.values()).split()] for name, topic in _TOPICS.items()}


def intents() -> Mapping[str, type[Intent]]:
    """Every kind of intent, by its stored tag."""
    for module in _MODULES.values():
        _verbs_in(module)
    return INTENTS


def intent_tagged(tag: str) -> type[Intent] | None:
    """The kind of intent that a log stores under this tag, unless a later release made it."""
    return INTENTS.get(tag) or intents().get(tag)


def tag_of(kind: type[Intent]) -> str:
    """The name under which a log stores this kind of intent."""
    return TAGS[kind]


def parse(reader: Reader) -> Intent:
    """What a line says."""
    if not reader.accept(*_MODULES):
        _supply_roll(reader)
    with hinting_example(reader):
        return VERBS[reader.verb].parse(reader)


@contextmanager
def hinting_example(reader: Reader) -> Iterator[None]:
    """Gives an error that has no hint an example of the line's verb."""
    try:
        yield
    except NotUnderstood as error:
        if not error.hint:
            example, _, _ = VERBS[reader.verb].examples[0].partition("  #")
            error.hint = f"Such as: {example}  (more: help {reader.verb})"
        raise


def _supply_roll(reader: Reader) -> None:
    """`rune 14 with fear` is a roll. A name alone is not, since a slip should never throw dice."""
    word = reader.word
    if word is None:
        raise NotUnderstood("missing_word", "A line starts with a verb.", "`help` lists them.")
    rollers = reader.choices((Kind.PC, Kind.FOE))
    reader.expected.append(names.quoted(name) for name, _ in rollers)
    if len(reader.words) == 1 or not names.matching(word.text, rollers):
        hint = reader.suggestion() or "A line starts with a verb; `help` lists them."
        reader.fail("unknown_word", f"`{word.text}` is not a verb.", hint, word=word)
    reader.words = [Word("roll", "roll", word.start, word.start), *reader.words]
    reader.at = 1
    if reader.restated_at is not None:
        reader.restated_at += 1
