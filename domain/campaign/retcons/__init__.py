"""Retcons: the GM edits past commands, what followed is judged again, and the net result is appended."""
