"""Views to terminal text, Markdown, HTML and CSV."""
