"""Every verb. This table drives parsing, the stored tags, help, completion and the reference."""

from importlib import import_module
from pkgutil import walk_packages

from dh_events.errors import NotUnderstood
from dh_events.language import names
from dh_events.language.reader import Reader
from dh_events.language.words import Word
from dh_events.verbs.verb import INTENTS, TAGS, Intent, Verb

_WORDS = {
    "Setting up": [
        "pc",
        "foe",
        "companion",
        "environment",
        "import",
        "feature",
        "card",
        "token",
        "rename",
        "remove",
        "away",
        "back",
        "rule",
        "session",
        "scene",
    ],
    "Rolls and attacks": ["roll", "react", "attack", "damage", "fall", "fate", "objective"],
    "Follow-ups": ["armor", "reduce", "redirect", "wither", "reroll", "bonus", "success", "fail"],
    "Resources": [
        "spend",
        "gain",
        "lose",
        "mark",
        "clear",
        "set",
        "condition",
        "underwater",
        "surface",
        "countdown",
        "tick",
    ],
    "The spotlight": ["move", "spotlight", "use", "phase"],
    "Between fights": ["death", "rest", "downtime", "level", "advance", "vault", "recall"],
    "Story": ["note", "npc", "loot", "thread", "resolve", "ruling"],
    "Corrections": ["undo", "redo", "amend", "insert", "retell"],
}
_MODULES = [import_module(one.name) for one in walk_packages([__file__.removesuffix("catalog.py")], "dh_events.verbs.")]
_FOUND = {verb.word: verb for module in _MODULES for verb in vars(module).values() if isinstance(verb, Verb)}
TOPICS = {topic: tuple(_FOUND[word] for word in words) for topic, words in _WORDS.items()}
VERBS = {verb.word: verb for verbs in TOPICS.values() for verb in verbs}


def parse(line: Reader) -> Intent:
    verb = VERBS.get(line.accept(*VERBS) or "") or _bare_roll(line)
    try:
        return verb.parse(line)
    except NotUnderstood as error:
        error.hint = error.hint or f"Such as: {verb.examples[0].partition('  #')[0]}  (more: help {verb.word})"
        raise


def _check_order(line: Reader) -> None:
    """`rune attacks knight` and `short rest` are how people talk, so the hint turns them round."""
    first, *rest = line.words
    said = {"takes": "damage", "is": "condition"}.get(line.next_key, line.next_key)
    verb = next((word for word in (said, said.removesuffix("s")) if word in VERBS), None)
    if verb and verb not in ("success", "fail", "use", "foe"):
        turned = " ".join([verb, line.line.typed([first, *rest[1:]])])
        line.fail("unknown_word", "The verb comes first.", f"Try: {turned}", rest[0])
    if first.key in ("fear", "hope") and not line.whole_name():
        line.fail("unknown_word", f"`{first.text}` is not a verb.", "Such as: gain 1 fear, spend rune 1 hope", first)


def _bare_roll(line: Reader) -> Verb:
    """`rune 14 with fear` is a roll. A name alone is not, since a slip should never throw dice."""
    word = line.word
    if word is None:
        raise NotUnderstood("missing_word", "A line starts with a verb.", "`help` lists them.")
    _check_order(line)
    rollers = line.choices(("pc", "foe"))
    line.expected.append(names.quoted(name) for name, _ in rollers)
    if len(line.words) == 1 or not names.matching(word.text, rollers):
        hint = line.suggestion() or "A line starts with a verb; `help` lists them."
        line.fail("unknown_word", f"`{word.text}` is not a verb.", hint, word)
    line.words = [Word("roll", "roll", word.start, word.start), *line.words]
    line.at = 1
    if line.restated_at is not None:
        line.restated_at += 1
    return VERBS["roll"]


def intent_tagged(tag: str) -> type[Intent] | None:
    """The kind of intent that a log stores under this tag, unless a later release made it."""
    return INTENTS.get(tag)


def tag_of(kind: type[Intent]) -> str:
    """The name under which a log stores this kind of intent."""
    return TAGS[kind]
