"""A session retold, as a recap or a replay."""
