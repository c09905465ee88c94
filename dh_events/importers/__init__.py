"""Other tools' files to an import: `formats` give plain mappings, and `blocks` and `characters` check them."""
