"""The game's arithmetic, shared by the verbs. It writes events into a draft, and touches nothing else."""
