"""The name of every command."""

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
    "memory": "remembering",
    "prep": "remembering",
    "journal": "remembering",
    "play": "live",
    "serve": "live",
    "revoke": "live",
    "bestiary": "lookups",
    "library": "library",
    "coverage": "library",
    "sheet": "lookups",
    "encounter": "lookups",
    "range": "lookups",
    "rules": "lookups",
    "export": "upkeep",
    "fork": "upkeep",
    "check": "upkeep",
    "repair": "upkeep",
    "restore": "copies",
    "merge": "copies",
    "demo": "demo",
    "help": "help",
    "version": "help",
}
# Before these were commands, a line that began with one was a roll by somebody whose name it fitted. It still is.
LATER_COMMANDS = ("library", "coverage", "memory", "prep", "journal", "restore", "merge")
