"""Webhooks: the server tells a member's own receiver what has happened."""
