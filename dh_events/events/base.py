from attrs import frozen


@frozen
class Event:
    """A past-tense fact. Field names and defaults are stored in logs: add fields, never change them.

    `who`, `target`, `source` and `countdown` hold ids.
    """
