"""What several games share in how they are read."""
