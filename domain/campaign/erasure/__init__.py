"""Erasing what a person typed: the one exception to a log that never changes."""
