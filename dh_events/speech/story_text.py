"""The story of a line that also holds facts. Only whole clauses are kept, never the words left over from a fact."""

import re
from collections.abc import Sequence

from dh_events.english import words_in
from dh_events.grammar.words import head_and_rest
from dh_events.speech.checks import is_of_sort
from dh_events.speech.referee import Judged
from dh_events.speech.tokens import Token

_OPENINGS = ("and", "so", "then", "but", "um", "uh", "okay", "oh", "well", "lol", "yeah", "as", "which")
_NO_CLAUSE_STARTS_SO = words_in("in into on from for with to of at by through off because without")
# A fact's own phrase is worth keeping as story where it is this long, and of one of these kinds.
_VIVID_LENGTH = 6
_VIVID = ("attack", "dies", "leaves", "arrive", "cond", "uncond")
# The text of these lines is a name, a title or a reason.
_TAKES_NO_STORY = re.compile(
    r"(set|amend|undo|redo|insert|pc|card|equip|swap|companion|rename|countdown|scene)\b|.* force$"
)


def _clause(text: str, tokens: Sequence[Token], least: int) -> str:
    words = list(tokens)
    if (
        words
        and words[0].key == ":"
        and not head_and_rest(text)[1][1:].count(":")
        and words[-1].end >= len(text.rstrip(" \"”'"))
    ):
        return text[words[0].end :].strip()
    while words and (not words[0].word[0].isalnum() or words[0].is_(*_OPENINGS)) and words[0].key != "QUOTE":
        words.pop(0)
    if sum(word.word[0].isalnum() for word in words) < least and not any(word.key == "QUOTE" for word in words):
        return ""
    if words[-1].is_("a", "an", "the", "of", "with"):
        return ""
    if words[0].is_(*_NO_CLAUSE_STARTS_SO) and not any(word.key == "," for word in words[:-2]):
        return ""
    clause = text[words[0].start : words[-1].end].strip(" ,;:-")
    return clause if clause.count("(") == clause.count(")") else re.sub(r"[()]", "", clause)


def _whole(judged: Sequence[Judged], at: int) -> list[Token]:
    """A piece of story with the feature's words that it runs on from, or nothing if it breaks off in mid-clause."""
    tokens = judged[at].fact.tokens
    before = judged[at - 1].fact if at else None
    after = judged[at + 1].fact if at + 1 < len(judged) else None
    runs_on = tokens[0].word.isalpha() and not tokens[0].is_(*_OPENINGS, "he", "she", "it", "they")
    if before and before.kind == "use" and runs_on and not any(token.is_number for token in before.tokens):
        return [*before.tokens, *tokens]
    breaks_off = after and after.kind != "roll" and after.tokens[0].word.isalpha() and not after.tokens[0].names
    is_a_stub = (
        after and breaks_off and len(tokens) < 4 and not after.tokens[0].is_(*_OPENINGS, "he", "she", "i", "everyone")
    )
    return [] if is_a_stub and tokens[-1].word.isalpha() else tokens


def told(text: str, judged: Sequence[Judged]) -> list[str]:
    """The facts' exact lines, each with the story that was said before it. What comes after the last goes with that."""
    lines: list[str] = []
    stories: dict[int, list[str]] = {}
    waiting: list[str] = []
    # Words after a colon were meant as the story, and need no help from those before it.
    has_its_own = bool(judged) and judged[-1].is_story and judged[-1].fact.tokens[0].key == ":"
    for at, one in enumerate(judged):
        first = one.fact.phrases[0]
        if one.is_story and one.fact.kind != "payer":
            waiting.append(_clause(text, _whole(judged, at), 2))
        elif (
            first.kind in _VIVID
            and not has_its_own
            and not any(token.word[0].isdigit() or token.role == "total" for token in first.tokens)
        ):
            waiting.append(_clause(text, first.tokens, _VIVID_LENGTH if one.lines else 3))
        for line in one.lines:
            if not _TAKES_NO_STORY.match(line) and not head_and_rest(line)[1]:
                stories[len(lines)], waiting = waiting, []
            lines.append(line)
    if stories:
        stories[max(stories)] += waiting
    elif len(waiting) == 1 and lines and lines[-1].startswith("loot") and _describes(judged[-1]):
        lines[-1] += f", {waiting[0]}"
    elif any(waiting) and lines:
        if lines[-1].startswith(("amend", "undo")) and not head_and_rest(lines[-1])[1]:
            stories[len(lines) - 1] = waiting
        else:
            stories[len(lines)] = waiting
            lines.append("note")
    joined = {at: _joined([clause for clause in clauses if clause]) for at, clauses in stories.items()}
    return [f"{line}: {joined[at]}" if joined.get(at) else line for at, line in enumerate(lines)]


def _describes(last: Judged) -> bool:
    """Whether a line ends with more about the thing just found, as in `a key, warm to the touch`."""
    comma, word, *_ = [*last.fact.tokens, *last.fact.tokens]
    return last.is_story and comma.key == "," and is_of_sort(word, "Adjective") and not word.names


def _joined(clauses: list[str]) -> str:
    ended = [clause if clause.endswith((".", "!", "?")) else f"{clause}," for clause in clauses[:-1]]
    return " ".join([*ended, *(clause.removesuffix(".") for clause in clauses[-1:])])
