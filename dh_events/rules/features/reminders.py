"""Reminders of features that an attack or a hit may set off. They go by a feature's text, and change nothing."""

import re
from enum import Enum, auto

from dh_events.events import Feature, Sheet
from dh_events.events.vocabulary import FeatureKind
from dh_events.rules.draft import Draft
from dh_events.state import Creature
from dh_events.state.tracks import VAULT


class Occurrence(Enum):
    """Something that a creature does or suffers, for which one of its features may be waiting."""

    HITS = auto()
    MISSES = auto()
    TAKES_DAMAGE = auto()
    TAKES_MAJOR = auto()
    TAKES_SEVERE = auto()
    FALLS = auto()


# The clause that says when a feature applies.
_TRIGGER = r"\b(when|whenever|if|after|on a)\b[^,.]*"
# What that clause says when it waits for each moment.
_TRIGGER_WORDS = {
    Occurrence.HITS: r"successful (standard )?attack|succeeds? on an attack|deals? (\w+ )?damage|target.{0,20} marks?",
    Occurrence.MISSES: r"fails? (on )?an attack|\bmisses\b",
    Occurrence.TAKES_DAMAGE: r"takes? (?!severe|major)(\w+ )?damage|marks? .{0,20}(HP|Hit Points?)|is (hit|attacked)",
    Occurrence.TAKES_MAJOR: r"takes? major",
    Occurrence.TAKES_SEVERE: r"takes? severe",
    Occurrence.FALLS: r"is defeated|\bdies\b|(last|final) (HP|Hit Point)",
}
# The engine applies these itself.
_WORKED_OUT = ("minion", "horde", "momentum", "relentless", "slow", "group attack")
_TOO_LONG = 240
_CUT_AT = 230


def remind(draft: Draft, creature: Creature, *moments: Occurrence) -> None:
    """Tells the GM, once, of each of a creature's features that one of these moments may set off."""
    for feature in creature.sheet.features or ():
        if feature.kind == FeatureKind.ACTION or feature.name.lower().startswith(_WORKED_OUT):
            continue
        is_offered = feature.clauses and draft.switch("features") != "off"
        if is_offered or creature.value(VAULT + feature.name):
            continue
        if any(_passive_applies(creature.sheet, feature, moment) or _waits_for(feature, moment) for moment in moments):
            message = f"Left to you: {creature.name}'s {feature.name} may be set off. {_shortened(feature.text)}"
            if all(notice.message != message for notice in draft.notices):
                draft.tell(message)


def _passive_applies(sheet: Sheet, feature: Feature, moment: Occurrence) -> bool:
    """A passive has no trigger, but these two bear on a hit unless the sheet already says so."""
    first_sentence = feature.text.partition(".")[0]
    if moment is Occurrence.HITS and not sheet.direct:
        return bool(re.search(r"deals? direct damage", first_sentence))
    if moment is Occurrence.TAKES_DAMAGE and not sheet.resist:
        return bool(re.search(r"resistan(t|ce) to", first_sentence))
    return False


def _waits_for(feature: Feature, moment: Occurrence) -> bool:
    trigger = re.search(_TRIGGER, feature.text, re.IGNORECASE)
    return bool(trigger and re.search(_TRIGGER_WORDS[moment], trigger[0], re.IGNORECASE))


def _shortened(text: str) -> str:
    if len(text) < _TOO_LONG:
        return text
    whole_words = text[:_CUT_AT].rpartition(" ")[0]
    return f"{whole_words}…"
