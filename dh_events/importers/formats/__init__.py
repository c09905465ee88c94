"""One reader for each format of file. Each gives plain mappings, and leaves the checking of them to others."""
