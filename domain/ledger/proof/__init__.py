"""Checks a log without trusting whoever wrote it, or anything that was derived from it."""
