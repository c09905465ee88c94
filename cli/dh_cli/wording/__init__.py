"""The words that the terminal, the pages and the web share. Nothing here has colour or markup, or does I/O."""
