"""The answers to reads: the table, the history, legal actions and the rest, for one reader each."""
