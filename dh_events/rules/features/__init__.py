"""Features and domain cards: using them, and reminding the GM of them."""
