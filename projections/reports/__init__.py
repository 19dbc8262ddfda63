"""The report of one session, and its forms: JSON, Markdown, CSV and a page."""
