"""Views for checking the record: what was entered, what was corrected, and why a number is what it is."""
