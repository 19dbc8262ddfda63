"""The features that every campaign has, whatever its game: members, sessions, requests, repairs."""
