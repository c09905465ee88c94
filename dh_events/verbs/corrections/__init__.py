"""Verbs that change the past."""
