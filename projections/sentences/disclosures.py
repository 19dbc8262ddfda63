"""Sentences for unsealing, exports, imports and forks."""
