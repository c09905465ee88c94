"""The tracks that creatures have, and their caps."""

from dh_events.events.vocabulary import Track

FEAR_CAP = 12
HOPE_CAP = 6
# These count slots that are marked. Every other track counts what is held.
MARKED = (Track.HP, Track.STRESS, Track.ARMOR)

# Each of these, followed by a name, is a track: tokens held, a feature's uses so far, and 1 for a card in the vault.
TOKEN = "token:"
USED = "used:"
VAULT = "vault:"

# The track that counts the downtime moves that a PC has taken in this rest.
MOVES_TAKEN = "downtime moves"
USUAL_MOVES = 2
