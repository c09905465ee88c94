"""The story of a line that also holds facts. Only whole clauses are kept, never the words left over from a fact."""

import re
from collections.abc import Sequence

from dh_events.grammar.words import head_and_rest
from dh_events.speech.referee import Judged
from dh_events.speech.tokens import Token

_OPENINGS = ("and", "so", "then", "but", "um", "uh", "okay", "oh", "well", "lol", "yeah", "as", "which")
_NO_CLAUSE_STARTS_SO = ("in", "into", "on", "from", "for", "with", "to", "of", "at", "by", "through", "off", "because")
# A fact's own phrase is worth keeping as story where it is this long, and of one of these kinds.
_VIVID_LENGTH = 6
_VIVID = ("attack", "dies", "leaves", "arrive", "cond", "uncond")
# The text of these lines is a name, a title or a reason.
_TAKES_NO_STORY = re.compile(r"(set|amend|undo|redo|insert|pc|card|equip|companion|rename|countdown|scene)\b|.* force$")


def _clause(text: str, tokens: Sequence[Token], least: int) -> str:
    words = list(tokens)
    while words and (not words[0].word[0].isalnum() or words[0].is_(*_OPENINGS)) and words[0].key != "QUOTE":
        words.pop(0)
    if sum(word.word[0].isalnum() for word in words) < least and not any(word.key == "QUOTE" for word in words):
        return ""
    if words[0].is_(*_NO_CLAUSE_STARTS_SO) and not any(word.key == "," for word in words[:-2]) and len(words) < 7:
        return ""
    clause = text[words[0].start : words[-1].end].strip(" ,;:-")
    return clause if clause.count("(") == clause.count(")") else re.sub(r"[()]", "", clause)


def told(text: str, judged: Sequence[Judged]) -> list[str]:
    """The facts' exact lines, each with the story that was said before it. What comes after the last goes with that."""
    lines: list[str] = []
    stories: dict[int, list[str]] = {}
    waiting: list[str] = []
    for one in judged:
        first = one.fact.phrases[0]
        if one.is_story and one.fact.kind != "payer":
            waiting.append(_clause(text, one.fact.tokens, 2))
        elif first.kind in _VIVID and not any(
            token.word[0].isdigit() or token.role == "total" for token in first.tokens
        ):
            waiting.append(_clause(text, first.tokens, _VIVID_LENGTH))
        for line in one.lines:
            if not _TAKES_NO_STORY.match(line) and not head_and_rest(line)[1]:
                stories[len(lines)], waiting = waiting, []
            lines.append(line)
    if stories:
        stories[max(stories)] += waiting
    elif any(waiting) and lines:
        if lines[-1].startswith(("amend", "undo")) and not head_and_rest(lines[-1])[1]:
            stories[len(lines) - 1] = waiting
        else:
            stories[len(lines)] = waiting
            lines.append("note")
    joined = {at: _joined([clause for clause in clauses if clause]) for at, clauses in stories.items()}
    return [f"{line}: {joined[at]}" if joined.get(at) else line for at, line in enumerate(lines)]


def _joined(clauses: list[str]) -> str:
    ended = [clause if clause.endswith((".", "!", "?")) else f"{clause}," for clause in clauses[:-1]]
    return " ".join([*ended, *(clause.removesuffix(".") for clause in clauses[-1:])])
