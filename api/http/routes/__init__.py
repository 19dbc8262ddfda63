"""Each module here with a `routes` is served."""
