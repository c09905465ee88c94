"""The phrases that say what happens, and the effects that each stands for. A new phrasing is one entry."""

from dh_events.feature_text.phrases import conditions, foes, hits, rolls, tracks
from dh_events.feature_text.phrases.base import PHRASES, Build, MatchedPhrase, Unread

__all__ = ["PHRASES", "Build", "MatchedPhrase", "Unread", "conditions", "foes", "hits", "rolls", "tracks"]
