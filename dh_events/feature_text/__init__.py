"""Reads a feature's text into clauses, by its grammar and never by its name.

    text --sentences--> heads, which give a trigger, a limit or a gate --> phrases, which give effects

A sentence that changes a number is either understood whole or listed as unread. `reading.understood` is the way in.
"""
