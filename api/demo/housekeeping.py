"""A guest who asks to be forgotten, for the demo of any game."""

from api.demo.stage import Stage


def forget_a_guest(stage: Stage) -> None:
    guest = stage.join("A guest")
    stage.send("A guest", "note", text="Thanks for letting me sit in tonight.")
    stage.send("A guest", "erase-member", member=guest)
    del stage.members["A guest"], stage.tokens["A guest"]
