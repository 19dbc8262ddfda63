"""Three sessions of Fated Hand. Cards are chosen from what is offered, so any shuffle will do."""

from typing import Any

from api.demo.between_sessions import prepare_a_rival, share_the_spoils
from api.demo.stage import Json, Stage
from domain.games.fated_hand.cards import ATTRIBUTES

NAME = "The Drowned Toll"

PLAYERS = {"brannoch": "Maeve", "sefa": "Tomas", "ilvane": "Priya"}


def play(stage: Stage) -> None:
    for ready in stage.request("GM", "GET", f"/v1/games/{stage.game}")["ready_made"]:
        stage.join(PLAYERS[ready["id"]])
        stage.send(PLAYERS[ready["id"]], "add-character", **ready)
    stage.send("GM", "set-gm-deck", deck="opposition", hand_size=5)
    _the_causeway(stage)
    share_the_spoils(stage)
    _the_tollhouse(stage)
    prepare_a_rival(stage)
    _the_bell(stage)
    _the_snare_was_a_cord(stage)


def _the_causeway(stage: Stage) -> None:
    stage.send("GM", "start-session", title="The causeway")
    stage.send(
        "GM", "note", text="The road to Harrowmere floods twice a day, and someone still takes the toll."
    )
    _attempt(stage, "sefa", "Find the road under the mud", "wits", 4)
    _attempt(stage, "brannoch", "Haul the cart out of the channel", "might", 7)
    _do(stage, "ilvane", "act", description="Trim the lamp", trivial=True)
    stage.send("GM", "gain-condition", character="brannoch", condition="exhausted", cause="exposure")
    stage.send("GM", "boundary", description="The tide turns, and the light goes.")

    _add_unit(stage, "mudlark", "Mudlark", might=2, health=9)
    stage.send("GM", "start-round")
    _turn(stage, "brannoch", "mudlark", close_in=True)
    _turn(stage, "mudlark", "brannoch")
    _turn(stage, "sefa", "mudlark")
    _turn(stage, "ilvane", "mudlark")
    stage.send("GM", "end-round")
    stage.send("GM", "retire-character", character="mudlark", reason="It slides back into the channel.")
    stage.send("GM", "boundary", description="An hour on a dry bank, wringing out boots.")
    _rest(stage, "brannoch", kind="breather")
    stage.send("GM", "end-session", summary="The party crossed the flats, and beat off a mudlark.")


def _the_tollhouse(stage: Stage) -> None:
    stage.send("GM", "start-session", title="The tollhouse")
    stage.send(
        "GM", "define-condition", name="Salt-sick", text="Brine in the lungs.", while_held={"wits": -1}
    )
    stage.send("Tomas", "note", text="Sefa pockets the toll ledger, and tells nobody.", audience="gm")
    _add_unit(stage, "tollkeeper", "The Tollkeeper", might=3, health=30)
    stage.send("GM", "start-round")
    _do(stage, "brannoch", "activate")
    _burn_for(stage, "brannoch", "might")
    _strike(stage, "brannoch", "tollkeeper")
    _resolve(stage)
    _do(stage, "brannoch", "end-activation")

    # The Tollkeeper backs away, and Brannoch's Burn still counts in his Parting Blows.
    _do(stage, "tollkeeper", "activate")
    _do(stage, "tollkeeper", "move", to="near", pay=_spare(stage, "tollkeeper"))
    if pay := _spare(stage, "brannoch"):
        _do(stage, "brannoch", "use", ability="parting-blows", pay=pay)
    _resolve(stage)
    _do(stage, "tollkeeper", "end-activation")
    _turn(stage, "ilvane", "tollkeeper")
    _turn(stage, "sefa", "tollkeeper")

    stage.send("GM", "start-round")
    _turn(stage, "tollkeeper", "sefa")
    stage.send(
        "GM", "gain-condition", character="ilvane", condition="salt-sick", cause="exposure", ready=True
    )
    _turn(stage, "sefa", "tollkeeper")
    stage.send("GM", "end-round")
    stage.send(
        "GM", "retire-character", character="tollkeeper", reason="The sea comes in at the door for him."
    )
    stage.send("GM", "boundary", description="Night, in the dry loft above the tollhouse.")
    for character in PLAYERS:
        _rest(stage, character, kind="full", safe=True)
    stage.send("GM", "harm", character="sefa", amount=5, reason="A snare in the toll chest")
    stage.send(
        "GM", "end-session", summary="The Tollkeeper is gone, but his bell still rings under the water."
    )


