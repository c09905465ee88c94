"""Rolls: what they cost, what they come to, and what follows from them."""
