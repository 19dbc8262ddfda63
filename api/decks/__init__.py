"""Deck files. Their columns follow from the fields of a game's design, so no game is named here."""
