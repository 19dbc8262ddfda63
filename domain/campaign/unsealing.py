"""Opening secrets to the whole table."""
