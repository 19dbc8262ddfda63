"""Sentences for disputes."""
