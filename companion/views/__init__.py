"""One rendering of each result, as a page for the terminal or Markdown, and as JSON."""
