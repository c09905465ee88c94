"""`dhlog serve`. Only the routes under /api/v1 are public."""
