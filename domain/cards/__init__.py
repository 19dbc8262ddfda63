"""Cards, the piles they lie in, and chance."""
