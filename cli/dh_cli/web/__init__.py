"""The server of `dhlog serve`: the live screens and the HTTP API. Only the routes under /api/v1 are public."""
