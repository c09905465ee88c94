"""The app: the same engine and screens as a static site, with Python running in the browser."""
