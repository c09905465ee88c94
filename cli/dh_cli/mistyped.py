"""A first word that was meant as a command or a verb, and is neither."""

from dh_cli.command_names import COMMANDS
from dh_events import NotUnderstood
from dh_events.grammar import names
from dh_events.verbs.catalog import VERBS


def check_first_word(text: str) -> None:
    """A mistyped command is not a mistyped roll, and needs no campaign to be told so."""
    words = text.split()
    if not words or words[0].casefold().partition(":")[0] in VERBS:
        return
    looks_like_a_command = len(words) == 1 and _nearest(words[0]) in COMMANDS
    if looks_like_a_command or (words[0].startswith("-") and not words[0][1:2].isdigit()):
        raise unknown_word(words[0])


def unknown_word(word: str) -> NotUnderstood:
    """The error for a word that is neither a verb nor a command."""
    nearest = _nearest(word)
    hint = f"Did you mean `{nearest}`?" if nearest else "`dhlog help` lists them."
    return NotUnderstood("unknown_word", f"`{word[:80]}` is not a verb or a command.", hint)


def _nearest(word: str) -> str | None:
    return names.closest(word, [*COMMANDS, *VERBS])
