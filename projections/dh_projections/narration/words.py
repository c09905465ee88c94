"""The game's words, spelt one way everywhere."""

from collections.abc import Iterable

from dh_events import events as e
from dh_events.events.sheets import stated
from dh_events.events.vocabulary import Cause, PledgeKind, Status, Track
from dh_events.state.tracks import TOKEN

# What is said of a creature as it takes on each status.
STATUSES: dict[str, str] = {
    Status.UP: "is back up",
    Status.DOWN: "is down",
    Status.BLAZING: "goes out in a blaze of glory",
    Status.UNCONSCIOUS: "is unconscious",
    Status.DEAD: "is dead",
    Status.RETIRED: "has no Hope left, and retires",
    Status.DEFEATED: "is defeated",
}
_TRACK_LABELS: dict[str, str] = {
    Track.HOPE: "Hope",
    Track.HP: "HP marked",
    Track.STRESS: "Stress",
    Track.ARMOR: "armor marked",
    Track.SCARS: "scars",
    Track.GOLD: "gold",
    Track.COINS: "coins",
    Track.BREATH: "breath",
    Track.PICKS: "advancements",
}
# The fields of a sheet that are told as a label and a value.
_SHEET_LABELS = {
    "level": "level",
    "tier": "tier",
    "type": "",
    "evasion": "Evasion",
    "difficulty": "Difficulty",
    "hp": "HP",
    "stress": "Stress",
    "thresholds": "thresholds",
    "armor": "armor",
    "proficiency": "Proficiency",
    "spellcast": "Spellcast",
    "attack": "attack",
    "range": "range",
    "resist": "resists",
    "immune": "immune to",
    "reduce": "reduces damage by",
    "minion": "Minion",
    "horde": "Horde",
    "relentless": "Relentless",
    "momentum": "Momentum",
    "slow": "Slow",
    "ramp": "Ramp Up",
    "withered": "Withered",
    "phase": "then becomes",
    "downtime": "downtime moves",
}


def capital(text: str) -> str:
    """The text with a capital first letter, and the rest as it was."""
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str) -> str:
    """A number with its noun, such as "1 line" or "3 lines"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def joined(separator: str, *texts: str | None) -> str:
    """Those of the texts that say anything, with a separator between them."""
    return separator.join(text for text in texts if text)


def with_details(text: str, details: Iterable[str]) -> str:
    """The text, followed by any details in brackets."""
    inside = joined(", ", *details)
    return f"{text} ({inside})" if inside else text


def track_label(track: str) -> str | None:
    """What a track is called, or None for one that only keeps count for a rule."""
    if track.startswith(TOKEN):
        return f"{track.removeprefix(TOKEN)} tokens"
    return _TRACK_LABELS.get(track)


def cause_words(cause: str) -> str:
    """A cause as it is shown."""
    return "seizing the spotlight" if cause == Cause.SEIZURE else cause


def attendance(name: str, away: bool) -> str:
    """The words for a player going away or coming back."""
    return f"{name} is away" if away else f"{name} is back"


def spotlight_to_gm(free_move: bool) -> str:
    """The words for the GM's turn beginning."""
    return "spotlight to the GM, first move free" if free_move else "spotlight to the GM"


def sheet_phrases(sheet: e.Sheet) -> list[str]:
    """A phrase for each number that a sheet states, such as "Evasion 11"."""
    phrases = []
    for field, value in stated(sheet).items():
        if field == "damage":
            phrases.append(_damage_phrase(sheet))
        elif field in ("traits", "experiences"):
            phrases += [f"{capital(name)} {bonus:+}" for name, bonus in value]
        elif field == "per_hp" and sheet.per_hp and sheet.hp:
            phrases.append(f"{sheet.per_hp * sheet.hp} creatures")
        elif field in _SHEET_LABELS:
            phrases.append(_labelled(_SHEET_LABELS[field], value))
    return phrases


def new_sheet_phrases(old: e.Sheet, new: e.Sheet) -> list[str]:
    """The phrases of a new sheet that the old one did not have."""
    known = sheet_phrases(old)
    return [phrase for phrase in sheet_phrases(new) if phrase not in known]


def sheet_change(name: str, edits: Iterable[str]) -> str:
    """The words for these edits to a creature's sheet."""
    return f"{name}: {', '.join(edits) or 'sheet changed'}"


def _damage_phrase(sheet: e.Sheet) -> str:
    phrase = f"damage {sheet.damage} {'/'.join(sheet.damage_types or ())}"
    return f"{phrase} direct" if sheet.direct else phrase.strip()


def _labelled(label: str, value: object) -> str:
    if isinstance(value, bool):
        return label if value else f"no {label}"
    if isinstance(value, tuple):
        parts = ["none" if part is None else str(part) for part in value]
        value = "/".join(parts) if any(value) else "none"
    return f"{label} {value}".strip()


def pledge(kind: str, who: str, to: str) -> str:
    """A pledge that waits for its roll."""
    if kind == PledgeKind.HELP:
        return f"{who} helps with {to}'s next roll"
    if kind == PledgeKind.TAG_TEAM:
        return f"{who} starts a Tag Team with {to}"
    return f"{who} leads a group action"
