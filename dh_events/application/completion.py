"""What could come next in a line that is being typed."""

import re
from contextlib import suppress

from dh_events.application.campaign import Campaign, view_of
from dh_events.application.proposals import reader_for
from dh_events.application.situations import last_line
from dh_events.errors import CampaignError
from dh_events.grammar.words import plain, split
from dh_events.history.proposal import Request
from dh_events.history.records import GM
from dh_events.history.stored_lines import with_its_verb
from dh_events.history.timeline import Timeline
from dh_events.verbs.catalog import parse

_HOLDS_A_LINE = re.compile(r"\s*(amend|insert\s+after)\s+#?\d+\s+", re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_LAST_WORD = re.compile(r'"[^"]*$|[^\s"]*$')
_MOST = 60


def expected(campaign: Campaign, words: str, seat: str = GM) -> list[str]:
    """Whatever the verb's own grammar would accept after these words."""

    def options(timeline: Timeline) -> list[str]:
        reader = reader_for(Request(timeline, split(words), seat))
        with suppress(CampaignError):
            parse(reader)
        return list(dict.fromkeys(reader.options())) if reader.word is None else []

    try:
        return view_of(campaign).read(options)
    except CampaignError:
        return []


def completions(campaign: Campaign, typed: str, seat: str = GM) -> tuple[str, list[str]]:
    """The word being typed, and what it could become as far as this seat knows."""
    masked = _QUOTED.sub(lambda name: "_" * len(name[0]), typed)
    in_story = ":" in masked.partition('"')[0]
    if in_story:
        return "", []
    last = _LAST_WORD.search(masked)
    start = last.start() if last else len(typed)
    before, word = typed[:start], typed[start:]
    correction = _HOLDS_A_LINE.match(before)
    options = expected(campaign, before[correction.end() :] if correction else before, seat)
    wanted = plain(word).lstrip('"@')
    starting = [option for option in options if plain(option).lstrip('"').startswith(wanted)]
    inside = [option for option in options if option not in starting and f" {wanted}" in plain(option)]
    return word, [option for option in starting + inside if option != "import"][:_MOST]


def last_number(campaign: Campaign) -> int:
    """The number that `amend last` stands for."""
    return view_of(campaign).read(last_line)


def editable(campaign: Campaign, number: int) -> str:
    """A line as it now reads, to edit after `amend N`. Its story is left out, since there the text is the reason."""
    _, part = view_of(campaign).read_at(number, lambda timeline: Request(timeline, split("")).standing_part(number))
    line = split(with_its_verb(part.said))
    return line.flagged(line.typed(line.words))
