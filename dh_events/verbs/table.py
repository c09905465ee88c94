"""Every verb. This table drives parsing, the stored tags, help, completion and the reference."""

from dh_events.errors import NotUnderstood
from dh_events.language import names
from dh_events.language.reader import Reader
from dh_events.language.words import Word
from dh_events.verbs import (
    attacks,
    conditions,
    corrections,
    countdowns,
    creatures,
    death,
    declarations,
    hits,
    housekeeping,
    imports,
    levels,
    moves,
    overrides,
    resources,
    rests,
    roll_follow_ups,
    rolls,
    sessions,
    story,
)
from dh_events.verbs.verb import Intent, Verb

TOPICS: dict[str, tuple[Verb, ...]] = {
    "Setting up": (
        creatures.PC, creatures.FOE, creatures.COMPANION, creatures.ENVIRONMENT, imports.IMPORT,
        declarations.FEATURE, declarations.CARD, declarations.TOKEN,
        housekeeping.RENAME, housekeeping.REMOVE, housekeeping.AWAY, housekeeping.BACK, housekeeping.RULE,
        sessions.SESSION, sessions.SCENE,
    ),
    "Rolls and attacks": (rolls.ROLL, rolls.REACT, attacks.ATTACK, hits.DAMAGE, hits.FALL, story.FATE, story.OBJECTIVE),
    "Follow-ups": (
        hits.ARMOR, hits.REDUCE, hits.REDIRECT, hits.WITHER,
        roll_follow_ups.REROLL, roll_follow_ups.BONUS, roll_follow_ups.SUCCESS, roll_follow_ups.FAIL,
    ),
    "Resources": (
        resources.SPEND, resources.GAIN, resources.LOSE, resources.MARK, resources.CLEAR, overrides.SET,
        conditions.CONDITION, conditions.UNDERWATER, conditions.SURFACE, countdowns.COUNTDOWN, countdowns.TICK,
    ),
    "The spotlight": (moves.MOVE, moves.SPOTLIGHT, moves.USE, moves.PHASE),
    "Between fights": (
        death.DEATH, rests.REST, rests.DOWNTIME, levels.LEVEL, levels.ADVANCE,
        declarations.VAULT_CARD, declarations.RECALL,
    ),
    "Story": (story.NOTE, story.NPC, story.LOOT, story.THREAD, story.RESOLVE, story.RULING),
    "Corrections": (corrections.UNDO, corrections.REDO, corrections.AMEND, corrections.INSERT, corrections.RETELL),
}  # fmt: skip

VERBS = {verb.word: verb for verbs in TOPICS.values() for verb in verbs}
INTENTS = {tag: intent for verb in VERBS.values() for tag, intent in verb.tags.items()}
TAGS = {intent: tag for tag, intent in INTENTS.items()}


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
    return rolls.ROLL
