"""The only code that knows bytes. `docs/log-format.md` describes them."""
