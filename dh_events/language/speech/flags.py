"""The words that any line may carry: `force`, `secret`, `on #14` and the options. A sentence may carry them too."""

import re
from typing import NamedTuple

from dh_events.language.speech.cast import Cast
from dh_events.language.speech.tagging import items_of
from dh_events.language.words import head_and_rest

_OPTIONS = re.compile(
    r"\s--(?:preview\b|(?:keep|drop|seen|thrown)[=\s]\s*(?:all|[#0-9]+(?:(?:-|,\s*)[#0-9]+)*))", re.IGNORECASE
)
_DICTATED_COLON = re.compile(r"\s+colon(?=\s)", re.IGNORECASE)
_SECRETLY = re.compile(r"(?:^|\s)\(?(?:secretly|in secret)\b\)?,?", re.IGNORECASE)
_LAST = re.compile(r"(?P<comma>,)?\s+(?P<flag>force|secret|on #[0-9]{1,9})\s*$", re.IGNORECASE)


class Flagged(NamedTuple):
    """A sentence without its flags, and those flags as an exact line says them."""

    text: str
    flags: tuple[str, ...]


def without_options(text: str) -> str:
    """The sentence less `--preview` and its kin, which the line has read already. A dictated `colon` is one."""
    head, rest = head_and_rest(text)
    if not rest:
        head, rest = head_and_rest(_DICTATED_COLON.sub(":", head, count=1))
    return _OPTIONS.sub("", head) + rest


def without_flags(text: str, cast: Cast) -> Flagged:
    """Takes flags off the end of a sentence, or from before its colon. In `with great force` there is none."""
    head, rest = head_and_rest(text)
    head, secrets = _SECRETLY.subn("", head)
    flags = ["secret"] if secrets else []
    while last := _LAST.search(head):
        before = items_of(head[: last.start()], cast)[-1:]
        ends_a_phrase = before and before[0].is_("STORY", "LINK", "GLUE") and not before[0].is_("up", "down", "slot")
        if ends_a_phrase and not last["comma"]:
            break
        flags.append(last["flag"].lower().replace("#", ""))
        head = head[: last.start()]
    return Flagged(head + rest, tuple(dict.fromkeys(flags)))
