"""Actions and receipts in words."""
