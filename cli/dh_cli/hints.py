"""What a line would do, while it is being typed. The prompt and the GM's command bar share this."""

import re
from typing import NamedTuple

from dh_events import Campaign, CampaignError, Receipt, Refused
from dh_events.application.completion import completions
from dh_events.application.dialogue import throws_dice
from dh_events.application.values import Outcome
from dh_events.grammar.words import plain
from dh_events.history.records import RecordKind
from dh_events.verbs.catalog import VERBS
from dh_projections import narrate

_AIMED = re.compile(r"\s*(?:undo|redo|amend|retell|insert\s+after)\s+#?([0-9]{1,9})", re.IGNORECASE)
# Working out a correction further back than this takes too long to do on each key.
_NEAR = 500
_OPTIONS_LISTED = 6
_ASKS = ("is", "are", "am", "do", "does", "did", "has", "have", "was", "would", "not")


class Outlook(NamedTuple):
    """Whether a line would be taken, and what it would do or why not."""

    taken: bool
    text: str


def outlook(campaign: Campaign, typed: str) -> Outlook:
    """The outlook for what has been typed so far. Nothing is written."""
    example = _example_for(typed)
    if example is not None:
        return Outlook(True, example)
    try:
        if _aims_far_back(campaign, typed):
            return Outlook(True, "Enter shows what this changes.")
        preview = campaign.say(typed, preview=True)
        if preview.unsorted and typed.split()[0].casefold() in VERBS:
            # A line that is half typed is better served by the exact grammar's advice.
            campaign.do(typed, preview=True)
    except CampaignError as error:
        return Outlook(False, _why_not(campaign, typed, error))
    if preview.unsorted:
        return Outlook(False, f"Unsorted, so far: {preview.unsorted.question}")
    if preview.outcome is Outcome.STORY:
        return Outlook(True, "Story")
    return Outlook(True, _effects(preview))


def is_table_speech(campaign: Campaign, text: str) -> bool:
    """Whether a line that starts with a command's name is a sentence after all, as `new scene The Mill` is."""
    first, *rest = text.casefold().split()
    if first == "prep" and rest and not rest[0].startswith("-"):
        return True
    if (first == "sort" and rest) or (first == "why" and rest[:1] and rest[0] in _ASKS):
        return True
    if first == "restore" and len(rest) > 1 and not any(word.startswith("--") for word in rest):
        return True
    if not ((first == "new" and rest) or (first == "help" and len(rest) > 1)):
        return False
    try:
        campaign.do(text, preview=True)
    except CampaignError as error:
        return isinstance(error, Refused) or error.code == "unclear"
    return True


def points_back(campaign: Campaign, text: str) -> bool:
    """Whether a sentence corrects an action that it does not give the number of."""
    try:
        record = campaign.do(text, preview=True).records[0]
    except CampaignError:
        return False
    return bool(record.sentence) and record.kind not in (RecordKind.PLAY, RecordKind.FOLLOW_UP)


def _example_for(typed: str) -> str | None:
    """How a verb is used, if it stands alone and needs more words."""
    words = typed.split()
    if len(words) != 1:
        return None
    verb = VERBS.get(words[0].casefold())
    if verb is None:
        return None
    if not verb.examples:
        return verb.summary
    if verb.examples[0] == verb.word:
        return None
    example, _, _ = verb.examples[0].partition("  #")
    return f"Such as: {example}"


def _aims_far_back(campaign: Campaign, typed: str) -> bool:
    aimed = _AIMED.match(typed)
    return aimed is not None and campaign.number - int(aimed[1]) > _NEAR


def _why_not(campaign: Campaign, typed: str, error: CampaignError) -> str:
    """The error, unless it is only about a word that is half typed."""
    word, options = completions(campaign, typed)
    about_last_word = error.span is not None and error.span[0] >= len(typed) - len(word)
    if word and options and about_last_word and plain(word) not in map(plain, options):
        return f"Could be: {', '.join(options[:_OPTIONS_LISTED])}"
    return f"{error.message} {error.hint}".strip()


def _effects(preview: Receipt) -> str:
    if throws_dice(preview):
        return "The engine will throw the dice."
    told = narrate(preview)
    phrases = [told.headline, *told.changes]
    later = [revised for revised in told.revised if not revised.aimed]
    if later:
        phrases.append(f"{len(later)} later changed")
    if told.conflicts:
        phrases.append(f"{len(told.conflicts)} in conflict")
    return " · ".join(phrases)
