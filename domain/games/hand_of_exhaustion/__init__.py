"""Hand of Exhaustion: one hand of playing cards is both luck and fatigue."""
