"""Worlds That Remember: Conditions are cards in the deck, and a d20 and Aspect dice read each action."""
