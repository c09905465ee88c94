"""Commands other than table lines. Each module loads only when one of its commands runs."""

COMMANDS = {
    **dict.fromkeys(["new", "run", "import"], "entering"),
    **dict.fromkeys(["state", "history", "why", "rulings"], "views"),
    **dict.fromkeys(["recap", "replay", "stats"], "sharing"),
    **dict.fromkeys(["play", "serve", "revoke"], "live"),
    **dict.fromkeys(["bestiary", "sheet", "encounter", "range", "rules"], "lookups"),
    **dict.fromkeys(["export", "fork", "check", "repair"], "upkeep"),
    "demo": "demo",
    **dict.fromkeys(["help", "version"], "help"),
}
