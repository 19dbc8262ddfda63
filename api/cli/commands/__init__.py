"""Each module here lists its click commands in `COMMANDS`."""
