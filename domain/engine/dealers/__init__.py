"""The two dealers: seeded shuffles on the server, and real cards and dice as people report them."""
