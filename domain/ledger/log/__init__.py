"""Reading a campaign: its events, its states at any position, and the cache of its latest."""
