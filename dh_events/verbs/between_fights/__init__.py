"""Verbs for death moves, rests, levels and cards."""
