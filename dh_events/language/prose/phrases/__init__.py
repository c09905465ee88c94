"""The phrases that say what happens, and the effects that each stands for. A new phrasing is one entry."""

from dh_events.language.prose.phrases import conditions, foes, hits, rolls, tracks
from dh_events.language.prose.phrases.base import PHRASES, Build, Said, Unread

__all__ = ["PHRASES", "Build", "Said", "Unread", "conditions", "foes", "hits", "rolls", "tracks"]
