"""What could come next in a line, and what it would do. The prompt and the GM's command bar share these."""

import re

from dh_events import Campaign, CampaignError
from dh_events.application.suggesting import completions as completions
from dh_events.application.suggesting import editable as editable
from dh_events.application.values import comparison_of
from dh_events.language.words import plain
from dh_events.verbs.catalog import VERBS
from dh_projections import narrate

_AIMED = re.compile(r"\s*(?:undo|redo|amend|retell|insert\s+after)\s+#?([0-9]{1,9})", re.IGNORECASE)
_MOST, _NEAR = 60, 500


def outlook(campaign: Campaign, typed: str) -> tuple[bool, str]:
    """Whether the line would be taken, and what it would do or why not."""
    words = typed.split()
    if len(words) == 1 and (verb := VERBS.get(words[0].casefold())) and verb.examples[:1] != (verb.word,):
        return True, f"Such as: {verb.examples[0].partition('  #')[0]}" if verb.examples else verb.summary
    aimed = _AIMED.match(typed)
    try:
        # Working out a correction far back takes too long to do on each key.
        if aimed and campaign.number - int(aimed[1]) > _NEAR:
            return True, "Enter shows what this changes."
        receipt = campaign.do(typed, preview=True)
    except CampaignError as error:
        word, options = completions(campaign, typed)
        half_typed = word and options and error.span and error.span[0] >= len(typed) - len(word)
        if half_typed and plain(word) not in map(plain, options):
            return False, f"Could be: {', '.join(options[:6])}"
        return False, f"{error.message} {error.hint}"
    if (said := comparison_of(receipt).record.said) and said.thrown:
        return True, "The engine will throw the dice."
    told = narrate(receipt)
    later = sum(not one.aimed for one in told.revised)
    counts = [f"{later} later changed"] * bool(later) + [f"{len(told.conflicts)} in conflict"] * bool(told.conflicts)
    return True, " · ".join([told.headline, *told.changes, *counts])
