"""What all grammars share: words, names and phrases."""
