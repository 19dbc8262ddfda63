"""Fated Hand V2: every meaningful action commits a card."""
