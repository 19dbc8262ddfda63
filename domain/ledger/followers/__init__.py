"""What trails the log, and can always be made again from it: the index and the Merkle tree."""
