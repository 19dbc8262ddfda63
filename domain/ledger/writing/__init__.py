"""Executing a command: deciding it at the head, and appending its events once."""
