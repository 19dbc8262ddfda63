"""Belongings, preparation and the bench, for the demo of any game."""

from api.demo.stage import Stage


def share_the_spoils(stage: Stage) -> None:
    """Experience for everyone, a common purse, and a lantern that changes hands."""
    characters = [id for id, character in stage.get("GM")["characters"].items() if character["player"]]
    finder, keeper = characters[:2]
    for character in characters:
        stage.send("GM", "adjust-item", character=character, name="XP", amount=3, reason="The first session")
    stage.send("GM", "adjust-item", name="Silver", amount=40, reason="A purse in the mud")
    player = stage.player_of(finder)
    asked = stage.send(
        player, "adjust-item", character=finder, name="Lantern", amount=1, text="It burns blue near water."
    )
    stage.approve(asked)
    stage.send(player, "give-item", name="lantern", to=keeper, **{"from": finder})
    stage.send("GM", "give-item", name="Silver", to=finder, count=12)
    stage.send(player, "adjust-item", character=finder, name="Silver", amount=-5, reason="Lamp oil")
    stage.send("GM", "amend-character", character=finder, change_extras={"Owes": "The chandler"})


def prepare_a_rival(stage: Stage) -> None:
    """The GM has someone waiting whom no player has seen."""
    ready = stage.request("GM", "GET", f"/v1/games/{stage.game}")["ready_made"][0]
    sheet = {field: value for field, value in ready.items() if field != "id"} | {"name": "Corvin Ash"}
    stage.send("GM", "prepare", name="The rival", command=f"{stage.game}.add-character", body=sheet)
