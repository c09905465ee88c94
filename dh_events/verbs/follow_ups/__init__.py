"""Verbs that change an action already entered, and are decided as part of it."""
