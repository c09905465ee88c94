"""What a terminal shows and asks: receipts, tables and lists, the prompt, and the replay's stepper."""
