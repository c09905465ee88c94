"""What `dhlog` can be asked to do. Each module loads only when one of its commands runs."""

# The module that holds each command, in the order that `help` lists them. Any other first word starts a table line.
COMMANDS = {
    "new": "entering",
    "run": "entering",
    "import": "importing",
    "state": "views",
    "history": "views",
    "why": "views",
    "rulings": "views",
    "recap": "sharing",
    "replay": "sharing",
    "stats": "sharing",
    "play": "live",
    "serve": "live",
    "revoke": "live",
    "bestiary": "lookups",
    "sheet": "lookups",
    "encounter": "lookups",
    "range": "lookups",
    "rules": "lookups",
    "export": "upkeep",
    "fork": "upkeep",
    "check": "upkeep",
    "repair": "upkeep",
    "demo": "demo",
    "help": "help",
    "version": "help",
}


def may_be_speech(text: str) -> bool:
    """Whether a line that starts with a command's name could be a sentence: `new scene`, or `help from Tam`."""
    first, *rest = text.casefold().split()
    return first in ("new", "help") and len(rest) >= (1 if first == "new" else 2)
