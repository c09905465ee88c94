"""Verbs for rolls, attacks and damage."""
