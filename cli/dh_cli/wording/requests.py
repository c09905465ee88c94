"""Words for what one player asks of another."""

from collections.abc import Collection

from dh_events import Receipt
from dh_events.application.values import comparisons_of
from dh_events.events import DowntimeTaken, DualityRolled, TrackChanged
from dh_events.events.ids import Id
from dh_projections.narration.words import track_label


def request_in_words(trial: Receipt, asked: Collection[str]) -> str:
    """What a line would take of those asked. It never says how a roll would go, which may hang on a foe's numbers."""
    table = comparisons_of(trial)[0].before
    parts = []
    for event in trial.events:
        match event:
            case DualityRolled(partner=partner) if partner in asked:
                parts.append("join a Tag Team Roll")
            case DowntimeTaken(who, move) if who in asked:
                parts.append("prepare together, as a downtime move" if move == "prepare" else "take a downtime move")
            case TrackChanged(who, track, amount, cause) if who in asked and track_label(track) and cause != "prepare":
                parts.append(f"{table.name_of(Id(who))} {track_label(track)} {amount:+} ({cause})")
    return "; ".join(dict.fromkeys(parts)) or "take part"
