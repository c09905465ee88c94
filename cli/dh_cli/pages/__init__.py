"""What is made to be shared: a recap's Markdown, the pages that stand alone, and the templates that the web shares."""
