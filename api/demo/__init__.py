"""Demo campaigns, played through the real routes. Each game has a module here, named for its id."""
