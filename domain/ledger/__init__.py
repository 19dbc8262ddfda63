"""The only part that stores, or touches a clock or randomness."""
