"""Verbs for features, gear and items."""
