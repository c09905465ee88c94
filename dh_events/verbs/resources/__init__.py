"""Verbs that move Hope, Fear, tracks, conditions and countdowns by hand."""
