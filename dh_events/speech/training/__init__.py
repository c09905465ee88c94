"""Turns the corpus into the tagger's weights. Reading imports none of this."""
