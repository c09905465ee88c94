"""The kinds of track: what each is called, and how much it holds."""

from dh_events.events import Token
from dh_events.events.vocabulary import Track
from dh_events.rules.sheets import number_of
from dh_events.state import HOPE_CAP, Creature
from dh_events.state.tracks import TOKEN

SPOTLIGHT_TOKENS = TOKEN + "spotlight"
WITHER = TOKEN + "wither"
# In handfuls.
GOLD_CAP = 199

TRACK_NAMES: dict[str, str] = {
    Track.HOPE: "Hope",
    Track.HP: "HP",
    Track.STRESS: "Stress",
    Track.ARMOR: "Armor Slots",
    Track.GOLD: "handfuls of gold",
}


def token_of(creature: Creature, track: str) -> Token:
    """The token that a track counts, as the sheet declares it. One that it does not declare is a plain counter."""
    name = track.removeprefix(TOKEN)
    for token in creature.sheet.tokens or ():
        if token.name == name:
            return token
    return Token(name)


def track_name(track: str) -> str:
    """What people call a track."""
    if track.startswith(TOKEN):
        return f"{track.removeprefix(TOKEN)} tokens"
    return TRACK_NAMES.get(track, track)


def cap_of(creature: Creature, track: str) -> int | None:
    """The most that a creature's track holds, or None where nothing says."""
    if track.startswith(TOKEN):
        token = token_of(creature, track)
        return number_of(creature, token.most_from) if token.most_from else token.most
    if track == Track.GOLD:
        return GOLD_CAP
    if track == Track.SCARS:
        return HOPE_CAP
    return creature.slots(track)
