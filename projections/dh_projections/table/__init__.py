"""Views of the table at one moment."""
