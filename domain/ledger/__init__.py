"""The only part that stores."""