def _the_bell(stage: Stage) -> None:
    stage.send(
        "GM", "amend-character", character="sefa", attributes={"wits": 4}, reason="She has read the ledger."
    )
    stage.send("GM", "start-session", title="The bell")
    for character in PLAYERS:
        stage.send("GM", "draw-step", character=character)
    _attempt(stage, "ilvane", "Name the drowned who ring the bell", "essence", 5)
    stage.send("GM", "gain-condition", character="ilvane", condition="haunted", cause="cost", ready=True)
    stage.send("GM", "gain-condition", character="sefa", condition="indebted", cause="world")
    stage.send("Priya", "note", text="One of the names was Ilvane's own.")
    stage.send("GM", "boundary", description="Low tide bares the belfry.")
    _add_unit(stage, "ringer", "Drowned Ringer", might=3, health=14)
    stage.send("GM", "rest", character="gm", kind="full")
    stage.send("GM", "start-round")
    _turn(stage, "ringer", "brannoch")
    _do(stage, "brannoch", "activate")


def _the_snare_was_a_cord(stage: Stage) -> None:
    """A session later, a dispute is settled by a retcon, and the play that came after is kept."""
    (snare,) = stage.get("GM", "/events", type="DamageTaken", character="sefa", order="desc", limit=1)[
        "events"
    ]
    stage.send("Tomas", "open-dispute", position=snare["position"], claim="A snare does 1 damage, not 5.")
    edit = {"position": snare["position"], "body": {"character": "sefa", "amount": 1}}
    stage.send("GM", "rule-dispute", dispute=1, verdict="retconned", retcon={"edits": [edit]})


def _do(stage: Stage, character: str, command: str, **body: Any) -> None:
    stage.send(PLAYERS.get(character, "GM"), command, character=character, **body)


def _add_unit(stage: Stage, unit: str, name: str, might: int, health: int) -> None:
    attributes = dict.fromkeys(ATTRIBUTES, 2) | {"might": might}
    grasp = {"name": "Cold Grasp", "effects": [{"damage": 2}]}
    stage.send(
        "GM",
        "add-unit",
        id=unit,
        name=name,
        attributes=attributes,
        health=health,
        band="engaged",
        abilities=[grasp],
    )


def _skills(stage: Stage, character: str) -> list[Json]:
    return [card for card in stage.cards(character if character in PLAYERS else "gm") if "burn" in card]


def _spare(stage: Stage, character: str) -> list[str]:
    return [card["id"] for card in _skills(stage, character)[-1:]]


def _best_for(stage: Stage, character: str, attribute: str) -> str:
    return str(max(_skills(stage, character), key=lambda card: card["burn"][attribute])["id"])


def _burn_for(stage: Stage, character: str, attribute: str) -> None:
    _do(stage, character, "burn", card=_best_for(stage, character, attribute))


def _attempt(stage: Stage, character: str, description: str, attribute: str, target: int) -> None:
    challenge = {"attribute": attribute, "target": target}
    card = _best_for(stage, character, attribute)
    _do(stage, character, "act", description=description, burn=card, challenge=challenge)
    if stage.sheet(character)["current"][attribute] < target:
        _burn_for(stage, character, attribute)
    _do(stage, character, "resolve")


def _strike(stage: Stage, character: str, target: str) -> None:
    """Declare the first attack on offer, if there is one."""
    for action in stage.actions(PLAYERS.get(character, "GM")):
        attack = action["command"].endswith((".play", ".use")) and action["character"] == character
        if attack and action["example"].get("target") not in (None, character):
            stage.send(
                PLAYERS.get(character, "GM"), action["command"], **action["example"] | {"target": target}
            )
            return


def _resolve(stage: Stage) -> None:
    while stage.board["open_actions"]:
        stage.send("GM", "resolve")


def _turn(stage: Stage, character: str, target: str, close_in: bool = False) -> None:
    if stage.sheet(character)["incapacitated"]:
        return
    _do(stage, character, "activate")
    if close_in:
        _do(stage, character, "move", to="engaged", pay=_spare(stage, character))
        _resolve(stage)
    _strike(stage, character, target)
    # With an action open, any attack on offer to its target is a Reaction.
    if stage.board["open_actions"]:
        _strike(stage, target, character)
    _resolve(stage)
    _do(stage, character, "end-activation")


def _rest(stage: Stage, character: str, **rest: Any) -> None:
    asked = stage.send(PLAYERS[character], "rest", character=character, **rest)
    stage.approve(asked)
