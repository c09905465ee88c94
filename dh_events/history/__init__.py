"""Records, the actions that they leave in corrected order, and the walk that works out a correction. Pure."""
