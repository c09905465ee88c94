"""The game's words, spelt one way everywhere."""

from dh_events import events as e
from dh_events.events.sheets import stated

_TRACKS = {"hope": "Hope", "hp": "HP marked", "stress": "Stress", "armor": "armor marked", "picks": "advancements"}
_SHOWN = {"hope", "hp", "stress", "armor", "scars", "gold", "coins", "breath", "picks"}
_SHEET = {
    "level": "level", "tier": "tier", "type": "", "evasion": "Evasion", "difficulty": "Difficulty", "hp": "HP",
    "stress": "Stress", "thresholds": "thresholds", "armor": "armor", "proficiency": "Proficiency",
    "spellcast": "Spellcast", "attack": "attack", "damage": "damage", "range": "range", "resist": "resists",
    "immune": "immune to", "reduce": "reduces damage by", "minion": "Minion", "horde": "Horde",
    "relentless": "Relentless", "momentum": "Momentum", "slow": "Slow", "ramp": "Ramp Up", "withered": "Withered",
    "phase": "then becomes", "downtime": "downtime moves",
}  # fmt: skip
STATUSES = {
    "up": "is back up", "down": "is down", "blazing": "goes out in a blaze of glory", "unconscious": "is unconscious",
    "dead": "is dead", "retired": "has no Hope left, and retires", "defeated": "is defeated",
}  # fmt: skip
DEATH_MOVES = {"avoid": "Avoid Death", "risk": "Risk It All", "blaze": "Blaze of Glory"}
SEVERITIES = ("no", "Minor", "Major", "Severe", "Massive")


def track_label(track: str) -> str | None:
    """None for the tracks that only keep count for a rule."""
    if track.startswith("token:"):
        return f"{track.removeprefix('token:')} tokens"
    return _TRACKS.get(track, track) if track in _SHOWN else None


def cause_words(cause: str) -> str:
    return "seizing the spotlight" if cause == "seizure" else cause


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def sheet_phrases(sheet: e.Sheet) -> list[str]:
    phrases = []
    for field, value in stated(sheet).items():
        if field == "damage":
            value = " ".join([str(value), "/".join(sheet.damage_types or ()), "direct" * bool(sheet.direct)]).strip()
        if field in ("traits", "experiences"):
            phrases += [f"{capital(name)} {n:+}" for name, n in getattr(sheet, field)]
        elif field == "per_hp" and sheet.per_hp and sheet.hp:
            phrases.append(f"{sheet.per_hp * sheet.hp} creatures")
        elif field in _SHEET:
            phrases.append(_sheet_phrase(_SHEET[field], value))
    return phrases


def _sheet_phrase(label: str, value: object) -> str:
    if isinstance(value, bool):
        return label if value else f"no {label}"
    if isinstance(value, tuple):
        value = "/".join(str("none" if part is None else part) for part in value) if any(value) else "none"
    return f"{label} {value}".strip()
