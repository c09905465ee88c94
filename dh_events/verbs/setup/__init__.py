"""Verbs that set the table: who is there, what is on their sheets, sessions and scenes."""
