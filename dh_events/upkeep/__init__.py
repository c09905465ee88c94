"""Work on a log as a whole: export, fork, check, repair, restore and merge."""
