"""The phrases that several verbs share."""
