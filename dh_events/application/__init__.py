"""What every front end calls: entering lines, the dialogue about a correction, completion, seats and reading."""
