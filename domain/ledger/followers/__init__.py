"""What trails the log, and can always be made again from it: the two indexes and the Merkle tree."""
