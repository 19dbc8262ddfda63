"""Full exports, imports and forks: the ways in which a campaign is copied with its secrets."""
