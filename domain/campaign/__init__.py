"""What every campaign has, whatever its game: members, sessions, secrecy, rewinds."""
