"""A file for each topic: each verb's intent, grammar and decision. `table.py` lists them."""
