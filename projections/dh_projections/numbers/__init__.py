"""Statistics, and the exact odds that they are measured against."""
