"""Work on a log as a whole: export, fork, check and repair."""
