"""Halcyon Aces: every card played tires the deck, and only rest brings it back."""
