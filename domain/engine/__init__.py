"""How any command becomes events, and events become state. It knows no feature and no game."""
