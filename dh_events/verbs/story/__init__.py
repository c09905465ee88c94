"""Verbs that only record story."""
