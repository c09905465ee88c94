"""What waits for somebody at a live table, as the screens and the bot both offer it."""
