"""Disputes: a claim about the past, statements on it, and a ruling."""
