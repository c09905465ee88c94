"""What could come next in a line, and what it would do. The prompt and the GM's command bar share these."""

import re
from contextlib import suppress

from dh_events import Campaign, CampaignError
from dh_events.language.words import plain, split
from dh_events.timeline.corrections import standing_part
from dh_events.timeline.entering import reader_for
from dh_events.timeline.proposal import Request
from dh_events.timeline.timeline import Timeline
from dh_events.verbs.table import VERBS, parse
from dh_projections import narrate

_NESTED = re.compile(r"\s*(amend|insert\s+after)\s+#?\d+\s+", re.IGNORECASE)
_LAST_WORD = re.compile(r'"[^"]*$|[^\s"]*$')
_AIMED = re.compile(r"\s*(?:undo|redo|amend|retell|insert\s+after)\s+#?([0-9]{1,9})", re.IGNORECASE)
_MOST, _NEAR = 60, 500


def expected(campaign: Campaign, words: str) -> list[str]:
    """Whatever the verb's own grammar would accept after these words."""

    def options(timeline: Timeline) -> list[str]:
        reader = reader_for(Request(timeline, split(words)))
        with suppress(CampaignError):
            parse(reader)
        return list(dict.fromkeys(reader.options())) if reader.word is None else []

    with suppress(CampaignError):
        return campaign._read(options)
    return []


def completions(campaign: Campaign, typed: str) -> tuple[str, list[str]]:
    """The word being typed, and what it could become."""
    outside = re.sub(r'"[^"]*"', lambda name: "_" * len(name[0]), typed)
    if ":" in outside.partition('"')[0]:
        return "", []
    last = _LAST_WORD.search(outside)
    start = last.start() if last else len(typed)
    word, before = typed[start:], typed[:start]

    nested = _NESTED.match(before)
    found = expected(campaign, before[nested.end() :] if nested else before)
    wanted = plain(word).lstrip('"@')
    starting = [option for option in found if plain(option).lstrip('"').startswith(wanted)]
    inside = [option for option in found if option not in starting and f" {wanted}" in plain(option)]
    return word, [option for option in starting + inside if option != "import"][:_MOST]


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
    if (said := receipt._comparison.entry.said) and said.thrown:
        return True, "The engine will throw the dice."
    told = narrate(receipt)
    later = sum(not one.aimed for one in told.revised)
    counts = [f"{later} later changed"] * bool(later) + [f"{len(told.conflicts)} in conflict"] * bool(told.conflicts)
    return True, " · ".join([told.headline, *told.changes, *counts])


def editable(campaign: Campaign, number: int) -> str:
    """A line as it now reads, without its text, since after `amend N` the text is the reason."""
    _, part = campaign._read(lambda timeline: standing_part(Request(timeline, split("")), number))
    line = split(part.said.line)
    named_first = line.words[0].key not in VERBS
    return line.flagged("roll " * named_first + line.typed(line.words))
