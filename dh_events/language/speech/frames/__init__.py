"""One frame for each kind of thing that a table says. Each takes what it knows from a clause, and gives exact lines."""
