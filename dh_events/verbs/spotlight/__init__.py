"""Verbs for GM moves, the spotlight and features."""
