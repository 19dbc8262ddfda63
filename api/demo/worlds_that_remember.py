"""The Road to Cinderwell: three sessions of Worlds That Remember."""

from typing import Any

import msgspec

from api.demo.between_sessions import prepare_a_rival, share_the_spoils
from api.demo.stage import Stage
from domain.games.worlds_that_remember.ready_made import READY_MADE

NAME = "The Road to Cinderwell"
PLAYERS = {"isaude": "Perrin", "tobren": "Halla", "nim": "Osric"}
WANTED = {
    "isaude": ("find-the-path", "seize-the-moment"),
    "tobren": ("break-through", "hold-fast"),
    "nim": ("slip-past", "call-their-bluff", "leap-the-gap"),
}


def play(stage: Stage) -> None:
    for ready in READY_MADE:
        player = PLAYERS[ready.id or ""]
        stage.join(player)
        stage.send(player, "add-character", **msgspec.to_builtins(ready))
    stage.send("GM", "set-location", id="ford", name="Widow's Ford", tags=["Thick reeds"])
    stage.send("GM", "set-location", id="mill", name="The Quiet Mill", safe=True)
    stage.send("GM", "set-location", id="cinderwell", name="Cinderwell", tags=["Falling ash"])
    _the_ford(stage)
    share_the_spoils(stage)
    _the_toll(stage)
    prepare_a_rival(stage)
    _the_well(stage)


def _the_ford(stage: Stage) -> None:
    stage.send("GM", "start-session", title="The ford")
    stage.send("GM", "note", text="Every well downriver tastes of smoke. Three go upstream to learn why.")
    stage.send("GM", "start-scene", kind="exploration", location="ford", stakes="Cross before nightfall")
    _act(
        stage,
        "isaude",
        "find-the-path",
        "Find the old crossing",
        ["physical"],
        {"Ferry pilot": "careful"},
        "tobren",
    )
    _act(
        stage,
        "tobren",
        "break-through",
        "Haul the cart across",
        ["physical", "dangerous"],
        {"Quarry strength": "forceful"},
    )
    _act(stage, "nim", "slip-past", "Get past the watchtower", ["quiet"], {"Thick reeds": "careful"})
    stage.send(
        "Halla", "gain-condition", character="tobren", condition="exhausted", cause="exposure", ready=True
    )
    stage.send("Osric", "gain-condition", character="nim", condition="starving", cause="exposure")
    stage.send("GM", "apply-effects", cause="world", source="A lamp in the tower", effects=[{"attention": 2}])
    _name_scars(stage)
    stage.send("GM", "end-scene")
    stage.send("GM", "end-session", summary="They are across, but the river has taken the food.")


def _the_toll(stage: Stage) -> None:
    stage.send("GM", "start-session", title="The toll")
    stage.send("GM", "start-scene", kind="social", location="mill", stakes="A roof, and a meal for Nim")
    _act(
        stage,
        "nim",
        "call-their-bluff",
        "Remind the miller what he owes",
        ["social", "bargain"],
        {"Owed a favour": "risky"},
    )
    stage.send("Osric", "gain-condition", character="nim", condition="indebted", cause="world")
    _ask(
        stage, "nim", "remove-condition", card="starving-1", cause="world", source="The miller's barley stew"
    )
    songs = {"Knows the old songs": "opportunistic"}
    _act(stage, "isaude", "seize-the-moment", "Sing until he talks of Cinderwell", ["social"], songs, "nim")
    stage.send(
        "GM",
        "arbitrate",
        question="The song names the drowned. Do they hear it?",
        ruling="They hear, and they follow the singer.",
        character="isaude",
        effects=[{"gain_condition": "haunted"}, {"attention": 1}],
    )
    stage.send("GM", "spend-attention", description="Riders ask after three strangers at the ford.")
    stage.send("GM", "start-scene", kind="downtime", location="mill")
    for character in PLAYERS:
        harms = [card["id"] for card in stage.sheet(character)["conditions"] if card["harm"]]
        _ask(stage, character, "recover", cards=harms[:1])
    stage.send(
        "Halla", "note", text="Tobren saw the miller signal to someone, and says nothing.", audience="gm"
    )
    stage.send("GM", "end-scene")
    stage.send("GM", "end-session", summary="They leave the mill rested, in debt, and not alone.")


def _the_well(stage: Stage) -> None:
    stage.send("GM", "start-session", title="The well")
    stage.send(
        "GM",
        "define-condition",
        name="Ash Lung",
        text="You cough, take 1 Fatigue and discard this. Your quiet rolls gain a d10.",
        harm=True,
        on_ready=[{"fatigue": 1}],
        then_discard=True,
        pressure=[{"context": "quiet", "die": "d10"}],
    )
    stage.send("GM", "advance-doom", description="The ash reaches the next village.")
    stage.send("GM", "start-scene", kind="defense", location="cinderwell", stakes="Hold the well until dawn")
    stage.send(
        "Halla", "gain-condition", character="tobren", condition="ash-lung", cause="exposure", ready=True
    )
    _act(
        stage,
        "tobren",
        "hold-fast",
        "Bar the gate",
        ["physical", "dangerous"],
        {"Quarry strength": "forceful"},
        "isaude",
    )
    _name_scars(stage)
    _play(
        stage,
        "nim",
        "leap-the-gap",
        "Climb down to whatever is burning",
        ["physical"],
        {"Falling ash": "risky"},
    )
    stage.send("GM", "note", text="Nim is on the rope. Will anyone Support before the dice are rolled?")


def _play(
    stage: Stage, character: str, card: str, intent: str, context: list[str], tags: dict[str, str]
) -> None:
    """Play the card that the story wants, forcing it if the deal has left it Unready."""
    ready = [held["id"] for held in stage.cards(character, "ready")]
    fields = {
        "card": card,
        "intent": intent,
        "context": context,
        "tags": [{"tag": tag, "approach": approach} for tag, approach in tags.items()],
        "force_discard": None if card in ready else _spare(stage, character),
    }
    stage.send(PLAYERS[character], "play", character=character, **fields)


def _spare(stage: Stage, character: str) -> str:
    """A Ready card that the story has no use for."""
    return str(
        next(card["id"] for card in stage.cards(character, "ready") if card["id"] not in WANTED[character])
    )


def _act(
    stage: Stage,
    character: str,
    card: str,
    intent: str,
    context: list[str],
    tags: dict[str, str],
    supporter: str = "",
) -> None:
    """Play an action to its end. A failure leaves the character Shaken."""
    _play(stage, character, card, intent, context, tags)
    if supporter and not stage.sheet(supporter)["no_support"]:
        stage.send(PLAYERS[supporter], "support", character=supporter, card=_spare(stage, supporter))
    rolled = stage.send(PLAYERS[character], "roll", character=character).event("ActionRolled")
    if not rolled["data"]["achieved"]:
        stage.send(
            PLAYERS[character], "gain-condition", character=character, condition="shaken", cause="failure"
        )


def _name_scars(stage: Stage) -> None:
    for character, player in PLAYERS.items():
        for scar in stage.sheet(character)["scars"]:
            if scar["name"] is None:
                fields = {"scar": scar["id"], "name": "A back that never set right", "contexts": ["physical"]}
                stage.send(player, "name-scar", character=character, **fields)


def _ask(stage: Stage, character: str, verb: str, **fields: Any) -> None:
    stage.approve(stage.send(PLAYERS[character], verb, character=character, **fields))
