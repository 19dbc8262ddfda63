"""One folder of rules for each game."""
