"""The forms that a screen opens in its pad. Each only builds a line, which is sent like any other."""
