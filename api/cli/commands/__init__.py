"""The subcommands. `api.cli` lists them."""
