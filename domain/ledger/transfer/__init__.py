"""A campaign leaves or arrives: exports, imports and forks."""
